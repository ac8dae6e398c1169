// Package rle reads and writes RLE, with Golly's extensions for the position, the
// generation and more states. It knows no other format.
package rle

import (
	"bytes"

	"vie/formats/internal/format/runs"
	"vie/formats/internal/golly"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// Read reads a pattern whose header, or else whose first run, is at start.
func Read(f *reading.File, start int) error {
	rest := f.Text.Head.From(start).Bytes
	if text.StartsWith(rest, "rule") && !bytes.ContainsAny(rest, "$!") { // the heading of a picture
		return reading.ErrOtherFormat
	}
	return read(f, start, text.Line{})
}

// read is Read, with a rule that may have stood beside the runs.
func read(f *reading.File, start int, rule text.Line) error {
	h := header{file: f, rule: rule}
	runsAt, err := h.read(start)
	if err != nil {
		return err
	}
	if err := f.NameRule(h.rule); err != nil {
		return err
	}
	var corner board.Point
	if h.position != nil {
		corner = *h.position
	} else if h.size != nil {
		corner = h.size.Corner(f.Grid())
	}
	if h.size != nil {
		f.Frame = h.size.At(corner)
	}
	end, err := readRuns(f, runsAt, corner)
	if err != nil {
		return err
	}
	if h.position == nil && h.size == nil {
		f.SizeByCells()
	}
	tables := tablesBefore(f, start)
	readAfterEnd(f, end, &tables)
	if f.MayShareTables {
		tables = sharedTables(f.WholeText)
	}
	return f.FindRule(tables)
}

// readRuns reads the cells, and returns the offset after their end mark.
func readRuns(f *reading.File, start int, corner board.Point) (end int, err error) {
	cells := runs.NewReader(f, corner, runs.RLEPrefix)
	cells.InCapitals = func() bool { return isInCapitals(f, f.Text.Head.From(start)) }
	end, closed := start, false
	for block := range f.Text.Blocks(start) {
		end, closed, err = cells.Read(block)
		if err != nil {
			return 0, err
		}
		if closed {
			break
		}
	}
	if !closed {
		f.Warnf(reading.Nowhere, "the end mark ! is missing, so the pattern may be cut short")
	}
	return end, f.Keep(cells.Board())
}

// tablesBefore returns the rule tables that come before the header, as in a forum post.
func tablesBefore(f *reading.File, start int) (tables reading.Embedded) {
	for line := range f.Text.Head.Before(start).Lines() {
		if !tables.IsEmpty() || reading.OpensTable(line.Text) {
			tables.Add(line.Raw, line.At)
		}
	}
	return tables
}

// readAfterEnd keeps the text after the end mark, where older files describe
// themselves, as comments, but not the prose of a post. From the first heading of a rule
// table on, it is a table's.
func readAfterEnd(f *reading.File, at int, tables *reading.Embedded) {
	inTable, listingEnd := false, f.ListingEnd(at)
	var script viewerScript
	for line := range f.Text.Lines(at) {
		goesOn := !tables.IsEmpty() && bytes.HasPrefix(line.Text, []byte("@")) // the pattern was its example
		inTable = inTable || goesOn || reading.OpensTable(line.Text)
		switch {
		case inTable:
			tables.Add(line.Raw, line.At)
		case len(line.Text) == 0:
		case line.At >= listingEnd:
			f.Drop(reading.Prose)
		case script.holds(line.Text) && line.Text[0] != '#':
			f.Comment(line.Text)
		case IsHeader(line.Text), bytes.IndexByte(line.Text, '$') >= 0 && runs.Resembles(line.Text) && hasCellLetter(line.Text):
			f.Warnf(line.At, "more runs follow the end mark !; only the first pattern is read")
			f.Drop("its other patterns")
			return
		case line.Text[0] == '#':
			f.TaggedComment(line.Text)
		case len(bytes.Trim(line.Text, `"',;!`)) > 0:
			f.Comment(bytes.TrimLeft(line.Text, ",; "))
		}
	}
}

// isInCapitals reports whether B and O stand for b and o, and not for states.
func isInCapitals(f *reading.File, data text.Block) bool {
	if f.HasManyStates() {
		return false
	}
	const stateOfO = 'O' - 'A' + 1
	target, _ := f.Target()
	if !f.HasRule && golly.States(target) > stateOfO {
		return false
	}
	var has [256]bool
	for line := range data.FilledLines() {
		if line.Text[0] == '#' {
			continue
		}
		letters, _, closed := bytes.Cut(line.Text, []byte("!"))
		for _, c := range letters {
			has[c] = true
		}
		if closed {
			break
		}
	}
	return !has['A'] && (!has['.'] || !has['B']) && (has['O'] || has['X'] || has['Y'])
}
