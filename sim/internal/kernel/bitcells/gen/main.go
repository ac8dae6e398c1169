// Command gen writes the AVX2 and AVX-512 kernels. It is a module of its own so
// that the product does not depend on avo. Run it with go generate.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	build.ConstraintExpr("!purego")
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
	build.Generate()
}
