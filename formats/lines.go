package formats

import (
	"bytes"
	"iter"
	"math"
)

// A line is one line of a decoder's text.
type line struct {
	at   int    // the offset of raw
	raw  []byte // without the line end
	text []byte // without the spaces around it
}

func lineAt(text []byte, at int) line {
	raw := text[at:]
	if end := bytes.IndexByte(raw, '\n'); end >= 0 {
		raw = raw[:end]
	}
	return line{at, raw, bytes.TrimSpace(raw)}
}

func (l line) end() int { return l.at + len(l.raw) }

// lines yields the lines from an offset on.
func lines(text []byte, from int) iter.Seq[line] {
	return func(yield func(line) bool) {
		for at := from; at < len(text); {
			l := lineAt(text, at)
			if !yield(l) {
				return
			}
			at = l.end() + 1
		}
	}
}

// filledLines yields the lines that are not blank, each from its first character.
func filledLines(text []byte, from int) iter.Seq[line] {
	return func(yield func(line) bool) {
		for at := skipSpace(text, from); at < len(text); {
			l := lineAt(text, at)
			if len(l.text) > 0 && !yield(l) {
				return
			}
			at = skipSpace(text, l.end())
		}
	}
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func skipSpace(text []byte, at int) int {
	for at < len(text) && isSpace(text[at]) {
		at++
	}
	return at
}

// cutWord removes a word, in any letter case, and the spaces after it.
func cutWord(text []byte, word string) (rest []byte, found bool) {
	if len(text) < len(word) || !bytes.EqualFold(text[:len(word)], []byte(word)) {
		return text, false
	}
	return text[skipSpace(text, len(word)):], true
}

func startsWith(text []byte, word string) bool {
	_, found := cutWord(text, word)
	return found
}

// cutInteger removes a whole number and the spaces before it. One that is too
// large comes back as the largest, for the caller's range check to refuse.
func cutInteger(text []byte) (n int64, rest []byte, found bool) {
	at, sign := skipSpace(text, 0), int64(1)
	if at < len(text) && (text[at] == '-' || text[at] == '+') {
		if text[at] == '-' {
			sign = -1
		}
		at++
	}
	for ; at < len(text) && isDigit(text[at]); at++ {
		n, found = appendDigit(n, text[at]), true
	}
	return sign * n, text[at:], found
}

func appendDigit(n int64, digit byte) int64 {
	if n > (math.MaxInt64-int64(digit-'0'))/10 {
		return math.MaxInt64
	}
	return n*10 + int64(digit-'0')
}

// excerpt returns the start of a text, for a message to quote.
func excerpt(text []byte) string {
	const most = 40
	if len(text) <= most {
		return string(text)
	}
	return string(bytes.ToValidUTF8(text[:most], nil)) + "…"
}
