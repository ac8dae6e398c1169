package identify

import (
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// The range of the population is sought through no more generations than this.
const longestPopulationCycle = 1 << 22

// Measures are the finer facts about a board that repeats. Those that do not apply,
// or that would take too long to find, are zero.
type Measures struct {
	// Mod is the least number of generations after which the board is itself again,
	// perhaps turned or mirrored.
	Mod int64
	// The fewest and the most live cells in any phase.
	MinPopulation, MaxPopulation int64
	// Rotor marks the cells of an oscillator that change, and Stator those that are
	// occupied and never do.
	Rotor, Stator board.Board
	// The pattern evolves the same under every isotropic rule that has all the births
	// and survivals of MinRule, and only those of MaxRule.
	MinRule, MaxRule rule.Rule
}

// Volatility returns the rotor's share of all the cells that an oscillator uses.
func (m Measures) Volatility() float64 {
	rotor := m.Rotor.Occupied().Float()
	if rotor == 0 {
		return 0
	}
	return rotor / (rotor + m.Stator.Occupied().Float())
}

// Measure looks at each phase of a still life, an oscillator, a spaceship or a gun,
// or of each object of a collection. Of a gun it gives only the rules.
func (e Ending) Measure(ctx context.Context) (m Measures, err error) {
	if e.Kind == Gun {
		m.MinRule, m.MaxRule, err = e.gunRules(ctx)
		return m, err
	}
	if len(e.Objects) == 0 {
		return m, nil
	}
	m.MinRule, m.MaxRule, err = objectRules(ctx, e.Objects)
	if err != nil {
		return m, err
	}
	m.MinPopulation, m.MaxPopulation = populationRange(e.Objects)
	if len(shipsAmong(e.Objects)) == 0 {
		m.Rotor, m.Stator, err = e.rotorAndStator(ctx)
		if err != nil {
			return m, err
		}
	}
	if e.Kind != Settles && e.World.Grid == (rule.Grid{}) {
		m.Mod, err = e.mod()
	}
	return m, err
}

// populationRange adds up the objects of each period first, so that going through
// the common period costs little however many there are.
func populationRange(objects []Object) (least, most int64) {
	byPeriod := map[int64][]int64{}
	common := int64(1)
	for _, o := range objects {
		common = lcm(common, o.period())
		if common == 0 || common > longestPopulationCycle {
			return 0, 0
		}
		if byPeriod[o.period()] == nil {
			byPeriod[o.period()] = make([]int64, o.period())
		}
		for generation := range o.period() {
			phase, _ := o.phase(generation)
			byPeriod[o.period()][generation] += sim.World{Board: phase, Rule: o.phases[0].Rule}.Sample().Population.Int64()
		}
	}
	totals := make([]int64, common)
	for _, populations := range byPeriod {
		for generation := range totals {
			totals[generation] += populations[generation%len(populations)]
		}
	}
	return slices.Min(totals), slices.Max(totals)
}

func (e Ending) rotorAndStator(ctx context.Context) (rotor, stator board.Board, err error) {
	rotors := map[*species]board.Board{}
	var changing board.Builder
	for _, o := range e.Objects {
		if err := ctx.Err(); err != nil {
			return rotor, stator, err
		}
		_, known := rotors[o.species]
		if !known {
			rotors[o.species] = o.rotor()
		}
		for at := range rotors[o.species].Cells() {
			changing.Set(onGrid(at.Add(o.offset), e.World), 1)
		}
	}
	rotor, err = changing.Board()
	return rotor, e.World.Board.Minus(rotor), err
}

func (s *species) rotor() board.Board {
	var rotor board.Board
	for _, phase := range s.phases[1:] {
		rotor = rotor.Or(phase.Board.Diff(s.phases[0].Board))
	}
	return rotor
}

// onGrid brings back a cell of an object that lies across the seam of a torus.
func onGrid(at board.Point, w sim.World) board.Point {
	width, height := w.Grid.Size()
	corner := w.Extent().Min
	return at.Add(board.Point{X: ontoGrid(at.X, corner.X, width), Y: ontoGrid(at.Y, corner.Y, height)})
}

// mod need try only two fractions of the period, since any turn or mirror that is
// done four times changes nothing.
func (e Ending) mod() (int64, error) {
	w := e.World
	bounds, _ := w.Board.Bounds()
	for _, parts := range []int64{4, 2} {
		mod := e.Period / parts
		if e.Period%parts != 0 || inRulePeriods(w.Rule, mod) != mod {
			continue
		}
		later, err := CellsAt(e.Objects, w.Generation+mod)
		if err != nil {
			return 0, err
		}
		laterBounds, _ := later.Bounds()
		for _, o := range symmetries(w.Rule) {
			turned, err := later.Orient(o, laterBounds, bounds.Min)
			if err == nil && turned.Equal(w.Board) {
				return mod, nil
			}
		}
	}
	return e.Period, nil
}
