package save

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"vie/formats/internal/text"
)

// A scanner takes JSON apart as it arrives. encoding/json holds a whole value in
// memory, several times over, and a save's cells are one value.
type scanner struct {
	in      *bufio.Reader
	at      int   // the offset of the next byte
	maxHeld int64 // the longest value
}

// A syntaxError is malformed JSON.
type syntaxError struct {
	at    int
	cause string
}

func (e syntaxError) Error() string { return "the JSON is malformed: " + e.cause }

// peek skips spaces, and returns the next byte.
func (s *scanner) peek() (byte, error) {
	for {
		next, err := s.in.Peek(1)
		if err != nil {
			return 0, unexpected(err)
		}
		if !text.IsSpace(next[0]) {
			return next[0], nil
		}
		s.skip(1)
	}
}

// skip passes over bytes that have been peeked at.
func (s *scanner) skip(count int) {
	_, _ = s.in.Discard(count)
	s.at += count
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

func (s *scanner) expect(c byte) error {
	next, err := s.peek()
	if err != nil {
		return err
	}
	if next != c {
		return syntaxError{s.at, fmt.Sprintf("%q stands where %q should", next, c)}
	}
	s.skip(1)
	return nil
}

// each calls item for each item between two brackets. It must take the item.
func (s *scanner) each(open, closing byte, item func() error) error {
	if err := s.expect(open); err != nil {
		return err
	}
	for first := true; ; first = false {
		next, err := s.peek()
		if err == nil && next == closing {
			s.skip(1)
			return nil
		}
		if err == nil && !first {
			err = s.expect(',')
		}
		if err == nil {
			err = item()
		}
		if err != nil {
			return err
		}
	}
}

// eachKey calls member for each key of an object. It must take the value.
func (s *scanner) eachKey(member func(key string, at int) error) error {
	return s.each('{', '}', func() error {
		quoted, at, err := s.value()
		if err != nil {
			return err
		}
		var key string
		if quoted[0] != '"' || json.Unmarshal(quoted, &key) != nil {
			return syntaxError{at, "a key must be in double quotes"}
		}
		if err := s.expect(':'); err != nil {
			return err
		}
		return member(key, at)
	})
}

// value returns the text of the next value, and its offset. It only finds where
// that ends, and leaves the checking to encoding/json.
func (s *scanner) value() (value []byte, at int, err error) {
	if _, err := s.peek(); err != nil {
		return nil, 0, err
	}
	at = s.at
	depth, quoted, escaped := 0, false, false
	for int64(len(value)) <= s.maxHeld {
		next, err := s.in.Peek(1)
		if err != nil {
			return nil, 0, unexpected(err)
		}
		c := next[0]
		switch {
		case escaped:
			escaped = false
		case c == '"':
			quoted = !quoted
		case quoted:
			escaped = c == '\\'
		case c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ']' || c == '}'):
			depth--
		case depth == 0 && bytes.IndexByte([]byte(",:]}"), c) >= 0:
			if len(value) == 0 {
				return nil, 0, syntaxError{at, fmt.Sprintf("%q stands where a value should", c)}
			}
			return value, at, nil
		}
		value = append(value, c)
		s.skip(1)
	}
	return nil, 0, fmt.Errorf("a value is larger than the limit of %s", text.ByteSize(s.maxHeld))
}

// numbers appends the whole numbers of a short array to row.
func (s *scanner) numbers(row []int64) ([]int64, error) {
	first, err := s.peek()
	switch {
	case err != nil:
		return nil, err
	case first == ']':
		return nil, syntaxError{s.at, "a list ends in a comma"}
	case first != '[':
		return nil, errors.New("it is not a list of numbers")
	}
	array, err := s.in.ReadSlice(']')
	s.at += len(array)
	if errors.Is(err, bufio.ErrBufferFull) {
		return nil, errors.New("it has too many numbers")
	}
	if err != nil {
		return nil, unexpected(err)
	}
	for word := range bytes.SplitSeq(array[1:len(array)-1], []byte(",")) {
		n, whole := text.WholeNumber(bytes.TrimSpace(word))
		if !whole {
			return nil, fmt.Errorf("%q is not a whole number", text.Excerpt(bytes.TrimSpace(word)))
		}
		row = append(row, n)
	}
	return row, nil
}

// A stringReader reads what a string says, from after its opening quote.
type stringReader struct {
	scanner *scanner
	ended   bool
}

func (r *stringReader) Read(p []byte) (n int, err error) {
	s := r.scanner
	for n < len(p) && !r.ended {
		if _, err := s.in.Peek(1); err != nil {
			return n, unexpected(err)
		}
		ready, _ := s.in.Peek(min(s.in.Buffered(), len(p)-n))
		plain := plainLength(ready)
		switch {
		case plain > 0:
			n += copy(p[n:], ready[:plain])
			s.skip(plain)
		case ready[0] == '"':
			r.ended = true
			s.skip(1)
		default:
			p[n], err = s.escape()
			if err != nil {
				return n, err
			}
			n++
		}
	}
	if r.ended {
		return n, io.EOF
	}
	return n, nil
}

// plainLength returns how many bytes come before the first quote or backslash.
func plainLength(data []byte) int {
	for _, special := range []byte(`\"`) {
		index := bytes.IndexByte(data, special)
		if index >= 0 {
			data = data[:index]
		}
	}
	return len(data)
}

// escape takes a backslash and what it escapes. Beyond ASCII, which is all that
// macrocell nodes are written in, it gives a question mark.
func (s *scanner) escape() (byte, error) {
	sequence, err := s.in.Peek(len(`\n`))
	if err == nil && sequence[1] == 'n' {
		s.skip(len(sequence))
		return '\n', nil
	}
	if err == nil && sequence[1] == 'u' {
		sequence, err = s.in.Peek(len(`\u000a`))
	}
	if err != nil {
		return 0, unexpected(err)
	}
	var character string
	if json.Unmarshal([]byte(`"`+string(sequence)+`"`), &character) != nil {
		return 0, syntaxError{s.at, fmt.Sprintf("%q is no escape", sequence)}
	}
	s.skip(len(sequence))
	if character[0] >= utf8.RuneSelf {
		return '?', nil
	}
	return character[0], nil
}
