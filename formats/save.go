package formats

import (
	"math"
	"strings"

	"vie/sim"
	"vie/sim/board"
)

// The types here are version 1 of the save, as docs/vie.schema.json describes it.
// They stand apart from those of package sim so that those can change.
const (
	saveFormat  = "vie"
	saveVersion = 1
	maxZoom     = 64
)

// A saveHead is the keys of a save that are short enough to read at its top.
type saveHead struct {
	Format   string       `json:"format"`
	Version  int          `json:"version"`
	Name     string       `json:"name,omitempty"`
	Author   string       `json:"author,omitempty"`
	Comments list[string] `json:"comments,omitempty"`
	Summary
	Speed sim.Speed  `json:"speed,omitempty"`
	Fate  *savedFate `json:"fate,omitempty"`
	View  *savedView `json:"view,omitempty"`
}

type savedPoint struct {
	X int64 `json:"x"`
	Y int64 `json:"y"`
}

type savedFate struct {
	Outcome sim.Outcome `json:"outcome"`
	Since   int64       `json:"since"`
	Rough   bool        `json:"rough"`
	Period  int64       `json:"period"`
	Drift   savedPoint  `json:"drift"`
}

type savedView struct {
	Cursor   savedPoint   `json:"cursor"`
	Centre   savedPoint   `json:"centre"`
	Zoom     int          `json:"zoom"`
	Overlays list[string] `json:"overlays,omitempty"`
	Fill     savedFill    `json:"fill"`
}

type savedFill struct {
	Density float64 `json:"density"`
	Width   int64   `json:"width"`
	Height  int64   `json:"height"`
	Seed    uint64  `json:"seed"`
}

type savedSample struct {
	Generation int64       `json:"generation"`
	Population board.Count `json:"population"`
	Births     board.Count `json:"births"`
	Deaths     board.Count `json:"deaths"`
	Nascent    board.Count `json:"nascent"`
	Dying      board.Count `json:"dying"`
}

func headOf(p Pattern) saveHead {
	h := saveHead{
		Format: saveFormat, Version: saveVersion,
		Name: p.Info.Name, Author: p.Info.Author, Comments: p.Info.Comments,
		Summary: Figures(p.World), Speed: saneSpeed(p.Speed),
	}
	if f := saneFate(p.Fate); f.Outcome != "" {
		h.Fate = &savedFate{f.Outcome, f.Since, f.Rough, f.Period, savedPoint(f.Drift)}
	}
	if p.View != nil {
		v := saneView(*p.View)
		h.View = &savedView{savedPoint(v.Cursor), savedPoint(v.Centre), v.Zoom, v.Overlays, savedFill(v.Fill)}
	}
	return h
}

// restore gives p all that the head holds besides the world.
func (h saveHead) restore(p *Pattern) {
	p.Info = sim.Info{Name: h.Name, Author: h.Author, Comments: h.Comments}
	p.Speed = saneSpeed(h.Speed)
	if f := h.Fate; f != nil {
		p.Fate = saneFate(sim.Fate{Outcome: f.Outcome, Since: f.Since, Rough: f.Rough, Period: f.Period, Drift: board.Point(f.Drift)})
	}
	if v := h.View; v != nil {
		p.View = new(saneView(View{board.Point(v.Cursor), board.Point(v.Centre), v.Zoom, v.Overlays, Fill(v.Fill)}))
	}
}

// A setting out of range is mended, in both directions: it is no reason to lose a board.

func saneSpeed(s sim.Speed) sim.Speed {
	if s == sim.FlatOut || s > 0 && s <= math.MaxFloat64 {
		return s
	}
	return 0
}

func saneFate(f sim.Fate) sim.Fate {
	switch f.Outcome {
	case sim.Died, sim.Still, sim.Cycle, sim.Settled, sim.Highway:
		if f.Period >= 0 {
			return f
		}
	}
	return sim.Fate{}
}

func saneView(v View) View {
	onPlane := func(p board.Point) board.Point {
		return board.Point{X: min(max(p.X, -board.Limit), board.Limit), Y: min(max(p.Y, -board.Limit), board.Limit)}
	}
	sane := View{onPlane(v.Cursor), onPlane(v.Centre), min(max(v.Zoom, 0), maxZoom), nil, v.Fill}
	for _, name := range v.Overlays {
		sane.Overlays = append(sane.Overlays, strings.TrimSpace(oneLine(name)))
	}
	sane.Fill.Width, sane.Fill.Height = max(v.Fill.Width, 0), max(v.Fill.Height, 0)
	if sane.Fill.Density = min(max(v.Fill.Density, 0), 1); math.IsNaN(sane.Fill.Density) {
		sane.Fill.Density = 0
	}
	return sane
}
