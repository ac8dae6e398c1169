package serve

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestKeysComeAndGoWithoutARestart(t *testing.T) {
	s := newClass(t)
	bob := s.join("bob", "")
	bob.Type("<space>")
	see(t, bob, "Alive 1 ")
	_, err := s.dial("cat", "cat")
	if err == nil {
		t.Error("cat got in before her key was added")
	}
	writeKeys(t, s.config.AuthorizedKeys, "ada", "cat")
	see(t, s.join("cat", ""), "Welcome, cat")
	if _, err := s.dial("bob", "bob"); err == nil {
		t.Error("bob got in after his key was removed")
	}
	see(t, bob, "your key has been removed")
	writeKeys(t, s.config.AuthorizedKeys, "bob")
	see(t, s.join("bob", ""), "Alive 1 ")
}

func TestALoginNameCannotPoseAsAnother(t *testing.T) {
	s := newClass(t)
	writeKeys(t, s.config.AuthorizedKeys, "ada")
	named, err := os.ReadFile(s.config.AuthorizedKeys)
	must(t, err)
	must(t, os.WriteFile(s.config.AuthorizedKeys, append(named, keyLine("bob")...), 0o600))
	s.makeBoard("tess", "lab")
	see(t, s.attach(s.connect("tess", "ada", "lab", 80, 24)), "Welcome, ada")
	see(t, s.attach(s.connect("tess", "bob", "lab", 80, 24)), "Welcome, ~tess")
}

func TestOnlyATeacherVisitsAnOwnBoard(t *testing.T) {
	s := newClass(t)
	tess := s.join("tess", "class/Ada") // before Ada has ever come
	tess.Type("<space>")
	ada := s.join("ada", "")
	see(t, ada, "Alive 1 ", "tess")
	ada.Type(":lock<enter>")
	see(t, tess, "(locked)")
	for address, want := range map[string]string{
		"class/ada": "only a teacher", "class/nobody": "only a teacher", "class/../own": "only a teacher",
		"../" + ownFolderOf(fingerprintOf("ada")): "board's name",
	} {
		told := s.refusal("bob", address)
		if !strings.Contains(told, want) {
			t.Errorf("for %s, bob was told %q", address, told)
		}
	}
	told := s.refusal("tess", "class/../shared")
	if !strings.Contains(told, "nobody is called") {
		t.Errorf("tess was told %q", told)
	}
}

func TestATeachersLockBindsTheOwnerAcrossARestart(t *testing.T) {
	s := newClass(t)
	ada, tess := s.join("ada", "lab"), s.join("tess", "lab")
	tess.Type(":lock<enter><space>")
	see(t, ada, "(locked)", "Alive 1 ")
	s.stop()
	s.start()
	ada = s.join("ada", "lab")
	ada.Type("l<space>")
	see(t, ada, "A teacher has locked the board", "Alive 1 ")
	ada.Type(":unlock<enter>")
	see(t, ada, "only a teacher can unlock it")
}

func TestTheEditorReadsHandoutsAndOnlyATeachersWritesThem(t *testing.T) {
	s := newClass(t)
	tess, ada := s.join("tess", ""), s.join("ada", "")
	tess.Type("wddllwdd:w handouts/row.rle<enter>")
	see(t, tess, "row.rle")
	tess.WaitUntil(t, "the handout", func() bool {
		_, err := os.Stat(filepath.Join(s.config.Dir, "handouts", "row.rle"))
		return err == nil
	})
	ada.Type(":e row.rle<enter>")
	see(t, ada, "Alive 3 ")
	for _, name := range []string{"handouts/mine.rle", "x/../handouts/mine.rle"} {
		ada.Type(":w " + name + "<enter>")
		see(t, ada, name[1:]+": only a teacher can change")
	}
	ada.Type(":e handouts/../../rights.json<enter>")
	see(t, ada, "outside your own folder")
}
