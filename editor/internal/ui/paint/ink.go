package paint

import (
	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/theme"
	"vie/sim/rule"
)

// An Ink is what a dot shows. Where dots share a character, the highest gives it its
// colour.
type Ink uint8

// The inks. Those below Dying are faint: they give way to any other dot.
const (
	Blank Ink = iota
	Envelope
	LookAhead
	EmptyRotor
	EmptyMarked
	Dying
	Nascent
	Alive
	Newborn
	Young
	Grown
	Old
	Stator
	Rotor
	Marked
	Twin
	Piece
	Overlap
	firstColour // an ant's colour 2
	inkCount    = firstColour + 14
)

// InkOf returns the ink for a cell that is not empty.
func InkOf(r rule.Rule, state uint8) Ink {
	switch {
	case state == 1:
		return Alive
	case r.IsAnt():
		return min(firstColour+Ink(state-2), inkCount-1)
	case r.IsGenerations():
		return Dying
	}
	return Nascent
}

// A Swatch is how an ink is drawn: as a square of two characters, or as a dot.
type Swatch struct {
	Square      [2]rune
	SquareStyle tcell.Style
	dotStyle    tcell.Style
}

// Swatches holds one for each ink.
type Swatches [inkCount]Swatch

// NewSwatches returns the swatches of a theme.
//
// A solid square is two blanks in reverse video. Many fonts draw the full block a little
// short or a little wide, which leaves seams between cells and slivers where they were.
func NewSwatches(t *theme.Theme) *Swatches {
	var all Swatches
	textured := func(ink Ink, style tcell.Style, square, ascii string) {
		if t.ASCII {
			square = ascii
		}
		all[ink] = Swatch{[2]rune([]rune(square)), style, style}
	}
	solid := func(ink Ink, style tcell.Style, label string) {
		all[ink] = Swatch{[2]rune([]rune(label)), style.Reverse(true), style}
	}
	textured(Blank, t.Text, "  ", "  ")
	textured(Envelope, t.Blue, "░░", "..")
	all[Envelope].dotStyle = t.Shade
	textured(LookAhead, t.Accent, "()", "()")
	textured(Dying, t.Blue, "▒▒", "::")
	textured(Nascent, t.Warning, "▒▒", "++")
	solid(Alive, t.Text, "  ")
	if t.ASCII {
		textured(Alive, t.Text, "", "##")
	}
	solid(Newborn, t.Good, "1 ")
	solid(Young, t.Accent, "2+")
	solid(Grown, t.Blue, "4+")
	solid(Old, t.Other, "16")
	textured(EmptyRotor, t.Warning, "~~", "~~")
	all[EmptyRotor].dotStyle = t.Shade
	solid(Rotor, t.Warning, "~~")
	solid(Stator, t.Blue, "==")
	textured(EmptyMarked, t.Other.Bold(true), "**", "**")
	solid(Marked, t.Other, "**")
	textured(Twin, t.Other, "<>", "<>")
	textured(Piece, t.Good, "▓▓", "%%")
	solid(Overlap, t.Error, "><")
	colours := []tcell.Style{t.Accent, t.Warning, t.Other, t.Good, t.Blue, t.Error}
	for i, digit := range "23456789abcdef" {
		solid(firstColour+Ink(i), colours[i%len(colours)], string(digit)+" ")
	}
	for ink := Marked; ink <= Overlap && t.NoColor; ink++ { // a dot has no glyph of its own
		all[ink].dotStyle = all[ink].dotStyle.Underline(true).Bold(true)
	}
	return &all
}
