package editor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/store"
	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/library"
)

// The browser is the library's pane: a search field, the entries that match, and a
// preview of one.
type browser struct {
	*tview.Box
	e       *editor
	focused bool
	query   *widget.Input

	library *library.Library // nil until it is first needed
	scan    context.CancelFunc
	entries []library.Entry
	chosen  int
	top     int
	list    widget.Area // where the rows were last drawn
	rows    []int       // the entry on each of them, or -1 for a heading

	preview preview
}

func newBrowser(e *editor) *browser {
	return &browser{Box: tview.NewBox(), e: e, query: widget.NewInput("", false)}
}

// need loads the built-in entries at once, and looks for the person's own after.
func (b *browser) need() {
	if b.library == nil {
		b.library = b.e.Library()
		b.search()
		b.rescan()
	}
}

func (b *browser) rescan() {
	if b.scan != nil {
		b.scan()
	}
	builtin, folders := b.e.Library, b.e.LibraryFolders
	b.scan = b.e.jobs.spawn(func(ctx context.Context) func() {
		all, problems := builtin().With(ctx, folders...)
		if ctx.Err() != nil {
			return func() {}
		}
		return func() {
			before, _ := b.entry()
			b.library = all
			b.search()
			b.chosen = max(0, slices.IndexFunc(b.entries, func(e library.Entry) bool { return e.ID == before.ID }))
			if len(problems) > 0 {
				b.e.status.warn("Part of the library cannot be read: %v", problems[0])
			}
		}
	})
}

// shelves returns a function that any goroutine may call.
func (b *browser) shelves() func() *library.Library {
	if all := b.library; all != nil {
		return func() *library.Library { return all }
	}
	builtin, folders := b.e.Library, b.e.LibraryFolders
	return sync.OnceValue(func() *library.Library {
		all, _ := builtin().With(context.Background(), folders...)
		return all
	})
}

func (b *browser) ids() (ids []string) {
	b.need()
	for _, entry := range b.library.Search("") {
		ids = append(ids, entry.ID)
	}
	return ids
}

func (b *browser) search() { b.entries, b.chosen, b.top = b.library.Search(b.query.Text()), 0, 0 }

func (b *browser) entry() (library.Entry, error) {
	if len(b.entries) == 0 {
		return library.Entry{}, errors.New("no entry matches")
	}
	return b.entries[b.chosen], nil
}

func (b *browser) refresh() {
	if _, _, width, _ := b.GetRect(); width > 0 {
		b.need()
		entry, _ := b.entry()
		b.preview.refresh(b.e, entry, b.focused)
	}
}

func (e *editor) openLibrary(query string) error {
	b := e.browser
	b.need()
	b.focused = true
	if query != "" || b.query.Text() != "" {
		b.query.SetText(query)
		b.search()
	}
	e.status.say("Type to search by name, or filter with p3, c/4 or a category")
	return nil
}

func (b *browser) leave() {
	if b.focused {
		b.focused = false
		b.e.status.say("")
	}
}

func (b *browser) typeKey(event *tcell.EventKey) {
	before := b.query.Text()
	if b.query.Key(event); b.query.Text() != before {
		b.search()
	}
}

func (b *browser) pasteQuery(text string) {
	b.query.Paste(text)
	b.search()
}

func (b *browser) move(by int) { b.chosen = max(0, min(b.chosen+by, len(b.entries)-1)) }

// moveShelf goes to the first entry of the next category, or of the one before.
func (b *browser) moveShelf(by int) {
	var starts []int
	here := 0
	for i, entry := range b.entries {
		if i == 0 || entry.Category != b.entries[i-1].Category {
			starts = append(starts, i)
		}
		if i == b.chosen {
			here = len(starts) - 1
		}
	}
	if len(starts) > 0 {
		b.chosen = starts[(here+by+len(starts))%len(starts)]
		b.top = b.chosen
	}
}

// click chooses an entry, and takes one that is already chosen.
func (b *browser) click(x, y int) error {
	if !widget.Of(b.e.Screen, b).Holds(x, y) {
		return nil
	}
	was := b.focused
	b.focused = true
	if row := y - b.list.Y; b.list.Holds(x, y) && row < len(b.rows) && b.rows[row] >= 0 && b.rows[row] < len(b.entries) {
		if was && b.rows[row] == b.chosen {
			return b.e.takeEntry()
		}
		b.chosen = b.rows[row]
	}
	return nil
}

func (e *editor) takeEntry() error {
	entry, err := e.browser.entry()
	if err != nil {
		return err
	}
	return e.floatFrom(entry.Name, func() (store.Opened, error) { return store.OpenEntry(entry, formats.Options{}) })
}

func (e *editor) openEntry() error {
	entry, err := e.browser.entry()
	if err != nil {
		return err
	}
	return e.read(entry.Name, func() (store.Opened, error) { return store.OpenEntry(entry, formats.Options{}) }, e.replaceBoard)
}

func (b *browser) Draw(screen tcell.Screen) {
	t, outer := b.e.theme, widget.Of(screen, b)
	in := outer.Frame(t, "Library", b.focused).Inset(1, 0)
	outer.Inset(1, 0).Right(0, fmt.Sprintf(" %s ", words.Int(int64(len(b.entries)))), t.Faint)
	list, details := in.Part(0, 0, in.Width, in.Height/2), in.Part(0, in.Height/2, in.Width, in.Height)
	if in.Width >= 50 { // side by side, where the pane is wide and low
		list, details = in.Part(0, 0, 22, in.Height), in.Part(24, 0, in.Width, in.Height)
	} else {
		details.Part(0, 0, in.Width, 1).Fill('─', t.Border)
		details = details.Part(0, 1, in.Width, in.Height)
	}
	list.Print(0, 0, "Search", t.Faint)
	if b.focused || b.query.Text() != "" {
		b.query.Draw(list.Part(7, 0, list.Width, 1), t, t.Text, b.focused && b.e.dialog == nil)
	} else {
		list.Print(7, 0, "press "+b.e.keys.first("library"), t.Accent)
	}
	b.list = list.Part(0, 1, list.Width, list.Height)
	if entry, err := b.entry(); err != nil {
		b.list.Paragraph(1, "No entry matches.", t.Faint)
	} else {
		b.drawList()
		b.preview.draw(b.e, details, entry)
	}
}

// layRows fills the list from the top entry, with headings unless it is ranked.
func (b *browser) layRows() {
	b.rows = b.rows[:0]
	for i := b.top; i < len(b.entries) && len(b.rows) < b.list.Height; i++ {
		if b.query.Text() == "" && (i == b.top || b.entries[i].Category != b.entries[i-1].Category) {
			b.rows = append(b.rows, -1-i)
		}
		b.rows = append(b.rows, i)
	}
	b.rows = b.rows[:min(len(b.rows), b.list.Height)]
}

func (b *browser) drawList() {
	t := b.e.theme
	b.top = max(min(b.top, b.chosen), b.chosen-b.list.Height)
	for b.layRows(); !slices.Contains(b.rows, b.chosen) && b.top < b.chosen; b.layRows() {
		b.top++
	}
	for y, i := range b.rows {
		switch {
		case i < 0:
			b.list.Print(0, y, words.Sentence(b.entries[-1-i].Category), t.Faint.Bold(true))
		case i == b.chosen:
			b.list.Print(0, y, "› "+b.entries[i].Name, t.Accent.Bold(true))
		default:
			b.list.Print(2, y, b.entries[i].Name, t.Text)
		}
	}
}
