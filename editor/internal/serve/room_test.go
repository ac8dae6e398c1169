package serve

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"vie/editor/internal/term/termtest"
	"vie/formats"
)

func TestTheWallShowsEveryStudentsBoardLive(t *testing.T) {
	s := newClass(t)
	writeKeys(t, s.config.AuthorizedKeys, "ada", "bob", "cat")
	cat := s.join("cat", "")
	cat.Type("wddllllllwddq")
	<-cat.Done()
	ada, tess := s.join("ada", ""), s.join("tess", "")
	bob := s.join("bob", "lab")
	bob.Type(":wall<enter>")
	see(t, bob, "Only a teacher sees the wall")

	tess.Type(":wall<enter>")
	see(t, tess, "2 of 3 connected · 0 handed in", "● ada", "on lab", "away")
	wantRowOfCells(t, tess, 7)
	ada.Type("wddlllwdd")
	wantRowOfCells(t, tess, 4)
	ada.Type(":hand-in<enter>")
	see(t, tess, "1 handed in", "✓")
	if strings.Contains(ada.Text(), "tess") {
		t.Error("the wall disturbed a student")
	}
	tess.Type("ll<enter>")
	see(t, tess, "class/cat", "Alive 7 ")
	tess.Type(":wall<enter>")
	see(t, tess, "● tess")
	click := termtest.Press(5, 5) + termtest.Release(5, 5)
	tess.Send(click + click)
	see(t, tess, "class/ada", "With ada")
}

func TestTheWallScrollsThroughALargeClass(t *testing.T) {
	skipIfShort(t)
	s := newClass(t)
	var names []string
	for i := range 33 {
		names = append(names, fmt.Sprint("pupil", i+1))
	}
	writeKeys(t, s.config.AuthorizedKeys, names...)
	tess := s.join("tess", "")
	tess.Type(":wall<enter>")
	see(t, tess, "1–20 of 33", "pupil20")
	tess.Type("<pgdn><pgdn>")
	see(t, tess, "16–33 of 33", "pupil33")
	tess.Type("<enter>")
	see(t, tess, "class/pupil33")
}

func TestACallBringsEveryoneAndLetsThemGoBack(t *testing.T) {
	s := newClass(t)
	writeKeys(t, s.config.AuthorizedKeys, "ada", "bob", "cat", "dan")
	ada, bob, dan, tess := s.join("ada", ""), s.join("bob", "corner"), s.join("dan", "lab"), s.join("tess", "lab")
	ada.Type(":call<enter>")
	see(t, ada, "Only a teacher can call")
	ada.Type("wgg9,9<enter><space>:tabnew pulsar<enter>:")
	see(t, ada, "Alive 48 ")
	tess.Type(":call<enter>")
	see(t, tess, "3 so far", ":dismiss")
	cat := s.ask("cat", "") // a latecomer
	for _, student := range []*termtest.Terminal{ada, bob, cat} {
		see(t, student, "shared: lab", "tess has called everyone here")
	}
	cat.Type(":visit corner<enter>")
	see(t, cat, "shared: corner")

	tess.Type(":dismiss<enter>")
	see(t, ada, "back where you were", " mine ", "Alive 1 ", " 9,9 ", "pulsar")
	see(t, bob, "shared: corner", "With cat")
	see(t, dan, "shared: lab", "With tess")
	tess.Type(":dismiss<enter>")
	see(t, tess, "Nobody has been called")

	tess.Type(":call<enter>")
	see(t, bob, "shared: lab")
	tess.Close()
	see(t, bob, "shared: corner")
}

func TestWhatWasMeantForADialogDoesNotEditTheNextBoard(t *testing.T) {
	skipIfShort(t)
	s := newClass(t)
	ada, tess := s.join("ada", ""), s.join("tess", "lab")
	tess.Type(":e pulsar<enter>")
	see(t, tess, "Alive 48 ")
	for _, move := range []struct{ opens, shows, command, alive string }{
		{"s", "Save as", "call", "Alive 49 "}, {":rule B36", ":rule B36", "dismiss", "Alive 1 "},
	} {
		ada.Type(move.opens)
		see(t, ada, move.shows)
		tess.Type(":" + move.command + "<enter>")
		see(t, ada, "You have been moved")
		ada.Type("cR my work<enter>wgg99,99<enter><space>")
		see(t, ada, move.alive, " 99,99 alive")
	}
}

func TestAClassThatIsCalledToSomeonesOwnBoardOnlyWatches(t *testing.T) {
	skipIfShort(t)
	s := newClass(t)
	ada, bob, tess := s.join("ada", ""), s.join("bob", ""), s.join("tess", "class/ada")
	ada.Type("wddllwdd:e! pulsar<enter>")
	see(t, tess, "Alive 48 ")
	tess.Type(":call<enter>")
	see(t, bob, "class/ada", "Alive 48 ")
	see(t, ada, "tess has called everyone here")
	for _, keys := range []string{"c", "u", ":recover<enter>"} {
		bob.Type("F")
		see(t, bob, "ollow")
		wantNot(t, bob, "✗")
		bob.Type(keys)
		see(t, bob, "somebody's own board: you can only watch", "Alive 48 ")
	}
	tess.Type(":dismiss<enter>")
	see(t, bob, " mine ")
	bob.Type(":visit class/ada<enter>")
	see(t, bob, "Only a teacher can visit")
}

func TestWhatIsHandedInStaysAsItWas(t *testing.T) {
	skipIfShort(t)
	s := newClass(t)
	ada, files, teachers := s.join("ada", "lab"), s.locker("ada"), s.locker("tess")
	must(t, files.put("run.txt", "her program's output"))
	ada.Type("<space>:hand-in<enter>l<space>:hand-in<enter>c:hand-in run.txt<enter>")
	see(t, ada, "_run.txt", "Alive 0 ")
	ada.Type(":hand-in gone.txt<enter>")
	see(t, ada, "Not handed in", "no such file")
	kept, err := teachers.Glob("class/ada/handed-in/2*")
	if len(kept) != 3 {
		t.Fatal(kept, err)
	}
	slices.Sort(kept)
	var held []string
	for _, name := range kept {
		text, err := teachers.get(name)
		must(t, err)
		if p, _, err := formats.Decode(t.Context(), strings.NewReader(text), formats.Options{}); err == nil {
			text = p.World.Board.Alive().String()
		}
		if path.Ext(name) == ".json" || text == "her program's output" {
			held = append(held, path.Ext(name)+text[:1])
		}
		own := "handed-in/" + path.Base(name)
		if _, err := files.get(own); err != nil || files.put(own, "o!") == nil || files.Remove(own) == nil || files.PosixRename(own, "back") == nil {
			t.Errorf("ada cannot read %s, or can change it: %v", own, err)
		}
	}
	if got := strings.Replace(strings.Join(held, ""), ".txth", "", 1); got != ".json1.json2" || len(held) != 3 {
		t.Errorf("the copies hold %v", held)
	}
	if files.put("handed-in/2001-01-01_00.00.00_early.rle", "o!") == nil {
		t.Error("a copy was backdated")
	}
}

func TestTwoDelaysAreComparedOnAServedBoard(t *testing.T) {
	s := newClass(t)
	tess, ada := s.join("tess", "lab"), s.join("ada", "lab")
	tess.Type(":e r-pentomino<enter>:lock<enter>")
	see(t, ada, "(locked)")
	ada.Type(":compare<enter>:delay 2<enter>:goto 6<enter>")
	see(t, ada, "delay 0", "delay 2", "gen 6, 12 alive", "only here")
	ada.Type(":tab 1<enter>:link<enter>")
	see(t, ada, "so it cannot be linked")
	ada.Type(":tabclose<enter>")
	see(t, ada, "tab stays open")
	see(t, tess, "Generation 0 ")

	tess.Type(":compare<enter>:delay 1<enter>:present<enter>:goto 3<enter>")
	see(t, ada, "tess is presenting", "delay 1", "gen 3, 9 alive")
	tess.Type(":present<enter>")
	see(t, ada, "gen 6, 12 alive")
}
