// Command gen writes the kernels for AVX2 and AVX-512, or with -neon those for arm64. It
// is a module of its own so that the product does not depend on avo. Run it with go generate.
package main

import (
	"flag"
	"log"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	forNEON := flag.Bool("neon", false, "write the kernels for arm64")
	flag.Parse()
	build.ConstraintExpr("!purego")
	if *forNEON {
		arm64Kernels()
	} else {
		amd64Kernels()
	}
	build.Generate()
	if *forNEON {
		if err := rewriteForARM(flag.Lookup("out").Value.String()); err != nil {
			log.Fatal(err)
		}
	}
}

func arm64Kernels() {
	for _, f := range []family{lifeFamily, countFamily} {
		row(neon, f)
		block(neon, f.name, f.words(neon))
	}
	diagram(neon)
	age(neon, "delay", true)
	age(neon, "decay", false)
}

func amd64Kernels() {
	defineShuffles()
	rowLife()
	twoRowsLife()
	block(avx2, "Life", lifeStepper)
	leap("Life", lifeStepper)
	rowChoices()
	block(avx2, "Count", choiceStepper)
	leap("Count", choiceStepper)
	pair()
	centre()
	merge()
	rowNibbles()
	rowCircuit()
	blockCircuit()
	rotate()
	for _, f := range []family{lifeFamily, countFamily} {
		row(avx512, f)
		block(avx512, f.name, f.words(avx512))
		leaf(f)
	}
	rowLookup()
	blockLookup()
	for _, i := range []isa{avx2, avx512} {
		diagram(i)
		age(i, "delay", true)
		age(i, "decay", false)
		blend(i)
	}
}
