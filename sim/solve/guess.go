package solve

import (
	"context"
	"slices"

	"vie/sim/board"
)

// guess looks for a first answer among narrower problems, each for a number of turns that doubles
// in every round. A failure there proves nothing.
func (r *race) guess(ctx context.Context, pause func() bool) {
	guesses := r.problem.narrower(r.network.law)
	for turns := 4; len(guesses) > 0; turns *= 2 {
		var undecided []Problem
		for _, p := range guesses {
			n, err := newNetwork(ctx, p, r.network.law, r.engine)
			if err != nil {
				return
			}
			trial, left := newRace(p, n, r.engine, r.memory/2), turns
			for range trial.turns(ctx, trial.sweep, trial.deduce) {
				if left--; trial.over || left == 0 {
					break
				}
				if !pause() || r.best.HasAnswer() {
					return
				}
			}
			if trial.best.HasAnswer() {
				r.offer(ctx, trial.best.Cells)
			}
			if !pause() || r.best.HasAnswer() {
				return
			}
			if !trial.over {
				undecided = append(undecided, p)
			}
		}
		guesses = undecided
	}
}

// narrower returns problems whose answers are also p's, the smallest first: p with a symmetry, in a
// smaller box about the same middle, or both. Still lifes and parents are easy enough without.
func (p Problem) narrower(l *law) []Problem {
	if p.Question == Parent || p.isStill() {
		return nil
	}
	const antidiagonal = board.Transpose | board.HalfTurn
	symmetries := [][]board.Orientation{
		{board.MirrorX, board.MirrorY, board.HalfTurn, board.Clockwise, board.Anticlockwise, board.Transpose, antidiagonal},
		{board.MirrorX, board.MirrorY, board.HalfTurn}, {board.Clockwise, board.HalfTurn, board.Anticlockwise},
		{board.MirrorX}, {board.MirrorY}, {board.HalfTurn}, {board.Transpose}, {antidiagonal}, nil,
	}
	boxes := []board.Rect{p.Box}
	for side := int64(8); p.isBlank() && side+2 <= max(p.Box.Width(), p.Box.Height()); side += side / 2 {
		cut := board.Point{X: max(0, p.Box.Width()-side) / 2, Y: max(0, p.Box.Height()-side) / 2}
		boxes = append(boxes, board.Rect{Min: p.Box.Min.Add(cut), Max: p.Box.Max.Sub(cut)})
	}
	var guesses []Problem
	for _, box := range boxes {
		for _, symmetry := range symmetries {
			q := p
			q.Box, q.Symmetry, q.Least = box, symmetry, false
			q.World.Board = p.World.Board.Minus(p.Unknown)
			keepsSymmetry := !slices.ContainsFunc(p.Symmetry, func(o board.Orientation) bool { return !slices.Contains(symmetry, o) })
			isNew := box != p.Box || len(symmetry) > len(p.Symmetry)
			if keepsSymmetry && isNew && q.Check() == nil && l.allowsAll(symmetry) {
				guesses = append(guesses, q)
			}
		}
	}
	size := func(q Problem) int64 { return q.Box.Area().Int64() / int64(1+len(q.Symmetry)) }
	slices.SortStableFunc(guesses, func(a, b Problem) int { return int(size(a) - size(b)) })
	return guesses
}
