// Package stats is the panel of live figures. With more rows it also shows a larger
// chart, a legend and a minimap. It knows no other panel.
package stats

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/tool"
)

// Stats is the panel.
type Stats struct {
	*tview.Flex
	kit   panel.Kit
	frame workspace.TabFrame
	width int // inside the border

	labels                          *widget.Labels
	figures, notes, legend, buttons *widget.Text
	sparkline                       *sparkline
	minimap                         *minimap
	swatches                        *paint.Swatches
	states                          stateCounts
}

// New returns the panel.
func New(kit panel.Kit) *Stats {
	t := kit.Theme
	s := &Stats{
		Flex: widget.NewFlex(t, tview.FlexRow), kit: kit, labels: widget.NewLabels(t),
		figures: widget.NewText(t), notes: widget.NewText(t),
		legend: widget.NewText(t), buttons: widget.NewText(t),
		sparkline: newSparkline(kit), minimap: newMinimap(kit), swatches: paint.NewSwatches(t),
	}
	widget.Frame(s.Box, t, "", false)
	s.SetBorderPadding(0, 0, 1, 1).SetMouseCapture(s.labels.Capture)
	return s
}

// Show takes the frame to draw.
func (s *Stats) Show(frame panel.Frame) {
	s.frame = frame.TabFrame
	s.swatches.Use(frame.World.Rule)
	s.sparkline.snapshot = frame.Snapshot
	s.minimap.world, s.minimap.visible = frame.World, frame.Camera.Visible()
}

// Rows that the parts ask for.
const (
	leastSparkline = 3
	mostSparkline  = 10
	leastMinimap   = 7
)

// Draw gives the rows out in order of need: the figures and notes, the legend, the
// sparkline, the buttons and the minimap. What is left makes the two pictures taller.
func (s *Stats) Draw(screen tcell.Screen) {
	var free int
	_, _, s.width, free = s.GetInnerRect()
	take := func(wanted int) int {
		taken := min(wanted, free)
		free -= taken
		return taken
	}
	takeAll := func(wanted int) int {
		if wanted > free {
			return 0
		}
		return take(wanted)
	}
	figures, notes, buttons, legend := s.figureLines(), append(s.noteLines(), s.stateLines()...), s.buttonLines(), s.legendLines()
	figureRows, noteRows := take(len(figures)), take(len(notes))
	legendRows := takeAll(len(legend))
	sparklineRows := takeAll(leastSparkline)
	buttonRows := takeAll(len(buttons))
	minimapRows := 0
	if free >= leastMinimap+leastSparkline {
		minimapRows = take(leastMinimap)
		sparklineRows += take(min(free/2, mostSparkline-leastSparkline))
		minimapRows += take(free)
	} else if sparklineRows > 0 {
		sparklineRows += take(free)
	}

	s.Clear()
	s.addText(s.figures, figures[:figureRows])
	s.addText(s.legend, legend[:legendRows])
	s.AddItem(s.sparkline, sparklineRows, 0, false)
	s.addText(s.notes, notes[:noteRows])
	s.AddItem(s.minimap, minimapRows, 0, false)
	s.addText(s.buttons, buttons[:buttonRows])
	s.Flex.Draw(screen)
	s.labels.Draw(screen, s.Box, widget.TopLeft, s.badge())
	s.labels.Draw(screen, s.Box, widget.TopRight, s.link(builtin.HideStats, "hide "))
}

func (s *Stats) addText(text *widget.Text, lines []widget.Line) {
	text.Set(lines...)
	s.AddItem(text, len(lines), 0, false)
}

// badge says whether the board is running. A click changes that.
func (s *Stats) badge() widget.Line {
	text, style := " Paused ", s.kit.Theme.Warning
	if s.frame.Running || s.frame.Travelling {
		text, style = " ▶ Running ", s.kit.Theme.Good
	}
	return widget.Line{{Text: text, Style: style.Reverse(true).Bold(true), Click: s.kit.Doing(builtin.Run)}}
}

func (s *Stats) link(name action.Name, does string) widget.Line {
	return widget.Join(widget.Space(1), widget.Link(s.kit.Theme, s.kit.Keys.KeyFor(name), does, s.kit.Doing(name)))
}

// button puts the key in brackets, since a comma or a digit alone is not seen to be one.
func (s *Stats) button(name action.Name, does string) widget.Line {
	return widget.Link(s.kit.Theme, "["+s.kit.Keys.KeyFor(name)+"]", does, s.kit.Doing(name))
}

// buttonLines are for what the hint bar has no room for.
func (s *Stats) buttonLines() []widget.Line {
	const secondColumn = 10
	if !s.frame.MayChange {
		return nil
	}
	lines := []widget.Line{
		widget.Join(s.button(builtin.Step, "step ").Padded(secondColumn), s.button(builtin.Back, "back")),
		s.button(builtin.Reset, "back to the start"),
		widget.Join(s.button(builtin.Clear, "clear ").Padded(secondColumn), s.button(builtin.Random, "random")),
	}
	if tool.Paints(s.frame.World.Rule) > 2 {
		lines = append(lines, s.button(builtin.Palette, "palette"))
	}
	return lines
}
