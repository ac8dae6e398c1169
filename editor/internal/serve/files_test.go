package serve

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pkg/sftp"
	gossh "golang.org/x/crypto/ssh"

	"vie/formats"
)

func fingerprintOf(name string) string { return gossh.FingerprintSHA256(signerOf(name).PublicKey()) }

// A locker is one person's files, by SFTP.
type locker struct {
	*sftp.Client
	t          testing.TB
	connection *gossh.Client
}

func (s *school) locker(name string) locker {
	connection, err := s.dial(name, name)
	must(s.t, err)
	client, err := sftp.NewClient(connection)
	must(s.t, err)
	return locker{client, s.t, connection}
}

func (l locker) put(name, text string) error {
	file, err := l.Create(name)
	if err != nil {
		return err
	}
	_, _ = io.WriteString(file, text) // Close reports any piece that failed
	return file.Close()
}

func (l locker) get(name string) (string, error) {
	file, err := l.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(file)
	return string(text), err
}

func (l locker) wantTree(want string) {
	l.t.Helper()
	var paths []string
	for walker := l.Walk("."); walker.Step(); {
		must(l.t, walker.Err())
		paths = append(paths, walker.Path())
	}
	slices.Sort(paths)
	got := strings.Join(paths[1:], " ")
	if got != want {
		l.t.Errorf("the files are\n%s\nwant\n%s", got, want)
	}
}

func TestAStudentReachesOnlyTheirOwnFilesAndReadsTheHandouts(t *testing.T) {
	s := newClass(t)
	tess, ada, bob := s.locker("tess"), s.locker("ada"), s.locker("bob")
	must(t, tess.put("handouts/task.rle", "3o!"))
	must(t, ada.put("secret.rle", "2o$2o!"))
	must(t, bob.put("mine.rle", "o!"))
	adas := ownFolderOf(fingerprintOf("ada"))
	bobs := filepath.Join(s.config.Dir, ownFolderOf(fingerprintOf("bob")), filesFolder)
	must(t, os.Symlink("../../..", filepath.Join(bobs, "door")))
	must(t, os.Symlink("../../../"+hostKeyFile, filepath.Join(bobs, "key")))

	for _, name := range []string{
		"class/ada/secret.rle", "/class/ada/secret.rle", "../../../" + adas + "/files/secret.rle", "door/" + adas + "/files/secret.rle",
		"../rights.json", "../../../" + hostKeyFile, "handouts/../../" + hostKeyFile, "door/" + hostKeyFile, "key",
		filepath.Join(s.config.Dir, hostKeyFile),
	} {
		text, err := bob.get(name)
		if err == nil {
			t.Errorf("bob read %s: %.20q", name, text)
		}
	}
	for _, name := range []string{"class", "class/ada", "door", "../../../own"} {
		infos, err := bob.ReadDir(name)
		if err == nil {
			t.Errorf("bob listed %s: %v", name, infos)
		}
	}
	for what, err := range map[string]error{
		"wrote a handout":        bob.put("handouts/new.rle", "o!"),
		"replaced a handout":     bob.put("x/../handouts/task.rle", "o!"),
		"removed a handout":      bob.Remove("handouts/task.rle"),
		"cut a handout":          bob.Truncate("handouts/task.rle", 0),
		"took a handout":         bob.Rename("handouts/task.rle", "taken.rle"),
		"moved in a handout":     bob.PosixRename("mine.rle", "handouts/task.rle"),
		"moved the handouts":     bob.Rename("handouts", "old"),
		"made a handouts folder": bob.Mkdir("handouts/sub"),
		"wrote to ada":           bob.put("class/ada/secret.rle", "o!"),
		"wrote through a link":   bob.put("door/"+hostKeyFile, "o!"),
		"made a symbolic link":   bob.Symlink("mine.rle", "link"),
		"made a hard link":       bob.Link("mine.rle", "link"),
	} {
		if err == nil {
			t.Errorf("bob %s", what)
		}
	}
	bob.wantTree("handed-in handouts handouts/task.rle mine.rle")
	text, err := bob.get("handouts/task.rle")
	if text != "3o!" {
		t.Errorf("the handout is %q, %v", text, err)
	}
}

func TestATeacherReadsEachStudentsFilesAndLatestBoard(t *testing.T) {
	s := newClass(t)
	tess := s.locker("tess")
	for _, name := range []string{"board.vie.json", "Board.vie.json", "own-board.vie.json"} {
		must(t, s.locker("ada").put(name, name))
	}
	if text, err := tess.get("class/ada/board.vie.json"); err == nil {
		t.Errorf("before ada had a board, it was %q", text)
	}
	ada := s.join("ada", "")
	ada.Type("<space>l<space>")
	see(t, ada, "Alive 2 ")
	text, err := tess.get("class/ada/board.vie.json")
	must(t, err)
	p, _, err := formats.Decode(t.Context(), strings.NewReader(text), formats.Options{})
	if err != nil || p.World.Board.Alive().Int64() != 2 {
		t.Errorf("collected %s, %v", text, err)
	}
	tess.wantTree("class class/ada class/ada/board.vie.json class/ada/handed-in class/ada/own-Board.vie.json class/ada/own-board.vie.json " +
		"class/ada/own-own-board.vie.json class/bob class/bob/handed-in handouts")
	if text, err := tess.get("class/ada/own-board.vie.json"); text != "board.vie.json" {
		t.Errorf("her own file holds %q, %v", text, err)
	}
	if tess.put("class/ada/mark.txt", "A") == nil || tess.Remove("class/ada/board.vie.json") == nil {
		t.Error("a student's work was changed")
	}

	writeKeys(t, s.config.AuthorizedKeys, "bob")
	kept, err := tess.Glob("class/key-*/board.vie.json")
	if len(kept) != 1 {
		t.Errorf("the work of a removed key is at %v, %v", kept, err)
	}
}

func TestUploadsKeepToTheLimitsAndAppearWholeOrNotAtAll(t *testing.T) {
	s := newClass(t, func(c *Config) { c.Limits.Files, c.Limits.FileBytes = 3, 100_000 })
	ada := s.locker("ada")
	must(t, ada.Mkdir("sub"))
	must(t, ada.put("sub/a", "old"))
	if ada.put("sub/a", strings.Repeat("x", 100_001)) == nil {
		t.Error("a file passed the limit")
	}
	broken := s.locker("ada")
	file, err := broken.Create("sub/a")
	must(t, err)
	_, err = io.WriteString(file, "half")
	must(t, err)
	must(t, broken.connection.Close())
	eventually(t, "the broken upload to end", func() bool { return s.log.has("disconnected") })
	text, err := ada.get("sub/a")
	if text != "old" {
		t.Errorf("the file is %.20q, %v", text, err)
	}
	must(t, ada.put("b", ""))
	if ada.put("sub/c", "") == nil || ada.Mkdir("d") == nil {
		t.Error("a fourth file was made")
	}
	must(t, ada.PosixRename("sub/a", "b"))
	must(t, ada.RemoveDirectory("sub"))
	ada.wantTree("b handed-in handouts")
}
