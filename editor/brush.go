package editor

import (
	"fmt"
	"math"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A brush is how cells get drawn.
type brush struct {
	paint    uint8 // the state that it draws; 0 erases
	penDown  bool
	stroke   uint64 // numbers the strokes, each of which is undone as one
	shape    shape
	anchor   board.Point // where the shape started
	symmetry symmetry
}

// paints returns how many states can be drawn. Nascent cells cannot.
func paints(r rule.Rule) int { return r.States() - r.Delay() }

func (b *brush) refresh(r rule.Rule) {
	if int(b.paint) >= paints(r) {
		b.paint = 1
	}
}

func (e *editor) nextPaint() {
	b, r := &e.brush, e.world().Rule
	switch b.paint = uint8((int(b.paint) + 1) % paints(r)); {
	case b.paint == 0:
		e.status.say("The pen and the shapes now erase")
	case r.IsAnt():
		e.status.say("Painting colour %d", b.paint)
	case b.paint == 1:
		e.status.say("Drawing live cells")
	default:
		e.status.say("Drawing dying cells, in state %d", b.paint)
	}
}

// mark gives a state to the marked cells, and to their symmetric images.
func (e *editor) mark(c sim.Change, marks board.Board, state uint8) error {
	marks = e.brush.symmetry.images(marks)
	return e.edit(c, func(w sim.World) (sim.World, error) {
		if state == 0 || int(state) >= paints(w.Rule) {
			w.Board = w.Board.Minus(marks)
		} else {
			w.Board = w.Board.Or(marks.Recolour(func(uint8) uint8 { return state }))
		}
		return w, nil
	})
}

// toggled returns the state that a toggle gives to the cell at p.
func (e *editor) toggled(p board.Point) uint8 {
	paint := max(1, e.brush.paint)
	if e.world().Board.Get(p) == paint {
		return 0
	}
	return paint
}

// toggleCell answers in the cell itself, which keeps it to a few bytes on the link.
func (e *editor) toggleCell() error {
	at := e.canvas.cursor
	e.canvas.zoomToCells()
	return e.mark(sim.Change{Label: "toggle"}, board.Board{}.Set(at, 1), e.toggled(at))
}

func (e *editor) togglePen() error {
	b := &e.brush
	if b.penDown = !b.penDown; !b.penDown {
		e.status.say("Pen up")
		return nil
	}
	b.stroke++
	e.canvas.zoomToCells()
	e.status.say("Pen down: moving draws, and %s lifts it", e.keys.first("pen"))
	return e.stroke(e.canvas.cursor, e.canvas.cursor, b.paint, b.stroke)
}

func (e *editor) stroke(from, to board.Point, state uint8, stroke uint64) error {
	marks, err := line.marks(from, to)
	if err != nil {
		return err
	}
	return e.mark(sim.Change{Label: "stroke", Stroke: stroke}, marks, state)
}

// A shape is drawn between two cells.
type shape string

const (
	noShape   shape = ""
	line      shape = "line"
	rectangle shape = "rectangle"
	filled    shape = "filled rectangle"
)

// maxSlant bounds a line that must be drawn cell by cell, on every frame.
const maxSlant = 1 << 14

func (s shape) marks(from, to board.Point) (board.Board, error) {
	box := board.Span(from, to)
	switch {
	case s == noShape:
		return board.Board{}, nil
	case s == rectangle:
		return board.Solid(box, 1).Clear(box.Grow(-1)), nil
	case s == filled || box.Width() == 1 || box.Height() == 1:
		return board.Solid(box, 1), nil
	}
	steps, d := max(box.Width(), box.Height())-1, to.Sub(from)
	if steps >= maxSlant {
		return board.Board{}, fmt.Errorf("a slanting line is at most %s cells long", words.Int(maxSlant))
	}
	nearest := func(distance, step int64) int64 { return int64(math.Round(float64(distance*step) / float64(steps))) }
	var cells board.Builder
	for i := range steps + 1 {
		cells.Set(from.Add(board.Point{X: nearest(d.X, i), Y: nearest(d.Y, i)}), 1)
	}
	return cells.Board()
}

func shapeKey(s shape) runner {
	return func(e *editor, _ input) error {
		b := &e.brush
		if b.shape == s {
			return e.drawShape()
		}
		if b.shape == noShape {
			b.anchor = e.canvas.cursor
		}
		e.setAside()
		b.shape, b.penDown = s, false
		e.status.say("A %s from %s: move to its other end", s, words.Point(b.anchor))
		return nil
	}
}

func (e *editor) shapeMarks() (board.Board, error) {
	return e.brush.shape.marks(e.brush.anchor, e.canvas.cursor)
}

func (e *editor) drawShape() error {
	marks, err := e.shapeMarks()
	if err != nil {
		return err
	}
	drawn := e.brush.shape
	e.brush.shape = noShape
	e.status.say("%s a %s of %s", map[bool]string{true: "Erased", false: "Drew"}[e.brush.paint == 0], drawn, words.Cells(marks.Occupied()))
	return e.mark(sim.Change{Label: string(drawn)}, marks, e.brush.paint)
}

func (e *editor) dropShape() {
	e.status.say("Gave up the %s", e.brush.shape)
	e.brush.shape = noShape
}
