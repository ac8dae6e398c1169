package library_test

import (
	"context"
	"fmt"

	"vie/library"
)

func Example() {
	e := library.Builtin().Search("gosper")[0]
	p, err := e.Load(context.Background(), nil)
	if err != nil {
		panic(err)
	}
	fmt.Println(e.Name, "has", p.World.Board.Alive(), "cells")
	fmt.Println(e.Facts())
	// Output:
	// Gosper glider gun has 36 cells
	// gun, period 30; Bill Gosper, 1970
}
