package board

// A Heading is one of the four ways that an ant can face, counted clockwise.
type Heading uint8

// The headings.
const (
	North Heading = iota
	East
	South
	West
)

// String returns N, E, S or W.
func (h Heading) String() string { return string("NESW"[h&3]) }

// Step returns the move of one cell forward.
func (h Heading) Step() Point { return [...]Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}[h&3] }

// An Ant stands on a cell of a board and faces one way.
type Ant struct {
	At      Point
	Heading Heading
}
