package editor

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"vie/editor/internal/store"
)

func TestAfterAnyKeyEscLeavesNothingOn(t *testing.T) {
	presses := []string{"<tab>", "<s-tab>", "à"}
	for key := ' '; key <= '~'; key++ {
		if key != 'q' { // which quits
			presses = append(presses, string(key))
		}
	}
	const everyTool = "wdewdswvewvawvgwvtNwvf<f4>wvcwmrwddp"
	t.Chdir(t.TempDir())
	onOwnClockAt(t, 80, 24, func(t *testing.T, ed *session) {
		// The board's top border names each tool that is on, and the hints each layer.
		look := func() string {
			time.Sleep(time.Second)
			rows := strings.Split(strings.TrimSpace(ed.Text()), "\n")
			return strings.NewReplacer("─", "", "* ", "").Replace(rows[0]) + "\n" + rows[len(rows)-1]
		}
		fresh := look()
		for _, keys := range append(presses, everyTool) {
			ed.Type(keys)
			for escapes := 0; look() != fresh; escapes++ {
				if escapes > len(keys) {
					t.Fatalf("after %s and Esc, something is on:\n%s", keys, ed.Text())
				}
				ed.Type("<esc>")
			}
			ed.Type("<esc>") // for a count or an overlay, which those two rows do not show
		}
		ed.Type(strings.Repeat("<esc>", 6) + "s<enter>")
		ed.WantOnScreen("Saved untitled.vie.json")
		if on := readPattern(t, "untitled.vie.json").View.Overlays; len(on) > 0 {
			t.Errorf("%v is still on", on)
		}
	})
}

// frameStart begins each write of a frame.
const frameStart = "\x1b[?2026h"

func TestAFirstStartSendsOneFrameAndThenNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a", "b", "c"} {
		writeFile(t, filepath.Join("mine", name+".rle"), gliderRLE)
	}
	for _, size := range [][2]int{{80, 24}, {160, 45}} {
		synctest.Test(t, func(t *testing.T) {
			ed := prepare(t, size[0], size[1], withOwnFolder)
			ctx, cancel := context.WithCancel(t.Context())
			go func() { defer close(ed.ended); ed.err = Run(ctx, ed.options) }()
			defer func() { cancel(); <-ed.ended }()
			time.Sleep(time.Minute)
			// A frame is sent from the top down, and so ends with the last hint.
			if _, after, found := strings.Cut(ed.Raw(), "help"); !found || strings.Contains(after, frameStart) {
				t.Errorf("at %dx%d, the first frame was followed by %.300q", size[0], size[1], after)
			}
			if _, err := os.Stat("cache/index"); size[0] == 160 && err != nil {
				t.Errorf("the library was not indexed meanwhile: %v", err)
			}
			ed.Type("o")
			ed.WantOnScreen("Your folders 3")
		})
	}
}

func TestOnASmallScreenEveryDialogKeepsItsButtons(t *testing.T) {
	ed := open(t, 60, 18, withSource(t, "gosper-glider-gun"))
	for keys, buttons := range map[string][]string{
		"m<right>":               {"[ Apply ]", "[ More rules… ]", "[ Cancel ]"},
		"e":                      {"[ Export ]", "[ Copy ]", "[ Cancel ]", "Macrocell"},
		"ae<c-u>a.gif":           {"[ Export ]", "[ Cancel ]"},
		"wfa":                    {"[ Save ]", "[ Cancel ]"},
		"wfi":                    {"[ Apply ]", "[ Cancel ]"},
		"wdo":                    {"[ Fill ]", "[ Cancel ]"},
		":float glider<enter>/":  {"[ Search ]", "[ Cancel ]", "survives"},
		":grid torus:4x4<enter>": {"[ Cut them ]", "[ Keep the grid ]", "[ Cancel ]"},
		"o":                      {"Glider", "Pulsar", "Pentadecathlon", "For builders"},
	} {
		ed.Type(keys)
		ed.WantOnScreen(buttons...)
		ed.Type("<esc><esc>")
		ed.WantGone(buttons[len(buttons)-1])
	}
}

func TestOnASmallScreenTheTourLeavesTheModalItsButtons(t *testing.T) {
	ed := open(t, 60, 18)
	ed.Type(":tour 8<enter>m<right>")
	ed.WantOnScreen("Size 24x18", "[ Apply ]", "and press [Enter].")
}

func TestALongTitleGivesWayToTheToolsAndKeepsItsStar(t *testing.T) {
	ed := open(t, 60, 18, func(s *setup) { s.Opened = store.NewFile("a-rather-long-name-for-a-board.rle", s.Opened.World) })
	ed.Type("wddl")
	ed.WantOnScreen("… * ", " pen down ┐")
}

func TestADialogClearsAMessageThatHasBeenRead(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("t")
	ed.WantOnScreen("t does nothing here")
	ed.Type("m")
	ed.WantGone("does nothing")
}

func TestTheStartScreenOffersRecentFilesAndUnsavedWork(t *testing.T) {
	state := t.TempDir()
	remembering := func(s *setup) { s.Recent = store.RecentList(filepath.Join(state, "recent.json")) }
	ed := open(t, 80, 24, keptIn(state), remembering)
	ed.Type("<space>:w one.rle<enter>:w gone.rle<enter>:w picture.svg<enter>l<space>:w two.json<enter>l<space>")
	ed.WantBoard("OOO")
	ed.Close()
	ed.WantEnd()
	if err := os.Remove("gone.rle"); err != nil {
		t.Fatal(err)
	}

	ed = reopen(t, 60, 18, keptIn(state), remembering)
	ed.WantOnScreen("Unsaved work w f u all", "Recent files w f p all", "two.json", "one.rle")
	ed.WantGone("gone.rle")
	ed.WantGone("picture.svg")
	ed.Click("one.rle")
	ed.WantBoard("O")
	ed.Type("wfp")
	ed.WantOnScreen("Recent files")
	ed.Type("<down><enter>")
	ed.WantBoard("OO")
	ed.Type("q")
	ed.WantEnd()

	ed = reopen(t, 80, 24, keptIn(state), remembering)
	x, y := ed.Find("Unsaved work   ")
	ed.Send(click(x+2, y+1))
	ed.WantBoard("OOO")
}

func TestThePromptAndTheHelpLeadWithWhatPeopleWant(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":")
	ed.WantOnScreen("│ :save", "│ :open", "│ :new", "│ :export")
	ed.WantGone("far-left")
	ed.Type("<esc>?torus")
	ed.WantOnScreen("│ m Choose the grid")
	ed.Type("<c-u>save as")
	ed.WantOnScreen("w f a Save as")
}

func TestEnterTakesAQuestionsSafeAnswerAndTabNoEraser(t *testing.T) {
	ed := open(t, 80, 24, withPicture("OOOOO"))
	ed.Type(":grid torus:3x3<enter>")
	ed.WantOnScreen("Enter Keep the grid")
	ed.Type("<enter><tab><home>jwddl<esc>")
	ed.WantBoard("OOOOO OO...")
}

func TestTheHintsKeepTheWayOutAtEveryWidth(t *testing.T) {
	for _, width := range []int{40, 60, 80} {
		ed := open(t, width, 24, withSource(t, "blinker"))
		ed.Type("p")
		ed.WantOnScreen("Running", "q quit w menu ? help")
		ed.Type("p:float glider<enter>")
		ed.WantOnScreen("Esc drop")
	}
}

func TestAFloatingPieceSaysHowToTurnItAndNamesOnlyAnUnusualBlend(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type(":float glider<enter>")
	ed.WantOnScreen("> turn", "3x3, offset")
	ed.Type("<tab>")
	ed.WantOnScreen("3x3 XOR, offset")
}

func TestFindingsThatDoNotFitCanBeReadByKeyAndByMouse(t *testing.T) {
	ed := open(t, 60, 18, withSource(t, "pulsar"))
	ed.Type("i")
	ed.WantOnScreen("It stays in place", "▐", "w a a read all")
	ed.WantGone("Apgcode")
	ed.Click("read all")
	ed.WantOnScreen("Volatility", "Apgcode")
	ed.Type("<esc>waaapg")
	ed.WantOnScreen("Search apg", "Apgcode")
	ed.WantGone("Volatility")
	ed.Type("<esc><esc>:open block<enter>i")
	ed.WantOnScreen("It never changes", "Apgcode")
	ed.WantGone("read all")
}

func TestADialogLeavesNoScrapsOfTheLayoutAroundIt(t *testing.T) {
	ed := open(t, 80, 24, withSource(t, "glider"))
	ed.Type("e")
	ed.WantOnScreen("[ Export ]")
	ed.WantGone("F3 hide")
	ed = open(t, 60, 18)
	ed.Type(":rule WireWorld<enter><s-tab>")
	if x, _ := ed.Find("┌ Draw with"); x != 0 {
		t.Errorf("the palette leaves %d columns beside it", x)
	}
}

func TestTheHelpPrefersAPhraseToItsScatteredWords(t *testing.T) {
	ed := open(t, 60, 18)
	ed.Type("?save as")
	ed.WantOnScreen("Search save as", "Save as another file")
	ed.WantGone("Solving")
	ed.Type("<c-u>delay birth")
	ed.WantOnScreen("Birth delay up")
}
