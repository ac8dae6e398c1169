package identify

import (
	"context"
	"encoding/base64"
	"fmt"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

const blocks = 1 << 9

// A blockSet holds the arrangements of a cell and its neighbours that a pattern
// meets. Only those entries of a rule's table matter to it.
type blockSet [blocks]bool

// hasRuleRange reports whether r is one of the isotropic rules that a range is made of.
func hasRuleRange(r rule.Rule) bool {
	return r.Family() != rule.Ant && !r.Alternates() && len(symmetries(r)) == 8 && rebuilt(r, r.Table(0).Lives) == r
}

// objectRules returns the least and the greatest rule that some objects work in.
func objectRules(ctx context.Context, objects []Object) (least, greatest rule.Rule, err error) {
	r := objects[0].phases[0].Rule
	if !hasRuleRange(r) {
		return least, greatest, nil
	}
	var met blockSet
	seen := map[*species]bool{}
	for _, o := range objects {
		if o.needsGrid() {
			return least, greatest, nil
		}
		if seen[o.species] {
			continue
		}
		seen[o.species] = true
		for _, phase := range o.phases {
			if err := met.add(ctx, phase.Board); err != nil {
				return least, greatest, err
			}
		}
	}
	least, greatest = met.rules(r)
	return least, greatest, nil
}

// gunRules watches a gun for its own period and for that of its ships.
func (e Ending) gunRules(ctx context.Context) (least, greatest rule.Rule, err error) {
	w, generations := e.World, e.Period
	if !hasRuleRange(w.Rule) {
		return least, greatest, nil
	}
	for _, ship := range e.Streams {
		generations = max(generations, ship.period())
	}
	stepper := sim.NewStepper(engineFor(w))
	defer stepper.Close()
	var met blockSet
	for range generations {
		if err := met.add(ctx, w.Board); err != nil {
			return least, greatest, err
		}
		w, err = stepper.Advance(ctx, w, 1)
		if err != nil {
			return least, greatest, err
		}
	}
	least, greatest = met.rules(w.Rule)
	return least, greatest, nil
}

// add notes the block of each cell of b, and of each cell beside one. The table has
// no say over a nascent or dying cell, so their blocks do not count.
func (met *blockSet) add(ctx context.Context, b board.Board) error {
	cells, err := cellsOf(ctx, b)
	around := make(map[board.Point]rule.Block, 4*len(cells))
	for _, c := range cells {
		if c.state != 1 {
			continue
		}
		for i := range int64(9) {
			around[c.at.Sub(board.Point{X: i%3 - 1, Y: i/3 - 1})] |= 1 << (8 - i)
		}
	}
	for _, c := range cells {
		if c.state != 1 {
			delete(around, c.at)
		}
	}
	for _, block := range around {
		met[block] = true
	}
	return err
}

// rules returns r with every entry that was not met turned off, and turned on.
func (met *blockSet) rules(r rule.Rule) (least, greatest rule.Rule) {
	fixed := blockSet{0: true} // empty space stays empty
	for o := range board.Orientation(8) {
		images := blockImages(o)
		for block, wasMet := range met {
			fixed[images[block]] = fixed[images[block]] || wasMet
		}
	}
	table := r.Table(0)
	least = rebuilt(r, func(b rule.Block) bool { return fixed[b] && table.Lives(b) })
	greatest = rebuilt(r, func(b rule.Block) bool { return !fixed[b] || table.Lives(b) })
	return least, greatest
}

// rebuilt returns a rule with the states of r and another table, or the zero Rule
// if there is none.
func rebuilt(r rule.Rule, lives func(rule.Block) bool) rule.Rule {
	var packed [blocks / 8]byte
	for b := range rule.Block(blocks) {
		if lives(b) {
			packed[b/8] |= 0x80 >> (b % 8)
		}
	}
	text := "MAP" + base64.RawStdEncoding.EncodeToString(packed[:])
	if r.IsGenerations() {
		text += fmt.Sprint("/", r.States())
	}
	made, err := rule.Parse(text)
	if err == nil {
		made, err = made.WithDelay(r.Delay())
	}
	if err != nil {
		return rule.Rule{}
	}
	return made
}

// engineFor returns the memory that it takes to step a world one generation at a time.
func engineFor(w sim.World) int64 { return 4<<20 + 8*w.Board.Weight(board.Board{}) }
