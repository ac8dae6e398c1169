package store

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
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
	wantText(t, "a", "old")
	wantFiles(t, "a")
}

func TestACancelledWriteStopsAndLeavesTheOldFile(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Folder{}.Write("a", writing("old", nil)))
	ctx, cancel := context.WithCancel(t.Context())
	err := Folder{}.WithContext(ctx).Write("a", func(w io.Writer) error {
		cancel()
		for {
			if _, err := io.WriteString(w, "endless"); err != nil {
				return err
			}
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantText(t, "a", "old")
	wantFiles(t, "a")
}

func wantText(t *testing.T, name, want string) {
	t.Helper()
	text, err := os.ReadFile(name)
	if string(text) != want {
		t.Errorf("%s holds %.20q, want %q; %v", name, text, want, err)
	}
}

func wantFiles(t *testing.T, want string) {
	t.Helper()
	names, _ := filepath.Glob("*")
	got := strings.Join(names, " ")
	if got != want {
		t.Errorf("the folder holds %s, want %s", got, want)
	}
}
