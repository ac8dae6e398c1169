// Package rule says what rules and grids mean: it parses them, prints them and
// gives a cell's next state. It knows nothing of boards or engines.
package rule

import (
	"errors"
	"fmt"
	"math/bits"

	"vie/sim/internal/ruledef/hrot"
	"vie/sim/internal/ruledef/rulefile"
)

// MaxDelay is the longest birth delay.
const MaxDelay = 250

// A Block is a cell and its eight neighbours, one bit for each live cell. Bit 8
// is the north-west corner and bit 0 the south-east, as in a MAP rule.
type Block uint16

const (
	centre    Block = 1 << 4
	fullBlock Block = 1<<9 - 1
)

// A neighbourhood is the neighbours that a rule looks at.
type neighbourhood Block

const (
	moore      neighbourhood = 0b111_101_111
	hexagonal  neighbourhood = 0b110_101_011
	vonNeumann neighbourhood = 0b010_101_010
)

func (n neighbourhood) size() int         { return bits.OnesCount16(uint16(n)) }
func (n neighbourhood) count(b Block) int { return bits.OnesCount16(uint16(b) & uint16(n)) }

// A Table says, for each Block, whether its centre is born or survives.
type Table [8]uint64

// Lives reports whether the centre of b is born or survives.
func (t Table) Lives(b Block) bool { return t[b>>6&7]>>(b&63)&1 != 0 }

func tabulate(lives func(Block) bool) Table {
	var t Table
	for b := range fullBlock + 1 {
		if lives(b) {
			t[b>>6] |= 1 << (b & 63)
		}
	}
	return t
}

// A Rule is a cellular automaton with its birth delay, or an ant's turns.
// Rules are values and compare with ==. The zero Rule is not a rule: start
// from Life or Parse.
type Rule struct {
	family Family
	table  Table
	hood   neighbourhood
	decay  int    // the dying states of a Generations rule
	delay  int    // the generations for which a cell is nascent
	turns  string // an ant's turn on each colour

	markStates uint8                // how many states History or Super gives it, or 0
	larger     *hrot.Rule           // the definition of Larger than Life
	definition *rulefile.Definition // of a table
}

// Life returns Conway's rule, B3/S23.
func Life() Rule {
	return Rule{hood: moore, table: tabulate(func(b Block) bool {
		n := moore.count(b)
		return n == 3 || n == 2 && b&centre != 0
	})}
}

// Delay returns the birth delay.
func (r Rule) Delay() int { return r.delay }

// WithDelay returns r with a birth delay of b generations.
func (r Rule) WithDelay(b int) (Rule, error) {
	switch {
	case b < 0 || b > MaxDelay:
		return r, fmt.Errorf("birth delay %d: it must be from 0 to %d", b, MaxDelay)
	case b == 0:
	case r.family == Ant:
		return r, errors.New("an ant has no births to delay")
	case r.family == Tabled && r.States() == 2:
		return r, fmt.Errorf("birth delay does not work with a table, and %s is one", r)
	case r.IsGenerations(), r.HasColours():
		return r, fmt.Errorf("birth delay needs a two-state rule, and %s has %d states", r, r.States())
	case r.table.Lives(0):
		return r, fmt.Errorf("birth delay needs a rule without B0, and %s has it", r)
	}
	r.delay = b
	return r, nil
}

// States returns how many states a cell can have, the empty one included. For
// an ant they are its colours.
func (r Rule) States() int {
	switch r.family {
	case Ant:
		return len(r.turns)
	case Tabled:
		return r.definition.Tree.States
	case Marked:
		return int(r.markStates)
	}
	return 2 + r.decay + r.delay
}

// IsGenerations reports whether cells pass through dying states.
func (r Rule) IsGenerations() bool { return r.decay > 0 }

// Turns returns an ant's turn on each colour, as the letters L, R, U and N.
func (r Rule) Turns() string { return r.turns }

// Neighbours returns how many of the neighbours that r looks at are alive in b.
func (r Rule) Neighbours(b Block) int { return r.hood.count(b) }

// Alternates reports whether odd and even generations have different tables.
func (r Rule) Alternates() bool { return r.table.Lives(0) && !r.table.Lives(fullBlock) }

// Table returns the table that leads from the given generation to the next.
// Empty space always stays empty under it: a rule with B0 runs on inverted
// cells, as in Golly, in every generation or in every other one. It means nothing
// unless r UsesBlocks.
func (r Rule) Table(generation int64) Table {
	t := r.table
	switch {
	case !t.Lives(0):
		return t
	case t.Lives(fullBlock):
		return tabulate(func(b Block) bool { return !t.Lives(b ^ fullBlock) })
	case generation&1 == 0:
		return tabulate(func(b Block) bool { return !t.Lives(b) })
	}
	return tabulate(func(b Block) bool { return t.Lives(b ^ fullBlock) })
}

// Next returns the state that follows the given one, where lives is the
// Table's verdict on the cell's Block, or that of Larger than Life on its count. It
// is not for a rule that HasColours, where more than that verdict matters.
func (r Rule) Next(state uint8, lives bool) uint8 {
	switch {
	case state > 1 && r.delay > 0:
		return state - 1
	case state > 1, state == 1 && !lives && r.decay > 0:
		return uint8((int(state) + 1) % r.States())
	case !lives:
		return 0
	case state == 0:
		return uint8(1 + r.delay)
	}
	return 1
}
