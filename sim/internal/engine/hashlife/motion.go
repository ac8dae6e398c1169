package hashlife

import (
	"unsafe"

	"vie/sim/board"
	"vie/sim/internal/memory"
)

// A glider moves by one cell along a diagonal in this many generations.
const gliderPeriod = 4

// headings is a set of the four diagonal directions.
type headings uint8

const (
	northWest headings = 1 << iota
	southEast
	northEast
	southWest

	northward = northWest | northEast
	southward = southWest | southEast
	falling   = northWest | southEast // the diagonal that falls from left to right
	rising    = northEast | southWest
)

// moves gives the step of each heading, in the order of their bits.
var moves = [4]struct{ dx, dy int }{{-1, -1}, {1, 1}, {1, -1}, {-1, 1}}

// A motion says that a square moves as one body, as gliders in a stream do. After
// gliderPeriod generations, all that its own cells decide is the square itself, moved one
// cell in each of the headings. By induction it goes on so for the whole of a leap, and no
// cell that can reach the result ever leaves its lanes.
type motion struct {
	headings headings // none if the square does anything else
	// The lanes that its cells use, from its north-west corner: x - y, which stays the same
	// going north-west or south-east, and x + y for the other diagonal.
	falling, rising laneSet
}

var motionOfNothing = motion{headings: northward | southward}

// maxMotionLevel keeps lanes, and the gaps between them, within 32 bits.
const maxMotionLevel = 30

// passes reports whether cells with the motion m never meet those with the motion other.
func (m *motion) passes(other *motion) bool {
	return m.headings&falling != 0 && other.headings&falling != 0 && m.falling.clearOf(&other.falling) ||
		m.headings&rising != 0 && other.headings&rising != 0 && m.rising.clearOf(&other.rising)
}

// A motionTable remembers the motions of nodes. Many nodes share each.
type motionTable struct {
	byNode   memory.Array[uint32] // places in distinct, or 0 where none is known
	distinct []motion
	places   map[motion]uint32
}

// These places in a motionTable are fixed.
const (
	unmeasured = iota
	notMoving
)

func (t *motionTable) reset() {
	t.byNode.Free()
	*t = motionTable{}
}

func (t *motionTable) bytes() int64 {
	const copies = 4 // in a slice and a map, which both have room to grow
	return t.byNode.Bytes() + int64(len(t.distinct))*copies*int64(unsafe.Sizeof(motion{}))
}

// place returns where a motion is kept.
func (t *motionTable) place(m *motion) uint32 {
	if t.distinct == nil {
		t.distinct, t.places = make([]motion, notMoving+1), map[motion]uint32{}
	}
	if m.headings == 0 {
		return notMoving
	}
	place, known := t.places[*m]
	if !known {
		place = uint32(len(t.distinct))
		t.distinct, t.places[*m] = append(t.distinct, *m), place
	}
	return place
}

// motionOf returns the motion of a node, which the caller must not change.
func (e *Engine) motionOf(n id, level int) *motion {
	t := &e.motions
	if int(n) < len(t.byNode.Items) && t.byNode.Items[n] != unmeasured {
		return &t.distinct[t.byNode.Items[n]]
	}
	var m motion
	switch {
	case n == 0:
		m = motionOfNothing
	case level == e.baseLevel:
		k := &e.nodes.Items[n].kids
		m = e.film([4]*board.Layer{e.rowsOf(k[0]), e.rowsOf(k[1]), e.rowsOf(k[2]), e.rowsOf(k[3])}).motion()
	case level <= maxMotionLevel:
		m = e.motionOfParts(n, level)
	}
	if int(n) >= len(t.byNode.Items) {
		e.checkRoom(4 * int64(len(e.nodes.Items)-len(t.byNode.Items)))
		t.byNode.Resize(len(e.nodes.Items), int(e.limit)/int(unsafe.Sizeof(node{})))
	}
	t.byNode.Items[n] = t.place(&m)
	return &t.distinct[t.byNode.Items[n]]
}

// motionOfParts joins the motions of a node's nine squares, which overlap by enough to
// decide all that the node does.
func (e *Engine) motionOfParts(n id, level int) motion {
	e.poll()
	m := motionOfNothing
	for _, kid := range e.nodes.Items[n].kids { // most nodes fail here, and need no nine
		m.headings &= e.motionOf(kid, level-1).headings
		if m.headings == 0 {
			return motion{}
		}
	}
	var nine [9]id
	e.overlap(nine[:], n)
	for i, part := range nine {
		p, x, y := e.motionOf(part, level-1), int32(i%3)<<(level-2), int32(i/3)<<(level-2)
		m.headings &= p.headings
		if m.headings == 0 {
			return motion{}
		}
		if m.headings&falling != 0 {
			m.falling.addAll(&p.falling, x-y)
		}
		if m.headings&rising != 0 {
			m.rising.addAll(&p.rising, x+y)
		}
	}
	return m
}
