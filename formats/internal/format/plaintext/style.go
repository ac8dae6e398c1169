package plaintext

import (
	"bytes"
	"strings"

	"vie/formats/internal/format/values"
	"vie/formats/internal/text"
)

// A style is how the rows of a file are written. It tells them from other lines.
type style struct {
	separated bool // else each character is a cell
	alphabet  alphabet
	marks     [2]string // of twoMarks, in order; "" is an empty cell
}

// An alphabet is which values a row may have.
type alphabet uint8

const (
	numbers alphabet = iota // and booleans
	usual                   // . and O, and their kin
	twoMarks
)

func styleOfMarks(separated bool, a, b string) style {
	return style{separated, twoMarks, [2]string{min(a, b), max(a, b)}}
}

// split returns the values of a line. In a picture it skips the spaces.
func (s style) split(raw []byte) splitter {
	if s.separated {
		return fields(raw)
	}
	return characters(unframed(raw), false)
}

// has reports whether a value that is not empty belongs to the alphabet.
func (s style) has(word []byte) bool {
	switch s.alphabet {
	case numbers:
		_, whole := values.Number(word)
		return whole
	case usual:
		_, known := values.UsualState(word)
		return known
	}
	return string(word) == s.marks[0] || string(word) == s.marks[1]
}

// A rowShape is what a row holds.
type rowShape struct {
	width, filled     int // how many values, and how many of them are not empty
	hasDead, hasAlive bool
	hasGap            bool // an empty value comes before one that is not
}

// shapeOf reports whether every value of a line belongs to the style.
func (s style) shapeOf(line text.Line) (shape rowShape, isRow bool) {
	if len(line.Text) > 0 && line.Text[0] == '!' || isFrame(line.Text) {
		return shape, false
	}
	var seen [256]bool // the values of one byte that have been looked at
	for word := range s.split(line.Raw).all {
		shape.width++
		if len(word) == 0 {
			continue
		}
		shape.filled++
		shape.hasGap = shape.filled < shape.width
		if len(word) == 1 && seen[word[0]] {
			continue
		}
		if !s.has(word) {
			return rowShape{}, false
		}
		if len(word) == 1 {
			seen[word[0]] = true
		}
		if s.isDead(word) {
			shape.hasDead = true
		} else {
			shape.hasAlive = true
		}
	}
	return shape, shape.width > 0
}

// isDead reports whether a value of the alphabet is surely a dead cell.
func (s style) isDead(word []byte) bool {
	switch s.alphabet {
	case numbers:
		n, _ := values.Number(word)
		return n == 0
	case usual:
		state, _ := values.UsualState(word)
		return state == 0
	}
	other := s.marks[0]
	if other == string(word) {
		other = s.marks[1]
	}
	return values.IsDeader(word, []byte(other))
}

// isNearMiss tells a row with a wrong value in it from prose.
func (s style) isNearMiss(line text.Line) bool {
	if !s.separated && (s.alphabet == usual || s.marks == [2]string{"#", "."}) {
		return ResemblesRow(line.Text)
	}
	right, wrong := 0, 0
	for word := range s.split(text.Start(line.Raw)).all {
		_, _, startsWithNumber := text.CutInteger(word)
		switch {
		case len(word) == 0:
		case s.has(word), s.alphabet == numbers && startsWithNumber:
			right++
		default:
			wrong++
		}
	}
	return right > wrong && right > 1
}

// ResemblesRow tells a row of a picture with a wrong character in it from prose.
func ResemblesRow(line []byte) bool {
	const anyCell = ".·□░⬜O*oXx@█■●⬛▒#01…-_+"
	balance := 0
	for _, r := range string(text.Start(line)) {
		if strings.ContainsRune(anyCell, r) {
			balance++
		} else if r != ' ' {
			balance--
		}
	}
	isRuler := len(bytes.Trim(line, "-_")) == 0
	return balance >= 0 && !isRuler
}
