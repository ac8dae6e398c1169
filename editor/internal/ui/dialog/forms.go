package dialog

import (
	"cmp"
	"fmt"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim"
)

// A form is a dialog that takes nothing from the frame once it is open.
type form struct{ *widget.Form }

func (form) Show(panel.Frame) {}

// NewFill returns the settings of the random fill.
func NewFill(kit panel.Kit, fill formats.Fill) panel.Dialog {
	t := kit.Theme
	density := widget.NewField(t, "Density", fmt.Sprintf("%.4g%%", 100*fill.Density))
	size, seed := widget.NewField(t, "Size", ""), widget.NewField(t, "Seed", "")
	if fill.Width > 0 {
		size.Propose(fmt.Sprintf("%dx%d", fill.Width, fill.Height))
	}
	if fill.HasSeed() {
		seed.Propose(fmt.Sprint(fill.Seed))
	}
	size.SetPlaceholder("automatic")
	seed.SetPlaceholder("a new one")
	density.Help = "The share of cells that are alive: 0.3 or 30%."
	size.Help = "WxH around the cursor. Left empty, it is the grid or the view. A selection comes first."
	seed.Help = "The same seed gives the same cells. Left empty, each fill has a new one."

	var settings builtin.FillSettings
	f := widget.NewForm(t, "Random fill", 56, 2, density, size, seed)
	f.Check = func() (string, error) {
		return "", cmp.Or(settings.SetDensity(density.Value()), settings.SetSize(size.Value()), settings.SetSeed(seed.Value()))
	}
	f.AddButton("Fill", func() { kit.Dispatch(action.Invoke(builtin.Fill).With(settings), f.CloseUnlessFailed) })
	f.AddButton("Cancel", f.Close)
	return &form{f}
}

// NewInfo returns the form for a board's name, author and comments.
func NewInfo(kit panel.Kit, info sim.Info) panel.Dialog {
	const help = "These travel with the file."
	t := kit.Theme
	var lines []string
	for _, line := range info.Comments {
		lines = append(lines, words.Printable(line))
	}
	oldComments := strings.Join(lines, "\n")
	name, author := widget.NewField(t, "Name", info.Name), widget.NewField(t, "Author", info.Author)
	comments := widget.NewArea(t, "Comments", oldComments, 10)
	name.SetPlaceholder("none yet")
	author.SetPlaceholder("none yet")
	comments.SetPlaceholder("none yet")
	name.Help, author.Help, comments.Help = help, help, help+" Here Enter starts a new line, and Ctrl-S applies."

	f := widget.NewForm(t, "About this board", 76, 2, name, author, comments)
	f.AddButton("Apply", func() {
		newName, newAuthor, newComments := name.Value(), author.Value(), comments.Value()
		settings := builtin.InfoSettings{Name: &newName, Author: &newAuthor}
		if newComments != oldComments {
			settings.Comments = &newComments
		}
		kit.Dispatch(action.Invoke(builtin.Info).With(settings), f.CloseUnlessFailed)
	})
	f.AddButton("Cancel", f.Close)
	return &form{f}
}
