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

func ruleLoader(step int64) settings { return settings{"RuleLoader", step, 4000} }

func largerThanLife(step int64) settings { return settings{algorithm: "Larger than Life", step: step} }

// The table ends with the geometric mean of each of these groups.
const (
	regular = "regular"
	tables  = "tables"
)

// The files of this group are not among Golly's patterns, but in the folder that -corpus names.
const streams = "streams"

const (
	soup       = "--random --seed 1 "
	largerSoup = soup + "--grid torus:1024x1024 "
)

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
		{name: "thin-soup", group: "chaos", flags: soup + "--density 0.02 --size 8192x8192", generations: 1, golly: quickLife},
		{name: "maze", group: "chaos", flags: soup + "--size 64x64 --rule B3/S12345", generations: 8192, golly: quickLife},

		{name: "turing", group: regular, file: "Life/Signal-Circuitry/Turing-Machine-3-state.rle", generations: 1 << 30, golly: hashLife(1 << 18)},
		{name: "galaxy", group: regular, file: "HashLife/metapixel-galaxy.mc.gz", generations: 1 << 22, golly: hashLife(1 << 22)},
		{name: "twinprimes", group: regular, file: "Life/Miscellaneous/twinprimes.rle", generations: 1 << 19, golly: hashLife(1 << 13)},
		{name: "gotts-dots", group: regular, file: "HashLife/gotts-dots.mc", generations: 1 << 31, golly: hashLife(1 << 28)},
		{name: "novelty", group: regular, file: "HashLife/unlimited-novelty.mc", generations: 1 << 16, golly: hashLife(1 << 13)},
		{name: "metacatacryst", group: regular, file: "HashLife/metacatacryst.mc", generations: 1 << 31, golly: hashLife(1 << 28)},

		{name: "demonoid", group: streams, file: "0hd-demonoid-p438852.mc.gz", generations: 1 << 17, golly: hashLife(1 << 17)},
		{name: "propagator", group: streams, file: "linear-propagator-p237228340.mc.gz", generations: 1 << 25, golly: hashLife(1 << 25)},
		{name: "gemini", group: streams, file: "gemini.mc.gz", generations: 1 << 17, golly: hashLife(1 << 17)},

		{name: "wireworld-primes", group: tables, file: "WireWorld/primes.mc", generations: 1 << 22, golly: ruleLoader(1 << 16)},
		{name: "evoloop", group: tables, file: "Loops/Evoloop.rle", generations: 10240, golly: ruleLoader(512)},
		{name: "devore", group: tables, file: "Self-Rep/Devore/Devore-rep.rle", generations: 1 << 24, golly: ruleLoader(1 << 24)},
		{name: "nobili", group: tables, file: "Self-Rep/JvN/NP-replicator.rle.gz", generations: 1 << 25, golly: settings{"JvN", 1 << 25, 4000}},
		{name: "hpp-gas", group: "table-chaos", file: "Other-Rules/HPP-demo.rle", generations: 256, golly: ruleLoader(16)},
		{name: "lidka-history", group: "history", flags: "--rule LifeHistory", file: "Life/Methuselahs/lidka-predecessor.rle", generations: 32768, golly: settings{"Super", 32768, 4000}},

		{name: "bosco-torus", group: "larger", flags: largerSoup + "--density 0.5 --rule R5,C0,M1,S34..58,B34..45,NM", generations: 1024, golly: largerThanLife(1024)},
		{name: "range25-torus", group: "larger", flags: largerSoup + "--density 0.48 --rule R25,C0,M1,S720..1258,B720..978,NM", generations: 1024, golly: largerThanLife(1024)},
		{name: "circle-torus", group: "larger", flags: largerSoup + "--density 0.4 --rule R10,C0,M1,S98..167,B98..130,NC", generations: 32, golly: largerThanLife(32)},
	}
}
