// Package browser is the library's panel: the shelves, a search field, a table of entries,
// and a preview of the chosen one. It knows no other panel.
package browser

import (
	"context"
	"fmt"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/panel/preview"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/library"
	"vie/sim/rule"
)

// Sizes in columns.
const (
	shelvesWidth, leastShelvesWidth = 23, 20
	// From this width on the shelves stand beside the entries, and not above them.
	besideFrom = 50
	// From this width on the entries have room for their figures.
	figuresFrom = 40
)

// Browser is the panel.
type Browser struct {
	*tview.Flex
	kit       panel.Kit
	listing   workspace.Listing
	focused   bool
	boardRule rule.Rule

	labels           *widget.Labels
	search           *widget.Field
	shelves, entries *widget.List
	conduits         *widget.List // stands in for entries when most of them are conduits
	names            *widget.List // and this, where there is no room for figures
	shelfRows        []shelfRow
	pictured         string // the entry whose still picture the player holds
	player           *preview.Player[string]
	details          *widget.Text
}

// New returns the panel.
func New(kit panel.Kit) *Browser {
	t := kit.Theme
	b := &Browser{
		Flex: widget.NewFlex(t, tview.FlexRow), kit: kit, labels: widget.NewLabels(t), search: widget.NewField(t, "Search: ", ""),
		shelves: widget.NewList(t, widget.Column{Heading: "Shelves"}, widget.Column{Width: 4, Right: true, Faint: true}),
		entries: widget.NewList(t, widget.Column{Heading: "Name"},
			widget.Column{Heading: "Period", Width: 6, Right: true, Faint: true}, widget.Column{Heading: "Size", Width: 9, Right: true, Faint: true}),
		conduits: widget.NewList(t, widget.Column{Heading: "Name"},
			widget.Column{Heading: "Delay", Width: 5, Right: true, Faint: true}, widget.Column{Heading: "Repeat", Width: 6, Right: true, Faint: true}),
		names: widget.NewList(t, widget.Column{}), player: preview.NewPlayer[string](kit), details: widget.NewText(t),
	}
	b.search.SetChangedFunc(func(query string) {
		if query != b.listing.Query {
			b.listing.Query = query
			kit.Do(builtin.SearchFor, argument.Text(query))
		}
	})
	b.shelves.Quiet = true
	b.shelves.OnClick = func(row int) { kit.Do(builtin.Shelf, argument.Number(b.shelfRows[row].opens)) }
	b.shelves.OnWheel = func(by int) {
		kit.Do(builtin.Shelf, argument.Number(max(0, min(b.listing.Shelf+by, len(b.listing.Shelves)-1))))
	}
	b.entries.OnClick = b.clickEntry
	b.entries.OnWheel = func(by int) { kit.Do(builtin.ChooseEntry, argument.Number(max(0, b.listing.Chosen+by))) }
	b.conduits.OnClick, b.conduits.OnWheel = b.entries.OnClick, b.entries.OnWheel
	b.names.OnClick, b.names.OnWheel = b.entries.OnClick, b.entries.OnWheel
	b.SetBorderPadding(0, 0, 1, 1).SetMouseCapture(b.takeMouse)
	return b
}

// Focus goes to the search field, which takes all that is not a key of the library.
func (b *Browser) Focus(delegate func(tview.Primitive)) { delegate(b.search) }

// HasFocus reports whether the search field has it.
func (b *Browser) HasFocus() bool { return b.search.HasFocus() }

// InputHandler gives keys to the search field.
func (b *Browser) InputHandler() widget.KeyHandler { return b.search.InputHandler() }

// PasteHandler gives a paste to the search field.
func (b *Browser) PasteHandler() func(string, func(tview.Primitive)) { return b.search.PasteHandler() }

func (b *Browser) takeMouse(kind tview.MouseAction, event *tcell.EventMouse) (tview.MouseAction, *tcell.EventMouse) {
	if kind == tview.MouseLeftClick && b.search.InRect(event.Position()) {
		b.kit.Do(builtin.ChooseEntry, argument.Number(b.listing.Chosen)) // which focuses the library
	}
	return b.labels.Capture(kind, event)
}

// clickEntry chooses an entry, and takes one that is already chosen.
func (b *Browser) clickEntry(index int) {
	if b.focused && index == b.listing.Chosen {
		b.kit.Do(builtin.Take, nil)
	} else {
		b.kit.Do(builtin.ChooseEntry, argument.Number(index))
	}
}

// Show takes the frame to draw.
func (b *Browser) Show(frame panel.Frame) {
	b.listing, b.focused, b.boardRule = frame.Listing, frame.Panels.LibraryFocused, frame.World.Rule
	if b.search.GetText() != b.listing.Query {
		b.listing.Query = words.Printable(b.listing.Query) // or setting it would look like typing
		b.search.Set(b.listing.Query)
	}
	entry, chosen := b.listing.Entry()
	folder, memory := b.kit.Folder, b.kit.Memory
	switch {
	case !chosen:
		b.pictured = ""
		b.player.Stop()
	case b.focused || entry.Path != "":
		b.pictured = ""
		b.player.Play(entry.ID, b.focused, func(ctx context.Context) preview.Film { return record(ctx, folder, memory, entry) })
	case b.pictured != entry.ID:
		b.pictured = entry.ID
		b.player.Hold(firstPicture(folder, entry))
	}
}

// Draw lays the parts out for the panel's width.
func (b *Browser) Draw(screen tcell.Screen) {
	t := b.kit.Theme
	widget.Frame(b.Box, t, "Library", b.focused)
	b.search.SetPlaceholder("(press " + b.kit.Keys.KeyFor(builtin.Library) + ", or click here)")
	if b.focused {
		b.search.SetPlaceholder("a name, or a word")
	}
	var openRow int
	b.shelfRows, openRow = shelfRowsOf(b.listing)
	b.shelves.Set(len(b.shelfRows), openRow, func(i int) []string { return []string{b.shelfRows[i].name, fmt.Sprint(b.shelfRows[i].count)} })
	if heading := slices.IndexFunc(b.shelfRows, func(row shelfRow) bool { return row.unfolded }); heading >= 0 {
		b.shelves.SetOffset(heading, 0) // so that as many of its shelves show as can
	}

	_, _, width, height := b.GetInnerRect()
	b.Clear()
	if width >= besideFrom {
		b.arrangeBeside(width, height)
	} else {
		b.arrangeAbove(width, height)
	}
	b.Flex.Draw(screen)
	b.labels.Draw(screen, b.Box, widget.TopRight, b.cornerLabel())
}

// table returns the entries, with the columns that suit them and fit.
func (b *Browser) table(width int) *widget.List {
	table, columns := b.entries, columnsOf
	switch {
	case width < figuresFrom:
		table = b.names
	case areMostlyConduits(b.listing.Entries):
		table, columns = b.conduits, conduitColumnsOf
	}
	table.Quiet = !b.focused
	table.Set(len(b.listing.Entries), b.listing.Chosen, func(i int) []string { return columns(b.listing.Entries[i]) })
	return table
}

func (b *Browser) cornerLabel() widget.Line {
	t, found := b.kit.Theme, words.Int(int64(len(b.listing.Entries)))+" found"
	switch {
	case b.listing.Query != "" && b.listing.Indexing:
		return widget.Styled(t.Faint, " "+found+" so far ")
	case b.listing.Query != "":
		return widget.Styled(t.Faint, " "+found+" ")
	case b.focused:
		return nil
	}
	return widget.Join(widget.Space(1), widget.Link(t, b.kit.Keys.KeyFor(builtin.HideLibrary), "hide ", b.kit.Doing(builtin.HideLibrary)))
}

func (b *Browser) arrangeBeside(width, height int) {
	shelves := max(leastShelvesWidth, min(width/3, shelvesWidth))
	rest := width - shelves - 1
	tableHeight := (height - 2) / 2
	textWidth, textHeight := rest/2, height-2-tableHeight
	if len(b.describe(textWidth)) > textHeight { // the preview gives way
		textWidth = rest * 2 / 3
	}
	b.details.Set(cut(b.describe(textWidth), textWidth, textHeight)...)
	below := tview.NewFlex().AddItem(b.player, 0, 1, false).AddItem(nil, 1, 0, false).AddItem(b.details, textWidth, 0, false)
	right := tview.NewFlex().SetDirection(tview.FlexRow).
		AddItem(b.search, 1, 0, false).AddItem(b.table(rest), tableHeight, 0, false).AddItem(nil, 1, 0, false).AddItem(below, 0, 1, false)
	b.SetDirection(tview.FlexColumn).AddItem(b.shelves, shelves, 0, false).AddItem(nil, 1, 0, false).AddItem(right, 0, 1, false)
}

// arrangeAbove stacks the parts. With few rows it leaves the preview out.
func (b *Browser) arrangeAbove(width, height int) {
	const previewFrom, foldedRows = 20, 12
	details := cut(b.describe(width), width, height/4)
	b.details.Set(details...)
	b.SetDirection(tview.FlexRow).AddItem(b.shelves, max(2, min(height/3, foldedRows)), 0, false)
	if height < previewFrom {
		b.AddItem(b.search, 1, 0, false).AddItem(b.table(width), 0, 1, false).AddItem(b.details, len(details), 0, false)
		return
	}
	b.AddItem(nil, 1, 0, false).AddItem(b.search, 1, 0, false).AddItem(b.table(width), 0, 3, false).
		AddItem(nil, 1, 0, false).AddItem(b.player, 0, 2, false).AddItem(b.details, max(height/7, len(details)), 0, false)
}

func columnsOf(entry library.Entry) []string {
	period, size := "", ""
	if entry.Period > 0 {
		period = words.Int(entry.Period)
	}
	if entry.Width > 0 {
		size = fmt.Sprintf("%dx%d", entry.Width, entry.Height)
	}
	return []string{entry.Name, period, size}
}

func isConduit(entry library.Entry) bool { return entry.Conduit.Input != "" }

func areMostlyConduits(entries []library.Entry) bool {
	conduits := 0
	for _, entry := range entries {
		if isConduit(entry) {
			conduits++
		}
	}
	return 2*conduits > len(entries)
}

func conduitColumnsOf(entry library.Entry) []string {
	if !isConduit(entry) {
		return []string{entry.Name, "", ""}
	}
	return []string{entry.Name, words.Int(entry.Conduit.Delay), words.Int(entry.Conduit.RepeatTime)}
}
