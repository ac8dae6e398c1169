package bitcells

import (
	"math/bits"

	"vie/sim/rule"
)

// A blockSet is a set of 3×3 blocks, and so a function of the nine cells.
type blockSet [8]uint64

func blocksWhere(holds func(rule.Block) bool) (s blockSet) {
	for b := range rule.Block(512) {
		if holds(b) {
			s[b/64] |= 1 << (b % 64)
		}
	}
	return s
}

func (s blockSet) has(b int) bool { return s[b/64]>>(b%64)&1 != 0 }

func (s blockSet) and(t blockSet) blockSet {
	for i := range s {
		s[i] &= t[i]
	}
	return s
}

func (s blockSet) not() blockSet {
	for i := range s {
		s[i] = ^s[i]
	}
	return s
}

func (s blockSet) size() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// A signal is a value that a circuit can read, and the blocks where it is set.
type signal struct {
	slot   int
	blocks blockSet
}

// A slotSet has a bit for each slot.
type slotSet uint32

func (s slotSet) size() int { return bits.OnesCount32(uint32(s)) }

func (s slotSet) list() (members []int) {
	for ; s != 0; s &= s - 1 {
		members = append(members, bits.TrailingZeros32(uint32(s)))
	}
	return members
}

// A product asks that some signals be set, and others unset.
type product struct {
	set, unset slotSet
	blocks     blockSet
}

func always() product { return product{blocks: blockSet{}.not()} }

// with adds a signal to the product, as it is in the given block.
func (p product) with(s signal, block int) product {
	if s.blocks.has(block) {
		return product{p.set | 1<<s.slot, p.unset, p.blocks.and(s.blocks)}
	}
	return product{p.set, p.unset | 1<<s.slot, p.blocks.and(s.blocks.not())}
}

func (p product) length() int { return p.unset.size() + max(1, p.set.size()) }

// A cover is a sum of products, in the making. It is built greedily, so it is short
// but not the shortest.
type cover struct {
	wanted, barred blockSet // the blocks that it still lacks, and those that it must not have
	products       []product
	length         int
}

// take covers the wanted blocks among some, which the signals tell from the barred ones.
func (c *cover) take(some blockSet, signals []signal) {
	for block := range 512 {
		if some.has(block) && c.wanted.has(block) {
			p, _ := c.best(always(), signals, block)
			c.products, c.length = append(c.products, p), c.length+p.length()
			c.wanted = c.wanted.and(p.blocks.not())
		}
	}
}

// best extends a product, which has the block, until it has no barred one. Of all the
// ways, it returns the one with the most wanted blocks for its length.
func (c *cover) best(p product, signals []signal, block int) (best product, worth float64) {
	if p.blocks.and(c.barred) == (blockSet{}) {
		return p, float64(p.blocks.and(c.wanted).size()) / float64(p.length())
	}
	// The fewer signals are left, the less they can bar. So the search ends where all of them would not do.
	enough, narrowest := len(signals), p
	for enough > 0 && narrowest.blocks.and(c.barred) != (blockSet{}) {
		enough--
		narrowest = narrowest.with(signals[enough], block)
	}
	for i, s := range signals[:min(enough+1, len(signals))] {
		longer, w := c.best(p.with(s, block), signals[i+1:], block)
		if w > worth {
			best, worth = longer, w
		}
	}
	return best, worth
}

// blocks returns where the sum holds.
func (c *cover) blocks() blockSet {
	outside := always().blocks
	for _, p := range c.products {
		outside = outside.and(p.blocks.not())
	}
	return outside.not()
}
