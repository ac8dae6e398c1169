package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/theme"
)

// A Window is a bordered Flex that stands in the middle of the layout, and dims it. It
// takes every click, and Esc closes it.
type Window struct {
	*tview.Flex
	// Place returns where the window goes on a layout of some size.
	Place func(columns, rows int) (x, y, width, height int)
	// OnClose, if set, is called once, however the window closes.
	OnClose func()
	// KeepsLayoutBright is for a window that is used while looking at the board.
	KeepsLayoutBright bool
	// ClosesOnClickOutside is for a popup, which holds nothing to lose.
	ClosesOnClickOutside bool

	theme         *theme.Theme
	columns, rows int // of the layout
	closed        bool
}

// NewWindow returns an open window that fills the layout.
func NewWindow(t *theme.Theme, title string, direction int) *Window {
	w := &Window{Flex: NewFlex(t, direction), theme: t}
	w.Place = func(columns, rows int) (int, int, int, int) { return 0, 0, columns, rows }
	Frame(w.Box, t, title, true)
	w.SetBorderPadding(0, 0, 1, 1)
	return w
}

// A strip of the layout that is no larger than this, beside a window, holds only scraps.
const sliverColumns, sliverRows = 5, 2

// Centred returns the place of a window of some size, or as much of it as fits. It
// takes the whole width sooner than leave a sliver on each side.
func Centred(columns, rows, width, height int) (int, int, int, int) {
	if width+2*sliverColumns >= columns {
		width = columns
	}
	height = min(height, rows)
	return (columns - width) / 2, (rows - height) / 2, width, height
}

// Close ends the window.
func (w *Window) Close() {
	if !w.closed && w.OnClose != nil {
		defer w.OnClose()
	}
	w.closed = true
}

// Closed reports whether the window has ended.
func (w *Window) Closed() bool { return w.closed }

// SetRect takes the size of the whole layout.
func (w *Window) SetRect(_, _, columns, rows int) { w.columns, w.rows = columns, rows }

// Draw dims the layout, or hides it if only slivers would show, and draws the window over it.
func (w *Window) Draw(screen tcell.Screen) {
	x, y, width, height := w.Place(w.columns, w.rows)
	switch {
	case w.KeepsLayoutBright:
	case width == w.columns && w.rows-height <= 2*sliverRows:
		blank := NewBox(w.theme)
		blank.SetRect(0, 0, w.columns, w.rows)
		blank.Draw(screen)
	default:
		Dim(screen, w.theme, w.columns, w.rows)
	}
	for row := y; row < y+height; row++ { // a blank on each side keeps it clear of what is behind
		screen.Put(x-1, row, " ", w.theme.Text)
		screen.Put(x+width, row, " ", w.theme.Text)
	}
	w.Flex.SetRect(x, y, width, height)
	w.Flex.Draw(screen)
}

// Dim takes the colour out of the top left of the screen.
func Dim(screen tcell.Screen, t *theme.Theme, columns, rows int) {
	// The border's grey is quiet on black and on white. xterm's dim would darken it on both.
	dim := t.Border.Dim(t.NoColor || !t.ManyColours)
	for y := range rows {
		for x := 0; x < columns; {
			text, style, width := screen.Get(x, y)
			shape, dimmed := dimmedShape(text, style, t, dim)
			screen.Put(x, y, shape, dimmed)
			x += max(1, width)
		}
	}
}

// dimmedShape keeps the shape of the cells that a character shows by its two colours.
func dimmedShape(text string, style tcell.Style, t *theme.Theme, dim tcell.Style) (string, tcell.Style) {
	_, paper, attributes := style.Decompose()
	reversed := attributes == tcell.AttrReverse // a badge or a highlight is bold too
	solid := text == " " && reversed || text == "▄" && paper != t.Paper()
	switch {
	case solid && (t.NoColor || !t.ManyColours): // there is no grey to fill it with
		return "░", dim
	case solid:
		return " ", dim.Reverse(true)
	}
	return text, dim.Reverse(text == "▄" && reversed)
}

// InputHandler closes the window on Esc, and passes other keys on.
func (w *Window) InputHandler() KeyHandler {
	return func(event *tcell.EventKey, setFocus func(tview.Primitive)) {
		if event.Key() == tcell.KeyEscape {
			w.Close()
			return
		}
		w.Flex.InputHandler()(event, setFocus)
	}
}

// MouseHandler keeps every event from the layout beneath.
func (w *Window) MouseHandler() MouseHandler {
	return func(action tview.MouseAction, event *tcell.EventMouse, setFocus func(tview.Primitive)) (bool, tview.Primitive) {
		if w.ClosesOnClickOutside && action == tview.MouseLeftClick && !w.InRect(event.Position()) {
			w.Close()
		}
		_, capture := w.Flex.MouseHandler()(action, event, setFocus)
		return true, capture
	}
}
