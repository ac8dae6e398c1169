package paint

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/ui/theme"
	"vie/editor/internal/workspace/camera"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A Painter lays boards over each other as dots, and draws the result. Its work depends
// on the size of the port alone.
type Painter struct {
	theme    *theme.Theme
	swatches *Swatches

	port    camera.Port
	inks    []Ink // row by row, one for each dot
	states  []uint8
	density density
}

// NewPainter returns a Painter for a theme.
func NewPainter(t *theme.Theme) *Painter { return &Painter{theme: t, swatches: NewSwatches(t)} }

// Begin starts a picture with the cells of a world.
func (p *Painter) Begin(port camera.Port, w sim.World) {
	p.begin(port, w)
	if len(p.inks) > 0 {
		p.density.measure(w.Board, port)
	}
}

func (p *Painter) begin(port camera.Port, w sim.World) {
	size := port.Dots()
	dots := int(size.X * size.Y)
	p.port = port
	p.inks = slices.Grow(p.inks[:0], dots)[:dots]
	p.states = slices.Grow(p.states[:0], dots)[:dots]
	if dots == 0 {
		return
	}
	p.swatches.Use(w.Rule)
	w.Raster(p.states, int(size.X), port.FirstDot(), port.Scale())
	for i, state := range p.states {
		p.inks[i] = p.swatches.inkOf[state]
	}
}

// Shows reports whether anything has been laid on a dot, counted row by row.
func (p *Painter) Shows(dot int) bool { return p.inks[dot] != Blank }

// Lay gives a new ink to each dot that a board, moved by an offset, occupies.
func (p *Painter) Lay(b board.Board, offset board.Point, ink func(under Ink) Ink) {
	p.lay(sim.World{Board: b}, offset, func(_ uint8, under Ink) Ink { return ink(under) })
}

// LayPiece lays cells that float, and marks where they overlap what is there.
func (p *Painter) LayPiece(cells sim.World, offset board.Point) {
	hasMarks := cells.Rule.Family() == rule.Marked
	p.lay(cells, offset, func(state uint8, under Ink) Ink {
		switch {
		case hasMarks && state%2 == 0:
			return max(under, PieceMark)
		case under >= Dying:
			return Overlap
		}
		return Piece
	})
}

func (p *Painter) lay(w sim.World, offset board.Point, ink func(state uint8, under Ink) Ink) {
	if w.Board.IsEmpty() || len(p.inks) == 0 {
		return
	}
	w.Raster(p.states, int(p.port.Dots().X), p.port.FirstDot().Sub(p.port.DotOf(offset)), p.port.Scale())
	for i, state := range p.states {
		if state != 0 {
			p.inks[i] = ink(state, p.inks[i])
		}
	}
}

// Select tints the cells of an area, and takes the envelope out of the way of its shading.
// A square keeps a colour of its own, since the blanks around it are all shaded.
func (p *Painter) Select(area board.Rect) {
	area = area.Intersect(p.port.Visible())
	if area.IsEmpty() {
		return
	}
	from, to := p.port.DotOf(area.Min).Sub(p.port.FirstDot()), p.port.DotOf(area.Max).Sub(p.port.FirstDot())
	width := p.port.Dots().X
	for y := from.Y; y <= to.Y; y++ {
		for i := y*width + from.X; i <= y*width+to.X; i++ {
			switch ink := p.inks[i]; {
			case ink == Shade:
				p.inks[i] = Blank
			case ink == Alive, ink > Alive && !p.port.ShowsSquares():
				p.inks[i] = Selected
			}
		}
	}
}

// Over lays an ink over whatever is there.
func Over(ink Ink) func(Ink) Ink { return func(Ink) Ink { return ink } }

// Under lays a faint ink, which shows only where nothing higher does.
func Under(ink Ink) func(Ink) Ink { return func(there Ink) Ink { return max(there, ink) } }

// Draw draws the picture on an area. It leaves blank dots as they are.
func (p *Painter) Draw(a Area) {
	width := int(p.port.Dots().X)
	for row := range p.port.Rows {
		switch p.port.Zoom {
		case camera.Squares:
			p.drawSquares(a, row, p.inks[row*width:][:width])
		case camera.HalfBlocks:
			p.drawHalfBlocks(a, row, p.inks[2*row*width:][:width], p.inks[(2*row+1)*width:][:width])
		default:
			if p.port.ShowsSquares() {
				p.drawLargeSquares(a, row, width)
			} else {
				p.drawBraille(a, row, p.inks[4*row*width:], width)
			}
		}
	}
}

func (p *Painter) drawSquares(a Area, row int, inks []Ink) {
	for x, ink := range inks {
		if ink != Blank {
			swatch := &p.swatches.all[ink]
			a.Set(2*x, row, swatch.Square[0], swatch.SquareStyle)
			a.Set(2*x+1, row, swatch.Square[1], swatch.SquareStyle)
		}
	}
}

// drawLargeSquares draws a row that lies in one row of cells, or half in each of two.
func (p *Painter) drawLargeSquares(a Area, row, width int) {
	side := p.port.DotWidth()
	inkAt := func(x, halfRow int) Ink {
		if i := halfRow/side*width + x; i < len(p.inks) {
			return p.inks[i]
		}
		return Blank
	}
	for x := range width {
		top, bottom := inkAt(x, 2*row), inkAt(x, 2*row+1)
		if top == Unknown && bottom == Unknown { // one mark, in place of a dead cell's dot
			swatch := p.swatches.all[Unknown]
			for column := range side {
				a.Set(x*side+column, row, ' ', swatch.SquareStyle)
			}
			if middle := (side - 1) / 2; (2*row/side*side+middle)/2 == row {
				a.Set(x*side+middle, row, swatch.Square[0], swatch.SquareStyle)
			}
		}
		top, bottom = knownOnly(top), knownOnly(bottom)
		for column := 0; column < side && top|bottom != Blank; column++ {
			glyph, style := p.swatches.all[top].Square[column%2], p.swatches.all[top].SquareStyle
			switch {
			case top != bottom:
				glyph, style = p.halves(top, bottom)
			case side%2 == 1 && strings.ContainsRune("░▒▓", glyph) && !p.theme.NoColor:
				// Half a row cannot be shaded, so the whole square is plain, around a dot.
				glyph, style = p.halves(top, bottom)
				if column == side/2 {
					glyph = '•'
				}
			}
			a.Set(x*side+column, row, glyph, style)
		}
	}
}

func knownOnly(ink Ink) Ink {
	if ink == Unknown {
		return Blank
	}
	return ink
}

func (p *Painter) drawHalfBlocks(a Area, row int, tops, bottoms []Ink) {
	for x, top := range tops {
		if top|bottoms[x] != Blank {
			glyph, style := p.halves(top, bottoms[x])
			a.Set(x, row, glyph, style)
		}
	}
}

// halves draws two dots in one character.
func (p *Painter) halves(top, bottom Ink) (rune, tcell.Style) {
	style := p.swatches.all[max(top, bottom)].dotStyle
	switch {
	case max(top, bottom) == LookAhead:
		return '○', style
	case max(top, bottom) == Overlap:
		return OverlapGlyph, style.Reverse(true)
	case p.theme.NoColor || p.theme.ASCII:
		return p.plainHalves(top, bottom), style
	case top == bottom:
		return ' ', style.Reverse(true)
	}
	return lowerHalf, twoTone(p.halfStyle(top), p.halfStyle(bottom))
}

// OverlapGlyph tells an overlap from the rest of a piece where a dot has no room for a swatch.
const OverlapGlyph = 'x'

// lowerHalf draws both halves: the upper is its background. Fonts draw the upper half
// block a little short, which leaves a seam above it.
const lowerHalf = '▄'

// halfStyle returns the style of half a character, or nil if it is blank.
func (p *Painter) halfStyle(ink Ink) *tcell.Style {
	if ink == Blank || ink == LookAhead {
		return nil
	}
	return &p.swatches.all[ink].dotStyle
}

// twoTone returns the style that gives lowerHalf the inks of two others. The terminal's
// own foreground has no name, so it can be a background only by reverse video.
func twoTone(top, bottom *tcell.Style) tcell.Style {
	switch {
	case top == nil:
		return *bottom
	case bottom == nil:
		return top.Reverse(true)
	case theme.Ink(*top) == tcell.ColorDefault:
		return top.Background(theme.Ink(*bottom)).Reverse(true)
	}
	return bottom.Background(theme.Ink(*top))
}

// plainHalves is for where two colours cannot be had: a glyph says what the higher ink is.
func (p *Painter) plainHalves(top, bottom Ink) rune {
	upper, lower, both, faint, weak := '▀', '▄', '█', '░', '▒'
	if p.theme.ASCII {
		upper, lower, both, faint, weak = '"', 'o', '8', '.', '+'
	}
	front := max(top, bottom)
	switch {
	case front < Dying:
		return faint
	case front < Alive:
		return weak
	case min(top, bottom) >= Alive:
		return both
	case front == top:
		return upper
	}
	return lower
}

func (p *Painter) drawBraille(a Area, row int, inks []Ink, width int) {
	for column := range p.port.Columns {
		dots, ink := gather(inks[2*column:], width)
		if ink == Blank {
			continue
		}
		if ink == Overlap {
			a.Set(column, row, OverlapGlyph, p.swatches.all[ink].dotStyle.Reverse(true))
			continue
		}
		if ink > Shade && ink < LookAhead || ink >= Dying && ink < Marked {
			dots = p.density.thin(dots, column, row)
		}
		a.Set(column, row, Dots(dots, p.theme.ASCII), p.swatches.all[ink].dotStyle)
	}
}

// gather returns the braille dots of a character, and the ink that they take. Faint dots
// show only if there are no others.
func gather(inks []Ink, width int) (dots uint8, highest Ink) {
	eight := [8]Ink{inks[0], inks[width], inks[2*width], inks[1], inks[width+1], inks[2*width+1], inks[3*width], inks[3*width+1]}
	highest = max(eight[0], eight[1], eight[2], eight[3], eight[4], eight[5], eight[6], eight[7])
	hidden := int(max(1, min(highest, Dying))) - 1
	for i, ink := range eight {
		// The sign of the difference says whether it shows. A soup would defeat a branch.
		dots |= uint8(uint(hidden-int(ink))>>(bits.UintSize-1)) << i
	}
	return dots, highest
}

// Dots returns the character for a set of braille dots.
func Dots(dots uint8, ascii bool) rune {
	const upper, lower = 0x1b, 0xe4
	n := bits.OnesCount8(dots)
	switch {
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
