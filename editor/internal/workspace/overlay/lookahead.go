package overlay

import (
	"context"
	"fmt"

	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
)

// DefaultLookAhead is how many generations the look-ahead goes unless it is told.
const DefaultLookAhead = 100

// The overlap of a larger piece is counted only with the look-ahead on. Counting takes as long
// as placing, cannot be stopped, and would start again with each move.
const mostCountedCells = 1 << 24

const outOfReach = "out of reach"

// The LookAhead works out what placing the floating piece would do.
type LookAhead struct {
	On          bool
	Generations int64

	share  *share
	latest job.Latest[placement, Forecast]

	// The ending takes longer to find than the Forecast, so it is a job of its own.
	ending  job.Latest[placement, string]
	library func() *library.Library
}

type placement struct {
	piece       *tool.Piece
	at          board.Point
	generations int64 // 0 asks only for the overlap
}

// A Forecast is what placing a piece would do.
type Forecast struct {
	Overlap board.Count // its cells that would land on occupied ones
	Future  board.Board // the board some generations later, if the look-ahead is on
	Outcome string      // that board, in a few words
}

// NewLookAhead returns a look-ahead that is off. It must be closed.
func NewLookAhead(budget *sim.Budget, names func() *library.Library) *LookAhead {
	return &LookAhead{Generations: DefaultLookAhead, share: newShare(budget), library: names}
}

// Close frees the engine, once no job is running.
func (l *LookAhead) Close() { l.share.free() }

// Refresh follows the board and the piece, which is nil if none floats.
func (l *LookAhead) Refresh(jobs *job.Runner, snapshot sim.Snapshot, piece *tool.Piece, at board.Point) {
	if piece == nil || !l.On {
		l.ending.Forget()
	} else {
		l.ending.Want(jobs, placement{piece: piece, at: at}, snapshot.Revision, func(ctx context.Context) string {
			return l.findEnding(ctx, snapshot.World, piece, at)
		})
	}
	if piece == nil || !l.On && piece.Now.Board.Occupied().Int64() > mostCountedCells {
		l.latest.Forget()
		l.share.free()
		return
	}
	p := placement{piece: piece, at: at}
	if l.On {
		p.generations = l.Generations
	}
	l.latest.Want(jobs, p, snapshot.Revision, func(ctx context.Context) Forecast {
		return l.findForecast(ctx, p, snapshot.World)
	})
}

// findEnding returns "" if there is no room to look. It makes engines of its own, so its
// lease only keeps the room for them.
func (l *LookAhead) findEnding(ctx context.Context, w sim.World, piece *tool.Piece, at board.Point) (ending string) {
	memory, room := engineMemory(l.share.budget)/2, l.share.budget.NewLease(0)
	defer room.Release()
	_ = room.Use(ctx, memory+4*(sizeOf(w.Board)+sizeOf(piece.Now.Board)), func(*sim.Stepper) error {
		ending = outcomeOf(ctx, w, piece, at, l.library(), memory)
		return nil
	})
	return ending
}

func (l *LookAhead) findForecast(ctx context.Context, p placement, w sim.World) Forecast {
	pieceSize, futureSize := sizeOf(p.piece.Now.Board), int64(0)
	if p.generations > 0 {
		futureSize = pieceSize + sizeOf(w.Board)
	}
	f := Forecast{Outcome: outOfReach}
	_ = l.share.use(ctx, 2*pieceSize+3*futureSize, futureSize, func(stepper *sim.Stepper) error {
		f = p.forecast(ctx, stepper, w)
		return nil
	})
	return f
}

func (p placement) forecast(ctx context.Context, stepper *sim.Stepper, w sim.World) Forecast {
	landed, _ := p.piece.Landed(w, p.at)
	f := Forecast{Overlap: landed.Board.And(p.piece.Beneath(w).Board).Occupied()}
	if p.generations == 0 {
		return f
	}
	future, _, err := p.piece.Placed(w, p.at)
	if err == nil {
		future, err = stepper.Advance(ctx, future, p.generations)
	}
	if err != nil {
		f.Outcome = outOfReach
		return f
	}
	f.Future, f.Outcome = future.Board, words.Cells(future.Sample().Population)
	return f
}

// Forecast returns what is known so far of the piece where it floats now.
func (l *LookAhead) Forecast() Forecast {
	f, _ := l.latest.Answer()
	return f
}

// Describe names how the board would end, once that is known. It also says how far the
// look-ahead goes, and what it finds there.
func (l *LookAhead) Describe() string {
	f, known := l.latest.Answer()
	if !known {
		f.Outcome = "…"
	}
	text := fmt.Sprintf("in %s: %s", words.Int(l.Generations), f.Outcome)
	ending, _ := l.ending.Answer()
	if ending == "" {
		return text
	}
	return "outcome: " + ending + " · " + text
}
