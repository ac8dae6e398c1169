package reading

import (
	"fmt"
	"slices"
	"strings"
)

// A Shape is what the values of a picture, a table or another program's JSON stand for.
type Shape string

// The shapes.
const (
	Matrix      Shape = "matrix"      // a value for each cell
	Coordinates Shape = "coordinates" // a pair for each live cell
)

// A Reading settles how a picture, a table or another program's JSON is read. A zero
// field leaves that part to the file.
type Reading struct {
	As        Shape
	Live      string // the mark of a live cell; every other is then dead
	Width     int64  // the values run on, and a row ends after so many
	RowsFirst bool   // a pair is a row and then a column, not x and then y
}

// String spells r as the flags that ask for it.
func (r Reading) String() string {
	var flags []string
	if r.As != "" {
		flags = append(flags, "--as "+string(r.As))
	}
	if r.Live != "" {
		flags = append(flags, fmt.Sprintf("--live %q", r.Live))
	}
	if r.Width != 0 {
		flags = append(flags, fmt.Sprint("--width ", r.Width))
	}
	if r.RowsFirst {
		flags = append(flags, "--rows-first")
	}
	return strings.Join(flags, " ")
}

// Offer adds a way to read the file: that of the options, with a change.
func (f *File) Offer(change func(*Reading)) {
	r := f.Options.Reading
	change(&r)
	if !slices.Contains(f.Readings, r) {
		f.Readings = append(f.Readings, r)
	}
}

// Doubtf is Warnf for a choice that one of the offered readings would settle.
func (f *File) Doubtf(at int, format string, args ...any) {
	f.InDoubt = true
	f.Warnf(at, format, args...)
}

// Undecidedf is Errorf for a choice that only the person can make.
func (f *File) Undecidedf(at int, format string, args ...any) error {
	f.InDoubt = true
	return f.Errorf(at, format, args...)
}

// warnOfUnusedReading speaks up where the options say how to read a file whose format
// leaves nothing to settle.
func (f *File) warnOfUnusedReading() {
	if !f.HeedsReading && f.Options.Reading != (Reading{}) {
		f.Warnf(Nowhere, "%s has no effect: it is for pictures, tables and other programs' JSON", f.Options.Reading)
	}
}
