package plaintext

import (
	"bytes"
	"iter"
	"regexp"
	"unicode/utf8"

	"vie/formats/internal/text"
)

// separators are never cells themselves.
const separators = `,;|"`

// unframed returns a line without the bars that a console or Markdown puts around a
// row, and without the semicolon that MATLAB puts after it.
func unframed(raw []byte) []byte {
	line := bytes.TrimSpace(raw)
	last := len(line) - 1
	switch {
	case last < 2:
		return raw
	case line[0] == '|' && line[last] == '|':
		return line[1:last]
	case bytes.IndexByte(line, ';') == last:
		return line[:last]
	}
	return raw
}

var frameLine = regexp.MustCompile(`^(?:\+(?:-+\+)+|\|(?: *:?-{3,}:? *\|)+)$`)

// isFrame reports whether a line is the top or bottom of a frame, or a rule within it.
func isFrame(line []byte) bool {
	return len(line) > 2 && (line[0] == '+' || line[0] == '|') && frameLine.Match(line)
}

// A splitter takes the values of a row one by one. Every line is split several times
// over, and unlike an iterator it allocates nothing.
type splitter struct {
	rest          []byte
	separator     byte // 0 if each character is a value
	spacesAreDead bool // among characters; else they are skipped
	isDoubled     bool // each cell is two characters wide
	ended         bool
}

func characters(row []byte, spacesAreDead bool) splitter {
	return splitter{rest: row, spacesAreDead: spacesAreDead}
}

func fields(raw []byte) splitter {
	row := unframed(raw)
	return splitter{rest: row, separator: separatorOf(row)}
}

// next returns the next value, without spaces or quotes.
func (s *splitter) next() (word []byte, found bool) {
	switch {
	case s.isDoubled:
		s.nextCharacter()
		return s.nextCharacter()
	case s.separator == 0:
		return s.nextCharacter()
	case s.ended:
		return nil, false
	}
	start := 0
	if s.separator == ' ' {
		start = text.SkipSpace(s.rest, 0)
	}
	end := start
	for end < len(s.rest) && s.rest[end] != s.separator && (s.separator != ' ' || s.rest[end] != '\t') {
		end++
	}
	word, s.ended = s.rest[start:end], end == len(s.rest)
	s.rest = s.rest[min(end+1, len(s.rest)):]
	return unquoted(word), s.separator != ' ' || len(word) > 0
}

func (s *splitter) nextCharacter() (word []byte, found bool) {
	const emojiSelector = '\ufe0f' // asks for the character before it in colour
	for len(s.rest) > 0 {
		r, size := utf8.DecodeRune(s.rest)
		word, s.rest = s.rest[:size], s.rest[size:]
		isSpace := r == ' ' || r == '\t'
		switch {
		case isSpace && s.spacesAreDead:
			return nil, true
		case !isSpace && r != emojiSelector:
			return word, true
		}
	}
	return nil, false
}

// all yields the values.
func (s splitter) all(yield func([]byte) bool) {
	for {
		word, found := s.next()
		if !found || !yield(word) {
			return
		}
	}
}

// separatorOf returns the character that parts the values of a row. A space stands
// for any amount of spaces and tabs.
func separatorOf(row []byte) byte {
	if !bytes.ContainsAny(row, ",;|\t") {
		return ' '
	}
	hasTabsBetween := bytes.IndexByte(bytes.TrimSpace(row), '\t') >= 0
	for _, c := range []byte(";|") {
		if bytes.IndexByte(row, c) >= 0 {
			return c
		}
	}
	// Between tabs a comma is a decimal one, unless it ends a value.
	if bytes.IndexByte(row, ',') >= 0 && (!hasTabsBetween || bytes.Contains(row, []byte(",\t"))) {
		return ','
	}
	if bytes.IndexByte(row, '\t') < 0 {
		return ' '
	}
	for part := range bytes.SplitSeq(row, []byte("\t")) {
		if bytes.IndexByte(bytes.TrimSpace(part), ' ') >= 0 {
			return ' '
		}
	}
	return '\t'
}

// Fields yields the values of a row that has separators, without spaces or quotes.
func Fields(raw []byte) iter.Seq[[]byte] { return fields(raw).all }

func unquoted(word []byte) []byte {
	word = bytes.TrimSpace(word)
	last := len(word) - 1
	if last > 0 && word[0] == word[last] && (word[0] == '"' || word[0] == '\'') {
		return bytes.TrimSpace(word[1:last])
	}
	return word
}

// maxSizeLine is longer than any line that gives a size.
const maxSizeLine = 200

var sizeLine = regexp.MustCompile(`^"?([1-9]\d{0,8})"?(?:[\s,;x×]+"?([1-9]\d{0,8})"?)?(?:[\s,;]+\d{1,9})?[\s,;]*$`)

// A size is the one or two numbers that start a line of at most three.
type size struct{ first, second int64 }

// sizeIn reads a line that may give the size of the rows below it, or their count.
func sizeIn(line []byte) (size, bool) {
	if len(line) > maxSizeLine {
		return size{}, false
	}
	match := sizeLine.FindSubmatch(line)
	if match == nil {
		return size{}, false
	}
	first, _, _ := text.CutInteger(match[1])
	second, _, _ := text.CutInteger(match[2])
	return size{first, second}, max(first, second) > 1
}
