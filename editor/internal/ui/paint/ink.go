package paint

import (
	"fmt"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/ui/theme"
	"vie/sim/rule"
)

// An Ink is what a dot shows. Where dots share a character, the highest gives it its
// colour.
type Ink uint16

// stateCount is the most states that a rule can have.
const stateCount = 256

// The inks, in three runs. Those below Dying are faint: they give way to any other dot.
const (
	Blank Ink = iota
	Shade
	firstMark // plus the state, for one that has its own colour and is not alive
)

const (
	LookAhead Ink = firstMark + stateCount + iota
	PieceMark     // a cell of a piece that is not alive
	Unknown       // a cell of a template
	EmptyRotor
	EmptyMarked
	Dying
	Nascent
	Alive
	firstLive // plus the state, for a live one that has its own colour
)

const (
	Newborn Ink = firstLive + stateCount + iota
	Young
	Grown
	Old
	Stator
	Rotor
	Selected // a live cell
	Marked
	Contrast
	Piece
	Overlap
	inkCount
)

// InkOf returns the ink for a cell that is not empty.
func InkOf(r rule.Rule, state uint8) Ink {
	switch {
	case r.HasColours() && !r.State(state).Alive:
		return firstMark + Ink(state)
	case r.HasColours(), r.Family() == rule.Ant && state > 1:
		return firstLive + Ink(state)
	case state == 1:
		return Alive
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

// Swatches say how each ink is drawn in a theme, under a rule.
type Swatches struct {
	theme *theme.Theme
	rule  rule.Rule
	inkOf [stateCount]Ink
	all   [inkCount]Swatch
}

// NewSwatches returns the swatches of a theme, under Life.
func NewSwatches(t *theme.Theme) *Swatches {
	s := &Swatches{theme: t}
	s.textured(Blank, t.Text, "  ", "  ")
	s.textured(Shade, t.Blue, "░░", "..")
	s.all[Shade].dotStyle = t.Shade
	s.textured(LookAhead, t.Accent, "()", "()")
	s.textured(PieceMark, t.Good, "░░", "..")
	s.all[PieceMark].dotStyle = t.Shade
	s.textured(Unknown, t.Faint, "? ", "? ")
	s.all[Unknown].dotStyle = t.Shade
	s.textured(Dying, t.Blue, "▒▒", "::")
	s.textured(Nascent, t.Warning, "▒▒", "++")
	s.solid(Alive, t.Text, "  ")
	if t.ASCII {
		s.textured(Alive, t.Text, "", "##")
	}
	s.solid(Newborn, t.Good, "1 ")
	s.solid(Young, t.Accent, "2+")
	s.solid(Grown, t.Blue, "4+")
	s.solid(Old, t.Other, "16")
	s.textured(EmptyRotor, t.Warning, "~~", "~~")
	s.all[EmptyRotor].dotStyle = t.Shade
	s.solid(Rotor, t.Warning, "~~")
	s.solid(Stator, t.Blue, "==")
	s.solid(Selected, t.Accent, "  ")
	if t.ASCII {
		s.textured(Selected, t.Accent, "", "##")
	}
	s.textured(EmptyMarked, t.Other.Bold(true), "**", "**")
	s.solid(Marked, t.Other, "**")
	s.textured(Contrast, t.Other, "<>", "<>")
	s.textured(Piece, t.Good, "▓▓", "%%")
	s.solid(Overlap, t.Error, "><")
	for ink := Marked; ink <= Overlap && t.NoColor; ink++ { // a dot has no glyph of its own
		s.all[ink].dotStyle = s.all[ink].dotStyle.Underline(true).Bold(true)
	}
	s.Use(rule.Life())
	return s
}

func (s *Swatches) textured(ink Ink, style tcell.Style, square, ascii string) {
	if s.theme.ASCII {
		square = ascii
	}
	s.all[ink] = Swatch{[2]rune([]rune(square)), style, style}
}

// solid draws a square in reverse video. Many fonts draw the full block a little short or
// a little wide, which leaves seams between cells and slivers where they were.
func (s *Swatches) solid(ink Ink, style tcell.Style, label string) {
	s.all[ink] = Swatch{[2]rune([]rune(label)), style.Reverse(true), style}
}

// Of returns the swatch of an ink.
func (s *Swatches) Of(ink Ink) Swatch { return s.all[ink] }

// OfState returns the swatch of a state of the rule in use.
func (s *Swatches) OfState(state uint8) Swatch { return s.all[s.inkOf[state]] }

// Use gives the states of a rule their swatches.
func (s *Swatches) Use(r rule.Rule) {
	if r == s.rule {
		return
	}
	s.rule, s.inkOf = r, [stateCount]Ink{}
	t := s.theme
	colours := []tcell.Style{t.Accent, t.Warning, t.Other, t.Good, t.Blue, t.Error}
	for state := 1; state < max(3, r.States()); state++ { // far out, 2 stands for all that is not alive
		ink := InkOf(r, uint8(state))
		s.inkOf[state] = ink
		number := numberOf(state)
		switch {
		case ink == Alive || ink == Dying || ink == Nascent:
		case r.HasColours() && t.ManyColours:
			s.solid(ink, t.Text.Foreground(visibleColour(t, r.State(uint8(state)))), "  ")
		case ink > firstLive: // with few colours or none, its number tells it apart
			s.solid(ink, colours[(state+len(colours)-2)%len(colours)], number)
		default:
			s.textured(ink, t.Blue, number, number)
		}
	}
}

// numberOf spells a state in two characters.
func numberOf(state int) string {
	if state > 99 {
		return fmt.Sprintf("%02X", state)
	}
	return fmt.Sprintf("%-2d", state)
}

// visibleColour returns a state's colour, changed no more than it takes to show on the
// theme's background. The terminal's own may be black or white.
func visibleColour(t *theme.Theme, state rule.State) tcell.Color {
	colour := tcell.FromImageColor(state.Colour)
	if t.Paper() == tcell.ColorDefault {
		return theme.Readable(theme.Readable(colour, tcell.NewHexColor(0)), tcell.NewHexColor(0xffffff))
	}
	return theme.Readable(colour, t.Paper())
}
