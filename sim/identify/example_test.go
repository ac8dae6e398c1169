package identify_test

import (
	"context"
	"fmt"
	"time"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
)

func Example() {
	w := sim.NewWorld()
	for _, cell := range []board.Point{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}} {
		w.Board = w.Board.Set(cell, 1)
	}
	r, err := identify.Identify(context.Background(), w, identify.Budget{Time: time.Hour})
	if err != nil {
		panic(err)
	}
	fmt.Println(r.Kind, r.Period, r.Speed(), r.Apgcode)
	// Output: spaceship 4 c/4 diagonal xq4_153
}
