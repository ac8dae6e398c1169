package nested

import (
	"bytes"
	"iter"
	"regexp"
	"slices"

	"vie/formats/internal/format/plaintext"
	"vie/formats/internal/format/values"
	"vie/formats/internal/text"
)

// The shapes in which a value can hold a board. Each function here reports whether
// the value has its shape, and then returns the rows.

// rowsOfItems takes items that are all rows, all points, or all strings.
func rowsOfItems(items iter.Seq[value]) (values.Rows, bool) {
	for first := range items {
		_, _, isSpelledPoint := spelledPoint(first)
		switch {
		case isSpelledPoint:
			return rowsOfSpelledPoints(items)
		case first.key != nil && first.isList() && !first.isObject() && isNumbered(items):
			rows, found := rowsOfLists(items, false)
			return rows, found && !values.SurveyOf(rows).Ragged
		case first.key != nil:
		case first.isString():
			return rowsOfStrings(items)
		case isPoint(first):
			return values.RowsOfRecords(recordsOf(items))
		case first.isList():
			return rowsOfLists(items, first.spelled[0] == '(')
		}
		break
	}
	return values.Rows{}, false
}

// isNumbered reports whether the keys of items count up from 0, which makes an object
// a list. JavaScript saves a typed array so.
func isNumbered(items iter.Seq[value]) bool {
	var next int64
	for item := range items {
		n, rest, found := text.CutInteger(item.key)
		if !found || len(rest) > 0 || n != next {
			return false
		}
		next++
	}
	return next > 1
}

func all(items iter.Seq[value], holds func(value) bool) bool {
	for item := range items {
		if !holds(item) {
			return false
		}
	}
	return true
}

// eachRow yields a row for each item.
func eachRow(items iter.Seq[value], split func(value) iter.Seq[[]byte]) iter.Seq[values.Row] {
	return func(yield func(values.Row) bool) {
		for item := range items {
			if !yield(values.Row{At: item.at, Values: split(item)}) {
				return
			}
		}
	}
}

// rowsOfLists takes [[0, 1], [1, 0]].
func rowsOfLists(items iter.Seq[value], inRoundBrackets bool) (values.Rows, bool) {
	rows := values.Rows{Each: eachRow(items, cellsOf), Hint: values.LikelyMatrix}
	if inRoundBrackets {
		rows.Hint = values.LikelyPairs
	}
	// Cells that know their place say whether the lists are rows or columns, unless
	// that place is in pixels.
	points, arePoints := rowsOfPointsInLines(items)
	if arePoints && (points.StartWithNeighbours() || !all(items, isRow)) {
		return points, true
	}
	return rows, all(items, isRow)
}

// unwrapped returns the list in {"cells": [0, 1]}, which is how a row is saved by the
// libraries that cannot put a list in a list.
func unwrapped(row value) value {
	if !row.isObject() {
		return row
	}
	inner, _ := row.first()
	rest := row.spelled[inner.at-row.at+len(inner.spelled):]
	if inner.isList() && !inner.isObject() && len(bytes.TrimSpace(rest)) == 1 {
		return inner
	}
	return row
}

// isRow reports whether a value is a list of cells.
func isRow(v value) bool {
	if !v.isList() {
		return false
	}
	if !bytes.ContainsAny(v.inside(), "[{(:=") { // the usual case, found quickly
		return true
	}
	v = unwrapped(v)
	hasNumberedKeys := isNumbered(v.items())
	return all(v.items(), func(item value) bool {
		_, isCell := cellOf(item)
		return isCell && (item.key == nil || hasNumberedKeys)
	})
}

// cellOf returns the value of a cell, which may be an object such as {"alive": true}.
func cellOf(v value) (word []byte, isCell bool) {
	if !v.isList() {
		return v.cell(), true
	}
	if !v.isObject() {
		return nil, false
	}
	return recordOf(v).State()
}

func cellsOf(row value) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for item := range unwrapped(row).items() {
			word, _ := cellOf(item)
			if !yield(word) {
				return
			}
		}
	}
}

// rowsOfStrings takes [".O.", "O.O"] and ["1,2", "3,4"].
func rowsOfStrings(items iter.Seq[value]) (values.Rows, bool) {
	lines := func(yield func(text.Line) bool) {
		for item := range items {
			for line := range bytes.SplitSeq(bytes.TrimSuffix(item.content(), []byte("\n")), []byte("\n")) {
				if !yield(text.Line{At: item.at, Raw: line}) {
					return
				}
			}
		}
	}
	return plaintext.RowsOf(lines), all(items, value.isString)
}

// rowsOfFlatList takes [0, 1, 1, 0] and "0110", given the width.
func rowsOfFlatList(list value, width int64) (values.Rows, bool) {
	if width < 2 {
		return values.Rows{}, false
	}
	only := slices.Values([]value{list})
	rows := values.Rows{Each: eachRow(only, cellsOf), Hint: values.LikelyMatrix}
	if list.isString() {
		rows, _ = rowsOfStrings(only)
	} else if !isRow(list) {
		return rows, false
	}
	rows.Width = width
	survey := values.SurveyOf(rows)
	return rows, survey.Rows == 1 && survey.Values > width && survey.Values%width == 0
}

// rowsOfBoxes takes lines such as [ ][X][ ], which have a pair of brackets for each cell.
func rowsOfBoxes(block text.Block) (values.Rows, bool) {
	each := func(yield func(values.Row) bool) {
		for line := range block.FilledLines() {
			cells := func(yield func([]byte) bool) {
				for box := range bytes.SplitSeq(line.Text[:len(line.Text)-1], []byte("]")) {
					if !yield(bytes.Trim(box, "[ ")) {
						return
					}
				}
			}
			if !yield(values.Row{At: line.At, Values: cells}) {
				return
			}
		}
	}
	count := 0
	for line := range block.FilledLines() {
		if !lineOfBoxes.Match(line.Text) {
			return values.Rows{}, false
		}
		count++
	}
	return values.Rows{Each: each, Hint: values.LikelyMatrix}, count > 1 // one is grid[4][5]
}

var lineOfBoxes = regexp.MustCompile(`^(?:\[ ?[^\[\]] ?\] ?){2,}$`)

// rowsOfMATLAB takes [0 1; 1 0].
func rowsOfMATLAB(list value) (values.Rows, bool) {
	rows := func(yield func(values.Row) bool) {
		for line := range bytes.SplitSeq(bytes.TrimRight(list.inside(), "; \n"), []byte(";")) {
			if !yield(values.Row{At: list.at, Values: plaintext.Fields(bytes.TrimSpace(line))}) {
				return
			}
		}
	}
	hasRows := list.spelled[0] == '[' && bytes.IndexByte(list.spelled, ';') >= 0 && !bytes.ContainsAny(list.inside(), `[{("'`)
	return values.Rows{Each: rows, Hint: values.LikelyMatrix}, hasRows
}
