// Package bytecells keeps cells a byte each, which suits rules whose states are not
// just alive or dead. It moves them to and from a board's layers, steps them under a
// table or under History and Super, and makes HashLife's leaves of them. It knows
// nothing of grids.
package bytecells

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"vie/sim/board"
)

// A Sheet is a rectangle of cells, which may be a part of a larger one.
type Sheet struct {
	Cells         []uint8 // from the top-left cell on
	Stride        int     // from one row to the next
	Width, Height int
}

// Slack is how far past the end of its last row a Rule may read or write a sheet.
const Slack = 64

// A Rule steps sheets. It may have scratch space, so it serves one goroutine.
type Rule interface {
	// Step gives dst the generation after the given one, and may spoil what lies between
	// its rows. src holds the same cells, with a margin of the rule's reach around them.
	// Both have one Stride, a multiple of 16. oddCorner is whether x + y is odd at their
	// first cells.
	Step(dst, src Sheet, oddCorner bool, generation int64)
}

// Row returns the cells of a row.
func (s Sheet) Row(y int) []uint8 { return s.Cells[y*s.Stride:][:s.Width] }

// Part returns the rectangle of s that has its corner at x, y.
func (s Sheet) Part(x, y, width, height int) Sheet {
	return Sheet{s.Cells[y*s.Stride+x:], s.Stride, width, height}
}

// CopyFrom fills s with the cells at the corner of another sheet.
func (s Sheet) CopyFrom(from Sheet) {
	const piece = 16
	last := s.Width - piece
	if last < 0 || s.Width > 8*piece {
		for y := range s.Height {
			copy(s.Row(y), from.Cells[y*from.Stride:])
		}
		return
	}
	// A call for each short row would cost more than the copying. The last piece of a
	// row may overlap the one before it.
	to, cells := s.Start(s.Width, s.Height), from.Start(s.Width, s.Height)
	for y := range s.Height {
		toRow, row := unsafe.Add(to, y*s.Stride), unsafe.Add(cells, y*from.Stride)
		for x := 0; x < last; x += piece {
			*(*[piece]uint8)(unsafe.Add(toRow, x)) = *(*[piece]uint8)(unsafe.Add(row, x))
		}
		*(*[piece]uint8)(unsafe.Add(toRow, last)) = *(*[piece]uint8)(unsafe.Add(row, last))
	}
}

// Start returns the address of the first cell, for a loop that checks no bounds. It
// panics unless the sheet's cells reach as far as the given width and height.
func (s Sheet) Start(width, height int) unsafe.Pointer {
	_ = s.Cells[(height-1)*s.Stride+width-1]
	return unsafe.Pointer(&s.Cells[0])
}

// LayersOf returns how many of a board's layers so many states take.
func LayersOf(states int) int { return 1 + bits.Len(uint(states-2)) }

// Eight cells are converted at once, as the bytes of a word.
const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// nonZero returns 1 in each byte that is not 0.
func nonZero(bytes uint64) uint64 {
	return (bytes | (bytes&^highBits + ^uint64(highBits))) >> 7 & lowBits
}

// spread returns each bit in a byte of its own, and gather is its inverse.
func spread(marks uint8) uint64  { return nonZero(uint64(marks) * lowBits & 0x8040201008040201) }
func gather(bytes uint64) uint32 { return uint32(bytes & lowBits * 0x0102040810204080 >> 56) }

// Read fills s, whose width is a multiple of 8, from the part of a leaf that starts at x, y.
func (s Sheet) Read(layers []board.Layer, x, y int) {
	for j := range s.Height {
		row := s.Row(j)
		for i := 0; i < len(row); i += 8 {
			var counters uint64
			for n := 1; n < len(layers); n++ {
				counters |= spread(uint8(layers[n][y+j]>>(x+i))) << (n - 1)
			}
			alive := spread(uint8(layers[0][y+j] >> (x + i)))
			binary.LittleEndian.PutUint64(row[i:], counters+nonZero(counters)+alive)
		}
	}
}

// Draw is the inverse of Read, for a part that is empty.
func (s Sheet) Draw(layers []board.Layer, x, y int) {
	for j := range s.Height {
		row := s.Row(j)
		for i := 0; i < len(row); i += 8 {
			states := binary.LittleEndian.Uint64(row[i:])
			if states == 0 {
				continue
			}
			occupied := nonZero(states)
			counters := states - occupied
			layers[0][y+j] |= gather(occupied&^nonZero(counters)) << (x + i)
			for n := 1; n < len(layers); n++ {
				layers[n][y+j] |= gather(counters>>(n-1)) << (x + i)
			}
		}
	}
}
