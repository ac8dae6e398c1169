package bitcells

import (
	"math/bits"
	"slices"

	"vie/sim/rule"
)

// A circuit steps a batch of AVX2's vectors at once, and has a slot of that size for each signal.
const (
	batch     = 8
	slotWords = batch * int(AVX2)
)

// The slots. The nine cells come first, in reading order.
const (
	centreSlot = 4
	countSlot  = 9 // three bits, so eight neighbours count as none
	onesSlot   = 12
	sumSlot    = 13 // one for each count and centre, at most
	slots      = sumSlot + 16
)

// An instruction is an operation, plus the offset in bytes of a signal in the scratch.
// Vectors are 32 bytes, so the two do not overlap.
type instruction uint16

const vectorBytes = 32

// The operations work on a signal and two registers, the product and the sum. The
// instruction after the last has none, and sum | product is then the verdict.
const (
	opAnd    instruction = 1 << iota // product &= signal
	opStart                          // sum |= product, and product = signal
	opOr                             // product |= signal
	opNotAnd                         // product = signal &^ product
	opStore                          // signal = sum | product, and both are cleared
)

// A circuit counts each cell's neighbours, and looks at how they lie only for the
// counts where the rule does. Most isotropic rules that people explore are a few
// letters away from a B/S rule, so theirs is much smaller than their diagram. Only
// AVX2 runs circuits: in plain Go they gain nothing.
type circuit struct {
	rowCode, blockCode []instruction
	scratch            []uint64
}

// newCircuit returns nil if the circuit would have more than limit instructions.
func newCircuit(table rule.Table, limit int) *circuit {
	code := design(table, limit)
	if code == nil {
		return nil
	}
	c := &circuit{blockCode: code, rowCode: slices.Clone(code), scratch: Words(slots * slotWords)}
	// In a row, a cell's east neighbour is the next vector. So each line of the block is
	// kept once, two vectors longer, in its three slots.
	for i, in := range code {
		slot := in / vectorBytes / batch
		if slot < countSlot {
			c.rowCode[i] -= slot % 3 * (batch - 1) * vectorBytes
		}
	}
	for i := range slotWords {
		c.scratch[onesSlot*slotWords+i] = ^uint64(0)
	}
	return c
}

// design returns the code for a table that is not totalistic, or nil if it is too long.
func design(table rule.Table, limit int) (code []instruction) {
	neighbours, classifiers := inputs()
	lives := blockSet(table)
	verdict := cover{wanted: lives, barred: lives.not()}
	unseen, slot := always().blocks, sumSlot
	for block := range 512 {
		if !unseen.has(block) {
			continue
		}
		class := always() // the blocks with this one's centre and count
		for _, s := range classifiers {
			class = class.with(s, block)
		}
		unseen = unseen.and(class.blocks.not())
		signals, on, off := classifiers, class.blocks.and(lives), class.blocks.and(lives.not())
		if on.size() > 0 && off.size() > 0 {
			sum := divide(on, off, neighbours)
			code = append(append(code, assemble(sum.products)...), opStore.at(slot))
			signals, slot = append(slices.Clip(signals), signal{slot, sum.blocks()}), slot+1
		}
		verdict.take(class.blocks, signals)
		if len(code)+verdict.length >= limit {
			return nil
		}
	}
	return append(append(code, assemble(verdict.products)...), 0)
}

// inputs returns the signals that every circuit starts with: the eight neighbours,
// and the centre and the bits of their count.
func inputs() (neighbours, classifiers []signal) {
	for cell := range 9 {
		s := signal{cell, blocksWhere(func(b rule.Block) bool { return b>>(8-cell)&1 != 0 })}
		if cell == centreSlot {
			classifiers = append(classifiers, s)
		} else {
			neighbours = append(neighbours, s)
		}
	}
	for bit := range 3 {
		classifiers = append(classifiers, signal{countSlot + bit, blocksWhere(func(b rule.Block) bool {
			return bits.OnesCount16(uint16(b&^(1<<centreSlot)))>>bit&1 != 0
		})})
	}
	return neighbours, classifiers
}

// divide returns a short cover of either set that has none of the other.
func divide(x, y blockSet, signals []signal) cover {
	first, second := cover{wanted: x, barred: y}, cover{wanted: y, barred: x}
	first.take(x, signals)
	second.take(y, signals)
	if second.length < first.length {
		return second
	}
	return first
}

func (op instruction) at(slot int) instruction { return op | instruction(slot*batch*vectorBytes) }

// assemble returns the code for a sum of products. Each gathers its unset signals first.
func assemble(sum []product) (code []instruction) {
	for _, p := range sum {
		if p.set == 0 {
			p.set = 1 << onesSlot
		}
		for i, slot := range slices.Concat(p.unset.list(), p.set.list()) {
			op := opAnd
			switch {
			case i == 0:
				op = opStart
			case i < p.unset.size():
				op = opOr
			case i == p.unset.size():
				op = opNotAnd
			}
			code = append(code, op.at(slot))
		}
	}
	return code
}
