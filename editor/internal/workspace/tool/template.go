package tool

import (
	"fmt"
	"math/rand/v2"
	"time"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/solve"
)

// What a cell of a Template can be drawn as. The first two are also states of a board.
const (
	Dead uint8 = iota
	Alive
	Unknown
)

// MarkName returns the word for Dead, Alive or Unknown.
func MarkName(mark uint8) string {
	return [...]string{Dead: "dead", Alive: "alive", Unknown: "unknown"}[mark]
}

// NextMark goes round from Unknown to Alive to Dead.
func NextMark(mark uint8) uint8 { return [...]uint8{Unknown: Alive, Alive: Dead, Dead: Unknown}[mark] }

// DefaultSolvingTime is how long the solver searches, unless the person says otherwise.
const DefaultSolvingTime = time.Minute

// A Query is what the solver is asked about a Template.
type Query struct {
	Question    solve.Question
	Generations int         // the period, or how far back a parent lies
	Move        board.Point // of a ship, in its period
	Symmetry    SymmetryKind
	Time        time.Duration
}

// A Template is a box that lies over the board, in which cells may be unknown, together with what
// the solver has made of it. The board does not change until an answer is kept. Nor does a
// Template that a tab holds: it is replaced by a copy.
type Template struct {
	solve.Template
	ID    uint64 // the same through all its changes
	Paint uint8  // what the pen and the shapes draw
	Query Query  // the last one; its Question is "" until there has been one
	Attempt

	over   sim.World // the board that it lies on
	before *Template // what undo goes back to
	stroke uint64    // the one that made it, or 0
}

// An Attempt is what the solver has made of a Template as it is now.
type Attempt struct {
	Answers []solve.Result // the best of each search that found one; each is unlike those before
	Shown   int            // which of them shows
	Failure solve.Result   // how the search ended, if there are no Answers
	Search  uint64         // names the search that is under way; 0 if none is
}

// NewTemplate lays a picture over a world.
func NewTemplate(picture solve.Template, w sim.World) (*Template, error) {
	if err := picture.CheckFit(w); err != nil {
		return nil, err
	}
	return &Template{Template: picture, ID: rand.Uint64(), Paint: Alive, over: w}, nil
}

// TemplateOf keeps the cells that a world has in a box, and leaves the rest of the box unknown.
func TemplateOf(w sim.World, box board.Rect) (*Template, error) {
	t, err := NewTemplate(solve.Template{Box: box}, w)
	if err == nil {
		t.Alive = w.Board.Crop(box)
		t.Unknown = board.Solid(box, 1).Minus(t.Alive)
	}
	return t, err
}

// At returns what a cell of the box is drawn as.
func (t *Template) At(cell board.Point) uint8 {
	if t.Unknown.Get(cell) != 0 {
		return Unknown
	}
	return min(t.Alive.Get(cell), Alive)
}

// Toggled returns what a toggle makes of a cell.
func (t *Template) Toggled(cell board.Point) uint8 { return NextMark(t.At(cell)) }

// changed returns a copy with no Attempt, which undo takes back to t.
func (t *Template) changed() *Template {
	next, before := *t, *t
	before.Attempt = Attempt{}
	next.Attempt, next.before, next.stroke = Attempt{}, &before, 0
	return &next
}

// Drawn returns the template with the marked cells of its box made Dead, Alive or Unknown. All of
// one stroke is undone at once.
func (t *Template) Drawn(marks board.Board, as uint8, stroke uint64) *Template {
	marks = marks.Crop(t.Box).Recolour(func(uint8) uint8 { return 1 })
	next := t.changed()
	if next.stroke = stroke; stroke != 0 && stroke == t.stroke {
		next.before = t.before
	}
	next.Alive, next.Unknown = t.Alive.Minus(marks), t.Unknown.Minus(marks)
	switch as {
	case Alive:
		next.Alive = next.Alive.Or(marks)
	case Unknown:
		next.Unknown = next.Unknown.Or(marks)
	}
	return next
}

// Region returns the cells of the box that are drawn as one is, and joined to it.
func (t *Template) Region(cell board.Point) (board.Board, error) {
	return Flood(t.Alive.Or(t.Unknown.Recolour(func(uint8) uint8 { return Unknown })), cell, t.Box)
}

// Grown returns the template with more rings of the board in its box.
func (t *Template) Grown(rings int64) (*Template, error) {
	box := t.Box.Grow(min(rings, solve.MaxTemplateCells)).Intersect(t.over.Extent())
	if box == t.Box {
		return nil, fmt.Errorf("the box already covers the whole grid, of %s", words.Size(box))
	}
	return t.InBox(box)
}

// InBox returns the template in another box, which takes from the board what the old one lacks.
func (t *Template) InBox(box board.Rect) (*Template, error) {
	fresh, err := TemplateOf(t.over, box)
	if err != nil {
		return nil, err
	}
	return t.WithPicture(solve.Template{
		Box:     box,
		Alive:   fresh.Alive.Clear(t.Box).Or(t.Alive.Crop(box)),
		Unknown: fresh.Unknown.Clear(t.Box).Or(t.Unknown.Crop(box)),
	}), nil
}

// WithPicture returns the template with another box and other cells, as a change to undo.
func (t *Template) WithPicture(picture solve.Template) *Template {
	next := t.changed()
	next.Template = picture
	return next
}

// IsDrawnOn reports whether the person has changed the template.
func (t *Template) IsDrawnOn() bool { return t.before != nil }

// Undone returns the template before its last change, or nil if it has had none.
func (t *Template) Undone() *Template {
	if !t.IsDrawnOn() {
		return nil
	}
	earlier := *t.before
	earlier.Paint, earlier.Query = t.Paint, t.Query
	return &earlier
}

// Over returns the template as it lies on a world that may have changed. It takes up the cells that
// have come or gone in its box, and drops its Attempt if any change could bear on that. The
// template may be nil.
func (t *Template) Over(w sim.World) *Template {
	if t == nil {
		return nil
	}
	old, next := t.over, *t
	next.over = w
	near := t.Box.Grow(2 * int64(max(1, t.Query.Generations)))
	if !w.Extent().Covers(near) { // it may go on across an edge
		near = board.Plane()
	}
	if old.Rule == w.Rule && old.Grid == w.Grid && old.Board.Crop(near).Equal(w.Board.Crop(near)) {
		return &next
	}
	cells := w.Board.Crop(t.Box)
	changed := old.Board.Crop(t.Box).Diff(cells).Recolour(func(uint8) uint8 { return 1 })
	next.Alive = t.Alive.Minus(changed).Or(cells.And(changed))
	next.Unknown = t.Unknown.Or(changed).Minus(next.Alive)
	next.Attempt = Attempt{}
	return &next
}

// Asking returns the template with a new question, and so with no Attempt.
func (t *Template) Asking(q Query) *Template {
	next := *t
	next.Query, next.Attempt = q, Attempt{}
	return &next
}

// IsAttempted reports whether the solver has been put to the template as it is now.
func (a Attempt) IsAttempted() bool {
	return a.Search != 0 || len(a.Answers) > 0 || a.Failure.Verdict != ""
}

// Problem returns what the solver is given for an answer that is unlike some of the earlier ones.
func (t *Template) Problem(earlier int) solve.Problem {
	q := t.Query
	p := solve.Problem{
		World: t.over, Box: t.Box, Unknown: t.Unknown,
		Question: q.Question, Generations: q.Generations, Move: q.Move, Symmetry: q.Symmetry.Orientations(), Least: true,
	}
	p.World.Board = p.World.Board.Clear(t.Box).Or(t.Alive)
	for _, answer := range t.Answers[:earlier] {
		p.Unlike = append(p.Unlike, answer.Cells)
	}
	return p
}

// HasAnswer reports whether an answer shows. The template may be nil.
func (t *Template) HasAnswer() bool { return t != nil && len(t.Answers) > 0 }

// Cells returns what shows in the box: the answer, or else the cells that are known to be alive.
func (t *Template) Cells() board.Board {
	if t.HasAnswer() {
		return t.Answers[t.Shown].Cells
	}
	return t.Alive
}

// Found returns the live cells that the solver has put there. A parent is all its work.
func (t *Template) Found() board.Board {
	if t.HasAnswer() && t.Query.Question == solve.Parent {
		return t.Cells().Living()
	}
	return t.Cells().Living().Minus(t.Alive)
}

// Open returns the cells that show as unknown. There are none in an answer, nor in a pattern while
// its parent is sought.
func (t *Template) Open() board.Board {
	if t.HasAnswer() || t.Query.Question == solve.Parent && t.Search != 0 {
		return board.Board{}
	}
	return t.Unknown
}

// Clashing returns the live cells among those that are known to rule out every answer.
func (t *Template) Clashing() board.Board {
	if t.Failure.Obstacle != solve.Clash {
		return board.Board{}
	}
	return t.Placed(t.over).Board.Crop(t.Failure.Clash)
}

// Placed returns a world with what shows in the box.
func (t *Template) Placed(w sim.World) sim.World {
	w.Board = w.Board.Clear(t.Box).Or(t.Cells())
	return w
}

// Kept returns a world with the answer. A parent of the whole board lies in an earlier generation.
func (t *Template) Kept(w sim.World) sim.World {
	if t.Query.Question == solve.Parent && w.Board.Clear(t.Box).IsEmpty() {
		w.Generation = max(-board.Limit, w.Generation-int64(t.Query.Generations))
	}
	return t.Placed(w)
}

// StateAt names what shows in a cell of the box.
func (t *Template) StateAt(cell board.Point) string {
	if t.Open().Get(cell) != 0 {
		return MarkName(Unknown)
	}
	return words.State(t.over.Rule, t.Cells().Get(cell))
}

// Describe says in a few words how the template stands.
func (t *Template) Describe() string {
	size := words.Size(t.Box)
	switch {
	case t.HasAnswer() && t.Answers[t.Shown].Verdict == solve.Least:
		return fmt.Sprintf("answer %d, %s, the least", t.Shown+1, words.Cells(t.Cells().Alive()))
	case t.HasAnswer():
		return fmt.Sprintf("answer %d, %s, best so far", t.Shown+1, words.Cells(t.Cells().Alive()))
	case t.Failure.Obstacle == solve.GardenOfEden:
		return "a Garden of Eden"
	case t.Failure.Obstacle != "":
		return "none in any box"
	case t.Failure.Verdict != "":
		return fmt.Sprintf("%s box, %s", size, t.Failure.Verdict)
	}
	return fmt.Sprintf("%s box, %s unknown", size, words.Count(t.Unknown.Occupied()))
}
