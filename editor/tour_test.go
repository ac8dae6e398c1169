package editor

import (
	"cmp"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/config"
	"vie/editor/internal/keymap"
	"vie/editor/internal/tour"
	"vie/sim/simtest"
)

var updateTour = flag.Bool("update", false, "rewrite docs/tour.md")

var tourKeys = map[string]string{
	"Space": "<space>", "Enter": "<enter>", "Esc": "<esc>", "←": "<left>", "→": "<right>", "↑": "<up>", "↓": "<down>",
}

func touring(s *setup) { s.Tour = true }

func tourTitle(step int) string { return fmt.Sprintf("Tour %d/%d:", step+1, len(tour.Steps())) }

func TestEachStepOfTheTourWaitsUntilItIsDoneAndSaysWhatHappens(t *testing.T) {
	sizes := [][2]int{{80, 24}, {160, 45}}
	if testing.Short() {
		sizes = sizes[:1]
	}
	for _, size := range sizes {
		t.Chdir(t.TempDir())
		onOwnClockAt(t, size[0], size[1], func(t *testing.T, ed *session) {
			for i, step := range tour.Steps() {
				time.Sleep(200 * time.Millisecond)
				ed.WantOnScreen(tourTitle(i) + " " + step.Chapter)
				for _, key := range step.Press {
					ed.Type(cmp.Or(tourKeys[key], key))
				}
				for _, words := range step.Shows {
					ed.WantWords(words)
				}
				ed.WantOnScreen(tourTitle(min(i+1, len(tour.Steps())-1)))
			}
			ed.Click("leave")
			ed.WantOnScreen("The tour is over")
		}, touring)
	}
}

func TestTheToursPageIsMadeFromItsSteps(t *testing.T) {
	keys, _ := keymap.New(builtin.NewTable(), nil)
	page := "# A tour, from nothing\n\n<!-- Made from editor/internal/tour by: go test ./editor -run ToursPage -update -->\n\n" +
		"`vie tour` takes you through these steps inside the editor, in about fifteen minutes. A strip says what to do, " +
		"and goes on when you have done it. The keys in it can be clicked, as can every hint and button. " +
		"`w h n` skips a step, and `w h t` leaves the tour or goes on with it.\n"
	chapter := ""
	for i, step := range tour.Steps() {
		if step.Chapter != chapter {
			chapter = step.Chapter
			page += "\n## " + chapter + "\n\n"
		}
		page += fmt.Sprint(i+1, ". ")
		for _, part := range tour.Parts(step.Say, func(name string) string {
			if keys.Table().Named(action.Name(name)) == nil {
				t.Errorf("step %d names no action: %s", i+1, name)
			}
			return keys.KeyFor(action.Name(name))
		}) {
			if part.IsKey {
				part.Text = "`" + part.Text + "`"
			}
			page += part.Text
		}
		page += "\n"
		if step.Picture != nil {
			page += "   ```\n   " + strings.Join(step.Picture, "\n   ") + "\n   ```\n"
		}
	}
	page += "\nNext: [editing](editing.md) for pattern builders, and [all the keys](keys.md).\n"
	path := filepath.Join(simtest.Root(t), "docs", "tour.md")
	if *updateTour {
		writeFile(t, path, page)
	}
	if readFile(t, path) != page {
		t.Error("docs/tour.md is behind; run go test ./editor -run ToursPage -update")
	}
}

func TestTheTourLeavesAPersonsBoardAloneAndGoesOnWhereItWasLeft(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "pulsar"))
	ed.Type("wht")
	ed.WantOnScreen(tourTitle(0), "2 untitled", "Alive 0 ")
	ed.Type("whn<esc>")
	ed.WantOnScreen("Left the tour at step 2; w h t goes on")
	ed.Type("whtc")
	ed.WantOnScreen(tourTitle(1))
	ed.Type("<c-n>")
	ed.WantOnScreen("Alive 48 ")
	ed.Type(":tour 99<enter>")
	ed.WantOnScreen(fmt.Sprintf("The tour has %d steps", len(tour.Steps())))
}

func TestTheTourNamesAPersonsOwnKeysAndTheyCanBeClicked(t *testing.T) {
	ed := open(t, 80, 24, withWorld(soup(0).WithRule(simtest.Rule("B2/S"))), func(s *setup) {
		s.Config.Bindings = []config.Binding{{Action: "toggle", Keys: []string{"t"}}}
	})
	ed.Click("take the tour")
	ed.WantOnScreen("Rule B3/S23")
	ed.Click("[t]")
	ed.WantBoard("O")
	ed.Type(":tour 8<enter>")
	ed.Click("[m]", "[→]", "[↓]", "[14x14]", "[Enter]")
	ed.WantOnScreen("Grid torus:14x14", tourTitle(8))
}
