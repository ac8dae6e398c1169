package save

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"vie/formats/internal/pattern"
	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/board"
)

// The types here are version 1 of the save, as docs/vie.schema.json describes it.
// They stand apart from those of package sim so that those can change.
const (
	saveFormat  = "vie"
	saveVersion = 1
	minZoom     = -3
	maxZoom     = 64
)

// titleKeys come first in a save.
type titleKeys struct {
	Format   string       `json:"format"`
	Version  int          `json:"version"`
	Name     string       `json:"name,omitempty"`
	Author   string       `json:"author,omitempty"`
	Comments list[string] `json:"comments,omitempty"`
}

// ruleKeys and boardKeys are those of the figures that are read again.
type ruleKeys struct {
	Rule       string `json:"rule"`
	Grid       string `json:"grid"`
	BirthDelay int    `json:"birth_delay"`
}

// tableKeys has the text of a rule table, so that the save opens anywhere.
type tableKeys struct {
	Table string `json:"rule_table,omitempty"`
}

type boardKeys struct {
	Generation int64          `json:"generation"`
	Births     board.Count    `json:"births"`
	Deaths     board.Count    `json:"deaths"`
	Ants       list[savedAnt] `json:"ants"`
}

// stateKeys say how the board was being run and looked at.
type stateKeys struct {
	Speed sim.Speed  `json:"speed,omitempty"`
	Fate  *savedFate `json:"fate,omitempty"`
	View  *savedView `json:"view,omitempty"`
}

type savedAnt struct {
	X       int64  `json:"x"`
	Y       int64  `json:"y"`
	Heading string `json:"heading"`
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

	SeedIsZero bool `json:"seed_is_zero,omitempty"`
}

type savedSample struct {
	Generation int64       `json:"generation"`
	Population board.Count `json:"population"`
	Births     board.Count `json:"births"`
	Deaths     board.Count `json:"deaths"`
	Nascent    board.Count `json:"nascent"`
	Dying      board.Count `json:"dying"`
}

func stateOf(p pattern.Pattern) stateKeys {
	keys := stateKeys{Speed: saneSpeed(p.Speed)}
	f := saneFate(p.Fate)
	if f.Outcome != "" {
		keys.Fate = &savedFate{f.Outcome, f.Since, f.Rough, f.Period, savedPoint(f.Drift)}
	}
	if p.View != nil {
		v := saneView(*p.View)
		keys.View = &savedView{savedPoint(v.Cursor), savedPoint(v.Centre), v.Zoom, v.Overlays, savedFill(v.Fill)}
	}
	return keys
}

func (keys stateKeys) restore(p *pattern.Pattern) {
	p.Speed = saneSpeed(keys.Speed)
	f := keys.Fate
	if f != nil {
		p.Fate = saneFate(sim.Fate{Outcome: f.Outcome, Since: f.Since, Rough: f.Rough, Period: f.Period, Drift: board.Point(f.Drift)})
	}
	v := keys.View
	if v != nil {
		p.View = new(saneView(pattern.View{
			Cursor: board.Point(v.Cursor), Centre: board.Point(v.Centre), Zoom: v.Zoom, Overlays: v.Overlays, Fill: pattern.Fill(v.Fill),
		}))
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

func saneView(v pattern.View) pattern.View {
	onPlane := func(p board.Point) board.Point {
		return board.Point{X: min(max(p.X, -board.Limit), board.Limit), Y: min(max(p.Y, -board.Limit), board.Limit)}
	}
	sane := pattern.View{Cursor: onPlane(v.Cursor), Centre: onPlane(v.Centre), Zoom: min(max(v.Zoom, minZoom), maxZoom), Fill: v.Fill}
	for _, name := range v.Overlays {
		sane.Overlays = append(sane.Overlays, strings.TrimSpace(text.OneLine(name)))
	}
	sane.Fill.Width, sane.Fill.Height = max(v.Fill.Width, 0), max(v.Fill.Height, 0)
	sane.Fill.Density = min(max(v.Fill.Density, 0), 1)
	if math.IsNaN(sane.Fill.Density) {
		sane.Fill.Density = 0
	}
	return sane
}

// A list is a JSON array of at most pattern.MaxListed items.
type list[T string | savedAnt | savedSample] []T

func (l *list[T]) UnmarshalJSON(value []byte) error {
	if value[0] != '[' || len(value) < pattern.MaxListed {
		return json.Unmarshal(value, (*[]T)(l))
	}
	items := json.NewDecoder(bytes.NewReader(value))
	_, err := items.Token()
	for *l = nil; err == nil && items.More(); {
		if len(*l) == pattern.MaxListed {
			return fmt.Errorf("a list has more than %d items", pattern.MaxListed)
		}
		var item T
		err = items.Decode(&item)
		*l = append(*l, item)
	}
	return err
}
