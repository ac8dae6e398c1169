package identify

import (
	"context"
	"slices"

	"vie/sim"
	"vie/sim/rule"
)

const (
	// Most boards have another verdict before they are this old.
	collectionAge = 1 << 11
	// The longest period of one object of a collection.
	longestCollected = 1 << 12
	// Once it waits that long for each object, only one round in so many tries.
	collectionRest = 4
)

// A collectionWatch says when to judge the objects of a board one by one. That is
// for a collection of many periods, whose figures repeat too seldom for it to be
// seen. It is slow on chaos, so it waits for the population to stay level.
type collectionWatch struct {
	least, most int64 // the cells in the previous round's window
	span        int64 // the generations for which to watch the objects next time
}

// staysLevel reports whether the samples range over some of the previous ones' populations.
func (c *collectionWatch) staysLevel(samples []sim.Sample) bool {
	counts := make([]int64, len(samples))
	for i, s := range samples {
		counts[i] = occupied(s)
	}
	least, most := slices.Min(counts), slices.Max(counts)
	level := least <= c.most && c.least <= most
	c.least, c.most = least, most
	return level
}

// collection looks at a world whose figures neither repeat nor grow.
func (id *Identifier) collection(ctx context.Context, w sim.World, samples []sim.Sample) (finding, error) {
	unknown, watch := finding{kind: Unknown, at: w}, &id.collectionWatch
	// A schedule of low effort is for soups, which do not leave collections.
	if id.schedule.effort < 1 || w.Grid != (rule.Grid{}) || !isSeparable(w.Rule) || w.Board.Occupied().Int64() > id.mostApart {
		return unknown, nil
	}
	if !watch.staysLevel(samples) || w.Generation-id.rounds[0].Generation < collectionAge {
		return unknown, nil
	}
	const firstSpan, limitPerSpan = 16, 4
	watch.span = min(max(2*watch.span, firstSpan), longestCollected/limitPerSpan)
	limit := limitPerSpan * watch.span
	if limit == longestCollected && len(id.rounds)%collectionRest != 0 {
		return unknown, nil
	}
	objects, err := id.separate(ctx, w, watch.span, limit)
	if err != nil || objects == nil {
		return unknown, err
	}
	parted, err := neverMeet(ctx, objects, w.Generation)
	if !parted {
		return unknown, err
	}
	return ashOf(w, objects), nil
}
