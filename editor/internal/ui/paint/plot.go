package paint

import (
	"math"

	"github.com/dustin/go-humanize"
	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/ui/theme"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

// A Series is one line of a plot.
type Series struct {
	Name  string
	Style tcell.Style
	Of    func(sim.Sample) board.Count
}

// Population is the series of live cells.
func Population(t *theme.Theme) Series {
	return Series{"population", t.Accent, func(s sim.Sample) board.Count { return s.Population }}
}

// A Plot is figures over generations, as a line of braille dots with a scale on its left.
type Plot struct {
	Samples  []sim.Sample // at least one, by rising generation
	Series   Series
	Log      bool
	FromZero bool // whether the scale starts at 0, and not at the least value
	// ScaleWidth is how many columns the scale takes, its line included.
	ScaleWidth int
}

// Field returns the part of an area that the line is drawn in.
func (p Plot) Field(a Area) Area { return a.Part(p.ScaleWidth, 0, a.Width, a.Height) }

func (p Plot) span() (first, last int64) {
	return p.Samples[0].Generation, p.Samples[len(p.Samples)-1].Generation
}

// ColumnOf returns where a generation is, out of so many columns.
func (p Plot) ColumnOf(generation int64, columns int) int {
	first, last := p.span()
	along := (float64(generation) - float64(first)) / max(1, float64(last)-float64(first))
	return max(0, int(math.Round(along*float64(columns-1))))
}

// GenerationAt returns the generation at one of so many columns.
func (p Plot) GenerationAt(column, columns int) int64 {
	first, last := p.span()
	if column >= columns-1 {
		return last
	}
	return first + int64(math.Round(float64(max(0, column))/float64(columns-1)*(float64(last)-float64(first))))
}

func (p Plot) scaled(value float64) float64 {
	if p.Log {
		return math.Log1p(value)
	}
	return value
}

// limits returns the scaled values at the bottom and the top.
func (p Plot) limits() (bottom, top float64) {
	bottom = math.Inf(1)
	for _, sample := range p.Samples {
		value := p.Series.Of(sample).Float()
		bottom, top = min(bottom, value), max(top, value)
	}
	if p.FromZero || bottom == top {
		bottom = 0
	}
	return p.scaled(bottom), p.scaled(max(1, top))
}

// Draw draws the scale and the line.
func (p Plot) Draw(a Area, t *theme.Theme) {
	field := p.Field(a)
	if field.Width < 2 || field.Height < 1 {
		return
	}
	bottom, top := p.limits()
	p.drawScale(a, t, bottom, top)
	dots := dotField{make([]uint8, field.Width*field.Height), field.Width}
	var previousX, previousY int
	for i, sample := range p.Samples {
		height := (p.scaled(p.Series.Of(sample).Float()) - bottom) / (top - bottom)
		x, y := p.ColumnOf(sample.Generation, 2*field.Width), int(math.Round((1-height)*float64(4*field.Height-1)))
		if i == 0 {
			previousX, previousY = x, y
		}
		dots.line(previousX, previousY, x, y)
		previousX, previousY = x, y
	}
	for i, lit := range dots.characters {
		if lit != 0 {
			field.Set(i%field.Width, i/field.Width, Dots(lit, t.ASCII), p.Series.Style)
		}
	}
}

func (p Plot) drawScale(a Area, t *theme.Theme, bottom, top float64) {
	const roomForMiddle = 5
	valueAt := func(row int) float64 {
		value := top - (top-bottom)*float64(row)/float64(max(1, a.Height-1))
		if p.Log {
			value = math.Expm1(value)
		}
		return math.Round(value)
	}
	middle, last := (a.Height-1)/2, a.Height-1
	labelsMiddle := a.Height >= roomForMiddle && valueAt(middle) != valueAt(0) && valueAt(middle) != valueAt(last)
	for row := range a.Height {
		labelled := row == 0 || row == last || row == middle && labelsMiddle
		if !labelled {
			a.Set(p.ScaleWidth-1, row, '│', t.Border)
			continue
		}
		label := words.Fit(humanize.Commaf(valueAt(row)), p.ScaleWidth-1)
		a.Write(p.ScaleWidth-1-len(label), row, label, t.Faint)
		a.Set(p.ScaleWidth-1, row, '┤', t.Border)
	}
}

// A dotField is braille characters that lines are drawn on.
type dotField struct {
	characters []uint8
	width      int
}

// line goes from left to right.
func (f dotField) line(x0, y0, x1, y1 int) {
	steps := max(x1-x0, y1-y0, y0-y1, 1)
	for step := range steps + 1 {
		x, y := x0+(x1-x0)*step/steps, y0+(y1-y0)*step/steps
		f.characters[y/4*f.width+x/2] |= DotAt(x%2, y%4)
	}
}
