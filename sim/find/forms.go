package find

import (
	"cmp"
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/salvo"
)

// A pattern of a longer period is sought in so many of its phases.
const mostPhases = 1 << 12

// formsOf returns each different way that a pattern can look, as a match at 0,0. Those
// with the most cells come first.
func formsOf(ctx context.Context, pattern sim.World, memory int64) ([]Match, error) {
	phases, _, err := Phases(ctx, pattern, memory)
	if err != nil {
		return nil, err
	}
	var forms []Match
	seen := map[board.Hash]bool{}
	for o := range board.Orientation(8) {
		for phase, cells := range phases {
			bounds, _ := cells.Bounds()
			turned, err := cells.Orient(o, bounds, board.Point{})
			if err != nil {
				return nil, err
			}
			if seen[turned.Hash()] || turned.IsEmpty() {
				continue
			}
			seen[turned.Hash()] = true
			bounds, _ = turned.Bounds()
			forms = append(forms, Match{bounds, int64(phase), o, turned})
		}
	}
	slices.SortStableFunc(forms, func(a, b Match) int { return b.Cells.Occupied().Compare(a.Cells.Occupied()) })
	return forms, nil
}

// Phases returns what a pattern on the plane looks like in each generation of its
// period. A gun comes without its streams, and a reflector without its input. What does
// not repeat has one phase, and it says so.
func Phases(ctx context.Context, pattern sim.World, memory int64) (phases []board.Board, repeats bool, err error) {
	const generations, spareCells = 1 << 16, 10_000
	cells := min(pattern.Board.Occupied().Int64(), mostCells)
	id := identify.NewIdentifier(identify.Budget{Generations: generations, Cells: 8*cells + spareCells, Memory: memory})
	defer id.Close()
	stepper := sim.NewStepper(memory)
	defer stepper.Close()

	ending, err := id.Ending(ctx, pattern)
	if err != nil {
		return nil, false, err
	}
	const orientations = 8 // of each phase, which a caller may make
	if min(ending.Period, mostPhases) > cmp.Or(memory, sim.DefaultMemory())/orientations/max(1, pattern.Board.Weight(board.Board{})) {
		return nil, false, errPattern
	}
	if ending.Kind == identify.Gun {
		phases, err = gunPhases(ctx, stepper, ending, pattern.Generation)
		return phases, true, err
	}
	bare, isCircuit := withoutInput(ctx, pattern, ending, memory)
	if isCircuit {
		pattern.Board = bare
		ending, err = id.Ending(ctx, pattern)
		if err != nil {
			return nil, false, err
		}
	}
	return cyclePhases(ctx, stepper, pattern, ending)
}

// withoutInput returns a pattern less its ships, if it recovers from them.
func withoutInput(ctx context.Context, pattern sim.World, ending identify.Ending, memory int64) (board.Board, bool) {
	traffic, err := salvo.Signals(ctx, pattern, ending, memory)
	if err != nil || traffic.RepeatTime == 0 {
		return board.Board{}, false
	}
	bare := pattern.Board
	for _, in := range traffic.In {
		ship, _ := in.Ship.At(pattern.Generation) // it is on the board, so within the limits
		bare = bare.Minus(ship)
	}
	return bare, true
}

func cyclePhases(ctx context.Context, stepper *sim.Stepper, pattern sim.World, ending identify.Ending) (phases []board.Board, repeats bool, err error) {
	phases = []board.Board{pattern.Board}
	if ending.Kind != identify.StillLife && ending.Kind != identify.Oscillator && ending.Kind != identify.Spaceship {
		return phases, false, nil
	}
	again, err := stepper.Advance(ctx, pattern, ending.Period)
	if err != nil || !atOrigin(again.Board).Equal(atOrigin(pattern.Board)) {
		return phases, false, err
	}
	for range min(ending.Period, mostPhases) - 1 {
		pattern, err = stepper.Advance(ctx, pattern, 1)
		if err != nil {
			return nil, false, err
		}
		phases = append(phases, pattern.Board)
	}
	return phases, true, nil
}

func atOrigin(cells board.Board) board.Board {
	bounds, _ := cells.Bounds()
	moved, _ := cells.Shift(board.Point{}.Sub(bounds.Min)) // a pattern small enough to seek fits there
	return moved
}

// gunPhases starts with the phase that the gun has in the given generation.
func gunPhases(ctx context.Context, stepper *sim.Stepper, gun identify.Ending, generation int64) ([]board.Board, error) {
	w, wait := gun.World, gun.Period-(gun.World.Generation-generation)%gun.Period
	var phases []board.Board
	for range min(gun.Period, mostPhases) {
		var err error
		w, err = stepper.Advance(ctx, w, wait)
		if err != nil {
			return nil, err
		}
		core, err := gun.WithoutStreams(ctx, w)
		if err != nil {
			return nil, err
		}
		phases, wait = append(phases, core), 1
	}
	return phases, nil
}
