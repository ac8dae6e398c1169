package rule

import (
	"cmp"
	"fmt"
	"image/color"

	"vie/sim/internal/ruledef/marks"
)

// A State is what one state of a cell means under a rule.
type State struct {
	Name  string
	Alive bool // whether the population counts it
	// Colour is the state's usual colour. It is the zero value if the rule has no
	// colours of its own, and then a theme chooses.
	Colour color.RGBA
}

// HasColours reports whether r gives each state a colour: it has marks, or is a table.
func (r Rule) HasColours() bool { return r.family == Marked || r.family == Tabled }

// State describes a state of r. A number that r lacks has only a Name.
func (r Rule) State(n uint8) State {
	numbered := fmt.Sprint("state ", n)
	switch {
	case int(n) >= r.States():
		return State{Name: numbered}
	case r.family == Marked:
		name, colour := marks.Look(n, r.markStates == marks.SuperStates)
		return State{name, n&1 != 0, rgb(colour)}
	case r.family == Tabled && n == 0:
		return State{cmp.Or(r.definition.Names[n], "empty"), false, rgb(r.definition.Colours[n])}
	case r.family == Tabled:
		return State{cmp.Or(r.definition.Names[n], numbered), true, rgb(r.definition.Colours[n])}
	case n == 0:
		return State{Name: "empty"}
	case r.family == Ant:
		return State{Name: fmt.Sprint("colour ", n), Alive: true}
	case n == 1:
		return State{Name: "alive", Alive: true}
	case r.IsGenerations():
		return State{Name: fmt.Sprint("dying ", n-1)}
	}
	return State{Name: fmt.Sprint("nascent ", n-1)}
}

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// ColourOn returns the state's Colour, made lighter or darker if it would otherwise be
// lost on a background: the white of a table on a white page, or its navy on black.
func (s State) ColourOn(background color.RGBA) color.RGBA {
	const (
		parts    = 16
		leastGap = 40 // in brightness, out of 255
	)
	brightness := func(c color.RGBA) int { return (3*int(c.R) + 6*int(c.G) + int(c.B)) / 10 }
	behind, towards := brightness(background), 0xff
	if behind >= 0x80 {
		towards = 0
	}
	c := s.Colour
	for part := 1; part <= parts && max(brightness(c)-behind, behind-brightness(c)) < leastGap; part++ {
		mix := func(v uint8) uint8 { return uint8((int(v)*(parts-part) + towards*part) / parts) }
		c = color.RGBA{mix(s.Colour.R), mix(s.Colour.G), mix(s.Colour.B), 0xff}
	}
	return c
}
