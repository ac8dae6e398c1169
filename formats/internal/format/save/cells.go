package save

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"vie/formats/internal/format/macrocell"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/input/source"
	"vie/sim"
	"vie/sim/board"
)

// A savedBoard is the keys that describe one board: the save's own, or its origin.
type savedBoard struct {
	boardKeys
	keyAt map[string]int // the offset of each key that it has

	living, others, tree board.Board // from "cells", "states" and "macrocell"
	topState             uint8

	memory   int64
	tooLarge bool // its cells needed more than that, and were passed over
}

// A keyError is a wrong value under a key.
type keyError struct {
	at    int
	cause error
}

func (e keyError) Error() string { return e.cause.Error() }
func (e keyError) Unwrap() error { return e.cause }

func (b *savedBoard) has(key string) bool {
	_, found := b.keyAt[key]
	return found
}

func (b *savedBoard) errorf(key, format string, args ...any) error {
	at, found := b.keyAt[key]
	if !found {
		at = reading.Nowhere
	}
	return keyError{at, fmt.Errorf(format, args...)}
}

// readCells takes the value of "cells", "states" or "macrocell".
func (r *reader) readCells(b *savedBoard, key string) (err error) {
	switch key {
	case "cells":
		b.living, err = r.readLiving(b)
	case "states":
		b.others, err = r.readOthers(b)
	default:
		b.tree, err = r.readTree(b)
	}
	_, isSyntax := errors.AsType[syntaxError](err)
	switch {
	case errors.Is(err, board.ErrTooLarge):
		b.tooLarge = true
		return nil
	case err != nil && !isSyntax:
		return b.errorf(key, "%q: %w", key, err)
	}
	return err
}

func (r *reader) readLiving(b *savedBoard) (board.Board, error) {
	cells := board.Builder{Memory: reading.BuilderMemory(b.memory)}
	err := r.eachCell(func(cell []int64) error {
		if len(cell) != 2 {
			return errors.New("a live cell is [x, y]")
		}
		cells.Set(board.Point{X: cell[0], Y: cell[1]}, 1)
		return nil
	})
	if err != nil {
		return board.Board{}, err
	}
	return cells.Board()
}

func (r *reader) readOthers(b *savedBoard) (board.Board, error) {
	cells, listed := board.Builder{Memory: reading.BuilderMemory(b.memory)}, int64(0)
	err := r.eachCell(func(cell []int64) error {
		if len(cell) != 3 || cell[2] < 2 || cell[2] > 255 {
			return errors.New("a cell is [x, y, state], with a state from 2 to 255")
		}
		b.topState = max(b.topState, uint8(cell[2]))
		cells.Set(board.Point{X: cell[0], Y: cell[1]}, uint8(cell[2]))
		listed++
		return nil
	})
	if err != nil {
		return board.Board{}, err
	}
	others, err := cells.Board()
	if err == nil && others.Occupied().Int64() != listed {
		err = errors.New("a cell is listed twice")
	}
	return others, err
}

// eachCell calls visit with each item of an array of short arrays of whole numbers.
func (r *reader) eachCell(visit func(cell []int64) error) error {
	first, err := r.peek()
	if err == nil && first != '[' {
		return errors.New("it must be a list of lists of numbers")
	}
	var cell []int64
	count := 0
	return r.each('[', ']', func() (err error) {
		count++
		cell, err = r.numbers(cell[:0])
		if err == nil {
			err = visit(cell)
		}
		if err != nil {
			return fmt.Errorf("item %d: %w", count, err)
		}
		return nil
	})
}

// readTree reads the macrocell text in a string as a file of its own.
func (r *reader) readTree(b *savedBoard) (board.Board, error) {
	if err := r.expect('"'); err != nil {
		return board.Board{}, err
	}
	const headBytes = 64 << 10
	content := &stringReader{scanner: &r.scanner}
	inner := reading.New(r.file.Context, reading.Options{Memory: b.memory})
	var err error
	inner.Text, err = source.New(content, headBytes, r.maxHeld)
	if err == nil {
		err = macrocell.Read(inner, 0)
	}
	if err := inner.Text.Err(); err != nil {
		return board.Board{}, err
	}
	if _, err := io.Copy(io.Discard, content); err != nil {
		return board.Board{}, err
	}
	for _, warning := range inner.Warnings {
		r.file.Warnf(reading.Nowhere, `"macrocell": %s`, warning)
	}
	b.topState = max(b.topState, inner.TopState())
	return inner.Pattern.World.Board, err
}

// world checks the keys against each other, and gives them to w.
func (b *savedBoard) world(w sim.World) (sim.World, error) {
	switch {
	case b.Generation < -sim.MaxGeneration || b.Generation > sim.MaxGeneration:
		return w, b.errorf("generation", "generation %d: it must be within ±2^62", b.Generation)
	case b.has("macrocell") && (b.has("cells") || b.has("states")):
		return w, b.errorf("macrocell", `a save holds "cells" or "macrocell", not both`)
	case !b.has("macrocell") && !b.has("cells"):
		return w, b.errorf("cells", `the save has no "cells"`)
	case b.tooLarge:
		return w, board.ErrTooLarge
	case !b.living.And(b.others).IsEmpty():
		return w, b.errorf("cells", `a cell is listed both in "cells" and in "states"`)
	}
	w.Generation, w.Births, w.Deaths = b.Generation, b.Births, b.Deaths
	w.Board, w.Ants = b.tree.Or(b.living).Or(b.others), nil
	for i, ant := range b.Ants {
		at := board.Point{X: ant.X, Y: ant.Y}
		heading := strings.Index("NESW", strings.ToUpper(ant.Heading))
		switch {
		case len(ant.Heading) != 1 || heading < 0:
			return w, b.errorf("ants", "ant %d: the heading must be N, E, S or W", i+1)
		case !board.Plane().Contains(at):
			return w, b.errorf("ants", "ant %d: %w", i+1, board.ErrRange)
		}
		w.Ants = append(w.Ants, board.Ant{At: at, Heading: board.Heading(heading)})
	}
	return w, nil
}

// statesAt returns the offset of the key that holds the higher states.
func (b *savedBoard) statesAt() int { return max(b.keyAt["states"], b.keyAt["macrocell"]) }
