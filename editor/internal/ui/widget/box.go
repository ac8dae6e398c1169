package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/theme"
)

// tview keeps its border characters in one variable for the whole program. These are
// quiet, and focus is shown by colour and by a bold title.
func init() {
	b := &tview.Borders
	b.HorizontalFocus, b.VerticalFocus = b.Horizontal, b.Vertical
	b.TopLeftFocus, b.TopRightFocus = b.TopLeft, b.TopRight
	b.BottomLeftFocus, b.BottomRightFocus = b.BottomLeft, b.BottomRight
}

// NewBox returns a blank box in the theme's background.
func NewBox(t *theme.Theme) *tview.Box { return tview.NewBox().SetBackgroundColor(t.Paper()) }

// NewFlex returns a Flex that, unlike tview's own, covers what is behind it.
func NewFlex(t *theme.Theme, direction int) *tview.Flex {
	flex := tview.NewFlex().SetDirection(direction)
	flex.Box = NewBox(t)
	return flex
}

// Frame gives a box a border and a title.
func Frame(box *tview.Box, t *theme.Theme, title string, focused bool) {
	border, titleStyle := t.Border, t.Text
	if focused {
		border, titleStyle = t.Accent, t.Key()
	}
	if title != "" {
		title = Styled(titleStyle, " "+title+" ").Markup()
	}
	box.SetBorder(true).SetBorderStyle(border).SetTitle(title).SetTitleAlign(tview.AlignLeft).SetTitleColor(theme.Ink(t.Text))
}

// A Corner is a place on a border.
type Corner uint8

// The corners.
const (
	TopLeft Corner = iota
	TopRight
	BottomLeft
	BottomRight
)

// Labels are lines that are written on the border of a box, and can be clicked.
type Labels [BottomRight + 1]*Text

// NewLabels returns empty labels.
func NewLabels(t *theme.Theme) *Labels {
	var labels Labels
	for corner := range labels {
		labels[corner] = NewText(t)
	}
	return &labels
}

// Draw writes a line at one corner of a box that has been drawn. It may be empty. At
// the top right, a line that would run into the title is left out.
func (l *Labels) Draw(screen tcell.Screen, box *tview.Box, corner Corner, line Line) {
	x, y, width, height := box.GetRect()
	if corner == TopRight && tview.TaggedStringWidth(box.GetTitle())+line.Width() > width-2 {
		line = nil
	}
	columns := min(line.Width(), width-2)
	if corner == TopRight || corner == BottomRight {
		x += width - 2 - columns
	}
	if corner == BottomLeft || corner == BottomRight {
		y += height - 1
	}
	l[corner].Set(line)
	l[corner].SetRect(x+1, y, columns, 1)
	if columns > 0 {
		l[corner].Draw(screen)
	}
}

// Click passes a mouse event to the label under it, and reports whether there is one.
func (l *Labels) Click(action tview.MouseAction, event *tcell.EventMouse) bool {
	for _, label := range l {
		consumed, _ := label.MouseHandler()(action, event, func(tview.Primitive) {})
		if consumed {
			return true
		}
	}
	return false
}

// Capture is for SetMouseCapture: it gives the labels their clicks before the box.
func (l *Labels) Capture(action tview.MouseAction, event *tcell.EventMouse) (tview.MouseAction, *tcell.EventMouse) {
	if l.Click(action, event) {
		return tview.MouseConsumed, nil
	}
	return action, event
}

// MouseHandler is the type of function that tview gives mouse events to.
type MouseHandler = func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (consumed bool, capture tview.Primitive)

// KeyHandler is the type of function that tview gives keys to.
type KeyHandler = func(*tcell.EventKey, func(tview.Primitive))

// Wheel returns -1 for a notch up, 1 for a notch down, and else 0.
func Wheel(action tview.MouseAction) int {
	switch action {
	case tview.MouseScrollUp:
		return -1
	case tview.MouseScrollDown:
		return 1
	default:
		return 0
	}
}
