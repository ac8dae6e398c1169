package editor

import (
	"math"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/view"
	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

// axisWidth is the columns taken by the labels of the upright axis, and the axis.
const axisWidth = 8

// The chart plots the run, and is its timeline.
type chart struct {
	*tview.Box
	e    *editor
	open bool
	log  bool
	only int // the one series that shows, from 1; 0 for all
}

type series struct {
	name  string
	style tcell.Style
	of    func(sim.Sample) board.Count
}

func newChart(e *editor) *chart { return &chart{Box: tview.NewBox(), e: e} }

func (e *editor) toggleChart() {
	if e.chart.open = !e.chart.open; e.chart.open {
		e.status.say("The chart is a timeline: move along it, and the board follows")
	} else {
		e.status.say("")
	}
	e.layout.arrange()
	e.canvas.port.Reveal(e.canvas.cursor)
}

// scrub moves along the timeline, and stops at its start.
func (e *editor) scrub(by int64) error {
	if room := e.shot.Origin.Generation - e.world().Generation; room < 0 {
		by = max(by, room)
	}
	return e.step(by)
}

func (c *chart) nextSeries() { c.only = (c.only + 1) % 4 }

func (c *chart) series() []series {
	t := c.e.theme
	all := []series{
		{"population", t.Accent, func(s sim.Sample) board.Count { return s.Population }},
		{"births", t.Good, func(s sim.Sample) board.Count { return s.Births }},
		{"deaths", t.Error, func(s sim.Sample) board.Count { return s.Deaths }},
	}
	if c.e.world().Rule.IsAnt() { // an ant has no births or deaths
		return all[:1]
	} else if c.only > 0 {
		return all[c.only-1 : c.only]
	}
	return all
}

func (c *chart) samples() []sim.Sample {
	samples, now := c.e.shot.History, c.e.world().Sample()
	if len(samples) == 0 || samples[len(samples)-1].Generation < now.Generation {
		return append(slices.Clip(samples), now)
	}
	return samples
}

// seek goes to a fraction of the way along the run.
func (c *chart) seek(fraction float64) error {
	e, samples := c.e, c.samples()
	if err := e.mayChange(); err != nil {
		return err
	}
	first, last := samples[0].Generation, samples[len(samples)-1].Generation
	target := last
	if fraction < 1 {
		target = first + int64(math.Round(max(0, fraction)*(float64(last)-float64(first))))
	}
	err := e.travelled(e.State.GoTo(e.who(), max(target, e.shot.Origin.Generation)))
	if target < e.shot.Origin.Generation {
		e.status.say("Time goes back only to the last edit or load; %s goes beyond it", e.keys.first("undo"))
	}
	return err
}

func (c *chart) plotArea(screen tcell.Screen) widget.Area {
	in := widget.Of(screen, c).Inset(1, 1)
	return in.Part(axisWidth, 0, in.Width-axisWidth-1, in.Height-1)
}

func (c *chart) seekColumn(x int) error {
	plot := c.plotArea(c.e.Screen)
	return c.seek(float64(x-plot.X) / float64(max(1, plot.Width-1)))
}

func (c *chart) scale(value float64) float64 {
	if c.log {
		return math.Log1p(value)
	}
	return value
}

func (c *chart) Draw(screen tcell.Screen) {
	t, outer, samples := c.e.theme, widget.Of(screen, c), c.samples()
	in, plot := outer.Frame(t, "", true), c.plotArea(screen)
	x, top := 1, 1.0
	for _, s := range c.series() {
		x = outer.Inset(1, 0).Print(x, 0, " "+s.name+" "+words.Fit(words.Count(s.of(c.e.world().Sample())), 9)+" ", s.style)
		for _, sample := range samples {
			top = max(top, s.of(sample).Float())
		}
	}
	if plot.Width < 2 || plot.Height < 1 {
		return
	}
	first, last := samples[0].Generation, samples[len(samples)-1].Generation
	along := func(generation int64) int {
		return int(math.Round((float64(generation) - float64(first)) / max(1, float64(last)-float64(first)) * float64(2*plot.Width-1)))
	}
	c.drawAxes(in, plot.Height, top, first, last)
	plot.Part(max(0, along(c.e.world().Generation))/2, 0, 1, plot.Height).Fill('┊', t.Faint)
	for _, s := range slices.Backward(c.series()) {
		dots := plotter{make([]uint8, plot.Width*plot.Height), plot.Width}
		for i, sample := range samples {
			at := func(sample sim.Sample) (int, int) {
				return along(sample.Generation), int(math.Round((1 - c.scale(s.of(sample).Float())/c.scale(top)) * float64(4*plot.Height-1)))
			}
			x0, y0 := at(samples[max(0, i-1)])
			x1, y1 := at(sample)
			dots.line(x0, y0, x1, y1)
		}
		for i, set := range dots.characters {
			if set != 0 {
				plot.Set(i%plot.Width, i/plot.Width, view.Dots(set, c.e.Screen.Profile().ASCII), s.style)
			}
		}
	}
}

func (c *chart) drawAxes(in widget.Area, rows int, top float64, first, last int64) {
	t, labels := c.e.theme, in.Part(0, 0, axisWidth-1, rows)
	in.Part(axisWidth-1, 0, 1, rows).Fill('│', t.Border)
	for _, row := range []int{rows - 1, (rows - 1) / 2, 0} {
		value := c.scale(top) * (1 - float64(row)/float64(max(1, rows-1)))
		if c.log {
			value = math.Expm1(value)
		}
		labels.Right(row, words.Fit(humanize.Commaf(math.Round(value)), axisWidth-1), t.Faint)
		in.Set(axisWidth-1, row, '┤', t.Border)
	}
	in.Print(1, rows, map[bool]string{true: "log", false: "cells"}[c.log], t.Faint)
	below := in.Part(axisWidth, rows, in.Width-axisWidth-1, 1)
	below.Centre(0, "generation", t.Faint)
	below.Print(0, 0, words.Fit(words.Int(first), 13), t.Faint)
	below.Right(0, words.Fit(words.Int(last), 13), t.Faint)
}

// A plotter draws lines in braille dots.
type plotter struct {
	characters []uint8
	width      int
}

func (p plotter) line(x0, y0, x1, y1 int) {
	steps := max(x1-x0, y1-y0, y0-y1, 1)
	for i := range steps + 1 {
		x, y := x0+(x1-x0)*i/steps, y0+(y1-y0)*i/steps
		p.characters[y/4*p.width+x/2] |= view.DotAt(x%2, y%4)
	}
}
