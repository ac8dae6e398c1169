package report

import (
	"vie/editor/internal/words"
	"vie/library"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
	"vie/sim/salvo"
)

// JSON has the keys of vie identify --json.
type JSON struct {
	Kind      identify.Kind `json:"kind"`
	Period    int64         `json:"period,omitempty"`
	DX        *int64        `json:"dx,omitempty"`
	DY        *int64        `json:"dy,omitempty"`
	Speed     string        `json:"speed,omitempty"`
	Heat      float64       `json:"heat,omitempty"`
	Apgcode   string        `json:"apgcode,omitempty"`
	Name      string        `json:"name,omitempty"`
	SettlesAt *int64        `json:"settles_at,omitempty"`
	Census    []Tally       `json:"census,omitempty"`
	// Of a board with no verdict:
	Uncounted *board.Count `json:"uncounted_cells,omitempty"`

	Mod           int64   `json:"mod,omitempty"`
	Volatility    float64 `json:"volatility,omitempty"`
	MinPopulation *int64  `json:"min_population,omitempty"`
	MaxPopulation *int64  `json:"max_population,omitempty"`
	MinRule       string  `json:"min_rule,omitempty"`
	MaxRule       string  `json:"max_rule,omitempty"`

	Takes         []Signal `json:"takes,omitempty"`
	Emits         []Signal `json:"emits,omitempty"`
	FirstContact  *int64   `json:"first_contact,omitempty"`
	RepeatTime    int64    `json:"repeat_time,omitempty"`
	SignalsUnsure string   `json:"signals_unsure,omitempty"`
}

// A Tally is one line of a census.
type Tally struct {
	Apgcode string  `json:"apgcode"`
	Name    string  `json:"name"`
	Count   int64   `json:"count"`
	Seed    *uint64 `json:"seed,omitempty"`
}

// A Signal is a ship or a stream that comes in or goes out.
type Signal struct {
	Ship      string `json:"ship"` // its apgcode
	Name      string `json:"name"`
	Direction string `json:"direction"`
	Lane      int64  `json:"lane"`
	Timing    int64  `json:"timing"`
	Period    int64  `json:"period,omitempty"` // of a stream
}

// JSON returns the facts that apply.
func (r Report) JSON() JSON {
	j := JSON{
		Kind: r.Kind, Period: r.Period, Speed: r.Speed(), Heat: r.Heat, Apgcode: r.Apgcode, Name: r.Name,
		Census: Named(r.shelves, r.world.Rule, r.Census),
		Mod:    r.Mod, Volatility: r.Volatility(),
		Takes: r.signals(r.In), Emits: r.signals(r.Out), RepeatTime: r.RepeatTime, SignalsUnsure: r.SignalsUnsure,
	}
	if r.Speed() != "" || r.isPeriodic() {
		j.DX, j.DY = &r.Drift.X, &r.Drift.Y
	}
	if r.isPartlyCounted() {
		j.Uncounted = &r.Uncounted
	}
	if r.Settled {
		j.SettlesAt = &r.SettlesAt
	}
	if r.MaxPopulation > 0 {
		j.MinPopulation, j.MaxPopulation = &r.MinPopulation, &r.MaxPopulation
	}
	if r.hasRuleRange() {
		j.MinRule, j.MaxRule = r.MinRule.String(), r.MaxRule.String()
	}
	if r.Contact != nil {
		j.FirstContact = &r.Contact.Generation
	}
	return j
}

// Named gives each object of a census its name.
func Named(shelves *library.Library, r rule.Rule, census []identify.Tally) []Tally {
	tallies := make([]Tally, len(census))
	for i, t := range census {
		tallies[i] = Tally{Apgcode: t.Apgcode, Name: shelves.NameOf(r, t.Apgcode), Count: t.Count}
	}
	return tallies
}

func (r Report) signals(signals []salvo.Signal) []Signal {
	listed := make([]Signal, len(signals))
	for i, s := range signals {
		listed[i] = Signal{
			Ship: s.Apgcode, Name: r.shelves.NameOf(r.world.Rule, s.Apgcode),
			Direction: words.Direction(s.Ship.Drift()), Lane: s.Lane, Timing: s.Timing, Period: s.Every,
		}
	}
	return listed
}
