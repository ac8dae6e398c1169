package bitcells

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"vie/sim/board"
	"vie/sim/rule"
)

// BenchmarkKernels steps 65,536 cells of soup by a generation: as a row of the dense
// engine, and as four of HashLife's leaps, each of 1,024 cells by 16 generations.
// docs/tools/count-arm64 counts its instructions.
func BenchmarkKernels(b *testing.B) {
	for _, c := range [][2]string{{"life", "B3/S23"}, {"totalistic", "B3678/S34678"}, {"isotropic", "B3/S2-i34q"}, {"generations", "/2/3"}} {
		r, err := rule.Parse(c[1])
		if err != nil {
			b.Fatal(err)
		}
		for _, set := range Available() {
			b.Run(fmt.Sprint(c[0], "/row/lanes=", set), func(b *testing.B) { benchmarkRow(b, Compile(r, set)) })
			b.Run(fmt.Sprint(c[0], "/leaf/lanes=", set), func(b *testing.B) { benchmarkLeaf(b, Compile(r, set)) })
		}
	}
}

func benchmarkRow(b *testing.B, p *Program) {
	random, stride := rand.New(rand.NewPCG(1, 2)), 1024+2*p.set.Lanes()
	rows := Words(4 * stride)
	for i := range 3 * stride {
		rows[i] = random.Uint64()
	}
	for b.Loop() {
		p.Row(rows[:stride], rows[stride:2*stride], rows[2*stride:3*stride], rows[3*stride:], 0)
	}
}

func benchmarkLeaf(b *testing.B, p *Program) {
	random := rand.New(rand.NewPCG(1, 2))
	var leaves [5][]board.Layer
	for i := range leaves {
		leaves[i] = make([]board.Layer, p.Layers())
		for y := range board.LeafSize {
			leaves[i][0][y] = random.Uint32()
		}
	}
	for b.Loop() {
		for range 4 {
			p.Leaf(leaves[4], leaves[0], leaves[1], leaves[2], leaves[3], 0, MaxLeafGenerations)
		}
	}
}
