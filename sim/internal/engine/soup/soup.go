// Package soup runs one small pattern after another on the plane, until each seems to
// have burnt out. It proves nothing, and knows nothing of objects.
//
// A soup is short-lived chaos, so HashLife pays for remembering squares that never
// come again. Here the cells lie in a flat grid of tiles, the size of a board's leaves.
// A kernel takes each square of four tiles to its centre, 16 generations on. Those
// centres are the tiles of a second grid, which lies half a tile further along, and a
// second step leads back to the first. Each grid thus holds the cells of 32 generations
// ago when it is written. Only a square with a tile that has changed since then is
// stepped, so still lifes and blinkers cost nothing. The latest squares are remembered,
// which serves for gliders and other oscillators.
package soup

import (
	"math/bits"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

// Round is the generations of one call of Advance.
const Round = 2 * bitcells.MaxLeafGenerations

// The grids are this many tiles a side, with cell 0,0 in the middle. A glider takes
// 16,000 generations to reach the edge.
const side = 256

// A place is a tile's row times side, plus its column.
type place = uint16

// A grid is the cells of one generation.
type grid struct {
	spots   [side * side]spot
	written []place
	marks   int64
}

type spot struct {
	tile tileID
	step uint32 // the last that wrote it, from 1
}

// A Runner runs one rule that package bitcells compiles. It serves one goroutine.
type Runner struct {
	tiles          *tileStore
	grids          [2]grid // the second is half a tile to the south-east
	changed, spare []place // in the grid that was written last
	steps          uint32
	generation     int64
}

// New returns a Runner with no cells, whose tiles take about so many bytes at most.
func New(r rule.Rule, set bitcells.Set, memory int64) *Runner {
	return &Runner{tiles: newTileStore(bitcells.Compile(r, set), memory)}
}

// Load replaces the cells with those of generation 0, and reports whether they fit.
func (r *Runner) Load(b board.Board) bool {
	for i := range r.grids {
		g := &r.grids[i]
		for _, at := range g.written {
			g.spots[at] = spot{}
		}
		g.written, g.marks = g.written[:0], 0
	}
	r.tiles.trim()
	r.changed, r.steps, r.generation = r.changed[:0], 1, 0
	root := b.Root()
	if root == nil {
		return true
	}
	const mostTilesAcross = 32
	levels := root.Level() - board.LeafLevel
	if levels > bits.TrailingZeros(mostTilesAcross) {
		return false
	}
	first := (side - 1<<levels) / 2
	r.loadNode(root, first, first)
	return true
}

func (r *Runner) loadNode(n *board.Node, x, y int) {
	switch {
	case n == nil:
	case n.Level() == board.LeafLevel:
		r.write(&r.grids[0], place(y*side+x), r.tiles.add(n.Layers()))
	default:
		half := 1 << (n.Level() - board.LeafLevel - 1)
		for q, kid := range n.Children() {
			r.loadNode(kid, x+half*(q&1), y+half*(q>>1))
		}
	}
}

// Generation returns how far the cells have come.
func (r *Runner) Generation() int64 { return r.generation }

// Marks returns the population under a rule of two states. With more, a cell counts
// once for each bit of its state.
func (r *Runner) Marks() int64 { return r.grids[0].marks }

// Advance goes on by a Round. It reports whether the cells still fit. If not, they are lost.
func (r *Runner) Advance() bool {
	r.generation += Round
	return r.step(&r.grids[0], &r.grids[1], 0) && r.step(&r.grids[1], &r.grids[0], side+1)
}

// step writes the centre of each square that has changed, at the place of its
// north-west tile plus shift.
func (r *Runner) step(from, to *grid, shift place) bool {
	r.steps++
	changed := r.changed
	r.changed, r.spare = r.spare[:0], changed
	for _, at := range changed {
		x, y := at%side, at/side
		if min(x, y) < 2 || max(x, y) >= side-2 || r.tiles.isFull() {
			return false
		}
		for _, corner := range squaresAround(at) {
			if to.spots[corner+shift].step != r.steps {
				r.write(to, corner+shift, r.tiles.next(from.square(corner)))
			}
		}
	}
	return true
}

// squaresAround returns the north-west corners of the four squares that hold a tile.
func squaresAround(at place) [4]place { return [4]place{at - side - 1, at - side, at - 1, at} }

func (g *grid) square(corner place) square {
	return square{g.spots[corner].tile, g.spots[corner+1].tile, g.spots[corner+side].tile, g.spots[corner+side+1].tile}
}

func (r *Runner) write(g *grid, at place, tile tileID) {
	old := g.spots[at]
	g.spots[at] = spot{tile, r.steps}
	if old.step == 0 {
		g.written = append(g.written, at)
	}
	if old.tile != tile {
		g.marks += int64(r.tiles.marks[tile] - r.tiles.marks[old.tile])
		r.changed = append(r.changed, at)
	}
}
