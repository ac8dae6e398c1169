package literal

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/format/rle"
	"vie/formats/internal/text"
	"vie/sim/lazy"
)

// A shape is one of the ways in which a value can be a board. There are no others.
type shape uint8

const (
	noBoard   shape = iota
	empty           // []
	rows            // [[0, 1], [1, 1]], which may also be pairs; a cell may be {"alive": true}
	flat            // [0, 1, 1, 1] or "0111", beside a width
	drawing         // [".O", "OO"]
	pairs           // ["1,0", "0,1"] or {"1,0": true}
	records         // [{"x": 1, "y": 0}], or such lists for each row
	wholeFile       // a string that holds RLE or a picture
)

func shapeOf(v value) shape {
	isPair := func(item value) bool { return item.isString() && pairIn(item.text()) != nil }
	switch {
	case v.isString():
		return shapeOfString(v.text())
	case v.isScalar():
		return noBoard
	case v.isObject() && v.all(func(member value) bool { return member.isScalar() && pairIn(member.name()) != nil }):
		return pairs
	case !v.isList():
		return noBoard
	case v.count() == 0:
		return empty
	case v.all(isPair):
		return pairs
	case isDrawing(v):
		return drawing
	case v.all(isRecord), v.all(isLineOfRecords):
		return records
	case v.all(isCell):
		return flat
	case v.all(func(row value) bool { return isDrawing(row) || row.all(isPair) || row.isList() && row.count() == 0 }):
		return noBoard // but a list of them
	case v.all(func(row value) bool { return row.isList() && (row.count() == 0 || row.all(isCell)) }):
		return rows
	}
	return noBoard
}

func isCell(v value) bool {
	if !v.isObject() {
		return v.isScalar() && (!v.isString() || shapeOfString(v.text()) != wholeFile)
	}
	names, members := v.members()
	found := matrix.ColumnsOf(names)
	hasState := found[matrix.State] >= 0 || len(names) == 0
	return hasState && !found.HasPlace() && !slices.ContainsFunc(members, func(member value) bool { return !member.isScalar() })
}

// isRecord reports whether a value is an object that says where a cell is.
func isRecord(v value) bool {
	if !v.isObject() {
		return false
	}
	names, members := v.members()
	holdsBoard := func(member value) bool {
		return isBoardKey(member.name()) && member.isList() || member.isString() && shapeOfString(member.text()) == wholeFile
	}
	return matrix.ColumnsOf(names).HasPlace() && !slices.ContainsFunc(members, holdsBoard)
}

// isLineOfRecords reports whether a list has the cells of one row or column, each with more
// than its place. Other lists of records are boards of their own.
func isLineOfRecords(v value) bool {
	var first [2]string
	same := [2]bool{true, true}
	return v.isList() && v.all(func(item value) bool {
		if !isRecord(item) {
			return false
		}
		names, members := item.members()
		found := matrix.ColumnsOf(names)
		for i, role := range []matrix.Role{matrix.X, matrix.Y} {
			if first[i] == "" {
				first[i] = members[found[role]].text()
			}
			same[i] = same[i] && members[found[role]].text() == first[i]
		}
		return len(names) > 2 && (same[0] || same[1])
	})
}

// isInPixels reports whether the records of a line have states, and lie evenly more than
// a cell apart. Their x and y then say where a program draws them.
func isInPixels(line value) bool {
	var sums []int64
	for item := range line.items() {
		names, members := item.members()
		found := matrix.ColumnsOf(names)
		x, _ := matrix.Number(members[found[matrix.X]].cell())
		y, _ := matrix.Number(members[found[matrix.Y]].cell())
		if sums = append(sums, x+y); len(sums) > 2 && sums[len(sums)-1]-sums[len(sums)-2] != sums[1]-sums[0] || found[matrix.State] < 0 {
			return false
		}
	}
	return len(sums) > 1 && sums[1]-sums[0] > 1
}

var spelledPair = lazy.Regexp(`^\(?(-?\d{1,19}) *[,;_ ] *(-?\d{1,19})\)?$`)

// pairIn returns the two numbers of a string such as "1,0". "10:30" is a time.
func pairIn(spelled string) []string {
	if match := spelledPair().FindStringSubmatch(spelled); match != nil {
		return match[1:]
	}
	return nil
}

// A palette collects the marks of some rows.
type palette struct{ marks []string }

// add reports whether the rows can still be a picture.
func (p *palette) add(row string) bool {
	for _, r := range row {
		if r != ' ' && r != '\n' && r != '\r' && r != '\ufe0f' && !slices.Contains(p.marks, string(r)) {
			if p.marks = append(p.marks, string(r)); len(p.marks) > 3 {
				return false
			}
		}
	}
	return true
}

func (p *palette) isUsual() bool {
	return slices.ContainsFunc(p.marks, func(mark string) bool { return matrix.MeansDead(mark) || matrix.MeansAlive(mark) })
}

func isDrawing(v value) bool {
	var p palette
	isWide := false
	return v.isList() && v.all(func(item value) bool {
		row := item.text()
		isWide = isWide || utf8.RuneCountInString(matrix.Trim(row)) > 1 || len(row) > 1 && row[0] == ' '
		isWord := len(row) > 1 && (matrix.MeansAlive(row) || matrix.MeansDead(row)) && text.IsLetter(row[0])
		return item.isString() && !isWord && p.add(row) && !strings.ContainsAny(row, "\n3456789")
	}) && isWide && p.isUsual()
}

func shapeOfString(content string) shape {
	var p palette
	if len(content) < 2 {
		return noBoard
	}
	if p.add(content) && p.isUsual() && !strings.Contains(content, "!") {
		if strings.Contains(strings.TrimSpace(content), "\n") {
			return wholeFile
		}
		return flat
	}
	for line := range (text.Block{Bytes: []byte(content)}).FilledLines() {
		if rle.IsWhole(line.Text) || rle.IsHeader(line.Text) && strings.Contains(content, "!") {
			return wholeFile
		}
	}
	return noBoard
}

func cellsOf(list value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for item := range list.items() {
			if !yield(item.cell()) {
				return
			}
		}
	}
}

func charactersOf(v value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for mark := range strings.SplitSeq(strings.ReplaceAll(v.text(), "\ufe0f", ""), "") {
			if !yield(matrix.Trim(mark)) {
				return
			}
		}
	}
}

// rowsOf yields a row for each of some values.
func rowsOf(items iter.Seq[value], valuesOf func(value) iter.Seq[string]) iter.Seq[matrix.Row] {
	return func(yield func(matrix.Row) bool) {
		for item := range items {
			if !yield(matrix.Row{At: item.at, Values: valuesOf(item)}) {
				return
			}
		}
	}
}

// sheet returns the rows of a value that has a shape, other than wholeFile.
func (s shape) sheet(v value) matrix.Sheet {
	alone := slices.Values([]value{v})
	switch {
	case s == flat && v.isString():
		return matrix.Sheet{Rows: rowsOf(alone, charactersOf), IsPicture: true}
	case s == flat:
		return matrix.Sheet{Rows: rowsOf(alone, cellsOf)}
	case s == drawing:
		return matrix.Sheet{Rows: rowsOf(v.items(), charactersOf), IsPicture: true}
	case s == pairs && v.isList():
		return matrix.Sheet{Names: []string{"x", "y"}, Rows: rowsOf(v.items(), func(item value) iter.Seq[string] {
			return slices.Values(pairIn(item.text()))
		})}
	case s == pairs:
		return matrix.Sheet{Names: []string{"x", "y", "state"}, Rows: rowsOf(v.items(), func(member value) iter.Seq[string] {
			return slices.Values(append(pairIn(member.name()), member.cell()))
		})}
	case s == records:
		return sheetOfRecords(v)
	}
	return matrix.Sheet{Rows: rowsOf(v.items(), cellsOf)}
}

func sheetOfRecords(v value) matrix.Sheet {
	each := func(yield func(value) bool) {
		v.all(func(item value) bool { return item.isList() && item.all(yield) || item.isObject() && yield(item) })
	}
	var all []string
	for record := range each {
		names, _ := record.members()
		for _, name := range names {
			if len(all) < 64 && !slices.Contains(all, name) {
				all = append(all, name)
			}
		}
	}
	return matrix.Sheet{Names: all, Rows: rowsOf(each, func(record value) iter.Seq[string] {
		row := make([]string, len(all))
		names, members := record.members()
		for i, name := range names {
			if column := slices.Index(all, name); column >= 0 {
				row[column] = members[i].cell()
			}
		}
		return slices.Values(row)
	})}
}
