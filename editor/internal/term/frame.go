package term

import (
	"image"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A cell is two words with no pointer, so a frame is cheap to copy and compare.
type cell struct {
	style   packedStyle
	r       rune
	marks   uint16 // index into frame.marks
	width   uint8  // 1, 2, or 0 for the right half of a wide cell
	picture uint8  // which of frame.pictures covers it, from 1; 0 if none does
}

func space(l packedStyle) cell { return cell{style: l, r: ' ', width: 1} }

var nowhere = image.Pt(-1, -1)

// A frame is one picture of the whole screen.
type frame struct {
	size   image.Point
	cells  []cell
	cursor image.Point
	// marks lists the runs of combining characters seen so far, the empty one
	// first. It only grows, so frames can share it between goroutines.
	marks []string

	favoured int // the row to send first

	graphics Graphics // that was asked for
	display  display  // that the pictures were drawn for
	pictures []Picture
	moving   bool // whether a moving picture was offered, shown or not
}

// reset makes the frame blank, at the given size.
func (f *frame) reset(size image.Point) {
	if f.size != size {
		f.size, f.cells = size, make([]cell, size.X*size.Y)
	}
	f.pictures, f.moving = nil, false
	for i := range f.cells {
		f.cells[i] = space(0)
	}
}

func (f *frame) copyFrom(other *frame) {
	cells := append(f.cells[:0], other.cells...)
	*f = *other
	f.cells = cells
}

func (f *frame) row(y int) []cell { return f.cells[y*f.size.X:][:f.size.X] }

// at returns nil outside the frame.
func (f *frame) at(x, y int) *cell {
	if uint(x) >= uint(f.size.X) || uint(y) >= uint(f.size.Y) {
		return nil
	}
	return &f.cells[y*f.size.X+x]
}

// isControl reports whether a terminal would obey r instead of showing it.
func isControl(r rune) bool {
	if r < 0xa0 {
		return r < ' ' || r >= 0x7f
	}
	const firstBidi, lastBidi = 0x061c, 0x2069
	return r >= firstBidi && r <= lastBidi && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// widthOf answers for ASCII, lines, blocks and braille without a table search.
func widthOf(r rune, marks string) int {
	if marks != "" {
		return uniseg.StringWidth(string(r) + marks)
	}
	if r < utf8.RuneSelf || r == '·' || r >= '─' && r <= '▟' || r >= '⠀' && r <= '⣿' {
		return 1
	}
	var buf [utf8.UTFMax]byte
	_, _, width, _ := uniseg.FirstGraphemeCluster(utf8.AppendRune(buf[:0], r), -1)
	return width
}
