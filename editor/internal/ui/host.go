package ui

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/bars/prompt"
	"vie/editor/internal/ui/dialog"
	"vie/editor/internal/ui/dialog/export"
	"vie/editor/internal/ui/dialog/help"
	"vie/editor/internal/ui/dialog/menu"
	"vie/editor/internal/ui/dialog/wall"
	"vie/editor/internal/ui/drawer/findings"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/settings"
	"vie/sim/board"
)

// host is the UI as the actions see it.
type host struct{ *UI }

func (h host) ViewSize() (columns, rows int) { return h.layout.viewSize() }

func (h host) KeyFor(name action.Name) string { return h.keys.KeyFor(name) }

func (h host) Ask(q action.Question, answered func(int)) {
	h.dialogs.push(dialog.NewQuestion(h.kit, q, answered), true)
}

func (h host) Choose(l action.List, chosen func(int)) {
	h.dialogs.push(dialog.NewChooser(h.kit, l, chosen), true)
}

func (h host) AskName(n action.Naming, named func(string)) {
	h.dialogs.push(dialog.NewNaming(h.kit, n, h.workspace.Folder, named), true)
}

func (h host) Open(which action.Dialog, text string) error {
	opened, err := h.newDialog(which, text)
	if err == nil {
		h.dialogs.push(opened, false)
	}
	return err
}

func (h host) newDialog(which action.Dialog, text string) (panel.Dialog, error) {
	frame := h.workspace.Frame()
	switch which {
	case action.PromptDialog:
		return prompt.New(h.kit, h.commands, text), nil
	case action.MenuDialog:
		count, _ := strconv.ParseInt(text, 10, 64) // there may be none
		return menu.New(h.kit, h.dispatcher.Refusal, count), nil
	case action.HelpDialog:
		return help.New(h.kit, text), nil
	case action.ModeDialog:
		return settings.New(h.kit, frame.World, h.workspace.Tables(), func(d panel.Dialog) { h.dialogs.push(d, false) }), nil
	case action.PaletteDialog:
		return dialog.NewPalette(h.kit, frame.World.Rule, frame.Brush.Paint), nil
	case action.ExportDialog:
		return export.New(h.kit, frame.TabFrame, h.workspace.Folder.Complete), nil
	case action.FillDialog:
		return dialog.NewFill(h.kit, frame.Fill), nil
	case action.SearchDialog:
		previous, _ := builtin.ParseSearch(text) // before the first search there is none
		return dialog.NewSearch(h.kit, previous, builtin.SearchRange(frame.Mode, frame.Camera.Cursor)), nil
	case action.SolveDialog:
		return dialog.NewSolve(h.kit, frame.Template), nil
	case action.OutputDialog:
		output := h.workspace.Output
		if output == nil || len(output.Lines()) == 0 {
			return nil, errors.New("no script has printed anything")
		}
		return dialog.NewOutput(h.kit, output.Lines()), nil
	case action.FindingsDialog:
		return findings.NewWhole(h.kit, frame.Findings), nil
	case action.WallDialog:
		return wall.New(h.kit, h.workspace.Seat), nil
	case action.InfoDialog:
		return dialog.NewInfo(h.kit, frame.Info), nil
	case action.CommentsDialog:
		if len(frame.Info.Comments) == 0 {
			return nil, errors.New("this board has no comments")
		}
		reader := dialog.NewReader(h.kit, cmp.Or(frame.Info.Name, frame.Title), frame.Info.Comments)
		reader.Edit = func() { h.dialogs.push(dialog.NewInfo(h.kit, frame.Info), false) }
		reader.Labels, reader.GoTo = frame.Labels, func(at board.Point) { h.kit.Do(builtin.GoToLabel, argument.Point(at)) }
		return reader, nil
	}
	return nil, fmt.Errorf("there is no dialog %q", which)
}

func (h host) CopyOut(text string) []string {
	if err := h.screen.Copy(text); err != nil {
		return []string{err.Error()}
	}
	return nil
}

func (h host) ShowText(text string) error {
	h.screen.bare = true
	h.screen.ShowBare(text + "\nSelect the text above and copy it. Esc goes back.")
	return nil
}

func (h host) Suspend() error { return h.screen.Background() }

func (h host) Repaint() { h.screen.repaint = true }
