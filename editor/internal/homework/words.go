package homework

import (
	"fmt"
	"strings"

	"vie/editor/internal/words"
	"vie/sim/check"
	"vie/sim/rule"
)

// Headline says whether the run is right, and on what grid.
func (r Report) Headline() string {
	var grids []string
	for _, grid := range r.Grids {
		grids = append(grids, r.spellGrid(grid))
	}
	under := words.Rule(r.Rule) + ", " + strings.Join(grids, " or ")
	if f := r.Fault; f != nil {
		return fmt.Sprintf("Wrong: generation %s has %s, under %s.", words.Int(f.Generation), words.Plural(words.Int(f.WrongCells), "wrong cell"), under)
	}
	return fmt.Sprintf("Right: generations %s to %s follow %s.", words.Int(r.Steps[0].Generation), words.Int(r.Steps[len(r.Steps)-1].Generation), under)
}

func (r Report) spellGrid(grid rule.Grid) string {
	switch {
	case grid.Topology() == rule.Infinite && r.IsWindow:
		return "as a window on the plane"
	case grid.Topology() == rule.Infinite:
		return "on the plane"
	case grid.Topology() == rule.Bounded:
		return "with dead edges (" + grid.String() + ")"
	case grid.Topology() == rule.Torus:
		return "on a torus (" + grid.String() + ")"
	}
	return "on the grid " + grid.String()
}

// Why tells where the first wrong cell is, what the rule gives there, and what the program did.
func (r Report) Why() string {
	cell := r.Fault.First
	state := func(s uint8) string { return words.State(r.Rule, s) }
	where := fmt.Sprintf("The first is in row %d, column %d, counted from 0.", cell.Row, cell.Column)
	if len(r.Steps) == 1 {
		return where + " It has a state that the rule lacks."
	}
	was := cell.Around[1][1]
	among := " with " + words.Plural(fmt.Sprint(cell.Neighbours), "live neighbour")
	if !r.Rule.UsesBlocks() {
		among = fmt.Sprintf(" with %d of the nearest eight alive", cell.Neighbours)
	}
	fate := "becomes " + state(cell.Becomes)
	switch {
	case r.Rule.HasColours():
	case was > 1 && !r.Rule.IsGenerations() && cell.Becomes > 1:
		among, fate = " and still had to wait", "stays nascent"
	case was > 1 && !r.Rule.IsGenerations():
		among, fate = " and had waited its time", "comes alive"
	case was > 1:
		among = ""
	case was == 0 && cell.Becomes == 0:
		fate = "stays dead"
	case was == 0 && cell.Becomes == 1:
		fate = "is born"
	case was == 0:
		fate = "is born, but is nascent for " + words.Plural(fmt.Sprint(r.Rule.Delay()), "generation")
	case cell.Becomes == 1:
		fate = "survives"
	case cell.Becomes == 0:
		fate = "dies"
	}
	got := state(cell.Got)
	if got == state(cell.Becomes) {
		got = fmt.Sprintf("in state %d, not %d", cell.Got, cell.Becomes)
	}
	return fmt.Sprintf("%s It was %s%s, so it %s. The program has it %s.", where, state(was), among, fate, got)
}

// Cause names the mistake, and what to look for in the program.
func (r Report) Cause() string {
	m := r.Fault.Mistake
	var text string
	switch m.Cause {
	case check.InPlace:
		text = "the program updates the board in place, " + m.How + ", so a cell sees neighbours that have already changed. It must write into a second board"
	case check.CountsItself:
		text = "a live cell counts itself among its neighbours"
	case check.OtherRule:
		text = fmt.Sprintf("the program runs another rule, %s", m.Rule)
	case check.SwappedAxes:
		text = "x and y are swapped: " + m.How
	case check.Edges:
		text = "the edges are wrong: " + m.How
	case check.NascentCounted:
		text = "nascent cells are counted as live neighbours"
	case check.OtherDelay:
		text = fmt.Sprintf("the birth delay is %d, and should be %d", m.Rule.Delay(), r.Rule.Delay())
	case check.Skipped:
		text = "generations are skipped: " + m.How
	default:
		return "None of the usual mistakes explains the whole run."
	}
	return "One mistake explains every step: " + text + "."
}

// Text is the whole report, for a terminal.
func (r Report) Text() string {
	if r.Fault == nil {
		return r.Headline() + "\n"
	}
	var around strings.Builder
	if len(r.Steps) > 1 {
		fmt.Fprintf(&around, "\nThat cell in generation %s:\n", words.Int(r.Fault.Generation-1))
		for _, row := range r.Around() {
			around.WriteString("  " + strings.TrimRight(row, " ") + "\n")
		}
	}
	return r.Headline() + "\n" + r.Why() + "\n" + around.String() + "\n" + r.Cause() + "\n"
}

// Around draws the first wrong cell, in brackets, among its neighbours of the generation before.
func (r Report) Around() (rows [3]string) {
	for y, row := range r.Fault.First.Around {
		mark := func(x int) byte { return ".O+"[min(row[x], 2)] }
		layout := "%c %c %c"
		if y == 1 {
			layout = "%c[%c]%c"
		}
		rows[y] = fmt.Sprintf(layout, mark(0), mark(1), mark(2))
	}
	return rows
}

// JSON is a Report as vie check --json prints it.
type JSON struct {
	Right bool   `json:"right"`
	Grid  string `json:"grid,omitempty"`
	*faultJSON
}

type faultJSON struct {
	Generation int64       `json:"generation"`
	WrongCells int64       `json:"wrong_cells"`
	First      cellJSON    `json:"first"`
	Cause      check.Cause `json:"cause"`
	Rule       string      `json:"rule,omitempty"`
	BirthDelay *int        `json:"birth_delay,omitempty"`
}

type cellJSON struct {
	Row        int64 `json:"row"`
	Column     int64 `json:"column"`
	Expected   uint8 `json:"expected"`
	Got        uint8 `json:"got"`
	Neighbours int   `json:"neighbours"`
}

// JSON returns the report for a program to read.
func (r Report) JSON() JSON {
	f := r.Fault
	if f == nil {
		return JSON{Right: true, Grid: r.Grids[0].String()}
	}
	c := f.First
	fault := &faultJSON{Generation: f.Generation, WrongCells: f.WrongCells, First: cellJSON{c.Row, c.Column, c.Expected, c.Got, c.Neighbours}, Cause: f.Cause}
	if f.Cause == check.OtherRule {
		fault.Rule = f.Rule.String()
	}
	if f.Cause == check.OtherDelay {
		fault.BirthDelay = new(f.Rule.Delay())
	}
	return JSON{faultJSON: fault}
}
