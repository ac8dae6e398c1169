// Package runs reads the run-length data that RLE and MCell share. It knows
// nothing of their headers.
package runs

import (
	"bytes"
	"unicode/utf8"

	"vie/formats/internal/golly"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// A Reader turns runs into cells.
//
// In a dense file, whether the next byte is a digit, b or o is as good as
// random, and a branch on it is mispredicted half the time. So gather, which
// reads nearly all of such a file, does the same arithmetic for every byte and
// collects the cells in a word. Whatever it cannot take goes to token.
type Reader struct {
	file   *reading.File
	block  text.Block // what is being read
	cells  *board.Builder
	left   int64       // the first column
	next   board.Point // the cell that the next run starts on
	count  int64       // a count that awaits its letter, or -1
	prefix byte        // the letter that adds 24 to a state

	// InCapitals says whether B and O mean b and o. It looks at all the runs, so it
	// is asked once, and only if one of those letters occurs.
	InCapitals func() bool
	steps      [256]step
}

// A step is what one byte does in gather. Each byte hands a carry to the next,
// whose mask makes a length of it. The flags in the carry are each too long for a
// word, so one test finds a full word, a count of two digits and any other byte.
type step struct {
	mask, carry uint8
	lives       int16 // all ones for a live cell
}

const (
	countBits  = 0x0f // the length of the run, if a letter is next
	anyByte    = 0x40 // always set
	afterDigit = 0x80
)

// The letters that add 24 to a state. Each later letter adds 24 more.
const (
	RLEPrefix   = 'p'
	MCellPrefix = 'a'
)

// NewReader returns a Reader whose first run starts at corner.
func NewReader(f *reading.File, corner board.Point, prefix byte) *Reader {
	r := &Reader{file: f, cells: f.Builder(), left: corner.X, next: corner, count: -1, prefix: prefix}
	for c := range r.steps {
		r.steps[c] = step{mask: anyByte}
	}
	for digit := uint8(1); digit <= 9; digit++ {
		r.steps['0'+digit] = step{mask: afterDigit, carry: anyByte | afterDigit | digit}
	}
	r.steps['\n'] = step{mask: afterDigit, carry: anyByte | 1}
	r.letters(".", "A")
	if prefix == RLEPrefix {
		r.letters("b", "o")
	}
	return r
}

func (r *Reader) letters(dead, alive string) {
	for _, c := range []byte(dead) {
		r.steps[c] = step{mask: countBits, carry: anyByte | 1}
	}
	for _, c := range []byte(alive) {
		r.steps[c] = step{mask: countBits, carry: anyByte | 1, lives: -1}
	}
}

// Board returns the cells so far.
func (r *Reader) Board() (board.Board, error) { return r.cells.Board() }

// Read takes the runs in a block. It returns the offset where they end, and
// whether that is at an end mark.
func (r *Reader) Read(block text.Block) (end int, closed bool, err error) {
	r.block = block
	data := block.Bytes
	for at := 0; at < len(data); {
		if err := r.cells.Err(); err != nil {
			return 0, false, r.file.BoardError(err)
		}
		if r.count < 0 {
			taken, marks, width := gather(data[at:], &r.steps)
			r.cells.Row(r.next, marks, 1)
			r.next.X += int64(width)
			at += taken
			skipped, gap := skipGap(data[at:], &r.steps)
			r.next.X += gap
			at += skipped
			if taken+skipped > 0 {
				continue
			}
		}
		if data[at] == '!' {
			return block.At + at + 1, true, nil
		}
		at, err = r.token(data, at)
		if err != nil {
			return 0, false, err
		}
	}
	return block.End(), false, nil
}

// fail returns an error for an index in the block.
func (r *Reader) fail(at int, format string, args ...any) error {
	return r.file.Errorf(r.block.At+at, format, args...)
}

// gather reads runs of up to nine dead or live cells until a word is full. It
// returns the bytes taken, the cells, and how many there are.
func gather(data []byte, steps *[256]step) (taken int, marks, width uint64) {
	carry, edge := uint64(anyByte|1), uint64(1)
	for ; taken < len(data); taken++ {
		s := &steps[data[taken]]
		wider := width + carry&uint64(s.mask)
		if wider > 63 {
			break
		}
		marks |= (1<<wider - edge) & uint64(s.lives)
		width, edge, carry = wider, 1<<wider, uint64(s.carry)
	}
	return taken - int(carry/afterDigit), marks, width
}

// skipGap reads a run of 10 to 9,999 dead cells, of which a sparse file is mostly made. It
// returns the bytes taken, and how many cells there are.
func skipGap(data []byte, steps *[256]step) (taken int, width int64) {
	for i, c := range data[:min(len(data), 5)] {
		if !text.IsDigit(c) {
			if s := steps[c]; width >= 10 && s.mask == countBits && s.lives == 0 {
				return i + 1, width
			}
			break
		}
		width = 10*width + int64(c-'0')
	}
	return 0, 0
}

// token takes the digit, letter, space or comment at an index, and returns the
// index after it.
func (r *Reader) token(data []byte, at int) (int, error) {
	c := data[at]
	switch {
	case text.IsDigit(c):
		r.count = text.AppendDigit(max(r.count, 0), c)
		return at + 1, nil
	case text.IsSpace(c):
		return text.SkipSpace(data, at), nil
	case c == '#' && (at == 0 || text.IsSpace(data[at-1])):
		comment := r.block.LineAt(r.block.At + at)
		r.file.TaggedComment(comment.Text)
		return at + len(comment.Raw), nil
	}
	length := max(r.count, 1)
	if r.count == 0 {
		return at, r.fail(at, "a run has a count of 0")
	}
	r.count = -1
	if data[at] == '$' {
		if length-1 > board.Limit-r.next.Y {
			return at, r.fail(at, "%w", board.ErrRange)
		}
		r.next = board.Point{X: r.left, Y: r.next.Y + length}
		return at + 1, nil
	}
	state, next, err := r.state(data, at)
	if err != nil {
		return at, err
	}
	if length-1 > board.Limit-r.next.X {
		return at, r.fail(at, "%w", board.ErrRange)
	}
	r.file.See(state, r.block.At+at)
	r.cells.Run(board.Run{Start: r.next, Length: length, State: state})
	r.next.X += length
	return next, nil
}

func isStateLetter(c byte) bool { return 'A' <= c && c <= 'X' }

// Resembles reports whether a line has only the characters of runs before its end
// mark. Most lower-case letters are left out, or prose would pass.
func Resembles(line []byte) bool {
	for i, c := range line {
		switch {
		case c == '!':
			return i > 0
		case 'p' <= c && c <= 'w' && i+1 < len(line) && isStateLetter(line[i+1]):
		case !text.IsDigit(c) && !text.IsSpace(c) && !isStateLetter(c) && bytes.IndexByte([]byte("boxyzY.$"), c) < 0:
			return false
		}
	}
	return len(line) > 0
}

// state reads the one or two letters of a state.
func (r *Reader) state(data []byte, at int) (state uint8, next int, err error) {
	c := data[at]
	if r.InCapitals != nil && (c == 'B' || c == 'O' || c == 'X' || c == 'Y') {
		if r.InCapitals() {
			r.letters("B", "OXYxy")
		}
		r.InCapitals = nil
	}
	s := r.steps[c]
	switch {
	case s.mask == countBits:
		return uint8(s.lives) & 1, at + 1, nil
	case isStateLetter(c):
		return c - 'A' + 1, at + 1, nil
	case c == 'z' && r.prefix == RLEPrefix: // as x and y are, in Niemiec's syntheses
		return 1, at + 1, nil
	case c < r.prefix || c > r.prefix+9:
		letter, _ := utf8.DecodeRune(data[at:])
		return 0, at, r.fail(at, "%q cannot be part of a run, in %q", letter, text.Excerpt(r.block.LineAt(r.block.At+at).Text))
	}
	second := at + 1
	if golly.States(r.file.Pattern.World.Rule) > 25 {
		second = text.SkipSpace(data, second)
	}
	if second == len(data) || !isStateLetter(data[second]) {
		if r.prefix != RLEPrefix {
			return 0, at, r.fail(at, "%q lacks the capital that completes its state", c)
		}
		return 1, at + 1, nil
	}
	number := 24*int(c-r.prefix+1) + int(data[second]-'A'+1)
	if number > 255 {
		return 0, at, r.fail(at, "a cell is in state %d, and the highest is 255", number)
	}
	return uint8(number), second + 1, nil
}
