package viewer

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"vie/sim/board"
)

func lines(text string) []string { return strings.Split(text, "\n") }

func TestLabelsAreReadOnlyFromScripts(t *testing.T) {
	got := Read(lines(`LABEL 1 1 1 "prose"
[[ COLOR LABEL 255 255 0 "a caption with LABEL 2 2 2 in it" LABEL 3.5 -4 -2 FIXED "two\nlines ]] ##1"
LABEL 5 6 8 "over
the line" ]] LABEL 7 7 7 "prose again"`)).Labels
	want := []Label{{board.Point{X: 4, Y: -4}, "two\nlines ]] #1", 0.5, 1}, {board.Point{X: 5, Y: 6}, "over the line", 8, 2}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestOnlyTheFirstStopOfATourPlacesTheCamera(t *testing.T) {
	s := Read(lines(`[[ X 3 Y -4 Z -2 GPS 5 STEP 2 LINEAR X T 100 X 50 ZOOM 8 STEP 9 STOP 70 ]]`))
	if s.Look != (board.Point{X: 3, Y: -4}) || s.Zoom != 0.5 || s.Speed() != 5 || s.Step != 2 || s.Stop != 70 {
		t.Errorf("got %+v", s)
	}
}

func TestMovingChangesOnlyPlaces(t *testing.T) {
	before := lines(`[[ X 1  LABEL 1.50 -2 8 "3 4" ARROW 0 0 1/2 1 4 POLYLINE 0 0 1 1 2 0 8 FIXED ]] 5 6
[[ COLOR ARROW 1 2 3 PASTET 9 PASTE 2o$ 2o! 1 1 RCW PASTE a ]]`)
	want := lines(`[[ X 1  LABEL 11.50 18 8 "3 4" ARROW 10 20 21/2 21 4 POLYLINE 10 20 11 21 12 20 8 FIXED ]] 5 6
[[ COLOR ARROW 1 2 3 PASTET 9 PASTE 2o$ 2o! 11 21 RCW PASTE a 10 20 ]]`)
	if got := Moved(before, Move{By: board.Point{X: 10, Y: 20}}); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestALabelTurnsAsItsCellDoes(t *testing.T) {
	at := board.Point{X: 3, Y: -7}
	comments := WithLabels(nil, Label{At: at, Text: "a", Zoom: 4})
	for first := range board.Orientation(8) {
		for second := range board.Orientation(8) {
			a, b := Move{first, board.Point{X: 1, Y: 2}}, Move{second, board.Point{X: -5}}
			if got, want := Read(Moved(comments, a.Then(b))).Labels[0].At, b.Apply(a.Apply(at)); got != want {
				t.Errorf("%v then %v gives %v, want %v", a, b, got, want)
			}
		}
	}
}

func TestNoTextOfALabelBecomesACommand(t *testing.T) {
	parts := []string{`"`, `"`, " ", " ", "]]", "[[", "RANDOMIZE", "#N", "#", "{", "}", "\n", "é", "STOP 5"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		text := ""
		for range 1 + random.IntN(8) {
			text += parts[random.IntN(len(parts))]
		}
		comments := append(WithLabels(nil, Label{Text: text, Zoom: 1}), "[[ STEP 3 ]]")
		asLifeViewerSplitsIt := lines(strings.NewReplacer("{", " ", "}", " ").Replace(strings.Join(comments, "\n")))
		for _, s := range []Script{Read(comments), Read(asLifeViewerSplitsIt)} {
			if strings.TrimSpace(text) != "" && (len(s.Labels) != 1 || s.Unheeded != nil || s.Stop != 0 || s.Step != 3) {
				t.Fatalf("%q was written as %q", text, comments[0])
			}
		}
		bare := strings.NewReplacer("“", `"`, "”", `"`, " ", "", "\n", "").Replace
		if got := Read(comments).Labels[0].Text; bare(got) != bare(text) {
			t.Fatalf("%q came back as %q", text, got)
		}
	}
}

func TestQuotesInALabelStayInPairs(t *testing.T) {
	for typed, want := range map[string]string{
		`the "tight" one`:   `the “tight” one`,
		`"a" ("b")\n"c"`:    `“a” (“b”)\n“c”`,
		`called "the fish"`: `called "the fish"`,
	} {
		if got := quote(strings.ReplaceAll(typed, `\n`, "\n")); got != `"`+want+`"` {
			t.Errorf("%s is written as %s", typed, got)
		}
	}
}

func TestADriftTurnsButDoesNotShift(t *testing.T) {
	got := Moved(lines(`[[ LABELTRACK 1/4 -0.5 PASTEDELTA 3 0 TRACKLOOP 4 1/4 0 ARROWTRACK FIXED ]]`), Move{board.Clockwise, board.Point{X: 9, Y: 9}})
	if want := `[[ LABELTRACK 0.5 1/4 PASTEDELTA 0 3 TRACKLOOP 4 0 1/4 ARROWTRACK FIXED ]]`; got[0] != want {
		t.Errorf("got %q", got)
	}
}

func TestEditingALabelLeavesItsNeighboursAsTheyAre(t *testing.T) {
	comments := lines(`[[ LABELSIZE 9 LABEL 0 0 1 FIXED "a b" LABEL 9 9 1 "c" ]]` + "\n\n" + `[[ LABEL 1 1 1 "d" ]]`)
	near := Within(board.Span(board.Point{}, board.Point{X: 1, Y: 1}))
	if got := WithoutLabels(comments, near); !slices.Equal(got, []string{`[[ LABELSIZE 9 LABEL 9 9 1 "c" ]]`, ""}) {
		t.Errorf("got %q", got)
	}
	if got := WithText(comments, near, "e")[0]; got != `[[ LABELSIZE 9 LABEL 0 0 1 FIXED "e" LABEL 9 9 1 "c" ]]` {
		t.Errorf("got %q", got)
	}
}

func FuzzScript(f *testing.F) {
	f.Add(`[[ RLE a 2o! 1 1 FLIP PASTET EVERY 3 0 PASTE a[2] LABEL 1/2 .5 -2 "x y" ]]`)
	f.Fuzz(func(t *testing.T, text string) {
		comments := lines(text)
		before := Read(comments)
		if after := Read(Moved(comments, Move{board.Clockwise, board.Point{X: 5}})); len(after.Labels) != len(before.Labels) {
			t.Errorf("%d labels became %d", len(before.Labels), len(after.Labels))
		}
		WithoutPastes(comments, before.Pastes)
		WithoutLabels(comments, Within(board.Plane()))
	})
}
