// Command gen writes the AVX2 and AVX-512 kernels. It is a module of its own so
// that the product does not depend on avo. Run it with go generate.
package main

import "github.com/mmcloughlin/avo/build"

func main() {
	build.ConstraintExpr("!purego")
	defineShuffles()
	for _, i := range []isa{avx2, avx512} {
		for _, f := range families {
			row(i, f)
			block(i, f)
		}
		diagram(i)
		age(i, "delay", true)
		age(i, "decay", false)
		blend(i)
	}
	for _, f := range families {
		leaf(f)
	}
	rowLookup()
	build.Generate()
}
