package findings

import (
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words/report"
	"vie/editor/internal/workspace"
)

// whole is the dialog for findings that are too long for the panel.
type whole struct{ *widget.Pager }

// NewWhole returns a dialog that shows all of some findings. A search keeps the lines that match.
func NewWhole(kit panel.Kit, found workspace.Findings) panel.Dialog {
	layout := New(kit)
	return &whole{widget.NewPager(kit.Theme, found.Title, func(query string, columns int) []widget.Line {
		return layout.lines(matching(found, query), columns+margin)
	})}
}

// matching leaves out the items and the facts that lack a word of the query.
func matching(found workspace.Findings, query string) workspace.Findings {
	found.List = slices.DeleteFunc(slices.Clone(found.List), func(item string) bool { return !action.HasWords(item, query) })
	found.Facts = slices.DeleteFunc(slices.Clone(found.Facts), func(f report.Fact) bool { return !action.HasWords(f.Label+" "+f.Text, query) })
	return found
}

func (whole) Hints() []keymap.Hint {
	return []keymap.Hint{{Key: "PgDn", Does: "on"}, {Key: "PgUp", Does: "back"}, {Key: "Esc", Does: "close"}}
}

func (whole) Show(panel.Frame) {}
