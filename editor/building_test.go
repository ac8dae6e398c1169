package editor

import (
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func TestTheListOfOutcomesLastsWhileOneIsPlacedRunAndUndone(t *testing.T) {
	ed := open(t, 80, 24, withPicture("OO OO"))
	ed.Type(":float glider<enter>wao")
	ed.WantOnScreen("4 outcomes of 6 collisions", "What is left", "4 × Beehive", "nothing")
	ed.Type("<enter>")
	ed.WantOnScreen("Example 1 of 6", "Enter places it")
	ed.Type("<enter>g300<enter>")
	ed.WantOnScreen("4 outcomes of 6 collisions", "Generation 300 ")
	ed.Type(":outcomes<enter>")
	ed.WantOnScreen("The list is for the board as it was")
	ed.Type("uu:outcomes<enter>jjj<enter>")
	ed.WantOnScreen("Example 4 of 6: nothing")
	ed.Type("<enter>g300<enter>")
	ed.WantWorld("an empty board", func(w sim.World) bool { return w.Generation == 300 && w.IsEmpty() })
}

func TestTheListOfOutcomesIsSearchedAndKeepsItsPlace(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "blinker"))
	ed.Type(":float lwss<enter>wao/barge")
	ed.WantOnScreen("Search: barge", "Long barge + Pond") // the row itself is cut before that
	ed.Type("s<enter>")
	ed.WantOnScreen("Search: barges")
	ed.Type("<esc>wao/blinker<enter>")
	ed.WantOnScreen("of 20: Blinker, from")
	ed.Type("<enter>u:outcomes<enter>j<enter>")
	ed.WantOnScreen("of 20: nothing, from")
}

func TestTheListOfOutcomesFillsALargeScreenSimplestFirst(t *testing.T) {
	ed := open(t, 160, 45, withSource(t, "blinker"))
	ed.Type(":float lwss<enter>wao")
	ed.WantOnScreen("Long barge + Pond", "nothing")
	ed.Type("<enter>")
	ed.WantOnScreen("Example 1 of 20: Boat, from")
}

func TestHitsOutlastAnEditThatIsUndone(t *testing.T) {
	ed := open(t, 100, 24, withPicture("OO OO"))
	ed.Paste("bo$2bo$3o!")
	ed.Type(":search vanishes at -8,-8,9x9<enter>")
	ed.WantOnScreen("of which 6 can fly in")
	ed.Type("}<enter>u}")
	ed.WantOnScreen("Hit 2 of")
	ed.Type("{{")
	ed.WantOnScreen("which cannot fly in")
}

func TestFourLeftTurnsMakeAGun(t *testing.T) {
	for _, rule := range []string{"B3/S23", "LifeHistory"} {
		w := sim.NewWorld().WithRule(simtest.Rule(rule))
		ed := open(t, 100, 30, withWorld(w))
		ed.Type(":float l112<enter><enter>")
		ed.WantWorld("a ghost, which only Life has as live cells", func(w sim.World) bool {
			return w.Living().Occupied().Int64() == map[string]int64{"B3/S23": 48, "LifeHistory": 42}[rule]
		})
		ed.Type(":float l112<enter>wal<enter>:float l112<enter>wal<enter>:float l112<enter>wal")
		ed.WantOnScreen("It closes the loop: a gun of period 448")
		ed.Type("<enter>")
		ed.WantWorld("four parts and a Herschel", func(w sim.World) bool { return w.Board.Occupied().Int64() == 4*35+7 })
	}
}

func TestAGliderGoesThroughASyringeAndComesOutAgain(t *testing.T) {
	ed := open(t, 120, 30, withSource(t, "glider"))
	ed.Type(":jump 15,15<enter>:float syringe<enter>wal")
	ed.WantOnScreen("Joined: Herschel leaves")
	ed.Type("<enter>:float fx77<enter>wal<enter>:float sw-2<enter>wal")
	ed.WantOnScreen("Joined: Glider leaves south-east, lane")
	ed.Type("<enter>:signals<enter>")
	ed.WantOnScreen("1 in, 1 out", "Repeat time 78")
}

func TestAPostWithARedGhostJoinsOnAPlainBoard(t *testing.T) {
	ed := open(t, 120, 30, withSource(t, "r64"))
	ed.Paste("x = 29, y = 23, rule = LifeHistory\nA$3A$3.A$2.2A11.2A11.D$15.2A9.3D$4.9B13.D.D$26.D4$.C$.C.C$.3C$3.C6$16.2A$16.A.A$18.A$18.2A!")
	ed.Type("wal")
	ed.WantOnScreen("Joined: Herschel leaves", "in generation 141")
	ed.Type("<enter>:float l112<enter>wal")
	ed.WantOnScreen("in generation 253")
}

func TestJoiningAgainMirrorsAPartThatHasLostItsGlider(t *testing.T) {
	ed := open(t, 120, 30, withPicture(".O. ..O OOO"))
	ed.Type(":float snark<enter>:jump 30,30<enter>wal")
	ed.WantOnScreen("Glider leaves north-east")
	ed.Type("wal")
	ed.WantOnScreen("Glider leaves south-west")
	ed.Type(":float fx77<enter>wal")
	ed.WantOnScreen("No free Herschel was found")
}

func TestAGliderIsRoutedToWhereOneFloats(t *testing.T) {
	ed := open(t, 120, 30, withPicture(".O. ..O OOO"))
	ed.Type(":connect<enter>")
	ed.WantOnScreen("Float a glider or an eater where one should come")
	ed.Paste("3o$o$bo!")
	ed.Type(":jump 90,-40<enter>:connect delay 3001<enter>")
	ed.WantOnScreen("A track of", "delay 3,001")
	ed.Type("<enter>g3001<enter>:find glider<enter>")
	ed.WantOnScreen("1 match of Glider")
	ed.Type("}")
	ed.WantOnScreen("Match 1 of 1", "at 91,-39, in generation 3,001")
}

func TestAGliderIsRoutedIntoAFloatingEater(t *testing.T) {
	ed := open(t, 120, 30, withPicture(".O. ..O OOO"))
	ed.Type(":float eater-1<enter>:jump 90,-40<enter>wag")
	ed.WantOnScreen("A track of")
	ed.Type("<enter>")
	ed.WantOnScreen("Placed the track")
	built := ed.world()
	ed.Type("g3000<enter>")
	ed.WantWorld("all but the glider", func(w sim.World) bool {
		return w.Generation == 3000 && w.Board.Xor(built.Board).Occupied().Int64() == 5 && !w.Board.Crop(board.Span(board.Point{X: 90, Y: -40}, board.Point{X: 93, Y: -37})).IsEmpty()
	})
}

func TestALoopHasThePeriodThatIsAskedFor(t *testing.T) {
	ed := open(t, 120, 30, withSource(t, "glider"))
	original := ed.world()
	ed.Type(":loop 680<enter>")
	ed.WantOnScreen("A track of 4 parts, delay 680")
	ed.Type("<enter>g1360<enter>")
	ed.WantWorld("the glider where it began", func(w sim.World) bool {
		return w.Generation == 1360 && original.Board.Minus(w.Board).IsEmpty()
	})
}

func TestRewindAsACommandWorksAtAnyTime(t *testing.T) {
	ed := open(t, 100, 24, withPicture(".O. ..O OOO"))
	ed.Type("g8<enter>:rewind 20<enter>")
	ed.WantOnScreen("Rewound to generation -12")
	ed.WantBounds(-3, -3, 3, 3)
	ed.Type("u")
	ed.WantBounds(2, 2, 3, 3)
}
