package solve

import (
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
)

// mostExcluded bounds the literals that are spent on the other places of earlier answers. In a
// vast blank box, an answer may therefore come again in another place.
const mostExcluded = 1 << 20

// excludeEarlierAnswers keeps the problem's Unlike from being found again. In a blank box an answer
// is also the same in any place, phase or orientation.
func (b *builder) excludeEarlierAnswers(ctx context.Context, engine *sim.Stepper) error {
	p, spent := b.problem, 0
	for _, answer := range p.Unlike {
		b.exclude(answer, withNeighbours(answer), board.Point{})
		if !p.isBlank() {
			continue
		}
		forms, err := b.forms(ctx, engine, answer)
		if err != nil {
			return err
		}
		for _, form := range forms {
			bounds, _ := form.Bounds()
			cells := withNeighbours(form)
			for _, corner := range b.zone.within(0) {
				if p.Box.Covers(bounds.Shift(corner)) && spent < mostExcluded {
					spent += b.exclude(form, cells, corner)
				}
			}
		}
	}
	if spent >= mostExcluded { // the copy of an answer that they lead to may be an excluded one
		b.shortcuts = nil
	}
	return nil
}

// forms returns a pattern in each phase and in each orientation that the rule allows, with its
// corner at 0,0.
func (b *builder) forms(ctx context.Context, engine *sim.Stepper, pattern board.Board) ([]board.Board, error) {
	var forms []board.Board
	w := sim.World{Board: pattern, Rule: b.problem.World.Rule}
	for range b.problem.generations() {
		bounds, _ := w.Bounds()
		for o := range board.Orientation(8) {
			form, err := w.Board.Orient(o, bounds, board.Point{})
			if err == nil && b.law.allows(o) && !slices.ContainsFunc(forms, form.Equal) {
				forms = append(forms, form)
			}
		}
		var err error
		if w, err = engine.Advance(ctx, w, 1); err != nil {
			return nil, err
		}
	}
	return forms, nil
}

// withNeighbours returns the occupied cells, and those beside them.
func withNeighbours(pattern board.Board) []board.Point {
	var near zone
	near.distance = map[board.Point]int{}
	for at := range pattern.Cells() {
		for pin := range outputPin {
			near.add(at.Add(offset(pin)), 1)
		}
	}
	return near.cells
}

// exclude requires generation 0 to differ from a shifted pattern in one of some cells, or anywhere
// if the pattern is empty. It returns how many literals that took.
func (b *builder) exclude(pattern board.Board, cells []board.Point, shift board.Point) int {
	if pattern.IsEmpty() {
		cells = b.zone.within(0)
	}
	var changes []literal
	for _, at := range cells {
		if !b.problem.Box.Contains(at.Add(shift)) {
			continue
		}
		c := b.cellAt(0, at.Add(shift))
		if state := int(pattern.Get(at)); state == 0 {
			changes = append(changes, c...)
		} else if state <= len(c) {
			changes = append(changes, c[state-1].not())
		}
	}
	b.require(changes...)
	return len(changes)
}
