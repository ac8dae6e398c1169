package values

import (
	"vie/formats/internal/golly"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// The names of the formats, as package formats exports them.
const (
	plaintextFormat   = "cells"
	MatrixFormat      = "matrix"
	coordinatesFormat = "coordinates"
)

// readMatrix reads one value for each cell.
func readMatrix(f *reading.File, rows Rows, s Survey) error {
	stateOf, err := meaningOf(f, rows, s)
	if err != nil {
		return err
	}
	f.Format = MatrixFormat
	if rows.Hint == Picture && s.isUsual(rows.Hint) {
		f.Format = plaintextFormat
	}
	// Pictures and spreadsheets often leave out the dead cells that end a row.
	if s.Ragged && rows.Width == 0 && s.allNumbers && !s.hasEmpty {
		f.Warnf(reading.Nowhere, "the rows of the matrix differ in length; the short ones end in dead cells")
	}
	const leastBoard = 9
	if s.Rows == 1 && s.Values >= leastBoard && rows.Width == 0 && rows.Hint != Picture {
		f.Warnf(rows.At, `the values are read as one row; if they are a whole board, put its "width" beside them, or its size on a line above`)
	}
	w := rowWriter{cells: f.Builder()}
	var states wordMap
	states.set(nil, 0)
	for row := range rows.all() {
		for word := range row.Values {
			state, known := states.get(word)
			if !known {
				meant, isCell := stateOf(word)
				if !isCell {
					return notACell(f, row, word)
				}
				state = int(meant)
				states.set(word, state)
				f.See(meant, row.At)
			}
			w.put(uint8(state))
			if w.next.X == rows.Width {
				w.endRow()
			}
		}
		if rows.Width == 0 {
			w.endRow()
		}
		if w.cells.Err() != nil {
			break
		}
	}
	if w.next.X > 0 {
		w.endRow()
	}
	f.Size, f.SizeIsFrame, f.GuessDelay = &golly.Size{Width: w.width, Height: w.next.Y}, true, true
	return f.Keep(w.cells.Board())
}

func notACell(f *reading.File, row Row, word []byte) error {
	_, whole := Number(word)
	_, _, startsWithNumber := text.CutInteger(word)
	switch {
	case whole:
		return f.Errorf(row.At, "%s is not a state; a matrix holds states from 0 to 255, and coordinates come in pairs", text.Excerpt(word))
	case startsWithNumber:
		return f.Errorf(row.At, "%q is not a whole number", text.Excerpt(word))
	}
	return f.Errorf(row.At, "%q is not written as the other cells are", text.Excerpt(word))
}

// A rowWriter hands cells to a builder 64 at a time.
type rowWriter struct {
	cells *board.Builder
	next  board.Point
	alive uint64 // the cells since the last multiple of 64
	width int64
}

func (w *rowWriter) put(state uint8) {
	if state > 1 {
		w.cells.Set(w.next, state)
	} else {
		w.alive |= uint64(state) << (w.next.X % 64)
	}
	w.next.X++
	if w.next.X%64 == 0 {
		w.flush()
	}
}

func (w *rowWriter) flush() {
	w.cells.Row(board.Point{X: (w.next.X - 1) &^ 63, Y: w.next.Y}, w.alive, 1)
	w.alive = 0
}

func (w *rowWriter) endRow() {
	w.flush()
	w.width = max(w.width, w.next.X)
	w.next = board.Point{Y: w.next.Y + 1}
}
