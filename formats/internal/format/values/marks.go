package values

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"vie/formats/internal/golly"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// The usual alphabet of pictures. Its marks may be mixed freely.
const (
	usualDead    = ".·□░⬜"
	usualAlive   = "O*oXx@█■●⬛"
	usualNascent = "▒"
)

// UsualState returns what a value means in the usual alphabet, if it belongs to it.
func UsualState(word []byte) (state uint8, known bool) {
	r, size := utf8.DecodeRune(word)
	switch {
	case size != len(word):
		return 0, false
	case r == '.':
		return 0, true
	case strings.ContainsRune(usualAlive, r):
		return 1, true
	case strings.ContainsRune(usualNascent, r):
		return 2, true
	}
	return 0, strings.ContainsRune(usualDead, r)
}

// deadMarks are what people write for a dead cell, from the least sure to the surest.
var deadMarks = []string{
	"no", "off", "false", "empty", "dead", "mort", "morte", "null", "none", "nil", "nan",
	"0", "~", "○", "◻", "▫", "⚪", "–", "—", "_", "-", "⬜", "░", "□", "·", ".",
}

// deadness ranks how surely a mark stands for a dead cell. It is 0 for most.
func deadness(word []byte) int {
	return 1 + slices.IndexFunc(deadMarks, func(mark string) bool { return strings.EqualFold(mark, string(word)) })
}

// MeansDead reports whether a mark is one that people use for dead cells.
func MeansDead(word []byte) bool { return deadness(word) > 0 }

// IsDeader reports whether a mark is surely the dead one beside another.
func IsDeader(word, other []byte) bool { return deadness(word) > deadness(other) }

// MeansAlive reports whether a mark is one that people use for live cells.
func MeansAlive(word []byte) bool {
	state, _ := UsualState(word)
	return state > 0 || slices.Contains([]string{"#", "1", "alive", "live", "vivant", "vivante", "on", "yes", "true"}, strings.ToLower(string(word)))
}

// A meaning gives the state of a value that is not empty.
type meaning func(word []byte) (state uint8, known bool)

// meaningOf decides what the values of a matrix stand for, and warns if it had to choose.
func meaningOf(f *reading.File, rows Rows, s Survey) (meaning, error) {
	switch {
	case s.allNumbers:
		return meaningOfNumbers(f, s), nil
	case s.isUsual(rows.Hint):
		if s.countOf("⬛") > s.countOf("⬜") && s.countOf("⬜") > 0 {
			f.Warnf(reading.Nowhere, `"⬛" is read as alive, though there are more of those than of "⬜"`)
		}
		return UsualState, nil
	case s.hasNumberBesideOther():
		return plainNumbers, nil // which refuses the other by name
	case len(s.marks) == 1 && MeansDead(s.marks[0].word):
		return twoMarks(s.marks[0].word, nil), nil
	case len(s.marks) == 1:
		return twoMarks(nil, s.marks[0].word), nil
	case len(s.marks) == 2:
		return chooseAlive(f, s.marks[0], s.marks[1])
	}
	first, second, third := s.marks[0], s.marks[1], s.marks[2]
	return nil, f.Errorf(third.at, "the cells are written in more than two ways, as %q, %q and %q; use one mark for dead cells and one for live ones",
		text.Excerpt(first.word), text.Excerpt(second.word), text.Excerpt(third.word))
}

func (s Survey) countOf(word string) int64 {
	for _, m := range s.marks {
		if string(m.word) == word {
			return m.count
		}
	}
	return 0
}

func (s Survey) isAllUsual() bool {
	return !slices.ContainsFunc(s.marks, func(m mark) bool {
		_, known := UsualState(m.word)
		return !known
	})
}

// IsUsualPicture reports whether the marks are a dead one and a live one that people use.
func (s Survey) IsUsualPicture() bool {
	hasDead := slices.ContainsFunc(s.marks, func(m mark) bool { return MeansDead(m.word) })
	hasAlive := slices.ContainsFunc(s.marks, func(m mark) bool { return MeansAlive(m.word) })
	return hasDead && hasAlive && !s.allNumbers && s.CouldBeCells()
}

// isUsual reports whether the usual alphabet applies. It does not to O on X, which
// it would read as a solid block.
func (s Survey) isUsual(hint Hint) bool {
	if !s.isAllUsual() {
		return false
	}
	hasOtherThanAlive := slices.ContainsFunc(s.marks, func(m mark) bool {
		state, _ := UsualState(m.word)
		return state != 1
	})
	if hasOtherThanAlive || len(s.marks) == 1 {
		return true
	}
	return s.hasEmpty && (hint == Picture || bytes.EqualFold(s.marks[0].word, s.marks[1].word))
}

// hasNumberBesideOther finds a matrix of numbers with a fraction or a word in it.
func (s Survey) hasNumberBesideOther() bool {
	numbers := 0
	for _, m := range s.marks {
		_, whole := Number(m.word)
		_, _, startsWithNumber := text.CutInteger(m.word)
		if startsWithNumber && !whole {
			return true
		}
		if whole {
			numbers++
		}
	}
	return numbers >= 2
}

func twoMarks(dead, alive []byte) meaning {
	return func(word []byte) (uint8, bool) {
		if bytes.Equal(word, alive) {
			return 1, true
		}
		return 0, bytes.Equal(word, dead)
	}
}

// chooseAlive takes the mark that people use for dead cells as dead, and failing
// that the commoner one.
func chooseAlive(f *reading.File, a, b mark) (meaning, error) {
	if IsDeader(b.word, a.word) {
		a, b = b, a
	}
	if MeansDead(a.word) && !MeansDead(b.word) {
		return twoMarks(a.word, b.word), nil
	}
	reason := ""
	switch {
	case MeansDead(a.word), suggestsDead(a.word, b.word):
	case suggestsDead(b.word, a.word):
		a, b = b, a
	case a.count == b.count:
		return nil, f.Errorf(a.at, "there are as many %q as %q, and either could be the live cells; write the dead ones as dots",
			text.Excerpt(a.word), text.Excerpt(b.word))
	default:
		reason = ", the rarer,"
		if a.count < b.count {
			a, b = b, a
		}
	}
	f.Warnf(reading.Nowhere, "%q%s is read as alive, and %q as dead", text.Excerpt(b.word), reason, text.Excerpt(a.word))
	return twoMarks(a.word, b.word), nil
}

// suggestsDead reports whether a mark is likely the dead one beside another: the
// initial of false, dead, mort or no, or a character that was not UTF-8.
func suggestsDead(word, other []byte) bool {
	initials := strings.ToLower(string(word) + string(other))
	return slices.Contains([]string{"ft", "dl", "da", "ny", "bo", "mv"}, initials) || string(word) == string(utf8.RuneError) && MeansAlive(other)
}

// meaningOfNumbers takes numbers as states, unless there are just two of them and
// the rule lacks one: programs that plot a matrix hold 0 and 255.
func meaningOfNumbers(f *reading.File, s Survey) meaning {
	numbers := s.numbers()
	if len(numbers) == 0 || len(numbers) > 2 {
		return plainNumbers
	}
	low, high := numbers[0], numbers[len(numbers)-1]
	const nascent = 2 // which a birth delay can supply
	areStates := low >= 0 && high <= max(nascent, topState(f))
	dead, alive := low, high
	switch {
	case areStates, low > 1:
		return plainNumbers
	case high == 0:
		dead, alive = high, low
	case low == high || low == 1:
		return plainNumbers
	}
	f.Warnf(reading.Nowhere, "%d is read as alive, and %d as dead", alive, dead)
	return func(word []byte) (uint8, bool) {
		n, whole := Number(word)
		if whole && n == alive {
			return 1, true
		}
		return 0, whole && n == dead
	}
}

func plainNumbers(word []byte) (uint8, bool) {
	n, whole := Number(word)
	return uint8(n), whole && 0 <= n && n <= 255
}

// numbers returns the different numbers among the marks, in order.
func (s Survey) numbers() (numbers []int64) {
	for _, m := range s.marks {
		n, _ := Number(m.word)
		numbers = append(numbers, n)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// topState returns the highest state of the rule that the pattern will run under.
func topState(f *reading.File) int64 {
	target, err := f.Target()
	if err != nil {
		return 1 // Finish reports it
	}
	return int64(max(golly.States(target), golly.States(f.Pattern.World.Rule))) - 1
}
