package sim_test

import (
	"context"
	"fmt"

	"vie/sim"
	"vie/sim/board"
)

func ExampleAdvance() {
	w := sim.NewWorld()
	for _, p := range []board.Point{{X: 1}, {X: 2}, {Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 2}} {
		w.Board = w.Board.Set(p, 1)
	}
	w, _ = sim.Advance(context.Background(), w, 1103)
	fmt.Println(w.Board.Alive(), w.Births, w.Deaths)
	// Output: 116 22 24
}

func ExampleState() {
	s := sim.NewState(sim.Document{World: sim.NewWorld()}, sim.Options{})
	defer s.Close()
	_ = s.Edit(sim.Change{Label: "block"}, func(w sim.World) (sim.World, error) {
		w.Board = w.Board.Or(board.Solid(board.Centred(2, 2), 1))
		return w, nil
	})
	fmt.Println(s.Snapshot().World.Board.Alive())
	label, _ := s.Undo("")
	fmt.Println(label, s.Snapshot().World.Board.Alive())
	// Output:
	// 4
	// block 0
}
