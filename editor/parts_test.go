package editor

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func TestAnOpenedTorusHasTheRoomAndFillsIt(t *testing.T) {
	w := soup(40)
	w.Grid = simtest.Grid("torus:40x40")
	ed := open(t, 240, 67, withWorld(w))
	ed.WantOnScreen("squares x1.5", "┌"+strings.Repeat("╌", 120)+"┐")
	ed.WantGone("Library")
}

func TestAClickDrawsTheCellUnderItAtEveryLargeZoom(t *testing.T) {
	ed := open(t, 80, 24)
	for range 3 {
		ed.Type("<space>z:jump 1,-1<enter>")
		ed.WantOnScreen("At 1,-1")
		x, y := ed.Find(" ]")
		ed.Type("<home>")
		ed.WantOnScreen("At 0,0")
		ed.Send(click(x, y))
		ed.WantBoard(".O O.")
		ed.Type("c<home>")
		ed.WantOnScreen("Alive 0 ")
	}
}

func TestUnderADelayTheStatsTellNewlyNascentCellsFromBirths(t *testing.T) {
	w := soup(16).WithRule(simtest.Rule("B3/S234-Delay2"))
	ed := open(t, 80, 24, withWorld(w))
	for range 4 {
		next, _ := sim.Advance(t.Context(), w, 1)
		var became, cameAlive int
		for i := range int64(40 * 40) {
			cell := board.Point{X: i%40 - 20, Y: i/40 - 20}
			switch before, after := w.Board.Get(cell), next.Board.Get(cell); {
			case before == 0 && after != 0:
				became++
			case before > 1 && after == 1:
				cameAlive++
			}
		}
		ed.Type(".")
		ed.WantOnScreen(fmt.Sprintf("Became nascent %d ", became), fmt.Sprintf("Came alive %d ", cameAlive), "alive ▒▒ nascent")
		w = next
	}
}

func TestTheStatsShowOnlyTheRowsThatApply(t *testing.T) {
	ed := open(t, 80, 24)
	for _, row := range []string{"Nascent", "Birth delay", "Dead", "Selection", "Period", "Step size"} {
		ed.WantGone(row)
	}
	ed.Type("wddllwdd2wrz.a")
	ed.WantOnScreen("Selection 3x1", "Period 2", "Step size 2")
}

func TestTheBuildersShelvesUnfoldByKeyOrByClick(t *testing.T) {
	ed := open(t, 160, 45)
	ed.WantGone("Conduits")
	ed.Click("For builders", "Conduits")
	ed.WantOnScreen("Name Delay Repeat")
	ed.Click("For builders")
	ed.WantGone("Conduits")
	ed.Type("<s-tab>")
	ed.WantOnScreen("▾ Beyond Life", "WireWorld")
}

func TestAnEntryNamesOnlyWhatTheBoardLacks(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("bo")
	ed.WantOnScreen("! Needs no birth delay")
	ed.Type("<esc>nwrho")
	ed.WantOnScreen("Five cells")
	ed.WantGone("Needs")
	ed.Type("highlife replicator")
	ed.WantOnScreen("! Needs B36/S23")
}

func TestMoreRulesAreSearchedFromTheModal(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("m<down>2")
	ed.WantOnScreen("A plane with no edge.", "a new cell waits 2 steps.", "Maze grows corridors")
	ed.Click("More rules")
	ed.Type("no such")
	ed.WantOnScreen("No rule matches")
	ed.Type("<enter><c-u>electrons<enter>")
	ed.WantOnScreen("Rule WireWorld", "No birth delay")
	ed.Click("[ Apply ]")
	ed.WantWorld("the table", func(w sim.World) bool { return w.Rule.String() == "WireWorld" })
}

func TestTheModalsPreviewStartsAgainWhenItsBoardDies(t *testing.T) {
	onOwnClockAt(t, 80, 24, func(t *testing.T, ed *session) {
		ed.Type("m")
		ed.WantOnScreen("It has died out")
		died := time.Now()
		ed.WantOnScreen("Your board, step 0")
		if blank := time.Since(died); blank > time.Second { // of the bubble's own time
			t.Errorf("it was blank for %s", blank)
		}
	}, withPicture("OO"))
}

func TestIdentificationLeadsWithPlainWords(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "pulsar"))
	ed.Type("i")
	_, lead := ed.Find("It stays in place, and repeats every 3")
	if _, title := ed.Find("┌ Identified"); lead != title+1 {
		t.Errorf("the panel starts on row %d, and the plain words on row %d", title, lead)
	}
}

func TestAShipSlidesToWhereItWouldFly(t *testing.T) {
	for ship, period := range map[string]int64{"glider": 4, "lwss": 4, "loafer": 7} {
		ed := open(t, 80, 24)
		ed.Type(":float " + ship + "<enter>>.<space>")
		ed.WantOnScreen("Placed")
		want, _ := sim.Advance(t.Context(), ed.world(), 3*period)
		ed.Type("u4SW")
		ed.WantOnScreen(fmt.Sprintf("Slid %d generations back", period))
		ed.Type("<enter>")
		ed.WantWorld("the ship three periods on", func(w sim.World) bool { return w.Board.Equal(want.Board) })
	}
	ed := open(t, 80, 24)
	ed.Type(":float block<enter>S")
	ed.WantOnScreen("Block is not a ship on this board")
}

func TestACutIsPastedBackInPlaceFromAnywhere(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("3wgn2wgywgu") // the diagonals: to 2,0
	ed.Place(gliderRLE)
	ed.Type("ax30lwep<enter>")
	ed.WantOnScreen("Placed the copy at 2,0")
	ed.WantCorner(2, 0)
}

func TestAFileOpenedFromTheStartScreenGetsTheRoom(t *testing.T) {
	ed := open(t, 160, 45)
	writeFile(t, "ship.rle", gliderRLE)
	ed.WantOnScreen("Library")
	ed.Type(":open ship.rle<enter>")
	ed.WantOnScreen("Opened ship.rle")
	ed.WantGone("Library")
}

func TestOnASmallScreenAListKeepsTheColumnThatTellsItsRowsApart(t *testing.T) {
	ed := open(t, 60, 18)
	writeFile(t, "cells.txt", "1 2\n2 3\n3 1\n3 2\n3 3\n")
	ed.Type(":open cells.txt<enter>:read-as<enter>")
	ed.WantOnScreen("by x and y", "by row and column")
}

func TestAClickOnASentenceOfTheModalLeavesTheFocusWhereItWas(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("m<tab>")
	ed.Click("A plane with no edge", "No birth delay")
	ed.Type("3<enter>")
	ed.WantOnScreen("Birth delay 3 ")
}
