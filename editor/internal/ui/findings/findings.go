// Package findings is the panel that shows what identification found. It knows no other
// panel.
package findings

import (
	"strings"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/action"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace"
)

// margin is the columns that the border and its padding take.
const margin = 4

// Findings is the panel.
type Findings struct {
	*widget.Text
	kit    panel.Kit
	labels *widget.Labels
	census workspace.Census
}

// New returns the panel.
func New(kit panel.Kit) *Findings {
	f := &Findings{Text: widget.NewText(kit.Theme), kit: kit, labels: widget.NewLabels(kit.Theme)}
	widget.Frame(f.Box, kit.Theme, "Identified", false)
	f.SetBorderPadding(0, 0, 1, 1).SetMouseCapture(f.labels.Capture)
	return f
}

// Show takes the frame to draw.
func (f *Findings) Show(frame panel.Frame) { f.census = frame.Census }

// Height returns how many rows the panel needs at some width, with its border.
func (f *Findings) Height(census workspace.Census, width int) int {
	return 2 + len(f.lines(census, width))
}

func (f *Findings) lines(census workspace.Census, width int) []widget.Line {
	t := f.kit.Theme
	var tallies []string
	for _, tally := range census.Census {
		tallies = append(tallies, strings.ReplaceAll(tally, " ", "\u00a0")) // so that each stays on one line
	}
	verdict := widget.Wrap(t.Accent, census.Verdict, width-margin)
	return append(verdict, widget.Wrap(t.Text, strings.Join(tallies, ", "), width-margin)...)
}

// Draw draws the verdict and the census.
func (f *Findings) Draw(screen tcell.Screen) {
	_, _, width, _ := f.GetRect()
	f.Set(f.lines(f.census, width)...)
	f.Text.Draw(screen)
	var visits widget.Line
	if len(f.census.Objects) > 1 {
		link := func(name action.Name, does string) widget.Line {
			return widget.Link(f.kit.Theme, f.kit.Keys.KeyFor(name), does, f.kit.Doing(name))
		}
		visits = widget.Join(widget.Space(1), link(action.NextObject, "next object "), link(action.LastObject, "the one before "))
	}
	f.labels.Draw(screen, f.Box, widget.BottomRight, visits)
}
