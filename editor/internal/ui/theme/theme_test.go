package theme

import (
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestTextHasAContrastOfSeven(t *testing.T) {
	for _, name := range []string{"dark", "light"} {
		theme := Named(name, 1<<24)
		for _, style := range []tcell.Style{theme.Text, theme.Faint, theme.Accent, theme.Good, theme.Warning, theme.Error, theme.Other, theme.Blue} {
			if got := contrast(Ink(style), theme.Paper()); got < 7 {
				t.Errorf("%s: %s has %.2f", name, Ink(style).CSS(), got)
			}
		}
	}
}

func TestTheDefaultThemeReadsOnBlackAndOnWhite(t *testing.T) {
	theme := Named("terminal", 256)
	for _, style := range []tcell.Style{theme.Faint, theme.Accent, theme.Good, theme.Warning, theme.Error, theme.Other, theme.Blue} {
		ink := luminance(Ink(style)) + 0.05
		onBlack, onWhite := ink/0.05, 1.05/ink
		if min(onBlack, onWhite) < 3.9 {
			t.Errorf("%s has a contrast of %.2f on black and %.2f on white", Ink(style).CSS(), onBlack, onWhite)
		}
	}
}

func TestAnyColourOfATableIsMadeReadableOnBlackAndOnWhiteAtOnce(t *testing.T) {
	black, white := tcell.NewHexColor(0), tcell.NewHexColor(0xffffff)
	for i := range int32(6 * 6 * 6) {
		own := tcell.NewRGBColor(i/36*51, i/6%6*51, i%6*51)
		shown := Readable(Readable(own, black), white)
		if min(contrast(shown, black), contrast(shown, white)) < leastContrast {
			t.Errorf("%s is shown as %s", own.CSS(), shown.CSS())
		}
		if min(contrast(own, black), contrast(own, white)) >= leastContrast && shown != own {
			t.Errorf("%s was readable as it was", own.CSS())
		}
	}
}
