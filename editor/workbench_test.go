package editor

import (
	"strings"
	"testing"

	"vie/editor/internal/store"
	"vie/editor/internal/term/termtest"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

// A block, a pentadecathlon in a phase of two parts, and a glider.
const collectionRLE = "x = 40, y = 5, rule = B3/S23\n14b2o6b2o14bo$2o11bo2bo4bo2bo14bo$2o10b6o2b6o11b3o$13bo2bo4bo2bo$14b2o6b2o!"

func withTabs(t testing.TB, sources ...string) func(*setup) {
	return func(s *setup) {
		for _, source := range sources {
			opened, err := store.Folder{}.Open(source, builtinLibrary, formats.Options{})
			if err != nil {
				t.Fatal(err)
			}
			s.More = append(s.More, opened)
		}
	}
}

// atBothSizes tells a story on a small screen and on a large one.
func atBothSizes(t *testing.T, story func(t *testing.T, width, height int)) {
	t.Run("80x24", func(t *testing.T) { story(t, 80, 24) })
	t.Run("160x45", func(t *testing.T) { story(t, 160, 45) })
}

func TestOneKeyPicksAnObjectFromACollectionInAnotherTab(t *testing.T) {
	atBothSizes(t, func(t *testing.T, width, height int) {
		t.Chdir(t.TempDir())
		writeFile(t, "stamps.rle", "#CXRLE Pos=0,0\n"+collectionRLE)
		ed := reopen(t, width, height, withTabs(t, "stamps.rle"))
		ed.WantOnScreen("1 untitled", "2 stamps.rle")
		ed.Type("<c-n>wgg38,1<enter>M<c-n><enter>")
		ed.WantBoard(`
			.O.
			..O
			OOO`)
		ed.WantOnScreen("1 untitled *")
		ed.Type("<c-n>")
		ed.WantOnScreen("Tab 2: stamps.rle", "Alive 37")
	})
}

func TestAMacroPlayedNineTimesIsOneUndo(t *testing.T) {
	atBothSizes(t, func(t *testing.T, width, height int) {
		ed := open(t, width, height)
		ed.Type("wmr<space>5l")
		ed.WantOnScreen("recording", "w m r stop recording")
		ed.Type("wmr9wmp")
		ed.WantBoard(strings.Repeat("O....", 9) + "O")
		ed.WantOnScreen("Played the macro 9 times")
		ed.Type("u")
		ed.WantBoard("O")
	})
}

func TestOneSoupRunsUnderTwoDelaysSideBySide(t *testing.T) {
	atBothSizes(t, func(t *testing.T, width, height int) {
		ed := open(t, width, height)
		ed.Type(":random 50% 12x12 seed=3<enter><f7>b")
		ed.WantOnScreen("2 untitled-2", "delay 0", "delay 1", "linked")
		ed.Type("p")
		ed.WantWorld("the first side to follow the run", func(w sim.World) bool { return w.Generation >= 2 })
		ed.Type("pg5<enter>")
		ed.WantWorld("generation 5", func(w sim.World) bool { return w.Generation == 5 })

		plain := sim.NewWorld()
		plain.Board, _ = board.Random(board.Centred(12, 12), 0.5, 3)
		delayed := plain
		delayed.Rule, _ = plain.Rule.WithDelay(1)
		plain, _ = sim.Advance(t.Context(), plain, 5)
		delayed, _ = sim.Advance(t.Context(), delayed, 5)
		living := delayed.Board.Living()
		ed.WantOnScreen(
			"gen 5, "+plain.Board.Alive().String()+" alive", plain.Board.Minus(living).Alive().String()+" only here",
			"gen 5, "+living.Alive().String()+" alive", living.Minus(plain.Board).Alive().String()+" only here")
		ed.Type("0")
		ed.WantWorld("both back at the start", func(w sim.World) bool { return w.Generation == 0 })
	})
}

func TestAHangUpWithThreeUnsavedTabsLosesNone(t *testing.T) {
	atBothSizes(t, func(t *testing.T, width, height int) {
		state := t.TempDir()
		ed := open(t, width, height, keptIn(state))
		ed.Type("<space><c-t>wddlwdd<c-t>:rule HighLife<enter>wddllwdd")
		ed.WantOnScreen("3 untitled-3 *", "Alive 3")
		ed.Close()
		ed.WantEnd()

		ed = reopen(t, width, height, keptIn(state))
		ed.WantWords(":recover-all brings them back")
		ed.Type(":recover-all<enter>")
		ed.WantOnScreen("Recovered 3 boards")
		ed.Type(":tab 1<enter>")
		ed.WantOnScreen("Alive 1")
		ed.Type("<c-n>")
		ed.WantOnScreen("Alive 2")
		ed.Type("<c-n>")
		ed.WantOnScreen("Alive 3", "B36/S23")
	})
}

func TestQuittingAsksAboutEachUnsavedTab(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("<space><c-t><c-t>wddlwddq")
	ed.WantWords("untitled-3.vie.json")
	ed.Type("y")
	ed.WantWords("untitled.vie.json before quitting")
	ed.Type("<esc>")
	ed.WantOnScreen("1 untitled *")
	ed.Type("qn")
	ed.WantEnd()
	got := readPattern(t, "untitled-3.vie.json").World.Board.Alive().Int64()
	if got != 2 {
		t.Errorf("the third tab was saved with %d cells", got)
	}
}

func TestTheTabBarComesWithASecondTabAndTakesClicks(t *testing.T) {
	ed := open(t, 80, 24)
	ed.WantGone("1 untitled")
	ed.Type("opulsar<c-t>")
	ed.WantOnScreen("2 pulsar", "Alive 48")
	ed.Click("1 untitled")
	ed.WantOnScreen("Alive 0")
	ed.Click("Ctrl-W")
	ed.WantOnScreen("Closed untitled", "Alive 48")
	ed.WantGone("1 pulsar")
}

func TestTwoViewsOfOneBoardKeepTheirOwnCursors(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("<space><f4><f6>wgg500,0<enter><space>")
	ed.WantOnScreen("500,0 alive", "gen 0, 2 alive")
	ed.Send(click(5, 5))
	ed.WantOnScreen(" 0,0 alive")
	ed.Type("<f4>")
	ed.WantOnScreen("Alive 2")
}

func TestADragInsideASelectionMovesIt(t *testing.T) {
	ed := open(t, 80, 24)
	x, y := ed.Find("[]")
	ed.Type("wddlwddweo")
	ed.WantOnScreen("2x1 selected")
	ed.Send(termtest.Press(x+2, y) + termtest.Drag(x+4, y+1) + termtest.Drag(x+8, y+2) + termtest.Release(x+8, y+2))
	ed.WantCorner(3, 2)
	ed.WantBoard("OO")
	ed.WantOnScreen("2x1 selected, 2 cells")
	ed.Type("u")
	ed.WantCorner(0, 0)
}

func TestAnEarlierCopyIsChosenFromAList(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("wddlwddyjjwddlllwddweoyc<c-y>")
	ed.WantOnScreen("1. 6 cells", "2. 2 cells")
	ed.Type("<down><enter><enter>")
	ed.WantBoard("OO")
}

func TestAStepSizeShowsOnlyEveryThirtiethGeneration(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "gosper-glider-gun"))
	ed.Type("30wrz.")
	ed.WantOnScreen("Generation 30", "Step size 30", " gens")
	ed.Type("p")
	ed.WantWorld("a run in whole steps", func(w sim.World) bool {
		if w.Generation%30 != 0 {
			t.Errorf("the run showed generation %d", w.Generation)
		}
		return w.Generation >= 120
	})
}

func TestEscStopsAnEndlessMacro(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("wmr<space>lwmr999999999999wmp")
	ed.WantOnScreen("Playing the macro: round")
	ed.Type("<esc>")
	ed.WantOnScreen("was cancelled")
	ed.Type("u")
	ed.WantBoard("O")
}

func TestEscOrCtrlCStopsAnEndlessScriptAndTakesItBack(t *testing.T) {
	for key, loop := range map[string]string{"<esc>": "pass", "<c-c>": `do("toggle"); do("right")`} {
		ed := open(t, 80, 24)
		writeFile(t, "endless.star", "put(pattern('glider'))\ndo('goto 4')\nprint('looping')\nwhile True:\n    "+loop)
		ed.Type("<space>:source endless<enter>")
		ed.WantOnScreen("The script endless.star: looping")
		ed.Type(key)
		ed.WantOnScreen("was cancelled", "Generation 0")
		ed.WantBoard("O")
	}
}

func TestWhatAScriptPrintsGoesToAPane(t *testing.T) {
	ed := open(t, 80, 24)
	writeFile(t, "table.star", "put(pattern('block'))\nprint('[red]one')\nprint('two')")
	ed.Type(":source table.star<enter>")
	ed.WantOnScreen("What the script printed", "[red]one", "two", "Alive 4")
	ed.Type("<esc>")
	ed.WantGone("[red]one")
	ed.Type(":output<enter>")
	ed.WantOnScreen("[red]one")
}
