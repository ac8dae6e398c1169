package paint

import (
	"math"
	"math/bits"
	"slices"

	"vie/editor/internal/workspace/camera"
	"vie/sim/board"
)

// Far out, a dot is lit if any of its cells is occupied, so a thin soup and a thick one
// would both be a solid slab. A density counts the cells instead, and lets a character
// keep only as many dots as they earn.
//
// It counts in blocks of 2×2 dots, which line up with the nodes of the board's tree.
type density struct {
	level         int         // a block is 2^level cells a side; 0 when a dot is one cell
	first         board.Point // the block at the top left
	oddRow        int         // 1 if the port starts halfway down a block
	width, height int64
	shares        []float32 // of each block's cells that are occupied
}

// maxDensityLevel keeps the sums of places within an int64.
const maxDensityLevel = 56

func (d *density) measure(b board.Board, port camera.Port) {
	d.level = 0
	if port.Scale() == 0 || port.Scale() >= maxDensityLevel || b.IsEmpty() {
		return
	}
	firstDot, dots := port.FirstDot(), port.Dots()
	d.level, d.oddRow = port.Scale()+1, int(firstDot.Y&1)
	d.first = board.Point{X: firstDot.X >> 1, Y: firstDot.Y >> 1}
	d.width, d.height = dots.X/2+1, dots.Y/2+1
	d.shares = slices.Grow(d.shares[:0], int(d.width*d.height))[:d.width*d.height]
	clear(d.shares)
	half := int64(1) << (b.Root().Level() - 1)
	for quadrant, child := range b.Root().Children() {
		d.count(child, board.Point{X: half * int64(quadrant&1-1), Y: half * int64(quadrant>>1-1)})
	}
}

// count adds the cells of a node whose top-left cell is at a corner.
func (d *density) count(n *board.Node, corner board.Point) {
	if n == nil {
		return
	}
	x, y := corner.X>>d.level-d.first.X, corner.Y>>d.level-d.first.Y
	blocks := int64(1) << max(0, n.Level()-d.level)
	switch {
	case x >= d.width || y >= d.height || x+blocks <= 0 || y+blocks <= 0:
	case n.Level() == board.LeafLevel:
		d.countLeaf(n.Layers(), x, y)
	case n.Level() <= d.level:
		cells, _ := board.FromRoot(n) // it is within the limits, being part of a board
		d.add(x, y, cells.Occupied().Float())
	default:
		half := int64(1) << (n.Level() - 1)
		for quadrant, child := range n.Children() {
			d.count(child, corner.Add(board.Point{X: half * int64(quadrant&1), Y: half * int64(quadrant>>1)}))
		}
	}
}

func (d *density) countLeaf(layers []board.Layer, x, y int64) {
	occupied := layers[0]
	for _, layer := range layers[1:] {
		for row := range occupied {
			occupied[row] |= layer[row]
		}
	}
	side := 1 << min(d.level, board.LeafLevel)
	columns := uint32(uint64(1)<<side - 1)
	for top := 0; top < board.LeafSize; top += side {
		for left := 0; left < board.LeafSize; left += side {
			cells := 0
			for _, row := range occupied[top : top+side] {
				cells += bits.OnesCount32(row >> left & columns)
			}
			d.add(x+int64(left/side), y+int64(top/side), float64(cells))
		}
	}
}

func (d *density) add(x, y int64, cells float64) {
	if x >= 0 && x < d.width && y >= 0 && y < d.height {
		side := float64(int64(1) << d.level)
		d.shares[y*d.width+x] += float32(cells / (side * side))
	}
}

// thinningOrder lists the braille dots so that any few in a row are spread out.
var thinningOrder = [8]uint8{DotAt(0, 0), DotAt(1, 2), DotAt(0, 2), DotAt(1, 0), DotAt(1, 1), DotAt(0, 3), DotAt(1, 3), DotAt(0, 1)}

// thin returns those of a character's dots that its cells earn: all eight where half of
// them are occupied, and at least two, so that a lone object is never lost.
func (d *density) thin(dots uint8, column, row int) uint8 {
	if d.level == 0 {
		return dots
	}
	upper := int64(2*row)*d.width + int64(column)
	share := max(d.shares[upper], d.shares[upper+d.width], d.shares[upper+int64(1+d.oddRow)*d.width])
	earned := max(2, int(math.Sqrt(2*float64(share))*8+0.5))
	if bits.OnesCount8(dots) <= earned {
		return dots
	}
	var kept uint8
	start := scatter(d.first.X+int64(column), d.first.Y+2*int64(row))
	for i := range thinningOrder {
		if bits.OnesCount8(kept) < earned {
			kept |= dots & thinningOrder[(start+i)%len(thinningOrder)]
		}
	}
	return kept
}

// scatter gives each block of the board a number below 8 that looks random. If every
// character kept the same dots, an even soup would show stripes.
func scatter(x, y int64) int {
	const golden = 0x9e3779b97f4a7c15
	mixed := (uint64(x)*golden ^ uint64(y)) * golden
	return int((mixed ^ mixed>>32) * golden >> 61)
}
