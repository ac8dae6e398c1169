package formats

import (
	"unicode/utf8"

	"vie/sim/board"
)

// A runReader reads the run-length data of RLE and MCell.
//
// In a dense file, whether the next byte is a digit, b or o is as good as
// random, and a branch on it is mispredicted half the time. So gather, which
// reads nearly all of such a file, does the same arithmetic for every byte and
// collects the cells in a word. Whatever it cannot take goes to token.
type runReader struct {
	*decoder
	cells  *board.Builder
	left   int64       // the first column
	next   board.Point // the cell that the next run starts on
	count  int64       // a count that awaits its letter, or -1
	prefix byte        // the letter that adds 24 to a state

	// capitals says whether B and O mean b and o. It looks at all the runs, so it
	// is asked once, and only if one of those letters occurs.
	capitals func() bool
	steps    [256]step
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

func newRunReader(d *decoder, corner board.Point, prefix byte) *runReader {
	r := &runReader{decoder: d, cells: d.builder(), left: corner.X, next: corner, count: -1, prefix: prefix}
	for c := range r.steps {
		r.steps[c] = step{mask: anyByte}
	}
	for digit := uint8(1); digit <= 9; digit++ {
		r.steps['0'+digit] = step{mask: afterDigit, carry: anyByte | afterDigit | digit}
	}
	r.steps['\n'] = step{mask: afterDigit, carry: anyByte | 1}
	r.letters(".", "A")
	if prefix == 'p' {
		r.letters("b", "o")
	}
	return r
}

func (r *runReader) letters(dead, alive string) {
	for _, c := range []byte(dead) {
		r.steps[c] = step{mask: countBits, carry: anyByte | 1}
	}
	for _, c := range []byte(alive) {
		r.steps[c] = step{mask: countBits, carry: anyByte | 1, lives: -1}
	}
}

// read takes the runs between two offsets. It returns where they end, and
// whether that is at an end mark.
func (r *runReader) read(at, end int) (next int, closed bool, err error) {
	text := r.text[:end]
	for at < end && r.cells.Err() == nil {
		if r.count < 0 {
			taken, marks, width := gather(text[at:], &r.steps)
			r.cells.Row(r.next, marks, 1)
			r.next.X += int64(width)
			if at += taken; taken > 0 {
				continue
			}
		}
		if text[at] == '!' {
			return at + 1, true, nil
		}
		if at, err = r.token(text, at); err != nil {
			return at, false, err
		}
	}
	return end, false, nil
}

// gather reads runs of up to nine dead or live cells until a word is full. It
// returns the bytes taken, the cells, and how many there are.
func gather(text []byte, steps *[256]step) (taken int, marks, width uint64) {
	carry, edge := uint64(anyByte|1), uint64(1)
	for ; taken < len(text); taken++ {
		s := &steps[text[taken]]
		wider := width + carry&uint64(s.mask)
		if wider > 63 {
			break
		}
		marks |= (1<<wider - edge) & uint64(s.lives)
		width, edge, carry = wider, 1<<wider, uint64(s.carry)
	}
	return taken - int(carry/afterDigit), marks, width
}

// token takes the digit, letter, space or comment at an offset, and returns the
// offset after it.
func (r *runReader) token(text []byte, at int) (int, error) {
	switch c := text[at]; {
	case isDigit(c):
		r.count = appendDigit(max(r.count, 0), c)
		return at + 1, nil
	case isSpace(c):
		return skipSpace(text, at), nil
	case c == '#' && at > 0 && isSpace(text[at-1]):
		l := lineAt(text, at)
		r.tagged(l.text)
		return l.end(), nil
	}
	length := max(r.count, 1)
	if r.count == 0 {
		return at, r.errorf(at, "a run has a count of 0")
	}
	if r.count = -1; text[at] == '$' {
		if length-1 > board.Limit-r.next.Y {
			return at, r.errorf(at, "%w", board.ErrRange)
		}
		r.next = board.Point{X: r.left, Y: r.next.Y + length}
		return at + 1, nil
	}
	state, next, err := r.state(text, at)
	if err != nil {
		return at, err
	}
	if length-1 > board.Limit-r.next.X {
		return at, r.errorf(at, "%w", board.ErrRange)
	}
	r.see(state, at)
	r.cells.Run(board.Run{Start: r.next, Length: length, State: state})
	r.next.X += length
	return next, nil
}

func isStateLetter(c byte) bool { return 'A' <= c && c <= 'X' }

// state reads the one or two letters of a state.
func (r *runReader) state(text []byte, at int) (state uint8, next int, err error) {
	c := text[at]
	if r.capitals != nil && (c == 'B' || c == 'O' || c == 'X' || c == 'Y') {
		if r.capitals() {
			r.letters("B", "OXYxy")
		}
		r.capitals = nil
	}
	switch s := r.steps[c]; {
	case s.mask == countBits:
		return uint8(s.lives) & 1, at + 1, nil
	case isStateLetter(c):
		return c - 'A' + 1, at + 1, nil
	case c < r.prefix || c > r.prefix+9:
		letter, _ := utf8.DecodeRune(text[at:])
		return 0, at, r.errorf(at, "%q cannot be part of a run, in %q", letter, excerpt(lineAt(text, at).text))
	}
	second := at + 1
	if gollyStates(r.pattern.World.Rule) > 25 {
		second = skipSpace(text, second)
	}
	if second == len(text) || !isStateLetter(text[second]) {
		if r.prefix != 'p' {
			return 0, at, r.errorf(at, "%q lacks the capital that completes its state", c)
		}
		return 1, at + 1, nil
	}
	number := 24*int(c-r.prefix+1) + int(text[second]-'A'+1)
	if number > 255 {
		return 0, at, r.errorf(at, "a cell is in state %d, and the highest is 255", number)
	}
	return uint8(number), second + 1, nil
}
