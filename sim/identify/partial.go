package identify

import (
	"cmp"
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// PartialCensus counts what it can of a board that has no verdict: the objects that repeat
// alone, and are still in their places some generations later. It goes on to ever longer
// periods until the budget's time ends, and returns how many cells it has left out.
func PartialCensus(ctx context.Context, w sim.World, b Budget) (tallies []Tally, uncounted board.Count) {
	const later = 16
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(b.Time, defaultTime))
	defer cancel()
	id := NewIdentifier(b)
	defer id.Close()
	w = WithoutMarks(w)
	uncounted = w.Board.Occupied()
	if w.Grid != (rule.Grid{}) || !isSeparable(w.Rule) {
		return nil, uncounted
	}
	cells, err1 := id.cellsToTakeApart(ctx, w)
	after, err2 := id.stepper.Advance(ctx, w, later)
	if err1 != nil || err2 != nil {
		return nil, uncounted
	}
	found := talliesByCode{}
	groups := groupsOf(cells, spacings[1])
	for limit := int64(16); limit <= longestCollected && ctx.Err() == nil; limit *= 4 {
		groups = slices.DeleteFunc(groups, func(group []cell) bool {
			if len(group) > manyCells || ctx.Err() != nil {
				return false
			}
			o, _ := id.species.examine(ctx, group, w, limit) // what fails is left out, as what does not repeat is
			if o.species == nil {
				return false
			}
			if o.isOn(after.Board, after.Generation) && id.count(ctx, found, o, w) == nil {
				uncounted = uncounted.Sub(board.CountOf(uint64(len(group))))
			}
			return true
		})
	}
	return found.commonestFirst(), uncounted
}

// count adds the smallest parts of an object to some tallies: all of them, or none.
func (id *Identifier) count(ctx context.Context, to talliesByCode, o Object, w sim.World) error {
	parts, err := id.species.partsOf(ctx, o)
	if err != nil {
		return err
	}
	tallies, err := census(ctx, parts, w)
	for _, t := range tallies {
		sum := to.tally(t.Apgcode)
		sum.Count, sum.Places = sum.Count+t.Count, append(sum.Places, t.Places...)
	}
	return err
}
