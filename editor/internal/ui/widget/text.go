package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/rivo/uniseg"

	"vie/editor/internal/ui/theme"
	"vie/editor/internal/words"
)

// A Text is lines that neither scroll nor take the focus, some of whose spans can be clicked.
//
// It draws its own spans. A TextView parses its markup at every drawing, which for the
// figures, the labels and the hints costs more than the rest of a frame, and a server
// draws one for each person.
type Text struct {
	*tview.Box
	theme *theme.Theme
	lines []Line
}

// NewText returns an empty Text, which does not wrap.
func NewText(t *theme.Theme) *Text {
	text := &Text{Box: tview.NewBox().SetBackgroundColor(t.Paper()), theme: t}
	text.SetRect(0, 0, 0, 0) // so that it takes no click before it is placed
	return text
}

// Set replaces the lines.
func (t *Text) Set(lines ...Line) { t.lines = lines }

// Draw draws as many lines as fit, and cuts each at the right edge.
func (t *Text) Draw(screen tcell.Screen) {
	t.DrawForSubclass(screen, t)
	left, top, width, height := t.GetInnerRect()
	for row, line := range t.lines[:max(0, min(height, len(t.lines)))] {
		x := left
		for _, span := range line {
			x = putUpTo(screen, x, top+row, left+width, words.Printable(span.Text), t.onPaper(span.Style))
		}
	}
}

// onPaper gives a span's style the theme's background, and its ink if it has none.
func (t *Text) onPaper(style tcell.Style) tcell.Style {
	if theme.Ink(style) == tcell.ColorDefault {
		style = style.Foreground(theme.Ink(t.theme.Text))
	}
	return style.Background(t.theme.Paper())
}

// putUpTo draws what fits of a text before the column end, and returns the column after it.
func putUpTo(screen tcell.Screen, x, y, end int, text string, style tcell.Style) int {
	for text != "" && x < end {
		if x == end-1 && startsWide(text) {
			return end
		}
		var width int
		text, width = screen.Put(x, y, text, style)
		x += width
	}
	return x
}

func startsWide(text string) bool {
	_, _, width, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	return width > 1
}

// MouseHandler gives a click to the span under it.
func (t *Text) MouseHandler() MouseHandler {
	return t.WrapMouseHandler(func(action tview.MouseAction, event *tcell.EventMouse, _ func(tview.Primitive)) (bool, tview.Primitive) {
		x, y := event.Position()
		if action != tview.MouseLeftClick || !t.InRect(x, y) {
			return false, nil
		}
		click := t.spanAt(x, y).Click
		if click != nil {
			click()
		}
		return true, nil
	})
}

// spanAt returns the zero Span where there is none.
func (t *Text) spanAt(x, y int) Span {
	end, top, _, _ := t.GetInnerRect()
	if !t.InInnerRect(x, y) || y-top >= len(t.lines) {
		return Span{}
	}
	for _, span := range t.lines[y-top] {
		end += widthOf(span.Text)
		if x < end {
			return span
		}
	}
	return Span{}
}
