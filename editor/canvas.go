package editor

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/view"
	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/sim/board"
	"vie/sim/rule"
)

// The canvas is the cell editor: the board, and all that is drawn over it.
type canvas struct {
	*tview.Box
	e         *editor
	port      view.Port
	cursor    board.Point
	following bool
	overlays  overlay
	painter   view.Painter
	counter   neighbourCounter
}

func newCanvas(e *editor) *canvas {
	profile := e.Screen.Profile()
	return &canvas{Box: tview.NewBox(), e: e, painter: view.Painter{ASCII: profile.ASCII, NoColor: profile.NoColor}}
}

func (c *canvas) Draw(screen tcell.Screen) {
	e, outer := c.e, widget.Of(screen, c)
	a := outer.Frame(e.theme, c.title(), false)
	c.paint()
	c.drawGridLines(a)
	c.drawEdge(a)
	c.painter.Draw(a, e.theme)
	if c.overlays&neighbourCounts != 0 && c.port.Zoom == view.Squares && !e.world().Rule.IsAnt() {
		c.counter.draw(a, e.theme, c.port, e.world())
	}
	c.drawSelection(a)
	c.drawWelcome(a)
	e.brush.symmetry.draw(c, a)
	e.company.draw(c, a)
	c.drawCursor(a)
	c.drawAnts(a)
	c.drawLabels(outer)
}

func (c *canvas) paint() {
	e, w, p := c.e, c.e.piece.ground(c.e.world()), &c.painter
	p.Begin(c.port)
	p.Ground(w.Board, w.Rule)
	if c.overlays&cellAge != 0 {
		e.trails.paintAges(p)
	}
	e.lookAhead.paint(p)
	if c.overlays&envelope != 0 {
		p.Lay(e.trails.envelope, board.Point{}, beneath(view.Envelope))
	}
	p.Lay(e.twin.diff, board.Point{}, func(uint8, view.Ink) view.Ink { return view.Twin })
	if marks, err := e.shapeMarks(); err == nil {
		p.Lay(e.brush.symmetry.images(marks).Crop(w.Extent()), board.Point{}, func(uint8, view.Ink) view.Ink { return view.Piece })
	}
	if e.piece != nil {
		cells, offset := e.piece.preview(w, c.cursor)
		p.Lay(cells, offset, func(_ uint8, under view.Ink) view.Ink {
			if under >= view.Dying {
				return view.Overlap
			}
			return view.Piece
		})
	}
}

// beneath gives an ink only to blank dots.
func beneath(ink view.Ink) func(uint8, view.Ink) view.Ink {
	return func(_ uint8, under view.Ink) view.Ink {
		if under != view.Blank {
			return under
		}
		return ink
	}
}

func (c *canvas) title() string {
	e := c.e
	title := e.files.title(e)
	if e.Seat != nil && e.Seat.Locked() {
		title += " (locked)"
	}
	if e.files.unsaved(e) {
		title += " *"
	}
	return title
}

// cellWidth returns how many columns the cursor covers.
func (c *canvas) cellWidth() int {
	if c.port.Zoom == view.Squares {
		return 2
	}
	return 1
}

// characters returns the first and last column and row of some cells.
func (c *canvas) characters(r board.Rect) (left, top, right, bottom int) {
	left, top = c.port.Place(r.Min)
	right, bottom = c.port.Place(r.Max)
	return left, top, right + c.cellWidth() - 1, bottom
}

// drawEdge draws a wall as a solid line, and edges that join as a dashed one.
func (c *canvas) drawEdge(a widget.Area) {
	w, strokes := c.e.world(), "┌┐└┘╌╎"
	switch w.Grid.Topology() {
	case rule.Infinite:
		return
	case rule.Bounded:
		strokes = "┏┓┗┛━┃"
	default:
	}
	left, top, right, bottom := c.characters(w.Extent())
	a.Outline(left-1, top-1, right+1, bottom+1, strokes, c.e.theme.Faint)
}

func (c *canvas) drawGridLines(a widget.Area) {
	if c.overlays&gridLines == 0 {
		return
	}
	// A line runs through every tenth cell, or where that is too close, every 100th.
	t, extent, step := c.e.theme, c.e.world().Extent(), int64(10)
	for step>>c.port.Scale() < 10 && step < board.Limit/10 {
		step *= 10
	}
	crosses := func(from, to int64) bool { return to > from && (step-from%step)%step < to-from }
	width := c.cellWidth()
	for row := range c.port.Rows {
		for column := 0; column < c.port.Columns; column += width {
			from, to := c.port.CellAt(column, row), c.port.CellAt(column+width, row+1)
			switch upright, level := crosses(from.X, to.X), crosses(from.Y, to.Y); {
			case !extent.Contains(from):
			case level:
				a.Set(column+width-1, row, '─', t.Border)
				a.Set(column, row, map[bool]rune{true: '┼', false: '─'}[upright], t.Border)
			case upright:
				a.Set(column, row, '│', t.Border)
			case width == 2:
				a.Set(column, row, '·', t.Border)
			}
		}
	}
}

// restyle changes the style of the characters of a cell, and fills those that are blank.
func (c *canvas) restyle(a widget.Area, column, row int, blank rune, change func(tcell.Style) tcell.Style) {
	if a.Holds(a.X+column, a.Y+row) {
		glyph, style, _ := a.Screen.Get(a.X+column, a.Y+row)
		r := []rune(glyph + " ")[0]
		if r == ' ' {
			r = blank
		}
		a.Set(column, row, r, change(style))
	}
}

func (c *canvas) drawSelection(a widget.Area) {
	if !c.e.selection.on {
		return
	}
	t := c.e.theme
	left, top, right, bottom := c.characters(c.e.selection.area)
	for row := max(0, top); row <= min(bottom, a.Height-1); row++ {
		for column := max(0, left); column <= min(right, a.Width-1); column++ {
			rim, blank := row == top || row == bottom || column == left || column == right, ' '
			if c.port.Zoom == view.Squares || rim {
				blank = '·'
			}
			c.restyle(a, column, row, blank, func(tcell.Style) tcell.Style { return t.Accent })
		}
	}
}

// drawMark draws a cursor: as brackets on a square, which are reversed on a cell
// that is not empty, and as a reversed character when zoomed out.
func (c *canvas) drawMark(a widget.Area, at board.Point, brackets string, style tcell.Style) {
	column, row := c.port.Place(at)
	if c.port.Zoom != view.Squares {
		c.restyle(a, column, row, '+', func(tcell.Style) tcell.Style { return style.Reverse(true) })
		return
	}
	occupied := c.e.piece.ground(c.e.world()).Board.Get(at) != 0
	if p := c.e.piece; p != nil {
		occupied = occupied || p.cells.Get(at.Sub(c.cursor)) != 0
	}
	if occupied && c.painter.ASCII {
		brackets = brackets[:1] + "#"
	}
	for i, r := range brackets {
		a.Set(column+i, row, r, style.Reverse(occupied))
	}
}

func (c *canvas) drawCursor(a widget.Area) {
	c.drawMark(a, c.cursor, "[]", c.e.theme.Accent.Bold(true))
}

func (c *canvas) drawAnts(a widget.Area) {
	for _, ant := range c.e.piece.ground(c.e.world()).Ants {
		column, row := c.port.Place(ant.At)
		style := c.e.theme.Error.Bold(true).Reverse(c.e.world().Board.Get(ant.At) != 0)
		a.Set(column, row, []rune("↑→↓←")[ant.Heading], style)
		if c.port.Zoom == view.Squares && ant.At != c.cursor {
			a.Set(column+1, row, ' ', style)
		}
	}
}

// drawWelcome shows the first keys on an empty board.
func (c *canvas) drawWelcome(a widget.Area) {
	e := c.e
	if !e.world().IsEmpty() || e.piece != nil || e.selection.on || e.brush.shape != noShape ||
		e.world().Generation != 0 || a.Width < 36 || a.Height < 14 {
		return
	}
	lines := [][2]string{
		{"←↓↑→", "move"}, {e.keys.first("toggle"), "draw a cell"}, {e.keys.first("run"), "run or pause"},
		{e.keys.first("library"), "take a pattern"}, {e.keys.first("help"), "all the keys"},
	}
	box := a.Part(a.Width/2-11, a.Height/2+2, 22, len(lines))
	for y, line := range lines {
		box.Part(0, 0, 6, len(lines)).Right(y, line[0], e.theme.Accent)
		box.Print(8, y, line[1], e.theme.Faint)
	}
}

// drawLabels writes on the border: the tools in use above, the cursor below.
func (c *canvas) drawLabels(outer widget.Area) {
	e, t, edge := c.e, c.e.theme, outer.Inset(1, 0)
	if tools := strings.Join(c.tools(), " · "); tools != "" {
		start := min(widget.Width(c.title())+3, edge.Width/3)
		edge.Part(start, 0, edge.Width, 1).Right(0, " "+tools+" ", t.Accent)
	}
	bottom := edge.Height - 1
	x := edge.Print(0, bottom, " "+words.Point(c.cursor)+" ", t.Text)
	rest := edge.Part(x+1, bottom, edge.Width, 1)
	switch {
	case e.piece != nil:
		rest.Right(0, " "+e.piece.describe(c.cursor)+e.lookAhead.overlapText()+" ", t.Accent)
	case e.selection.on:
		rest.Right(0, " "+e.selection.describe(e.world())+" ", t.Accent)
	default:
		rest.Right(0, " "+c.port.String()+" ", t.Faint)
	}
}

func (c *canvas) tools() []string {
	e := c.e
	var tools []string
	add := func(on bool, name string) {
		if on {
			tools = append(tools, name)
		}
	}
	add(e.brush.penDown, "pen down")
	add(e.brush.paint == 0, "eraser")
	add(e.brush.paint > 1, fmt.Sprint("paint ", e.brush.paint))
	add(e.brush.symmetry.kind != 0, "symmetry "+symmetryNames()[e.brush.symmetry.kind])
	add(e.lookAhead.on && e.piece != nil, e.lookAhead.describe())
	add(c.overlays&envelope != 0 && e.trails.gaps, "envelope has gaps")
	add(c.following, "following")
	add(e.company.watching != "", "watching "+e.company.watching)
	return tools
}
