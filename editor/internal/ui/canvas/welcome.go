package canvas

import (
	"path/filepath"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
)

// Sizes in columns.
const (
	welcomeKeyWidth = 6
	keysWidth       = 26
	mostOffersWidth = 44
)

// The welcome is the start screen, on a board that is empty and has no past: the first keys
// under the cursor, and over it any work to go on with.
type welcome struct {
	kit          panel.Kit
	keys, offers *widget.Text

	offered workspace.Offers
	touring bool
}

func newWelcome(kit panel.Kit) *welcome {
	return &welcome{kit: kit, keys: widget.NewText(kit.Theme), offers: widget.NewText(kit.Theme)}
}

// at returns the part that is under the pointer, or nil.
func (w *welcome) at(event *tcell.EventMouse) *widget.Text {
	for _, part := range []*widget.Text{w.keys, w.offers} {
		if part.InRect(event.Position()) {
			return part
		}
	}
	return nil
}

func (c *Canvas) drawWelcome(area paint.Area) {
	f, w := &c.frame, c.welcome
	w.keys.SetRect(0, 0, 0, 0)
	w.offers.SetRect(0, 0, 0, 0)
	untouched := f.World.IsEmpty() && f.World.Generation == 0 && f.Mode == nil && f.Template == nil
	if !untouched || !f.MayChange || c.side != whole || w.touring || area.Width < keysWidth {
		return
	}
	place := func(part *widget.Text, lines []widget.Line, width, row int) {
		part.Set(lines...)
		part.SetRect(area.X+(area.Width-width)/2, area.Y+row, width, len(lines))
		part.Draw(area.Screen)
	}
	middle := area.Height / 2
	if keys := w.keyLines(); middle+2+len(keys) <= area.Height {
		place(w.keys, keys, keysWidth, middle+2)
	}
	width := min(area.Width, mostOffersWidth)
	offers := w.offerLines(width, middle-1)
	place(w.offers, offers, width, middle-1-len(offers))
}

func (w *welcome) keyLines() []widget.Line {
	line := func(key, does string, click func()) widget.Line {
		return widget.Join(widget.Space(1+welcomeKeyWidth-len([]rune(key))), widget.Link(w.kit.Theme, key, " "+does, click))
	}
	linkTo := func(name action.Name, does string) widget.Line {
		return line(w.kit.Keys.KeyFor(name), does, w.kit.Doing(name))
	}
	return []widget.Line{
		line("←↓↑→", "move", nil), linkTo(builtin.Toggle, "draw a cell"), linkTo(builtin.Run, "run or pause"),
		linkTo(builtin.Library, "take a pattern"), linkTo(builtin.Tour, "take the tour"),
	}
}

// offerLines lists the unsaved work and the recent files, each under a heading with the key
// that lists them all.
func (w *welcome) offerLines(width, rows int) []widget.Line {
	const mostUnsaved, mostRecent, whenFormat = 3, 5, "2 Jan 15:04"
	t := w.kit.Theme
	var lines []widget.Line
	heading := func(style tcell.Style, title string, all action.Name) {
		link := widget.Link(t, w.kit.Keys.KeyFor(all), "all ", w.kit.Doing(all))
		lines = append(lines, widget.Spread(widget.Styled(style.Bold(true), " "+title), link, width))
	}
	offer := func(name, when string, click func()) {
		left := widget.Line{{Text: "  " + widget.Shorten(words.Printable(name), width-len(when)-4), Style: t.Accent, Click: click}}
		lines = append(lines, widget.Spread(left, widget.Line{{Text: when + " ", Style: t.Faint, Click: click}}, width))
	}
	room := rows - 1
	if len(w.offered.Recent) > 0 {
		room = max(1, rows/2-1)
	}
	for i, entry := range w.offered.Unsaved[:max(0, min(len(w.offered.Unsaved), mostUnsaved, room, rows-1))] {
		if i == 0 {
			heading(t.Warning, "Unsaved work", builtin.Recover)
		}
		offer(entry.Name, entry.Time.Format(whenFormat), func() { w.kit.Do(builtin.Recover, argument.Text(entry.ID)) })
	}
	for i, file := range w.offered.Recent[:max(0, min(len(w.offered.Recent), mostRecent, rows-len(lines)-1))] {
		if i == 0 {
			heading(t.Text, "Recent files", builtin.Recent)
		}
		offer(filepath.Base(file.Path), file.Changed.Format(whenFormat), func() { w.kit.Do("edit", argument.Path(file.Path)) })
	}
	return lines
}
