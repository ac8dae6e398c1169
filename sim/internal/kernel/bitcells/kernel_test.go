package bitcells

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"vie/sim/board"
	"vie/sim/rule"
)

// eachTable compiles B/S rules that have from none to 256 of their blocks changed, for
// each set. So every method is the cheapest for some of them. Every set is checked on
// the same cells, whichever others the machine has.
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
			lives := (counts>>class&1 != 0) != slices.Contains(changed, int(b))
			return lives && b != 0 // empty space stays empty, as under every rule's Table
		}))
		for _, set := range Available() {
			p := compile(rule.Life(), table, set)
			methods[p.method] = true
			check(rand.New(rand.NewPCG(3, uint64(i))), table, p)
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

// A testBlock is four leaves, a word to a row.
type testBlock [blockSide]uint64

func (b testBlock) after(table rule.Table, generations int) testBlock {
	for range generations {
		var next testBlock
		for top := range blockSide - 2 {
			for left := range blockSide - 2 {
				next[top+1] |= verdict(table, func(x, y int) uint64 { return b[top+y] >> (left + x) }) << (left + 1)
			}
		}
		b = next
	}
	return b
}

func (b testBlock) centre() (centre board.Layer) {
	for y := range centre {
		centre[y] = uint32(b[margin+y] >> margin)
	}
	return centre
}

func (b testBlock) leaf(p *Program, from int64, generations int) board.Layer {
	var leaves [5]board.Layer
	for y, row := range b {
		leaves[y/32*2][y%32], leaves[y/32*2+1][y%32] = uint32(row), uint32(row>>32)
	}
	p.Leaf(leaves[4:], leaves[:1], leaves[1:2], leaves[2:3], leaves[3:4], from, generations)
	return leaves[4]
}

func randomBlock(random *rand.Rand) (b testBlock) {
	for y := range b {
		b[y] = random.Uint64()
	}
	return b
}

func TestALeafFollowsItsTable(t *testing.T) {
	eachTable(t, func(random *rand.Rand, table rule.Table, p *Program) {
		cells := randomBlock(random)
		generations := min(1+random.IntN(2*MaxLeafGenerations), MaxLeafGenerations)
		if cells.leaf(p, 0, generations) != cells.after(table, generations).centre() {
			t.Fatalf("table %x with %d lanes is wrong after %d generations", table, p.set, generations)
		}
	})
}

func TestALeafTakesTurnsBetweenTheTablesOfARuleWithB0(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	r, err := rule.Parse("B013/S01")
	if err != nil {
		t.Fatal(err)
	}
	for from := range int64(2) {
		cells := randomBlock(random)
		want := cells
		for g := range int64(MaxLeafGenerations) {
			want = want.after(r.Table(from+g), 1)
		}
		for _, set := range Available() {
			if cells.leaf(Compile(r, set), from, MaxLeafGenerations) != want.centre() {
				t.Errorf("%d lanes are wrong from generation %d", set, from)
			}
		}
	}
}

// Rows that repeat are left out, so these blocks have blinkers all over and one small
// fire. Under the last two rules a fire spreads at the speed of light.
func TestAFireAnywhereInAQuietLeafIsFollowed(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, name := range []string{"B3/S23", "B3/S12345", "B3/S2-i34q", "B2/S", "B1e2a/S1c"} {
		r, err := rule.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		var programs []*Program
		for _, set := range Available() {
			programs = append(programs, Compile(r, set))
		}
		for top := range blockSide - 2 {
			var cells testBlock
			for y := 3; y < blockSide && !r.Table(0).Lives(0b110); y += 6 {
				cells[y] = 0b111 << random.IntN(blockSide)
			}
			left := random.IntN(blockSide)
			for y := top; y < top+3; y++ {
				cells[y] |= random.Uint64N(16) << left
			}
			want := cells
			for generations := 1; generations <= MaxLeafGenerations; generations++ {
				want = want.after(r.Table(0), 1)
				for _, p := range programs {
					if cells.leaf(p, 0, generations) != want.centre() {
						t.Fatalf("%s with %d lanes: a fire at %d,%d is wrong after %d generations", name, p.set, left, top, generations)
					}
				}
			}
		}
	}
}
