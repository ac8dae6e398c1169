package plaintext

import (
	"bytes"
	"iter"
	"regexp"
	"unicode/utf8"

	"vie/formats/internal/text"
)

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

// Characters yields each character of a picture's row. It yields a space as an empty
// value if spaces are dead cells, and else skips it.
func Characters(row []byte, spacesAreDead bool) iter.Seq[[]byte] {
	const emojiSelector = '\ufe0f' // asks for the character before it in colour
	return func(yield func([]byte) bool) {
		for at := 0; at < len(row); {
			r, size := rune(row[at]), 1
			if r >= utf8.RuneSelf {
				r, size = utf8.DecodeRune(row[at:])
			}
			word := row[at : at+size]
			at += size
			isSpace := r == ' ' || r == '\t'
			if isSpace {
				word = nil
			}
			if r != emojiSelector && (spacesAreDead || !isSpace) && !yield(word) {
				return
			}
		}
	}
}

// separatorOf returns the character that parts the values of a row. A space stands
// for any amount of spaces and tabs.
func separatorOf(row []byte) byte {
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
func Fields(raw []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		row := unframed(raw)
		separator := separatorOf(row)
		parts := bytes.SplitSeq(row, []byte{separator})
		if separator == ' ' {
			parts = bytes.FieldsSeq(row)
		}
		for part := range parts {
			if !yield(unquoted(part)) {
				return
			}
		}
	}
}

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
