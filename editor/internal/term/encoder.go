package term

import (
	"image"
	"slices"
	"unicode/utf8"
)

// An encoder remembers what the terminal shows, and writes the fewest bytes
// that it can find to make it show the next frame.
type encoder struct {
	features features
	palette  palette

	shown       frame
	known       bool // whether shown, pen, at and cursorShown can be trusted
	pen         packedStyle
	at          image.Point
	cursorShown bool

	want []cell // the row in hand, as the terminal can show it
	out  []byte
}

func newEncoder(f features) encoder {
	return encoder{features: f, palette: newPalette(f.colours, f.unsafeAttrs)}
}

// forget makes the next frame a full repaint.
func (e *encoder) forget() { e.known = false }

// appendFrame appends nothing if the terminal already shows f. Cells with no
// style of their own are given base.
func (e *encoder) appendFrame(out []byte, f *frame, base packedStyle) []byte {
	start := len(out)
	e.out = out
	if !e.known || e.shown.size != f.size {
		e.shown.reset(f.size)
		e.out = append(e.out, hideCursor+plainPen+clearScreen...)
		e.known, e.pen, e.at, e.cursorShown = true, 0, image.Point{}, false
	}
	for y := range f.size.Y {
		e.adapt(f.row(y), base)
		e.paintRow(y, f.marks)
	}
	large := len(e.out)-start >= largeFrame
	if large && e.cursorShown {
		e.out = slices.Insert(e.out, start, []byte(hideCursor)...)
		e.cursorShown = false
	}
	e.placeCursor(f)
	if large && e.features.osc {
		e.out = append(slices.Insert(e.out, start, []byte(beginUpdate)...), endUpdate...)
	}
	out, e.out = e.out, nil
	return out
}

// adapt sets want to the row as this terminal can safely show it. Comparing
// rows in that form means that a change nobody could see costs nothing.
func (e *encoder) adapt(row []cell, base packedStyle) {
	e.want = slices.Grow(e.want[:0], len(row))[:len(row)]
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
		e.want[x] = c
		if wide {
			x++
			e.want[x] = cell{style: reduced}
			if e.features.ascii {
				e.want[x] = space(reduced.onSpace())
			}
		}
	}
}

func (e *encoder) paintRow(y int, marks []string) {
	want, shown := e.want, e.shown.row(y)
	blankFrom := len(want)
	for blankFrom > 0 && want[blankFrom-1] == space(0) {
		blankFrom--
	}
	for x, c := range want {
		if c == shown[x] && !e.smudged(shown, x) || c.width == 0 {
			continue
		}
		e.moveTo(x, y)
		if !e.suits(c) {
			e.out = appendPen(e.out, e.pen, c.style)
			e.pen = c.style
		}
		next := x + len(clearLine)
		if x >= blankFrom && next < len(want) && !slices.Equal(shown[next:], want[next:]) {
			e.out = append(e.out, clearLine...)
			break
		}
		e.out = utf8.AppendRune(e.out, c.r)
		e.at.X++
		if c.marks != 0 || c.width != 1 {
			// Terminals disagree on how far these move the cursor.
			e.out = append(e.out, marks[c.marks]...)
			e.at = nowhere
		}
	}
	copy(shown, want)
}

// smudged reports whether a half block beside column x is about to change. Fonts draw those
// glyphs a little wide, so one leaves a sliver in each neighbour that is not drawn again.
func (e *encoder) smudged(shown []cell, x int) bool {
	loses := func(x int) bool {
		return x >= 0 && x < len(shown) && (shown[x].r == '▄' || shown[x].r == '▐') && e.want[x] != shown[x]
	}
	return loses(x-1) || loses(x+1)
}

// suits reports whether c can be drawn with the pen as it is.
func (e *encoder) suits(c cell) bool {
	return c.style == e.pen || c == space(e.pen.onSpace())
}

// moveTo moves the cursor to a cell of the row in hand.
func (e *encoder) moveTo(x, y int) {
	switch {
	case e.at.Y != y || e.at.X > x:
		e.jumpTo(x, y)
	case e.at.X < x:
		retyped := e.retype(e.want[e.at.X:x])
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
		if len(e.out)-start > move || c.width != 1 || c.marks != 0 || !e.suits(c) {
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
