package values

import (
	"bytes"
	"iter"
	"slices"
)

// A Record is a row whose values each have a name, such as {"x": 1, "y": 2}.
type Record struct {
	At     int
	Fields iter.Seq2[[]byte, []byte]
}

// IsPoint reports whether a record has both coordinates.
func (r Record) IsPoint() bool {
	hasX, hasY := false, false
	for name := range r.Fields {
		role, _ := RoleOf(name)
		hasX, hasY = hasX || role == X, hasY || role == Y
		if hasX && hasY {
			return true
		}
	}
	return false
}

// State returns the value that says whether a cell is alive, if there is one.
func (r Record) State() (state []byte, found bool) {
	for name, word := range r.Fields {
		role, isSure := RoleOf(name)
		switch {
		case role == State && isSure:
			return word, true
		case role == State && !found:
			state, found = word, true
		case role == Dead && !found:
			state, found = []byte("0"), true
			dead, _ := stateNamed(word)
			if dead == 0 {
				state = []byte("1")
			}
		}
	}
	return state, found
}

// RowsOfRecords puts each name's values in a column. It reports whether the records
// are all points.
func RowsOfRecords(records iter.Seq[Record]) (Rows, bool) {
	var names [][]byte
	var isEverOne [maxColumns]bool
	columnOf := func(name []byte) int {
		return slices.IndexFunc(names, func(known []byte) bool { return bytes.Equal(known, name) })
	}
	for record := range records {
		if !record.IsPoint() {
			return Rows{}, false
		}
		for name, word := range record.Fields {
			i := columnOf(name)
			if i == absent && len(names) < maxColumns {
				i, names = len(names), append(names, name)
			}
			if i != absent && !isEverOne[i] {
				state, _ := stateNamed(word)
				isEverOne[i] = state == 1
			}
		}
	}
	columns := ColumnsNamed(slices.Values(names))
	if columns == nil {
		return Rows{}, false
	}
	// Programs leave out their default: false beside true, or 1 beside higher states.
	defaults := make([][]byte, len(names))
	if columns.state != absent && !isEverOne[columns.state] {
		defaults[columns.state] = []byte("1")
	}
	each := func(yield func(Row) bool) {
		words := make([][]byte, len(names))
		for record := range records {
			copy(words, defaults)
			for name, word := range record.Fields {
				i := columnOf(name)
				if i != absent {
					words[i] = word
				}
			}
			if !yield(Row{At: record.At, Values: slices.Values(words)}) {
				return
			}
		}
	}
	return Rows{Each: each, Columns: columns}, true
}
