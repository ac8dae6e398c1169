package editor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

// The statsPanel shows the figures of the snapshot.
type statsPanel struct {
	*tview.Box
	e *editor

	counted board.Hash // the board that colours was counted on
	colours []board.Count

	area widget.Area
	row  int
}

func newStatsPanel(e *editor) *statsPanel { return &statsPanel{Box: tview.NewBox(), e: e} }

func (s *statsPanel) Draw(screen tcell.Screen) {
	shot, t := s.e.shot, s.e.theme
	w, title := shot.World, "Paused"
	if shot.Running || shot.Travelling {
		title = "Running"
	}
	s.area, s.row = widget.Of(screen, s).Frame(t, title, false).Inset(1, 0), 0
	if w.Rule.IsAnt() {
		s.antFigures(w)
	} else {
		s.cellFigures(w)
	}
	s.text("Speed", words.Speed(shot.Speed))
	achieved := "-"
	if shot.Running && shot.Achieved > 0 {
		achieved = words.Rate(shot.Achieved)
	}
	s.text(" achieved", achieved)
	s.gap()
	s.text("Rule", w.Rule.String())
	s.text("Grid", w.Grid.String())
	if !w.Rule.IsAnt() {
		s.text("Delay", fmt.Sprint(w.Rule.Delay()))
	}
	s.sparkline(shot)
	s.paragraph(words.Fate(shot.Fate), t.Accent)
	if shot.Fate.Outcome == sim.Died && w.Rule.Delay() > 0 {
		s.paragraph("B3/S234 and B2/S23 thrive under delay", t.Faint)
	}
	if s.e.twin.on {
		s.paragraph("Twin differs in "+words.Cells(s.e.twin.diff.Occupied()), t.Other)
	}
	s.people()
	if w.Rule.IsAnt() {
		s.colourCounts(w)
	}
}

func (s *statsPanel) text(label, value string) {
	x := s.area.Print(0, s.row, label, s.e.theme.Faint)
	s.area.Part(x+1, s.row, s.area.Width, 1).Right(0, value, s.e.theme.Text)
	s.row++
}

func (s *statsPanel) number(label, value string) {
	s.text(label, words.Fit(value, s.area.Width-len(label)-1))
}

func (s *statsPanel) paragraph(text string, style tcell.Style) {
	s.row = s.area.Paragraph(s.row, text, style)
}

// gap leaves a row free if the panel can spare it.
func (s *statsPanel) gap() {
	if s.area.Height >= 20 {
		s.row++
	}
}

func (s *statsPanel) cellFigures(w sim.World) {
	figures := w.Sample()
	s.number("Generation", words.Int(w.Generation))
	s.number("Alive", words.Count(figures.Population))
	if dead, inBounds := w.Dead(); inBounds {
		s.number("Dead (bounds)", words.Count(dead))
	} else {
		s.number("Dead", words.Count(dead))
	}
	s.number("Nascent", words.Count(figures.Nascent))
	if w.Rule.IsGenerations() {
		s.number("Dying", words.Count(figures.Dying))
	}
	s.number("Births", words.Count(figures.Births))
	s.number("Deaths", words.Count(figures.Deaths))
}

func (s *statsPanel) antFigures(w sim.World) {
	s.number("Steps", words.Int(w.Generation))
	s.number("Painted", words.Count(w.Board.Occupied()))
	if len(w.Ants) != 1 {
		s.number("Ants", fmt.Sprint(len(w.Ants)))
	}
	if len(w.Ants) == 0 {
		return
	}
	ant := w.Ants[0]
	if place := words.Point(ant.At) + " " + ant.Heading.String(); len(place) < s.area.Width-len("Ant") {
		s.text("Ant", place)
	} else {
		s.number("Ant x", words.Int(ant.At.X))
		s.number("Ant y", words.Int(ant.At.Y))
	}
}

// colourCounts lists each colour, two to a row if they would not fit otherwise.
func (s *statsPanel) colourCounts(w sim.World) {
	if hash := w.Board.Hash(); hash != s.counted {
		s.counted, s.colours = hash, w.Board.Histogram()
	}
	whole, top, colours := s.area, s.row, w.Rule.States()-1
	columns := min(2, 1+(colours-1)/max(1, whole.Height-top))
	for i := range colours {
		label, count := fmt.Sprint("Colour ", i+1), board.Count{}
		if i+1 < len(s.colours) {
			count = s.colours[i+1]
		}
		if width := (whole.Width + 1) / columns; columns > 1 {
			label, s.area, s.row = fmt.Sprint(i+1, ":"), whole.Part(i%columns*width, 0, width-1, whole.Height), top+i/columns
		}
		s.number(label, words.Count(count))
	}
}

// sparkline draws the latest populations, from their least to their most.
func (s *statsPanel) sparkline(shot sim.Snapshot) {
	var values []float64
	for i := len(shot.History) - 1; i >= 0 && len(values) < s.area.Width; i-- {
		if sample := shot.History[i]; sample.Generation <= shot.World.Generation {
			values = append(values, sample.Population.Float())
		}
	}
	bars := []rune("▁▂▃▄▅▆▇█")
	if s.e.Screen.Profile().ASCII {
		bars = []rune("_.,-=+*#")
	}
	s.area.Part(0, s.row, s.area.Width, 1).Fill('·', s.e.theme.Border)
	for i, value := range values {
		least, most, height := slices.Min(values), slices.Max(values), min(value, 1)*3
		if most > least {
			height = (value - least) / (most - least) * 7
		}
		s.area.Set(len(values)-1-i, s.row, bars[int(height+0.5)], s.e.theme.Accent)
	}
	s.row++
	s.gap()
}

func (s *statsPanel) people() {
	var names []string
	for _, p := range s.e.company.others {
		names = append(names, p.Name)
	}
	if len(names) > 0 {
		s.paragraph("With "+strings.Join(names, ", "), s.e.theme.Other)
	}
}
