// Package chart is the panel that plots the whole run, and is its timeline. It knows no
// other panel.
package chart

import (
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
	kit    panel.Kit
	labels *widget.Labels

	plot     paint.Plot
	now      sim.Sample
	dragging bool
}

// New returns the panel.
func New(kit panel.Kit) *Chart {
	c := &Chart{Box: widget.NewBox(kit.Theme), kit: kit, labels: widget.NewLabels(kit.Theme)}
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
	if frame.World.Rule.Family() == rule.Ant { // an ant has no births or deaths
		series = series[:1]
	} else if settings.Only > 0 {
		series = series[settings.Only-1 : settings.Only]
	}
	c.plot = paint.Plot{Samples: builtin.RunSoFar(frame.Snapshot), Series: series, Log: settings.Log, FromZero: true, ScaleWidth: scaleWidth}
	c.now = frame.World.Sample()
}

// Draw draws the lines, with a dotted one at the present generation.
func (c *Chart) Draw(screen tcell.Screen) {
	c.DrawForSubclass(screen, c)
	t, area := c.kit.Theme, paint.Inside(screen, c)
	above := area.Part(0, 0, area.Width, area.Height-1)
	field := c.plot.Field(above)
	for row := range field.Height {
		field.Set(c.plot.ColumnOf(c.now.Generation, 2*field.Width)/2, row, '┊', t.Faint)
	}
	c.plot.Draw(above, t)
	c.drawGenerations(area.Part(0, above.Height, area.Width, 1))

	var legend widget.Line
	for _, series := range c.plot.Series {
		legend = widget.Join(legend, widget.Styled(series.Style, " "+series.Name+" "+words.Fit(words.Count(series.Of(c.now)), 9)+" "))
	}
	c.labels.Draw(screen, c.Box, widget.TopLeft, legend)
}

func (c *Chart) drawGenerations(row paint.Area) {
	const name, numberWidth = "generation", 13
	unit, faint := "cells", c.kit.Theme.Faint
	if c.plot.Log {
		unit = "log"
	}
	row.Write(1, 0, unit, faint)
	axis, samples := c.plot.Field(row), c.plot.Samples
	last := words.Fit(words.Int(samples[len(samples)-1].Generation), numberWidth)
	axis.Write((axis.Width-len(name))/2, 0, name, faint)
	axis.Write(0, 0, words.Fit(words.Int(samples[0].Generation), numberWidth), faint)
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
