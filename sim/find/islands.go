package find

import (
	"encoding/binary"
	"slices"

	"vie/sim/board"
)

// An island is cells that touch each other, and no other.
type island struct {
	shape shape
	start board.Point // its first cell, in reading order
}

// A shape spells the runs of an island, each measured from its start.
type shape string

func (is island) moved(by board.Point) island { return island{is.shape, is.start.Add(by)} }

// A sweep goes down a board, and holds only the islands that reach the row it has come to.
type sweep struct {
	mostRuns int // an island with more is passed over
	// found gets each island once it is whole, with the number of its runs. The spelling is
	// that of its shape, and is written over by the next.
	found func(spelling []byte, start board.Point, runs int)

	above, row []joinedRun
	touching   int // the first run above that may touch the next one of the row
	spelling   []byte
}

type joinedRun struct {
	board.Run
	group *group
}

// A group is the runs of an island so far.
type group struct {
	runs    []board.Run // nil once they are too many, or have been reported
	lastRow int64
	joined  *group // the one that it has become part of, if any
}

func (g *group) whole() *group {
	for g.joined != nil {
		if g.joined.joined != nil {
			g.joined = g.joined.joined
		}
		g = g.joined
	}
	return g
}

// add takes the next run in reading order.
func (s *sweep) add(run board.Run) {
	if len(s.row) > 0 && run.Start.Y > s.row[0].Start.Y {
		s.endRow()
		if run.Start.Y > s.above[0].Start.Y+1 {
			s.endRow()
		}
	}
	g := &group{runs: []board.Run{run}}
	for s.touching < len(s.above) && endOf(s.above[s.touching].Run) < run.Start.X {
		s.touching++
	}
	for _, other := range s.above[s.touching:] {
		if other.Start.X > endOf(run) {
			break
		}
		g = s.join(g, other.group.whole())
	}
	if len(s.row) > 0 { // runs of different states may meet end to end
		if left := s.row[len(s.row)-1]; endOf(left.Run) == run.Start.X {
			g = s.join(g, left.group.whole())
		}
	}
	g.lastRow = run.Start.Y
	s.row = append(s.row, joinedRun{run, g})
}

// endOf returns the column after a run's last.
func endOf(run board.Run) int64 { return run.Start.X + run.Length }

func (s *sweep) join(a, b *group) *group {
	if a == b {
		return a
	}
	if b.runs == nil || a.runs != nil && len(a.runs) < len(b.runs) {
		a, b = b, a
	}
	if a.runs != nil && len(a.runs)+len(b.runs) <= s.mostRuns {
		a.runs = append(a.runs, b.runs...)
	} else {
		a.runs = nil
	}
	b.runs, b.joined = nil, a
	return a
}

// endRow reports the islands of the row above that have not gone on into this one.
func (s *sweep) endRow() {
	for _, run := range s.above {
		g := run.group.whole()
		if g.lastRow == run.Start.Y && g.runs != nil {
			s.report(g.runs)
			g.runs = nil
		}
	}
	s.above, s.row, s.touching = s.row, s.above[:0], 0
}

// finish reports the islands that are left.
func (s *sweep) finish() {
	s.endRow()
	s.endRow()
}

func (s *sweep) report(runs []board.Run) {
	slices.SortFunc(runs, func(a, b board.Run) int { return inReadingOrder(a.Start, b.Start) })
	s.spelling = s.spelling[:0]
	for _, run := range runs {
		at := run.Start.Sub(runs[0].Start)
		for _, n := range [...]int64{at.X, at.Y, run.Length, int64(run.State)} {
			s.spelling = binary.AppendVarint(s.spelling, n)
		}
	}
	s.found(s.spelling, runs[0].Start, len(runs))
}
