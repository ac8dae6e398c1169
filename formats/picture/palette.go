package picture

import (
	"fmt"
	"image/color"

	"vie/sim/rule"
)

// The places in a palette.
const (
	background = iota
	gridLine
	antBody
	alive
	firstShade // the shades of the states above 1

	shades     = 16
	maxColours = 256
)

// A palette gives each state of a rule its colour.
type palette struct {
	colours color.Palette
	ofState [256]uint8
	nascent bool // the states above 1 are drawn small, so that colour is not their only mark
}

type theme struct{ background, gridLine, antBody, alive, nascent, dying color.RGBA }

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

func themeNamed(name string) (theme, error) {
	switch name {
	case "", "dark":
		return theme{rgb(0x14171c), rgb(0x232830), rgb(0xff3b4e), rgb(0xe8ecf1), rgb(0xffb454), rgb(0x4f9cf0)}, nil
	case "light":
		return theme{rgb(0xffffff), rgb(0xe3e6ea), rgb(0xe0112b), rgb(0x1b1f27), rgb(0xd97706), rgb(0x2f74d0)}, nil
	}
	return theme{}, fmt.Errorf("theme %q: it must be dark or light", name)
}

// antColours show on both backgrounds, and none is the red of an ant.
func antColours() [shades]uint32 {
	return [shades]uint32{
		0x4f9cf0, 0xf2b134, 0x3fb97f, 0xa678e8, 0x2bc4cf, 0xe88bc0, 0x9bb53a, 0xa9744f,
		0x5560d8, 0x8a94a3, 0x1f7f72, 0xd8d04a, 0x8f3f9e, 0x9fd3f5, 0xf08a4b, 0x5d7030,
	}
}

// blend goes from a towards b by so many of the shades, stopping short of b.
func blend(a, b color.RGBA, shade int) color.RGBA {
	const parts = shades + shades/3
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(parts-shade) + int(b)*shade) / parts) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}

func paletteFor(themeName string, r rule.Rule) (*palette, error) {
	t, err := themeNamed(themeName)
	if err != nil {
		return nil, err
	}
	if r.HasColours() {
		return ownPalette(t, r), nil
	}
	p := &palette{colours: color.Palette{t.background, t.gridLine, t.antBody, t.alive}, nascent: r.Delay() > 0}
	for shade := range shades {
		switch {
		case r.Family() == rule.Ant:
			p.colours = append(p.colours, rgb(antColours()[shade]))
		case r.IsGenerations():
			p.colours = append(p.colours, blend(t.dying, t.background, shade))
		default:
			p.colours = append(p.colours, blend(t.nascent, t.background, shade))
		}
	}
	p.ofState[1] = alive
	for state := 2; state < r.States(); state++ {
		shade := (state - 2) * shades / (r.States() - 2)
		if r.Family() == rule.Ant {
			shade = state - 2
		}
		p.ofState[state] = uint8(firstShade + shade)
	}
	return p, nil
}

// ownPalette has the colours that a rule gives its states, on the theme's background.
func ownPalette(t theme, r rule.Rule) *palette {
	p := &palette{colours: color.Palette{t.background, t.gridLine}}
	for state := 1; state < r.States(); state++ {
		colour := r.State(uint8(state)).ColourOn(t.background)
		if len(p.colours) < maxColours { // else the last state takes the nearest colour
			p.colours = append(p.colours, colour)
		}
		const firstOwn = gridLine + 1
		p.ofState[state] = uint8(firstOwn + p.colours[firstOwn:].Index(colour))
	}
	return p
}
