package editor

import (
	"cmp"
	"fmt"
	"strconv"

	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/rule"
)

const (
	infiniteChoice = "infinite"
	toroidalChoice = "toroidal"
	boundedChoice  = "bounded"
	suffixChoice   = "other, by Golly's suffix"
	customChoice   = "custom"
	// defaultSize holds a Gosper gun, and shows whole at 80×24.
	defaultSize = "48x32"
)

// settings is the mode modal: the grid, the rule and the birth delay.
type settings struct {
	grid, size, suffix, preset, rule, delay *widget.Field
}

func (e *editor) openSettings() {
	s := newSettings(e.world())
	form := widget.NewForm(e.theme, "Mode and rules", s.grid, s.size, s.suffix, s.preset, s.rule, s.delay)
	form.Check = func() (string, error) {
		_, g, err := s.values()
		if err != nil {
			return "", err
		}
		return e.cutWarning(g), nil
	}
	form.Submit = func() error {
		r, g, _ := s.values()
		return e.changeMode(r, g, true)
	}
	e.dialog = form
}

func newSettings(w sim.World) *settings {
	kind, size, suffix := suffixChoice, defaultSize, "K48*,32"
	if width, height := w.Grid.Size(); width > 0 && height > 0 {
		size = fmt.Sprintf("%dx%d", width, height)
	}
	switch w.Grid.String() {
	case "infinite":
		kind = infiniteChoice
	case "torus:" + size:
		kind = toroidalChoice
	case "bounded:" + size:
		kind = boundedChoice
	default:
		suffix = w.Grid.Suffix()
	}
	var names []string
	for _, p := range rule.Presets() {
		names = append(names, p.Name)
	}
	s := &settings{}
	s.grid = widget.NewField(widget.Field{Label: "Grid", Choices: []string{infiniteChoice, toroidalChoice, boundedChoice, suffixChoice}, Changed: s.showSize}, kind)
	s.size = widget.NewField(widget.Field{Label: "Size", Help: "Width and height in cells, as 64x48."}, size)
	s.suffix = widget.NewField(widget.Field{Label: "Suffix", Help: "K40*,20 Klein bottle, C40,20 cross-surface, S30 sphere, T0,68 tube, T30+7,20 shifted torus."}, suffix)
	s.preset = widget.NewField(widget.Field{Label: "Preset", Choices: names, Changed: s.usePreset}, "")
	s.rule = widget.NewField(widget.Field{Label: "Rule", Changed: s.matchPreset,
		Help: "B3/S23 is born with 3 neighbours, and survives with 2 or 3. Also B2-a/S12, 345/2/4, MAP… and ant:RL."}, w.Rule.String())
	s.delay = widget.NewField(widget.Field{Label: "Birth delay",
		Help: "A new cell is nascent for this many generations, 0 to 250, and is no one's neighbour. Life mostly dies under a delay; B3/S234 and B2/S23 thrive."}, strconv.Itoa(w.Rule.Delay()))
	s.showSize()
	s.matchPreset()
	return s
}

func (s *settings) showSize() {
	kind := s.grid.Value()
	s.size.Hidden, s.suffix.Hidden = kind == infiniteChoice || kind == suffixChoice, kind != suffixChoice
	s.grid.Help = map[string]string{
		infiniteChoice: "A plane with no edge.",
		toroidalChoice: "What leaves by one edge comes back by the other.",
		boundedChoice:  "Cells outside the edge are always dead.",
		suffixChoice:   "Tubes, shifted tori, the Klein bottle, the cross-surface and the sphere.",
	}[kind]
}

func (s *settings) usePreset() {
	r, _ := rule.Parse(s.preset.Value())
	if _, err := r.WithDelay(1); err != nil {
		s.delay.Set("0")
	}
	s.rule.Set(r.String())
	s.matchPreset()
}

func (s *settings) matchPreset() {
	typed, err := rule.Parse(s.rule.Value())
	s.preset.Set(customChoice)
	s.preset.Help = "The rule below is not one of the presets."
	for _, p := range rule.Presets() {
		if err == nil && p.Rule == typed.String() {
			s.preset.Set(p.Name)
			s.preset.Help = words.Sentence(p.Note) + "."
		}
	}
}

func (s *settings) values() (r rule.Rule, g rule.Grid, err error) {
	name, grid := rule.Split(s.rule.Value())
	switch kind := s.grid.Value(); {
	case grid != "" || kind == infiniteChoice:
	case kind == suffixChoice:
		grid = s.suffix.Value()
	default:
		width, height, err := words.ParseSize(s.size.Value())
		if err != nil {
			return r, g, err
		}
		grid = fmt.Sprintf("%s:%dx%d", kind, width, height)
	}
	if g, err = rule.ParseGrid(grid); err != nil {
		return r, g, err
	}
	if r, err = rule.Parse(name); err != nil {
		return r, g, err
	}
	delay, err := strconv.Atoi(s.delay.Value())
	if err != nil {
		return r, g, fmt.Errorf("the birth delay is a whole number from 0 to %d", rule.MaxDelay)
	}
	r, err = r.WithDelay(cmp.Or(delay, r.Delay()))
	return r, g, err
}
