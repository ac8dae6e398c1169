// Package theme holds the editor's colours. Every style here is also told apart
// by a glyph or an attribute where it is used, so none depends on colour alone.
package theme

import (
	"fmt"

	"github.com/gdamore/tcell/v2"
)

// A Theme is the styles of one editor.
type Theme struct {
	Name string

	Text, Faint, Border, Accent tcell.Style
	Good, Warning, Error        tcell.Style
	Other, Blue                 tcell.Style // other people and the twin; dying cells
	Shade                       tcell.Style // the envelope, which is no text
}

// Names returns the themes that Named knows, the default first.
func Names() []string { return []string{"terminal", "dark", "light"} }

// Named returns a theme. The empty name is the terminal's own colours.
func Named(name string) (Theme, error) {
	switch name {
	case "", "terminal":
		t := paint("terminal", tcell.ColorDefault, tcell.ColorDefault, tcell.ColorDefault, tcell.ColorDefault,
			tcell.ColorTeal, tcell.ColorGreen, tcell.ColorOlive, tcell.ColorMaroon, tcell.ColorPurple, tcell.ColorNavy, tcell.ColorNavy)
		t.Faint, t.Border = t.Faint.Dim(true), t.Border.Dim(true)
		return t, nil
	case "dark":
		return paintHex(name, 0x14161b, 0xe6e8ec, 0xa3a9b5, 0x4c5362, 0x5fd7d7, 0x87d787, 0xf0c674, 0xff9088, 0xdca5ff, 0x87afff, 0x2f3b58), nil
	case "light":
		return paintHex(name, 0xfbfaf7, 0x1c1e24, 0x4f545e, 0xb0b3ba, 0x005a6e, 0x135e1b, 0x734a00, 0xa3141a, 0x7a1fa2, 0x1d46b5, 0xc6d2f0), nil
	}
	return Theme{}, fmt.Errorf("no theme %q; there are terminal, dark and light", name)
}

// paintHex takes the colours in the order of paint.
func paintHex(name string, hex ...int32) Theme {
	c := func(i int) tcell.Color { return tcell.NewHexColor(hex[i]) }
	return paint(name, c(0), c(1), c(2), c(3), c(4), c(5), c(6), c(7), c(8), c(9), c(10))
}

func paint(name string, paper, text, faint, border, accent, good, warning, failure, other, blue, shade tcell.Color) Theme {
	ink := tcell.StyleDefault.Background(paper).Foreground
	return Theme{
		Name: name, Text: ink(text), Faint: ink(faint), Border: ink(border), Accent: ink(accent),
		Good: ink(good), Warning: ink(warning), Error: ink(failure), Other: ink(other), Blue: ink(blue), Shade: ink(shade),
	}
}

// Paper returns the background colour.
func (t *Theme) Paper() tcell.Color {
	_, paper, _ := t.Text.Decompose()
	return paper
}

// Ink returns the foreground colour of a style.
func Ink(style tcell.Style) tcell.Color {
	ink, _, _ := style.Decompose()
	return ink
}
