// Package settings is the modal that chooses the grid, the rule and the birth delay. It plays
// a preview of what they would do. It knows no other panel.
package settings

import (
	"cmp"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/store"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/formats/tables"
	"vie/sim"
	"vie/sim/rule"
)

// The kinds of grid.
const (
	infinite = "infinite"
	toroidal = "toroidal"
	bounded  = "bounded"
	other    = "other"
)

var gridHelp = map[string]string{
	infinite: "A plane with no edge.",
	toroidal: "What leaves by one edge comes back by the other.",
	bounded:  "Cells outside the edge are always dead.",
	other:    "Tubes, shifted tori, the Klein bottle and the sphere.",
}

// Modal is the dialog.
type Modal struct {
	*widget.Form
	world sim.World
	rules ruleReader

	grid               *widget.Choice
	size, suffix, rule *widget.Field
	delay              *widget.Stepper
	presets            *widget.Choice
	side               *side

	checkedGrid *rule.Grid // the last that cut was worked out for
	cut         string
}

// New returns the modal, set to the mode of a world. A rule's table is looked for in the
// folder, by the finder.
func New(kit panel.Kit, w sim.World, folder store.Folder, finder *tables.Finder) *Modal {
	t := kit.Theme
	kind, size, suffix := describeGrid(w)
	m := &Modal{
		world:   w,
		rules:   ruleReader{folder: folder, finder: finder},
		grid:    widget.NewChoice(t, "Grid", []string{infinite, toroidal, bounded, other}, 4, kind),
		size:    widget.NewField(t, "Size", size),
		suffix:  widget.NewField(t, "Suffix", suffix),
		delay:   widget.NewStepper(t, "Delay", w.Rule.Delay(), rule.MaxDelay),
		rule:    widget.NewField(t, "Rule", w.Rule.String()),
		presets: widget.NewChoice(t, "Preset", builtin.RuleNames(finder), 2, ""),
		side:    newSide(kit),
	}
	m.size.Help = "Width and height in cells, as 64x48."
	m.suffix.Help = "As in Golly: K40*,20 Klein bottle, C40,20 cross-surface, S30 sphere, T0,68 tube, T30+7,20 shifted torus."
	m.delay.Help = "Birth delay: a new cell is nascent for this many generations, and is nobody's neighbour until then."
	m.rule.Help = "B lists the neighbour counts for a birth, and S for survival. Also B2-a/S12, 345/2/4 and ant:RL."
	m.grid.Changed, m.rule.Changed, m.presets.Changed = m.followGrid, m.followRule, m.followPreset
	m.followGrid()
	m.followRule()

	m.Form = widget.NewForm(t, "Mode and rules", 0, 2, m.grid, m.size, m.suffix, m.delay, m.rule, m.presets)
	m.AddItem(nil, 1, 0, false).AddItem(m.side, sideWidth, 0, false)
	m.Place = m.place
	m.Check = m.check
	m.AddButton("Apply", func() { kit.Dispatch(action.Invoke(builtin.Mode).With(m.spelled()), m.CloseUnlessFailed) })
	m.AddButton("Cancel", m.Close)
	return m
}

// Sizes in columns and rows.
const (
	formWidth       = 56
	sideWidth       = 23
	wideSideWidth   = 44
	leastPresetRows = 2
)

// place gives the presets as many rows as the screen can spare, and the preview any
// columns that are left.
func (m *Modal) place(columns, rows int) (int, int, int, int) {
	m.presets.LimitRows(max(leastPresetRows, rows-(m.Height()-m.presets.GetFieldHeight())))
	side := max(0, min(columns-formWidth-1, wideSideWidth))
	m.ResizeItem(m.side, side, 0)
	return widget.Centred(columns, rows, formWidth+1+side, m.Height())
}

// describeGrid returns the kind of a world's grid, and what to offer for each of the others.
func describeGrid(w sim.World) (kind, size, suffix string) {
	width, height := tool.GridSizeFor(w)
	size = fmt.Sprintf("%dx%d", width, height)
	suffix = fmt.Sprintf("K%d*,%d", width, height)
	switch w.Grid.String() {
	case "infinite":
		return infinite, size, suffix
	case "torus:" + size:
		return toroidal, size, suffix
	case "bounded:" + size:
		return bounded, size, suffix
	}
	return other, size, w.Grid.Suffix()
}

func (m *Modal) followGrid() {
	kind := m.grid.Value()
	m.size.Hidden = kind == infinite || kind == other
	m.suffix.Hidden = kind != other
	m.grid.Help = gridHelp[kind]
}

func (m *Modal) followPreset() {
	r, _, err := m.rules.read(m.presets.Value())
	if err != nil { // a table with a fault, which the note then names
		m.rule.Propose(m.presets.Value())
		return
	}
	if _, err := r.WithDelay(1); err != nil {
		m.delay.Number = 0
	}
	m.rule.Propose(r.String())
	m.followRule()
}

func (m *Modal) followRule() {
	typed, _, err := m.rules.read(m.rule.Value())
	m.presets.Choose(m.rule.Value())
	m.presets.Help = "The presets, and then the rule tables that vie has found."
	for _, preset := range rule.Presets() {
		if err == nil && preset.Rule == typed.String() {
			m.presets.Choose(preset.Name)
			m.presets.Help = preset.Name + ": " + preset.Note + "."
		}
	}
}

func (m *Modal) values() (rule.Rule, rule.Grid, error) {
	r, suffix, err := m.rules.read(m.rule.Value())
	if err == nil && m.delay.Number > 0 {
		r, err = r.WithDelay(m.delay.Number)
	}
	if err != nil {
		return r, rule.Grid{}, err
	}
	g, err := m.chosenGrid(suffix)
	if err == nil {
		g, err = r.FitGrid(g)
	}
	return r, g, err
}

// spelled returns the choices as the action mode takes them.
func (m *Modal) spelled() argument.Text {
	r, g, _ := m.values()
	name, _ := rule.Split(m.rule.Value())
	if r.Delay() > 0 {
		name = r.GollyName()
	}
	return argument.Text(name + ":" + cmp.Or(g.Suffix(), infinite))
}

// chosenGrid lets a suffix that is typed after the rule come first.
func (m *Modal) chosenGrid(suffix string) (rule.Grid, error) {
	if suffix != "" {
		return rule.ParseGrid(suffix)
	}
	switch m.grid.Value() {
	case infinite:
		return rule.Grid{}, nil
	case other:
		return rule.ParseGrid(m.suffix.Value())
	}
	width, height, err := words.ParseSize(m.size.Value())
	if err != nil {
		return rule.Grid{}, err
	}
	return rule.ParseGrid(fmt.Sprintf("%s:%dx%d", m.grid.Value(), width, height))
}

func (m *Modal) check() (string, error) {
	_, g, err := m.values()
	if err != nil {
		return "", err
	}
	if m.checkedGrid == nil || *m.checkedGrid != g {
		m.checkedGrid, m.cut = &g, builtin.CutWarning(m.world, g)
	}
	return m.cut, nil
}

// Show keeps the preview in step with what is chosen.
func (m *Modal) Show(panel.Frame) {
	r, g, err := m.values()
	if err == nil {
		m.side.play(m.world, r, g)
	}
}
