package editor

import (
	"testing"

	"vie/editor/internal/config"
	"vie/editor/internal/term/termtest"
	"vie/sim"
	"vie/sim/simtest"
)

func TestASaveWaitsForTheGenerationThatWasAskedFor(t *testing.T) {
	w := soup(512)
	w.Grid = simtest.Grid("torus:512x512")
	ed := open(t, 80, 24, withWorld(w))
	ed.Type(":goto 20000<enter>:w g.json<enter>l")
	ed.WantOnScreen("Saved g.json", " 8,0 ")
	got := readPattern(t, "g.json").World.Generation
	if got != 20000 {
		t.Errorf("saved generation %d", got)
	}
}

func TestEscCancelsAnEndlessStepAndWhatWaitsForIt(t *testing.T) {
	ed := open(t, 80, 24, withWorld(soup(64).WithRule(simtest.Rule("B34/S34"))))
	ed.Type("g2^50<enter>:w g.json<enter>c")
	ed.WantOnScreen("other keys wait their turn")
	ed.Type("<esc>")
	ed.WantOnScreen("was cancelled, and so :write was not done", "Alive 2,101 ")
}

func TestAKeyThatWaitsForAStepIsSaidToWait(t *testing.T) {
	ed := open(t, 80, 24, withWorld(soup(64).WithRule(simtest.Rule("B34/S34"))))
	ed.Type("g2^50<enter><space>")
	ed.WantOnScreen("other keys wait their turn")
	ed.Type("<esc>")
	ed.WantOnScreen("was cancelled", "Alive 2,101 ")
}

func TestALooseMatchNeverDestroys(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("<space>:!<enter>")
	ed.WantOnScreen("did you mean :edit!?")
	ed.Type(":clr<enter>")
	ed.WantOnScreen("did you mean :clear?", "Alive 1 ")
}

func TestThePromptPutsRecentCommandsFirstAndCompletesArguments(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":by 5,-3<enter>:")
	ed.WantOnScreen("│ :by 5,-3 Move by")
	ed.Type("<down><enter>")
	ed.WantOnScreen("At 10,-6")
	ed.Type(":grid tor<tab><enter>:rule highl<tab><enter>")
	ed.WantOnScreen("torus:24x18", "Rule B36/S23")
}

func TestEscClosesWhatOpenedLastAndTheHintsSayWhich(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "pulsar"))
	ed.Type("ai")
	ed.WantOnScreen("Identified", "Esc close findings")
	ed.Type("<esc>")
	ed.WantOnScreen("Esc deselect", "13x13 selected")
	ed.Type("wvc")
	ed.WantOnScreen("Esc close chart")
	ed.Type("<esc>")
	ed.WantOnScreen("Esc deselect")
	ed.Type("<esc>wvcv")
	ed.WantOnScreen("Esc deselect")
	ed.Type("<esc>")
	ed.WantOnScreen("Esc close chart")
}

func TestAKeyIsBoundToACommandWithItsArgument(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "glider"), func(s *setup) {
		s.Config.Bindings = []config.Binding{{Action: "step 10", Keys: []string{"Alt-s"}}}
	})
	ed.Type("<a-s>.")
	ed.WantOnScreen("Generation 11 ")
}

func TestAltIsNeverEscAndACommand(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "glider"))
	ed.Type("<a-b>")
	ed.WantOnScreen("Alt-b does nothing here")
	ed.WantGone("Birth delay")
	ed.Type(":jump 7,7 wrong<a-bs><enter>")
	ed.WantOnScreen("At 7,7", "Alive 5 ")
	ed.Type("ogun<a-left>gosper <enter>")
	ed.WantOnScreen("Floating Gosper glider gun", "Alive 5 ")
}

func TestAStalledPasteIsWaitedFor(t *testing.T) {
	onOwnClock(t, func(t *testing.T, ed *session) {
		ed.Send("\x1b[200~bo$2b")
		ed.WantOnScreen("Waiting for the rest of the paste; Esc gives up")
		ed.Send("o$3o!\x1b[201~" + termtest.Keys("<enter>"))
		ed.WantBoard(".O. ..O OOO")
	}, withWorld(sim.NewWorld()))
}
