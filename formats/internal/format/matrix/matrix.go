package matrix

import (
	"fmt"
	"math"
	"slices"

	"vie/formats/internal/golly"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// readMatrix reads one value for each cell.
func readMatrix(f *reading.File, sheet Sheet, s survey) error {
	if err := checkWidth(f, sheet, s); err != nil {
		return err
	}
	whole := s
	if sheet.Marks != nil {
		whole = sheet.Marks.survey
	}
	meant, err := meaningOf(f, whole)
	if err != nil {
		return err
	}
	// Pictures and spreadsheets often leave out the dead cells that end a row.
	if s.ragged && sheet.Width == 0 && s.allNumbers && !s.hasEmpty && len(s.marks) > 1 {
		f.Warnf(reading.Nowhere, "the rows of the matrix differ in length; the short ones end in dead cells")
	}
	w := rowWriter{file: f, meant: meant, cells: f.Builder(), wrapAt: sheet.Width, emptyIsCell: len(whole.marks) < 2}
	put := w.put
	for w.row = range sheet.all {
		w.row.Values(put)
		if sheet.Width == 0 {
			w.endRow()
		}
		if w.err != nil || w.cells.Err() != nil || f.Context.Err() != nil {
			break
		}
	}
	switch {
	case w.err != nil:
		return w.err
	case w.next.X > 0 && w.cells.Err() == nil:
		return f.Errorf(reading.Nowhere, "rows of %d leave %s over; --width gives another width", sheet.Width, text.CountedInt(int(w.next.X), "value"))
	}
	f.Size, f.SizeIsFrame, f.GuessDelay = &golly.Size{Width: w.width, Height: w.next.Y}, true, true
	describe(f, sheet, s, meant)
	return f.Keep(w.cells.Board())
}

// isPlaintext reports whether rows are as Golly and vie write them.
func isPlaintext(sheet Sheet, s survey) bool {
	isForeign := func(m mark) bool { return !slices.Contains([]string{".", "O", "*", "█", Nascent}, m.word) }
	return sheet.IsPicture && !sheet.InJSON && !s.hasEmpty && !slices.ContainsFunc(s.marks, isForeign)
}

// describe gives the format and the note. Plaintext needs none.
func describe(f *reading.File, sheet Sheet, s survey, meant meaning) {
	if isPlaintext(sheet, s) && f.Options.Reading == (reading.Reading{}) && !f.InDoubt {
		f.Format = "cells"
		return
	}
	noun, live := "matrix", ""
	if sheet.IsPicture {
		noun = "picture"
	}
	if meant.live != "" {
		live = ", " + text.OneLine(excerpt(meant.live)) + " alive"
	}
	f.Format = string(reading.Matrix)
	article := "a"
	if w := f.Size.Width; fmt.Sprint(w)[0] == '8' || w == 11 || w == 18 {
		article = "an"
	}
	f.Note = fmt.Sprintf("%s %d×%d %s%s%s", article, f.Size.Width, f.Size.Height, noun, live, sheet.Remark)
}

// checkWidth refuses a whole board on one line. A pattern of one row is drawn from its
// first live cell to its last.
func checkWidth(f *reading.File, sheet Sheet, s survey) error {
	const leastBoard = 9
	isDrawnRow := isPlaintext(sheet, s) || sheet.IsPicture && !s.allNumbers && !MeansDead(s.first) && !MeansDead(s.last)
	isFlat := s.rows == 1 && s.values >= leastBoard && sheet.Rest == nil && (len(s.marks) > 1 || s.hasEmpty && !sheet.IsPicture)
	if !sheet.IsFlat && (!isFlat || isDrawnRow && sheet.Width == 0) {
		return nil
	}
	if sheet.Width > 0 {
		f.Offer(func(r *reading.Reading) { r.Width = sheet.Width })
	}
	// The squarest boards come first, and of two the wider.
	const mostOffered = 12
	var widths []int64
	for side := int64(math.Sqrt(float64(s.values))); side > 1; side-- {
		if s.values%side == 0 {
			widths = append(widths, s.values/side, side)
		}
	}
	widths = append(widths[:min(len(widths), mostOffered)], s.values)
	for _, width := range widths {
		f.Offer(func(r *reading.Reading) { r.Width = width })
	}
	if sheet.Width > 0 {
		return nil
	}
	return f.Undecidedf(reading.Nowhere, "its %s stand in one line; --width says how many make a row, such as --width %d", text.CountedInt(int(s.values), "value"), widths[0])
}

// A rowWriter turns values into cells, and hands them to a builder 64 at a time.
type rowWriter struct {
	file        *reading.File
	meant       meaning
	states      wordMap // remembers what meant has said
	wrapAt      int64
	emptyIsCell bool // else the empty values that end a row are no part of its width
	cells       *board.Builder

	row   Row
	next  board.Point
	alive uint64 // the cells since the last multiple of 64
	width int64
	err   error
}

func (w *rowWriter) put(word string) bool {
	state, known := w.states.get(word)
	if !known && word != "" {
		meant, isCell := w.meant.stateOf(word)
		if !isCell {
			w.err = notACell(w.file, w.row.At, word)
			return false
		}
		state = int(meant)
		w.states.set(word, state)
		w.file.See(meant, w.row.At)
	}
	if state > 1 {
		w.cells.Set(w.next, uint8(state))
	} else {
		w.alive |= uint64(state) << (w.next.X % 64)
	}
	w.next.X++
	if word != "" || w.emptyIsCell {
		w.width = max(w.width, w.next.X)
	}
	switch {
	case w.next.X == w.wrapAt:
		w.endRow()
	case w.next.X%64 == 0:
		w.flush()
	}
	return true
}

func (w *rowWriter) flush() {
	w.cells.Row(board.Point{X: (w.next.X - 1) &^ 63, Y: w.next.Y}, w.alive, 1)
	w.alive = 0
}

func (w *rowWriter) endRow() {
	w.flush()
	w.next = board.Point{Y: w.next.Y + 1}
}

func notACell(f *reading.File, at int, word string) error {
	_, whole := Number(word)
	switch {
	case whole:
		return f.Errorf(at, "%s is not a state; a matrix holds states from 0 to 255, or --live says which value is alive", excerpt(word))
	case isFraction(mark{word: word}):
		return f.Errorf(at, "%q is not a whole number", excerpt(word))
	}
	return f.Errorf(at, "%q is not written as the other cells are", excerpt(word))
}
