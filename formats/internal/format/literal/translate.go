package literal

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/text"
)

// maxDepth is how deep brackets may lie.
const maxDepth = 32

var (
	errCutShort = errors.New("it is cut short")
	errTooDeep  = fmt.Errorf("its brackets are more than %d deep", maxDepth)
)

// A translator respells a program's literal as JSON, on the same lines. It knows tuples
// and sets, either kind of quote, bare keys and words, comments, a comma after the last
// item, and calls such as array(...) and Point(x=1, y=2).
type translator struct {
	in  []byte
	at  int
	out []byte

	hasTuple bool
	hasComma bool
	gap      int // where a comma is first missing, or 0
}

// literal translates one. NumPy prints no commas at all, but to lack only some is damage.
func (t *translator) literal() error {
	t.hasComma, t.gap = false, 0
	if err := t.value(0); err != nil {
		return err
	}
	if t.hasComma && t.gap > 0 {
		t.at = t.gap
		return errors.New("a comma is missing")
	}
	return nil
}

// peek passes over spaces and comments, and returns the next byte, or 0 at the end.
func (t *translator) peek() byte {
	for t.at < len(t.in) {
		length := commentLength(t.in[t.at:])
		if length == 0 && !text.IsSpace(t.in[t.at]) {
			return t.in[t.at]
		}
		t.keepLineEnds(t.in[t.at : t.at+max(length, 1)])
		t.at += max(length, 1)
	}
	return 0
}

func (t *translator) keepLineEnds(dropped []byte) {
	for range bytes.Count(dropped, []byte("\n")) {
		t.out = append(t.out, '\n')
	}
}

// commentLength returns the length of the comment that a text starts with, or 0. A # before
// a comma or a bracket is a cell, as Java prints it.
func commentLength(rest []byte) int {
	isComment := bytes.HasPrefix(rest, []byte("//")) || len(rest) > 1 && rest[0] == '#' && rest[1] != ',' && rest[1] != ']'
	if !isComment {
		return 0
	}
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	return len(line)
}

func isOpening(c byte) bool { return c == '[' || c == '(' || c == '{' }
func isClosing(c byte) bool { return c == ']' || c == ')' || c == '}' }

func wordLength(rest []byte) int {
	for i, c := range rest {
		if text.IsSpace(c) || isOpening(c) || isClosing(c) || strings.IndexByte(`,:;="'`, c) >= 0 {
			return i
		}
	}
	return len(rest)
}

func (t *translator) unexpected() error {
	if t.peek() == 0 {
		return errCutShort
	}
	return fmt.Errorf("%q is out of place", text.Excerpt(bytes.TrimSpace(bytes.SplitN(text.Start(t.in[t.at:]), []byte("\n"), 2)[0])))
}

func (t *translator) value(depth int) error {
	c := t.peek()
	if c == '"' || c == '\'' {
		return t.quoted(c)
	}
	word := t.in[t.at : t.at+wordLength(t.in[t.at:])]
	t.at += len(word)
	isCall := len(word) == 0 || text.IsLetter(word[0])
	switch {
	case isCall && t.at < len(t.in) && isOpening(t.in[t.at]):
		return t.list(depth + 1)
	case len(word) == 0:
		return t.unexpected()
	}
	t.word(string(word))
	return nil
}

func (t *translator) word(word string) {
	word = strings.TrimSuffix(strings.TrimPrefix(word, "np."), "_") // np.True_
	n, isNumber := matrix.Number(word)
	switch {
	case isNumber && text.IsLetter(word[0]):
		t.out = strconv.AppendBool(t.out, n == 1)
	case isNumber:
		t.out = strconv.AppendInt(t.out, n, 10)
	case word == "None" || word == "null" || word == "undefined":
		t.out = append(t.out, "null"...)
	default:
		t.quote(word)
	}
}

func (t *translator) quote(word string) {
	quoted, _ := json.Marshal(word) // no string fails
	t.out = append(t.out, quoted...)
}

func (t *translator) quoted(quote byte) error {
	t.out = append(t.out, '"')
	for t.at++; t.at < len(t.in) && t.in[t.at] != '\n'; t.at++ {
		c := t.in[t.at]
		switch {
		case c == quote:
			t.out, t.at = append(t.out, '"'), t.at+1
			return nil
		case c == '"':
			t.out = append(t.out, `\"`...)
		case c != '\\' || t.at+1 == len(t.in):
			t.out = append(t.out, c)
		case t.in[t.at+1] == '\'':
			t.out, t.at = append(t.out, '\''), t.at+1
		default:
			t.out, t.at = append(t.out, c, t.in[t.at+1]), t.at+1
		}
	}
	if t.at == len(t.in) {
		return errCutShort
	}
	return errors.New("a string lacks its closing quote")
}

// brackets are what is known of a pair while its items are translated.
type brackets struct {
	opening     byte
	items       int
	isObject    bool
	endsInComma bool
}

// list translates any pair of brackets. What they stand for shows only later, so it
// leaves room for their JSON and fills that in at the end.
func (t *translator) list(depth int) error {
	if depth > maxDepth {
		return errTooDeep
	}
	b, start := brackets{opening: t.in[t.at]}, len(t.out)
	closing := "])}"[strings.IndexByte("[({", b.opening)]
	t.out, t.at = append(t.out, "  "...), t.at+1
	for t.peek() != closing {
		separator := t.separator(&b)
		if b.endsInComma = b.items > 0 && t.peek() == closing; b.endsInComma {
			break
		}
		if err := t.item(&b, separator, depth); err != nil {
			return err
		}
	}
	t.at++
	opens, closes := " [", "]"
	switch {
	case b.isObject:
		opens, closes = " {", "}"
	case b.opening == '(' && b.items == 1 && !b.endsInComma:
		opens, closes = "  ", ""
	case b.opening == '(':
		t.hasTuple = true
	}
	copy(t.out[start:], opens)
	t.out = append(t.out, closes...)
	return nil
}

// separator takes what stands before an item, and returns its JSON.
func (t *translator) separator(b *brackets) string {
	switch c := t.peek(); {
	case b.items == 0:
		return ""
	case c == ',':
		t.at, t.hasComma = t.at+1, true
	case t.gap == 0:
		t.gap = t.at
	}
	return ","
}

func (t *translator) item(b *brackets, separator string, depth int) error {
	start := len(t.out)
	t.out = append(t.out, separator...)
	if err := t.value(depth); err != nil {
		return err
	}
	keyStart, keyEnd := start+len(separator), len(t.out)
	c := t.peek()
	hasKey := c == ':' || c == '='
	b.isObject = b.isObject || hasKey && b.items == 0
	isOption := hasKey && !b.isObject && b.opening == '(' // as in array([1], dtype=int8)
	if hasKey != b.isObject && !isOption {
		return t.unexpected()
	}
	if !isOption {
		b.items++
	}
	if !hasKey {
		return nil
	}
	if t.out[keyEnd-1] != '"' {
		key := string(t.out[keyStart:])
		t.out = t.out[:keyStart]
		t.quote(strings.Join(strings.Fields(key), ""))
		t.keepLineEnds([]byte(key))
	}
	t.out, t.at = append(t.out, ':'), t.at+1
	err := t.value(depth)
	if isOption {
		dropped := bytes.Clone(t.out[start:])
		t.out = t.out[:start]
		t.keepLineEnds(dropped)
	}
	return err
}
