package search_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/search"
	"vie/sim/simtest"
)

type cells = map[board.Point]uint8

// A plainEnd is what the oracle makes of a try, by keeping every generation until one comes again.
type plainEnd struct {
	period  int // 0 if none came again
	cycle   []cells
	touched bool
}

func plainRun(rest, piece sim.World) plainEnd {
	const generations, mostCells = 160, 60
	oracleOf := func(b board.Board) *simtest.Oracle {
		return &simtest.Oracle{Cells: simtest.Cells(b), Rule: rest.Rule, Grid: rest.Grid}
	}
	whole, a, b := oracleOf(rest.Board.Or(piece.Board)), oracleOf(rest.Board), oracleOf(piece.Board)
	var end plainEnd
	var history []cells
	for len(history) < generations && len(whole.Cells) < mostCells {
		first := slices.IndexFunc(history, func(earlier cells) bool { return maps.Equal(earlier, whole.Cells) })
		if first >= 0 {
			end.period, end.cycle = len(history)-first, history[first:]
			break
		}
		history = append(history, whole.Cells)
		whole.Step()
		if !end.touched {
			a.Step()
			b.Step()
			apart := maps.Clone(a.Cells)
			maps.Copy(apart, b.Cells)
			end.touched = !maps.Equal(apart, whole.Cells)
		}
	}
	return end
}

// holds reports whether some generation of the cycle has a still life, with nothing beside it.
func (e plainEnd) holds(stillLife cells) bool {
	return slices.ContainsFunc(e.cycle, func(now cells) bool {
		for at := range stillLife {
			for i := range int64(9) {
				beside := at.Add(board.Point{X: i%3 - 1, Y: i/3 - 1})
				if now[beside] != stillLife[beside] {
					return false
				}
			}
		}
		return true
	})
}

// A block is tried beside small soups. Wherever the oracle sees a board repeat, each
// goal must be met just when the oracle says. On the bounded grid the two see the same
// boards; on the plane the oracle cannot judge one from which a ship escapes.
func TestHitsAgreeWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const block = "OO OO"
	agreed := map[string]int{}
	for _, name := range []string{"Life", "HighLife", "B3S23-Delay1", "23/3/3", "B3/S2-i34q"} {
		for _, grid := range []string{"infinite", "infinite", "infinite", "bounded:22x22"} {
			w := sim.World{Rule: simtest.Rule(name), Grid: simtest.Grid(grid)}
			w.Board, _ = board.Random(area(-2, -2, 4, 4), 0.5, random.Uint64())
			alone := sim.World{Board: simtest.Board(block), Rule: w.Rule}
			q := search.Query{World: w, Piece: pieceOf(alone), Area: area(3, -3, 2, 4)}
			goals := []search.Goal{search.Goal{Aim: search.Vanishes}, search.Goal{Aim: search.Period, Period: 1}, search.Goal{Aim: search.Period, Period: 2}, makes(alone), search.Goal{Aim: search.Survives}}
			var results []search.Result
			for _, q.Goal = range goals {
				results = append(results, run(t, q))
			}
			for at := range board.Solid(q.Area, 1).Cells() {
				piece := alone
				piece.Board, _ = alone.Board.Shift(at)
				end := plainRun(w, piece)
				if end.period == 0 {
					continue
				}
				left := len(end.cycle[0])
				wants := []bool{left == 0, left > 0 && end.period == 1, end.period == 2, end.period == 1 && isBlock(end.cycle[0]), end.touched && end.holds(simtest.Cells(piece.Board))}
				for i, want := range wants {
					got := slices.ContainsFunc(results[i].Hits, func(h search.Hit) bool { return h.At == at })
					if got != want {
						t.Errorf("%s on %s, a block at %v, %s: %t, want %t\n%s", name, grid, at, goals[i], got, want, simtest.Picture(w.Board))
					}
					if want {
						agreed[goals[i].String()]++
					}
				}
			}
		}
	}
	if len(agreed) < 5 {
		t.Errorf("some goal was never met: %v", agreed)
	}
}

func isBlock(c cells) bool {
	var b board.Board
	for at, state := range c {
		b = b.Set(at, state)
	}
	return simtest.Picture(b) == simtest.Picture(simtest.Board("OO OO"))
}
