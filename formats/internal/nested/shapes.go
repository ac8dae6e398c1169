package nested

import (
	"bytes"
	"iter"
	"slices"
	"strconv"

	"vie/formats/internal/plaintext"
	"vie/formats/internal/text"
	"vie/formats/internal/values"
)

// The shapes in which a value can hold a board. Each function here reports whether
// the value has its shape, and then returns the rows.

// rowsOfItems takes items that are all rows, all points, or all strings.
func rowsOfItems(items iter.Seq[value]) (values.Rows, bool) {
	for first := range items {
		switch {
		case first.key != nil:
		case first.isString():
			return rowsOfStrings(items)
		case isPoint(first):
			return rowsOfPoints(items)
		case first.isList():
			return rowsOfLists(items, first.spelled[0] == '(')
		}
		break
	}
	return values.Rows{}, false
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
	return rows, all(items, isRow)
}

// isRow reports whether a value is a list of cells.
func isRow(v value) bool {
	if !v.isList() {
		return false
	}
	if !bytes.ContainsAny(v.inside(), "[{(:=") { // the usual case, found quickly
		return true
	}
	return all(v.items(), func(item value) bool {
		_, isCell := cellOf(item)
		return isCell && item.key == nil
	})
}

// cellOf returns the value of a cell, which may be an object such as {"alive": true}.
func cellOf(v value) (word []byte, isCell bool) {
	if !v.isList() {
		return v.cell(), true
	}
	state := rolesIn(v)[values.State]
	return state, state != nil
}

func cellsOf(row value) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for item := range row.items() {
			word, _ := cellOf(item)
			if !yield(word) {
				return
			}
		}
	}
}

// roles are the values of an object by the role of their keys. An empty one is not nil.
type roles [values.State + 1][]byte

// rolesIn finds them. Of several keys with one role, x or y comes first, since r may
// be a radius.
func rolesIn(object value) (found roles) {
	for item := range object.items() {
		role := values.RoleOf(item.key)
		if !item.isList() && (found[role] == nil || bytes.ContainsAny(item.key, "xXyY")) {
			found[role] = item.cell()
		}
	}
	return found
}

func isPoint(v value) bool {
	if !v.isObject() {
		return false
	}
	found := rolesIn(v)
	return found[values.X] != nil && found[values.Y] != nil
}

// rowsOfPoints takes [{"x": 1, "y": 2}].
func rowsOfPoints(items iter.Seq[value]) (values.Rows, bool) {
	split := func(point value) iter.Seq[[]byte] {
		found := rolesIn(point)
		if found[values.State] == nil {
			found[values.State] = []byte("1")
		}
		return slices.Values(found[:])
	}
	columns := values.Columns{X: int(values.X), Y: int(values.Y), State: int(values.State)}
	return values.Rows{Each: eachRow(items, split), Columns: &columns}, all(items, isPoint)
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

// rowsOfKeys takes {"1,2": true}, which is how a dictionary of cells is saved.
func rowsOfKeys(object value) (values.Rows, bool) {
	pointIn := func(item value) []byte { return bytes.Trim(item.key, "()[] ") }
	isCell := func(item value) bool {
		_, isPair := text.ParsePoint(pointIn(item))
		return isPair && !item.isList()
	}
	split := func(item value) iter.Seq[[]byte] {
		p, _ := text.ParsePoint(pointIn(item))
		return slices.Values([][]byte{strconv.AppendInt(nil, p.X, 10), strconv.AppendInt(nil, p.Y, 10), item.cell()})
	}
	rows := values.Rows{Each: eachRow(object.items(), split), Columns: &values.Columns{X: 0, Y: 1, State: 2}}
	return rows, object.isObject() && all(object.items(), isCell)
}

// rowsOfFlatList takes [0, 1, 1, 0], given its width.
func rowsOfFlatList(list value, width int64) (values.Rows, bool) {
	rows := values.Rows{Each: eachRow(slices.Values([]value{list}), cellsOf), Width: width, Hint: values.LikelyMatrix}
	if width < 2 || !isRow(list) {
		return rows, false
	}
	count := values.SurveyOf(rows).Values
	return rows, count > width && count%width == 0
}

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
