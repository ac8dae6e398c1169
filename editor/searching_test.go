package editor

import (
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func withPicture(picture string) func(*setup) {
	w := sim.NewWorld()
	w.Board = simtest.Board(picture)
	return withWorld(w)
}

func (ed *session) WantBounds(x, y, width, height int64) {
	ed.t.Helper()
	ed.WantWorld("the bounds", func(w sim.World) bool {
		r, _ := w.Bounds()
		return r.Min == board.Point{X: x, Y: y} && r.Width() == width && r.Height() == height
	})
}

func TestASearchFindsHowTwoGlidersMakeAnEater(t *testing.T) {
	ed := open(t, 80, 24, withPicture(".O. ..O OOO"))
	ed.Paste("bo$o$3o!")
	ed.Type("a:search makes eater-1 at 12,-8,2x17 phases 4<enter>")
	ed.WantOnScreen("2 hits in 136 tries", "Goal makes Eater 1", "Range 2x17 from 12,-8")
	ed.Type("}")
	ed.WantOnScreen("Hit 1 of 2: the paste (phase 3) at 12,-3; Enter places it", "outcome: Eater 1")
	ed.Type("}")
	ed.WantOnScreen("Hit 2 of 2: the paste (phase 1) at 13,2", "outcome: Eater 1")
	ed.Type("<enter>g200<enter>i")
	ed.WantOnScreen("Eater 1: still life")
}

func TestTheSearchFormTakesTheSelectionAndTheDroppedPiece(t *testing.T) {
	ed := open(t, 120, 50, withSource(t, "gosper-glider-gun"))
	ed.Type(":float eater-1<enter>:jump 28,14<enter>v2l3j/")
	ed.WantOnScreen("Search with the piece", "Range 28,14,3x4")
	ed.Type("p<enter>")
	ed.WantOnScreen("Give the period")
	ed.Type("<tab>30<enter>")
	ed.WantOnScreen("3 hits in 12 tries", "** hit")
	ed.Type("{")
	ed.WantOnScreen("Hit 3 of 3: Eater 1 at 30,17")
	ed.Type("<enter>i")
	ed.WantOnScreen("period 30")
	ed.Type("/")
	ed.WantOnScreen("Period 30")
}

func TestEscStopsASearchAndKeepsItsHits(t *testing.T) {
	ed := open(t, 80, 24, withPicture("O"))
	ed.Paste("o!")
	ed.Type(":search vanishes at 5,5,30000x30000<enter>")
	ed.WantOnScreen("Searching: 0%", "of 900,000,000 tries")
	ed.Type("<esc>")
	ed.WantOnScreen("Searching was cancelled", "of 900,000,000 tries")
	ed.Type("}")
	ed.WantOnScreen("at 5,5; Enter places it")
}

func TestPlacingAHitStopsTheSearch(t *testing.T) {
	ed := open(t, 80, 24, withPicture("O"))
	ed.Paste("o!")
	ed.Type(":search vanishes at 5,5,30000x30000<enter>")
	ed.WantOnScreen("of 900,000,000 tries")
	ed.Type("}<enter>")
	ed.WantGone("Searching")
	ed.Type("}")
	ed.WantOnScreen("The board has changed since each hit was found")
}

func TestASearchSaysWhatItLacks(t *testing.T) {
	ed := open(t, 100, 24)
	ed.Type("/")
	ed.WantOnScreen("A search needs a piece")
	ed.Paste(gliderRLE)
	ed.Type(":search makes r-pentomino<enter>")
	ed.WantOnScreen("R-pentomino does not repeat")
	ed.Type(":search vanishes gun 30<enter>")
	ed.WantOnScreen("one goal")
}

func TestSteppingBackBeforeTheStartRewindsASalvo(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "loafer-synthesis"))
	original := ed.world()
	ed.Type("2.41,,")
	ed.WantOnScreen("Rewound to generation -40; first contact in generation 2,")
	ed.WantBounds(-10, -10, 54, 51)
	ed.Type("wac")
	ed.WantOnScreen("Went on by 41", "Generation 1 ")
	ed.Type(",")
	ed.WantWorld("the salvo as it was", func(w sim.World) bool { return w.Generation == 0 && w.SameCells(original) })
}

func TestWhatCannotBeRewoundIsLeftAlone(t *testing.T) {
	ed := open(t, 100, 24, withSource(t, "r-pentomino"))
	ed.Type(",")
	ed.Click("[ Cancel")
	ed.WantOnScreen("are neither ships nor anything that repeats", "Generation 0 ")
}

func TestASelectionIsRewoundAloneAndUndoneAtOnce(t *testing.T) {
	const picture = ".O........OO ..O......OO. OOO.......O."
	ed := open(t, 80, 24, withPicture(picture))
	ed.Type(":jump 0,0<enter>v2l2j,,,,")
	ed.WantBounds(-1, -1, 13, 4)
	ed.WantOnScreen("Rewound the selection by 1", "Generation 0 ")
	ed.Type("u")
	ed.WantBoard(picture)
}

func TestAPieceIsRewoundAndBroughtToItsContact(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":float loafer-synthesis<enter>40,<space>")
	ed.WantBounds(-10, -10, 54, 51)
	ed.Type("wac")
	ed.WantOnScreen("Went on by 41", "phase 1")
}

func TestFindMarksAndVisitsEachMatch(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "r-pentomino"))
	ed.Type("g1103<enter>:find glider<enter>")
	ed.WantOnScreen("6 matches of Glider")
	ed.Type("5.}")
	ed.WantOnScreen("Match 1 of 6: Glider", "Generation 1,103 ", "**")
	ed.Paste("3o!")
	ed.Type("waf")
	ed.WantOnScreen("4 matches of the paste")
}

func TestFindInASelectionMindsTheCellsOutsideIt(t *testing.T) {
	ed := open(t, 80, 24, withPicture("OO..OO..OO OO..OO..OO ......O..."))
	ed.Type(":jump 0,0<enter>v5lj:find block<enter>")
	ed.WantOnScreen("1 match of Block in the selection")
}

func TestSignalsOfTheSnark(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "snark"))
	ed.Type(":signals<enter>")
	ed.WantOnScreen("1 in, 1 out", "Repeat time 43", "In Glider north-east, lane 23, timing 32", "Out Glider south-east, lane 0")
	ed.Type("}}")
	ed.WantOnScreen("Signal 2 of 2: Glider south-east", "**", "Generation 0 ")
}

func TestAReflectorSnapsOntoAGunsStream(t *testing.T) {
	ed := open(t, 140, 30, withSource(t, "gosper-glider-gun"))
	ed.Type(":float snark<enter>:jump 70,40<enter>wal")
	ed.WantOnScreen("Joined to the Glider", "it cannot take a signal every 30 generations")
	ed.Type(":float buckaroo<enter>wal")
	ed.WantOnScreen("w a l again mirrors it")
	ed.Type("<enter>i")
	ed.WantOnScreen("Gun, period 30, fires Glider")
	ed.WantGone("south-east")
}

func TestIdentifiedShowsTheRotorAndTheStator(t *testing.T) {
	ed := open(t, 80, 24, withPicture("OOO"))
	ed.Type("i:jump 3,2<enter>")
	ed.WantOnScreen("Mod 1", "Volatility 0.80 (rotor 4, stator 1)", "Rules B3i/S2i to", "~~==~~", "~~ rotor")
	ed.Type("<esc>")
	ed.WantGone("~~")
}
