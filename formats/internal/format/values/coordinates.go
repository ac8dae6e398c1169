package values

import (
	"bytes"
	"cmp"
	"slices"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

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
	couldBeNascent := numbers[0] >= 0 && numbers[len(numbers)-1] == 2
	const mostPairsOfBits = 4
	switch {
	case couldBeNascent && (rows.Hint == SurelyMatrix || rows.Hint == LikelyMatrix && repeatsRow(rows)):
		f.Warnf(reading.Nowhere, "the rows are read as a matrix of two columns, not as the coordinates of cells")
		return false, nil
	case areBits && (s.width > 2 || s.Rows > mostPairsOfBits):
		return false, nil
	case !areStates && !arePixels, rows.Hint == NoHint && !areBits:
		if rows.Hint == LikelyMatrix && couldBeNascent {
			f.Warnf(reading.Nowhere, "the rows are read as the coordinates of cells, not as a matrix of two columns")
		}
		return true, nil
	case rows.Hint == LikelyPairs:
		f.Warnf(reading.Nowhere, "the rows are read as the coordinates of cells, not as a matrix of two columns")
		return true, nil
	case rows.Hint == LikelyMatrix, rows.Hint == SurelyMatrix:
		f.Warnf(reading.Nowhere, "the rows are read as a matrix of two columns, not as the coordinates of cells")
		return false, nil
	}
	return false, f.Errorf(rows.At, "these numbers may or may not be coordinates; if they are, start the file with #Life 1.06")
}

// repeatsRow reports whether a row of small numbers comes twice, as no cell does in a list.
func repeatsRow(rows Rows) bool {
	seen := map[string]bool{}
	for row := range rows.Each {
		spelled := string(bytes.Join(slices.Collect(row.Values), []byte(",")))
		if seen[spelled] {
			return true
		}
		seen[spelled] = true
	}
	return false
}

// isListOfTriples reports whether rows are each x, y and a state. As a matrix of three
// columns they would have states that the rule lacks, or mix numbers with booleans.
func isListOfTriples(f *reading.File, rows Rows, s Survey) bool {
	const nascent = 2 // which a birth delay can supply
	if !s.allNumbers || s.width != 3 || s.Ragged || s.hasEmpty || len(s.numbers()) <= 2 || rows.Hint == Picture || rows.Width > 0 {
		return false
	}
	top := topState(f)
	var listed extent
	hasDead, hasBoolean := false, false
	for row := range rows.Each {
		cell, err := cellOf(f, row, Triples())
		if err != nil || int64(cell.State) > top {
			return false
		}
		if cell.Length > 0 {
			listed.add(cell.Start)
			hasDead, hasBoolean = hasDead || cell.State == 0, hasBoolean || text.IsLetter(valueAt(row, 2)[0])
		}
	}
	areStates := min(listed.Min.X, listed.Min.Y) >= 0 && max(listed.Max.X, listed.Max.Y) <= max(top, nascent)
	// A program lists the live cells, or else all of them.
	return (hasBoolean || !areStates) && listed.count > 2 && (!hasDead || listed.isFull())
}

// An extent is where some listed cells lie.
type extent struct {
	board.Rect
	count int64
}

func (e *extent) add(p board.Point) {
	if e.count == 0 {
		e.Rect = board.Span(p, p)
	}
	e.Rect, e.count = e.Union(board.Span(p, p)), e.count+1
}

// isFull reports whether there are as many cells as fill the rectangle.
func (e *extent) isFull() bool {
	width := e.Width()
	return e.count > 0 && width > 0 && e.count%width == 0 && e.count/width == e.Height()
}

// warnOfStrayPair points out a pair that a program may have written as a size above the
// cells, or as an end mark below them. Either could also be a cell.
func warnOfStrayPair(f *reading.File, rows Rows) {
	var first, last board.Run
	var between extent
	firstAt, lastAt := 0, 0
	for row := range rows.Each {
		cell, err := cellOf(f, row, nil)
		switch {
		case err != nil || cell.Length == 0:
			continue
		case first.Length == 0:
			first, firstAt = cell, row.At
			continue
		case last.Length > 0:
			between.add(last.Start)
		}
		last, lastAt = cell, row.At
	}
	if between.count < 2 || min(between.Min.X, between.Min.Y) < 0 {
		return
	}
	if first.Start.X > max(between.Max.X, last.Start.X) && first.Start.Y > max(between.Max.Y, last.Start.Y) {
		f.Warnf(firstAt, "this pair is read as a cell; if it is the size of the grid, remove it")
	}
	if last.Start == (board.Point{X: -1, Y: -1}) {
		f.Warnf(lastAt, "this pair is read as a cell; if it marks the end of the list, remove it")
	}
}

// readCoordinates reads a cell from each row.
func readCoordinates(f *reading.File, rows Rows) error {
	f.Format, f.GuessDelay = coordinatesFormat, true
	// A builder must not be given two states for a cell, so the higher ones are kept apart.
	living, higher, higherCount := f.Builder(), f.Builder(), int64(0)
	listed := rows.all()
	if rows.Columns != nil && isLogOfRun(f, rows) {
		listed = firstGeneration(f, listed, rows.Columns.generation)
	}
	for row := range listed {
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
	columns := Columns{X: 0, Y: 1, state: absent}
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
		case index == columns.state:
			state, known := stateNamed(word)
			if !known {
				return cell, notACell(f, row, word)
			}
			cell.State = state
			if columns.isInverted {
				cell.State = 1 - min(state, 1)
			}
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
