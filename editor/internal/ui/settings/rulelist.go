package settings

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/formats/tables"
	"vie/sim/rule"
)

// A ruleList is every preset and every table that vie has found, under a search field.
type ruleList struct {
	*widget.Window
	search *widget.Field
	list   *widget.List
	choose func(name string)

	all, found []rule.Preset
	chosen     int // of found
}

func newRuleList(kit panel.Kit, finder *tables.Finder, choose func(name string)) *ruleList {
	const width, height = 66, 20
	t := kit.Theme
	l := &ruleList{
		Window: widget.NewWindow(t, "More rules", tview.FlexRow), search: widget.NewField(t, "Search ", ""),
		list: widget.NewList(t, widget.Column{Width: 20}, widget.Column{Faint: true}), choose: choose, all: rule.Presets(),
	}
	for _, name := range builtin.RuleNames(finder)[len(l.all):] {
		l.all = append(l.all, rule.Preset{Name: name, Note: "table: from a file"})
	}
	l.found = l.all
	l.search.SetPlaceholder("a name, or a word such as ships").SetChangedFunc(l.find)
	l.list.OnWheel = l.move
	l.list.OnClick = func(index int) {
		l.chosen = index
		l.take()
	}
	l.AddItem(l.search, 2, 0, true).AddItem(l.list, 0, 1, false).SetInputCapture(l.takeKey)
	l.Place = func(columns, rows int) (int, int, int, int) { return widget.Centred(columns, rows, width, height) }
	return l
}

func (l *ruleList) find(query string) {
	l.found, l.chosen = nil, 0
	for _, preset := range l.all {
		if action.HasWords(preset.Name+" "+preset.Rule+" "+preset.Note, query) {
			l.found = append(l.found, preset)
		}
	}
}

func (l *ruleList) move(by int) { l.chosen = max(0, min(l.chosen+by, len(l.found)-1)) }

func (l *ruleList) take() {
	if len(l.found) > 0 {
		l.Close()
		l.choose(l.found[l.chosen].Name)
	}
}

func (l *ruleList) takeKey(event *tcell.EventKey) *tcell.EventKey {
	name := widget.KeyName(event)
	by, moves := map[string]int{"Down": 1, "Tab": 1, "Up": -1, "Shift-Tab": -1, "PgDn": 10, "PgUp": -10}[name]
	switch {
	case moves:
		l.move(by)
	case name == "Enter":
		l.take()
	default:
		return event
	}
	return nil
}

func (l *ruleList) Hints() []keymap.Hint {
	return []keymap.Hint{{Key: "Enter", Does: "take it"}, {Key: "Down", Does: "next"}, {Key: "Up", Does: "back"}, {Key: "Esc", Does: "cancel"}}
}

func (l *ruleList) Show(panel.Frame) {
	if len(l.found) == 0 {
		l.list.Set(1, -1, func(int) []string { return []string{"No rule matches.", ""} })
		return
	}
	l.list.Set(len(l.found), l.chosen, func(i int) []string { return []string{l.found[i].Name, l.found[i].Note} })
}
