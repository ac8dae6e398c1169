package ui

import (
	"github.com/rivo/tview"

	"vie/editor/internal/ui/canvas"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
)

// captionHeight is that of the figures under each side of a split.
const captionHeight = 1

// boards is the place of the canvas in the layout. A split halves it.
type boards struct {
	*tview.Flex
	left, right *half
}

// A half is a canvas over its caption.
type half struct {
	*tview.Flex
	canvas  *canvas.Canvas
	caption *widget.Text
}

func newBoards(kit panel.Kit, left *canvas.Canvas) *boards {
	return &boards{Flex: tview.NewFlex(), left: newHalf(kit, left), right: newHalf(kit, canvas.New(kit))}
}

func newHalf(kit panel.Kit, c *canvas.Canvas) *half {
	h := &half{Flex: tview.NewFlex().SetDirection(tview.FlexRow), canvas: c, caption: widget.NewText(kit.Theme)}
	h.AddItem(h.canvas, 0, 1, false).AddItem(h.caption, captionHeight, 0, false)
	return h
}

// arrange makes both sides equally wide, so that linked ones show the same cells.
func (b *boards) arrange(frame panel.Frame, width int) {
	b.Clear()
	if frame.Beside == nil {
		b.left.canvas.Show(frame)
		b.AddItem(b.left.canvas, 0, 1, false)
		return
	}
	own, other := b.left, b.right
	if frame.Beside.IsLeft {
		own, other = other, own
	}
	own.canvas.Show(frame)
	other.canvas.ShowBeside(frame)
	own.caption.Set(own.canvas.Caption(width / 2))
	other.caption.Set(other.canvas.Caption(width / 2))
	b.AddItem(b.left, width/2, 0, false).AddItem(nil, 0, 1, false).AddItem(b.right, width/2, 0, false)
}
