package dialog

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/panel/preview"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/ui/widget"
)

// A Chooser is a list to pick one row from, over a preview of the row's pattern. A search
// narrows it.
type Chooser struct {
	*widget.Window
	theme   *theme.Theme
	rows    []action.Row
	columns []widget.Column
	does    string
	shown   []int // the rows that the search leaves
	chosen  int   // among those
	taken   bool

	search    *widget.Field
	searching bool
	list      *widget.List
	caption   *widget.Text // the chosen row's first text, where the list has to cut it
	player    *preview.Player[int]
}

// NewChooser returns an open chooser. It calls chosen once, with -1 if it is closed.
func NewChooser(kit panel.Kit, list action.List, chosen func(index int)) *Chooser {
	t := kit.Theme
	c := &Chooser{
		Window: widget.NewWindow(t, list.Title, tview.FlexRow), theme: t, rows: list.Rows, columns: columnsOf(list), does: cmp.Or(list.Does, "take it"),
		search: widget.NewField(t, "Search: ", ""), caption: widget.NewText(t), player: preview.NewPlayer[int](kit),
	}
	c.shown, c.chosen = matching(c.rows, ""), list.Start
	c.search.SetChangedFunc(func(query string) { c.shown, c.chosen, c.searching = matching(c.rows, query), 0, true })
	c.list = widget.NewList(t, c.columns...)
	c.list.OnWheel = c.move
	c.list.OnClick = func(index int) {
		if index == c.chosen {
			c.take()
		}
		c.chosen = index
	}
	c.AddItem(c.search, 0, 0, true).AddItem(c.list, 0, 0, false).AddItem(c.caption, 0, 0, false).AddItem(c.player, 0, 1, false)
	c.SetInputCapture(c.takeKey)
	c.player.SetBorderPadding(1, 0, 0, 0)
	c.Place = c.place
	c.OnClose = func() {
		if c.taken {
			chosen(c.shown[c.chosen])
		} else {
			chosen(-1)
		}
	}
	return c
}

// matching returns the rows that have each word of a query. The shortest come first, since
// those are nearest to being just what is asked for.
func matching(rows []action.Row, query string) (numbers []int) {
	wanted := strings.Fields(strings.ToLower(query))
	for i, row := range rows {
		text := strings.ToLower(strings.Join(row.Columns, " "))
		if !slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) }) {
			numbers = append(numbers, i)
		}
	}
	if len(wanted) > 0 {
		slices.SortStableFunc(numbers, func(a, b int) int { return cmp.Compare(len(rows[a].Columns[0]), len(rows[b].Columns[0])) })
	}
	return numbers
}

// The border, its padding and the scrollbar take so many columns.
const frameAndScrollbar = 5

// place makes the window as large as its rows need, if the screen has room.
func (c *Chooser) place(columns, rows int) (x, y, width, height int) {
	const usualWidth, leastRows, border = 76, 6, 2
	var firstWidth, previewRows, captionRows, searchRows int
	for _, row := range c.rows {
		firstWidth = max(firstWidth, len([]rune(row.Columns[0])))
		if row.Preview != nil || row.LoadPreview != nil {
			previewRows = max(9, rows*2/5)
		}
	}
	shown := c.columns
	if columns < usualWidth {
		shown = fitting(shown, columns-firstWidth)
	}
	c.list.SetColumns(shown)
	others := frameAndScrollbar
	for _, column := range shown[1:] {
		others += column.Width + 1
	}
	_, _, width, _ = widget.Centred(columns, rows, max(usualWidth, firstWidth+others), 0)
	if firstWidth+others > width {
		captionRows = 2
	}
	if c.searching {
		searchRows = 1
	}
	c.setCaption(width-others, width-frameAndScrollbar)
	rest := border + searchRows + captionRows + previewRows
	listRows := min(1+len(c.rows), max(leastRows, rows-rest))
	c.ResizeItem(c.search, searchRows, 0).ResizeItem(c.list, listRows, 0).ResizeItem(c.caption, captionRows, 0)
	return widget.Centred(columns, rows, width, listRows+rest)
}

// setCaption spells out the chosen row's first text, if that is wider than its column.
func (c *Chooser) setCaption(columnWidth, width int) {
	c.caption.Set()
	if len(c.shown) == 0 {
		return
	}
	if text := c.rows[c.shown[c.chosen]].Columns[0]; len([]rune(text)) > columnWidth {
		c.caption.Set(widget.Wrap(c.theme.Accent, text, width)...)
	}
}

// columnsOf makes each column but the first as wide as its longest text.
func columnsOf(list action.List) []widget.Column {
	columns := []widget.Column{{Heading: list.Headings[0]}}
	for i, heading := range list.Headings[1:] {
		column := widget.Column{Heading: heading, Width: len(heading), Faint: true}
		for _, row := range list.Rows {
			column.Width = max(column.Width, min(24, len([]rune(row.Columns[i+1]))))
		}
		column.Width++ // a text with spaces in it must not run into the next
		columns = append(columns, column)
	}
	return columns
}

// fitting leaves out the last columns, down to two, until the others have room beside the
// first. That is the one that tells the rows apart.
func fitting(columns []widget.Column, room int) []widget.Column {
	room -= frameAndScrollbar
	for i, column := range columns[1:] {
		if room -= column.Width + 1; room < 0 && i > 0 {
			return columns[:i+1]
		}
	}
	return columns
}

func (c *Chooser) move(by int) { c.chosen = max(0, min(c.chosen+by, len(c.shown)-1)) }

func (c *Chooser) take() {
	if len(c.shown) > 0 {
		c.taken = true
		c.Close()
	}
}

// listKeys move by so many rows. Those that type a letter do so only until a search begins.
var listKeys = map[string]int{"Down": 1, "j": 1, "Tab": 1, "Up": -1, "k": -1, "Shift-Tab": -1, "PgDn": 10, "PgUp": -10}

func (c *Chooser) takeKey(event *tcell.EventKey) *tcell.EventKey {
	name := widget.KeyName(event)
	switch by := listKeys[name]; {
	case name == "Enter":
		c.take()
	case by != 0 && (!c.searching || event.Key() != tcell.KeyRune):
		c.move(by)
	case c.searching:
		return event
	case name == "/":
		c.searching = true
	}
	return nil
}

// Hints returns the chooser's keys.
func (c *Chooser) Hints() []keymap.Hint {
	hints := []keymap.Hint{{Key: "Enter", Does: c.does}, {Key: "Down", Does: "next"}, {Key: "Up", Does: "back"}, {Key: "Esc", Does: "cancel"}}
	if !c.searching && len(c.rows) > 1 {
		hints = append(hints, keymap.Hint{Key: "/", Does: "search"})
	}
	return hints
}

// Show follows the chosen row.
func (c *Chooser) Show(panel.Frame) {
	c.list.Set(len(c.shown), c.chosen, func(i int) []string { return c.rows[c.shown[i]].Columns })
	if len(c.shown) == 0 {
		c.player.Stop()
		return
	}
	number := c.shown[c.chosen]
	c.player.Play(number, false, func(ctx context.Context) preview.Film { return filmOf(ctx, c.rows[number]) })
}

// filmOf returns the preview of a row, which may be empty.
func filmOf(ctx context.Context, row action.Row) preview.Film {
	switch {
	case row.Preview != nil:
		return preview.Still(*row.Preview)
	case row.LoadPreview == nil:
		return preview.Film{}
	}
	w, err := row.LoadPreview(ctx)
	if err != nil {
		return preview.Film{Err: err}
	}
	return preview.Still(w)
}
