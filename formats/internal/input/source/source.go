// Package source turns the bytes of a file into plain text, one block of lines at
// a time. It unpacks gzip and keeps to the limits on input, and knows no format.
//
// The first block, the head, is kept. It is all of nearly every file, so a reader
// may look at it as often as it likes. What follows the head is a program's output.
// That passes through one buffer, and can be read only once.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"vie/formats/internal/text"
)

const (
	// HeadBytes is the size of the largest paste.
	HeadBytes  = 16 << 20
	blockBytes = 1 << 20
)

// A Text is the text of one file: UTF-8, with \n line ends and ordinary spaces.
type Text struct {
	Head   text.Block
	before text.Block // the head, in a text that is part of another

	input   io.Reader // nil once it has ended
	maxHeld int64     // the most bytes that may be in memory at once
	buffer  []byte    // holds the current block, and the unread bytes after it
	unread  []byte    // taken from the input, and in no block yet
	current text.Block
	passed  int // the line ends between the head and the current block
	err     error
}

// New reads the head of a text, of about headBytes.
func New(r io.Reader, headBytes int, maxHeld int64) (*Text, error) {
	t := &Text{input: r, maxHeld: maxHeld}
	// ReadAll takes twice what it returns, so a long head is read straight into its place.
	firstBytes := min(headBytes, blockBytes)
	t.buffer, t.err = io.ReadAll(io.LimitReader(r, int64(firstBytes)))
	if len(t.buffer) < firstBytes {
		t.input = nil
	} else if t.err == nil {
		t.fill(headBytes - firstBytes)
	}
	if t.err == nil && isBinary(t.buffer) {
		t.err = errors.New("no pattern found: this is not text")
	}
	t.Head.Bytes = t.cutBlock()
	t.current = t.Head.From(t.Head.End())
	t.buffer = nil // the head keeps it
	return t, t.err
}

// Of returns a text that is already plain, and is all head.
func Of(block text.Block) *Text {
	return &Text{Head: block, current: block.From(block.End())}
}

// Part returns the part of a whole text between two offsets. Its lines keep their numbers.
func (t *Text) Part(from, to int) *Text {
	part := Of(t.Head.From(from).Before(to))
	part.before = t.Head.Before(from)
	return part
}

// Rewritten returns a whole text with other bytes.
func (t *Text) Rewritten(data []byte) *Text {
	other := Of(text.Block{At: t.Head.At, Bytes: data})
	other.before = t.before
	return other
}

// IsWhole reports whether the head is all of the text.
func (t *Text) IsWhole() bool {
	return t.input == nil && len(t.unread) == 0 && len(t.current.Bytes) == 0 && t.current.At == t.Head.End()
}

// Err returns what ended the text early. A reader need not ask: to it the text
// has simply ended.
func (t *Text) Err() error { return t.err }

// LoadAll makes the head the whole text, for a reader that cannot do with less.
func (t *Text) LoadAll() error {
	for t.next() {
		if int64(t.current.End()) > t.maxHeld {
			t.err = t.tooLong("in this format a file")
			break
		}
		t.Head.Bytes = append(t.Head.Bytes, t.current.Bytes...)
	}
	t.current, t.passed = t.Head.From(t.Head.End()), 0
	return t.err
}

// Blocks yields the text from an offset on. A block after the head is good only
// until the next is yielded.
func (t *Text) Blocks(from int) iter.Seq[text.Block] {
	return func(yield func(text.Block) bool) {
		if from < t.Head.End() && !yield(t.Head.From(from)) {
			return
		}
		for more := true; more; more = t.next() {
			block := t.current.From(from)
			if len(block.Bytes) > 0 && !yield(block) {
				return
			}
		}
	}
}

// Lines yields every line from an offset on.
func (t *Text) Lines(from int) iter.Seq[text.Line] { return t.linesOf(from, text.Block.Lines) }

// FilledLines yields the lines from an offset on that are not blank.
func (t *Text) FilledLines(from int) iter.Seq[text.Line] {
	return t.linesOf(from, text.Block.FilledLines)
}

func (t *Text) linesOf(from int, split func(text.Block) iter.Seq[text.Line]) iter.Seq[text.Line] {
	return func(yield func(text.Line) bool) {
		for block := range t.Blocks(from) {
			for line := range split(block) {
				if !yield(line) {
					return
				}
			}
		}
	}
}

// Reader returns the text from an offset in the head on, for a format whose lines
// are too long to hold. What follows the head comes as it is in the file.
func (t *Text) Reader(from int) io.Reader {
	parts := []io.Reader{bytes.NewReader(t.Head.From(from).Bytes), bytes.NewReader(t.unread)}
	if t.input != nil {
		parts = append(parts, t.input)
	}
	return io.MultiReader(parts...)
}

// End returns the offset after all that has been read in blocks.
func (t *Text) End() int { return t.current.End() }

// LineNumber returns the number of the line that holds an offset, unless that
// has passed out of memory. Lines are only counted here, so that readers need not.
func (t *Text) LineNumber(at int) (number int, known bool) {
	number = 1 + lineEnds(t.before) + lineEnds(t.Head.Before(at))
	switch {
	case at < t.Head.End() || t.IsWhole():
		return number, true
	case t.current.At <= at && at <= t.current.End():
		return number + t.passed + lineEnds(t.current.Before(at)), true
	}
	return 0, false
}

func lineEnds(b text.Block) int { return bytes.Count(b.Bytes, []byte("\n")) }

// next makes the following block the current one, if there is one.
func (t *Text) next() bool {
	if t.err != nil || t.input == nil && len(t.unread) == 0 {
		return false
	}
	t.passed += lineEnds(t.current)
	t.buffer = append(t.buffer[:0], t.unread...)
	t.fill(blockBytes)
	t.current = text.Block{At: t.current.End(), Bytes: t.cutBlock()}
	return t.err == nil
}

// cutBlock returns the whole lines in the buffer, after reading on to the end of
// the first if need be.
func (t *Text) cutBlock() []byte {
	for t.err == nil {
		end := len(t.buffer)
		if t.input != nil {
			end = afterLastLine(t.buffer)
		}
		switch {
		case end > 0 || t.input == nil:
			t.unread = t.buffer[end:]
			return plain(t.buffer[:end:end])
		case int64(len(t.buffer)) > t.maxHeld:
			t.err = t.tooLong("a line")
		default:
			t.fill(min(len(t.buffer), int(t.maxHeld)-len(t.buffer)+1))
		}
	}
	return nil
}

// afterLastLine returns the index after the last line end, or 0.
func afterLastLine(data []byte) int {
	end := bytes.LastIndexByte(data, '\n')
	if end >= 0 {
		return end + 1
	}
	// A \r at the very end may be the start of \r\n.
	return bytes.LastIndexByte(bytes.TrimRight(data, "\r"), '\r') + 1
}

// fill adds up to count bytes of the input to the buffer.
func (t *Text) fill(count int) {
	size := len(t.buffer) + count
	if size > cap(t.buffer) {
		t.buffer = append(make([]byte, 0, size), t.buffer...)
	}
	for t.input != nil && len(t.buffer) < size {
		n, err := t.input.Read(t.buffer[len(t.buffer):size])
		t.buffer = t.buffer[:len(t.buffer)+n]
		if err != nil {
			t.input = nil
		}
		if err != nil && !errors.Is(err, io.EOF) {
			t.err = err
		}
	}
}

func (t *Text) tooLong(what string) error {
	advice := ""
	if t.maxHeld < maxHeldBytes {
		advice = "; --memory raises it"
	}
	return fmt.Errorf("%s must be within the limit of %s%s", what, text.ByteSize(t.maxHeld), advice)
}
