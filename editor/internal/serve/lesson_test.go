package serve

import (
	"strings"
	"testing"

	"vie/editor/internal/term/termtest"
)

func wantNot(t *testing.T, terminal *termtest.Terminal, texts ...string) {
	t.Helper()
	for _, text := range texts {
		terminal.WaitUntil(t, "no "+text, func() bool { return !strings.Contains(terminal.Text(), text) })
	}
}

// wantRowOfCells waits for so many live cells side by side, each two blanks in reverse video.
func wantRowOfCells(t *testing.T, terminal *termtest.Terminal, want int) {
	t.Helper()
	terminal.WaitUntil(t, "a row of cells", func() bool {
		for y := range 24 {
			length := 0
			for x := range 80 {
				cell := terminal.Cell(x, y)
				if cell.Reverse && cell.Text == " " {
					length++
					continue
				}
				if length == 2*want {
					return true
				}
				length = 0
			}
		}
		return false
	})
}

func TestATeacherListsEveryBoardAndVisitsAStudent(t *testing.T) {
	s := newClass(t)
	bob := s.join("bob", "")
	bob.Type("wddllllllwddq")
	<-bob.Done()
	ada, tess := s.join("ada", ""), s.join("tess", "lab")
	ada.Type("<space>")
	see(t, ada, "Alive 1 ")
	tess.Type(":boards<enter>")
	see(t, tess, "your own never", "lab tess never", "class/ada ada", "class/bob")
	tess.Type("jjj")
	wantRowOfCells(t, tess, 7)
	tess.Type("k<enter>")
	see(t, tess, "class/ada", "Alive 1 ", "With ada")
	see(t, ada, "tess, a teacher, is on your board", "tess is here")
	tess.Type(":visit class/bob<enter>")
	see(t, tess, "Alive 7 ")
	see(t, ada, "tess has left your board")
	tess.Type(":visit class/eve<enter>")
	see(t, tess, `Nobody is called "eve"`)
	tess.Type("q")
	<-tess.Done()
	if !tess.Restored() {
		t.Error("the terminal is still in the editor's modes")
	}
}

func TestAStudentListsAndVisitsOnlySharedBoards(t *testing.T) {
	s := newClass(t)
	s.join("tess", "lab")
	s.join("ada", "").Type("<space>")
	bob := s.join("bob", "")
	bob.Type(":boards<enter>")
	see(t, bob, "your own bob", "lab tess", "Enter go there")
	wantNot(t, bob, "ada", "class/")
	bob.Type("<esc>:visit class/ada<enter>")
	see(t, bob, "Only a teacher can visit")
	bob.Type(":visit lab<enter>")
	see(t, bob, "With tess")
}

func TestAPresentationShowsTheTeachersViewUntilItEnds(t *testing.T) {
	s := newClass(t)
	ada, tess := s.join("ada", "lab"), s.join("tess", "lab")
	ada.Type("wgg7,7<enter>o")
	see(t, ada, "Search")
	tess.Type("wgg500,500<enter>wddllwdd:present<enter>i")
	see(t, ada, "tess is presenting", " 502,500 ", "Identified", "Blinker")
	tess.Type("<esc>N")
	see(t, ada, "1 2 3+2 1")
	tess.Type("N:float glider<enter>wvc")
	see(t, ada, "▓▓", "overlap 1", "population 3")

	bob := s.join("bob", "lab") // a latecomer
	see(t, bob, "tess is presenting", "▓▓")
	wantNot(t, bob, "Space", "p run", "z in")
	bob.Type("<space>")
	see(t, bob, "While tess presents you can only watch", "Alive 3 ")
	ada.Type(":present<enter>") // the owner cannot take over
	see(t, ada, "While tess presents you can only watch")

	tess.Type(":present<enter>")
	see(t, ada, "tess has stopped presenting", " 7,7 ")
	wantNot(t, ada, "▓▓", "population 3")
	bob.Type(":present<enter>")
	see(t, bob, "Only a teacher, or the person who made")

	tess.Type(":present<enter>")
	see(t, ada, "tess is presenting")
	tess.Close()
	see(t, ada, "tess has stopped presenting")
	ada.Type("<space>")
	see(t, bob, "Alive 4 ")
}

func TestAnAudienceSeesThePresentersCursorAboveTheirChart(t *testing.T) {
	s := newClass(t)
	ada, tess := s.join("ada", "lab"), s.join("tess", "lab")
	tess.Type("<space>wvc:jump 0,5<enter>:present<enter>")
	see(t, ada, "tess is presenting", "population 1", "[]")
}

func TestClearingFillingAndRunningAreAnnounced(t *testing.T) {
	s := newClass(t)
	ada, bob := s.join("ada", "lab"), s.join("bob", "lab")
	for _, step := range [][2]string{
		{"R", "ada filled"}, {"p", "ada started the run"}, {"+", "ada set the speed"}, {"p", "ada paused the run"},
		{":goto 900<enter>", "ada went to generation 900"}, {"c", "ada cleared the board"},
		{":float glider<enter><enter>", "ada placed Glider"}, {",", "ada rewound the ships"}, {"ax", "ada cut a selection"},
		{"wdr4l4j<enter>", "ada drew a rectangle"}, {"hkwdf", "ada made a flood fill"}, {"30wrz", "ada set the step size to 30"},
	} {
		ada.Type(step[0])
		see(t, bob, step[1])
	}
}

func TestUndoingAnothersEditAsksFirst(t *testing.T) {
	s := newClass(t)
	ada, bob := s.join("ada", "lab"), s.join("bob", "lab")
	bob.Type("<space>l<space>")
	see(t, ada, "Alive 2 ")
	ada.Type("j<space>u")
	see(t, ada, "Undid toggle")
	ada.Type("u")
	see(t, ada, "The last change is bob's toggle")
	ada.Type("n")
	wantNot(t, ada, "The last change")

	ada.Type("u")
	see(t, ada, "The last change is bob's toggle", "Alive 2 ")
	bob.Type(":rule HighLife<enter>")
	see(t, ada, "B36/S23")
	ada.Type("y")
	see(t, ada, "The last change is bob's rule")
	ada.Type("y2u")
	see(t, ada, "The last change is bob's toggle")
	ada.Type("y")
	see(t, bob, "Alive 0 ", "ada undid bob's toggle")
}

func TestNameTagsHideNoCellAndNoOtherTag(t *testing.T) {
	s := newClass(t)
	tess, ada, bob := s.join("tess", "lab"), s.join("ada", "lab"), s.join("bob", "lab")
	tess.Type("wgg-2,-1<enter>wddlllllllwdd4k")
	ada.Type("l")
	bob.Type("ll")
	see(t, tess, "Alive 8 ", "()()bob")
	wantRowOfCells(t, tess, 8)
	tess.WaitUntil(t, "ada's tag", func() bool { return strings.Count(tess.Text(), "ada") == 2 }) // and once among the figures
}

func TestANameTagStaysWithItsCursorAmongHexagons(t *testing.T) {
	s := newClass(t)
	tess, ada := s.join("tess", "lab"), s.join("ada", "lab")
	ada.Type(":rule B2/S34H<enter><space>wgg-6,-7<enter>")
	tess.WaitUntil(t, "the tag over the cursor", func() bool {
		for y := range 20 {
			for x := range 54 {
				if tess.Cell(x, y).Text == "a" && tess.Cell(x+1, y).Text == "d" && tess.Cell(x, y+1).Text == "(" {
					return true
				}
			}
		}
		return false
	})
}

func TestAWatchersHintsOfferOnlyWhatWorks(t *testing.T) {
	s := newClass(t)
	tess, ada := s.join("tess", "lab"), s.join("ada", "lab")
	tess.Type("wgg40,40<enter>:lock<enter>")
	see(t, ada, ":watch follow ")
	wantNot(t, ada, "Space", "p run", "step", "undo", "clear", "draw a cell", "- +")
	ada.Send(termtest.Press(2, 23) + termtest.Release(2, 23))
	see(t, ada, "watching tess", " 40,40 ")
}

func TestAnAudienceIsNotOfferedTheKeysOfTheCensus(t *testing.T) {
	s := newClass(t)
	ada, tess := s.join("ada", "lab"), s.join("tess", "lab")
	tess.Type(":e traffic-light<enter>:present<enter>i")
	see(t, tess, "next object")
	see(t, ada, "4 Blinker")
	wantNot(t, ada, "next object")
}

func TestABoardThatWasOnlyLookedAtHasNeverChanged(t *testing.T) {
	s := newClass(t)
	bob := s.join("bob", "")
	bob.Type("wgg9,9<enter>q")
	<-bob.Done()
	eventually(t, "the board to close", func() bool { return s.log.has("disconnected") })
	tess := s.join("tess", "")
	tess.Type(":boards<enter>")
	see(t, tess, "class/bob never")
}
