package editor

import (
	"fmt"
	"strings"
	"testing"

	"vie/editor/internal/term/termtest"
	"vie/sim"
)

const eaterHead = "OO. O.O ..O"

func TestStillLifeIsCompletedAndKeptAsOneEdit(t *testing.T) {
	ed := open(t, 80, 24, withPicture(eaterHead))
	ed.Type(":jump 0,0<enter>v5l5jwau")
	ed.WantOnScreen("6x6 box, 31 unknown", "? ? ?")
	ed.Type(":jump 1,1<enter><space>")
	ed.WantOnScreen("1,1 alive")
	ed.Type("<space>")
	ed.WantOnScreen("1,1 dead", "30 unknown")
	ed.Type("<enter>")
	ed.WantOnScreen("Solve the 6x6 box")
	ed.Type("<enter>")
	ed.WantOnScreen("6 cells: the least still life in this box, proven")
	ed.WantBoard(eaterHead)
	ed.Type("}")
	ed.WantOnScreen("the least other still life", "answer 2")
	ed.Type("{<enter>")
	ed.WantBoard("OO. O.O .OO")
	ed.Type("u")
	ed.WantBoard(eaterHead)
}

func TestNoAnswerOffersALargerBoxAndEscLeavesTheBoard(t *testing.T) {
	ed := open(t, 80, 24, withPicture(eaterHead))
	ed.Type("a:solve still symmetry=x<enter>")
	ed.WantOnScreen("No symmetric still life in this 3x3 box, proven; + tries 5x5")
	ed.Type("<enter>")
	ed.Click("○ none", "[ Solve")
	ed.WantOnScreen("the least still life in this box, proven")
	ed.Type("<esc>")
	ed.WantOnScreen("The board is as it was")
	ed.WantBoard(eaterHead)
	ed.Type("wau+")
	ed.WantOnScreen("The box is 5x5")
}

func TestStepBackOffersAParentWhereThereIsNoPast(t *testing.T) {
	const rPentomino = ".OO OO. .O."
	ed := open(t, 80, 24, withPicture(rPentomino))
	ed.Type(",")
	ed.WantOnScreen("Find a parent")
	ed.Type("<enter>")
	ed.WantOnScreen("the least parent in this box, proven")
	ed.Type("<enter>")
	ed.WantWorld("generation -1", func(w sim.World) bool { return w.Generation == -1 })
	ed.Type(".")
	ed.WantWorld("generation 0", func(w sim.World) bool { return w.Generation == 0 })
	ed.WantBoard(rPentomino)
}

func TestEscStopsASearchThatHasFoundNothing(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("v9l9j:solve oscillator period=11<enter>")
	ed.WantOnScreen("Solving: no oscillator of period 11 yet")
	ed.Type("<esc>")
	ed.WantOnScreen("Gave up: no oscillator of period 11 was found", "10x10 box, gave up")
}

func TestTemplateIsPastedDrawnOnSavedAndReopened(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Paste("o.??\r\n????\r\n")
	ed.WantOnScreen("4x2 box, 6 unknown")
	x, y := ed.Find("? ? ? ?")
	ed.Send(termtest.Press(x, y) + termtest.Release(x, y))
	ed.WantOnScreen("5 unknown")
	ed.Type("sweld<enter>")
	ed.WantOnScreen("Saved the template as weld.txt")
	if got := readFile(t, "weld.txt"); got != "o.??\no???\n" {
		t.Errorf("the file holds\n%s", got)
	}
	ed.Type(":new<enter>")
	ed.WantGone("unknown")
	ed.Type(":open weld.txt<enter>")
	ed.WantOnScreen("Opened the template weld", "4x2 box, 5 unknown")
}

func TestUndoAfterKeepingBringsBackTheAnswers(t *testing.T) {
	ed := open(t, 80, 24, withPicture(eaterHead))
	ed.Type(":jump 0,0<enter>v5l5j:solve still<enter>")
	ed.WantOnScreen("6 cells: the least still life")
	ed.Type("<enter>uwau")
	ed.WantOnScreen("answer 1, 6 cells")
	ed.Type(")")
	ed.WantOnScreen("the least other still life", "answer 2")
	ed.Type("<enter>wau")
	ed.WantOnScreen("Each ? is unknown")
}

func TestCellsThatClashAreMarkedAndNoLargerBoxIsOffered(t *testing.T) {
	ed := open(t, 80, 24, withPicture("OO....O. .....OOO ......O."))
	ed.Type("a:solve still<enter>")
	ed.WantOnScreen("the known cells from 5,0 to 7,2 clash", "><><><", "none in any box")
	ed.WantGone("tries")
	ed.Type(":jump 6,0<enter><space>")
	ed.WantGone("><")
}

func TestAnUnknownCellHasOneMarkInSquaresOfEverySize(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Paste("??\n??\n")
	ed.Type("k")
	for _, side := range []int{2, 3, 4, 6} {
		ed.WaitUntil(t, fmt.Sprint("four marks that are ", side, " apart"), func() bool {
			cells, _, _ := strings.Cut(ed.Text(), "2x2 box")
			return strings.Count(cells, "?") == 4 && strings.Count(cells, "?"+strings.Repeat(" ", side-1)+"?") == 2
		})
		ed.Type("z")
	}
}
