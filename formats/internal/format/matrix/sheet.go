// Package matrix gives rows of values their meaning. They are either a matrix, with
// one value for each cell, or a list of coordinates. It does not know how the rows
// were written down: packages plaintext and literal find them.
package matrix

import (
	"iter"

	"vie/formats/internal/golly"
	"vie/formats/internal/input/reading"
)

// A Row is some values, each without quotes or spaces. An empty one is a dead cell.
type Row struct {
	At     int
	Values iter.Seq[string]
}

// A Sheet is the rows of one pattern.
type Sheet struct {
	Rows iter.Seq[Row] // can be gone through again and again
	Rest iter.Seq[Row] // those after Rows, in a file too long to hold; it works once, and may be nil

	IsPicture bool          // each value is one character, with nothing between them
	Names     []string      // of the columns, where they name coordinates
	Likely    reading.Shape // what the spelling suggests for rows that could be either
	Width     int64         // of a matrix whose values run on from row to row
	IsFlat    bool          // it is one list of values, which says nothing of rows
	Marks     *Marks        // of the whole file, if it has several patterns
	InJSON    bool          // so it is no plaintext file, whatever its marks
	Remark    string        // ends the note on how the file was read, as in `, under "grid"`
}

// Marks are the values of several patterns together, so that each is read as the others are.
type Marks struct{ survey survey }

// MarksOf goes through all the rows, and never stops early.
func MarksOf(rows iter.Seq[Row]) *Marks { return &Marks{surveyOf(rows)} }

func (s Sheet) all(yield func(Row) bool) {
	for row := range s.Rows {
		if !yield(row) {
			return
		}
	}
	if s.Rest != nil {
		s.Rest(yield)
	}
}

// Read gives f the cells that a sheet describes, and the note on how it was read. The
// file's rule must be set.
func Read(f *reading.File, sheet Sheet) error {
	f.HeedsReading = true
	asked := f.Options.Reading
	if sheet.Names != nil && asked.As != reading.Matrix {
		return readNamed(f, sheet)
	}
	if asked.Width > 0 {
		sheet.Width = asked.Width
	}
	s := surveyOf(sheet.Rows)
	shape, err := shapeOf(f, sheet, s)
	if shape == reading.Coordinates {
		offerOrders(f, s.mostFilled == 3)
	}
	if s.couldBePoints(sheet) || err != nil {
		f.Offer(func(r *reading.Reading) { r.As, r.RowsFirst = reading.Matrix, false })
		offerOrders(f, s.mostFilled == 3)
	}
	switch {
	case err != nil:
		return err
	case shape == reading.Coordinates:
		return readUnnamed(f, sheet, s)
	case asked.RowsFirst:
		f.Warnf(reading.Nowhere, "--rows-first has no effect on a matrix")
	}
	return readMatrix(f, sheet, s)
}

// offerOrders offers coordinates either way round. --rows-first alone makes no list of triples,
// which are more often a small matrix.
func offerOrders(f *reading.File, areTriples bool) {
	f.Offer(func(r *reading.Reading) { r.As, r.RowsFirst = reading.Coordinates, false })
	f.Offer(func(r *reading.Reading) {
		if r.As, r.RowsFirst = "", true; areTriples {
			r.As = reading.Coordinates
		}
	})
}

// shapeOf decides between a matrix and coordinates. Only rows of two or three numbers
// can be either.
func shapeOf(f *reading.File, sheet Sheet, s survey) (reading.Shape, error) {
	const nascent = 2 // which a birth delay can supply under any rule
	asked, top := f.Options.Reading, topState(f)
	areStates := s.low >= 0 && s.high <= max(nascent, top) || len(s.marks) <= 2 && s.repeats
	switch {
	case asked.As != "":
		return asked.As, nil
	case asked.Live == "" && s.mostFilled == 2 && s.leastFilled == 1 && s.allNumbers && !areStates && !sheet.IsPicture && sheet.Width == 0:
		return reading.Coordinates, nil // of which one is missing
	case asked.Live != "" || !s.couldBePoints(sheet):
		return reading.Matrix, nil
	case asked.RowsFirst && (s.mostFilled == 2 || !areStates):
		return reading.Coordinates, nil
	case s.mostFilled == 3:
		return shapeOfTriples(f, sheet, s, areStates)
	case !areStates && len(s.marks) <= 2 && s.rows <= 4 && s.hasZero() && sheet.Likely != reading.Coordinates: // 0 and 255
		return chosen(f, reading.Coordinates), nil
	case !areStates:
		return reading.Coordinates, nil
	case s.high <= 1 && (s.repeats || s.width > 2): // no list names a cell twice
		return reading.Matrix, nil
	case s.repeats:
		return chosen(f, reading.Matrix), nil
	case s.high > top:
		return reading.Coordinates, nil
	case s.high > 1:
		return chosen(f, reading.Coordinates), nil
	case sheet.Likely != "":
		return chosen(f, sheet.Likely), nil
	}
	return "", f.Undecidedf(reading.Nowhere, "the rows could be a matrix of two columns, or coordinates; give --as matrix or --as coordinates")
}

// shapeOfTriples tells a matrix of three columns from rows of x, y and a state.
func shapeOfTriples(f *reading.File, sheet Sheet, s survey, areStates bool) (reading.Shape, error) {
	switch {
	case sheet.Likely == reading.Coordinates && s.high > topState(f) && !s.repeats:
	case areStates || len(s.marks) <= 2:
		return reading.Matrix, nil
	case s.hasDeadThird:
		return "", f.Undecidedf(reading.Nowhere, "the rows hold %d, which is not a state of the rule; --as coordinates reads them as x, y and a state", s.high)
	}
	return chosen(f, reading.Coordinates), nil
}

// chosen says which of two possible shapes was taken.
func chosen(f *reading.File, shape reading.Shape) reading.Shape {
	if shape == reading.Matrix {
		f.Doubtf(reading.Nowhere, "the rows are read as a matrix, but could be coordinates; --as coordinates reads them so")
	} else {
		f.Doubtf(reading.Nowhere, "the rows are read as coordinates, but could be a matrix; --as matrix reads them so")
	}
	return shape
}

// topState returns the highest state of the rule that the pattern will run under.
func topState(f *reading.File) int64 {
	target, err := f.Target()
	if err != nil {
		return 1 // Finish reports it
	}
	return int64(max(golly.States(target), golly.States(f.Pattern.World.Rule))) - 1
}
