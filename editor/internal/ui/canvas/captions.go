package canvas

import (
	"image"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/overlay"
	"vie/editor/internal/workspace/tool"
	"vie/formats/viewer"
	"vie/sim/board"
)

// This file draws the board's labels. A caption is a label as it is laid out on the screen.

type caption struct {
	label viewer.Label
	lines []string
	box   image.Rectangle // in characters of the canvas
}

// captions lays labels out where they cover no cell and no other label. It goes by the
// board as it was last edited, so that they stand still while it runs.
type captions struct {
	laid []caption

	// What they were laid out for.
	labels []viewer.Label
	port   camera.Port
	cells  board.Hash

	size  image.Point
	taken []bool // for each character
}

// How far a caption may lie from its label's cell, in rows, and how narrow it may be cut.
const (
	captionReach   = 6
	narrowestLabel = 8
)

// placeOf returns the character of the canvas that shows a cell, if one does.
func placeOf(cell board.Point, port camera.Port, cells, canvas paint.Area) (image.Point, bool) {
	column, row := port.Place(cell)
	onScreen, shows := cells.ScreenColumn(column+port.DotWidth()/2, row) // rows of hexagons are offset
	return image.Pt(onScreen-canvas.X, row), shows
}

// follow lays out the labels of a board, unless that has been done.
func (c *captions) follow(labels []viewer.Label, b board.Board, port camera.Port, cells, canvas paint.Area) {
	if len(labels) == 0 {
		*c = captions{}
		return
	}
	if port == c.port && c.size == image.Pt(canvas.Width, canvas.Height) && b.Hash() == c.cells && slices.Equal(labels, c.labels) {
		return
	}
	size := port.Dots()
	dots := make([]uint8, size.X*size.Y)
	if len(dots) > 0 {
		b.Raster(dots, int(size.X), port.FirstDot(), port.Scale())
	}
	*c = layOut(labels, func(dot int) bool { return dots[dot] != 0 }, port, cells, canvas)
	c.labels, c.cells = labels, b.Hash()
}

// layOut keeps clear of the port's dots that are occupied, which are counted row by row.
func layOut(labels []viewer.Label, occupied func(dot int) bool, port camera.Port, cells, canvas paint.Area) captions {
	c := captions{port: port, size: image.Pt(canvas.Width, canvas.Height), taken: make([]bool, canvas.Width*canvas.Height)}
	c.takeOccupied(occupied, cells, canvas)

	// Labels that share a character could not be told apart by where they stand.
	first, crowded := map[image.Point]board.Point{}, map[image.Point]bool{}
	for _, label := range labels {
		at, _ := placeOf(label.At, port, cells, canvas)
		other, seen := first[at]
		first[at], crowded[at] = label.At, crowded[at] || seen && other != label.At
	}
	for _, label := range labels {
		if at, shows := placeOf(label.At, port, cells, canvas); shows && !crowded[at] {
			c.add(label, at)
		}
	}
	return c
}

func (c *captions) takeOccupied(occupied func(dot int) bool, cells, canvas paint.Area) {
	size, corner := c.port.Dots(), c.port.CellAt(0, 0)
	for i := range int(size.X * size.Y) {
		if !occupied(i) {
			continue
		}
		cell := c.port.Moved(corner, board.Point{X: int64(i) % size.X, Y: int64(i) / size.X})
		left, top, right, bottom := c.port.Characters(board.Span(cell, cell))
		onScreen, _ := cells.ScreenColumn(left, top)
		c.take(image.Rect(0, top, right-left+1, bottom+1).Add(image.Pt(onScreen-canvas.X, 0)))
	}
}

func (c *captions) take(box image.Rectangle) {
	box = box.Intersect(image.Rectangle{Max: c.size})
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c.taken[y*c.size.X+x] = true
		}
	}
}

func (c *captions) isFree(box image.Rectangle) bool {
	if !box.In(image.Rectangle{Max: c.size}) {
		return false
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if slices.Contains(c.taken[y*c.size.X:][box.Min.X:box.Max.X], true) {
			return false
		}
	}
	return true
}

// add finds the nearest room for all of a label, or else for less and less of its first line.
func (c *captions) add(label viewer.Label, at image.Point) {
	lines := linesOf(label, c.size.X)
	reach := captionReach >> max(0, c.port.Zoom-camera.HalfBlocks)
	for {
		centred := boxAround(lines, at, c.size)
		for i := range 2*(reach+len(lines)/2+1) + 1 {
			box := centred.Add(image.Pt(0, []int{i / 2, -i/2 - 1}[i%2])) // 0, -1, 1, -2, …
			if c.isFree(box) {
				c.laid = append(c.laid, caption{label, lines, box})
				c.take(image.Rect(box.Min.X-1, box.Min.Y, box.Max.X+1, box.Max.Y))
				return
			}
		}
		switch {
		case len(lines) > 1:
			lines = lines[:1]
		case centred.Dx() > narrowestLabel:
			lines = []string{widget.Shorten(lines[0], max(narrowestLabel, centred.Dx()*2/3))}
		default:
			return
		}
	}
}

func linesOf(label viewer.Label, columns int) []string {
	lines := strings.Split(label.Text, "\n")
	for i, line := range lines {
		lines[i] = widget.Shorten(words.Printable(line), columns)
	}
	return lines
}

// boxAround centres some lines on a character, as far as the sides of the canvas allow.
func boxAround(lines []string, at, canvas image.Point) image.Rectangle {
	width := 0
	for _, line := range lines {
		width = max(width, uniseg.StringWidth(line))
	}
	corner := image.Pt(max(0, min(at.X-width/2, canvas.X-width)), at.Y-len(lines)/2)
	return image.Rect(0, 0, width, len(lines)).Add(corner)
}

// drawCaptions draws the labels that fit. The one at the cursor always shows whole, beside
// it, over whatever is there. Any other gives way to the cursor.
func (c *Canvas) drawCaptions(cells, canvas paint.Area) {
	f := &c.frame
	if f.Overlays.Has(overlay.NoLabels) {
		return
	}
	c.captions.follow(f.Labels, f.Origin.Board, c.port, cells, canvas)
	if piece := f.Piece(); piece != nil {
		c.drawCaptionsWith(piece, cells, canvas)
		return
	}
	cursor := c.boxOf(board.Span(f.Camera.Cursor, f.Camera.Cursor), cells, canvas)
	chosen := slices.IndexFunc(f.Labels, func(l viewer.Label) bool { return l.At == f.Camera.Cursor })
	var front caption
	if chosen >= 0 {
		front.label, front.lines = f.Labels[chosen], linesOf(f.Labels[chosen], canvas.Width)
		front.box = boxAround(front.lines, cursor.Min, c.captions.size)
		i := slices.IndexFunc(c.captions.laid, func(laid caption) bool { return laid.label == front.label })
		switch {
		case i >= 0 && slices.Equal(c.captions.laid[i].lines, front.lines) && !c.captions.laid[i].box.Overlaps(cursor):
			front = c.captions.laid[i]
		case cursor.Min.Y >= front.box.Dy():
			front.box = front.box.Add(image.Pt(0, cursor.Min.Y-front.box.Max.Y))
		default:
			front.box = front.box.Add(image.Pt(0, cursor.Max.Y-front.box.Min.Y))
		}
	}
	for _, laid := range c.captions.laid {
		if laid.label != front.label && !laid.box.Overlaps(cursor) && !laid.box.Overlaps(front.box) {
			laid.draw(canvas, c.kit.Theme.Warning)
		}
	}
	front.draw(canvas, c.kit.Theme.Warning.Reverse(true))
}

// drawCaptionsWith draws the labels that float with a piece. The board's give way to both.
func (c *Canvas) drawCaptionsWith(piece *tool.Piece, cells, canvas paint.Area) {
	cursor := c.frame.Camera.Cursor
	inHand := []image.Rectangle{c.boxOf(piece.Box.Shift(cursor), cells, canvas)}
	if labels := piece.Labels(cursor); len(labels) > 0 {
		for _, carried := range layOut(labels, c.painter.Shows, c.port, cells, canvas).laid {
			carried.draw(canvas, c.kit.Theme.Warning)
			inHand = append(inHand, carried.box)
		}
	}
	for _, laid := range c.captions.laid {
		if !piece.Takes(laid.label) && !slices.ContainsFunc(inHand, laid.box.Overlaps) {
			laid.draw(canvas, c.kit.Theme.Warning)
		}
	}
}

// boxOf returns the characters of the canvas that show some cells.
func (c *Canvas) boxOf(r board.Rect, cells, canvas paint.Area) image.Rectangle {
	left, top, right, bottom := c.port.Characters(r)
	onScreen, _ := cells.ScreenColumn(left, top)
	return image.Rect(0, top, right-left+1, bottom+1).Add(image.Pt(onScreen-canvas.X, 0))
}

func (c caption) draw(canvas paint.Area, style tcell.Style) {
	for i, line := range c.lines {
		if y := c.box.Min.Y + i; y >= 0 && y < canvas.Height {
			canvas.Screen.PutStrStyled(canvas.X+c.box.Min.X+(c.box.Dx()-uniseg.StringWidth(line))/2, canvas.Y+y, line, style)
		}
	}
}
