package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func keeping(t *testing.T, bytes int64) Folder {
	t.Chdir(t.TempDir())
	return Folder{Recovery: Recovery{Folder: filepath.Join(t.TempDir(), "state"), Bytes: bytes}}
}

// wantKept takes what the versions hold, the newest first.
func wantKept(t *testing.T, f Folder, want ...string) {
	t.Helper()
	var got []string
	for _, v := range f.Recovery.Versions() {
		text, err := os.ReadFile(v.Copy)
		must(t, err)
		got = append(got, string(text))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the versions hold %.20q, want %.20q", got, want)
	}
}

func TestAPathKeepsItsFirstVersionAndItsLatest(t *testing.T) {
	f := keeping(t, 0)
	for i := range 10 {
		must(t, f.Write("a", writing(fmt.Sprint(i), nil)))
		must(t, f.Write("a", writing(fmt.Sprint(i), nil))) // which replaces nothing
	}
	if f.Write("a", writing("torn", errFolder)) == nil {
		t.Error("a write that failed gave no error")
	}
	wantKept(t, f, "8", "7", "6", "5", "0")
	for _, v := range f.Recovery.Versions() {
		must(t, v.Discard())
	}
	left, _ := filepath.Glob(filepath.Join(f.Recovery.Folder, versionsFolder, "*", "*"))
	if len(left) > 0 {
		t.Errorf("discarding left %v", left)
	}
}

func TestVersionsStayWithinTheirSizeAndAge(t *testing.T) {
	f := keeping(t, 40)
	for _, name := range []string{"a", "b", "c"} {
		must(t, f.Write(name, writing(strings.Repeat(name, 8), nil)))
		must(t, f.Write(name, writing("new", nil)))
	}
	wantKept(t, f, "cccccccc", "bbbbbbbb")

	c := f.Recovery.Versions()[0].Copy
	long := time.Now().Add(-KeptFor - time.Hour).UTC().Format(versionTime)
	must(t, os.Rename(c, filepath.Join(filepath.Dir(c), long+"-old")))
	must(t, f.Write("a", writing("newer", nil)))
	wantKept(t, f, "new", "bbbbbbbb")
}

func TestAFileThatCannotBeKeptIsReplacedOnlyByForce(t *testing.T) {
	small, blocked := keeping(t, 40), Folder{Recovery: Recovery{Folder: "blocked"}}
	must(t, os.WriteFile("blocked", []byte("a file, where a folder should be"), 0o600))
	for why, f := range map[string]Folder{"larger than 10 B": small, "a: no copy of it can be kept (": blocked} {
		must(t, os.WriteFile("a", []byte("eleven long"), 0o600))
		err := f.Write("a", writing("new", nil))
		if !errors.Is(err, ErrCannotKeep) || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %s", err, why)
		}
		wantText(t, "a", "eleven long")
		f.Force = true
		must(t, f.Write("a", writing("new", nil)))
		wantText(t, "a", "new")
	}
}

func TestUploadsAndRenamingsKeepWhatTheyReplace(t *testing.T) {
	f := keeping(t, 0)
	root, err := os.OpenRoot(".")
	must(t, err)
	defer func() { _ = root.Close() }()
	f.Root = root
	must(t, f.Write("a", writing("written", nil)))
	upload, err := f.Receive("a", false)
	must(t, err)
	_, err = upload.WriteAt([]byte("uploaded"), 0)
	must(t, errors.Join(err, upload.Keep(), f.Write("b", writing("renamed", nil)), f.Rename("b", "a")))
	wantText(t, "a", "renamed")
	wantKept(t, f, "uploaded", "written")
	if of := f.Recovery.Versions()[0].Of; of != "a" {
		t.Errorf("a version under a root is of %s, want a", of)
	}
}
