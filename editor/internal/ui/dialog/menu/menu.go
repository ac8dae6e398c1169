// Package menu is the popup that names the keys which may come next: first the groups, and
// then the actions of one. It knows no other panel.
package menu

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
)

// Sizes in columns and rows.
const (
	border, padding = 2, 2
	columnGap       = 3
	mostRows        = 14 // before a second column begins
)

// A Menu is the dialog.
type Menu struct {
	*widget.Window
	kit     panel.Kit
	refusal func(*action.Action) error
	count   int64

	groups []keymap.Group
	open   *keymap.Group // nil while the groups show
	chosen int           // by the arrows; -1 until they are used
	rows   int           // in each column, as last drawn
	text   *widget.Text
}

// An entry is one line of the popup.
type entry struct {
	key, label, aside string
	available         bool
	choose            func()
}

// New returns an open menu. It dims each action that refusal has an error for. The count is
// what was typed before the menu's key, and goes to the action that is chosen.
func New(kit panel.Kit, refusal func(*action.Action) error, count int64) *Menu {
	m := &Menu{Window: widget.NewWindow(kit.Theme, "", tview.FlexRow), kit: kit, refusal: refusal, count: count, chosen: -1, text: widget.NewText(kit.Theme)}
	m.groups = slices.DeleteFunc(kit.Keys.Menu(), func(g keymap.Group) bool {
		return !slices.ContainsFunc(g.Items, func(item keymap.Item) bool { return refusal(item.Action) == nil })
	})
	m.KeepsLayoutBright, m.ClosesOnClickOutside, m.Place = true, true, m.place
	m.AddItem(m.text, 0, 1, true).SetInputCapture(m.takeKey)
	return m
}

func (m *Menu) entries() []entry {
	var entries []entry
	if m.open == nil {
		for _, group := range m.groups {
			entries = append(entries, entry{group.Key, group.Title + " ", group.About, true, func() { m.open, m.chosen = &group, -1 }})
		}
		return entries
	}
	for _, item := range m.open.Items {
		a := item.Action
		var shortcut string
		if keys := m.kit.Keys.Keys(a.Name); keys != nil {
			shortcut = "[" + keys[0] + "]" // so that it is not taken for a key of the next column
		}
		entries = append(entries, entry{item.Key, a.Menu.Label, shortcut, m.refusal(a) == nil, func() {
			m.Close()
			m.kit.Dispatch(action.Invocation{Name: a.Name, Count: m.count}, nil)
		}})
	}
	return entries
}

func (m *Menu) takeKey(event *tcell.EventKey) *tcell.EventKey {
	name, entries := widget.KeyName(event), m.entries()
	moves := map[string]int{"Down": 1, "Tab": 1, "Up": -1, "Shift-Tab": -1, "Right": m.rows, "Left": -m.rows}
	keyed := slices.IndexFunc(entries, func(e entry) bool { return e.key == name })
	switch {
	case keyed >= 0:
		entries[keyed].choose()
	case name == "Enter" && m.chosen >= 0, name == "Right" && m.chosen >= 0 && m.open == nil:
		entries[m.chosen].choose()
	case name == "Backspace", name == "Left" && m.chosen < m.rows:
		m.open, m.chosen = nil, -1
	case moves[name] != 0 && m.chosen < 0:
		m.chosen = 0
	case moves[name] != 0:
		m.chosen = max(0, min(m.chosen+moves[name], len(entries)-1))
	}
	return nil
}

// place lays the entries out in columns, and stands the popup above the hints.
func (m *Menu) place(columns, rows int) (x, y, width, height int) {
	entries := m.entries()
	room := max(1, min(mostRows, rows-border))
	across := max(1, (len(entries)+room-1)/room)
	m.rows = max(1, (len(entries)+across-1)/across)
	lines, width := m.compose(entries, true)
	if width > columns {
		lines, width = m.compose(entries, false)
	}
	m.text.Set(lines...)
	title := "Menu"
	if m.open != nil {
		title += ": " + m.open.Title
	}
	widget.Frame(m.Box, m.kit.Theme, title, true)
	return 0, rows - m.rows - border, min(width, columns), m.rows + border
}

// compose returns the lines, and the width of a popup that holds them.
func (m *Menu) compose(entries []entry, withAsides bool) ([]widget.Line, int) {
	lines, width := make([]widget.Line, m.rows), 0
	for first := 0; first < len(entries); first += m.rows {
		column := entries[first:min(first+m.rows, len(entries))]
		labelWidth, asideWidth := 0, 0
		for _, e := range column {
			labelWidth, asideWidth = max(labelWidth, len([]rune(e.label))), max(asideWidth, len(e.aside))
		}
		if !withAsides {
			asideWidth = 0
		}
		for row, e := range column {
			lines[row] = widget.Join(lines[row].Padded(width), m.line(e, labelWidth, asideWidth, first+row == m.chosen))
		}
		width = lines[0].Width() + columnGap
	}
	return lines, width - columnGap + border + padding
}

func (m *Menu) line(e entry, labelWidth, asideWidth int, chosen bool) widget.Line {
	t := m.kit.Theme
	key, label, aside := t.Key(), t.Text, t.Faint
	switch {
	case chosen:
		key, label, aside = t.Chosen(), t.Chosen(), t.Chosen()
	case !e.available:
		key, label = t.Border, t.Border
	}
	padded := func(text string, width int) string { return text + strings.Repeat(" ", width-len([]rune(text))) }
	line := widget.Line{{Text: e.key, Style: key, Click: e.choose}, {Text: " " + padded(e.label, labelWidth), Style: label, Click: e.choose}}
	if asideWidth > 0 {
		line = append(line, widget.Span{Text: " " + padded(e.aside, asideWidth), Style: aside, Click: e.choose})
	}
	return line
}

// Hints returns the menu's own keys.
func (m *Menu) Hints() []keymap.Hint {
	hints := []keymap.Hint{{Key: "Down", Does: "choose"}, {Key: "Enter", Does: "take it"}}
	if m.open != nil {
		hints = append(hints, keymap.Hint{Key: "Backspace", Does: "back"})
	}
	return append(hints, keymap.Hint{Key: "Esc", Does: "close"})
}

// Show has nothing to take from the frame.
func (m *Menu) Show(panel.Frame) {}
