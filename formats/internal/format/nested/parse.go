package nested

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"vie/formats/internal/text"
)

// A value is a word, a string, or anything in brackets. It is only a piece of the
// text: no tree is built, so a matrix takes no memory beside its text.
type value struct {
	key     []byte // what stands before its : or =
	at      int
	spelled []byte // with its quotes or brackets
}

func isOpening(c byte) bool { return c == '[' || c == '{' || c == '(' }
func isClosing(c byte) bool { return c == ']' || c == '}' || c == ')' }
func isQuote(c byte) bool   { return c == '"' || c == '\'' }

func closingOf(opening byte) byte { return "]})"[bytes.IndexByte([]byte("[{("), opening)] }

func (v value) isList() bool   { return len(v.spelled) > 1 && isOpening(v.spelled[0]) }
func (v value) isString() bool { return len(v.spelled) > 1 && isQuote(v.spelled[0]) }
func (v value) inside() []byte { return v.spelled[1 : len(v.spelled)-1] }

// content returns what a word or a string says.
func (v value) content() []byte {
	if !v.isString() {
		return v.spelled
	}
	var unescaped string
	if bytes.IndexByte(v.spelled, '\\') >= 0 && json.Unmarshal([]byte(`"`+string(v.inside())+`"`), &unescaped) == nil {
		return []byte(unescaped)
	}
	return v.inside()
}

// cell returns a word or a string as the value of a cell. Null is an empty one.
func (v value) cell() []byte {
	word := bytes.TrimSpace(v.content())
	if len(word) == 0 || string(word) == "null" || string(word) == "None" {
		return []byte{}
	}
	return word
}

// maxDepth is far deeper than a board lies in any file. It keeps the time linear,
// since each level is gone through once for each level above it.
const maxDepth = 32

var (
	errCutShort = errors.New("cut short")
	errTooDeep  = fmt.Errorf("nested more than %d deep", maxDepth)
)

// A mismatch is a bracket that closes one of another kind.
type mismatch struct{ found, wanted byte }

func (m mismatch) Error() string {
	return fmt.Sprintf("malformed: %q stands where %q should", m.found, m.wanted)
}

// listLength returns the length of the list that data starts with, or with an error
// how far it was good.
func listLength(data []byte) (int, error) {
	var wanted [maxDepth]byte
	depth := 0
	for at := 0; at < len(data); {
		c := data[at]
		switch {
		case text.IsDigit(c), c == ',', c == ' ': // nearly all of a matrix
		case isOpening(c) && depth == maxDepth:
			return at, errTooDeep
		case isOpening(c):
			wanted[depth] = closingOf(c)
			depth++
		case isClosing(c) && c != wanted[depth-1]:
			return at, mismatch{c, wanted[depth-1]}
		case isClosing(c):
			depth--
			if depth == 0 {
				return at + 1, nil
			}
		case isQuote(c):
			at += stringLength(data, at) - 1
		case c == '/' || c == '#':
			at += max(commentLength(data[at:]), 1) - 1
		}
		at++
	}
	return len(data), errCutShort
}

// stringLength returns the length of the string at an index. It is 1 for an
// apostrophe, and for a quote that is not closed on its line.
func stringLength(data []byte, start int) int {
	quote := data[start]
	if start > 0 && (data[start-1] == '\\' || quote == '\'' && text.IsLetter(data[start-1])) {
		return 1
	}
	for at := start + 1; at < len(data) && data[at] != '\n'; at++ {
		if data[at] == quote {
			return at + 1 - start
		}
		if data[at] == '\\' {
			at++
		}
	}
	return 1
}

// commentLength returns the length of the comment that data starts with, or 0. A #
// may also be a live cell, so words must follow it.
func commentLength(data []byte) int {
	if bytes.HasPrefix(data, []byte("/*")) {
		const longest = 1000 // which keeps the time linear where none is closed
		end := bytes.Index(data[2:min(len(data), longest)], []byte("*/"))
		if end >= 0 {
			return end + len("/**/")
		}
	}
	isRemark := len(data) > 3 && data[0] == '#' && data[1] == ' ' && text.IsLetter(data[2]) && text.IsLetter(data[3])
	if !isRemark && !bytes.HasPrefix(data, []byte("//")) {
		return 0
	}
	line, _, _ := bytes.Cut(data, []byte("\n"))
	return len(line)
}

func isSeparator(c byte) bool { return text.IsSpace(c) || c == ',' || c == ';' || c == '|' }
func endsKey(c byte) bool     { return c == ':' || c == '=' }

// items yields what a list holds. The list has passed listLength.
func (v value) items() iter.Seq[value] {
	return func(yield func(value) bool) {
		for c := (cursor{list: v}); ; {
			item, found := c.next()
			if !found || !yield(item) {
				return
			}
		}
	}
}

// A cursor goes through the items of a list.
type cursor struct {
	list value
	at   int // within its brackets
}

func (c *cursor) next() (item value, found bool) {
	data := c.list.inside()
	var key []byte
	followsName := false
	for c.at < len(data) {
		if isSeparator(data[c.at]) || endsKey(data[c.at]) {
			c.at++
			continue
		}
		length := commentLength(data[c.at:])
		if length > 0 {
			c.at += length
			continue
		}
		end := c.at + valueLength(data, c.at)
		item = value{key: key, at: c.list.at + 1 + c.at, spelled: data[c.at:end]}
		c.at = text.SkipSpace(data, end)
		switch {
		case c.at < len(data) && endsKey(data[c.at]):
			key = item.content()
		case c.at < len(data) && isName(item.spelled) && (data[c.at] == '(' || c.at == end && isOpening(data[end])):
			followsName = true // as in array(…), Point[x=1,y=2] or vec![…]
		case followsName:
			return withoutConversion(item), true
		default:
			return item, true
		}
	}
	return value{}, false
}

// withoutConversion returns the number in the brackets of np.int64(1).
func withoutConversion(arguments value) value {
	if !arguments.isList() || arguments.spelled[0] != '(' {
		return arguments
	}
	_, isNumber := text.WholeNumber(arguments.inside())
	if isNumber {
		return value{key: arguments.key, at: arguments.at + 1, spelled: arguments.inside()}
	}
	return arguments
}

func isName(word []byte) bool { return len(word) > 1 && text.IsLetter(word[0]) }

// valueLength returns the length of the value at an index.
func valueLength(data []byte, start int) int {
	if isOpening(data[start]) {
		length, err := listLength(data[start:])
		if err != nil {
			return 1
		}
		return length
	}
	if isQuote(data[start]) {
		return stringLength(data, start)
	}
	end := start + 1
	for end < len(data) && !isSeparator(data[end]) && !endsKey(data[end]) && !isOpening(data[end]) && !isQuote(data[end]) {
		end++
	}
	return end - start
}

// first returns the first item of a list.
func (v value) first() (value, bool) {
	for item := range v.items() {
		return item, true
	}
	return value{}, false
}

// isObject reports whether a value is a list whose items have keys.
func (v value) isObject() bool {
	if !v.isList() {
		return false
	}
	item, _ := v.first()
	return item.key != nil
}
