package stats

import (
	"fmt"
	"strings"

	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// row puts a label on the left, and its value on the right.
func (s *Stats) row(label, value string) widget.Line {
	t := s.kit.Theme
	return widget.Spread(widget.Styled(t.Faint, label), widget.Styled(t.Text, widget.Shorten(value, s.width-len(label)-1)), s.width)
}

// number is row for a number, which is rounded if it does not fit.
func (s *Stats) number(label, value string) widget.Line {
	return s.row(label, words.Fit(value, s.width-len(label)-1))
}

func (s *Stats) figureLines() []widget.Line {
	w := s.frame.World
	lines := s.cellFigures(w)
	if w.Rule.Family() == rule.Ant {
		lines = s.antFigures(w)
	}
	if hasPeriod(s.frame.Fate) {
		lines = append(lines, s.number("Period", words.Int(s.frame.Fate.Period)))
	}
	if selection, selected := s.frame.Selection(); selected {
		lines = append(lines, s.row("Selection", words.Size(selection.Area)))
	}
	lines = append(lines, s.speedLine())
	if s.frame.StepSize > 1 {
		lines = append(lines, s.number("Step size", words.Int(s.frame.StepSize)))
	}
	if s.frame.Running && s.frame.Achieved > 0 && s.fallsShort() {
		lines = append(lines, s.row("Real speed", words.Rate(s.frame.Achieved)))
	}
	lines = append(lines, s.ruleLine(w.Rule), s.row("Grid", w.Grid.String()))
	if w.Rule.Delay() > 0 {
		lines = append(lines, s.row("Birth delay", fmt.Sprint(w.Rule.Delay())))
	}
	return lines
}

// ruleLine gives a preset's name if its spelling does not fit.
func (s *Stats) ruleLine(r rule.Rule) widget.Line {
	const label = "Rule"
	text := r.String()
	for _, preset := range rule.Presets() {
		if preset.Rule == text && len(label)+1+len(text) > s.width {
			return s.row(label, preset.Name)
		}
	}
	return s.row(label, text)
}

// fallsShort reports whether the run is slower than was asked, as a run flat out always is.
func (s *Stats) fallsShort() bool {
	return s.frame.Speed == sim.FlatOut || s.frame.Achieved < 0.8*float64(s.frame.Speed)*float64(s.frame.StepSize)
}

func (s *Stats) speedLine() widget.Line {
	t := s.kit.Theme
	speed := widget.Styled(t.Text, words.Speed(s.frame.Speed))
	if s.frame.MayChange {
		speed = widget.Join(speed, widget.Line{
			{Text: " -", Style: t.Key(), Click: s.kit.Doing(builtin.Slower)},
			{Text: " +", Style: t.Key(), Click: s.kit.Doing(builtin.Faster)},
		})
	}
	return widget.Spread(widget.Styled(t.Faint, "Speed"), speed, s.width)
}

func (s *Stats) cellFigures(w sim.World) []widget.Line {
	figures := w.Sample()
	lines := []widget.Line{s.number("Generation", words.Int(w.Generation)), s.number("Alive", words.Count(figures.Population))}
	add := func(label string, count board.Count) { lines = append(lines, s.number(label, words.Count(count))) }
	births := "Births"
	switch {
	case w.Rule.IsGenerations():
		add("Dying", figures.Dying)
	case w.Rule.Delay() > 0:
		add("Nascent", figures.Nascent)
		births = "Came alive"
	}
	if dead := s.deadLine(w); dead != nil {
		lines = append(lines, dead)
	}
	if w.Rule.Delay() > 0 {
		add("Became nascent", s.newlyNascent(w))
	}
	add(births, figures.Births)
	add("Deaths", figures.Deaths)
	return lines
}

// newlyNascent counts the cells that have the whole of the delay still to wait.
func (s *Stats) newlyNascent(w sim.World) board.Count {
	if w.Rule.Delay() == 1 { // they all have, and that count is at hand
		return w.Sample().Nascent
	}
	return s.states.of(w.Board, w.Rule.Delay()+1)
}

// deadLine counts, on a grid with no end, the dead cells in the box around the pattern.
// It is nil if there is no such box.
func (s *Stats) deadLine(w sim.World) widget.Line {
	dead, inBox := w.Dead()
	box, occupied := w.Board.Bounds()
	if !inBox {
		return s.number("Dead", words.Count(dead))
	}
	if !occupied {
		return nil
	}
	label := "Dead in " + words.Size(box)
	if len(label)+1+len(words.Count(dead)) > s.width {
		label = "Dead in box"
	}
	return s.number(label, words.Count(dead))
}

func (s *Stats) antFigures(w sim.World) []widget.Line {
	lines := []widget.Line{s.number("Steps", words.Int(w.Generation)), s.number("Painted", words.Count(w.Board.Occupied()))}
	if len(w.Ants) != 1 {
		lines = append(lines, s.number("Ants", fmt.Sprint(len(w.Ants))))
	}
	if len(w.Ants) == 0 {
		return lines
	}
	ant := w.Ants[0]
	place := words.Point(ant.At) + " " + ant.Heading.String()
	if len("Ant ")+len(place) <= s.width {
		return append(lines, s.row("Ant", place))
	}
	return append(lines, s.number("Ant x", words.Int(ant.At.X)), s.number("Ant y", words.Int(ant.At.Y)))
}

func hasPeriod(fate sim.Fate) bool { return fate.Outcome == sim.Cycle && !fate.Rough }

// fateNote leaves out a period that has a row of its own.
func fateNote(fate sim.Fate) string {
	switch {
	case !hasPeriod(fate):
		return words.Fate(fate)
	case fate.Drift != board.Point{}:
		return "Moving " + words.Direction(fate.Drift)
	}
	return "Repeats from generation " + words.Int(fate.Since)
}

// noteLines say what has become of the board, and who else is on it.
func (s *Stats) noteLines() []widget.Line {
	f, t := &s.frame, s.kit.Theme
	lines := widget.Wrap(t.Accent, fateNote(f.Fate), s.width)
	if f.Fate.Outcome == sim.Died && f.World.Rule.Delay() > 0 {
		lines = append(lines, widget.Wrap(t.Faint, "B3/S234 and B2/S23 thrive under delay", s.width)...)
	}
	bounds, occupied := f.World.Bounds()
	if occupied && f.Mode == nil && bounds.Intersect(f.Camera.Visible()).IsEmpty() {
		lines = append(lines, widget.Join(widget.Styled(t.Warning, "Out of view:"), s.link(builtin.Fit, "fit")))
	}
	for _, picture := range f.Overlays.Pictures {
		lines = append(lines, widget.Wrap(t.Other, picture.Note, s.width)...)
	}
	var names []string
	for _, person := range f.Others {
		names = append(names, person.Name)
	}
	if len(names) > 0 {
		lines = append(lines, widget.Wrap(t.Other, "With "+strings.Join(names, ", "), s.width)...)
	}
	return lines
}
