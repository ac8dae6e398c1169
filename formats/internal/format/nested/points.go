package nested

import (
	"bytes"
	"iter"
	"regexp"
	"slices"

	"vie/formats/internal/format/values"
)

// The shapes in which a value can hold the coordinates of cells, other than bare pairs.

// recordOf returns the fields of an object, with those of a position in it:
// {"pos": {"x": 1, "y": 2}} and {"pos": [1, 2]} both have an x and a y.
func recordOf(object value) values.Record {
	fields := func(yield func(name, word []byte) bool) {
		if !object.isObject() {
			return
		}
		for item := range object.items() {
			more := true
			switch {
			case !item.isList():
				more = yield(item.key, item.cell())
			case positionKey.Match(item.key):
				more = yieldPosition(item, yield)
			}
			if !more {
				return
			}
		}
	}
	return values.Record{At: object.at, Fields: fields}
}

var positionKey = regexp.MustCompile(`(?i)^_?(?:pos|position|coords?|coordinates|location|point)$`)

func yieldPosition(position value, yield func(name, word []byte) bool) bool {
	var parts []value
	for part := range position.items() {
		if part.isList() || len(parts) == 2 {
			return true // it is no position
		}
		parts = append(parts, part)
	}
	if len(parts) < 2 {
		return true
	}
	x, y := parts[0], parts[1]
	if x.key == nil {
		x.key, y.key = []byte("x"), []byte("y")
	}
	return yield(x.key, x.cell()) && yield(y.key, y.cell())
}

func isPoint(v value) bool { return recordOf(v).IsPoint() }

// recordsOf takes [{"x": 1, "y": 2}].
func recordsOf(items iter.Seq[value]) iter.Seq[values.Record] {
	return func(yield func(values.Record) bool) {
		for item := range items {
			if !yield(recordOf(item)) {
				return
			}
		}
	}
}

// rowsOfPointsInLines takes a matrix of points, in which each list is one row or each
// is one column. Other lists of points are each a board.
func rowsOfPointsInLines(lines iter.Seq[value]) (values.Rows, bool) {
	areRows, areColumns := true, true
	for line := range lines {
		if !line.isList() || line.isObject() {
			return values.Rows{}, false
		}
		points, arePoints := values.RowsOfRecords(recordsOf(line.items()))
		if !arePoints {
			return values.Rows{}, false
		}
		areRows = areRows && points.IsConstantIn(points.Columns.Y)
		areColumns = areColumns && points.IsConstantIn(points.Columns.X)
	}
	if !areRows && !areColumns {
		return values.Rows{}, false
	}
	return values.RowsOfRecords(func(yield func(values.Record) bool) {
		for line := range lines {
			for point := range line.items() {
				if !yield(recordOf(point)) {
					return
				}
			}
		}
	})
}

var pointInString = regexp.MustCompile(`^[(\[]? ?(-?\d+)(?: ?[-_:|,;] ?| )(-?\d+) ?[)\]]?$`)

// spelledPoint reads a point that is spelled in a string, as a set or a map of cells
// has it: "1,2", or "1,2": true, or ["1,2", true].
func spelledPoint(item value) (xy [][]byte, state []byte, found bool) {
	const longest = 64
	var spelled []byte
	switch {
	case len(item.spelled) > longest || len(item.key) > longest:
	case item.key != nil && !item.isList():
		spelled, state = item.key, item.cell()
	case item.key == nil && item.isString():
		spelled, state = item.content(), []byte("1")
	case item.key == nil && item.isList() && bytes.ContainsAny(item.spelled, `"'`):
		entry := slices.Collect(item.items())
		if len(entry) == 2 && entry[0].key == nil && entry[0].isString() && !entry[1].isList() {
			spelled, state = entry[0].content(), entry[1].cell()
		}
	}
	match := pointInString.FindSubmatch(spelled)
	if match == nil {
		return nil, nil, false
	}
	return match[1:], state, true
}

func rowsOfSpelledPoints(items iter.Seq[value]) (values.Rows, bool) {
	split := func(item value) iter.Seq[[]byte] {
		xy, state, _ := spelledPoint(item)
		return slices.Values(append(xy, state))
	}
	isSpelledPoint := func(item value) bool {
		_, _, found := spelledPoint(item)
		return found
	}
	return values.Rows{Each: eachRow(items, split), Columns: values.Triples()}, all(items, isSpelledPoint)
}

// rowsOfColumns takes {"x": [1, 2], "y": [3, 4]}.
func rowsOfColumns(object value) (values.Rows, bool) {
	var names [][]byte
	var columns []value
	for item := range object.items() {
		role, _ := values.RoleOf(item.key)
		if role != values.Other && item.isList() && len(columns) < mostRoles && isRow(item) {
			names, columns = append(names, item.key), append(columns, item)
		}
	}
	named := values.ColumnsNamed(slices.Values(names))
	if named == nil {
		return values.Rows{}, false
	}
	each := func(yield func(values.Row) bool) {
		cursors := make([]cursor, len(columns))
		for i, column := range columns {
			cursors[i] = cursor{list: column}
		}
		words := make([][]byte, len(columns))
		for {
			hasAny := false
			for i := range cursors {
				item, found := cursors[i].next()
				words[i], hasAny = item.cell(), hasAny || found
			}
			if !hasAny || !yield(values.Row{At: object.at, Values: slices.Values(words)}) {
				return
			}
		}
	}
	return values.Rows{Each: each, Columns: named}, true
}

// mostRoles is more lists than x, y, a state and a generation come to.
const mostRoles = 8
