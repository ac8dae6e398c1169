package sim

import (
	"context"
	"errors"
	"testing"

	"vie/sim/board"
)

// soupOf returns a board that takes about 0.29 bytes for each cell of its square.
func soupOf(t *testing.T, side int64, seed uint64) board.Board {
	soup, err := board.Random(board.Centred(side, side), 0.5, seed)
	if err != nil {
		t.Fatal(err)
	}
	return soup
}

func lay(s *State, b board.Board) error {
	return s.Edit(Change{Label: "fill"}, func(w World) (World, error) {
		w.Board = b
		return w, nil
	})
}

func countUndos(s *State) (count int) {
	for _, moved := s.Undo(""); moved; _, moved = s.Undo("") {
		count++
	}
	return count
}

func TestAnEditPastTheLimitIsRefusedAndTheBoardKept(t *testing.T) {
	s := openState(t, NewWorld(), Options{Budget: NewBudget(1 << 20)})
	small := soupOf(t, 1024, 1)
	if err := lay(s, small); err != nil {
		t.Fatal(err)
	}
	err := lay(s, soupOf(t, 2048, 2))
	if !errors.Is(err, board.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	if !s.Snapshot().World.Board.Equal(small) {
		t.Error("the board has changed")
	}
}

func TestABoardThatIsOverTheLimitStillTakesSmallEdits(t *testing.T) {
	w := NewWorld()
	w.Board = soupOf(t, 2048, 1)
	s := openState(t, w, Options{Budget: NewBudget(1 << 20)})
	toggle(s, Change{}, pt(0, 0))
	if s.Snapshot().World.SameCells(w) || countUndos(s) != 1 {
		t.Error("the toggle was refused, or cannot be undone")
	}
}

func TestTheHistoryOfLargeBoardsStaysWithinTheLimit(t *testing.T) {
	s := openState(t, NewWorld(), Options{Budget: NewBudget(1 << 20)})
	for seed := range uint64(8) {
		if err := lay(s, soupOf(t, 1200, seed)); err != nil { // two fifths of the limit
			t.Fatal(err)
		}
	}
	s.Undo("")
	if !s.Snapshot().World.Board.Equal(soupOf(t, 1200, 6)) {
		t.Error("the last edit cannot be undone")
	}
	more := countUndos(s)
	if more != 1 || !s.Snapshot().World.IsEmpty() {
		t.Errorf("%d more boards are kept, and not just the first", more)
	}
}

func TestABudgetTakesBackCachesFirstAndThenLargeUndos(t *testing.T) {
	budget := NewBudget(4 << 20)
	empty := budget.Room()
	s := openState(t, NewWorld(), Options{Budget: budget})
	_ = lay(s, soupOf(t, 2048, 1))
	_ = lay(s, soupOf(t, 2048, 2))
	lease := budget.NewLease(8 << 20)
	_ = lease.Use(t.Context(), 0, func(*Stepper) error { return nil })
	reserve := func(bytes int64) error {
		release, err := budget.Reserve(t.Context(), bytes)
		if err == nil {
			release()
		}
		return err
	}

	err := reserve(budget.Room() + 1)
	if !errors.Is(err, board.ErrTooLarge) || lease.engine.bytes == 0 {
		t.Errorf("too much: got %v, and left an engine of %d bytes", err, lease.engine.bytes)
	}
	if err := reserve(budget.Room() - 2<<20); err != nil || lease.engine.bytes != 0 || len(s.history.moments) != 3 {
		t.Errorf("most: got %v, and left %d bytes and %d moments", err, lease.engine.bytes, len(s.history.moments))
	}
	if err := reserve(budget.Room()); err != nil || countUndos(s) != 0 {
		t.Errorf("all: got %v, or left the undo history", err)
	}
	s.Close()
	if budget.Room() != empty {
		t.Errorf("%d bytes were not given back", empty-budget.Room())
	}
}

func TestABudgetWaitsForAnEngineThatIsInUse(t *testing.T) {
	budget := NewBudget(4 << 20)
	lease := budget.NewLease(4 << 20)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_ = lease.Use(t.Context(), 0, func(*Stepper) error {
		_, err := budget.Reserve(ctx, budget.Room())
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		return nil
	})
	if lease.engine.bytes != 0 {
		t.Error("the engine was not given up after its work")
	}
}

func TestSteadyTogglingCannotStarveASlowEdit(t *testing.T) {
	s := openState(t, NewWorld(), Options{})
	ctx, stop := context.WithCancel(t.Context())
	toggler := make(chan struct{})
	go func() {
		defer close(toggler)
		for ctx.Err() == nil {
			toggle(s, Change{Who: "bob"}, pt(0, 0))
		}
	}()
	tries := 0
	err := s.Edit(Change{Who: "ada"}, func(w World) (World, error) {
		tries++
		if tries > 1 {
			stop()
		}
		w.Board = w.Board.Or(soupOf(t, 2048, 1))
		return w, nil
	})
	stop()
	<-toggler
	if err != nil || tries != 1 {
		t.Errorf("got %v after %d tries", err, tries)
	}
}

func TestEachBudgetOfAPoolKeepsItsPartWhateverTheOthersTake(t *testing.T) {
	const total, boards = 256 << 20, 8
	pool := NewPool(total, boards)
	var taken int64
	for range boards - 1 {
		greedy := pool.NewBudget(total)
		room := greedy.Room()
		if _, err := greedy.Reserve(t.Context(), room); err != nil {
			t.Fatal(err)
		}
		taken += room
	}
	last := pool.NewBudget(total)
	if room := last.Room(); room < total/2/boards || taken+room > capacityFor(total/2) {
		t.Errorf("the others have %d bytes, and the last %d", taken, room)
	}
	if _, err := last.Reserve(t.Context(), last.Room()+1); !errors.Is(err, ErrCrowded) {
		t.Errorf("more than its part: got %v", err)
	}
	if _, err := last.Reserve(t.Context(), 2*total); !errors.Is(err, board.ErrTooLarge) || errors.Is(err, ErrCrowded) {
		t.Errorf("more than the whole pool: got %v", err)
	}
}

func TestABudgetTakesBackAnothersCacheButNotItsHistory(t *testing.T) {
	pool := NewPool(16<<20, 64)
	mine, theirs := pool.NewBudget(64<<20), pool.NewBudget(64<<20)
	s := openState(t, NewWorld(), Options{Budget: theirs})
	for seed := range uint64(3) {
		if err := lay(s, soupOf(t, 1024, seed)); err != nil {
			t.Fatal(err)
		}
	}
	lease := theirs.NewLease(64 << 20)
	if err := lease.Use(t.Context(), 0, func(*Stepper) error { return nil }); err != nil {
		t.Fatal(err)
	}
	if _, err := mine.Reserve(t.Context(), mine.Room()); err != nil || lease.engine.bytes != 0 || countUndos(s) != 3 {
		t.Errorf("got %v; their engine has %d bytes, or their history is short", err, lease.engine.bytes)
	}
}

func TestReadingTakesTheUndoHistoryOnlyIfItMust(t *testing.T) {
	budget := NewBudget(64 << 20)
	history := &claim{kind: undoClaim}
	history.giveUp = func() { budget.set(history, 0) }
	budget.set(history, budget.Room()-40<<20)
	for _, c := range []struct {
		needs       int64
		keeps, fits bool
	}{{1 << 20, true, true}, {19 << 20, true, true}, {60 << 20, false, true}, {65 << 20, false, false}} {
		err := budget.ForReading(t.Context(), func(memory int64) error {
			if memory < c.needs {
				return board.ErrTooLarge
			}
			return nil
		})
		if errors.Is(err, board.ErrTooLarge) == c.fits || (history.bytes > 0) != c.keeps {
			t.Errorf("reading %d bytes gave %v, and left a history of %d", c.needs, err, history.bytes)
		}
	}
}
