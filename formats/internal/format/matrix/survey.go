package matrix

import (
	"iter"
	"math"
	"slices"

	"vie/formats/internal/text"
)

// A mark is one value, and how often it occurs.
type mark struct {
	word  string
	at    int
	count int64
}

// A survey is what one pass over some rows finds.
type survey struct {
	rows, values, width int64
	ragged, hasEmpty    bool
	marks               []mark // the different values that are not empty, as they first occur
	allNumbers          bool   // each of them is a whole number or a boolean
	first, last         string // of all the values

	// The rest matters for rows of two or three numbers. It leaves out empty values.
	leastFilled, mostFilled int
	low, high               int64 // among the first two of each row
	hasWordAsCoordinate     bool
	hasDeadThird            bool
	repeats                 bool // two rows start with the same pair
}

func (s survey) couldBePoints(sheet Sheet) bool {
	isEven := s.leastFilled == s.mostFilled && (s.mostFilled == 2 || s.mostFilled == 3 && s.width == 3)
	return isEven && s.allNumbers && !s.hasWordAsCoordinate && !sheet.IsPicture && !sheet.IsFlat && sheet.Width == 0
}

func (s survey) hasZero() bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool { return IsWrittenDead(m.word) })
}

func surveyOf(rows iter.Seq[Row]) survey {
	const mostMarks = 300 // more than a matrix of 256 states has
	s := survey{allNumbers: true, leastFilled: math.MaxInt}
	var (
		indexes wordMap // in s.marks
		row     Row
		width   int64
		filled  int
		start   [3]string
		pairs   [][2]string
	)
	see := func(word string) bool {
		if s.values+width == 0 {
			s.first = word
		}
		width, s.last = width+1, word
		if word == "" {
			s.hasEmpty = true
			return true
		}
		if filled < len(start) {
			start[filled] = word
		}
		filled++
		index, known := indexes.get(word)
		if known {
			s.marks[index].count++
			return true
		}
		_, isNumber := Number(word)
		s.allNumbers = s.allNumbers && isNumber
		if len(s.marks) < mostMarks {
			indexes.set(word, len(s.marks))
			s.marks = append(s.marks, mark{word, row.At, 1})
		}
		return true
	}
	for row = range rows {
		width, filled = 0, 0
		row.Values(see)
		s.ragged = s.ragged || width > 0 && s.width > 0 && width != s.width
		s.rows, s.values, s.width = s.rows+1, s.values+width, max(s.width, width)
		if filled > 0 {
			s.leastFilled, s.mostFilled = min(s.leastFilled, filled), max(s.mostFilled, filled)
		}
		if filled >= 2 && s.mostFilled <= 3 && s.allNumbers {
			pairs = s.seePoint(start[:filled], pairs)
		}
	}
	return s
}

// seePoint notes a row that may be a point. A narrow matrix soon repeats a row, so only
// the first few pairs are remembered.
func (s *survey) seePoint(words []string, pairs [][2]string) [][2]string {
	const remembered = 32
	for _, word := range words[:2] {
		n, _ := Number(word)
		s.low, s.high = min(s.low, n), max(s.high, n)
		s.hasWordAsCoordinate = s.hasWordAsCoordinate || text.IsLetter(word[0])
	}
	if len(words) == 3 {
		state, _ := Number(words[2])
		s.hasDeadThird = s.hasDeadThird || state == 0
	}
	if len(pairs) == remembered {
		return pairs
	}
	s.repeats = s.repeats || slices.Contains(pairs, [2]string(words))
	return append(pairs, [2]string(words))
}

// A wordMap is a map from words to small numbers that is quick for words of one
// byte, which nearly all are.
type wordMap struct {
	short [256]int16 // the number plus one
	long  map[string]int
}

func (m *wordMap) get(word string) (int, bool) {
	if len(word) == 1 {
		return int(m.short[word[0]]) - 1, m.short[word[0]] > 0
	}
	n, found := m.long[word]
	return n, found
}

func (m *wordMap) set(word string, n int) {
	const most = 1000
	switch {
	case len(word) == 1:
		m.short[word[0]] = int16(n + 1)
	case m.long == nil:
		m.long = map[string]int{word: n}
	case len(m.long) < most:
		m.long[word] = n
	}
}
