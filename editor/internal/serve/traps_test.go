package serve

import (
	"crypto/rand"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"
)

func (s *school) wantShared(want ...string) {
	s.t.Helper()
	eventually(s.t, "the shared boards to be "+strings.Join(want, ", "), func() bool {
		var names []string
		entries, _ := fs.ReadDir(s.server.root.FS(), sharedFolder)
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return slices.Equal(names, want)
	})
}

func TestNoSlipMakesASharedBoard(t *testing.T) {
	skipIfShort(t)
	s := newClass(t)
	s.join("bob", "").Type("<space>")
	tess := s.join("tess", "lab")
	see(t, tess, "shared: lab")
	tess.Type(":visit bob<enter>")
	see(t, tess, "class/bob", "Alive 1 ")

	ada := s.ask("ada", "vie")
	see(t, ada, "There is no board called vie", "everyone here can see it", "others are: lab")
	ada.Type("<enter>")
	see(t, ada, "No board was made", " mine ")
	for _, step := range [][2]string{
		{"lab", "shared: lab"}, {"Mine", " mine "}, {"shared/LAB", "shared: lab"}, {"ada", " mine "},
		{"mine", "You are on that board now"}, {"bob", "Only a teacher can visit"}, {"shared/mine", "not a board's name"},
	} {
		ada.Type(":visit " + step[0] + "<enter>")
		see(t, ada, step[1])
	}
	s.wantShared("lab")
	ada.Type(":visit Lab2<enter>y")
	see(t, ada, "shared: lab2", "lab2 is a new shared board")
	s.wantShared("lab", "lab2")
}

func TestASharedBoardIsDeletedByItsOwnerOrATeacher(t *testing.T) {
	s := newClass(t, func(c *Config) { c.Limits.SharedBoards = 2 })
	s.makeBoard("bob", "old")
	ada, bob, tess := s.join("ada", "lab"), s.join("bob", "lab"), s.join("tess", "lab")
	bob.Type("<space>:delete-board<enter>")
	see(t, bob, "Only the person who made lab")
	bob.Type(":visit third<enter>y")
	see(t, bob, "limit of 2 shared boards")
	tess.Type(":lock<enter>")
	see(t, ada, "(locked)")
	ada.Type(":delete-board<enter>")
	see(t, ada, "only a teacher can delete it")
	tess.Type(":unlock<enter>:delete-board old<enter>y")
	see(t, tess, "Deleted the shared board old")
	s.wantShared("lab")

	ada.Type(":delete-board<enter>")
	see(t, ada, "ada, bob, tess")
	ada.Type("y")
	see(t, bob, "ada has deleted the shared board lab", " mine ", "Alive 0 ")
	see(t, ada, " mine ")
	s.wantShared()
	if kept, _ := fs.Glob(s.server.root.FS(), deletedFolder+"/*-lab/"+saveFile); len(kept) != 1 {
		t.Errorf("the host is left with %v", kept)
	}
	bob.Type(":delete-board<enter>")
	see(t, bob, "Only a shared board can be deleted")
	bob.Type(":visit lab<enter>y")
	see(t, bob, "shared: lab", "Alive 0 ")
}

func TestACorrectedHandoutIsNotHiddenByACopy(t *testing.T) {
	skipIfShort(t)
	s := newClass(t)
	teachers := s.locker("tess")
	must(t, teachers.put("handouts/task.rle", "3o!"))
	ada := s.join("ada", "")
	ada.Type(":e task.rle<enter>:w task.rle<enter>")
	see(t, ada, "Exported task.rle")
	must(t, teachers.put("handouts/task.rle", "5o!"))
	later := time.Now().Add(time.Second) // than the disk's clock may tell apart
	must(t, s.server.handouts.Chtimes("task.rle", later, later))
	ada.Type(":e! task.rle<enter>")
	see(t, ada, "Alive 5 ", "handouts/task.rle, which is newer than your own ./task.rle")
	ada.Type(":e! ./task.rle<enter>")
	see(t, ada, "Alive 3 ")
	ada.Type("c")
	see(t, ada, "Alive 0 ")
	ada.Type(":e!<enter>")
	see(t, ada, "Alive 3 ")
}

func TestASlipInAFilesNameLeavesTheBoard(t *testing.T) {
	skipIfShort(t)
	s := newClass(t)
	s.handOut(t, "task.rle", "3o!")
	must(t, s.locker("ada").put("answer.rle", "4o!"))
	tess := s.join("tess", "lab")
	tess.Type("<space>")
	for _, line := range []string{"e tsak.rle", "e! class/ada/anwser.rle", "tabnew class/eve/answer.rle"} {
		tess.Type(":" + line + "<enter>")
		see(t, tess, strings.Fields(line)[1]+": ", "the handouts are task.rle", "Alive 1 ")
	}
	tess.Type(":e! class/ada/answer.rle<enter>")
	see(t, tess, "Alive 4 ")
	tess.Type(":w class/ada/mark.rle<enter>")
	see(t, tess, "can be read here, but not changed")
	bob := s.join("bob", "")
	bob.Type(":e class/ada/answer.rle<enter>")
	see(t, bob, "✗ class/ada/answer.rle: no such file", "Alive 0 ")
}

func TestWhatAPersonWritesGoesToTheirOwnFiles(t *testing.T) {
	skipIfShort(t)
	s := newClass(t)
	s.handOut(t, "task.rle", "3o!")
	tess, ada, bob := s.join("tess", "lab"), s.join("ada", "lab"), s.join("bob", "lab")
	tess.Type(":e task.rle<enter>:save<enter>")
	see(t, tess, "Saved task.vie.json")
	tess.Type(":lock<enter>")
	see(t, ada, "(locked)")
	ada.Type(":w answer.rle<enter>")
	see(t, ada, "Exported answer.rle")
	tess.Type(":visit ada<enter>")
	see(t, tess, "class/ada")
	tess.Type(":e answer.rle<enter>:w marked.rle<enter>")
	see(t, tess, "Exported marked.rle", "Alive 3 ")
	bob.Type(":float answer.rle<enter>")
	see(t, bob, "answer.rle: no such file")
	s.locker("ada").wantTree("answer.rle handed-in handouts handouts/task.rle")
	if got, _ := s.locker("tess").Glob("*.*"); !slices.Equal(slices.Sorted(slices.Values(got)), []string{"marked.rle", "task.vie.json"}) {
		t.Errorf("the teacher has %v", got)
	}
}

func TestACertificateHoldsOnlyBetweenItsDates(t *testing.T) {
	s := newClass(t)
	now := uint64(time.Now().Unix())
	for name, c := range map[string]struct {
		gossh.Certificate
		getsIn bool
	}{
		"in date":   {gossh.Certificate{CertType: gossh.UserCert, ValidBefore: gossh.CertTimeInfinity}, true},
		"expired":   {gossh.Certificate{CertType: gossh.UserCert, ValidBefore: now - 60}, false},
		"too early": {gossh.Certificate{CertType: gossh.UserCert, ValidAfter: now + 3600, ValidBefore: now + 7200}, false},
		"a host's":  {gossh.Certificate{CertType: gossh.HostCert, ValidBefore: now + 3600}, false},
		"confined": {gossh.Certificate{
			CertType: gossh.UserCert, ValidBefore: now + 3600, Permissions: gossh.Permissions{CriticalOptions: map[string]string{"force-command": "true"}},
		}, false},
	} {
		c.Key, c.ValidPrincipals = signerOf("cat").PublicKey(), []string{"cat"}
		must(t, c.SignCert(rand.Reader, signerOf("the school")))
		must(t, os.WriteFile(s.config.AuthorizedKeys, gossh.MarshalAuthorizedKey(&c.Certificate), 0o600))
		signer, err := gossh.NewCertSigner(&c.Certificate, signerOf("cat"))
		must(t, err)
		if _, err := s.dialWith("cat", signer, signerOf("cat")); (err == nil) != c.getsIn {
			t.Errorf("%s: %v", name, err)
		}
	}
	if !s.log.has("a certificate has expired") {
		t.Error("the log does not say why")
	}
}

func TestAClientHasUnicodeUnlessItSaysOtherwise(t *testing.T) {
	for _, name := range []string{"xterm-256color", "screen", "tmux-256color"} {
		if profileOf(name, nil).ASCII || !profileOf(name, []string{"LANG=C"}).ASCII {
			t.Errorf("TERM=%s", name)
		}
	}
	s := newClass(t)
	s.makeBoard("tess", "lab")
	ada := s.join("ada", "")
	see(t, ada, "──")
	ada.Type(":ascii<enter>:visit lab<enter>")
	see(t, ada, "shared: lab", "+-")
	ada.WaitUntil(t, "nothing but ASCII", func() bool { return !strings.ContainsFunc(ada.Text(), func(r rune) bool { return r > 127 }) })
	ada.Type(":ascii<enter>")
	see(t, ada, "──")
}

func TestHandoutsAreTheFirstShelfAndAreFoundByWhatTheyHold(t *testing.T) {
	skipIfShort(t)
	s := newClass(t)
	ada := s.join("ada", "")
	see(t, ada, ":boards :handouts", "? help")
	ada.Type(":handouts<enter>")
	see(t, ada, "Nothing has been handed out")
	s.handOut(t, "week1.rle", "#C Zebra crossing\nx = 10, y = 1\n10o!")
	ada.Type(":handouts<enter>")
	see(t, ada, "The handouts are week1.rle", "Handouts", "week1", "Zebra crossing")
	for _, query := range []string{"zebra", "week1 pop<lt>11"} {
		ada.Type("<esc>")
		see(t, ada, "Back on the board")
		ada.Type(":library " + query + "<enter>")
		see(t, ada, "Search: "+query[:5], "Zebra crossing")
	}
	if _, err := os.Stat(filepath.Join(s.config.Dir, handoutsIndex)); err != nil {
		t.Error(err)
	}
}
