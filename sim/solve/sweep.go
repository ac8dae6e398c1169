package solve

import (
	"context"
	"math/rand/v2"

	"vie/sim/board"
)

// sweep backtracks through the whole box. A parent or a still life that it does not settle soon is
// nearly always gini's, so there it comes to take only one turn in six.
func (r *race) sweep(ctx context.Context, pause func() bool) {
	b := newBacktracker(r.network, r.network.shortcuts)
	found := func() {
		r.offer(ctx, b.read(b.holds))
		b.steps += stepsPerTurn / 10
	}
	const turnsPerRest, longestRest = 16, 5
	turns := 0
	endTurn := func() bool {
		if r.problem.Question == Parent || r.problem.isStill() {
			turns++
		}
		return rest(pause, 1+min(turns/turnsPerRest, longestRest))
	}
	if b.broken || b.explore(b.choices, &r.toBeat, found, func() bool { return !r.over && (!b.endsTurn() || endTurn()) }) {
		r.settle()
	}
}

// rest pauses so many times, and reports whether the race is still on.
func rest(pause func() bool, turns int) bool {
	for range turns {
		if !pause() {
			return false
		}
	}
	return true
}

// shrink holds the best answer as it is outside a window, and backtracks within that for fewer
// cells. It rests for ever more turns while that brings nothing.
func (r *race) shrink(ctx context.Context, pause func() bool) {
	for !r.best.HasAnswer() {
		if !pause() {
			return
		}
	}
	const leastSide, sides, stepsPerWindow = 4, 8, stepsPerTurn / 4
	b, random := newBacktracker(r.network, nil), rand.New(rand.NewPCG(1, 1))
	start, idle := len(b.trail), 0
	for {
		before := r.toBeat
		for !b.endsTurn() {
			corner := b.first[random.IntN(len(b.first))].at
			size := board.Point{X: leastSide + random.Int64N(sides), Y: leastSide + random.Int64N(sides)}
			corner = corner.Sub(board.Point{X: size.X / 2, Y: size.Y / 2})
			window := board.Rect{Min: corner, Max: corner.Add(size)}
			if r.best.Cells.Crop(window).IsEmpty() {
				b.steps += len(b.first)
				continue
			}
			free := b.holdOutside(window, r.best.Cells)
			var smaller *board.Board
			toBeat, end := r.toBeat, b.steps+stepsPerWindow
			b.explore(free, &toBeat, func() { smaller, toBeat = new(b.read(b.holds)), b.population }, func() bool { return b.steps < end })
			b.undo(start)
			if smaller != nil {
				r.offer(ctx, *smaller)
			}
		}
		if idle++; r.toBeat < before {
			idle = 1
		}
		if !rest(pause, idle) {
			return
		}
	}
}

// holdOutside gives the choices outside a window the values that they have in an answer, in every
// generation, and returns those inside.
func (b *backtracker) holdOutside(window board.Rect, answer board.Board) (free []choice) {
	start := len(b.trail)
	for _, p := range b.first {
		state := int(answer.Get(p.at))
		for i, l := range p.cell {
			if i+1 != state {
				l = l.not()
			}
			b.assign(l)
		}
	}
	b.propagate() // which runs the answer through its generations
	held := make([]literal, 0, len(b.choices))
	for _, c := range b.choices {
		switch {
		case window.Contains(c.at):
			free = append(free, c)
		case b.isTrue[c.literal]:
			held = append(held, c.literal)
		default:
			held = append(held, c.literal.not())
		}
	}
	b.undo(start)
	for _, l := range held {
		b.assign(l)
	}
	b.steps += 2 * len(b.first)
	return free
}
