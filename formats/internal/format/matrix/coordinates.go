package matrix

import (
	"fmt"
	"slices"
	"unsafe"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/board"
)

// A list is a sheet that has a row for each cell.
type list struct {
	Sheet
	columns Columns
}

// A cell is one row of a list.
type cell struct {
	at    board.Point
	state uint8
}

// readUnnamed reads rows of x and y, and perhaps a state.
func readUnnamed(f *reading.File, sheet Sheet, s survey) error {
	if sheet.IsPicture || sheet.Width > 0 {
		return f.Errorf(reading.Nowhere, "--as coordinates needs a row of two or three numbers for each cell")
	}
	sheet.Names = []string{"x", "y"}
	if s.mostFilled == 3 {
		sheet.Names = append(sheet.Names, "state")
	}
	l := list{sheet, ColumnsOf(sheet.Names)}
	return l.read(f, true)
}

// readNamed reads rows whose heading or keys name the coordinates.
func readNamed(f *reading.File, sheet Sheet) error {
	offerOrders(f, false)
	l := list{sheet, ColumnsOf(sheet.Names)}
	if l.columns[State] < 0 && f.Options.Reading.As == "" {
		if err := l.checkColumns(f); err != nil {
			return err
		}
	}
	return l.read(f, false)
}

// checkColumns refuses a column of 0 and 1 under a name that vie does not know, since the
// list may well have dead cells too.
func (l list) checkColumns(f *reading.File) error {
	const dead, alive, other = 1, 2, 4
	seen := make([]int, len(l.Names))
	for row := range l.Rows {
		for i, word := range slices.Collect(row.Values) {
			state, isState := listedState("", word)
			switch {
			case i >= len(seen) || word == "":
			case !isState || state > 1:
				seen[i] |= other
			default:
				seen[i] |= dead << state
			}
		}
	}
	for i, name := range l.Names {
		if (seen[i] == dead|alive || seen[i] == alive && MeansDead(Stem(name))) && !slices.Contains(l.columns[:], i) && name != "" && Stem(name) != "id" {
			return f.Errorf(reading.Nowhere, `%q may say which cells are alive; call it "alive" if it does, with --live 0 if it marks the dead, or give --as coordinates`, excerpt(name))
		}
	}
	return nil
}

// read reads the cells. Where a column gives the generation, each is a pattern of its own.
func (l list) read(f *reading.File, skipsEmpty bool) error {
	if f.Options.Reading.RowsFirst && l.columns[X] < l.columns[Y] {
		l.columns[X], l.columns[Y] = l.columns[Y], l.columns[X]
	}
	var (
		cells   = f.Builder()
		titles  []string
		byTitle = map[string][]cell{}
		held    int64
		words   []string
		ends    listEnds
	)
	for row := range l.all {
		words = slices.AppendSeq(words[:0], row.Values)
		if skipsEmpty {
			words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
		}
		if !slices.ContainsFunc(words, func(word string) bool { return word != "" }) {
			continue
		}
		c, err := l.cellOf(f, row.At, words)
		switch {
		case err != nil:
			return err
		case cells.Err() != nil || f.Context.Err() != nil:
			return f.Keep(cells.Board())
		case held > f.Options.Memory:
			return f.BoardError(board.ErrTooLarge)
		case l.columns[Generation] < 0:
			f.See(c.state, row.At)
			c.put(cells)
			ends.see(c.at)
			continue
		}
		title := excerpt(wordAt(words, l.columns[Generation]))
		if byTitle[title] == nil {
			titles = append(titles, title)
		}
		byTitle[title], held = append(byTitle[title], c), held+2*int64(unsafe.Sizeof(c))
	}
	if titles == nil {
		if skipsEmpty && l.Likely == "" {
			ends.warn(f)
		}
		return l.keep(f, cells)
	}
	return l.readGenerations(f, titles, byTitle)
}

// readGenerations reads a run.
func (l list) readGenerations(f *reading.File, generations []string, cellsOf map[string][]cell) error {
	var titles []string
	for _, generation := range generations {
		titles = append(titles, "generation "+generation)
	}
	return f.Choose(titles, func(f *reading.File, index int) error {
		if n, isWhole := Number(generations[index]); isWhole && n >= 0 && n <= sim.MaxGeneration {
			f.Pattern.World.Generation = n
		}
		cells := f.Builder()
		for _, c := range cellsOf[generations[index]] {
			f.See(c.state, reading.Nowhere)
			c.put(cells)
		}
		return l.keep(f, cells)
	})
}

func (c cell) put(cells *board.Builder) {
	if c.state != 0 {
		cells.Set(c.at, c.state)
	}
}

func (l list) keep(f *reading.File, cells *board.Builder) error {
	order := "x and y"
	if l.columns[Y] < l.columns[X] {
		order = "row and column"
	}
	if l.columns[State] >= 0 {
		order += ", with a state"
	}
	err := f.Keep(cells.Board())
	f.Format, f.GuessDelay = string(reading.Coordinates), true
	f.Note = fmt.Sprintf("a list of %s by %s%s", text.Counted(f.Pattern.World.Board.Occupied(), "cell"), order, l.Remark)
	return err
}

func wordAt(words []string, index int) string {
	if index >= len(words) {
		return ""
	}
	return words[index]
}

func (l list) cellOf(f *reading.File, at int, words []string) (cell, error) {
	if slices.ContainsFunc(words[min(len(words), len(l.Names)):], func(word string) bool { return word != "" }) {
		return cell{}, f.Errorf(at, "a row has %d values, and there are %d columns", len(words), len(l.Names))
	}
	var place [2]int64
	for i, role := range []Role{X, Y} {
		word := wordAt(words, l.columns[role])
		n, whole := Number(word)
		switch {
		case !whole || text.IsLetter(word[0]):
			return cell{}, f.Errorf(at, "the coordinate %q is not a whole number", excerpt(word))
		case n < -board.Limit || n > board.Limit:
			return cell{}, f.Errorf(at, "%s: %w", excerpt(word), board.ErrRange)
		}
		place[i] = n
	}
	c, column := cell{board.Point{X: place[0], Y: place[1]}, 1}, l.columns[State]
	if column < 0 {
		return c, nil
	}
	state, isState := listedState(f.Options.Reading.Live, wordAt(words, column))
	if !isState {
		return c, f.Errorf(at, "%q is not a state; --live says which value is alive", excerpt(wordAt(words, column)))
	}
	c.state = state
	return c, nil
}

// listedState reads a value in the column of states, given the mark of the options.
func listedState(live, word string) (state uint8, isState bool) {
	state, isState = stateOfNumber(word)
	switch {
	case live != "" && isSame(word, live), live == "" && !isState && MeansAlive(word):
		return 1, true
	case live != "" || word == "" || !isState && MeansDead(word):
		return 0, true
	}
	return state, isState
}

// listEnds watches for a first or a last pair that may be no cell: programs start a
// list with the size of the grid, and end it with -1 -1.
type listEnds struct {
	count       int
	first, last board.Point
	between     board.Rect // the pairs after the first, and before the last
}

func (e *listEnds) see(p board.Point) {
	switch e.count {
	case 0:
		e.first = p
	case 1, 2:
		e.between = board.Span(e.last, e.last)
	default:
		e.between = e.between.Union(board.Span(e.last, e.last))
	}
	e.count, e.last = e.count+1, p
}

func (e *listEnds) warn(f *reading.File) {
	if e.count < 4 || min(e.between.Min.X, e.between.Min.Y) < 0 {
		return
	}
	if e.first.X > max(e.between.Max.X, e.last.X) && e.first.Y > max(e.between.Max.Y, e.last.Y) {
		f.Warnf(reading.Nowhere, "the first pair, %d %d, is read as a cell; if it is the size of the grid, put # before it", e.first.X, e.first.Y)
	}
	if e.last == (board.Point{X: -1, Y: -1}) {
		f.Warnf(reading.Nowhere, "the last pair, -1 -1, is read as a cell; if it marks the end, put # before it")
	}
}
