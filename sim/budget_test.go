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
