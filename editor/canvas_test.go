package editor

import (
	"fmt"
	"image/color"
	"math/bits"
	"testing"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/term/termtest"
	"vie/editor/internal/ui/theme"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

// On a screen of 80×24, this is where cell 0,0 is drawn at first.
const originX, originY = 27, 11

// The names that halves gives to the terminal's own colours.
const paper, text = "paper", "text"

func nameOf(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	return tcell.FromImageColor(c).CSS()
}

// colours returns those of a character's glyph and of the rest of it, as they are seen.
func colours(cell termtest.Cell) (glyph, rest string) {
	glyph, rest = nameOf(cell.Fg, text), nameOf(cell.Bg, paper)
	if cell.Reverse {
		return rest, glyph
	}
	return glyph, rest
}

func (ed *session) WantCharacter(x, y int, want, glyph, rest string) {
	ed.t.Helper()
	ed.WaitUntil(ed.t, fmt.Sprintf("%q in %s on %s", want, glyph, rest), func() bool {
		cell := ed.Cell(x, y)
		gotGlyph, gotRest := colours(cell)
		return cell.Text == want && gotGlyph == glyph && gotRest == rest
	})
}

func TestTheCursorMarksOneCellAndShowsWhetherItIsAlive(t *testing.T) {
	styles := theme.Named("terminal", 256)
	onDead, onLive := theme.Ink(styles.Accent).CSS(), theme.Ink(styles.Error).CSS()
	ed := open(t, 80, 24)
	for _, step := range []struct{ keys, character, glyph, rest string }{
		{"", "[", onDead, paper},
		{"<space>", "[", paper, onDead},
		{"Z", "^", paper, onDead}, // half blocks: an arrow to its half, which no cell looks like
		{"j", "v", onDead, paper},
		{"<space>", "v", paper, onDead},
		{"k<space>", "^", onDead, paper},
		{"Z", "⠁", paper, onDead}, // braille: the glyph is the cursor's one dot
		{"j", "⠂", paper, onLive},
		{"l", "⠐", paper, onDead},
		{"hZ", "⠁", paper, onLive},
	} {
		ed.Type(step.keys)
		ed.WantCharacter(originX, originY, step.character, step.glyph, step.rest)
	}
}

func TestTheDefaultTorusFitsInSquares(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("m<right><enter>")
	ed.WantOnScreen("torus:24x18", "squares", "┌╌╌", "╌╌┘")
}

func TestStartingAgainForgetsTheOldBoardUntilItIsUndone(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "glider"))
	ed.Type("20.c")
	ed.WantOnScreen("Generation 0 ", "Births 0 ", "Run the board to see")
	ed.Type(":float gosper-glider-gun<enter><enter>30.0")
	ed.WantOnScreen("Back at the start", "Alive 36 ")

	ed = open(t, 80, 24, withSource(t, "pulsar"))
	ed.Type("3.R:w soup.rle<enter>")
	ed.WantOnScreen("Exported soup.rle", "Generation 0 ")
	info := readPattern(t, "soup.rle").Info
	if !info.Equal(sim.Info{}) {
		t.Errorf("the soup is exported as %+v", info)
	}
	ed.Type("uwfi")
	ed.WantOnScreen("Name Pulsar")
	ed.WantWorld("the pulsar", func(w sim.World) bool { return w.Generation == 3 && w.Board.Occupied().Int64() == 48 })
}

func TestBackspaceErasesOneCellOrTheSelection(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("wdd4lwdd<bs>hh<del>")
	ed.WantBoard("OO.O")
	ed.Type("vhh<bs>")
	ed.WantBoard("O")
}

func TestARandomFillKeepsTheZoomSoThatNascentCellsShow(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("bR")
	ed.WantOnScreen("Filled 26x20 ")
	ed.Type(".")
	ed.WantOnScreen("▒▒", "squares")
	ed.Type("wdo10%<enter>")
	ed.WantOnScreen("at 10% with seed")
}

func TestSolidCellsAreBackgroundAndDeadOnesALattice(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("<space>3l")
	ed.WantCharacter(originX, originY, " ", paper, text)
	ed.WantDrawn("· · ██· · []· ·")
}

func TestFarOutAThinSoupHasFewerDotsThanAThickOne(t *testing.T) {
	dotsAt := func(density float64) (dots int) {
		w := sim.NewWorld()
		w.Board, _ = board.Random(board.Centred(600, 600), density, 1)
		ed := open(t, 80, 24, withWorld(w))
		ed.WantOnScreen("1:8")
		for _, r := range ed.Text() {
			if r >= '⠀' && r <= '⣿' {
				dots += bits.OnesCount8(uint8(r))
			}
		}
		return dots
	}
	thin, middling, thick := dotsAt(0.05), dotsAt(0.2), dotsAt(0.5)
	if thin == 0 || 3*thin > 2*middling || 4*middling > 3*thick {
		t.Errorf("%d, %d and %d dots", thin, middling, thick)
	}
}

func TestAZoomByHandWinsOverFollow(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "gosper-glider-gun"))
	ed.Type("wvf600.")
	ed.WantOnScreen("At generation 600", "1:")
	ed.Type("9z30.")
	ed.WantOnScreen("At generation 630", "squares", "following")
}

func TestAPieceFollowsThePointerAndAClickPlacesIt(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Paste(gliderRLE)
	ed.WaitUntil(t, "reports of motion", ed.Motion)
	ed.Send(termtest.Move(originX+6, originY+2))
	ed.WantOnScreen("offset +3,+2")
	ed.Send(click(originX+6, originY+2))
	ed.WantCorner(3, 2)
	ed.WaitUntil(t, "no reports of motion", func() bool { return !ed.Motion() })
}

func TestALifeHistoryPostKeepsItsMarksFromPasteToCopy(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":rule Life<enter>")
	ed.Paste("x = 4, y = 1, rule = LifeHistory\nABCF!")
	ed.WantOnScreen("This board cannot hold its marks; U switches")
	ed.Type("<space>")
	ed.WantOnScreen("3 cells had a mark or a state that B3/S23 lacks")
	ed.Type("uU<enter>4l<s-tab>4<enter><space>y")
	const want = "x = 5, y = 1, rule = LifeHistory\nABCFD!\n"
	ed.WaitUntil(t, "the copy", func() bool { return ed.Clipboard() == want })
	ed.Type("wrh")
	ed.WantOnScreen("Rule B3/S23")
	ed.WantBoard("O.O")
	ed.Type("wrh.")
	ed.WantWorld("a trail", func(w sim.World) bool { return w.Board.Get(board.Point{}) == 2 })
}

func TestAWireIsDrawnFromThePaletteAndCarriesAnElectron(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":rule WireWorld<enter><s-tab>")
	wire := simtest.Rule("WireWorld").State(3).Name
	ed.Click("3  " + wire)
	ed.WantOnScreen("drawing " + wire)
	ed.Type("wdd6lwdd<home>:paint 1<enter><space>k3.")
	ed.WantWorld("the head", func(w sim.World) bool { return w.Board.Get(board.Point{X: 3}) == 1 })
	ed.WaitUntil(t, "three colours", func() bool {
		seen := map[string]bool{}
		for x := range 3 { // the wire, the tail and the head
			_, rest := colours(ed.Cell(originX+2+2*x, originY))
			seen[rest] = true
		}
		return len(seen) == 3 && !seen[paper]
	})
	ed.Type(",")
	ed.WantWorld("a step back", func(w sim.World) bool { return w.Board.Get(board.Point{X: 2}) == 1 })
}

func TestWithoutColourAStateShowsItsNumber(t *testing.T) {
	ed := open(t, 80, 24, func(s *setup) { s.profile.NoColor = true })
	ed.Type(":rule WireWorld<enter>")
	ed.Place("x = 3, y = 1, rule = WireWorld\nBAC!")
	ed.Type("k")
	ed.WantOnScreen("· 2 1 3 ·")
}

func TestAHexagonalRuleOffsetsItsRows(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":rule B2/S34H<enter>")
	ed.Place("2o$obo$b2o!") // the six neighbours of 1,1
	ed.Type("lj")
	ed.WantDrawn("██[]██")
	x, y := ed.Find("[]")
	for _, neighbour := range [][2]int{{-1, -1}, {1, -1}, {-2, 0}, {2, 0}, {-1, 1}, {1, 1}} {
		ed.WantCharacter(x+neighbour[0], y+neighbour[1], " ", paper, text)
	}
	ed.Send(click(x+1, y+1))
	ed.WantBoard("OO. O.O .O.")
}

func TestATableIsFoundByItsFileInThePromptAndTheModal(t *testing.T) {
	ed := open(t, 80, 24)
	writeFile(t, "Fade.rule", "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n")
	ed.Type("<space>m<down><down>Fade")
	ed.WantWords("each of 3 states")
	ed.Type("<enter>.")
	ed.WantWorld("state 2", func(w sim.World) bool { return w.Board.Get(board.Point{}) == 2 })
	ed.Type(":rule Life<enter>:rule ./Fade.rule<enter>")
	ed.WantOnScreen("Rule Fade")
}

func TestAPastedPatternFindsItsTableAmongTheFiles(t *testing.T) {
	ed := open(t, 80, 24)
	writeFile(t, "Fade.rule", "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n")
	ed.Paste("x = 2, y = 1, rule = Fade\nAB!")
	ed.Type("U<enter>")
	ed.WantOnScreen("Rule Fade")
	ed.WantWorld("state 2", func(w sim.World) bool { return w.Board.Get(board.Point{X: 1}) == 2 })
}

func TestARandomFillReachesTheCornersOfAHexagonalView(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":rule B2/S34H<enter>:random 100%<enter>")
	ed.WantOnScreen("Filled")
	ed.WantGone("·")
}

func TestASelectionTintsOnlyItsOwnLiveCellsInHalfBlocks(t *testing.T) {
	accent := theme.Ink(theme.Named("terminal", 256).Accent).CSS()
	ed := open(t, 80, 24)
	ed.Type("Z<space>j<space>v3l") // two cells in one character, of which the lower is selected
	ed.WantCharacter(originX, originY, "▄", accent, text)
	ed.WantCharacter(originX+1, originY, "░", accent, paper)
}
