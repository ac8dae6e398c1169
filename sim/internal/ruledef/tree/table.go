package tree

import (
	"math/bits"
	"slices"

	"github.com/zeebo/xxh3"
)

// A Set is a set of states.
type Set [4]uint64

// SetOf returns the set of the given states.
func SetOf(states ...uint8) Set {
	var s Set
	for _, state := range states {
		s[state/64] |= 1 << (state % 64)
	}
	return s
}

func (s Set) members() []uint8 {
	var states []uint8
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			states = append(states, uint8(64*i+bits.TrailingZeros64(word)))
		}
	}
	return states
}

// A Table collects transitions, of which the earliest that matches wins, and then
// builds their tree. Where none matches, a cell keeps its state.
//
// A tail is what is left of a transition once its first cells have matched. A node of
// the tree stands for the list of tails that are still in the running. Equal tails are
// stored once, so that different paths often arrive at the same list.
type Table struct {
	*builder
	sets    [][]uint8 // the members of each distinct set
	setIDs  map[Set]uint32
	tails   []tail // the first 256 have matched in full, and are the outputs
	plain   map[step]uint32
	shuffle map[bag]uint32
	whole   []uint32 // the transitions, as tails

	budget  int64
	answers map[xxh3.Uint128]uint32
	seen    []uint32 // for each tail, the last call of simplify that met it
	calls   uint32
}

type tail struct {
	steps   []step // one, unless the cells may come in any order
	output  uint8
	certain bool   // whether it matches whatever follows
	orders  uint16 // how many paths lead from it to the output
}

// A step leads to the next tail if the cell is in the set.
type step struct{ set, next uint32 }

// A bag is the sets that some cells must match in any order, sorted.
type bag struct {
	sets   [8]uint32
	count  int
	output uint8
}

// The budget is in bytes. A look at a tail counts as one too, so that a table that
// would take long is refused within seconds, like one that would take much memory.
const (
	budgetShare = 16 // of the memory limit
	tailCost    = 96
	answerCost  = 64
	// Where a list would do, a tree gets this much, and more for each transition listed.
	leastEffort, effortPerListed = 1 << 22, 1 << 11
)

// NewTable returns an empty table whose transitions list their cells in the given
// order, which starts at the centre.
func NewTable(states int, order []Place, memory int64) *Table {
	t := &Table{
		builder: newBuilder(states, order), budget: min(memory/budgetShare, 1<<32),
		setIDs: map[Set]uint32{}, plain: map[step]uint32{}, shuffle: map[bag]uint32{}, answers: map[xxh3.Uint128]uint32{},
	}
	for output := range 256 {
		t.tails = append(t.tails, tail{output: uint8(output), certain: true, orders: 1})
	}
	return t
}

// HasRoomFor reports whether so many more transitions might fit.
func (t *Table) HasRoomFor(transitions float64) bool {
	return transitions*tailCost <= float64(t.budget)
}

// Add appends a transition, with a set for each cell.
func (t *Table) Add(inputs []Set, output uint8) {
	next := uint32(output)
	for _, set := range slices.Backward(inputs) {
		next = t.plainTail(step{t.setID(set), next})
	}
	t.whole = append(t.whole, next)
}

// AddShuffled appends a transition whose neighbours match in any order.
func (t *Table) AddShuffled(inputs []Set, output uint8) {
	neighbours := bag{count: len(inputs) - 1, output: output}
	for i, set := range inputs[1:] {
		neighbours.sets[i] = t.setID(set)
	}
	slices.Sort(neighbours.sets[:neighbours.count])
	t.whole = append(t.whole, t.plainTail(step{t.setID(inputs[0]), t.shuffledTail(neighbours)}))
}

func (t *Table) setID(set Set) uint32 {
	id, found := t.setIDs[set]
	if !found {
		id = uint32(len(t.sets))
		t.setIDs[set] = id
		t.sets = append(t.sets, set.members())
	}
	return id
}

func (t *Table) plainTail(s step) uint32 {
	id, found := t.plain[s]
	if !found {
		id = t.newTail([]step{s})
		t.plain[s] = id
	}
	return id
}

func (t *Table) shuffledTail(b bag) uint32 {
	if b.count == 0 {
		return uint32(b.output)
	}
	id, found := t.shuffle[b]
	if found {
		return id
	}
	var steps []step
	for i, set := range b.sets[:b.count] {
		if i > 0 && set == b.sets[i-1] {
			continue
		}
		rest := b
		rest.count = len(slices.Delete(rest.sets[:b.count], i, i+1))
		steps = append(steps, step{set, t.shuffledTail(rest)})
	}
	t.shuffle[b] = t.newTail(steps)
	return t.shuffle[b]
}

func (t *Table) newTail(steps []step) uint32 {
	next := t.tails[steps[0].next]
	certain := next.certain && len(t.sets[steps[0].set]) == t.States
	var orders uint16 // at most 8!, which fits
	for _, s := range steps {
		orders += t.tails[s.next].orders
	}
	t.tails = append(t.tails, tail{steps, next.output, certain, orders})
	t.budget -= tailCost * int64(len(steps))
	return uint32(len(t.tails) - 1)
}

// Tree builds the tree, or fails with ErrTooLarge.
func (t *Table) Tree() (*Tree, error) {
	var anything Set
	for state := range t.States {
		anything[state/64] |= 1 << (state % 64)
	}
	inputs := slices.Repeat([]Set{anything}, len(t.Order))
	for state := range t.States {
		inputs[0] = SetOf(uint8(state))
		t.Add(inputs, uint8(state))
	}
	if t.budget < 0 {
		return nil, ErrTooLarge
	}
	length := t.listLength()
	canList := length <= maxListed && length*int64(len(t.Order)*t.States)/8 <= t.budget
	if canList {
		t.budget = min(t.budget, leastEffort+effortPerListed*length)
	}
	t.seen = make([]uint32, len(t.tails))
	scratch := make([][]uint32, len(t.Order)*t.States)
	root := t.build(slices.Clone(t.whole), scratch)
	switch {
	case t.budget >= 0:
		return t.finish(root), nil
	case canList:
		return &Tree{States: t.States, Order: t.Order, list: t.list()}, nil
	}
	return nil, ErrTooLarge
}

// build returns the node for a list of tails. The scratch has a list for each state
// of each level that is left.
func (t *Table) build(tails []uint32, scratch [][]uint32) uint32 {
	if len(scratch) == 0 || t.budget < 0 {
		return tails[0]
	}
	tails = t.simplify(tails)
	key := digest(tails)
	at, found := t.answers[key]
	if found {
		return at
	}
	byState := scratch[:t.States]
	for state := range byState {
		byState[state] = byState[state][:0]
	}
	for _, id := range tails {
		for _, s := range t.tails[id].steps {
			for _, state := range t.sets[s.set] {
				byState[state] = append(byState[state], s.next)
			}
			t.budget -= int64(len(t.sets[s.set]))
		}
		if t.budget < 0 {
			return 0
		}
	}
	entries := make([]uint32, t.States)
	for state, left := range byState {
		entries[state] = t.build(left, scratch[t.States:])
	}
	t.budget -= answerCost + 4*int64(t.States)
	t.answers[key] = t.node(entries)
	return t.answers[key]
}

// simplify rewrites a list in place, so that lists with the same effect are more often
// equal. A tail cannot win a second time, nor after a certain one, and the order of
// neighbouring tails with the same output does not matter.
func (t *Table) simplify(tails []uint32) []uint32 {
	t.calls++
	kept, runStart := tails[:0], 0
	for _, id := range tails {
		if t.seen[id] == t.calls {
			continue
		}
		t.seen[id] = t.calls
		if len(kept) > 0 && t.tails[kept[runStart]].output != t.tails[id].output {
			slices.Sort(kept[runStart:])
			runStart = len(kept)
		}
		if t.tails[id].certain {
			return append(kept[:runStart], id)
		}
		kept = append(kept, id)
	}
	return kept
}
