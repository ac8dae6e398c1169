package text

import (
	"bytes"
	"math"
	"strconv"

	"vie/sim/board"
)

// IsSpace reports whether c is a space, a tab or a line end.
func IsSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// IsDigit reports whether c is a digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsLetter reports whether c is a letter of ASCII.
func IsLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

// SkipSpace returns the first index, from at on, that holds no space.
func SkipSpace(text []byte, at int) int {
	for at < len(text) && IsSpace(text[at]) {
		at++
	}
	return at
}

// CutWord removes a word, in any letter case, and the spaces after it.
func CutWord(text []byte, word string) (rest []byte, found bool) {
	if len(text) < len(word) || !bytes.EqualFold(text[:len(word)], []byte(word)) {
		return text, false
	}
	return text[SkipSpace(text, len(word)):], true
}

// StartsWith reports whether text starts with a word, in any letter case.
func StartsWith(text []byte, word string) bool {
	_, found := CutWord(text, word)
	return found
}

// CutInteger removes a whole number and the spaces before it. One that is too
// large comes back as the largest, for the caller's range check to refuse.
func CutInteger(text []byte) (n int64, rest []byte, found bool) {
	at, sign := SkipSpace(text, 0), int64(1)
	if at < len(text) && (text[at] == '-' || text[at] == '+') {
		if text[at] == '-' {
			sign = -1
		}
		at++
	}
	for ; at < len(text) && IsDigit(text[at]); at++ {
		n, found = AppendDigit(n, text[at]), true
	}
	return sign * n, text[at:], found
}

// AppendDigit returns 10n plus a digit, or the largest number if that is less.
func AppendDigit(n int64, digit byte) int64 {
	if n > (math.MaxInt64-int64(digit-'0'))/10 {
		return math.MaxInt64
	}
	return n*10 + int64(digit-'0')
}

// WholeNumber reads a word that is a whole number, however programs spell it: 1,
// 1.0, 1.000e+00 or True.
func WholeNumber(word []byte) (int64, bool) {
	n, rest, found := CutInteger(word)
	switch {
	case found && len(rest) == 0:
		return n, true
	case found:
		const exact = 1 << 53
		f, err := strconv.ParseFloat(string(word), 64)
		return int64(f), err == nil && math.Abs(f) < exact && f == math.Trunc(f)
	case bytes.EqualFold(word, []byte("true")):
		return 1, true
	}
	return 0, bytes.EqualFold(word, []byte("false"))
}

// ParsePoint reads two whole numbers, with spaces or a comma between them.
func ParsePoint(text []byte) (board.Point, bool) {
	x, rest, hasX := CutInteger(text)
	after := bytes.TrimLeft(rest, " \t,;")
	y, end, hasY := CutInteger(after)
	return board.Point{X: x, Y: y}, hasX && hasY && len(after) < len(rest) && len(end) == 0
}

// AppendPoint appends two numbers with a character between them.
func AppendPoint(text []byte, p board.Point, between byte) []byte {
	text = strconv.AppendInt(text, p.X, 10)
	text = append(text, between)
	return strconv.AppendInt(text, p.Y, 10)
}
