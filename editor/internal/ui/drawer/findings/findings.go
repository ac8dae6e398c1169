// Package findings is the panel that shows what an identification or a search found. It
// knows no other panel.
package findings

import (
	"strings"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words/report"
	"vie/editor/internal/workspace"
)

// margin is the columns that the border and its padding take.
const margin = 4

// Findings is the panel.
type Findings struct {
	*widget.Scroller
	kit       panel.Kit
	labels    *widget.Labels
	found     workspace.Findings
	presented bool // whether they are a presenter's, who alone can visit them
}

// New returns the panel.
func New(kit panel.Kit) *Findings {
	f := &Findings{Scroller: widget.NewScroller(kit.Theme), kit: kit, labels: widget.NewLabels(kit.Theme)}
	f.SetBorderPadding(0, 0, 1, 1).SetMouseCapture(f.labels.Capture)
	return f
}

// Show takes the frame to draw.
func (f *Findings) Show(frame panel.Frame) {
	if frame.Findings.Serial != f.found.Serial {
		f.ScrollToBeginning()
	}
	f.found, f.presented = frame.Findings, frame.Presenter != ""
}

// Height returns how many rows the panel needs at some width, with its border.
func (f *Findings) Height(found workspace.Findings, width int) int {
	return 2 + len(f.lines(found, width))
}

func (f *Findings) lines(found workspace.Findings, width int) []widget.Line {
	t := f.kit.Theme
	var items []string
	for _, item := range found.List {
		items = append(items, strings.ReplaceAll(item, " ", "\u00a0")) // so that each stays on one line
	}
	lines := widget.Wrap(t.Accent, found.Verdict, width-margin)
	if found.Lead != "" {
		lines = append(widget.Wrap(t.Text.Bold(true), found.Lead, width-margin), lines...)
	}
	if items != nil {
		lines = append(lines, widget.Wrap(t.Text, strings.Join(items, ", "), width-margin)...)
	}
	return append(lines, f.factLines(found.Facts, width-margin)...)
}

// factLines puts short facts side by side, and wraps a long one under its own text.
func (f *Findings) factLines(facts []report.Fact, width int) []widget.Line {
	const gap = 3
	t := f.kit.Theme
	var lines []widget.Line
	room := 0 // on the last line
	for _, fact := range facts {
		label := widget.Styled(t.Faint, fact.Label+" ")
		whole := widget.Join(label, widget.Styled(t.Text, fact.Text))
		if whole.Width()+gap <= room {
			lines[len(lines)-1] = widget.Join(lines[len(lines)-1], widget.Space(gap), whole)
		} else {
			for _, line := range widget.Wrap(t.Text, fact.Text, width-label.Width()) {
				lines = append(lines, widget.Join(label, line))
				label = widget.Space(label.Width())
			}
		}
		room = width - lines[len(lines)-1].Width()
	}
	return lines
}

// Draw draws the text, and the keys that visit what it lists.
func (f *Findings) Draw(screen tcell.Screen) {
	widget.Frame(f.Box, f.kit.Theme, f.found.Title, false)
	_, _, width, _ := f.GetRect()
	lines := f.lines(f.found, width)
	f.Set(lines...)
	f.Scroller.Draw(screen)
	more := f.drawScrollbar(screen, len(lines))
	var visits widget.Line
	worthVisiting := len(f.found.Places) > 1 || len(f.found.Places) == 1 && f.found.Noun != "object"
	if worthVisiting && !f.presented {
		link := func(name action.Name, does string) widget.Line {
			return widget.Link(f.kit.Theme, f.kit.Keys.KeyFor(name), does, f.kit.Doing(name))
		}
		visits = widget.Join(widget.Space(1), link(builtin.NextObject, "next "+f.found.Noun+" "), link(builtin.LastObject, "previous "))
	}
	if more.Width()+visits.Width() > width-2 { // the help has those keys, but nothing else says that there is more
		visits = nil
	}
	f.labels.Draw(screen, f.Box, widget.BottomLeft, more)
	f.labels.Draw(screen, f.Box, widget.BottomRight, visits)
	f.labels.Draw(screen, f.Box, widget.TopRight, f.legend())
}

// drawScrollbar draws one if some lines do not fit, and then returns the link that shows them all.
func (f *Findings) drawScrollbar(screen tcell.Screen, lines int) widget.Line {
	x, y, width, height := f.GetInnerRect()
	if lines <= height {
		return nil
	}
	first, _ := f.GetScrollOffset()
	widget.Scrollbar(screen, f.kit.Theme, x+width+1, y, height, first, lines)
	return widget.Link(f.kit.Theme, " "+f.kit.Keys.KeyFor(builtin.ReadFindings), "read all ", f.kit.Doing(builtin.ReadFindings))
}

// legend explains what the findings mark on the board.
func (f *Findings) legend() widget.Line {
	swatches := paint.NewSwatches(f.kit.Theme)
	entry := func(ink paint.Ink, name string) widget.Line {
		swatch := swatches.Of(ink)
		square := widget.Styled(swatch.SquareStyle, string(swatch.Square[:]))
		return widget.Join(widget.Space(1), square, widget.Styled(f.kit.Theme.Faint, " "+name+" "))
	}
	switch {
	case !f.found.Rotor.IsEmpty():
		return widget.Join(entry(paint.Rotor, "rotor"), entry(paint.Stator, "stator"))
	case !f.found.Marks.IsEmpty():
		return entry(paint.EmptyMarked, f.found.Noun)
	}
	return nil
}
