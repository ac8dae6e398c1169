// Package settings is the modal that chooses the grid, the rule and the birth delay. It plays
// a preview of what they would do. It knows no other panel.
package settings

import (
	"cmp"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/theme"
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

var gridSentences = map[string]string{
	infinite: "A plane with no edge.",
	toroidal: "What leaves by one edge enters by the other.",
	bounded:  "Cells outside the edge are always dead.",
	other:    "Tubes, shifted tori, Klein bottles, spheres.",
}

// featured are the presets that the modal itself offers, and what a beginner sees in each.
var featured = []struct{ name, about string }{
	{"Life", "Conway's own rule"},
	{"HighLife", "a pattern can copy itself"},
	{"Day & Night", "live and dead act alike"},
	{"Seeds", "all die, yet it explodes"},
	{"Maze", "grows corridors"},
	{"Patient Maze", "thrives under birth delay"},
	{"Brian's Brain", "a storm of small ships"},
	{"Langton's ant", "one ant that builds a road"},
}

// Modal is the dialog.
type Modal struct {
	*widget.Form
	theme *theme.Theme
	world sim.World
	rules ruleReader

	grid                  *widget.Choice
	size, suffix, rule    *widget.Field
	delay                 *widget.Stepper
	aboutGrid, aboutDelay *widget.Display
	presets               *widget.Choice
	side                  *side

	checkedGrid *rule.Grid // the last that cut was worked out for
	cut         string
}

// New returns the modal, set to the mode of a world. A rule's table is looked for in the
// kit's folder, by the finder. The modal calls open to lay its list of all rules over itself.
func New(kit panel.Kit, w sim.World, finder *tables.Finder, open func(panel.Dialog)) *Modal {
	t := kit.Theme
	var names, notes []string
	for _, preset := range featured {
		names, notes = append(names, preset.name), append(notes, preset.about)
	}
	kind, size, suffix := describeGrid(w)
	m := &Modal{
		theme:   t,
		world:   w,
		rules:   ruleReader{folder: kit.Folder, finder: finder},
		grid:    widget.NewChoice(t, "Grid", []string{infinite, toroidal, bounded, other}, 4, kind),
		size:    widget.NewField(t, "Size", size),
		suffix:  widget.NewField(t, "Suffix", suffix),
		delay:   widget.NewStepper(t, "Delay", w.Rule.Delay(), rule.MaxDelay),
		rule:    widget.NewField(t, "Rule", w.Rule.String()),
		presets: widget.NewChoice(t, widget.NoLabel, names, 1, ""),
		side:    newSide(kit),

		aboutGrid: widget.NewDisplay(t, widget.NoLabel, 2), aboutDelay: widget.NewDisplay(t, widget.NoLabel, 2),
	}
	m.presets.Notes = notes
	m.size.Help = "Width and height in cells, as 64x48."
	m.suffix.Help = "As in Golly: K40*,20 Klein bottle, C40,20 cross-surface, S30 sphere, T0,68 tube, T30+7,20 shifted torus."
	m.delay.Help = "While it waits a cell is nascent: it is drawn shaded, and is nobody's neighbour."
	m.rule.Help = "B lists the neighbour counts for a birth, and S for survival. Also B2-a/S12, 345/2/4 and ant:RL."
	m.grid.Changed, m.rule.Changed, m.presets.Changed = m.followGrid, m.followRule, m.followPreset
	m.followGrid()
	m.followRule()

	m.Form = widget.NewForm(t, "Mode and rules", formWidth, 2, m.grid, m.size, m.suffix, m.aboutGrid, m.delay, m.aboutDelay, m.rule, m.presets)
	m.AddItem(m.side, 0, 0, false)
	m.Place = m.place
	m.Check = m.check
	m.AddButton("Apply", func() { kit.Dispatch(action.Invoke(builtin.Mode).With(m.spelled()), m.CloseUnlessFailed) })
	m.AddButton("More rules…", func() { open(newRuleList(kit, finder, m.chooseRule)) })
	m.AddButton("Cancel", m.Close)
	return m
}

// Sizes in columns.
const (
	formWidth      = 56
	leastSideWidth = 16
	mostSideWidth  = 44
)

// place gives the preview the columns that the form leaves, if those are enough.
func (m *Modal) place(columns, rows int) (int, int, int, int) {
	side := min(columns-formWidth, mostSideWidth)
	if side < leastSideWidth {
		side = 0
	}
	m.ResizeItem(m.side, side, 0)
	return widget.Centred(columns, rows, formWidth+side, m.Height())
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
	m.aboutGrid.Lines = []widget.Line{widget.Styled(m.theme.Text, gridSentences[kind])}
}

func delaySentence(delay int) string {
	if delay == 0 {
		return "No birth delay: a new cell is alive at once."
	}
	return "Birth delay: a new cell waits " + words.Plural(fmt.Sprint(delay), "step") + "."
}

func (m *Modal) followPreset() {
	if m.presets.Value() != "" {
		m.chooseRule(m.presets.Value())
	}
}

// chooseRule puts the rule of a name in the field, and takes away a delay that it cannot have.
func (m *Modal) chooseRule(name string) {
	r, _, err := m.rules.read(name)
	if err != nil { // a table with a fault, which the note then names
		m.rule.Propose(name)
		m.followRule()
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
	m.presets.Choose("")
	for _, preset := range rule.Presets() {
		if err == nil && preset.Rule == typed.String() {
			m.presets.Choose(preset.Name)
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
	m.aboutDelay.Lines = []widget.Line{widget.Styled(m.theme.Text, delaySentence(m.delay.Number))}
	r, g, err := m.values()
	if err == nil {
		m.side.play(m.world, r, g)
	}
}
