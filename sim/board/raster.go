package board

import (
	"math/bits"

	"vie/sim/internal/layer"
)

// Raster draws part of b into dots, which holds rows of the given width. A dot
// covers 2^scale cells a side, for a scale of up to 62, and origin is the first
// dot's place, counted in dots. At scale 0 a dot is its cell's state. Above that
// it is 1 if a cell in it is alive, else 2 if one is occupied. The time taken
// depends on the number of dots, not on the board.
func (b Board) Raster(dots []uint8, width int, origin Point, scale int) {
	b.raster(rasteriser{dots: dots, width: int64(width), scale: scale}, origin)
}

func (b Board) raster(r rasteriser, origin Point) {
	clear(r.dots)
	if b.root == nil || len(r.dots) == 0 {
		return
	}
	r.height = int64(len(r.dots)) / r.width
	scale := r.scale
	level := max(b.level(), scale+thumbnailLevel+1)
	corner := int64(-1) << (level - 1 - scale)
	for q, kid := range b.rootAt(level).kids {
		// A root of level 63 is too wide to measure from a far origin; its children are not.
		x, y := corner-corner*int64(q&1), corner-corner*int64(q>>1)
		if kid != nil && x-corner > origin.X && y-corner > origin.Y && x < origin.X+r.width && y < origin.Y+r.height {
			r.node(kid, x-origin.X, y-origin.Y)
		}
	}
}

type rasteriser struct {
	dots          []uint8
	width, height int64
	scale         int
	class         *Class // set by RasterStates
}

// node draws a node that is at least partly in view, with its corner at dot x, y.
func (r *rasteriser) node(n *Node, x, y int64) {
	needsStates := r.class != nil && n.alive != n.occupied
	switch {
	case int(n.level) == r.scale: // only RasterStates comes this far
		r.dots[y*r.width+x] = n.extremes().shown(*r.class)
	case needsStates && n.level == LeafLevel && r.scale > 0:
		r.states(n.layers, x, y)
	case !needsStates && int(n.level) == r.scale+thumbnailLevel:
		r.thumbnail(n.occupiedDots&^n.aliveDots, x, y, 2)
		r.thumbnail(n.aliveDots, x, y, 1)
	case n.level == LeafLevel && len(n.layers) == 1:
		r.layer(&n.layers[0], x, y, 1)
	case n.level == LeafLevel && r.scale > 0:
		all := occupancy(n.layers)
		r.layer(&all, x, y, 2)
		r.layer(&n.layers[0], x, y, 1)
	case n.level == LeafLevel:
		for j := max(0, -y); j < min(LeafSize, r.height-y); j++ {
			for i := max(0, -x); i < min(LeafSize, r.width-x); i++ {
				r.dots[(y+j)*r.width+x+i] = layer.StateAt(n.layers, int(i), int(j))
			}
		}
	default:
		half := int64(1) << (int(n.level) - 1 - r.scale)
		for q, kid := range n.kids {
			i, j := x+half*int64(q&1), y+half*int64(q>>1)
			if kid != nil && i < r.width && j < r.height && i+half > 0 && j+half > 0 {
				r.node(kid, i, j)
			}
		}
	}
}

func (r *rasteriser) thumbnail(t thumbnail, x, y int64, value uint8) {
	visible := uint8(uint(1)<<min(8, r.width-x) - 1<<max(0, -x))
	for j := max(0, -y); j < min(8, r.height-y) && t != 0; j++ {
		start := (y+j)*r.width + x
		for marks := uint8(t>>(8*j)) & visible; marks != 0; marks &= marks - 1 {
			r.dots[start+int64(bits.TrailingZeros8(marks))] = value
		}
	}
}

func (r *rasteriser) layer(l *Layer, x, y int64, value uint8) {
	side, cells := int64(LeafSize>>r.scale), int64(1)<<r.scale
	first, last := max(0, -x), min(side, r.width-x)
	visible := uint32(uint64(1)<<(last<<r.scale) - 1<<(first<<r.scale))
	group := uint32(1)<<cells - 1
	for j := max(0, -y); j < min(side, r.height-y); j++ {
		var marks uint32
		for _, row := range l[j*cells : (j+1)*cells] {
			marks |= row
		}
		start := (y+j)*r.width + x
		for marks &= visible; marks != 0; {
			i := bits.TrailingZeros32(marks) >> r.scale
			r.dots[start+int64(i)] = value
			marks &^= group << (i << r.scale)
		}
	}
}
