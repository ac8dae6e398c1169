package tiles

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unsafe"

	"vie/sim/board"
	"vie/sim/internal/kernel/bytecells"
)

// A differ finds rectangles around the cells in which two sheets differ. It cuts the
// rows into bands at wide gaps, and then each band's columns. A rectangle that could be
// cut further will be in the next generation, when it is a sheet of its own.
type differ struct {
	columns []uint64 // a byte for each column, which is not 0 if the band differs there
}

// find may read up to bytecells.Slack past the end of a row.
func (d *differ) find(now, old bytecells.Sheet, gap int, yield func(board.Rect)) {
	differs := func(y int) bool { return !bytes.Equal(now.Row(y), old.Row(y)) }
	for top := 0; top < now.Height; top++ {
		if !differs(top) {
			continue
		}
		// The band goes on while any row within the gap differs. Trying the furthest first
		// passes over most of them.
		bottom := top
		for y := min(bottom+gap, now.Height-1); y > bottom; {
			if differs(y) {
				bottom, y = y, min(y+gap, now.Height-1)
			} else {
				y--
			}
		}
		d.compareColumns(now.Part(0, top, now.Width, bottom-top+1), old.Part(0, top, now.Width, bottom-top+1))
		d.cut(now.Width, top, bottom, gap, yield)
		top = bottom + gap
	}
}

// compareColumns goes down four words of a band at a time.
func (d *differ) compareColumns(now, old bytecells.Sheet) {
	const group = 32
	width := (now.Width + group - 1) / group * group
	first, second := now.Start(width, now.Height), old.Start(width, now.Height)
	d.columns = d.columns[:0]
	for x := 0; x < width; x += group {
		var w0, w1, w2, w3 uint64
		for y := range now.Height {
			a, b := (*[group]uint8)(unsafe.Add(first, y*now.Stride+x)), (*[group]uint8)(unsafe.Add(second, y*old.Stride+x))
			w0 |= word(a[0:]) ^ word(b[0:])
			w1 |= word(a[8:]) ^ word(b[8:])
			w2 |= word(a[16:]) ^ word(b[16:])
			w3 |= word(a[24:]) ^ word(b[24:])
		}
		d.columns = append(d.columns, w0, w1, w2, w3)
	}
	d.columns = d.columns[:(now.Width+7)/8]
}

func word(cells []uint8) uint64 { return binary.LittleEndian.Uint64(cells) }

// cut yields the runs of columns of a band.
func (d *differ) cut(width, top, bottom, gap int, yield func(board.Rect)) {
	d.columns[len(d.columns)-1] &= ^uint64(0) >> (8 * (8*len(d.columns) - width))
	left, right := -1, 0
	finish := func() {
		yield(board.Rect{Min: board.Point{X: int64(left), Y: int64(top)}, Max: board.Point{X: int64(right), Y: int64(bottom)}})
	}
	for i, marks := range d.columns {
		if marks == 0 {
			continue
		}
		first := 8*i + bits.TrailingZeros64(marks)/8
		if left >= 0 && first-right > gap {
			finish()
			left = -1
		}
		if left < 0 {
			left = first
		}
		right = 8*i + (bits.Len64(marks)-1)/8
	}
	finish()
}
