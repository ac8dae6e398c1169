package editor

import (
	"strings"
	"testing"
)

// These are the stories of small actions that the longer stories do not use.

func TestAKeyHasTheEffectThatItsHelpNames(t *testing.T) {
	// Each story is keys, then what they put on the screen, and so on.
	for name, story := range map[string][]string{
		"far moves":       {"L", " 8,0 ", "J", " 8,8 ", "2H", " -8,8 ", "2K", " -8,-8 "},
		"down and left":   {"3wgb", " -3,3 "},
		"slower":          {":speed 60<enter>", "Speed 60/s", "-", "Speed 30/s"},
		"chart's time":    {":e r-pentomino<enter>g200<enter>wvc<home>", "Generation 0 ", "l", "Generation 1 ", "L", "Generation 11 "},
		"macro from list": {"wmr<space>lwmrwml", "Macros", "<enter>", "Alive 2 "},
	} {
		t.Run(name, func(t *testing.T) {
			ed := open(t, 80, 24)
			for i := 0; i < len(story); i += 2 {
				ed.Type(story[i])
				ed.WantOnScreen(story[i+1])
			}
		})
	}
}

func TestEscGivesUpAShapeAndLiftsThePen(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("wdl3l<esc><space>jwddl<esc>2l<space>")
	ed.WantBoard(`
		O...
		OO.O`)
}

func TestTheViewPansDownAndBackUp(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("5j<space>5k")
	ed.WantOnScreen("Alive 1 ", " 0,0 ")
	rowOfCell := func() int {
		before, _, _ := strings.Cut(ed.Drawing(), "██")
		return strings.Count(before, "\n")
	}
	ed.WantDrawn("██")
	home := rowOfCell()
	ed.Type("<pgdn>")
	ed.WaitUntil(t, "the cell to rise", func() bool { return rowOfCell() < home })
	ed.Type("<pgup>")
	ed.WaitUntil(t, "the cell to come back", func() bool { return rowOfCell() == home })
}

func TestTheNextLabelIsVisitedInARing(t *testing.T) {
	ed := open(t, 100, 24)
	ed.Place(labelledPost)
	ed.Type("wgt")
	ed.WantOnScreen(" 11,1 ")
	ed.Type("wgt")
	ed.WantOnScreen(" 0,0 ")
}

func TestKeysMoveThroughTheLibrarysEntriesAndShelves(t *testing.T) {
	ed := open(t, 80, 45)
	ed.Type("o")
	ed.Click("Oscillators")
	ed.WantOnScreen("Blinker 2 3x1")
	x, y := ed.Find("Toad")
	ed.Send(click(x, y))
	for _, move := range []struct {
		keys string
		rows int
	}{{"", 0}, {"<down>", 1}, {"<pgdn>", 11}, {"<up>", 10}, {"<pgup>", 0}} {
		ed.Type(move.keys)
		ed.WaitUntil(t, "the highlight after "+move.keys, func() bool { return ed.Cell(x, y+move.rows).Reverse })
	}
	ed.Type("<tab>")
	ed.WantGone("Toad")
	ed.Type("<s-tab>")
	ed.WantOnScreen("Toad")
}

func TestTheChartShowsEachStripAloneAndThenAll(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "r-pentomino"))
	ed.Type("g200<enter>wvc")
	all := []string{"population 120", "births 40", "deaths 57"}
	ed.WantOnScreen(all...)
	for i, strip := range all {
		ed.Type("<tab>")
		ed.WantOnScreen(strip)
		ed.WantGone(all[(i+1)%len(all)])
	}
	ed.Type("<tab>")
	ed.WantOnScreen(all...)
}

func TestARunPausesWhereTheBoardSettles(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "r-pentomino"))
	ed.Type("wra")
	ed.WantOnScreen("settles is on")
	ed.Type(":speed max<enter>p")
	ed.WaitUntil(t, "a pause at 1103", func() bool {
		now := ed.options.State.Snapshot()
		return !now.Running && now.World.Generation == 1103
	})
}

func TestAThemeChangesTheBackground(t *testing.T) {
	ed := open(t, 80, 24)
	for _, theme := range []string{"light", "dark"} {
		ed.Type(":theme " + theme + "<enter>")
		ed.WaitUntil(t, "a "+theme+" board", func() bool {
			background := ed.Cell(2, 2).Bg
			if background == nil {
				return false
			}
			_, green, _, _ := background.RGBA()
			return (green > 0x8000) == (theme == "light")
		})
	}
}

func TestRedrawSendsTheWholeScreenAgain(t *testing.T) {
	ed := open(t, 80, 24)
	ed.WantOnScreen("Generation")
	sent := len(ed.Raw())
	ed.Type("<c-l>")
	ed.WaitUntil(t, "the panel again", func() bool { return strings.Contains(ed.Raw()[sent:], "Generation") })
}

func TestATemplateAndAnApgcodeReachTheClipboard(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "glider"))
	ed.Type("weY")
	ed.WaitUntil(t, "the apgcode", func() bool { return strings.TrimSpace(ed.Clipboard()) == "xq4_153" })
	ed.Type(":jump 20,20<enter>vljwau<space>y")
	ed.WaitUntil(t, "the template", func() bool { return strings.Join(strings.Fields(ed.Clipboard()), " ") == "?? ?o" })
}
