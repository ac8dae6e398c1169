package editor

import (
	"context"
	"fmt"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

// reshape edits the selection, or else the whole pattern, and says what it did.
func (e *editor) reshape(label, done string, change func(sim.World, board.Rect) sim.World) error {
	r, err := e.subject()
	if err != nil {
		return err
	}
	whole := !e.selection.on
	err = e.edit(sim.Change{Label: label}, func(w sim.World) (sim.World, error) {
		if whole {
			r, _ = w.Bounds() // a run may have moved it since the last frame
		}
		return change(w, r), nil
	})
	if err == nil {
		e.selection.extending = false
		e.status.say("%s; %s takes it back", done, e.keys.first("undo"))
	}
	return err
}

func (e *editor) subjectName() string {
	if e.selection.on {
		return "the selection"
	}
	return "the board"
}

func (e *editor) clearInside() error { return e.reshape("clear", "Cleared "+e.subjectName(), outside) }

func (e *editor) clearOutside() error {
	return e.reshape("clear", "Cleared all but the selection", inside)
}

func (e *editor) invert() error {
	return e.reshape("invert", "Inverted the selection", func(w sim.World, r board.Rect) sim.World {
		w.Board = w.Board.Xor(board.Solid(r, 1))
		return w
	})
}

func orient(o board.Orientation, verb string) runner {
	return func(e *editor, _ input) error {
		if e.piece != nil {
			return e.orientPiece(o, verb)
		}
		return e.orientSubject(o, verb)
	}
}

// orientSubject works about the middle, rounding so that four turns come back.
func (e *editor) orientSubject(o board.Orientation, verb string) error {
	r, err := e.subject()
	if err != nil {
		return err
	}
	var frame board.Rect
	whole := !e.selection.on
	err = e.edit(sim.Change{Label: verb}, func(w sim.World) (sim.World, error) {
		if whole {
			r, _ = w.Bounds()
		}
		corner := r.Min
		if o&board.Transpose != 0 {
			corner = corner.Add(board.Point{X: (r.Width() - r.Height()) / 2, Y: (r.Height() - r.Width()) / 2})
		}
		turned, at, err := oriented(w, o, r, corner)
		if bounds, occupied := turned.Bounds(); err == nil && occupied && !w.Extent().Covers(bounds) {
			err = fmt.Errorf("turned, %s would not fit on the grid", e.subjectName())
		}
		frame = at
		return overlaid(outside(w, r), turned), err
	})
	if err != nil {
		return err
	}
	if !whole {
		e.selection.fix(frame)
	}
	e.status.say("%sed %s", words.Sentence(verb), e.subjectName())
	return nil
}

// advanceSelection runs the selected cells with nothing around them. They may grow
// out of the selection, which then grows with them.
func (e *editor) advanceSelection(n int64) error {
	if err := withSelection.lacking(e); err != nil {
		return err
	}
	r, stepper := e.selection.area, e.newStepper()
	part := inside(e.world(), r)
	return e.await("Advancing the selection", func(ctx context.Context, _ *task) func() error {
		defer stepper.Close()
		later, err := stepper.Advance(ctx, part, n)
		if err != nil {
			return failed(err)
		}
		return func() error {
			err := e.reshape("advance", "Advanced the selection by "+words.Int(n), func(w sim.World, _ board.Rect) sim.World {
				return overlaid(outside(w, r), underRule(later, w.Rule))
			})
			if bounds, occupied := later.Bounds(); occupied && err == nil {
				e.selection.fix(r.Union(bounds))
			}
			return err
		}
	})
}
