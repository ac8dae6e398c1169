package library

import (
	"context"
	"fmt"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// shipPeriod is that of every ship that serves as a signal.
const shipPeriod = 4

// A lab steps boards under Life. Its methods panic where only a bug could fail them.
type lab struct {
	ctx     context.Context
	library *Library
	stepper *sim.Stepper
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (l lab) world(b board.Board) sim.World { return sim.World{Board: b, Rule: rule.Life()} }

func (l lab) advance(b board.Board, n int64) board.Board {
	return must(l.stepper.Advance(l.ctx, l.world(b), n)).Board
}

// A signal is the library's entry of that name, in each phase and orientation.
type signal struct {
	name   string
	isShip bool
	forms  []placed
}

// A placed signal is one form, somewhere.
type placed struct {
	cells       board.Board
	orientation board.Orientation
}

// direction turns a step as the form was turned.
func (p placed) direction(step board.Point) board.Point {
	return p.orientation.Apply(step).Sub(p.orientation.Apply(board.Point{}))
}

func (l lab) signal(name string) (signal, error) {
	e, err := l.library.Find(name)
	if err != nil {
		return signal{}, err
	}
	s := signal{name: name, isShip: e.Kind == identify.Spaceship}
	phases := []board.Board{must(e.Load(context.Background(), nil)).World.Board}
	for i := range max(0, e.Period-1) {
		phases = append(phases, l.advance(phases[i], 1))
	}
	if e.ID == "b-heptomino" { // conduits mostly pass on this twin, which has the same future
		phases = append(phases, simtest.Board("O.. .O. .OO OO. O.."))
	}
	seen := map[board.Hash]bool{}
	for _, cells := range phases {
		bounds, _ := cells.Bounds()
		for o := range board.Orientation(8) {
			form := must(cells.Orient(o, bounds, board.Point{}))
			if !seen[form.Hash()] {
				s.forms = append(s.forms, placed{form, o})
			}
			seen[form.Hash()] = true
		}
	}
	return s, nil
}

// findIn returns each place where s stands clear of all other cells.
func (s signal) findIn(b board.Board) (found []placed) {
	alive := map[board.Point]bool{}
	for at := range b.Cells() {
		alive[at] = true
	}
	for _, form := range s.forms {
		var cells []board.Point
		for at := range form.cells.Cells() {
			cells = append(cells, at)
		}
	places:
		for at := range b.Cells() {
			by := at.Sub(cells[0])
			for _, cell := range cells {
				if !alive[cell.Add(by)] {
					continue places
				}
			}
			moved := must(form.cells.Shift(by))
			if standsClear(moved, b) {
				found = append(found, placed{moved, form.orientation})
			}
		}
	}
	return found
}

// standsClear reports whether part is on the board, with no other cell beside it.
func standsClear(part, b board.Board) bool {
	if !part.Minus(b).IsEmpty() {
		return false
	}
	others := b.Minus(part)
	for at := range part.Cells() {
		if !others.Crop(board.Span(at, at).Grow(1)).IsEmpty() {
			return false
		}
	}
	return true
}

// A flight is a ship's whole path, both past and future.
type flight struct {
	name   string
	since  int64 // the generation of the first of the phases
	phases [shipPeriod]board.Board
	drift  board.Point
}

func (l lab) flight(ship board.Board, generation int64) (flight, error) {
	f := flight{since: generation}
	for i := range f.phases {
		f.phases[i] = l.advance(ship, int64(i))
	}
	r := must(identify.Identify(l.ctx, l.world(ship), patient()))
	f.drift = r.Drift
	for _, name := range []string{"glider", "LWSS", "MWSS", "HWSS"} {
		if must(l.library.Find(name)).Apgcode == r.Apgcode {
			f.name = name
			return f, nil
		}
	}
	return f, fmt.Errorf("a %s is left, %s", r.Kind, r.Apgcode)
}

func (f flight) at(generation int64) board.Board {
	age := generation - f.since
	phase := (age%shipPeriod + shipPeriod) % shipPeriod
	laps := (age - phase) / shipPeriod
	return must(f.phases[phase].Shift(board.Point{X: f.drift.X * laps, Y: f.drift.Y * laps}))
}

// heart returns a Herschel's middle cell, from which builders measure.
func heart(herschel board.Board) board.Point {
	for at := range herschel.Cells() {
		if herschel.Crop(board.Span(at, at).Grow(1)).Alive().Int64() == 6 {
			return at
		}
	}
	panic("not a Herschel")
}

// passage says how one Herschel lies as seen by another, which heads right as the
// library's own does.
func passage(in, out placed) (turn string, offset board.Point) {
	forward, rightward := board.Point{X: 1}, board.Point{Y: 1}
	seen := func(p board.Point) board.Point {
		x, y := in.direction(forward), in.direction(rightward)
		return board.Point{X: p.X*x.X + p.Y*x.Y, Y: p.X*y.X + p.Y*y.Y}
	}
	ahead, side := seen(out.direction(forward)), seen(out.direction(rightward))
	turn = map[board.Point]string{{X: 1}: "straight on", {Y: 1}: "turned right", {Y: -1}: "turned left", {X: -1}: "turned back"}[ahead]
	if ahead.X*side.Y-ahead.Y*side.X < 0 {
		turn += " and flipped"
	}
	return turn, seen(heart(out.cells).Sub(heart(in.cells)))
}
