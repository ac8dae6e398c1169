// Package theme holds the editor's colours. Every style here is also told apart
// by a glyph or an attribute where it is used, so none depends on colour alone.
package theme

import "github.com/gdamore/tcell/v2"

// A Theme is the styles of one editor.
type Theme struct {
	Text, Faint, Border, Accent tcell.Style
	Good, Warning, Error        tcell.Style
	Other, Blue                 tcell.Style // other people and the twin; dying cells
	Shade                       tcell.Style // the envelope, which is no text

	// These say what the terminal can show.
	ASCII, NoColor bool
	ManyColours    bool // enough for a rule's own
}

type palette struct {
	paper, text, faint, border, accent  tcell.Color
	good, warning, failure, other, blue tcell.Color
	shade                               tcell.Color
}

// Named returns one of config.Themes, for a terminal with so many colours. Any other
// name gives the default, which keeps the terminal's own background and text.
func Named(name string, colours int) *Theme {
	t := stylesOf(name, colours >= 256)
	t.ManyColours = colours >= 256
	return t
}

func stylesOf(name string, manyColours bool) *Theme {
	// The colours that a cursor move sends are indexed ones, which take fewer bytes.
	hex, indexed := tcell.NewHexColor, tcell.PaletteColor
	switch {
	case name == "dark":
		return palette{
			paper: hex(0x14161b), text: indexed(254), faint: hex(0xa3a9b5), border: hex(0x4c5362), accent: indexed(80),
			good: hex(0x87d787), warning: hex(0xf0c674), failure: indexed(210), other: hex(0xdca5ff), blue: hex(0x87afff),
			shade: hex(0x2f3b58),
		}.theme()
	case name == "light":
		return palette{
			paper: hex(0xfbfaf7), text: indexed(234), faint: hex(0x4f545e), border: hex(0xb0b3ba), accent: indexed(23),
			good: hex(0x135e1b), warning: hex(0x734a00), failure: indexed(124), other: hex(0x7a1fa2), blue: hex(0x1d46b5),
			shade: hex(0xc6d2f0),
		}.theme()
	case manyColours:
		// The background may be black or white, so each colour is midway between.
		return palette{
			faint: indexed(244), border: indexed(243), accent: indexed(31),
			good: indexed(28), warning: indexed(130), failure: indexed(161), other: indexed(133), blue: indexed(63),
			shade: indexed(103),
		}.theme()
	}
	t := palette{
		accent: tcell.ColorTeal, good: tcell.ColorGreen, warning: tcell.ColorOlive, failure: tcell.ColorMaroon,
		other: tcell.ColorPurple, blue: tcell.ColorNavy, shade: tcell.ColorNavy,
	}.theme()
	t.Faint, t.Border = t.Faint.Dim(true), t.Border.Dim(true)
	return t
}

func (p palette) theme() *Theme {
	ink := tcell.StyleDefault.Background(p.paper).Foreground
	return &Theme{
		Text: ink(p.text), Faint: ink(p.faint), Border: ink(p.border), Accent: ink(p.accent),
		Good: ink(p.good), Warning: ink(p.warning), Error: ink(p.failure), Other: ink(p.other), Blue: ink(p.blue),
		Shade: ink(p.shade),
	}
}

// Key is the style of a key, or of anything else that can be clicked.
func (t *Theme) Key() tcell.Style { return t.Accent.Bold(true) }

// Chosen is the style of the highlight bar.
func (t *Theme) Chosen() tcell.Style { return t.Accent.Reverse(true).Bold(true) }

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
