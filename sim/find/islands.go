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

func islandsOf(b board.Board) []island {
	runs := slices.Collect(b.Runs())
	firsts := firstRuns(runs)
	spellings := make([][]byte, len(runs))
	for i, run := range runs {
		first := firsts[i]
		at := run.Start.Sub(runs[first].Start)
		for _, n := range [...]int64{at.X, at.Y, run.Length, int64(run.State)} {
			spellings[first] = binary.AppendVarint(spellings[first], n)
		}
	}
	var islands []island
	for i, spelling := range spellings {
		if spelling != nil {
			islands = append(islands, island{shape(spelling), runs[i].Start})
		}
	}
	return islands
}

// firstRuns returns, for each of some runs in reading order, the number of the first
// run of its island.
func firstRuns(runs []board.Run) []int {
	earlier := make([]int, len(runs)) // a run of the same island, or the run itself
	first := func(i int) int {
		for earlier[i] != i {
			earlier[i] = earlier[earlier[i]]
			i = earlier[i]
		}
		return i
	}
	join := func(i, j int) {
		i, j = first(i), first(j)
		earlier[max(i, j)] = min(i, j)
	}
	above := 0 // the first run that may touch this one from the row above
	for i, run := range runs {
		earlier[i] = i
		for above < i && endsBefore(runs[above], run.Start.Add(board.Point{X: -1, Y: -1})) {
			above++
		}
		for j := above; runs[j].Start.Y < run.Start.Y && runs[j].Start.X <= run.Start.X+run.Length; j++ {
			join(i, j)
		}
		// Runs of different states may meet end to end.
		if i > 0 && !endsBefore(runs[i-1], run.Start.Add(board.Point{X: -1})) {
			join(i, i-1)
		}
	}
	for i := range earlier {
		earlier[i] = first(i)
	}
	return earlier
}

// endsBefore reports whether all of a run comes before a cell, in reading order.
func endsBefore(run board.Run, at board.Point) bool {
	return run.Start.Y < at.Y || run.Start.Y == at.Y && run.Start.X+run.Length <= at.X
}
