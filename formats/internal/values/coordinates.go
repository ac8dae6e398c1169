package values

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"vie/formats/internal/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// A Role is what a named value says of a cell.
type Role uint8

// The roles.
const (
	Other Role = iota
	X
	Y
	State
)

// RoleOf returns the role of a key or a column by its name.
func RoleOf(name []byte) Role {
	const longest = len("is_alive")
	if len(name) > longest {
		return Other
	}
	switch strings.ToLower(string(name)) {
	case "x", "col", "column", "c", "j":
		return X
	case "y", "row", "r", "i":
		return Y
	case "state", "alive", "isalive", "is_alive", "live", "living", "value", "val", "status", "active":
		return State
	}
	return Other
}

// Columns says which value of a row has which role. State is -1 if none has.
type Columns struct{ X, Y, State int }

// ColumnsNamed returns the columns that a heading names, if they are coordinates.
func ColumnsNamed(names iter.Seq[[]byte]) *Columns {
	first := map[Role]int{}
	index := 0
	for name := range names {
		role := RoleOf(name)
		if _, seen := first[role]; !seen {
			first[role] = index
		}
		index++
	}
	x, hasX := first[X]
	y, hasY := first[Y]
	state, hasState := first[State]
	if !hasX || !hasY {
		return nil
	}
	if !hasState {
		state = -1
	}
	return &Columns{x, y, state}
}

// isListOfPairs decides whether rows are coordinates or a matrix. Only rows of two
// small numbers can be either.
func isListOfPairs(f *reading.File, rows Rows, s Survey) (bool, error) {
	hasBoolean := slices.ContainsFunc(s.marks, func(m mark) bool { return text.IsLetter(m.word[0]) })
	if !s.allNumbers || !s.allPairs || len(s.marks) == 0 || hasBoolean || rows.Hint == Picture || rows.Width > 0 {
		return false, nil
	}
	numbers := s.numbers()
	areStates := numbers[0] >= 0 && numbers[len(numbers)-1] <= topState(f)
	arePixels := slices.Equal(numbers, []int64{0, 255})
	areBits := numbers[0] >= 0 && numbers[len(numbers)-1] <= 1
	const mostPairsOfBits = 4
	switch {
	case areBits && (s.width > 2 || s.Rows > mostPairsOfBits):
		return false, nil
	case !areStates && !arePixels, rows.Hint == NoHint && !areBits:
		if rows.Hint == LikelyMatrix && numbers[0] >= 0 && numbers[len(numbers)-1] == 2 {
			f.Warnf(reading.Nowhere, "the rows are read as the coordinates of cells, not as a matrix of two columns")
		}
		return true, nil
	case rows.Hint == LikelyPairs:
		f.Warnf(reading.Nowhere, "the rows are read as the coordinates of cells, not as a matrix of two columns")
		return true, nil
	case rows.Hint == LikelyMatrix:
		f.Warnf(reading.Nowhere, "the rows are read as a matrix of two columns, not as the coordinates of cells")
		return false, nil
	}
	return false, f.Errorf(rows.At, "these numbers may or may not be coordinates; if they are, start the file with #Life 1.06")
}

// readCoordinates reads a cell from each row.
func readCoordinates(f *reading.File, rows Rows) error {
	f.Format, f.GuessDelay = coordinatesFormat, true
	// A builder must not be given two states for a cell, so the higher ones are kept apart.
	living, higher, higherCount := f.Builder(), f.Builder(), int64(0)
	for row := range rows.all() {
		cell, err := cellOf(f, row, rows.Columns)
		if err != nil {
			return err
		}
		f.See(cell.State, row.At)
		if cell.State > 1 {
			higher.Run(cell)
			higherCount++
		} else {
			living.Run(cell)
		}
		if err := cmp.Or(living.Err(), higher.Err()); err != nil {
			return f.BoardError(err)
		}
	}
	others, err := higher.Board()
	if err != nil {
		return f.BoardError(err)
	}
	alive, err := living.Board()
	if others.Occupied().Int64() != higherCount || !alive.And(others).IsEmpty() {
		return f.Errorf(reading.Nowhere, "a cell is listed twice")
	}
	return f.Keep(alive.Or(others), err)
}

// cellOf returns the cell in a row, as a run of one. Without named columns, its
// values are x and y. A row that has none is a run of no state.
func cellOf(f *reading.File, row Row, named *Columns) (board.Run, error) {
	columns := Columns{0, 1, -1}
	if named != nil {
		columns = *named
	}
	cell := board.Run{Length: 1, State: 1}
	index, coordinates := 0, 0
	for word := range row.Values {
		if len(word) == 0 && named == nil {
			continue
		}
		n, whole := Number(word)
		switch {
		case index == columns.State:
			state, known := stateNamed(word)
			if !known {
				return cell, notACell(f, row, word)
			}
			cell.State = state
		case index != columns.X && index != columns.Y, len(word) == 0:
		case !whole || text.IsLetter(word[0]):
			return cell, f.Errorf(row.At, "the coordinate %q is not a whole number", text.Excerpt(word))
		case index == columns.X:
			cell.Start.X = n
			coordinates++
		default:
			cell.Start.Y = n
			coordinates++
		}
		index++
	}
	switch {
	case coordinates == 0:
		return board.Run{}, nil
	case coordinates == 1, named == nil && index > 2:
		return cell, f.Errorf(row.At, "a cell has two coordinates, x and y")
	}
	return cell, nil
}

// stateNamed reads the state that stands beside a cell's coordinates.
func stateNamed(word []byte) (uint8, bool) {
	switch {
	case len(word) == 0, MeansDead(word):
		return 0, true
	case MeansAlive(word):
		return 1, true
	}
	return plainNumbers(word)
}
