package serve

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fadeRule is a table in which every cell goes from 1 to 2, and then dies.
const fadeRule = `@RULE Fade
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
var a={0,1,2}
var b={0,1,2}
var c={0,1,2}
var d={0,1,2}
1,a,b,c,d,2
2,a,b,c,d,0
`

func putFile(t *testing.T, folder, name, text string) {
	must(t, os.MkdirAll(folder, 0o700))
	must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
}

func (s *school) handOut(t *testing.T, name, text string) {
	putFile(t, filepath.Join(s.config.Dir, "handouts"), name, text)
}

func TestTheLibraryFindsALateHandoutAndHidesWhereTheHostKeepsIt(t *testing.T) {
	s := newClass(t)
	s.handOut(t, "warmup.rle", "x = 2, y = 1\n2o!")
	ada := s.join("ada", "")
	ada.Type("owarmup")
	see(t, ada, "handouts/", "2x1")
	ada.Type("<esc>")
	s.handOut(t, "tardy.rle", "x = 3, y = 1\n3o!")
	s.handOut(t, "tattered.rle", "x = 3, y = 1, rule = B9/S\n3o!")
	ada.Type("otardy")
	see(t, ada, "3x1")
	ada.Type("<c-o>")
	see(t, ada, "Alive 3 ")
	ada.Type("otattered")
	see(t, ada, "✗ handouts/tattered.rle:", `rule "B9/S"`)
	if strings.Contains(ada.Raw(), filepath.Base(s.config.Dir)+"/handouts") {
		t.Error("the student was shown the host's folder")
	}
}

func TestATableComesFromTheBoardsFilesOrTheHandoutsAlone(t *testing.T) {
	s := newClass(t)
	named := func(name string) string { return strings.Replace(fadeRule, "Fade", name, 1) }
	host := t.TempDir()
	t.Chdir(host)
	putFile(t, host, "Hosts.rule", named("Hosts"))
	s.handOut(t, "Fade.rule", fadeRule)
	s.handOut(t, "needy.rle", "x = 1, y = 1, rule = Hosts\nA!")
	putFile(t, filepath.Join(s.config.Dir, "shared", "lab", filesFolder), "Labs.rule", named("Labs"))

	ada, bob := s.join("ada", "lab"), s.join("bob", "")
	for _, step := range [][2]string{{"Fade", "Fade"}, {"Labs", "Labs"}, {"Fade.rule", "Fade"}} {
		ada.Type(":rule " + step[0] + "<enter>")
		see(t, ada, "Rule "+step[1])
	}
	for _, step := range [][2]string{
		{":rule Labs<enter>", "put Labs.rule"},
		{":rule Hosts<enter>", "put Hosts.rule"},
		{":rule Codd<enter>", "put Codd.rule"}, // an installed Golly has it
		{":rule ../../../shared/lab/files/Labs.rule<enter>", "outside your own folder"},
	} {
		bob.Type(step[0])
		see(t, bob, step[1], "✗")
	}
	bob.Type("oneedy")
	see(t, bob, "✗ handouts/needy.rle:1:")
	bob.Type("<enter>")
	see(t, bob, "put Hosts.rule")
}

func TestEachFamilyOfRuleIsSharedAndOutlivesARestart(t *testing.T) {
	s := newClass(t)
	s.handOut(t, "Fade.rule", fadeRule)
	boards := []struct{ name, rule, shown, alive string }{
		{"history", "LifeHistory", "Rule LifeHistory", "Alive 3 "},
		{"larger", "R2,C0,M1,S1..25,B3..3,NM", "Rule R2,", "Alive 15 "},
		{"table", "Fade", "Rule Fade", "Alive 3 "},
	}
	for _, b := range boards {
		tess, ada := s.join("tess", b.name), s.join("ada", b.name)
		tess.Type(":rule " + b.rule + "<enter>wddllwdd.")
		see(t, ada, "Generation 1 ", b.shown, b.alive)
	}
	s.stop()
	must(t, os.Remove(filepath.Join(s.config.Dir, "handouts", "Fade.rule"))) // a save holds its table
	s.start()
	for _, b := range boards {
		bob := s.join("bob", b.name)
		see(t, bob, "Generation 1 ", b.shown, b.alive)
		bob.Type(".")
		see(t, bob, "Generation 2 ")
	}
}
