package dialog

import (
	"cmp"
	"context"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/panel/preview"
	"vie/editor/internal/ui/widget"
)

// A Chooser is a list to pick one row from, over a preview of the row's pattern.
type Chooser struct {
	*widget.Window
	rows   []action.Row
	does   string
	chosen int
	taken  bool

	list   *widget.List
	player *preview.Player[int]
}

// NewChooser returns an open chooser. It calls chosen once, with -1 if it is closed.
func NewChooser(kit panel.Kit, list action.List, chosen func(index int)) *Chooser {
	const width, leastRows, mostRows = 76, 6, 10
	previewRows := 0
	if slices.ContainsFunc(list.Rows, func(row action.Row) bool { return row.Preview != nil || row.LoadPreview != nil }) {
		previewRows = 9
	}
	c := &Chooser{Window: widget.NewWindow(kit.Theme, list.Title, tview.FlexRow), rows: list.Rows, player: preview.NewPlayer[int](kit)}
	c.does = cmp.Or(list.Does, "take it")
	all, firstWidth := columnsOf(list), 0
	for _, row := range list.Rows {
		firstWidth = max(firstWidth, len([]rune(row.Columns[0])))
	}
	c.list = widget.NewList(kit.Theme, all...)
	c.list.OnWheel = c.move
	c.list.OnClick = func(index int) {
		if index == c.chosen {
			c.take()
		}
		c.chosen = index
	}
	listRows := 1 + min(len(list.Rows), mostRows)
	c.AddItem(c.list, listRows, 0, true).AddItem(c.player, 0, 1, false).SetInputCapture(c.takeKey)
	c.player.SetBorderPadding(1, 0, 0, 0)
	c.Place = func(columns, rows int) (int, int, int, int) {
		if columns < width {
			c.list.SetColumns(fitting(all, columns-firstWidth))
		} else {
			c.list.SetColumns(all)
		}
		c.ResizeItem(c.list, min(listRows, max(leastRows, rows-2-previewRows)), 0)
		return widget.Centred(columns, rows, width, listRows+previewRows+2)
	}
	c.OnClose = func() {
		if !c.taken {
			c.chosen = -1
		}
		chosen(c.chosen)
	}
	return c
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
	const frameAndScrollbar = 5
	room -= frameAndScrollbar
	for i, column := range columns[1:] {
		if room -= column.Width + 1; room < 0 && i > 0 {
			return columns[:i+1]
		}
	}
	return columns
}

func (c *Chooser) move(by int) { c.chosen = max(0, min(c.chosen+by, len(c.rows)-1)) }

func (c *Chooser) take() {
	c.taken = true
	c.Close()
}

func (c *Chooser) takeKey(event *tcell.EventKey) *tcell.EventKey {
	switch widget.KeyName(event) {
	case "Enter":
		c.take()
	case "Down", "j", "Tab":
		c.move(1)
	case "Up", "k", "Shift-Tab":
		c.move(-1)
	case "PgDn":
		c.move(10)
	case "PgUp":
		c.move(-10)
	}
	return nil
}

// Hints returns the chooser's keys.
func (c *Chooser) Hints() []keymap.Hint {
	return []keymap.Hint{{Key: "Enter", Does: c.does}, {Key: "Down", Does: "next"}, {Key: "Up", Does: "back"}, {Key: "Esc", Does: "cancel"}}
}

// Show follows the chosen row.
func (c *Chooser) Show(panel.Frame) {
	c.list.Set(len(c.rows), c.chosen, func(i int) []string { return c.rows[i].Columns })
	row := c.rows[c.chosen]
	c.player.Play(c.chosen, false, func(ctx context.Context) preview.Film { return filmOf(ctx, row) })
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
