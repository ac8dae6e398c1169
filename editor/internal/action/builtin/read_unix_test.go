//go:build unix

package builtin

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
)

func TestACancelledReadStops(t *testing.T) {
	d := newDesk(t, 0)
	if err := syscall.Mkfifo("endless.rle", 0o600); err != nil {
		t.Fatal(err)
	}
	d.Dispatch(action.Invoke("edit").With(argument.Path("endless.rle")), nil)
	pipe, err := os.OpenFile("endless.rle", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = pipe.Close() }()
	d.Cancel()
	lines := []byte(strings.Repeat("ob\n", 1<<10))
	_, err = pipe.WriteString("x = 0, y = 0\n")
	for written := 0; err == nil && written < 32<<20; written += len(lines) {
		_, err = pipe.Write(lines)
	}
	if !errors.Is(err, syscall.EPIPE) {
		t.Errorf("the reader went on: %v", err)
	}
}
