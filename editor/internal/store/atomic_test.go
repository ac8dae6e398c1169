package store

import (
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func writing(text string, then error) func(io.Writer) error {
	return func(w io.Writer) error {
		if _, err := io.WriteString(w, text); err != nil {
			return err
		}
		return then
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Folder{}.Write("a", writing("old", nil)))
	long := strings.Repeat("new", 100_000)
	failures := map[string]error{
		"a: no space left":     Folder{}.Write("a", writing(long, syscall.ENOSPC)),
		"the limit of 1.0 KiB": Folder{MaxBytes: 1024}.Write("a", writing(long, nil)),
		"its limit of 1 files": Folder{MaxFiles: 1}.Write("b", writing("", nil)),
		".: it is a folder":    Folder{}.Write(".", writing("", nil)),
		"no/b: ":               Folder{}.Write("no/b", writing("", nil)),
	}
	must(t, os.Chmod("a", 0o444))
	failures["a: the file is read-only"] = Folder{}.Write("a", writing(long, nil))
	for want, err := range failures {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
	files, _ := os.ReadDir(".")
	if text, _ := os.ReadFile("a"); string(text) != "old" || len(files) != 1 {
		t.Errorf("%.10q among %v", text, files)
	}
}

func TestAWriteKeepsALinkAndTheMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links and modes are Unix's")
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("real", nil, 0o600))
	must(t, os.Symlink("real", "link"))
	must(t, Folder{}.Write("link", writing("new", nil)))
	if info, _ := os.Stat("real"); info.Size() != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("%d bytes, mode %v", info.Size(), info.Mode())
	}
}
