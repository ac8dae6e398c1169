package bytecells

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"vie/sim/rule"
)

// A strip is three rows of eight cells, which decide the middle six of the middle row.
type strip [3 * stripWidth]uint8

const (
	stripWidth   = 8
	stripDecides = stripWidth - 2
)

// A stripRule returns the next states of those six cells, a byte each, the first lowest.
type stripRule interface{ next(*strip) uint64 }

// For returns the Rule that steps a table, or a rule with marks.
func For(r rule.Rule) Rule { return newStripCache(r) }

func newStripCache(r rule.Rule) *stripCache {
	t := r.DecisionTree()
	switch {
	case r.Family() == rule.Marked:
		return &stripCache{rule: newMarked(r)}
	case t.Entries == nil:
		return &stripCache{rule: asker{t}}
	}
	return &stripCache{rule: newWalker(t)}
}

// A stripCache steps sheets strip by strip, and remembers the strips that it has met
// lately. Machines are built of few shapes, so most are found, at a tenth of the cost of
// working them out. The empty cache is right, since an empty strip stays empty.
type stripCache struct {
	rule    stripRule
	missed  strip
	entries [1 << cacheBits]knownStrip
}

// The cache takes 32 bytes an entry, and should fit in the processor's second level.
const cacheBits = 14

type knownStrip struct{ up, middle, down, next uint64 }

func loadWord(cells unsafe.Pointer, offset int) uint64 {
	return binary.LittleEndian.Uint64((*[8]uint8)(unsafe.Add(cells, offset))[:])
}

func (c *stripCache) Step(dst, src Sheet, _ bool, _ int64) {
	to, from := dst.Start(dst.Width+stripWidth, dst.Height), src.Start(dst.Width+stripWidth, dst.Height+2)
	c.step(to, from, src.Stride, dst.Width, dst.Height)
}

func (c *stripCache) step(to, from unsafe.Pointer, stride, width, height int) {
	// The last column of strips overlaps the one before, so as to read nothing beyond it.
	last := max(0, width-stripDecides)
	for x := 0; x < last; x += stripDecides {
		c.stepColumn(unsafe.Add(to, x), unsafe.Add(from, x), stride, height)
	}
	c.stepColumn(unsafe.Add(to, last), unsafe.Add(from, last), stride, height)
}

func (c *stripCache) stepColumn(to, from unsafe.Pointer, stride, height int) {
	up, middle := loadWord(from, 0), loadWord(from, stride)
	for at := 0; at < height*stride; at += stride {
		down := loadWord(from, at+2*stride)
		hash := (bits.RotateLeft64(up, 43) + bits.RotateLeft64(middle, 21) + down) * 0x9e3779b97f4a7c15
		known := &c.entries[hash>>(64-cacheBits)]
		if (known.up^up)|(known.middle^middle)|(known.down^down) != 0 {
			c.learn(known, up, middle, down)
		}
		binary.LittleEndian.PutUint64((*[8]uint8)(unsafe.Add(to, at))[:], known.next)
		up, middle = middle, down
	}
}

func (c *stripCache) learn(entry *knownStrip, up, middle, down uint64) {
	binary.LittleEndian.PutUint64(c.missed[0:], up)
	binary.LittleEndian.PutUint64(c.missed[stripWidth:], middle)
	binary.LittleEndian.PutUint64(c.missed[2*stripWidth:], down)
	entry.up, entry.middle, entry.down, entry.next = up, middle, down, c.rule.next(&c.missed)
}
