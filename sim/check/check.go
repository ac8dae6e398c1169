// Package check judges the generations that somebody's own program has printed. It finds the
// first wrong step, and names the usual mistake that explains the whole run, if one does.
//
// What is right comes from sim's engines. The mistakes come from a small program of the kind
// that a student writes, with a switch for each. The package knows nothing of files or words.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A Picture is one generation as a program gave it.
type Picture struct {
	Generation int64
	Cells      board.Board
	Frame      *board.Rect // with its dead margins; nil if it has no size, as a list of coordinates
}

// A Run is what a program gave, and what it was meant to do.
type Run struct {
	Pictures []Picture // by rising generation
	Rule     rule.Rule
	// Grid, if set, is the only one that is right. Otherwise the pictures may have dead
	// edges, be a torus, or be a window on the plane.
	Grid   *rule.Grid
	Memory int64 // 0 for sim's default
}

// A Verdict is what Check found.
type Verdict struct {
	Rule rule.Rule
	// Grids are all those on which the run is right, or else the one that it is judged on.
	Grids    []rule.Grid
	Frame    board.Rect // where the pictures lie on the boards of the Steps
	IsWindow bool       // whether the pictures leave out what lies beyond the Frame
	Steps    []Step     // from the first picture to the last, or to the first that is wrong
	Fault    *Fault     // nil if the run is right
}

// A Step is one picture beside what the rule gives. If the program never shows a nascent
// or a dying cell, Expected has none either.
type Step struct {
	Generation    int64
	Expected, Got board.Board
	Wrong         board.Board // not empty where they disagree
}

// A Fault is the first wrong picture of a run.
type Fault struct {
	Generation int64
	WrongCells int64
	First      Cell
	Mistake
}

// A Cell is one that is wrong.
type Cell struct {
	Row, Column   int64 // in its picture, from 0
	At            board.Point
	Expected, Got uint8
	Around        [3][3]uint8 // the cell and its neighbours, one generation before
	Neighbours    int         // how many of those the rule counts as alive
	Becomes       uint8       // Expected, but in a state that the pictures may not show
}

// Check judges a run. It fails if that cannot be done, and never because the run is wrong.
func Check(ctx context.Context, run Run) (Verdict, error) {
	if err := run.validate(); err != nil {
		return Verdict{}, err
	}
	run.Memory = cmp.Or(run.Memory, sim.DefaultMemory())
	j := &judge{ctx: ctx, run: run, stepper: sim.NewStepper(run.Memory / 2)}
	defer j.stepper.Close()
	trials := j.tryAll(run.Pictures)
	if j.err != nil {
		return Verdict{}, j.err
	}
	best := trials[0]
	verdict := Verdict{Rule: run.Rule}
	if best.isRight() {
		for _, t := range trials {
			if t.isRight() && t.film == best.film {
				verdict.Grids = append(verdict.Grids, t.grid)
			}
		}
	} else {
		var mistake Mistake
		best, mistake = j.diagnose(trials)
		verdict.Grids, verdict.Fault = []rule.Grid{best.grid}, j.faultOf(best, mistake)
	}
	verdict.Frame, verdict.IsWindow, verdict.Steps = best.film.frame, best.film.isWindow, best.steps
	return verdict, j.err
}

func (run Run) validate() error {
	switch {
	case len(run.Pictures) < 2:
		return errors.New("there is only one generation, and a check needs at least two")
	case run.Rule.Family() == rule.Ant:
		return errors.New("an ant's run cannot be checked, since a picture does not show its heading")
	case run.Rule.Alternates() || strings.HasPrefix(run.Rule.String(), "B0"):
		return errors.New("a rule with B0 cannot be checked, since vie runs it on inverted cells")
	}
	for i, p := range run.Pictures[1:] {
		if before := run.Pictures[i].Generation; p.Generation <= before {
			return fmt.Errorf("generation %d comes after generation %d", p.Generation, before)
		}
	}
	return nil
}

// A judge checks one run. After its first error, all that it tries comes out wrong.
type judge struct {
	ctx     context.Context
	run     Run
	stepper *sim.Stepper
	err     error
}

func (j *judge) advance(w sim.World, generations int64) sim.World {
	if j.err != nil || generations == 0 {
		return w
	}
	next, err := j.stepper.Advance(j.ctx, w, generations)
	j.err = err
	return next
}

// stopped reports whether there is no point in going on.
func (j *judge) stopped() bool {
	j.err = cmp.Or(j.err, j.ctx.Err())
	return j.err != nil
}

// A trial is a film held against the rule on one grid, as far as its first wrong picture.
type trial struct {
	film    *film
	grid    rule.Grid
	steps   []Step
	lastOne sim.World // the truth at the last picture that was right, with all its states
}

func (t trial) last() Step    { return t.steps[len(t.steps)-1] }
func (t trial) isRight() bool { return t.last().Wrong.IsEmpty() }

// tryAll returns a trial for each way to lay out the pictures and each grid, the nearest
// to right first.
func (j *judge) tryAll(pictures []Picture) []trial {
	var trials []trial
	for _, f := range j.filmsOf(pictures) {
		for _, grid := range f.grids {
			trials = append(trials, j.try(f, grid))
		}
	}
	slices.SortStableFunc(trials, func(a, b trial) int {
		return cmp.Or(cmp.Compare(len(b.steps), len(a.steps)), a.last().Wrong.Occupied().Compare(b.last().Wrong.Occupied()))
	})
	return trials
}

// try runs from the first picture, and not from each, since a picture may not show all
// that decides the next: nascent cells, or what lies outside a window.
func (j *judge) try(f *film, grid rule.Grid) trial {
	w := f.start(j.run.Rule, grid)
	t := trial{film: f, grid: grid, steps: []Step{f.compare(0, w)}}
	for i := 1; i < len(f.boards) && t.isRight() && !j.stopped(); i++ {
		t.lastOne, w = w, j.advance(w, f.gap(i))
		t.steps = append(t.steps, f.compare(i, w))
	}
	return t
}

func (j *judge) faultOf(t trial, mistake Mistake) *Fault {
	step, index := t.last(), len(t.steps)-1
	at, _ := step.Wrong.First()
	place := at.Sub(t.film.corners[index])
	cell := Cell{Row: place.Y, Column: place.X, At: at, Expected: step.Expected.Get(at), Got: step.Got.Get(at)}
	if index == 0 { // it has a state that the rule lacks
		return &Fault{step.Generation, step.Wrong.Occupied().Int64(), cell, mistake}
	}
	before, r := j.advance(t.lastOne, t.film.gap(index)-1), j.run.Rule
	cell.Becomes = j.advance(before, 1).Board.Get(at)
	var block rule.Block
	for i := range int64(9) {
		x, y, exists := t.grid.Wrap(at.X+i%3-1, at.Y+i/3-1)
		if exists {
			cell.Around[i/3][i%3] = before.Board.Get(board.Point{X: x, Y: y})
		}
		block <<= 1
		if r.State(cell.Around[i/3][i%3]).Alive {
			block |= 1
		}
	}
	cell.Neighbours = moore.count(block)
	if r.UsesBlocks() {
		cell.Neighbours = r.Neighbours(block)
	}
	return &Fault{step.Generation, step.Wrong.Occupied().Int64(), cell, mistake}
}
