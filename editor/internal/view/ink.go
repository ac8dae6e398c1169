package view

import (
	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/theme"
	"vie/sim/rule"
)

// An Ink is what a dot shows. Where dots share a character, the highest gives it
// its colour.
type Ink uint8

// The inks. Those below Dying are faint: they give way to any other dot.
const (
	Blank Ink = iota
	Envelope
	LookAhead
	Dying
	Nascent
	Alive
	Newborn
	Young
	Grown
	Old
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

// A look is how an ink is drawn: as a square in two characters, or as a dot.
type look struct {
	square      [2]rune
	squareStyle tcell.Style
	dotStyle    tcell.Style
}

func looks(t *theme.Theme, ascii bool) (all [inkCount]look) {
	set := func(ink Ink, style tcell.Style, square, plain string) {
		if ascii {
			square = plain
		}
		all[ink] = look{[2]rune([]rune(square)), style, style}
	}
	labelled := func(ink Ink, style tcell.Style, label string) {
		set(ink, style, label, label)
		all[ink].squareStyle = style.Reverse(true)
	}
	set(Blank, t.Text, "  ", "  ")
	set(Envelope, t.Blue, "░░", "..")
	all[Envelope].dotStyle = t.Shade
	set(LookAhead, t.Good, "()", "()")
	set(Dying, t.Blue, "▒▒", "::")
	set(Nascent, t.Warning, "▒▒", "++")
	set(Alive, t.Text, "██", "##")
	labelled(Newborn, t.Good, "1 ")
	labelled(Young, t.Accent, "2+")
	labelled(Grown, t.Blue, "4+")
	labelled(Old, t.Other, "16")
	set(Twin, t.Other, "<>", "<>")
	set(Piece, t.Accent, "▓▓", "%%")
	labelled(Overlap, t.Error, "><")
	colours := []tcell.Style{t.Accent, t.Warning, t.Other, t.Good, t.Blue, t.Error}
	for i := range int(inkCount - firstColour) {
		ink, digit := firstColour+Ink(i), "23456789abcdef"[i:i+1]
		if labelled(ink, colours[i%len(colours)], digit+" "); i < 3 {
			set(ink, colours[i], []string{"▓▓", "▒▒", "░░"}[i], digit+digit)
		}
	}
	return all
}
