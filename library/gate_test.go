package library

import (
	"context"
	"errors"
	"fmt"

	"vie/sim"
	"vie/sim/board"
)

// A probe watches a WireWorld gate's wires, at cells counted from its top-left corner.
type probe struct {
	a, b, out board.Point
	delay     int64
	computes  func(a, b bool) bool
}

func probesOf(id string) []probe {
	at := func(x, y int64) board.Point { return board.Point{X: x, Y: y} }
	andNot := func(a, b bool) bool { return a && !b }
	return map[string][]probe{
		"or-gate":      {{at(12, 1), at(12, 5), at(28, 4), 16, func(a, b bool) bool { return a || b }}},
		"xor-gate":     {{at(12, 1), at(12, 5), at(29, 4), 17, func(a, b bool) bool { return a != b }}},
		"and-gate":     {{at(12, 10), at(14, 14), at(38, 6), 28, func(a, b bool) bool { return a && b }}},
		"and-not-gate": {{at(12, 1), at(14, 5), at(30, 1), 18, andNot}},
		"not-gate":     {{at(12, 1), at(14, 5), at(30, 1), 18, andNot}},
		"wireworld-diodes": {
			{at(8, 1), at(8, 5), at(22, 1), 14, func(a, _ bool) bool { return a }},
			{at(8, 1), at(8, 5), at(22, 5), 14, func(_, _ bool) bool { return false }},
		},
	}[id]
}

// proveGate checks the output in every generation of a period.
func proveGate(ctx context.Context, e Entry, w sim.World) error {
	const electronHead = 1
	bounds, _ := w.Bounds()
	probes := probesOf(e.ID)
	if len(probes) == 0 {
		return errors.New("no probe says what it computes")
	}
	var boards []board.Board
	for range e.Period {
		boards = append(boards, w.Board)
		w = must(sim.Advance(ctx, w, 1))
	}
	isOn := func(at board.Point, generation int64) bool {
		return boards[generation%e.Period].Get(bounds.Min.Add(at)) == electronHead
	}
	for _, p := range probes {
		triedBoth := false
		for generation := range e.Period {
			a, b := isOn(p.a, generation), isOn(p.b, generation)
			triedBoth = triedBoth || a && b
			if isOn(p.out, generation+p.delay) != p.computes(a, b) {
				return fmt.Errorf("its answer to %t and %t is wrong", a, b)
			}
		}
		if !triedBoth {
			return errors.New("its inputs never come together")
		}
	}
	return nil
}
