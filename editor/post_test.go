package editor

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"vie/formats"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

const labelledPost = `#N Two blocks
#O Ada
#C [[ LABEL 0 0 8 "Left one" LABEL 11 1 8 "Right one\n[red]plain" ]]
x = 12, y = 2, rule = B36/S23
2o8b2o$2o8b2o!
`

func (ed *session) WantLabelsAt(want ...board.Point) {
	ed.t.Helper()
	ed.WaitUntil(ed.t, fmt.Sprint("labels at ", want), func() bool {
		labels := viewer.Read(ed.options.State.Snapshot().Info.Comments).Labels
		return slices.EqualFunc(labels, want, func(l viewer.Label, at board.Point) bool { return l.At == at })
	})
}

// randomPost returns a post as vie would write it.
func randomPost(t *testing.T, random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	w := sim.World{Rule: simtest.Rule(pick("Life", "B36/S23", "LifeHistory", "LifeSuper", "/2/3", "WireWorld", "B2/S34H"))}
	for range 12 {
		w.Board = w.Board.Set(board.Point{X: random.Int64N(9), Y: random.Int64N(9)}, uint8(1+random.IntN(w.Rule.States()-1)))
	}
	w.Board = w.Board.Set(board.Point{}, 1)
	if random.IntN(4) == 0 {
		w.Grid = simtest.Grid("torus:30x24")
	}
	info := sim.Info{Name: pick("", "Snark", "p46 [b]gun[/b]"), Author: pick("", "Hélène", "A & B")}
	for range random.IntN(6) {
		x, y := random.IntN(30)-10, random.IntN(30)-10
		info.Comments = append(info.Comments, pick(
			"Found in 1971, at 3 4.", "", "https://example.org/a?b=c", "[[ THEME 6 GPS 20 STOP 90 X 3 ZOOM 8 ]]",
			fmt.Sprintf(`[[ COLOR LABEL Red LABEL %d %d.5 4 "in\nout ##1" ]]`, x, y),
			fmt.Sprintf("[[ ARROW %d %d 0 0 -2 PASTET 40 PASTE 2o! %d %d ]]", x, y, y, x)))
	}
	var text strings.Builder
	if _, err := formats.Encode(t.Context(), &text, formats.Pattern{World: w, Info: info}, formats.RLE, 0); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestAPostThatIsPastedAndCopiedIsTheSamePost(t *testing.T) {
	ed, random := open(t, 80, 24), rand.New(rand.NewPCG(31, 1))
	posts := 30
	if testing.Short() {
		posts = 6
	}
	for i := range posts {
		post := randomPost(t, random)
		ed.Type(fmt.Sprintf(":jump %d,%d<enter>", random.IntN(20)-10, random.IntN(20)-10))
		ed.Paste([]string{post, "Look:\n[code]\n" + post + "[/code]\n"}[i%2])
		ed.WantOnScreen("Floating")
		if i%3 == 2 {
			ed.Type("<c-t>y<c-w>n")
		} else {
			ed.Type("<enter>yc")
		}
		ed.WaitUntil(t, "the post\n"+post, func() bool { return ed.Clipboard() == post })
		ed.WantOnScreen([]string{"Cleared", "Cleared", "Closed"}[i%3])
	}
}

func TestOneUndoTakesBackAllThatAPieceBrought(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Place(labelledPost)
	ed.WantOnScreen("with its rule, B36/S23")
	ed.Type("u")
	ed.WantOnScreen("Undid placing")
	if now := ed.options.State.Snapshot(); now.World.Rule != simtest.Rule("Life") || !now.Info.Equal(sim.Info{}) {
		t.Errorf("%v and %v are left", now.World.Rule, now.Info)
	}
}

func TestAChosenRuleStaysAndOnlyTheLabelsCome(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":rule Life<enter>")
	ed.Paste(labelledPost)
	ed.WantOnScreen("It is meant for")
	ed.Type("<enter>")
	ed.WantLabelsAt(board.Point{}, board.Point{X: 11, Y: 1})
	if now := ed.options.State.Snapshot(); now.World.Rule != simtest.Rule("Life") || now.Info.Name != "" {
		t.Errorf("the board has %v and %v", now.World.Rule, now.Info)
	}
}

func TestLabelsShowAsTextAndAreEditedAndHidden(t *testing.T) {
	ed := open(t, 100, 24)
	ed.Place(labelledPost)
	ed.WantOnScreen("Left one", "Right one", "[red]plain")
	ed.Type("wdt")
	ed.WantOnScreen(":label Left one")
	ed.Type(` "too" <enter>5j:label New<enter>`)
	ed.WantOnScreen(`Left one "too"`, "New")
	ed.Type("wvl")
	ed.WantGone("Right one")
	ed.Type("wvlwdT")
	ed.WantOnScreen("Right one", "Removed 1 label")
	ed.WantLabelsAt(board.Point{}, board.Point{X: 11, Y: 1})
}

func TestLabelsGoWithTheCellsThatMove(t *testing.T) {
	right := board.Point{X: 11, Y: 1}
	for keys, want := range map[string][]board.Point{
		"M3j<enter>":       {{Y: 3}, right},
		"vljM3jX<enter>":   {{X: 1, Y: 3}, right},
		"vljY":             {{Y: 1}, right},
		"X":                {{X: 11}, {Y: 1}},
		"aM2l<enter>":      {{X: 2}, {X: 13, Y: 1}},
		"vljx5jP<enter>":   {right, {X: 1, Y: 6}},
		"vljy5jP<enter>":   {{}, right, {X: 1, Y: 6}},
		"ax5jP<enter>":     {{Y: 5}, {X: 11, Y: 6}},
		"M3j<enter>u<c-r>": {{Y: 3}, right},
	} {
		t.Run(keys, func(t *testing.T) {
			ed := open(t, 80, 24)
			ed.Place(labelledPost)
			ed.Type(keys)
			ed.WantLabelsAt(want...)
		})
	}
}

func TestANewLabelIsWrittenForTheScriptsZoom(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Place("x = 1, y = 1\no!\n[[ ZOOM -2 ]]")
	ed.Type("f:label Here<enter>y")
	const want = `[[ LABEL 0 0 -2 "Here" ]]`
	ed.WaitUntil(t, want, func() bool { return strings.Contains(ed.Clipboard(), want) })
}

func TestLabelsFloatWithTheirPiece(t *testing.T) {
	ed := open(t, 100, 24)
	ed.Paste(labelledPost)
	ed.WantOnScreen("Floating", "Left one", "Right one")
	ed.Type("<enter>:jump 0,0<enter>vljM")
	ed.WantOnScreen("Floating", "Left one", "Right one")
	ed.Type("3j")
	ed.WaitUntil(t, "one Left one, lower down", func() bool {
		before, after, _ := strings.Cut(ed.Text(), "Right one")
		return !strings.Contains(before, "Left one") && strings.Count(after, "Left one") == 1
	})
}

func TestAPiecesCellsAreCountedAsTheBoardsAre(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Paste("x = 5, y = 1, rule = LifeHistory\nABCDE!")
	ed.WantOnScreen("3 cells and 2 marks")
	ed.Type("<enter>y")
	ed.WantOnScreen("Copied 3 cells and 2 marks")
}

func TestNothingIsBornInAGenerationThatIsTheStart(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Place("3o!")
	ed.Type(".")
	ed.WantOnScreen("Births 2")
	ed.Type(":set-generation 0<enter>")
	ed.WantOnScreen("Births 0", "Deaths 0")
}

func TestTheCommentsSearchJumpsToALabel(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Place("#C The right one is a block.\n" + labelledPost)
	ed.Type("wfcright one")
	ed.WantOnScreen("go to the label")
	ed.Type("<enter>")
	ed.WantOnScreen("11,1 alive", "Label 2 of 2")
}

func TestAScriptSetsTheCameraTheSpeedAndAStop(t *testing.T) {
	const post = "x = 3, y = 1, rule = B3/S23\n3o!\n[[ X 20 Y -5 ZOOM 2 GPS 50 STEP 7 STOP 30 ]]"
	for name, arrive := range map[string]func(*session){
		"placed": func(ed *session) { ed.Place(post) },
		"opened": func(ed *session) { writeFile(t, "a.rle", post); ed.Type(":open a.rle<enter>") },
	} {
		t.Run(name, func(t *testing.T) {
			ed := open(t, 100, 24)
			arrive(ed)
			ed.WantOnScreen("21,-5 dead", "1:4")
			ed.Type("p")
			ed.WantOnScreen("Paused at generation 30, as")
			if now := ed.options.State.Snapshot(); now.Speed != 50 || now.StepSize != 7 {
				t.Errorf("the speed is %v, in steps of %d", now.Speed, now.StepSize)
			}
			ed.Type("p")
			ed.WantWorld("more generations", func(w sim.World) bool { return w.Generation > 30 })
		})
	}
}

func TestAHistoryPostIsTidiedRenumberedAndWrapped(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Place("#C see [/code]\nx = 6, y = 1, rule = LifeHistory\nABCDEB!")
	ed.Type("weh:change-state 5 1<enter>")
	ed.WantOnScreen("Changed 1 cell")
	ed.Type(":change-state 9 1<enter>")
	ed.WantOnScreen("has the states 0 to 6")
	ed.Type(":set-generation -20<enter>")
	ed.WantWorld("the generation", func(w sim.World) bool { return w.Generation == -20 })
	ed.Type(":set-generation 0<enter>0e")
	ed.Click("[code]", "Copy")
	const want = "[code]\n#C see [ /code]\nx = 5, y = 1, rule = LifeHistory\nA.CDA!\n[/code]\n"
	ed.WaitUntil(t, want, func() bool { return ed.Clipboard() == want })
}

func TestAPartFromTheLibraryDoesNotNameTheBoard(t *testing.T) {
	for _, keys := range []string{"oglider<enter><enter>", ":float glider<enter><enter>", ":float xq4_153<enter><enter>"} {
		ed := open(t, 80, 24)
		ed.Type(keys)
		ed.WantOnScreen("Placed")
		if info := ed.options.State.Snapshot().Info; !info.Equal(sim.Info{}) {
			t.Errorf("after %s the board has %v", keys, info)
		}
	}
}
