package circuit

import (
	"math"

	"vie/sim/board"
)

// Cells that are further apart than this, along a row or a column, cannot affect each other.
const clearance = 2

// A hull is an octagon around some cells: the least and the most that they have of x, y,
// x+y and x-y. It fits a glider's lane closely, and two hulls are compared in a few steps.
type hull struct{ least, most [4]int64 }

func measures(p board.Point) [4]int64 { return [4]int64{p.X, p.Y, p.X + p.Y, p.X - p.Y} }

func hullOf(cells ...board.Point) hull {
	const vast = math.MaxInt64 / 2
	h := hull{[4]int64{vast, vast, vast, vast}, [4]int64{-vast, -vast, -vast, -vast}}
	for _, cell := range cells {
		h = h.with(hull{measures(cell), measures(cell)})
	}
	return h
}

func (h hull) with(other hull) hull {
	for i := range h.least {
		h.least[i], h.most[i] = min(h.least[i], other.least[i]), max(h.most[i], other.most[i])
	}
	return h
}

func (h hull) shifted(by board.Point) hull {
	for i, d := range measures(by) {
		h.least[i] += d
		h.most[i] += d
	}
	return h
}

// isNear reports whether cells of the two hulls may affect each other.
func (h hull) isNear(other hull) bool {
	for i, gap := range [...]int64{clearance, clearance, 2 * clearance, 2 * clearance} {
		if h.least[i] > other.most[i]+gap || other.least[i] > h.most[i]+gap {
			return false
		}
	}
	return true
}

// laneHull returns the hull of a ship's way, from its Time on for so many periods.
func laneHull(s Signal, laps int64) hull {
	var cells []board.Point
	for _, phase := range s.phases {
		cells = append(cells, pointsOf(phase)...)
	}
	h := hullOf(cells...)
	return h.with(h.shifted(times(s.Heading, laps)))
}

var gliderHulls = [...]hull{laneHull(gliders[0], 0), laneHull(gliders[1], 0), laneHull(gliders[2], 0), laneHull(gliders[3], 0)}

// lane returns the hull of the glider's way, between two numbers of periods from its time.
func (g glider) lane(first, last int64) hull {
	h := gliderHulls[g.direction]
	return h.shifted(g.after(first).nose).with(h.shifted(g.after(last).nose))
}

// A patch is cells that other things must keep clear of.
type patch struct {
	hull  hull
	cells []board.Point
}

func patchOf(cells []board.Point) patch { return patch{hullOf(cells...), cells} }

func pointsOf(b board.Board) (cells []board.Point) {
	for at := range b.Cells() {
		cells = append(cells, at)
	}
	return cells
}

// patchesOf cuts a board into squares, so that each has a close hull.
func patchesOf(b board.Board) (patches []patch) {
	squares := map[board.Point][]board.Point{}
	for at := range b.Cells() {
		square := board.Point{X: at.X >> 5, Y: at.Y >> 5}
		squares[square] = append(squares[square], at)
	}
	for _, cells := range squares {
		patches = append(patches, patchOf(cells))
	}
	return patches
}

// isNear reports whether the patch, once it is moved, has a cell near a hull.
func (p patch) isNear(by board.Point, h hull) bool {
	if h = h.shifted(times(by, -1)); !p.hull.isNear(h) {
		return false
	}
	for _, cell := range p.cells {
		if h.isNear(hull{measures(cell), measures(cell)}) {
			return true
		}
	}
	return false
}

// A halo is the cells that are near those of a patch.
type halo struct {
	box    board.Rect
	isNear []bool // in reading order
}

func haloOf(p patch) halo {
	box := board.Span(board.Point{X: p.hull.least[0], Y: p.hull.least[1]}, board.Point{X: p.hull.most[0], Y: p.hull.most[1]}).Grow(clearance)
	h := halo{box, make([]bool, box.Width()*box.Height())}
	for _, cell := range p.cells {
		const side = 2*clearance + 1
		for i := range int64(side * side) {
			h.isNear[h.index(cell.Add(board.Point{X: i%side - clearance, Y: i/side - clearance}))] = true
		}
	}
	return h
}

func (h halo) index(p board.Point) int64 { return (p.Y-h.box.Min.Y)*h.box.Width() + p.X - h.box.Min.X }

func (h halo) has(p board.Point) bool { return h.box.Contains(p) && h.isNear[h.index(p)] }
