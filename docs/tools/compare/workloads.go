//go:build unix

package main

// A workload is one pattern and how far to run it.
type workload struct {
	name        string
	group       string
	flags       string // the arguments of vie run that make the pattern, or that change the file's rule
	file        string // among Golly's patterns, if any
	generations int64
	golly       settings // under which Golly is fastest on it
	stepwise    bool     // whether vie writes the figures of every generation
}

// settings are how bgolly is to run.
type settings struct {
	algorithm string
	step      int64 // in generations; 0 leaves it to Golly
	megabytes int   // for its hash table; 0 leaves it to Golly
}

var quickLife = settings{algorithm: "QuickLife"}

func hashLife(step int64) settings { return settings{"HashLife", step, 4000} }

// The table ends with the geometric mean of this group.
const regular = "regular"

const soup = "--random --seed 1 "

func workloads() []workload {
	return []workload{
		{name: "torus", group: "dense", flags: soup + "--grid torus:2048x2048", generations: 8192, golly: quickLife},
		{name: "hensel-torus", group: "dense", flags: soup + "--grid torus:1024x1024 --rule B3/S2-i34q", generations: 2048, golly: quickLife},
		{name: "brain-torus", group: "dense", flags: soup + "--density 0.3 --grid torus:1024x1024 --rule /2/3", generations: 256, golly: settings{algorithm: "Generations", megabytes: 64}},

		{name: "gun-torus", group: "sparse", flags: "gosper-glider-gun --grid torus:4096x4096", generations: 8000, golly: quickLife},
		{name: "glider-torus", group: "sparse", flags: "glider --grid torus:4096x4096", generations: 200000, golly: quickLife},

		{name: "soup", group: "chaos", flags: soup + "--size 1024x1024", generations: 131072, golly: quickLife},
		{name: "soup-stepwise", group: "chaos", flags: soup + "--size 1024x1024", generations: 131072, golly: quickLife, stepwise: true},
		{name: "lidka", group: "chaos", file: "Life/Methuselahs/lidka-predecessor.rle", generations: 32768, golly: quickLife},
		{name: "explosion", group: "chaos", flags: soup + "--size 16x16 --rule B2/S", generations: 2048, golly: quickLife},
		{name: "day-and-night", group: "chaos", flags: soup + "--size 1024x1024 --rule B3678/S34678", generations: 8192, golly: quickLife},

		{name: "turing", group: regular, file: "Life/Signal-Circuitry/Turing-Machine-3-state.rle", generations: 1 << 30, golly: hashLife(1 << 18)},
		{name: "galaxy", group: regular, file: "HashLife/metapixel-galaxy.mc.gz", generations: 1 << 22, golly: hashLife(1 << 22)},
		{name: "twinprimes", group: regular, file: "Life/Miscellaneous/twinprimes.rle", generations: 1 << 19, golly: hashLife(1 << 13)},
		{name: "gotts-dots", group: regular, file: "HashLife/gotts-dots.mc", generations: 1 << 31, golly: hashLife(1 << 28)},
		{name: "novelty", group: regular, file: "HashLife/unlimited-novelty.mc", generations: 1 << 16, golly: hashLife(1 << 13)},
		{name: "metacatacryst", group: regular, file: "HashLife/metacatacryst.mc", generations: 1 << 31, golly: hashLife(1 << 28)},
	}
}
