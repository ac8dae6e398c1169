package check

import "strings"

// sides is a set of the sides of a grid.
type sides uint8

const (
	left sides = 1 << iota
	right
	top
	bottom
	allSides = left | right | top | bottom
)

// A rim is what a program does about its outermost cells, other than to wrap.
type rim uint8

const (
	plain    rim = iota
	frozen       // it never changes them
	cleared      // it leaves them dead
	repeated     // it takes each to be its own neighbour beyond the edge
	runsOn       // its cells are one long array, so that each row runs on into the next
)

// edges are how a program treats the edges of its grid. The zero value has dead ones.
type edges struct {
	wraps sides // beyond which a cell sees the opposite side
	rim   rim
}

// usualEdges returns all that programs are known to do, the likeliest first.
func usualEdges() []edges {
	var all []edges
	for _, wraps := range []sides{0, allSides, left | top, right | bottom, left | right, top | bottom, left, right, top, bottom} {
		all = append(all, edges{wraps: wraps})
	}
	for _, missing := range []sides{left, right, top, bottom} {
		all = append(all, edges{wraps: allSides &^ missing})
	}
	return append(all, edges{wraps: left | bottom}, edges{wraps: right | top},
		edges{rim: frozen}, edges{rim: cleared}, edges{rim: repeated}, edges{rim: runsOn}, edges{allSides, runsOn})
}

// cross returns the cell that a program finds at most one step outside its grid, if any.
func (e edges) cross(x, y, width, height int) (int, int, bool) {
	switch {
	case e.rim == repeated:
		return max(0, min(x, width-1)), max(0, min(y, height-1)), true
	case e.rim == runsOn && x < 0:
		x, y = width-1, y-1
	case e.rim == runsOn && x >= width:
		x, y = 0, y+1
	}
	isBlocked := func(beyond bool, side sides) bool { return beyond && e.wraps&side == 0 }
	if isBlocked(x < 0, left) || isBlocked(x >= width, right) || isBlocked(y < 0, top) || isBlocked(y >= height, bottom) {
		return 0, 0, false
	}
	return (x + width) % width, (y + 2*height) % height, true
}

// String completes "The edges are wrong:".
func (e edges) String() string {
	switch {
	case e.rim == frozen:
		return "the outermost cells never change"
	case e.rim == cleared:
		return "the outermost cells are always dead"
	case e.rim == repeated:
		return "a cell on an edge is counted again in place of the one beyond it"
	case e.rim == runsOn:
		return "the end of each row runs on into the next"
	case e.wraps == 0:
		return "all that lies beyond them is taken to be dead"
	case e.wraps == allSides:
		return "they wrap around, as on a torus"
	}
	var names []string
	for i, name := range []string{"left", "right", "top", "bottom"} {
		if e.wraps&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return "they wrap only at the " + strings.Join(names, " and the ")
}
