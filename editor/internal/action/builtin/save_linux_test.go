package builtin

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestAFileInAReadOnlyFolderIsSavedInTheWorkingDirectory(t *testing.T) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	d := newDesk(t, 0)
	must(errors.Join(os.Mkdir("theirs", 0o755), os.WriteFile("theirs/row.rle", []byte("x = 3, y = 1\n3o!\n"), 0o644), os.Chmod("theirs", 0o555)))
	defer func() { must(os.Chmod("theirs", 0o755)) }()
	if os.Getuid() == 0 { // whom no folder refuses
		const nobody, unchanged = 65534, -1
		must(syscall.Setresuid(nobody, unchanged, unchanged))
		defer func() { must(syscall.Setresuid(0, unchanged, unchanged)) }()
	}
	d.do("edit theirs/row.rle", "save")
	_, err := os.Stat("row.vie.json")
	if err != nil || !strings.Contains(d.Status.Text, "theirs is read-only") {
		t.Errorf("got %v, and %q", err, d.Status.Text)
	}
}
