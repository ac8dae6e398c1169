package identify

import (
	"context"

	"vie/sim"
	"vie/sim/internal/engine/soup"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

const (
	// A soup that burns for longer than this is left to the Identifier's rounds.
	quickGenerations = 1 << 14
	// The population, counted once in each soup.Round, is watched for periods up to this.
	longestRepeat = soup.MaxSpan
)

// A quickAsh is a short cut for the soups, nearly all of them, that leave objects of
// short periods on the plane. It finds the moment to look more cheaply than the rounds
// do, and then proves that the soup has settled just as they would.
type quickAsh struct {
	id     *Identifier
	runner *soup.Runner

	populations []int64 // after each round of the runner
	envelope    []soup.Cell
	groups      partition
}

// newQuickAsh returns nil if there is no short cut for worlds like w.
func newQuickAsh(id *Identifier, w sim.World, memory int64) *quickAsh {
	if w.Grid != (rule.Grid{}) || w.Rule.HasColours() || w.Rule.Family() == rule.Larger {
		return nil
	}
	return &quickAsh{id: id, runner: soup.New(w.Rule, bitcells.Best(), memory)}
}

// run is the Identifier's, for a world of generation 0. It gives up with Unknown.
func (q *quickAsh) run(ctx context.Context, w sim.World) (finding, error) {
	unknown := finding{kind: Unknown}
	if !q.runner.Load(w.Board) {
		return unknown, nil
	}
	q.populations = q.populations[:0]
	var nextTry, wait int64 = 0, soup.Round
	for ctx.Err() == nil && q.runner.Generation() < quickGenerations && q.runner.Advance() {
		now := sim.World{Rule: w.Rule, Generation: q.runner.Generation()} // its cells are in the runner
		switch {
		case q.runner.Marks() == 0:
			return finding{kind: Dies, at: now}, nil
		case q.runner.Marks() > q.id.mostCells/2:
			return unknown, nil
		}
		q.populations = append(q.populations, q.runner.Marks())
		if now.Generation < nextTry || !endsInRepeat(q.populations) {
			continue
		}
		objects, err := q.settled(ctx, now)
		if objects != nil || err != nil {
			return finding{kind: Settles, at: now, objects: objects}, err
		}
		// Perhaps a glider is on its way to something far off.
		nextTry, wait = now.Generation+wait, 2*wait
	}
	return unknown, ctx.Err()
}

// endsInRepeat reports whether the counts have lately gone twice through some period.
func endsInRepeat(counts []int64) bool {
	last := len(counts) - 1
	for period := 1; period <= longestRepeat && 2*period <= last; period++ {
		matches := 0
		for matches <= period && counts[last-matches] == counts[last-matches-period] {
			matches++
		}
		if matches > period {
			return true
		}
	}
	return false
}

// settled returns the objects of the runner's cells, if they never meet.
func (q *quickAsh) settled(ctx context.Context, now sim.World) ([]Object, error) {
	objects, err := q.id.separateBy(ctx, now, shortestSpan, soup.MaxSpan, q.clusters)
	if objects == nil {
		return nil, err
	}
	parted, err := neverMeet(ctx, objects, now.Generation)
	if !parted {
		return nil, err
	}
	return objects, nil
}

// clusters gives what the function of that name gives on the plane. The envelope is
// in reading order, so the cells near one are found by an index that only advances.
func (q *quickAsh) clusters(span int64) ([]cluster, error) {
	q.envelope, q.groups = q.runner.Envelope(q.envelope[:0], int(span)), q.groups[:0]
	var nearest [3]int // in the cell's own row, and in each of the two above
	for i, c := range q.envelope {
		q.groups.add()
		for up := range nearest {
			y, j := c.At.Y-int64(up), nearest[up]
			for q.envelope[j].At.Y < y || q.envelope[j].At.Y == y && q.envelope[j].At.X < c.At.X-2 {
				j++
			}
			nearest[up] = j
			for ; j < i && q.envelope[j].At.Y == y && q.envelope[j].At.X <= c.At.X+2; j++ {
				q.groups.join(int32(i), int32(j))
			}
		}
	}
	// The root of a group is its first cell.
	var clusters []cluster
	numbers := make([]int, len(q.envelope))
	for i, c := range q.envelope {
		root := int(q.groups.find(int32(i)))
		if root == i {
			numbers[i] = len(clusters)
			clusters = append(clusters, cluster{cells: make([]cell, 0, 8)})
		}
		if c.State != 0 {
			into := &clusters[numbers[root]]
			into.cells = append(into.cells, cell{c.At, c.State})
			into.unwrapped = into.cells
		}
	}
	return clusters, nil
}
