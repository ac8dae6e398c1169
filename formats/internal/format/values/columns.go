package values

import (
	"bytes"
	"iter"
	"slices"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// absent is the index of a column that the rows lack.
const absent = -1

// maxColumns is how many columns are looked at for a cell's state.
const maxColumns = 32

// Columns says which value of a row has which role.
type Columns struct {
	X, Y              int
	state, generation int
	isInverted        bool // the state says whether the cell is dead
	names             [][]byte
}

// Triples are the columns of rows that hold x, y and a state.
func Triples() *Columns { return &Columns{X: 0, Y: 1, state: 2, generation: absent} }

// ColumnsNamed returns the columns that a heading names, if they are coordinates.
func ColumnsNamed(names iter.Seq[[]byte]) *Columns {
	c := &Columns{names: slices.Collect(names)}
	c.X, c.Y, c.state, c.generation = c.find(X), c.find(Y), c.find(State), c.find(Generation)
	if c.X == absent || c.Y == absent {
		return nil
	}
	if c.state == absent {
		c.state = c.find(Dead)
		c.isInverted = c.state != absent
	}
	return c
}

// find returns the column that most surely has a role.
func (c *Columns) find(wanted Role) int {
	found := absent
	for i, name := range c.names {
		role, isSure := RoleOf(name)
		if role == wanted && isSure {
			return i
		}
		if role == wanted && found == absent {
			found = i
		}
	}
	return found
}

// withStateGuessed finds the column of states by what it holds, where no name gives it
// away. Rows that list every cell of a rectangle must say somewhere which are alive.
func withStateGuessed(f *reading.File, rows Rows) (*Columns, error) {
	c := *rows.Columns
	if c.state != absent || len(c.names) <= 2 {
		return &c, nil
	}
	var listed extent
	var hasDead, hasAlive, hasOther [maxColumns]bool
	for row := range rows.Each {
		cell, err := cellOf(f, row, &c)
		if err != nil {
			return nil, err
		}
		listed.add(cell.Start)
		for i, word := range numbered(row.Values) {
			if i >= maxColumns {
				break
			}
			state, known := stateNamed(word)
			hasDead[i], hasAlive[i] = hasDead[i] || known && state == 0, hasAlive[i] || known && state == 1
			hasOther[i] = hasOther[i] || !known || state > 1
		}
	}
	const leastSide = 3 // a blinker and a block are rectangles too
	width, height := listed.Width(), listed.Height()
	listsAll := min(width, height) >= leastSide && listed.isFull()
	for i, name := range c.names[:min(len(c.names), maxColumns)] {
		isCoordinate := i == c.X || i == c.Y || i == c.generation
		switch {
		case isCoordinate || !hasDead[i] || !hasAlive[i] || hasOther[i]:
		case listsAll:
			f.Warnf(reading.Nowhere, "%q is read as saying which cells are alive", text.Excerpt(name))
			c.state = i
			return &c, nil
		default:
			f.Warnf(reading.Nowhere, `%q is passed over; if it says which cells are alive, name it "alive"`, text.Excerpt(name))
			return &c, nil
		}
	}
	if listsAll {
		f.Warnf(reading.Nowhere, `every cell of a %dx%d rectangle is listed, and all are read as alive; to say which are, name a column "alive"`, width, height)
	}
	return &c, nil
}

// isLogOfRun reports whether the rows list several generations, one after another. If no
// cell comes twice, that column more likely says when each was born.
func isLogOfRun(f *reading.File, rows Rows) bool {
	if rows.Columns.generation == absent {
		return false
	}
	seen := map[board.Point]bool{}
	for row := range rows.Each {
		cell, _ := cellOf(f, row, rows.Columns) // reading it reports the error
		if seen[cell.Start] {
			return true
		}
		seen[cell.Start] = true
	}
	return false
}

// firstGeneration leaves out the rows of later generations.
func firstGeneration(f *reading.File, rows iter.Seq[Row], column int) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		var first []byte
		started, warned := false, false
		for row := range rows {
			generation := valueAt(row, column)
			if !started {
				first, started = bytes.Clone(generation), true
			}
			switch {
			case bytes.Equal(generation, first):
				if !yield(row) {
					return
				}
			case !warned:
				f.Warnf(row.At, "only the cells of generation %s are read", text.Excerpt(first))
				f.Drop("its other generations")
				warned = true
			}
		}
	}
}

// IsConstantIn reports whether there are several rows, all with the same value in a column.
func (r Rows) IsConstantIn(column int) bool {
	var first []byte
	count := 0
	for row := range r.Each {
		word := valueAt(row, column)
		if count > 0 && !bytes.Equal(word, first) {
			return false
		}
		first, count = word, count+1
	}
	return count > 1
}

// StartWithNeighbours reports whether the first two rows are cells side by side.
func (r Rows) StartWithNeighbours() bool {
	var points []board.Point
	for row := range r.Each {
		x, _ := Number(valueAt(row, r.Columns.X))
		y, _ := Number(valueAt(row, r.Columns.Y))
		points = append(points, board.Point{X: x, Y: y})
		if len(points) == 2 {
			step := points[1].Sub(points[0])
			return step == board.Point{X: 1} || step == board.Point{Y: 1}
		}
	}
	return false
}

func valueAt(row Row, column int) []byte {
	for i, word := range numbered(row.Values) {
		if i == column {
			return word
		}
	}
	return nil
}

func numbered(words iter.Seq[[]byte]) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		i := 0
		for word := range words {
			if !yield(i, word) {
				return
			}
			i++
		}
	}
}
