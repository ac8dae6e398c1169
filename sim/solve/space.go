package solve

import (
	"vie/sim/board"
	"vie/sim/rule"
)

// neighbour returns the cell under a pin of a block, across any edge of the grid, and whether
// there is one.
func neighbour(g rule.Grid, at board.Point, pin int) (board.Point, bool) {
	at = at.Add(offset(pin))
	x, y, exists := g.Wrap(at.X, at.Y)
	return board.Point{X: x, Y: y}, exists
}

// A zone is a box with the cells around it, as far as a grid's edges let them be reached.
type zone struct {
	cells    []board.Point // the box in reading order, and then ring after ring
	distance map[board.Point]int
	ends     []int // how many cells are within each distance
}

func newZone(g rule.Grid, box board.Rect, rings int) zone {
	z := zone{distance: map[board.Point]int{}}
	for y := box.Min.Y; y <= box.Max.Y; y++ {
		for x := box.Min.X; x <= box.Max.X; x++ {
			z.add(board.Point{X: x, Y: y}, 0)
		}
	}
	z.ends = append(z.ends, len(z.cells))
	for ring, start := 1, 0; ring <= rings; ring++ {
		for _, at := range z.cells[start:] {
			for pin := range outputPin {
				if next, exists := neighbour(g, at, pin); exists {
					z.add(next, ring)
				}
			}
		}
		start, z.ends = z.ends[ring-1], append(z.ends, len(z.cells))
	}
	return z
}

func (z *zone) add(at board.Point, distance int) {
	if _, known := z.distance[at]; !known {
		z.distance[at], z.cells = distance, append(z.cells, at)
	}
}

// within returns the cells that are at most so far from the box.
func (z zone) within(distance int) []board.Point { return z.cells[:z.ends[distance]] }

// reaches reports whether a cell is at most so far from the box.
func (z zone) reaches(at board.Point, distance int) bool {
	d, known := z.distance[at]
	return known && d <= distance
}

// mask returns the cells that are at most so far from the box, as a board.
func (z zone) mask(distance int) board.Board {
	var cells board.Builder
	for _, at := range z.within(distance) {
		cells.Set(at, 1)
	}
	b, _ := cells.Board() // Problem.Check keeps the box clear of the plane's edge
	return b
}
