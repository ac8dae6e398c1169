package widget

import (
	"image"
	"slices"

	"github.com/gdamore/tcell/v2"
)

// A listDrawing is how a List last looked. A Table is slow to draw, and the library's
// stands unchanged beside a running board for frame after frame.
type listDrawing struct {
	shape listShape
	texts []string // of the rows in view, column by column
	cells []drawnCell
}

// A listShape is all but the texts that a List's drawing depends on.
type listShape struct {
	box                  image.Rectangle
	count, first, chosen int
	hasChoice, quiet     bool
}

type drawnCell struct {
	at    image.Point
	text  string
	style tcell.Style
}

// drawRows draws the Table, or repeats its last drawing if that would be the same.
func (l *List) drawRows(screen tcell.Screen) {
	shape := l.shape()
	texts := l.textsIn(shape)
	if shape == l.drawn.shape && slices.Equal(texts, l.drawn.texts) {
		for _, cell := range l.drawn.cells {
			screen.Put(cell.at.X, cell.at.Y, cell.text, cell.style)
		}
		return
	}
	l.Table.Draw(screen)
	l.drawn = listDrawing{}
	if l.shape() == shape { // a Table that has scrolled may scroll again
		l.drawn = listDrawing{shape: shape, texts: texts, cells: cellsIn(screen, shape.box)}
	}
}

func (l *List) shape() listShape {
	x, y, width, height := l.GetRect()
	shape := listShape{box: image.Rect(x, y, x+max(0, width), y+max(0, height)), count: l.rows.count, quiet: l.Quiet}
	shape.first, _ = l.GetOffset()
	shape.chosen, _ = l.GetSelection()
	shape.hasChoice, _ = l.GetSelectable()
	return shape
}

func (l *List) textsIn(shape listShape) []string {
	var texts []string
	for index := max(0, shape.first); index < min(shape.count, shape.first+shape.box.Dy()); index++ {
		texts = append(texts, l.rows.row(index)...)
	}
	return texts
}

func cellsIn(screen tcell.Screen, box image.Rectangle) []drawnCell {
	var cells []drawnCell
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; {
			text, style, width := screen.Get(x, y)
			cells = append(cells, drawnCell{image.Pt(x, y), text, style})
			x += max(1, width)
		}
	}
	return cells
}
