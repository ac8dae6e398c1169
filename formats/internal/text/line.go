// Package text cuts lines, words and numbers out of text, and words the parts of
// messages. It knows no format.
package text

import (
	"bytes"
	"iter"
)

// A Line is one line of a file.
type Line struct {
	At   int    // the offset of Raw in the file
	Raw  []byte // without the line end
	Text []byte // without the spaces around it
}

// End returns the offset of the line's end.
func (l Line) End() int { return l.At + len(l.Raw) }

// Clone returns a line that stays good when the file's next block is read.
func (l Line) Clone() *Line {
	raw := bytes.Clone(l.Raw)
	return &Line{At: l.At, Raw: raw, Text: bytes.TrimSpace(raw)}
}

// A Block is some whole lines of a file.
type Block struct {
	At    int // the offset of Bytes in the file
	Bytes []byte
}

// End returns the offset after the block.
func (b Block) End() int { return b.At + len(b.Bytes) }

// From returns the part of the block from an offset on.
func (b Block) From(at int) Block {
	at = min(max(at, b.At), b.End())
	return Block{at, b.Bytes[at-b.At:]}
}

// Before returns the part of the block before an offset.
func (b Block) Before(at int) Block {
	at = min(max(at, b.At), b.End())
	return Block{b.At, b.Bytes[:at-b.At]}
}

// LineAt returns what is left of the line that holds an offset.
func (b Block) LineAt(at int) Line {
	raw := b.Bytes[at-b.At:]
	end := bytes.IndexByte(raw, '\n')
	if end >= 0 {
		raw = raw[:end]
	}
	return Line{at, raw, bytes.TrimSpace(raw)}
}

// Lines yields every line.
func (b Block) Lines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for at := b.At; at < b.End(); {
			line := b.LineAt(at)
			if !yield(line) {
				return
			}
			at = line.End() + 1
		}
	}
}

// FilledLines yields the lines that are not blank, each from its first character.
func (b Block) FilledLines() iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for at := SkipSpace(b.Bytes, 0); at < len(b.Bytes); {
			line := b.LineAt(b.At + at)
			if len(line.Text) > 0 && !yield(line) {
				return
			}
			at = SkipSpace(b.Bytes, line.End()-b.At)
		}
	}
}

// FirstLine returns the first line that is not blank.
func (b Block) FirstLine() (Line, bool) {
	for line := range b.FilledLines() {
		return line, true
	}
	return Line{}, false
}

// MaxStart is how far into a line a header or a keyword is looked for.
const MaxStart = 4096

// Start returns the part of a line that is searched for a header or a keyword.
func Start(line []byte) []byte { return line[:min(len(line), MaxStart)] }

// IsComment reports whether a line starts as the comments of most formats do.
func IsComment(line []byte) bool { return len(line) > 0 && (line[0] == '#' || line[0] == '!') }

// SplitTag returns the letter after a line's # in upper case, and what follows
// it. The letter is 0 where it is the start of a word.
func SplitTag(line []byte) (tag byte, rest []byte) {
	rest = line[1:]
	if len(rest) > 0 && IsLetter(rest[0]) && (len(rest) == 1 || IsSpace(rest[1])) {
		const lowerCase = 0x20
		return rest[0] &^ lowerCase, rest[min(2, len(rest)):]
	}
	return 0, bytes.TrimPrefix(rest, []byte(" "))
}

// WholeLineAt returns all of the line that holds an offset.
func (b Block) WholeLineAt(at int) Line {
	return b.LineAt(b.At + bytes.LastIndexByte(b.Before(at).Bytes, '\n') + 1)
}
