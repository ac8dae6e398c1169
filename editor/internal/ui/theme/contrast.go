package theme

import (
	"math"

	"github.com/gdamore/tcell/v2"
)

// leastContrast is what a cell needs against the background. Text needs more, but that
// would leave too little range to tell the states of a table apart.
const leastContrast = 2.5

// Readable returns a colour, made darker on a light paper or lighter on a dark one, by as
// little as lets it stand out.
func Readable(colour, paper tcell.Color) tcell.Color {
	const steps = 32
	towards := int32(0xff)
	if luminance(paper) > 0.5 {
		towards = 0
	}
	r, g, b := colour.RGB()
	for step := int32(1); step <= steps && contrast(colour, paper) < leastContrast; step++ {
		mix := func(v int32) int32 { return v + (towards-v)*step/steps }
		colour = tcell.NewRGBColor(mix(r), mix(g), mix(b))
	}
	return colour
}

// contrast is as WCAG defines it: from 1 for equal colours, to 21 for black and white.
func contrast(a, b tcell.Color) float64 {
	ratio := (luminance(a) + 0.05) / (luminance(b) + 0.05)
	return max(ratio, 1/ratio)
}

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
