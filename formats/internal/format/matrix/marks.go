package matrix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// Nascent is the mark in which vie prints a nascent cell. It may stand beside any two others.
const Nascent = "▒"

// NascentMarks returns those that a picture may have for a nascent cell, the likeliest first.
// Programs choose their own, which count only where the options give a birth delay.
func NascentMarks(f *reading.File) string {
	if !hasDelay(f) {
		return Nascent
	}
	return Nascent + usualNascent
}

const usualNascent = "2+o🟨🟧🟡🟠"

func hasDelay(f *reading.File) bool { return f.Options.Delay != nil && *f.Options.Delay > 0 }

// Trim returns a value without what cannot be seen of it.
func Trim(word string) string {
	if len(word) == 1 && word[0] > ' ' {
		return word
	}
	return strings.Trim(word, " \t\n\r\x00\ufe0f")
}

// IsValue reports whether a word could be a cell: it is a whole number, one character or
// none, or a word for alive or dead.
func IsValue(word string) bool {
	if utf8.RuneCountInString(word) <= 1 {
		return true
	}
	_, isNumber := Number(word)
	return isNumber || MeansAlive(word) || MeansDead(word)
}

// IsWrittenDead reports whether a value is a dead mark, or a spelling of 0.
func IsWrittenDead(word string) bool {
	n, isNumber := Number(word)
	return isNumber && n == 0 || !isNumber && MeansDead(word)
}

// What people write for a cell, in lower case. The dead marks go from the least sure to
// the surest. U+FFFD is a middle dot that was not saved as UTF-8.
var (
	deadMarks = strings.Fields("no off false empty dead mort morte null none nil \ufffd 0 ~ ○ ◻ ▫ ⚪ – — _ - ⬜ ░ □ · .")
	liveMarks = strings.Fields("o * x # @ + 1 █ ▓ ■ ● ⬛ ✓ alive live vivant vivante on yes true")
)

// What spreadsheets in French, German, Spanish and Italian write for a boolean.
var otherBooleans = map[string]int64{"VRAI": 1, "WAHR": 1, "VERDADERO": 1, "VERO": 1, "FAUX": 0, "FALSCH": 0, "FALSO": 0}

// Number reads a whole number or a boolean, also with a decimal comma or with the
// minus sign of a word processor.
func Number(word string) (int64, bool) {
	n, whole := text.WholeNumber([]byte(word))
	if whole {
		return n, true
	}
	if !strings.ContainsAny(word, ",−") {
		n, isBoolean := otherBooleans[word]
		return n, isBoolean
	}
	return text.WholeNumber([]byte(strings.Replace(strings.Replace(word, ",", ".", 1), "−", "-", 1)))
}

// deadness ranks how surely a mark stands for a dead cell. It is 0 for most.
func deadness(word string) int { return 1 + slices.Index(deadMarks, strings.ToLower(word)) }

// MeansDead reports whether a mark is one that people use for dead cells.
func MeansDead(word string) bool { return deadness(word) > 0 }

// MeansAlive reports whether a mark is one that people use for live cells.
func MeansAlive(word string) bool { return slices.Contains(liveMarks, strings.ToLower(word)) }

// A meaning is what the values of a matrix stand for.
type meaning struct {
	live    string // "" if the values are states, or if none is alive
	stateOf func(word string) (state uint8, isCell bool)
}

// meaningOf decides what the values of a matrix stand for, and warns if it had to choose.
func meaningOf(f *reading.File, s survey) (meaning, error) {
	marks, nascent := withoutNascent(f, s)
	meant, err := meaningOfMarks(f, s, marks)
	stateOf := meant.stateOf
	meant.stateOf = func(word string) (uint8, bool) {
		if word == nascent {
			return 2, true
		}
		return stateOf(word)
	}
	return meant, err
}

// withoutNascent takes the mark of nascent cells from the others.
func withoutNascent(f *reading.File, s survey) (marks []mark, nascent string) {
	kinds := len(s.marks)
	if s.hasEmpty {
		kinds++
	}
	for word := range strings.SplitSeq(NascentMarks(f), "") {
		index := slices.IndexFunc(s.marks, func(m mark) bool { return m.word == word })
		if index >= 0 && word != f.Options.Reading.Live && (word == Nascent || kinds > 2 && !s.allNumbers) {
			return slices.Delete(slices.Clone(s.marks), index, index+1), word
		}
	}
	return s.marks, Nascent
}

// delayAdvice is for three marks, of which a birth delay would explain one.
func delayAdvice(f *reading.File, marks []mark) string {
	index := slices.IndexFunc(marks, func(m mark) bool {
		return utf8.RuneCountInString(m.word) == 1 && strings.Contains(usualNascent, m.word)
	})
	if hasDelay(f) || len(marks) != 3 || index < 0 {
		return ""
	}
	return fmt.Sprintf(", and with --birth-delay %q is nascent", marks[index].word)
}

func meaningOfMarks(f *reading.File, s survey, marks []mark) (meaning, error) {
	offerMarks := func(marks ...mark) {
		for _, m := range marks {
			f.Offer(func(r *reading.Reading) { r.Live = m.word })
		}
	}
	switch {
	case f.Options.Reading.Live != "":
		return meaningAsked(f, marks)
	case s.allNumbers:
		return meaningOfNumbers(f, marks), nil
	case slices.ContainsFunc(marks, isFraction):
		return meaning{stateOf: stateOfNumber}, nil // which refuses it by name
	case len(marks) == 0:
		return twoMarks("", ""), nil
	case len(marks) == 1 && !MeansDead(marks[0].word):
		return twoMarks("", marks[0].word), nil
	case len(marks) == 1 && !s.hasEmpty:
		return twoMarks(marks[0].word, ""), nil
	case len(marks) == 1:
		offerMarks(marks...)
		return meaning{}, f.Undecidedf(marks[0].at, "the only mark is %q, which usually means a dead cell; if those are alive, give --live %[1]q", marks[0].word)
	case len(marks) > 2:
		offerMarks(marks[:3]...)
		return meaning{}, f.Undecidedf(marks[2].at, "the cells are written in more than two ways, as %q, %q and %q; --live says which is alive%s",
			excerpt(marks[0].word), excerpt(marks[1].word), excerpt(marks[2].word), delayAdvice(f, marks))
	case s.hasEmpty && strings.EqualFold(marks[0].word, marks[1].word): // x and X, typed into a spreadsheet
		return meaning{marks[0].word, func(word string) (uint8, bool) { return 1, strings.EqualFold(word, marks[0].word) }}, nil
	}
	dead, live, err := chooseLive(f, marks[0], marks[1])
	offerMarks(live, dead)
	return twoMarks(dead.word, live.word), err
}

func excerpt(word string) string { return text.Excerpt([]byte(word)) }

func isFraction(m mark) bool {
	_, whole := Number(m.word)
	_, _, startsWithNumber := text.CutInteger([]byte(m.word))
	return startsWithNumber && !whole
}

// twoMarks takes a usual dead mark as dead too, since the start of a long file may lack it.
func twoMarks(dead, live string) meaning {
	return meaning{live, func(word string) (uint8, bool) {
		if word == live {
			return 1, true
		}
		return 0, word == dead || dead == "" && MeansDead(word)
	}}
}

// chooseLive takes the mark that people use for dead cells as dead, and failing that
// the commoner one.
func chooseLive(f *reading.File, a, b mark) (dead, live mark, err error) {
	if cmp.Or(deadness(b.word)-deadness(a.word), cmp.Compare(b.count, a.count)) > 0 {
		a, b = b, a
	}
	isTheme := b.word == "⬛" && b.count > a.count // on a dark screen it is the background
	reason := ""
	switch {
	case MeansDead(a.word) && !MeansDead(b.word) && !isTheme:
		return a, b, nil
	case MeansDead(a.word):
	case a.count == b.count:
		return a, b, f.Undecidedf(a.at, "there are as many %q as %q, and either could be the live cells; --live says which", excerpt(a.word), excerpt(b.word))
	default:
		reason = ", the rarer,"
	}
	f.Doubtf(reading.Nowhere, "%q%s is read as alive, and %q as dead; --live %[3]q turns that round", excerpt(b.word), reason, excerpt(a.word))
	return a, b, nil
}

// isSame reports whether two values are one mark, as 1 and 1.0 are.
func isSame(a, b string) bool {
	m, isNumber := Number(a)
	n, bothAre := Number(b)
	return a == b || isNumber && bothAre && m == n
}

// meaningAsked makes the mark of the options alive, and every other dead. A board of
// one mark may well have no live cell, but one of two must have that mark.
func meaningAsked(f *reading.File, marks []mark) (meaning, error) {
	live := f.Options.Reading.Live
	if len(marks) > 1 && !slices.ContainsFunc(marks, func(m mark) bool { return isSame(m.word, live) }) {
		return meaning{}, f.Errorf(reading.Nowhere, "no cell is written as %q, which --live names; there are %q and %q", live, excerpt(marks[0].word), excerpt(marks[1].word))
	}
	return meaning{live, func(word string) (uint8, bool) {
		if isSame(word, live) {
			return 1, true
		}
		return 0, true
	}}, nil
}

// meaningOfNumbers takes numbers as states, unless there are just two of them and the
// rule lacks one: programs that plot a matrix hold 0 and 255.
func meaningOfNumbers(f *reading.File, marks []mark) meaning {
	const nascent = 2 // which a birth delay can supply
	var numbers []int64
	for _, m := range marks {
		n, _ := Number(m.word)
		numbers = append(numbers, n)
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	if len(numbers) != 2 || numbers[0] != 0 || numbers[1] <= max(nascent, topState(f)) {
		return meaning{stateOf: stateOfNumber}
	}
	dead, live := numbers[0], numbers[1]
	for _, n := range []int64{live, dead} {
		f.Offer(func(r *reading.Reading) { r.Live = fmt.Sprint(n) })
	}
	return meaning{fmt.Sprint(live), func(word string) (uint8, bool) {
		n, whole := Number(word)
		if whole && n == live {
			return 1, true
		}
		return 0, whole && n == dead
	}}
}

func stateOfNumber(word string) (uint8, bool) {
	n, whole := Number(word)
	return uint8(n), whole && 0 <= n && n <= 255
}
