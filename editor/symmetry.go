package editor

import (
	"fmt"
	"slices"
	"strings"

	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/sim/board"
)

// A symmetry repeats what is drawn about an axis.
type symmetry struct {
	kind    int // its place in symmetryNames
	axis    board.Point
	between board.Point // 1 where the axis lies half a cell further on, between cells
}

func symmetryNames() []string { return []string{"none", "x", "y", "both", "rotate2", "rotate4"} }

func (s symmetry) orientations() []board.Orientation {
	return [][]board.Orientation{
		nil, {board.MirrorX}, {board.MirrorY}, {board.MirrorX, board.MirrorY, board.HalfTurn},
		{board.HalfTurn}, {board.Clockwise, board.HalfTurn, board.Anticlockwise},
	}[s.kind]
}

func (s symmetry) turnsByQuarters() bool { return slices.Contains(s.orientations(), board.Clockwise) }

// image returns where p goes, and whether that is on the plane.
func (s symmetry) image(o board.Orientation, p board.Point) (board.Point, bool) {
	d := o.Apply(p.Sub(s.axis))
	// Apply mirrors about the near edge of the axis cell, not its middle or far edge.
	if o&board.MirrorX != 0 {
		d.X += 1 + s.between.X
	}
	if o&board.MirrorY != 0 {
		d.Y += 1 + s.between.Y
	}
	return s.axis.Add(d), board.Plane().Shift(board.Point{}.Sub(s.axis)).Contains(d)
}

// images returns the marks with their images. One that would leave the plane is left out.
func (s symmetry) images(marks board.Board) board.Board {
	box, occupied := marks.Bounds()
	all := marks
	for _, o := range s.orientations() {
		first, firstFits := s.image(o, box.Min)
		last, lastFits := s.image(o, box.Max)
		if image, err := marks.Orient(o, box, board.Span(first, last).Min); err == nil && occupied && firstFits && lastFits {
			all = all.Or(image)
		}
	}
	return all
}

// draw shows the images of the cursor.
func (s symmetry) draw(c *canvas, a widget.Area) {
	for _, o := range s.orientations() {
		if image, fits := s.image(o, c.cursor); fits && c.e.world().Extent().Contains(image) {
			c.drawMark(a, image, "{}", c.e.theme.Accent)
		}
	}
}

func (s symmetry) describe() string {
	half := func(v, between int64) string {
		switch {
		case between == 0:
			return fmt.Sprint(v)
		case v < 0:
			return fmt.Sprintf("-%d.5", -v-1)
		}
		return fmt.Sprintf("%d.5", v)
	}
	what := []string{"", "Mirroring left to right", "Mirroring top to bottom", "Mirroring both ways", "Rotating by halves", "Rotating by quarters"}
	return fmt.Sprintf("%s about %s,%s", what[s.kind], half(s.axis.X, s.between.X), half(s.axis.Y, s.between.Y))
}

func (e *editor) setSymmetry(name string) error {
	s, names := &e.brush.symmetry, symmetryNames()
	kind := (s.kind + 1) % len(names)
	if name != "" {
		if kind = slices.Index(names, name); kind < 0 {
			return fmt.Errorf("no symmetry %q; there are %s", name, strings.Join(names, ", "))
		}
	}
	if s.kind == 0 {
		s.axis, s.between = e.canvas.cursor, board.Point{}
	}
	if s.kind = kind; s.turnsByQuarters() {
		s.between.Y = s.between.X // only then do quarter turns take cells to cells
	}
	if kind == 0 {
		e.status.say("No symmetry")
	} else {
		e.status.say("%s; %s moves the axis", s.describe(), e.keys.first("axis"))
	}
	return nil
}

func (e *editor) moveAxis() error {
	s := &e.brush.symmetry
	places := []board.Point{{}, {X: 1, Y: 1}, {X: 1}, {Y: 1}}
	switch {
	case s.kind == 0:
		return fmt.Errorf("there is no symmetry yet; %s starts one at %s", e.keys.first("symmetry"), words.Point(e.canvas.cursor))
	case s.axis != e.canvas.cursor:
		s.axis = e.canvas.cursor
	case s.turnsByQuarters():
		places = places[:2]
		fallthrough
	default:
		s.between = places[(slices.Index(places, s.between)+1)%len(places)]
	}
	e.status.say("%s", s.describe())
	return nil
}
