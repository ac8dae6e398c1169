package widget

import (
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/theme"
)

// A Display is a form item that only shows lines. The focus passes over it.
type Display struct {
	control
	Lines []Line
	rows  int // that it would like
}

// NewDisplay returns a display of so many rows, or fewer on a small screen.
func NewDisplay(t *theme.Theme, label string, rows int) *Display {
	d := &Display{control: newControl(t, label), rows: rows}
	d.SetSize(rows, 0).SetScrollable(false)
	return d
}

// Value is empty, since the person cannot change a display.
func (d *Display) Value() string { return "" }

func (d *Display) rowsFor(int) (least, most int) { return 1, d.rows }

// MouseHandler takes nothing. After a click tview would pass the focus on from the display
// while holding its lock, and hang if the next item were the display itself.
func (d *Display) MouseHandler() MouseHandler {
	return func(tview.MouseAction, *tcell.EventMouse, func(tview.Primitive)) (bool, tview.Primitive) {
		return false, nil
	}
}

// Draw draws the lines that fit.
func (d *Display) Draw(screen tcell.Screen) {
	d.draw(screen, slices.Clone(d.Lines[:min(len(d.Lines), d.GetFieldHeight())])...)
}
