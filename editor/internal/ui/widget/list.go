package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/theme"
)

// A Column is one column of a List.
type Column struct {
	Heading string
	Width   int // 0 takes the room that the others leave
	Right   bool
	Faint   bool
}

// A List is a tview.Table with a highlight bar and a scrollbar. It asks only for the
// rows that are in view, so it may be long. Its owner says which row is chosen.
type List struct {
	*tview.Table
	// OnClick is told of a click on a row, and OnWheel of a notch up (-1) or down (1).
	OnClick, OnWheel func(int)
	// Quiet shows the chosen row without the bar, for a list that lacks the focus.
	Quiet bool

	rows  rows
	drawn listDrawing
}

type rows struct {
	tview.TableContentReadOnly
	theme    *theme.Theme
	columns  []Column
	headings int // 1 if there is a row of them
	width    int
	count    int
	row      func(int) []string
}

// NewList returns an empty list.
func NewList(t *theme.Theme, columns ...Column) *List {
	l := &List{Table: tview.NewTable(), rows: rows{theme: t, columns: columns}}
	if columns[0].Heading != "" {
		l.rows.headings = 1
	}
	l.SetContent(&l.rows).SetFixed(l.rows.headings, 0).SetBordersColor(theme.Ink(t.Border))
	l.SetBackgroundColor(t.Paper()).SetBorderPadding(0, 0, 0, 1).SetMouseCapture(l.takeMouse)
	return l
}

// SetColumns changes the columns. A row may give texts for more than there are.
func (l *List) SetColumns(columns []Column) { l.rows.columns = columns }

// Set gives the list so many rows, of which one is chosen, or none for -1.
func (l *List) Set(count, chosen int, row func(index int) []string) {
	l.rows.count, l.rows.row = count, row
	l.SetSelectable(chosen >= 0 && count > 0, false).Select(max(0, chosen)+l.rows.headings, 0)
	if chosen <= 0 {
		l.ScrollToBeginning()
	}
}

func (r *rows) GetRowCount() int    { return r.count + r.headings }
func (r *rows) GetColumnCount() int { return len(r.columns) }

func (r *rows) GetCell(row, index int) *tview.TableCell {
	if row < 0 || row >= r.GetRowCount() || index < 0 || index >= len(r.columns) {
		return nil
	}
	column := r.columns[index]
	text, style := column.Heading, r.theme.Faint
	if row >= r.headings {
		text = r.row(row - r.headings)[index]
	}
	if row >= r.headings && !column.Faint {
		style = r.theme.Text
	}
	width := r.widthOf(column)
	line := Styled(style, Shorten(text, width)).Padded(width)
	if column.Right {
		line[0], line[1] = line[1], line[0]
	}
	return tview.NewTableCell(line.Markup()).SetStyle(r.theme.Text).SetTextColor(theme.Ink(r.theme.Text)).SetSelectable(row >= r.headings)
}

func (r *rows) widthOf(column Column) int {
	if column.Width > 0 {
		return column.Width
	}
	room := r.width + 1
	for _, other := range r.columns {
		room -= other.Width + 1
	}
	return max(1, room)
}

func (l *List) takeMouse(action tview.MouseAction, event *tcell.EventMouse) (tview.MouseAction, *tcell.EventMouse) {
	x, y := event.Position()
	if !l.InRect(x, y) {
		return action, nil
	}
	_, top, _, height := l.GetInnerRect()
	row, _ := l.CellAt(x, y)
	if !l.InInnerRect(x, y) && l.scrolls() { // on the scrollbar
		row = l.rows.headings + (y-top)*(l.rows.count-1)/max(1, height-1)
	}
	switch {
	case action == tview.MouseLeftClick && row >= l.rows.headings:
		l.OnClick(row - l.rows.headings)
	case Wheel(action) != 0 && l.OnWheel != nil:
		l.OnWheel(Wheel(action))
	}
	return tview.MouseConsumed, nil
}

func (l *List) scrolls() bool {
	_, _, _, height := l.GetInnerRect()
	return l.rows.GetRowCount() > height
}

// Draw draws the rows, and the scrollbar if they do not all fit.
func (l *List) Draw(screen tcell.Screen) {
	x, y, width, height := l.GetInnerRect()
	t := l.rows.theme
	l.rows.width = width
	l.SetSelectedStyle(t.Chosen().Reverse(!l.Quiet))
	l.drawRows(screen)
	first, _ := l.GetOffset()
	Scrollbar(screen, t, x+width, y+l.rows.headings, height-l.rows.headings, first, l.rows.count)
}

// Scrollbar draws one, from a place down, beside a view of so many rows. The view shows
// some rows out of a count, from the first on. It draws nothing if they all fit.
func Scrollbar(screen tcell.Screen, t *theme.Theme, x, y, height, first, count int) {
	if count <= height || height < 1 {
		return
	}
	size := max(1, height*height/count)
	start := min(first, count-height) * (height - size) / (count - height)
	for row := range height {
		if row >= start && row < start+size {
			screen.SetContent(x, y+row, '▐', nil, t.Accent)
		} else {
			screen.SetContent(x, y+row, '│', nil, t.Border)
		}
	}
}
