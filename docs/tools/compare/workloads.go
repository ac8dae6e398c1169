//go:build unix

package main

// A workload is one pattern and how far to run it.
type workload struct {
	name        string
	source      string // a file among Golly's patterns, or the flags that make a soup
	generations int64
	golly       string // the settings under which Golly is fastest on it
	regular     bool   // whether it counts toward the mean of the regular patterns
	stepwise    bool   // whether vie writes the figures of every generation
}

func workloads() []workload {
	const soup, quick, hash = "--random --seed 1 ", "-a QuickLife", "-a HashLife -M 4000 -i "
	return []workload{
		{name: "torus", source: soup + "--grid torus:2048x2048", generations: 8192, golly: quick},
		{name: "hensel-torus", source: soup + "--grid torus:1024x1024 --rule B3/S2-i34q", generations: 2048, golly: quick},
		{name: "brain-torus", source: soup + "--density 0.3 --grid torus:1024x1024 --rule /2/3", generations: 256, golly: "-a Generations -M 64"},
		{name: "soup", source: soup + "--size 1024x1024", generations: 131072, golly: quick},
		{name: "soup-stepwise", source: soup + "--size 1024x1024", generations: 131072, golly: quick, stepwise: true},
		{name: "lidka", source: "Life/Methuselahs/lidka-predecessor.rle", generations: 32768, golly: quick},
		{name: "explosion", source: soup + "--size 16x16 --rule B2/S", generations: 2048, golly: quick},
		{name: "turing", source: "Life/Signal-Circuitry/Turing-Machine-3-state.rle", generations: 1 << 30, golly: hash + "262144", regular: true},
		{name: "galaxy", source: "HashLife/metapixel-galaxy.mc.gz", generations: 1 << 22, golly: hash + "4194304", regular: true},
		{name: "twinprimes", source: "Life/Miscellaneous/twinprimes.rle", generations: 1 << 19, golly: hash + "8192", regular: true},
		{name: "gotts-dots", source: "HashLife/gotts-dots.mc", generations: 1 << 31, golly: hash + "268435456", regular: true},
		{name: "novelty", source: "HashLife/unlimited-novelty.mc", generations: 1 << 16, golly: hash + "8192", regular: true},
		{name: "metacatacryst", source: "HashLife/metacatacryst.mc", generations: 1 << 31, golly: hash + "268435456", regular: true},
	}
}
