package salvo

import (
	"fmt"
	"math/big"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

func isShip(o identify.Object) bool { return o.Drift() != board.Point{} }

// onGrid brings cells of the plane onto the grid of w. They go round a torus, and
// fall off any other grid.
func onGrid(cells board.Board, w sim.World) board.Board {
	extent := w.Extent()
	inside := cells.Crop(extent)
	if !isPlainTorus(w.Grid) {
		return inside
	}
	width, height := w.Grid.Size()
	for at, state := range cells.Clear(extent).Cells() {
		if width > 0 {
			at.X = extent.Min.X + modulo(at.X-extent.Min.X, width)
		}
		if height > 0 {
			at.Y = extent.Min.Y + modulo(at.Y-extent.Min.Y, height)
		}
		inside = inside.Set(at, state)
	}
	return inside
}

func isPlainTorus(g rule.Grid) bool {
	shiftX, shiftY := g.Shift()
	return g.Topology() == rule.Torus && shiftX == 0 && shiftY == 0
}

// isAtATwistedEdge reports whether some cells have come to an edge that onGrid cannot
// take them across, though the grid would.
func isAtATwistedEdge(cells board.Board, w sim.World) bool {
	bounds, _ := cells.Bounds()
	inland := w.Extent().Covers(bounds.Grow(int64(w.Rule.Reach())))
	return !inland && !isPlainTorus(w.Grid) && w.Grid.Topology() != rule.Bounded
}

// firstCell spells the place of the first cell of the first board that has any.
func firstCell(boards ...board.Board) string {
	at := firstPlace(boards...)
	return fmt.Sprintf("%d,%d", at.X, at.Y)
}

func firstPlace(boards ...board.Board) board.Point {
	for _, b := range boards {
		if at, occupied := b.First(); occupied {
			return at
		}
	}
	return board.Point{}
}

func abs(n int64) int64 { return max(n, -n) }

func gcd(a, b int64) int64 {
	return new(big.Int).GCD(nil, nil, big.NewInt(a), big.NewInt(b)).Int64()
}

func modulo(n, by int64) int64 { return (n%by + by) % by }

func times(p board.Point, n int64) board.Point { return board.Point{X: p.X * n, Y: p.Y * n} }
