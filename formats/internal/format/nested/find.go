package nested

import (
	"context"
	"iter"
	"regexp"
	"slices"

	"vie/formats/internal/format/values"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// A candidate is a value that could be the board.
type candidate struct {
	values.Rows
	key    []byte // the nearest above it
	beside *keys
	cells  int64 // how many values it has
	rank   rank
}

// A rank says how likely a candidate is, by its key and by what it holds.
type rank uint8

const (
	underData     rank = iota // as Python exercises save it
	underBoardKey             // such as "grid" or "alive"
	underOtherKey             // or none
	empty
	faulty // under a board's key, but not readable; it is there to be refused by name
)

var (
	boardKey = regexp.MustCompile(`(?i)grid|board|cell|live|living|matrix|state|world|pattern|field|universe|coord|point|current|grille|plateau|matrice|vivant`)
	pairsKey = regexp.MustCompile(`(?i)live|living|vivant|coord|point|pos`)
	deadKey  = regexp.MustCompile(`(?i)dead|mort`)
)

// A finder gathers the candidates of the best rank.
type finder struct {
	ctx       context.Context
	best      []candidate
	count     int    // of all the candidates
	passedKey []byte // of a readable candidate of a worse rank

	runs       value // the first string that holds RLE
	besideRuns *keys
}

func (f *finder) add(c candidate) {
	f.count++
	switch {
	case len(f.best) == 0:
	case c.rank > f.best[0].rank:
		f.pass(c)
		return
	case c.rank < f.best[0].rank:
		f.pass(f.best[0])
		f.best = nil
	}
	if len(f.best) < reading.MaxChoices {
		f.best = append(f.best, c)
	}
}

func (f *finder) pass(c candidate) {
	if c.rank < empty && f.passedKey == nil {
		f.passedKey = c.key
	}
}

// search looks for boards in a value, which stands under a key and beside others.
func (f *finder) search(v value, key []byte, beside *keys) {
	if v.key != nil {
		const longestKey = 64
		key = v.key[:min(len(v.key), longestKey)]
	}
	v = unquotedJSON(v)
	if v.isString() && f.runs.spelled == nil && runsInString.Match(v.inside()) {
		f.runs, f.besideRuns = v, beside
		return
	}
	rows, found := f.rowsIn(v, key, beside)
	if found && f.consider(candidate{Rows: rows, key: key, beside: beside}, v.at) {
		return
	}
	if !v.isList() {
		return
	}
	if v.isObject() {
		beside = keysOf(v, beside)
	}
	for item := range f.untilDone(v.items()) {
		if item.isList() || item.key != nil && item.isString() {
			f.search(item, key, beside)
		}
	}
}

var runsInString = regexp.MustCompile(`[\dbo$][bo]\$[\dbo$\\nr ]*!(?:\\[nr])*$`)

// unquotedJSON returns the list in a string, where JSON has been saved twice over.
func unquotedJSON(v value) value {
	if !v.isString() || len(v.inside()) == 0 || !isOpening(v.inside()[0]) {
		return v
	}
	content := v.content()
	if !OpensJSON(content) {
		return v
	}
	length, err := listLength(content)
	if err != nil {
		return v
	}
	return value{key: v.key, at: v.at, spelled: content[:length]}
}

// rowsIn tries each shape in which a board can be held.
func (f *finder) rowsIn(v value, key []byte, beside *keys) (values.Rows, bool) {
	rows, found := rowsOfFlatList(v, beside.width())
	if found {
		return rows, true
	}
	if v.isString() {
		return rowsOfStrings(slices.Values([]value{v}))
	}
	_, hasItems := v.first()
	if !hasItems {
		return values.Rows{Each: slices.Values([]values.Row{})}, v.spelled[0] == '[' && (key == nil || isBoardKey(key))
	}
	rows, found = rowsOfItems(f.untilDone(v.items()))
	if found {
		return rows, true
	}
	rows, found = rowsOfColumns(v)
	if found {
		return rows, true
	}
	return rowsOfMATLAB(v)
}

// untilDone ends a long list early if reading is cancelled.
func (f *finder) untilDone(items iter.Seq[value]) iter.Seq[value] {
	return func(yield func(value) bool) {
		for item := range items {
			if f.ctx.Err() != nil || !yield(item) {
				return
			}
		}
	}
}

func isBoardKey(key []byte) bool {
	return text.StartsWith(key, "data") || boardKey.Match(key) && !deadKey.Match(key)
}

// consider adds a candidate if it could be a board, and reports whether it could.
func (f *finder) consider(c candidate, at int) bool {
	survey := values.SurveyOf(c.Rows)
	c.At, c.cells = at, survey.Values
	isText := c.Hint == values.Picture
	isReadable := survey.CouldBeCells() || c.Columns != nil
	if pairsKey.Match(c.key) && c.Hint == values.LikelyMatrix {
		c.Hint = values.LikelyPairs
	}
	switch {
	case isText && survey.Rows < 2 && c.Width == 0 && !survey.IsUsualPicture():
		return false // a word, such as a name
	case !isBoardKey(c.key) && c.key != nil && (!isReadable || isText && survey.Ragged && !survey.IsUsualPicture()):
		return false
	case !isReadable && isText:
		return false
	case !isReadable:
		c.rank = faulty
		f.add(c)
		return false // it may be a list of boards
	case survey.Values == 0:
		c.rank = empty
	case string(c.key) == "data":
		c.rank = underData
		if c.Hint == values.LikelyMatrix {
			c.Hint = values.SurelyMatrix
		}
	case isBoardKey(c.key):
		c.rank = underBoardKey
	default:
		c.rank = underOtherKey
	}
	f.add(c)
	return true
}

// searchSeries looks in lists that stand one after another with no brackets around
// them all. Rows or points that do so are one board. It reports whether it found any.
func (f *finder) searchSeries(series iter.Seq[value], isWholeText bool) bool {
	var first value
	count := 0
	for v := range series {
		if count == 0 {
			first = v
		}
		count++
	}
	// One or two of them among words are more likely part of a sentence.
	takeAsRows := func() bool {
		rows, found := rowsOfItems(f.untilDone(series))
		return found && (isWholeText || count > 2) && f.consider(candidate{Rows: rows}, first.at)
	}
	if count > 1 && takeAsRows() {
		return true
	}
	before := f.count
	for v := range series {
		f.search(v, nil, nil)
	}
	return f.count > before || count == 1 && takeAsRows()
}
