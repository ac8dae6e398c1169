package tool

import (
	"fmt"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// UnderRule converts cells to another rule. Unlike World.WithRule it adds no ant.
func UnderRule(w sim.World, r rule.Rule) sim.World {
	hadAnts := len(w.Ants) > 0
	w = w.WithRule(r)
	if !hadAnts {
		w.Ants = nil
	}
	return w
}

// A grid of this size shows whole, in squares, on a screen of 80×24.
const defaultGridWidth, defaultGridHeight = 24, 18

// GridSizeFor returns a size for a finite grid when none is given: that of the present
// grid, or else the default, made as much larger as the pattern needs.
func GridSizeFor(w sim.World) (width, height int64) {
	width, height = w.Grid.Size()
	if width > 0 && height > 0 {
		return width, height
	}
	width, height = defaultGridWidth, defaultGridHeight
	bounds, _ := w.Bounds()
	for !board.Centred(width, height).Covers(bounds) && 2*width <= rule.MaxSide {
		width, height = 2*width, 2*height
	}
	return width, height
}

// Lacks names what a board's rule must be for a pattern of some rule to work there, such
// as "B36/S23" or "no birth delay". It is "" if the pattern works there as it is.
func Lacks(boardRule, own rule.Rule) string {
	withOwnDelay, err := boardRule.WithDelay(own.Delay())
	switch {
	case own == boardRule || own == boardRule.WithoutMarks():
		return ""
	case err != nil || withOwnDelay != own:
		return words.Rule(own)
	case own.Delay() == 0:
		return "no birth delay"
	}
	return fmt.Sprint("a birth delay of ", own.Delay())
}
