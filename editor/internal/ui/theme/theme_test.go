package theme

import (
	"math"
	"testing"

	"github.com/gdamore/tcell/v2"
)

// luminance is as WCAG defines it.
func luminance(c tcell.Color) float64 {
	linear := func(v int32) float64 {
		s := float64(v) / 255
		if s > 0.04045 {
			return math.Pow((s+0.055)/1.055, 2.4)
		}
		return float64(v) / 255 / 12.92
	}
	r, g, b := c.RGB()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func TestTextHasAContrastOfSeven(t *testing.T) {
	for _, name := range []string{"dark", "light"} {
		theme := Named(name, 1<<24)
		for _, style := range []tcell.Style{theme.Text, theme.Faint, theme.Accent, theme.Good, theme.Warning, theme.Error, theme.Other, theme.Blue} {
			ink, paper := luminance(Ink(style))+0.05, luminance(theme.Paper())+0.05
			contrast := max(ink/paper, paper/ink)
			if contrast < 7 {
				t.Errorf("%s: %s has %.2f", name, Ink(style).CSS(), contrast)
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
