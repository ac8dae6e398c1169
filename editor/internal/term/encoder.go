package term

import (
	"image"
	"slices"
	"unicode/utf8"

	"vie/editor/internal/term/pixels"
)

// An encoder remembers what the terminal shows, and writes the fewest bytes
// that it can find to make it show the next frame. It can stop part of the way.
type encoder struct {
	features features
	palette  palette

	want       frame // as the terminal can show it
	wantPrints []print

	shown       frame
	shownPrints []print
	known       bool // whether those two, pen, at and cursorShown can be trusted
	pen         packedStyle
	at          image.Point
	cursorShown bool

	turns      turns
	kitty      pixels.Kitty
	usedKitty  bool // since its pictures were last erased
	pixelBytes int  // a count for the owner, who resets it

	row, before []cell // the row in hand: as it is wanted, and as it was shown
	out         []byte
	limit       int // for the length of out
	stripBytes  int // of the dearest pixels in out, which the next may be like
}

func newEncoder(f features) encoder {
	return encoder{features: f, palette: newPalette(f.colours, f.unsafeAttrs)}
}

// forget makes the next frame a full repaint.
func (e *encoder) forget() { e.known = false }

// forgetTopRow makes the next frame write all of it.
func (e *encoder) forgetTopRow() {
	e.at = nowhere
	clear(e.shown.cells[:e.shown.size.X])
}

// aim sets the frame that the terminal is to show. Cells with no style of their own are
// given base. The characters beneath a moving picture show, unless moving is set.
func (e *encoder) aim(f *frame, base packedStyle, moving bool) {
	hasPixels := slices.ContainsFunc(e.shownPrints, func(p print) bool { return p != 0 })
	if e.want.size != f.size || hasPixels && e.want.display != f.display {
		e.forget()
	}
	e.want.copyFrom(f)
	e.turns.favour(f.favoured)
	for y := range f.size.Y {
		row := e.want.row(y)
		for x := 0; x < len(row) && len(f.pictures) > 0; x++ {
			if number := row[x].picture; number != 0 && (moving || !f.pictures[number-1].Moving) {
				row[x] = cell{style: packedStyle(0).with(&f.pictures[number-1].Paper).onSpace(), r: covered, width: 1, picture: number}
			} else {
				row[x].picture = 0
			}
		}
		e.adapt(row, base)
	}
	e.wantPrints = slices.Grow(e.wantPrints[:0], len(f.cells))[:len(f.cells)]
	e.takePrints()
}

// appendChanges appends about so many bytes at most, and reports whether the terminal will
// then show all of the frame. It appends nothing if it already does.
func (e *encoder) appendChanges(out []byte, budget int) (_ []byte, done bool) {
	start := len(out)
	e.out, e.limit, e.stripBytes = out, start+budget, 0
	if !e.known {
		e.shown.reset(e.want.size)
		e.shownPrints = make([]print, len(e.shown.cells))
		e.out = append(e.appendErasePictures(e.out), hideCursor+plainPen+clearScreen...)
		e.known, e.pen, e.at, e.cursorShown = true, 0, image.Point{}, false
	}
	done = true
	for _, y := range e.turns.order(e.changesByRow(), budget) {
		if done = e.paintRow(y); !done {
			break
		}
		e.turns.note(y)
	}
	large := len(e.out)-start >= largeFrame
	if large && e.cursorShown {
		e.out = slices.Insert(e.out, start, []byte(hideCursor)...)
		e.cursorShown = false
	}
	e.placeCursor(&e.want)
	if large && e.features.osc {
		e.out = append(slices.Insert(e.out, start, []byte(beginUpdate)...), endUpdate...)
	}
	out, e.out = e.out, nil
	return out, done
}

// changesByRow estimates the bytes that each row needs.
func (e *encoder) changesByRow() []int {
	const textBytes, pixelBytes = 4, little + 1 // a change of pixels may cost a whole strip
	bytes := make([]int, e.want.size.Y)
	for y := range bytes {
		for i := y * e.want.size.X; i < (y+1)*e.want.size.X; i++ {
			if e.want.cells[i] != e.shown.cells[i] {
				bytes[y] += textBytes
			}
			if e.wantPrints[i] != e.shownPrints[i] {
				bytes[y] += pixelBytes
			}
		}
	}
	return bytes
}

// adapt changes a row to what this terminal can safely show. Comparing
// rows in that form means that a change nobody could see costs nothing.
func (e *encoder) adapt(row []cell, base packedStyle) {
	drawn, reduced := packedStyle(0), e.palette.reduce(base)
	for x := 0; x < len(row); x++ {
		c := row[x]
		if c.style != drawn {
			drawn = c.style
			if drawn == 0 {
				c.style = base
			}
			reduced = e.palette.reduce(c.style)
		}
		c.style = reduced
		if c.r == covered {
			row[x].style = reduced.onSpace()
			continue
		}
		wide := c.width == 2 && x+1 < len(row) && row[x+1].width == 0
		if c.width != 1 && !wide || isControl(c.r) {
			// Half of a wide cell, cut by the edge or by something drawn later.
			c, wide = space(reduced), false
		}
		if e.features.ascii {
			c = cell{style: reduced, r: toASCII(c.r), width: 1}
		}
		if c == space(reduced) {
			c.style = reduced.onSpace()
		}
		row[x] = c
		if wide {
			x++
			row[x] = cell{style: reduced}
			if e.features.ascii {
				row[x] = space(reduced.onSpace())
			}
		}
	}
}

// paintRow reports whether it came to the row's end within the limit.
func (e *encoder) paintRow(y int) bool {
	e.row, e.before = e.want.row(y), append(e.before[:0], e.shown.row(y)...)
	for from, width := 0, e.stripWidth(); from < len(e.row); from += width {
		to := min(from+width, len(e.row))
		if len(e.out)+e.stripBytes >= e.limit || !e.paintText(from, to, y) {
			return false
		}
		e.paintPixels(from, to, y)
	}
	return true
}

func (e *encoder) paintText(from, to, y int) bool {
	want, shown := e.row, e.shown.row(y)
	wantPrints, shownPrints := e.wantPrints[y*len(want):][:len(want)], e.shownPrints[y*len(want):][:len(want)]
	erases := e.want.display.graphics == GraphicsSixel // text erases the pixels that it lands on
	blankFrom := len(want)
	for blankFrom > 0 && want[blankFrom-1] == space(0) && shownPrints[blankFrom-1] == 0 {
		blankFrom--
	}
	for x := from; x < to; x++ {
		c, stale := want[x], erases && shownPrints[x] != 0 && shownPrints[x] != wantPrints[x]
		if c == shown[x] && !stale && !e.smudged(e.before, x) || c.width == 0 {
			shown[x] = c
			continue
		}
		if len(e.out) >= e.limit && len(e.want.pictures) == 0 { // text goes with its strip's pixels
			return false
		}
		e.moveTo(x, y)
		if !e.suits(c) {
			e.out = appendPen(e.out, e.pen, c.style)
			e.pen = c.style
		}
		next := x + len(clearLine)
		if x >= blankFrom && next < len(want) && !slices.Equal(shown[next:], want[next:]) {
			e.out = append(e.out, clearLine...)
			copy(shown[x:], want[x:])
			copy(e.before[x:], want[x:])
			break
		}
		e.out = utf8.AppendRune(e.out, max(c.r, ' '))
		e.at.X++
		if c.marks != 0 || c.width != 1 {
			// Terminals disagree on how far these move the cursor.
			e.out = append(e.out, e.want.marks[c.marks]...)
			e.at = nowhere
		}
		copy(shown[x:], want[x:x+int(c.width)])
		if erases {
			clear(shownPrints[x : x+int(c.width)])
		}
	}
	return true
}

// smudged reports whether a half block beside column x is about to change. Fonts draw those
// glyphs a little wide, so one leaves a sliver in each neighbour that is not drawn again.
func (e *encoder) smudged(shown []cell, x int) bool {
	loses := func(x int) bool {
		return x >= 0 && x < len(shown) && (shown[x].r == '▄' || shown[x].r == '▐') && e.row[x] != shown[x]
	}
	return loses(x-1) || loses(x+1)
}

// suits reports whether c can be drawn with the pen as it is.
func (e *encoder) suits(c cell) bool {
	return c.style == e.pen || (c.r == covered || c == space(c.style)) && c.style == e.pen.onSpace()
}

// moveTo moves the cursor to a cell of the row in hand.
func (e *encoder) moveTo(x, y int) {
	switch {
	case e.at.Y != y || e.at.X > x:
		e.jumpTo(x, y)
	case e.at.X < x:
		retyped := e.retype(e.row[e.at.X:x])
		if !retyped {
			e.out = appendParams(append(e.out, csi...), x-e.at.X)
			e.out[len(e.out)-1] = 'C'
		}
	}
	e.at = image.Pt(x, y)
}

func (e *encoder) jumpTo(x, y int) {
	e.out = appendParams(append(e.out, "\x1b["...), y+1, x+1)
	e.out[len(e.out)-1] = 'H'
	e.at = image.Pt(x, y)
}

// retype crosses a gap by drawing it again, if that is shorter than a move.
func (e *encoder) retype(gap []cell) bool {
	const move = len("\x1b[9C")
	start := len(e.out)
	for _, c := range gap {
		e.out = utf8.AppendRune(e.out, c.r)
		if len(e.out)-start > move || c.width != 1 || c.marks != 0 || c.r == covered || !e.suits(c) {
			e.out = e.out[:start]
			return false
		}
	}
	return true
}

func (e *encoder) placeCursor(f *frame) {
	visible := f.at(f.cursor.X, f.cursor.Y) != nil
	if visible && e.at != f.cursor {
		e.jumpTo(f.cursor.X, f.cursor.Y)
	}
	switch {
	case visible && !e.cursorShown:
		e.out = append(e.out, showCursor...)
	case !visible && e.cursorShown:
		e.out = append(e.out, hideCursor...)
	}
	e.cursorShown = visible
}
