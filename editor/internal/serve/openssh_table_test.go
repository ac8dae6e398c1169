//go:build unix

package serve

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"vie/sim/simtest"
)

const openSSHServer = "/usr/lib/openssh/sftp-server"

// A request is an scp command, or else lines for sftp, parted by semicolons.
type request struct {
	line string
	// manual, if set, is where docs/ssh.md says why vie answers otherwise.
	manual string
}

func requests() []request {
	var all []request
	for _, scp := range []string{"scp", "scp -O"} { // the second as before OpenSSH 9
		for _, args := range []string{
			"one.rle H:", "one.rle H:new.rle", "one.rle H:old.rle", "one.rle H:full", "one.rle H:full/", "one.rle H:full/.",
			"one.rle H:week2/", "one.rle H:week2/.", "one.rle H:old.rle/", "one.rle H:week2/one.rle", "one.rle H:old.rle/one.rle",
			"one.rle two.rle H:full/", "one.rle two.rle H:week2", "one.rle two.rle H:week2/", "one.rle two.rle H:old.rle",
			"nothing.rle H:old.rle", "even.rle H:old.rle", "-p one.rle H:old.rle", "work H:",
			"-r work H:", "-r work H:full", "-r work H:week2", "-r work H:week2/", "-r work H:week2/deep", "-r work H:old.rle",
			"H:old.rle .", "H:old.rle/ .", "H:gone.rle .", "H:full .", "-r H:full .", "-r H:full/ .", "H:*.rle .", "H:*.none .",
		} {
			all = append(all, request{line: scp + " " + args})
		}
	}
	for _, lines := range []string{
		"put one.rle", "put one.rle old.rle", "put one.rle full/", "put one.rle week2/", "put one.rle week2/a", "put one.rle old.rle/",
		"put -p one.rle", "put -r work", "put even.rle", "put nothing.rle", "reput even.rle old.rle", "reput one.rle gone.rle",
		"get old.rle", "get gone.rle", "get full", "get -r full", "get old.rle/ a", "cd full; get in.rle", "cd gone", "cd old.rle", "ls gone",
		"mkdir week2", "mkdir week2/", "mkdir full", "mkdir old.rle", "mkdir old.rle/", "mkdir week2/deep",
		"rm old.rle", "rm gone.rle", "rm empty", "rm full", "rm old.rle/", "rm *.rle",
		"rmdir empty", "rmdir empty/", "rmdir full", "rmdir old.rle", "rmdir gone", "chmod 644 old.rle", "chmod 644 gone.rle",
	} {
		all = append(all, request{line: lines})
	}
	for _, rename := range []string{"rename", "rename -l"} {
		for _, names := range []string{
			"old.rle new.rle", "old.rle other.rle", "old.rle old.rle", "gone.rle new.rle", "old.rle full/new.rle", "old.rle week2/",
			"old.rle week2/a", "old.rle empty", "old.rle/ new.rle", "full week2", "full/ week2/", "full empty", "empty full",
			"full old.rle", "full full/deep",
		} {
			all = append(all, request{line: rename + " " + names})
		}
	}
	return append(all,
		request{"put even.rle old.rle", "ends between two pieces"},
		request{"put nothing.rle old.rle", "ends between two pieces"},
		request{"ln old.rle link", "There are no links"},
		request{"ln -s old.rle link", "There are no links"},
		request{`put one.rle back\\slash`, "a backslash"},
		request{"df", "`df`"},
	)
}

// refill makes a folder hold these files, and no others. A name that ends in a slash is a folder.
func refill(t *testing.T, folder string, files map[string]string) {
	must(t, os.MkdirAll(folder, 0o700))
	entries, err := os.ReadDir(folder)
	must(t, err)
	for _, entry := range entries {
		must(t, os.RemoveAll(filepath.Join(folder, entry.Name())))
	}
	for name, text := range files {
		parent, file := filepath.Split(name)
		must(t, os.MkdirAll(filepath.Join(folder, parent), 0o700))
		if file != "" {
			must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
		}
	}
}

func contentsOf(t *testing.T, folder string) (contents []string) {
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		text, _ := os.ReadFile(filepath.Join(folder, name)) // a folder has none
		contents = append(contents, fmt.Sprintf("%s:%v:%d:%.8q", name, entry.IsDir(), len(text), text))
		return err
	}))
	return contents
}

// outcome makes a request of the server that keeps its files in remote, which flags lead to.
// It returns whether that worked, and all the files on both sides.
func outcome(t *testing.T, r request, local, remote string, flags ...string) []string {
	refill(t, remote, map[string]string{"old.rle": "2o$2o!", "other.rle": "4o!", "full/in.rle": "5o!", "empty/": ""})
	refill(t, local, map[string]string{"one.rle": "o!", "two.rle": "2o!", "nothing.rle": "", "even.rle": strings.Repeat("b", 64<<10), "work/sub/a.rle": "3o!"})
	words := strings.Fields(strings.ReplaceAll(r.line, "H:", "school:"))
	if words[0] != "scp" {
		words = []string{"sftp", "-b", "-"}
		if !slices.Contains(flags, "-D") {
			words = append(words, "school")
		}
	}
	cmd := exec.CommandContext(t.Context(), simtest.Program(t, words[0]), slices.Concat(flags, words[1:])...)
	cmd.Dir, cmd.Stdin = local, strings.NewReader(strings.ReplaceAll(r.line, "; ", "\n")+"\n")
	return slices.Concat([]string{fmt.Sprint("worked:", cmd.Run() == nil)}, contentsOf(t, remote), contentsOf(t, local))
}

func TestSCPAndSFTPAreAnsweredAsOpenSSHAnswersThem(t *testing.T) {
	server := simtest.Program(t, openSSHServer)
	manual, err := os.ReadFile("../../../docs/ssh.md")
	must(t, err)
	s := newClass(t)
	ada, local, theirs := s.laptopOf("ada"), t.TempDir(), t.TempDir()
	ours := filepath.Join(s.config.Dir, ownFolderOf(fingerprintOf("ada")), filesFolder)
	// OpenSSH's server is run in place of ssh: the one for SFTP, or the command that an old scp sends.
	script := func(name, body string) string {
		path := filepath.Join(ada.dir, name)
		must(t, os.WriteFile(path, []byte("#!/bin/sh\ncd '"+theirs+"' || exit\n"+body+"\n"), 0o700))
		return path
	}
	direct, shell := script("direct", "exec "+server), script("shell", `for last; do :; done; exec sh -c "$last"`)
	for i, r := range requests() {
		if testing.Short() && i%12 != 6 {
			continue
		}
		toOpenSSH := []string{"-D", direct}
		if strings.HasPrefix(r.line, "scp -O") {
			toOpenSSH = []string{"-S", shell}
		}
		got, want := outcome(t, r, local, ours, "-F", ada.config()), outcome(t, r, local, theirs, toOpenSSH...)
		switch agree := slices.Equal(got, want); {
		case r.manual == "" && !agree:
			t.Errorf("%s\n    vie: %s\nOpenSSH: %s", r.line, without(got, want), without(want, got))
		case r.manual != "" && (agree || got[0] != "worked:false" || !bytes.Contains(manual, []byte(r.manual))):
			t.Errorf("%s: the manual should say %q only if vie alone refuses it: %s", r.line, r.manual, without(got, want))
		}
	}
}

func without(all, these []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(one string) bool { return slices.Contains(these, one) })
}

func TestAnInterruptedPutLeavesTheOldFile(t *testing.T) {
	skipIfShort(t)
	s := newClass(t)
	ada, files := s.laptopOf("ada"), s.locker("ada")
	must(t, files.put("a.rle", "3o!"))
	ada.write("a.rle", strings.Repeat("b", 20<<20+1))
	ada.write("batch", "put a.rle\n")
	var said bytes.Buffer
	cmd := ada.command("sftp -l 8000 -b batch school")
	cmd.Stderr = &said
	must(t, cmd.Start())
	eventually(t, "some of the file", func() bool {
		drafts, _ := filepath.Glob(filepath.Join(s.config.Dir, ownFolder, "*", filesFolder, ".vie-*"))
		return slices.ContainsFunc(drafts, func(draft string) bool {
			info, err := os.Stat(draft)
			return err == nil && info.Size() > 0
		})
	})
	must(t, cmd.Process.Signal(os.Interrupt))
	failure := cmd.Wait()
	text, err := files.get("a.rle")
	if text != "3o!" || failure == nil || !strings.Contains(said.String(), "so the old file stays") {
		t.Errorf("the file is %.20q, %v; sftp ended with %v: %s", text, err, failure, &said)
	}
}
