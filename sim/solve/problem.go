package solve

import (
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A Question is the kind of pattern that is wanted.
type Question string

// The questions.
const (
	Still      Question = "still"
	Parent     Question = "parent"
	Oscillator Question = "oscillator"
	Ship       Question = "ship"
)

// MaxGenerations is the longest period, and the furthest that a parent may lie back.
const MaxGenerations = 1000

// A Problem is a question about a box of a board.
//
// A still life, an oscillator or a ship keeps within the box, and the cells around the box stay
// as they are. Only the last generation of a ship, which is the first one moved, may stick out.
// The pattern is not empty, and its period is its least one.
//
// A parent lies in the box, and may spread as it runs. With the cells around the box it must give
// the World's cells, as far out as it could have an effect.
type Problem struct {
	World   sim.World // the rule, the grid, and the cells in the box and around it
	Box     board.Rect
	Unknown board.Board // the cells of the box that are to be found; for a parent all are

	Question    Question
	Generations int         // the period of an oscillator or a ship, or how far back a parent lies
	Move        board.Point // how far a ship goes in its period
	// Open asks of a parent only that it give the cells within their own bounding box. A pattern
	// that has no open parent is a Garden of Eden.
	Open bool

	Symmetry []board.Orientation // about the middle of the box: every image but the pattern itself
	Least    bool                // whether to go on to the fewest live cells in generation 0
	// Unlike holds earlier answers. The next must differ from each in its cells or those beside
	// them, and so cannot be the same with something else far off.
	Unlike []board.Board
}

// CheckRule fails, and names the rule, unless the solver works with it.
func CheckRule(r rule.Rule) error {
	var why string
	switch {
	case r.Family() == rule.Ant:
		why = "is an ant"
	case r.Family() == rule.Marked:
		why = fmt.Sprintf("has marks; use %s", r.WithoutMarks())
	case r.States()-r.Delay() != 2:
		why = fmt.Sprintf("has %d states", r.States())
	case r.Reach() > 1:
		why = fmt.Sprintf("has range %d", r.Reach())
	case r.HasB0():
		why = "has B0"
	default:
		return nil
	}
	return unfitRule(r, why)
}

func unfitRule(r rule.Rule, why string) error {
	return fmt.Errorf("solving needs a rule of two states on 3×3 cells without B0, and %s %s", r, why)
}

// Check fails if the problem makes no sense. It takes no time.
func (p Problem) Check() error {
	if err := CheckRule(p.World.Rule); err != nil {
		return err
	}
	const reach = 4 * MaxGenerations // room for the arithmetic on places near the box
	switch {
	case p.Question == Parent && p.World.Board.Crop(p.Box).IsEmpty():
		return errors.New("there are no cells to find a parent of")
	case p.Box.IsEmpty() || !board.Plane().Grow(-reach).Covers(p.Box):
		return errors.New("the box is empty, or at the very edge of the plane")
	case !p.World.Extent().Covers(p.Box):
		return fmt.Errorf("a box of %dx%d does not fit on the grid %s", p.Box.Width(), p.Box.Height(), p.World.Grid)
	case p.generations() < 1 || p.generations() > MaxGenerations:
		return fmt.Errorf("the number of generations must be from 1 to %d", MaxGenerations)
	case p.Question == Ship:
		if err := p.checkShip(); err != nil {
			return err
		}
	}
	return p.checkSymmetry()
}

func (p Problem) checkShip() error {
	light := board.Span(board.Point{}, board.Point{}).Grow(int64(p.Generations))
	switch {
	case p.Move == board.Point{}:
		return errors.New("a ship must move; one that stays is an oscillator")
	case !light.Contains(p.Move):
		return fmt.Errorf("nothing moves by %d,%d in a period of %d: the limit is one cell a generation", p.Move.X, p.Move.Y, p.Generations)
	case !p.World.Extent().Covers(p.Box.Grow(1)):
		return errors.New("a ship needs open space, and the box touches the edge of the grid")
	case !p.World.Board.Crop(p.Box.Grow(2)).Clear(p.Box).IsEmpty():
		return errors.New("a ship needs open space, and there are cells within 2 of the box")
	}
	return nil
}

func (p Problem) checkSymmetry() error {
	for _, o := range p.Symmetry {
		switch {
		case o&board.Transpose != 0 && p.Box.Width() != p.Box.Height():
			return fmt.Errorf("that symmetry needs a square box, and this one is %dx%d", p.Box.Width(), p.Box.Height())
		case turned(o, p.move()) != p.move():
			return fmt.Errorf("a ship that moves by %d,%d cannot have that symmetry: only a mirror along its path", p.Move.X, p.Move.Y)
		}
	}
	return nil
}

// Widened returns the problem in a box that has more rings, as far as the grid has room. Their dead
// cells are unknown.
func (p Problem) Widened(rings int64) Problem {
	old := p.Box
	p.Box = old.Union(old.Grow(min(rings, board.Limit/2)).Intersect(p.World.Extent()))
	p.Unknown = p.Unknown.Or(board.Solid(p.Box, 1).Clear(old).Minus(p.World.Board))
	return p
}

// generations returns how many steps tie the first generation to the last.
func (p Problem) generations() int {
	if p.Question == Still {
		return 1
	}
	return p.Generations
}

// move returns how far the pattern goes in its period.
func (p Problem) move() board.Point {
	if p.Question == Ship {
		return p.Move
	}
	return board.Point{}
}

// isStill reports whether no cell ever changes, so that none is born and a delay is of no account.
func (p Problem) isStill() bool {
	return p.generations() == 1 && p.Question != Parent && p.Question != Ship
}

// isBlank reports whether nothing ties an answer to its place: no cell in the box or near it is
// known, and no edge of the grid is near.
func (p Problem) isBlank() bool {
	near := p.Box.Grow(2)
	return p.Question != Parent && p.Unknown.Crop(p.Box).Occupied() == p.Box.Area() &&
		p.World.Board.Crop(near).Clear(p.Box).IsEmpty() && p.World.Extent().Covers(near)
}

// image returns where a cell goes as the box is turned or mirrored about its middle.
func (p Problem) image(o board.Orientation, at board.Point) board.Point {
	return o.Apply(at).Sub(board.Span(o.Apply(p.Box.Min), o.Apply(p.Box.Max)).Min).Add(p.Box.Min)
}

// turned returns what becomes of a step from one cell to another.
func turned(o board.Orientation, step board.Point) board.Point {
	return o.Apply(step).Sub(o.Apply(board.Point{}))
}

const (
	engineMemory = 4 << 20 // for running answers
	// What a search takes, with room for what gini learns and for the garbage collector.
	baseBytes, bytesPerClause = 2 * engineMemory, 200
)

// checkMemory refuses a problem by its size alone, before any of it is built.
func checkMemory(p Problem, l *law, memory int64) error {
	cells := 0.0
	for t := range p.generations() {
		spread := int64(1)
		if p.Question == Parent {
			spread += int64(t)
		}
		cells += p.Box.Grow(spread).Area().Float()
	}
	const clausesPerDelay, leastClauses = 8, 20
	need := baseBytes + cells*float64(leastClauses+len(l.clauses)+clausesPerDelay*l.delay)*bytesPerClause
	if need <= float64(memory) {
		return nil
	}
	return tooLarge{fmt.Sprintf("a box of %dx%d needs about %s to solve, and the memory limit leaves %s; take a smaller box or fewer generations",
		p.Box.Width(), p.Box.Height(), humanize.IBytes(uint64(min(need, 1<<63))), humanize.IBytes(uint64(max(memory, 0))))}
}

// tooLarge is board.ErrTooLarge in words of its own.
type tooLarge struct{ text string }

func (e tooLarge) Error() string { return e.text }
func (tooLarge) Unwrap() error   { return board.ErrTooLarge }
