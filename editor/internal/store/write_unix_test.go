//go:build unix

package store

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	writeVariable = "VIE_STORE_TEST_WRITE"
	nobody        = 65534
)

// TestMain lets the test binary save one file as a person with no special rights.
func TestMain(m *testing.M) {
	name := os.Getenv(writeVariable)
	if name == "" {
		os.Exit(m.Run())
	}
	if os.Getuid() == 0 && (syscall.Setgroups(nil) != nil || syscall.Setgid(nobody) != nil || syscall.Setuid(nobody) != nil) {
		os.Exit(1)
	}
	if (Folder{}).RefusesNew(name) {
		fmt.Print("foreseen: ")
	}
	if err := (Folder{}).Write(name, writing("new", nil)); err != nil {
		fmt.Print(err)
	}
}

// saveAsStudent writes "new" to a file of the working directory, and returns any complaint.
func saveAsStudent(t *testing.T, name string) string {
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), writeVariable+"="+name, "GORACE=atexit_sleep_ms=0")
	complaint, err := cmd.Output()
	must(t, err)
	return string(complaint)
}

func inFolderOfMode(t *testing.T, mode os.FileMode, oldFileMode os.FileMode) {
	dir := t.TempDir()
	t.Chdir(dir)
	must(t, os.WriteFile("old", []byte("old and longer"), 0))
	must(t, os.Chmod("old", oldFileMode))
	must(t, os.Chmod(dir, mode))
	t.Cleanup(func() { must(t, os.Chmod(dir, 0o700)) })
}

func needRoot(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can make a file that belongs to someone else")
	}
}

func ownerOf(t *testing.T, name string) uint32 {
	info, err := os.Stat(name)
	must(t, err)
	return info.Sys().(*syscall.Stat_t).Uid
}

func TestAWriteKeepsALinkAndTheMode(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("real", nil, 0o640))
	must(t, os.Symlink("real", "link"))
	must(t, Folder{}.Write("link", writing("new", nil)))
	info, _ := os.Stat("real")
	if info.Size() != 3 || info.Mode().Perm() != 0o640 {
		t.Errorf("%d bytes, mode %v", info.Size(), info.Mode())
	}
}

func TestAWriteFollowsADanglingLink(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("deep/inner", 0o777))
	must(t, os.Symlink("deep/inner", "short"))
	must(t, os.Symlink("../real", "deep/inner/link"))
	must(t, Folder{}.Write("short/link", writing("new", nil)))
	wantText(t, "deep/real", "new")
	must(t, os.Symlink("loop", "loop"))
	err := (Folder{}).Write("loop", writing("new", nil))
	if err == nil {
		t.Error("a loop of links was written over")
	}
}

func TestAWriteReachesEveryHardLinkOrNone(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old"), 0o666))
	must(t, os.Link("a", "b"))
	for _, text := range []string{"longer than it was", "short"} {
		must(t, Folder{}.Write("a", writing(text, nil)))
		wantText(t, "b", text)
	}
	err := (Folder{}).Write("a", writing(strings.Repeat("x", 1<<20), syscall.ENOSPC))
	if err == nil {
		t.Error("no error")
	}
	wantText(t, "b", "short")
	wantFiles(t, "a b")
}

func TestAWriteKeepsTheOwner(t *testing.T) {
	needRoot(t)
	inFolderOfMode(t, 0o777, 0o666)
	complaint := saveAsStudent(t, "old")
	if complaint != "" || ownerOf(t, "old") != 0 {
		t.Errorf("after a student's save the owner is %d; %s", ownerOf(t, "old"), complaint)
	}
	wantText(t, "old", "new")
	must(t, os.Chown("old", nobody, nobody))
	must(t, Folder{}.Write("old", writing("newer", nil)))
	if ownerOf(t, "old") != nobody {
		t.Error("root took the file")
	}
	wantFiles(t, "old")
}

func TestWorkCanBeHandedInToAFolderThatCannotBeRead(t *testing.T) {
	inFolderOfMode(t, 0o333|os.ModeSticky, 0o644)
	complaint := saveAsStudent(t, "mine") + saveAsStudent(t, "mine")
	if complaint != "" {
		t.Error(complaint)
	}
	wantText(t, "mine", "new")
}

func TestAWritableFileInAReadOnlyFolderIsSaved(t *testing.T) {
	inFolderOfMode(t, 0o555, 0o666)
	complaint := saveAsStudent(t, "old")
	if complaint != "" {
		t.Error(complaint)
	}
	wantText(t, "old", "new")
}

func TestAnotherPersonsFileIsRefused(t *testing.T) {
	needRoot(t)
	inFolderOfMode(t, 0o777, 0o644)
	complaint := saveAsStudent(t, "old")
	if !strings.Contains(complaint, "old: you may not write") {
		t.Errorf("got %q", complaint)
	}
	wantText(t, "old", "old and longer")
}

func TestDraftsLeftByAKillAreSweptButNotThoseInUse(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{".vie-KILLED23", ".vie-KILLED23-whole", ".vie-notes"} {
		must(t, os.WriteFile(name, []byte("half"), 0o666))
	}
	inUse, err := Folder{}.newDraft("", 0o666)
	must(t, err)
	defer inUse.discard()
	must(t, inUse.fill(writing("first", nil)))
	must(t, Folder{}.Write(filepath.Join(".", "b"), writing("second", nil)))
	must(t, inUse.renameTo("a"))
	wantFiles(t, ".vie-KILLED23-whole .vie-notes a b")
}

func TestANewFileInAReadOnlyFolderIsKnownToBeRefused(t *testing.T) {
	inFolderOfMode(t, 0o555, 0o666)
	complaint := saveAsStudent(t, "new")
	if !strings.HasPrefix(complaint, "foreseen: new: ") {
		t.Errorf("the complaint is %q", complaint)
	}
}
