package tool

import (
	"fmt"
	"slices"
	"strings"

	"vie/sim/board"
)

// A SymmetryKind is one way to repeat what is drawn. The zero kind repeats nothing.
type SymmetryKind int

type symmetryFacts struct {
	name, doing string
	images      []board.Orientation
}

// symmetries is indexed by SymmetryKind.
var symmetries = []symmetryFacts{
	{"none", "No symmetry", nil},
	{"x", "Mirroring left to right", []board.Orientation{board.MirrorX}},
	{"y", "Mirroring top to bottom", []board.Orientation{board.MirrorY}},
	{"both", "Mirroring both ways", []board.Orientation{board.MirrorX, board.MirrorY, board.HalfTurn}},
	{"rotate2", "Rotating by halves", []board.Orientation{board.HalfTurn}},
	{"rotate4", "Rotating by quarters", []board.Orientation{board.Clockwise, board.HalfTurn, board.Anticlockwise}},
	{"diagonal", "Mirroring along the falling diagonal", []board.Orientation{board.Transpose}},
	{"antidiagonal", "Mirroring along the rising diagonal", []board.Orientation{antitranspose}},
	{"diagonals", "Mirroring along both diagonals", []board.Orientation{board.Transpose, antitranspose, board.HalfTurn}},
	{"eight", "Repeating all eight ways", []board.Orientation{
		board.MirrorX, board.MirrorY, board.HalfTurn, board.Clockwise, board.Anticlockwise, board.Transpose, antitranspose,
	}},
}

const antitranspose = board.Transpose | board.HalfTurn

// SymmetryNames returns the name of each kind, in order.
func SymmetryNames() []string {
	var names []string
	for _, facts := range symmetries {
		names = append(names, facts.name)
	}
	return names
}

// ParseSymmetry reads one of the SymmetryNames, in any case.
func ParseSymmetry(name string) (SymmetryKind, error) {
	kind := slices.Index(SymmetryNames(), strings.ToLower(name))
	if kind < 0 {
		return 0, fmt.Errorf("%q is not one of %s", name, strings.Join(SymmetryNames(), ", "))
	}
	return SymmetryKind(kind), nil
}

// Meaning says what the kind does, as the start of a sentence.
func (k SymmetryKind) Meaning() string { return symmetries[k].doing }

// Orientations returns how a pattern is turned or mirrored to give each of its other images.
func (k SymmetryKind) Orientations() []board.Orientation { return symmetries[k].images }

func (k SymmetryKind) String() string { return symmetries[k].name }

// Next returns the kind that follows, and after the last the zero kind.
func (k SymmetryKind) Next() SymmetryKind { return (k + 1) % SymmetryKind(len(symmetries)) }

// A Symmetry repeats what is drawn about an axis.
type Symmetry struct {
	Kind    SymmetryKind
	axis    board.Point
	between board.Point // 1 where the axis lies half a cell further on, between cells
}

// WithKind returns another kind of symmetry about the same axis, or about the cursor
// if there was none.
func (s Symmetry) WithKind(kind SymmetryKind, cursor board.Point) Symmetry {
	if s.Kind == 0 {
		s = Symmetry{axis: cursor}
	}
	s.Kind = kind
	if s.swapsAxes() {
		s.between.Y = s.between.X
	}
	return s
}

// WithAxis moves the axis to the cursor or, if it is there already, to the next place
// between cells.
func (s Symmetry) WithAxis(cursor board.Point) Symmetry {
	if s.axis != cursor {
		s.axis = cursor
		return s
	}
	places := []board.Point{{}, {X: 1, Y: 1}, {X: 1}, {Y: 1}}
	if s.swapsAxes() {
		places = places[:2]
	}
	s.between = places[(slices.Index(places, s.between)+1)%len(places)]
	return s
}

// swapsAxes reports whether an image exchanges x and y. Cells then land on cells only
// if the axis is in the middle of a cell, or on its corner.
func (s Symmetry) swapsAxes() bool {
	return slices.ContainsFunc(symmetries[s.Kind].images, func(o board.Orientation) bool { return o&board.Transpose != 0 })
}

// image returns where p goes, and whether that is on the plane.
func (s Symmetry) image(o board.Orientation, p board.Point) (board.Point, bool) {
	offset := o.Apply(p.Sub(s.axis))
	// Apply mirrors about the near edge of the axis cell, not its middle or far edge.
	if o&board.MirrorX != 0 {
		offset.X += 1 + s.between.X
	}
	if o&board.MirrorY != 0 {
		offset.Y += 1 + s.between.Y
	}
	onPlane := board.Plane().Shift(board.Point{}.Sub(s.axis)).Contains(offset)
	return s.axis.Add(offset), onPlane
}

// ImagesOf returns the other cells that drawing on p would draw on.
func (s Symmetry) ImagesOf(p board.Point) []board.Point {
	var images []board.Point
	for _, o := range symmetries[s.Kind].images {
		image, onPlane := s.image(o, p)
		if onPlane {
			images = append(images, image)
		}
	}
	return images
}

// Images returns the marks with their images. One that would leave the plane is left out.
func (s Symmetry) Images(marks board.Board) board.Board {
	box, occupied := marks.Bounds()
	if !occupied {
		return marks
	}
	all := marks
	for _, o := range symmetries[s.Kind].images {
		first, firstFits := s.image(o, box.Min)
		last, lastFits := s.image(o, box.Max)
		image, err := marks.Orient(o, box, board.Span(first, last).Min)
		if err == nil && firstFits && lastFits {
			all = all.Or(image)
		}
	}
	return all
}

// Describe says what the symmetry does, and where its axis is.
func (s Symmetry) Describe() string {
	doing := symmetries[s.Kind].doing
	if s.Kind == 0 {
		return doing
	}
	return fmt.Sprintf("%s about %s,%s", doing, halves(s.axis.X, s.between.X), halves(s.axis.Y, s.between.Y))
}

// halves writes whole + half/2, where half is 0 or 1.
func halves(whole, half int64) string {
	switch {
	case half == 0:
		return fmt.Sprint(whole)
	case whole < 0:
		return fmt.Sprintf("-%d.5", -whole-1)
	}
	return fmt.Sprintf("%d.5", whole)
}
