package editor

import (
	"fmt"
	"strings"
	"testing"

	"vie/editor/internal/term/termtest"
	"vie/sim"
	"vie/sim/board"
)

func TestTheStatsExplainThemselvesAndFillATallPanel(t *testing.T) {
	ed := open(t, 160, 45, withSource(t, "r-pentomino"))
	ed.Type("g500<enter>")
	ed.WantOnScreen("Dead in ", "Alive, last ", "┤", "Map")
	x, y := ed.Find("Paused")
	paused := ed.Cell(x, y)
	ed.Click("Paused")
	x, y = ed.Find("▶ Running")
	running := ed.Cell(x, y)
	if !paused.Reverse || !running.Reverse || paused.Fg == running.Fg {
		t.Errorf("the badges are %+v and %+v", paused, running)
	}
}

func TestTheChartsScaleNeverRepeatsALabel(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("20.")
	ed.WantOnScreen("Generation 20 ", "1┤", "0┤")
	labels := strings.Count(ed.Text(), "┤")
	if labels != 2 {
		t.Errorf("the scale has %d labels:\n%s", labels, ed.Text())
	}
}

func TestAClickOnTheMinimapGoesThere(t *testing.T) {
	w := sim.NewWorld()
	w.Board = w.Board.Set(board.Point{X: -3000, Y: -3000}, 1).Set(board.Point{X: 3000, Y: 3000}, 1)
	ed := open(t, 160, 45, withWorld(w))
	ed.Type("99z")
	ed.WantOnScreen("squares")
	x, y := ed.Find("Map")
	ed.Send(click(x+2, y+2))
	ed.WantOnScreen("At -")
}

func TestEachSidePanelCanBeHidden(t *testing.T) {
	ed := open(t, 160, 45)
	ed.Click("F2 hide")
	ed.WantGone("Start here")
	ed.Click("F3 hide")
	ed.WantGone("Generation")
	ed.Type("o")
	ed.WantOnScreen("Start here")
	ed.Type("<esc>:hide-stats<enter>")
	ed.WantOnScreen("Generation")
	ed.WantGone("Start here")
}

func TestTheBrowserIsShelvesAndATable(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("o")
	ed.WantOnScreen("Start here 12", "Name Period Size", "Gosper glider gun 30 36x9", "▐")
	ed.WantDrawn("████") // the preview, in squares
	ed.Click("Oscillators")
	ed.WantOnScreen("Blinker 2 3x1")
	x, y := ed.Find("Toad")
	ed.Send(click(x, y))
	ed.WaitUntil(t, "the highlight", func() bool { return ed.Cell(x, y).Reverse })
	ed.Send(click(x, y))
	ed.WantOnScreen("Floating Toad")
}

func TestNoBuiltInNameIsCutAtEightyColumns(t *testing.T) {
	longest := ""
	for _, entry := range builtinLibrary().Search("") {
		if len(entry.Name) > len(longest) {
			longest = entry.Name
		}
	}
	ed := open(t, 80, 24)
	ed.Type(":library " + longest + "<enter>")
	ed.WaitUntil(t, longest, func() bool {
		rows := strings.Split(ed.Text(), "\n")
		return len(rows) > 3 && strings.Contains(rows[3], longest)
	})
}

func TestTheModeModalShowsItsChoicesAndPlaysThem(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Click("m mode")
	ed.WantOnScreen("● infinite ○ toroidal ○ bounded", "● Life", "A soup, step")
	ed.WantWords("Born with 3, survives with 2 or 3")
	ed.Click("Patient Maze", "[ + ]")
	ed.WantWords("survives with 2, 3 or 4; a birth takes 1 generation more")
	ed.WantOnScreen("A soup, step 3 ")
	if ed.world().Rule != sim.NewWorld().Rule {
		t.Error("the preview changed the board's rule")
	}
	ed.Click("toroidal", "[ Apply ]")
	ed.WantOnScreen("Rule B3/S234", "Birth delay 1 ", "torus:24x18")
}

func TestTheExportDialogShowsWhatItWillWrite(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "glider"))
	ed.Type("b")
	ed.Click("e export")
	ed.WantOnScreen("Name Glider", "Author Richard", "#N Glider")
	ed.Click("Text")
	ed.WantOnScreen("!Name: Glider", "delay")
	ed.Click("[ Copy ]")
	ed.WaitUntil(t, "the copy", func() bool { return strings.HasPrefix(ed.Clipboard(), "!Name: Glider") })

	ed.Type("emissing/ship<enter>")
	ed.WantOnScreen("File missing/ship ", "✗ Not written: missing/ship.rle")
	ed.Type("<c-u>ship<tab><tab>Mine<enter>")
	ed.WantOnScreen("Exported ship.rle")
	name := readPattern(t, "ship.rle").Info.Name
	if name != "Mine" {
		t.Errorf("the file is called %q", name)
	}
}

func TestTheHelpIsSearchedAndClicked(t *testing.T) {
	ed := open(t, 160, 45)
	ed.Type("?")
	x, _ := ed.Find("Moving")
	if x < 80 {
		t.Errorf("the second section is at column %d of a wide screen", x)
	}
	ed.Type("has lived")
	ed.WantOnScreen("Search has lived")
	ed.WantGone("Moving")
	ed.Click("Every cell that has lived")
	ed.WantOnScreen("Envelope on")
}

func TestLongCommentsGetAReaderThatSearches(t *testing.T) {
	ed := open(t, 80, 24, func(s *setup) {
		for line := range 5000 {
			s.Opened.Info.Comments = append(s.Opened.Info.Comments, fmt.Sprintf("stamp %d [red]by [:::http://x]nobody", line))
		}
	})
	ed.Type("wfistamp 432")
	ed.WantOnScreen("1 of 11", "stamp 432 [red]by [:::http://x]nobody")
	ed.Type("<enter>")
	ed.WantOnScreen("2 of 11", "stamp 4320 ")
	ed.Type("<c-e>")
	ed.WantOnScreen("About this board")
}

func TestAMouseAloneDrawsRunsSavesAndQuits(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Send(termtest.Press(originX, originY-3) + termtest.Drag(originX+4, originY-3) + termtest.Release(originX+4, originY-3))
	ed.Click("[.] step", "[.] step", "[.] step")
	ed.WantOnScreen("Generation 3 ")
	ed.Click("[0] back")
	ed.WantOnScreen("Generation 0 ")
	ed.Click("q quit", "[ Save ]")
	ed.WantEnd()
	cells := readPattern(t, "untitled.vie.json").World.Board.Occupied().Int64()
	if cells != 3 {
		t.Errorf("saved %d cells", cells)
	}
}

func TestADialogDimsTheBoardAndALongMessageLeavesTheBorder(t *testing.T) {
	ed := open(t, 80, 24)
	title, border := ed.Cell(2, 0), ed.Cell(0, 0)
	ed.Type("wdo")
	ed.WaitUntil(t, "a grey title", func() bool { return ed.Cell(2, 0).Fg == border.Fg && title.Fg != border.Fg })
	ed.WantOnScreen("┌ Paused ─")
	ed.Type("<esc>:e " + strings.Repeat("long", 40) + "<enter>")
	_, message := ed.Find("✗")
	_, foot := ed.Find("└ 0,0")
	if foot != message-1 || message > 21 {
		t.Errorf("the border is on row %d, and the message starts on row %d", foot, message)
	}
}

func TestALongRuleGoesByItsName(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":rule 5,34,45,34,58<enter>")
	ed.WantOnScreen("│ Rule Bosco's rule │")
}

func TestAPatternThatHasLeftTheViewIsOneClickAway(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "glider"))
	ed.Type("9zg200<enter>")
	ed.WantOnScreen("Generation 200 ", "Out of view: f fit")
	x, y := ed.Find("Out of view: ")
	ed.Send(click(x+len("Out of view: "), y))
	ed.WantGone("Out of view")
	ed.WantDrawn("██████")
}
