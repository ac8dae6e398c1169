// Package chart is the panel that plots the whole run, and is its timeline. It knows no
// other panel.
package chart

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// scaleWidth is the columns taken by the upright axis and its labels.
const scaleWidth = 8

// Chart is the panel.
type Chart struct {
	*tview.Box
	kit panel.Kit

	series   []paint.Series // each gets a strip
	plot     paint.Plot     // what the strips share
	now      sim.Sample
	dragging bool
}

// New returns the panel.
func New(kit panel.Kit) *Chart {
	c := &Chart{Box: widget.NewBox(kit.Theme), kit: kit}
	widget.Frame(c.Box, kit.Theme, "", true)
	c.SetBorderPadding(0, 0, 0, 1)
	return c
}

// Show takes the frame to draw.
func (c *Chart) Show(frame panel.Frame) {
	t, settings := c.kit.Theme, frame.Panels.Chart
	series := []paint.Series{
		paint.Population(t),
		{Name: "births", Style: t.Good, Of: func(s sim.Sample) board.Count { return s.Births }},
		{Name: "deaths", Style: t.Error, Of: func(s sim.Sample) board.Count { return s.Deaths }},
	}
	if frame.World.Rule.Delay() > 0 {
		series[1].Name = "came alive"
	}
	if frame.World.Rule.Family() == rule.Ant { // an ant has no births or deaths
		series = series[:1]
	} else if settings.Only > 0 {
		series = series[settings.Only-1 : settings.Only]
	}
	c.series = series
	c.plot = paint.Plot{Samples: builtin.RunSoFar(frame.Snapshot), Log: settings.Log, FromZero: true, ScaleWidth: scaleWidth}
	c.now = frame.World.Sample()
}

// Draw gives each series a strip with its own scale, under a line that names it. The
// first takes the rows that are left over, and all of them if there are too few to share.
func (c *Chart) Draw(screen tcell.Screen) {
	const leastStrip = 2 // with its line
	c.DrawForSubclass(screen, c)
	x, y, width, height := c.GetRect()
	whole, series := paint.Area{Screen: screen, X: x, Y: y, Width: width, Height: height}, c.series
	rows := height - 1
	if rows < leastStrip*len(series) {
		series = series[:1]
	}
	lesser := max(leastStrip, rows*3/10)
	top, strip := 0, rows-lesser*(len(series)-1)
	for _, s := range series {
		if top > 0 {
			whole.Write(0, top, "├"+strings.Repeat("─", max(0, width-2))+"┤", c.kit.Theme.Accent)
		}
		c.drawStrip(whole.Part(1, top, width-3, strip), s)
		top, strip = top+strip, lesser
	}
	c.drawGenerations(whole.Part(1, rows, width-3, 1))
}

// drawStrip draws a series, with a dotted line at the present generation.
func (c *Chart) drawStrip(area paint.Area, series paint.Series) {
	t, plot := c.kit.Theme, c.plot
	area.Write(0, 0, " "+series.Name+" "+words.Fit(words.Count(series.Of(c.now)), 9)+" ", series.Style.Bold(true))
	below := area.Part(0, 1, area.Width, area.Height)
	field := plot.Field(below)
	for row := range field.Height {
		field.Set(plot.ColumnOf(c.now.Generation, 2*field.Width)/2, row, '┊', t.Faint)
	}
	plot.Series = series
	plot.Draw(below, t)
}

// drawGenerations writes the level axis on the border.
func (c *Chart) drawGenerations(row paint.Area) {
	const name, numberWidth = " generation ", 9
	faint, axis, samples := c.kit.Theme.Faint, c.plot.Field(row), c.plot.Samples
	if c.plot.Log {
		row.Write(0, 0, " log ", faint)
	}
	first := " " + words.Fit(words.Int(samples[0].Generation), numberWidth) + " "
	last := " " + words.Fit(words.Int(samples[len(samples)-1].Generation), numberWidth) + " "
	if len(name)+2*max(len(first), len(last)) <= axis.Width {
		axis.Write((axis.Width-len(name))/2, 0, name, faint)
	}
	row.Write(scaleWidth-1, 0, first, faint)
	axis.Write(axis.Width-len(last), 0, last, faint)
}

// MouseHandler goes to the generation under the pointer, all through a drag.
func (c *Chart) MouseHandler() widget.MouseHandler {
	return func(kind tview.MouseAction, event *tcell.EventMouse, _ func(tview.Primitive)) (bool, tview.Primitive) {
		began := kind == tview.MouseLeftDown && c.InRect(event.Position())
		c.dragging = began || c.dragging && event.Buttons() != tcell.ButtonNone
		if !c.dragging {
			return false, nil
		}
		x, _ := event.Position()
		field := c.plot.Field(paint.Inside(nil, c))
		c.kit.Do(builtin.Seek, argument.Number(c.plot.GenerationAt(x-field.X, field.Width)))
		return true, c
	}
}
