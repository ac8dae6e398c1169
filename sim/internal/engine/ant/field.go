package ant

import "vie/sim/board"

const (
	tileLevel = 6
	tileSide  = 1 << tileLevel
	tileMask  = tileSide - 1
	tileBytes = tileSide*tileSide + 128
)

// A tile is a square of colours, a byte each.
type tile struct {
	cells [tileSide * tileSide]uint8
	dirty bool
}

// A field is a board that can be changed in place. Tiles are copied out of the
// board as the ants reach them, and back into it on demand.
type field struct {
	board board.Board
	tiles map[board.Point]*tile
	dirty []board.Point
}

func tileOf(p board.Point) board.Point { return board.Point{X: p.X &^ tileMask, Y: p.Y &^ tileMask} }

func placeInTile(p board.Point) int { return int(p.Y&tileMask<<tileLevel | p.X&tileMask) }

func (f *field) reset(b board.Board) { *f = field{board: b, tiles: map[board.Point]*tile{}} }

// open returns the tile that holds p, for writing.
func (f *field) open(p board.Point) *tile {
	corner := tileOf(p)
	t := f.tiles[corner]
	if t == nil {
		t = &tile{}
		f.board.Raster(t.cells[:], tileSide, corner, 0)
		for i := range t.cells {
			t.cells[i] %= maxColours // a board made by hand may hold any state
		}
		f.tiles[corner] = t
	}
	if !t.dirty {
		t.dirty, f.dirty = true, append(f.dirty, corner)
	}
	return t
}

// flush brings the board up to date.
func (f *field) flush() error {
	var painted, covered board.Builder
	for _, corner := range f.dirty {
		t := f.tiles[corner]
		t.dirty = false
		for y := range tileSide {
			var marks [maxColours]uint64
			for x, colour := range t.cells[y*tileSide:][:tileSide] {
				marks[colour%maxColours] |= 1 << x
			}
			start := corner.Add(board.Point{Y: int64(y)})
			if start.Y < -board.Limit {
				continue
			}
			first := max(0, -board.Limit-start.X) // the plane lacks the first column of its first tile
			start.X += first
			covered.Row(start, ^uint64(0)>>first, 1)
			for colour, row := range marks {
				painted.Row(start, row>>first, uint8(colour))
			}
		}
	}
	f.dirty = f.dirty[:0]
	mask, err := covered.Board()
	if err != nil {
		return err
	}
	cells, err := painted.Board()
	f.board = f.board.Minus(mask).Or(cells)
	return err
}
