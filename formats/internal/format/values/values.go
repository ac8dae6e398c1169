// Package values turns rows of values into cells. They are either a matrix, with one
// value for each cell, or a list of coordinates. It does not know how the rows were
// written down: packages plaintext and nested find them.
package values

import (
	"bytes"
	"iter"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// A Row is some values, each without quotes or spaces. An empty one is a dead cell.
type Row struct {
	At     int
	Values iter.Seq[[]byte]
}

// A Hint is what the way in which rows are written says of their meaning.
type Hint uint8

// The hints. They matter where each row is two numbers that could both be states.
const (
	NoHint       Hint = iota
	Picture           // each value is one character, with nothing between them
	LikelyMatrix      // lists in a list
	SurelyMatrix      // the same under "data", as Python exercises save it
	LikelyPairs       // round brackets, or a key such as "alive"
)

// Rows are the rows of one pattern.
type Rows struct {
	At   int
	Each iter.Seq[Row] // can be gone through again and again
	// Streamed is all the rows, if Each is only those in memory. It works once.
	Streamed iter.Seq[Row]

	Hint    Hint
	Columns *Columns // if they are named, which makes the rows coordinates
	// Width is that of the matrix, if it is given apart and the values run on
	// from row to row.
	Width int64
}

func (r Rows) all() iter.Seq[Row] {
	if r.Streamed != nil {
		return r.Streamed
	}
	return r.Each
}

// Read gives f the cells that the rows describe. The file's rule must be set.
func Read(f *reading.File, rows Rows) error {
	if rows.Columns != nil {
		columns, err := withStateGuessed(f, rows)
		if err != nil {
			return err
		}
		rows.Columns = columns
		return readCoordinates(f, rows)
	}
	survey := SurveyOf(rows)
	isList, err := isListOfPairs(f, rows, survey)
	switch {
	case err != nil:
		return err
	case isList:
		if rows.Hint == NoHint {
			warnOfStrayPair(f, rows)
		}
		return readCoordinates(f, rows)
	case isListOfTriples(f, rows, survey):
		f.Warnf(reading.Nowhere, "the rows are read as x, y and a state, not as a matrix of three columns")
		rows.Columns = Triples()
		return readCoordinates(f, rows)
	}
	return readMatrix(f, rows, survey)
}

// maxMarks is more than a matrix of 256 states has.
const maxMarks = 300

// A Survey is what one pass over some rows finds.
type Survey struct {
	Rows, Values int64
	Ragged       bool

	width      int64
	marks      []mark // the different values that are not empty, as they first occur
	hasEmpty   bool
	allNumbers bool // every value is empty, a whole number or a boolean
	allPairs   bool // every row that has any values has two
}

// A mark is one value, and how often it occurs.
type mark struct {
	word  []byte
	at    int
	count int64
}

// SurveyOf goes through the rows that are in memory.
func SurveyOf(rows Rows) Survey {
	s := Survey{allNumbers: true, allPairs: true}
	var marks wordMap // gives the index in s.marks
	for row := range rows.Each {
		var width, filled int64
		for word := range row.Values {
			width++
			if len(word) == 0 {
				s.hasEmpty = true
				continue
			}
			filled++
			index, known := marks.get(word)
			if known {
				s.marks[index].count++
				continue
			}
			_, isNumber := Number(word)
			s.allNumbers = s.allNumbers && isNumber
			if len(s.marks) < maxMarks {
				marks.set(word, len(s.marks))
				s.marks = append(s.marks, mark{bytes.Clone(word), row.At, 1})
			}
		}
		s.allPairs = s.allPairs && (filled == 2 || filled == 0)
		if width > 0 {
			s.Ragged = s.Ragged || s.width > 0 && width != s.width
		}
		s.Rows, s.Values, s.width = s.Rows+1, s.Values+width, max(s.width, width)
	}
	return s
}

// Marks returns how many different values there are, up to a few hundred.
func (s Survey) Marks() int { return len(s.marks) }

// CouldBeCells reports whether the values are of a kind that Read takes.
func (s Survey) CouldBeCells() bool { return s.allNumbers || len(s.marks) <= 2 || s.isAllUsual() }

// A wordMap is a map from words to small numbers that is quick for words of one
// byte, which nearly all are.
type wordMap struct {
	short [256]int16 // the number plus one
	long  map[string]int
}

func (m *wordMap) get(word []byte) (int, bool) {
	if len(word) == 1 {
		return int(m.short[word[0]]) - 1, m.short[word[0]] > 0
	}
	n, found := m.long[string(word)]
	return n, found
}

func (m *wordMap) set(word []byte, n int) {
	if len(word) == 1 {
		m.short[word[0]] = int16(n + 1)
		return
	}
	if m.long == nil {
		m.long = map[string]int{}
	}
	if len(m.long) < maxMarks {
		m.long[string(word)] = n
	}
}

// What spreadsheets in French, German, Spanish and Italian write for a boolean, and NumPy.
var otherBooleans = map[string]int64{
	"VRAI": 1, "WAHR": 1, "VERDADERO": 1, "VERO": 1, "np.True_": 1,
	"FAUX": 0, "FALSCH": 0, "FALSO": 0, "np.False_": 0,
}

// Number reads a whole number or a boolean, also with a decimal comma or with the
// minus sign of a word processor.
func Number(word []byte) (int64, bool) {
	n, whole := text.WholeNumber(word)
	if whole {
		return n, true
	}
	if !bytes.ContainsAny(word, ",−") {
		n, isBoolean := otherBooleans[string(word)]
		return n, isBoolean
	}
	word = bytes.Replace(word, []byte(","), []byte("."), 1)
	return text.WholeNumber(bytes.Replace(word, []byte("−"), []byte("-"), 1))
}
