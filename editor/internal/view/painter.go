package view

import (
	"math/bits"
	"slices"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/theme"
	"vie/editor/internal/widget"
	"vie/sim/board"
	"vie/sim/rule"
)

// A Painter lays boards over each other as dots, and draws the result. Its work
// depends on the size of the port alone.
type Painter struct {
	ASCII, NoColor bool

	port   Port
	inks   []Ink
	states []uint8
}

// Begin starts an empty picture.
func (p *Painter) Begin(port Port) {
	size := port.Dots()
	n := int(size.X * size.Y)
	p.port, p.inks, p.states = port, slices.Grow(p.inks[:0], n)[:n], slices.Grow(p.states[:0], n)[:n]
	clear(p.inks)
}

// Lay inks each dot that a board, moved by offset, occupies.
func (p *Painter) Lay(b board.Board, offset board.Point, ink func(state uint8, under Ink) Ink) {
	if b.IsEmpty() || len(p.inks) == 0 {
		return
	}
	b.Raster(p.states, int(p.port.Dots().X), p.port.origin().Sub(p.port.dotOf(offset)), p.port.Scale())
	for i, state := range p.states {
		if state != 0 {
			p.inks[i] = ink(state, p.inks[i])
		}
	}
}

// Ground inks the first board of a picture, by a table, which is faster than Lay.
func (p *Painter) Ground(b board.Board, r rule.Rule) {
	if len(p.inks) == 0 {
		return
	}
	var table [256]Ink
	for state := 1; state < max(3, r.States()); state++ {
		table[state] = InkOf(r, uint8(state))
	}
	b.Raster(p.states, int(p.port.Dots().X), p.port.origin(), p.port.Scale())
	for i, state := range p.states {
		p.inks[i] = table[state]
	}
}

// Draw draws the picture on an area that is blank, and as large as the port.
func (p *Painter) Draw(a widget.Area, t *theme.Theme) {
	all, width := looks(t, p.ASCII), int(p.port.Dots().X)
	for ink := Twin; ink <= Overlap && p.NoColor; ink++ { // a dot has no glyph of its own
		all[ink].dotStyle = all[ink].dotStyle.Underline(true).Bold(true)
	}
	for row := range p.port.Rows {
		switch p.port.Zoom {
		case Squares:
			for x, ink := range p.inks[row*width:][:width] {
				if l := &all[ink]; ink != Blank {
					a.Set(2*x, row, l.square[0], l.squareStyle)
					a.Set(2*x+1, row, l.square[1], l.squareStyle)
				}
			}
		case HalfBlocks:
			for x, top := range p.inks[2*row*width:][:width] {
				if bottom := p.inks[(2*row+1)*width+x]; top|bottom != Blank {
					r, style := p.halves(&all, top, bottom)
					a.Set(x, row, r, style)
				}
			}
		default:
			for x := range p.port.Columns {
				if dots, ink := gather(p.inks[4*row*width+2*x:], width); ink != Blank {
					a.Set(x, row, Dots(dots, p.ASCII), all[ink].dotStyle)
				}
			}
		}
	}
}

// halves draws two dots in one character. Where two colours cannot be had, a glyph
// says what the higher ink is.
func (p *Painter) halves(all *[inkCount]look, top, bottom Ink) (rune, tcell.Style) {
	glyphs, plain := [...]rune{'▀', '▄', '█', '░', '▒'}, p.NoColor || p.ASCII
	if p.ASCII {
		glyphs = [...]rune{'"', 'o', '8', '.', '+'}
	}
	front, back := max(top, bottom), min(top, bottom)
	style := all[front].dotStyle
	switch {
	case front == LookAhead:
		return '○', style
	case front == Envelope && plain:
		return glyphs[3], style
	case front > LookAhead && front < Alive && (plain || back == front):
		return glyphs[4], style
	case back == front, back >= Alive && plain:
		return glyphs[2], style
	case back == Alive: // the terminal's own foreground has no name by which to be a background
		front, back = back, front
		fallthrough
	case back != Blank && back != LookAhead && !plain:
		style = all[front].dotStyle.Background(theme.Ink(all[back].dotStyle))
	}
	if front == top {
		return glyphs[0], style
	}
	return glyphs[1], style
}

// gather returns the braille dots of a character, and the ink that they take.
func gather(inks []Ink, width int) (dots uint8, high Ink) {
	eight := [8]Ink{inks[0], inks[width], inks[2*width], inks[1], inks[width+1], inks[2*width+1], inks[3*width], inks[3*width+1]}
	high = max(eight[0], eight[1], eight[2], eight[3], eight[4], eight[5], eight[6], eight[7])
	below := int(max(1, min(high, Dying))) - 1
	for i, ink := range eight {
		dots |= uint8(uint(below-int(ink))>>(bits.UintSize-1)) << i // no branch: a soup would defeat it
	}
	return dots, high
}

// Dots returns the character for a set of braille dots.
func Dots(dots uint8, ascii bool) rune {
	const upper, lower = 0x1b, 0xe4
	switch n := bits.OnesCount8(dots); {
	case !ascii:
		return 0x2800 + rune(dots)
	case dots&lower == 0:
		return rune(" ''\"\""[n])
	case dots&upper == 0:
		return rune(" ..oo"[n])
	default:
		return rune("  ::+*%##"[n])
	}
}

// DotAt returns the braille dot in column x of 2 and row y of 4.
func DotAt(x, y int) uint8 { return [2][4]uint8{{1, 2, 4, 64}, {8, 16, 32, 128}}[x][y] }
