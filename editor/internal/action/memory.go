package action

import (
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"vie/editor/internal/job"
	"vie/editor/internal/workspace"
	"vie/sim"
	"vie/sim/board"
)

// A Need says what memory some work takes. That is set aside in the budget while the work
// runs, or else the work is refused.
type Need struct {
	// size returns the work's job.Share.Memory, and how much to set aside. It runs in the
	// background, since it may weigh a board.
	size     func(budget *sim.Budget, tabs sim.World) (share, reserved int64)
	ofBoard  bool // whether the result describes the tab's board
	newBoard bool // whether the result may take the place of the tab's board
	grows    bool // whether its size is not known until it ends
}

var (
	// Little is for work that makes no board, or only a small one.
	Little = Need{size: func(*sim.Budget, sim.World) (int64, int64) { return 0, 0 }}

	// Studying is for work that runs or examines the tab's board. It is stopped, and its
	// result dropped, if the board is edited meanwhile.
	Studying = Need{ofBoard: true, size: func(budget *sim.Budget, w sim.World) (int64, int64) { return sizeOfRun(budget, w.Board) }}

	// Reading is for work that reads a board, whose size is not known until then. If it
	// fails for want of memory, it may be done again with more.
	Reading = Need{newBoard: true, grows: true}
)

// Running is for work that runs some cells, and whose result holds whatever becomes of the
// tab's board. A search that starts from nothing is Running an empty board.
func Running(cells board.Board) Need {
	return Need{size: func(budget *sim.Budget, _ sim.World) (int64, int64) { return sizeOfRun(budget, cells) }}
}

func sizeOfRun(budget *sim.Budget, cells board.Board) (share, reserved int64) {
	share = max(1, min(budget.Limit()/2, budget.Room()/3))
	return share, share + min(share, 2*cells.Weight(board.Board{}))
}

// Copying is for work that makes new cells of all that a board has in an area.
func Copying(cells board.Board, area board.Rect) Need {
	return Need{size: func(*sim.Budget, sim.World) (int64, int64) {
		// A turn and a move each make a copy, and keep a table of the nodes that they have done.
		bytes := cells.Crop(area).Weight(board.Board{}) * 5 / 2
		return bytes, bytes
	}}
}

// Making is for work that makes a new board, and takes so many bytes.
func Making(bytes int64) Need {
	return Need{newBoard: true, size: func(*sim.Budget, sim.World) (int64, int64) { return bytes, bytes }}
}

// Times returns the need of doing the work so many times, as for each symmetric image.
func (n Need) Times(copies int) Need {
	once := n.size
	n.size = func(budget *sim.Budget, w sim.World) (int64, int64) {
		share, reserved := once(budget, w)
		return share * int64(copies), reserved * int64(copies)
	}
	return n
}

// within does some work while its need is met.
func (n Need) within(ctx context.Context, tab *workspace.Tab, w sim.World, tell func(string), work func(context.Context, job.Share) error) error {
	if n.newBoard {
		tell("first keeping the last board for :recover")
		if err := tab.WaitForJournal(ctx); err != nil {
			return err
		}
		tell("")
	}
	budget := tab.State.Budget()
	if n.grows {
		return budget.ForReading(ctx, func(memory int64) error { return work(ctx, job.Share{Memory: memory, Tell: tell}) })
	}
	share, reserved := n.size(budget, w)
	if reserved > 0 {
		release, err := budget.Reserve(ctx, reserved)
		if err != nil {
			return wordRefusal(err, budget)
		}
		defer release()
	}
	return work(ctx, job.Share{Memory: share, Tell: tell})
}

// A refusal tells a person what follows from a lack of memory.
type refusal struct {
	cause error
	limit int64
}

func (r refusal) Unwrap() error { return r.cause }

func (r refusal) Error() string {
	if errors.Is(r.cause, sim.ErrCrowded) {
		return fmt.Sprintf("not done: %v; try again later", r.cause)
	}
	return fmt.Sprintf("not done: %v of %s; --memory raises it", r.cause, humanize.IBytes(uint64(r.limit)))
}

func wordRefusal(err error, budget *sim.Budget) error {
	_, worded := errors.AsType[refusal](err)
	if worded || !errors.Is(err, board.ErrTooLarge) {
		return err
	}
	return refusal{err, budget.Limit()}
}
