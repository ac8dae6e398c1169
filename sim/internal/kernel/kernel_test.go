package kernel

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"vie/sim/board"
	"vie/sim/rule"
)

// eachTable compiles B/S rules that have from none to 256 of their blocks changed, for
// each set. So every method is the cheapest for some of them.
func eachTable(t *testing.T, check func(*rand.Rand, rule.Table, *Program)) {
	random := rand.New(rand.NewPCG(1, 2))
	methods := map[method]bool{}
	changes := []int{0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128, 256}
	tables := 240
	if testing.Short() {
		tables = 48
	}
	for i := range tables {
		counts := random.Uint32() & random.Uint32()
		changed := random.Perm(512)[:changes[i%len(changes)]]
		table := rule.Table(blocksWhere(func(b rule.Block) bool {
			class := 2*bits.OnesCount16(uint16(b)) + int(b>>4&1)
			return (counts>>class&1 != 0) != slices.Contains(changed, int(b))
		}))
		for _, set := range Available() {
			p := compile(rule.Life(), table, set)
			methods[p.method] = true
			check(random, table, p)
		}
	}
	if !methods[byCount] || !methods[byDiagram] || methods[byCircuit] != slices.Contains(Available(), AVX2) {
		t.Errorf("the methods tried were %v", methods)
	}
}

// verdict looks up the block whose cells are at x and y from 0 to 2.
func verdict(table rule.Table, cell func(x, y int) uint64) uint64 {
	var b rule.Block
	for i := range 9 {
		b = b<<1 | rule.Block(cell(i%3, i/3)&1)
	}
	if table.Lives(b) {
		return 1
	}
	return 0
}

func TestARowOfAnyLengthFollowsItsTableAndLeavesTheNextAlone(t *testing.T) {
	eachTable(t, func(random *rand.Rand, table rule.Table, p *Program) {
		lanes := p.set.Lanes()
		stride := (3 + random.IntN(25)) * lanes
		rows := Words(3 * stride)
		for i := range rows {
			rows[i] = random.Uint64()
		}
		old := slices.Clone(rows)
		p.Row(rows[:stride], rows[stride:2*stride], rows[2*stride:], nil, 0)
		for i := lanes; i < stride-lanes; i++ {
			for bit := range 64 {
				if rows[i]>>bit&1 != verdict(table, func(x, y int) uint64 { return old[y*stride+i+(x-1)*lanes] >> bit }) {
					t.Fatalf("table %x with %d lanes: word %d of %d is wrong", table, lanes, i, stride)
				}
			}
		}
		if !slices.Equal(rows[stride:], old[stride:]) {
			t.Fatalf("table %x with %d lanes wrote past a row of %d words", table, lanes, stride)
		}
	})
}

func TestALeafFollowsItsTable(t *testing.T) {
	eachTable(t, func(random *rand.Rand, table rule.Table, p *Program) {
		var leaves [5]board.Layer
		var rows [blockSide]uint64
		for y := range rows {
			rows[y] = random.Uint64()
			leaves[y/32*2][y%32], leaves[y/32*2+1][y%32] = uint32(rows[y]), uint32(rows[y]>>32)
		}
		generations := 1 + random.IntN(MaxLeafGenerations)
		p.Leaf(leaves[4:], leaves[:1], leaves[1:2], leaves[2:3], leaves[3:4], 0, generations)
		for range generations {
			var next [blockSide]uint64
			for top := range blockSide - 2 {
				for left := range blockSide - 2 {
					next[top+1] |= verdict(table, func(x, y int) uint64 { return rows[top+y] >> (left + x) }) << (left + 1)
				}
			}
			rows = next
		}
		for y, got := range leaves[4] {
			if got != uint32(rows[margin+y]>>margin) {
				t.Fatalf("table %x with %d lanes: row %d is wrong after %d generations", table, p.set, y, generations)
			}
		}
	})
}
