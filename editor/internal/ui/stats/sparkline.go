package stats

import (
	"sort"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/sim"
)

// The sparkline plots the latest populations, under a label. A click opens the chart.
type sparkline struct {
	*tview.Box
	kit      panel.Kit
	snapshot sim.Snapshot
}

func newSparkline(kit panel.Kit) *sparkline {
	s := &sparkline{Box: widget.NewBox(kit.Theme), kit: kit}
	s.SetMouseCapture(func(kind tview.MouseAction, event *tcell.EventMouse) (tview.MouseAction, *tcell.EventMouse) {
		if kind == tview.MouseLeftClick && s.InRect(event.Position()) {
			kit.Do(builtin.Chart, nil)
			return tview.MouseConsumed, nil
		}
		return kind, nil
	})
	return s
}

func (s *sparkline) Draw(screen tcell.Screen) {
	const scaleWidth, roomForGap = 7, 5
	area, t := paint.Inside(screen, s), s.kit.Theme
	if area.Height >= roomForGap {
		area = area.Part(0, 1, area.Width, area.Height)
	}
	history := s.snapshot.History
	end := sort.Search(len(history), func(i int) bool { return history[i].Generation > s.snapshot.World.Generation })
	samples := history[max(0, end-2*(area.Width-scaleWidth)):end]
	if len(samples) < 2 {
		area.Write(0, 0, "Run the board to see", t.Border)
		area.Write(0, 1, "its population chart", t.Border)
		return
	}
	span := samples[len(samples)-1].Generation - samples[0].Generation
	area.Write(0, 0, sparklineLabel(span, s.snapshot.StepSize, area.Width), t.Faint)
	plot := paint.Plot{Samples: samples, Series: paint.Population(t), ScaleWidth: scaleWidth}
	plot.Draw(area.Part(0, 1, area.Width, area.Height), t)
}

// sparklineLabel says how many generations the plot spans, in as many words as fit.
func sparklineLabel(span, stepSize int64, columns int) string {
	unit := "step"
	if stepSize > 1 {
		unit = "gen"
	}
	label := "Alive, last " + words.Plural(words.Int(span), unit)
	if len(label) <= columns {
		return label
	}
	before, after := "Alive, ", " "+unit+"s"
	return before + words.Fit(words.Int(span), columns-len(before+after)) + after
}
