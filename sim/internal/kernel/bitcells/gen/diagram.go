package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// diagram runs a decision diagram on eight vectors. For each of the nine inputs
// the code holds a count, then three byte offsets into the scratch for each node:
// its result, its value where the input is unset, and where it is set.
func diagram(i isa) {
	i.function("diagram", "inputs *[9]*uint64, code *uint32, scratch *uint64")
	inputs, code, scratch := argument("inputs"), argument("code"), argument("scratch")
	levels, nodes := build.GP64(), build.GP32()
	build.MOVQ(operand.U32(9), levels)

	build.Label("level")
	input := build.GP64()
	build.MOVQ(at(inputs, 0), input)
	var masks [8]vec
	for n := range masks {
		masks[n] = i.clone(at(input, n*i.bytes))
	}
	build.MOVL(at(code, 0), nodes)
	build.ADDQ(operand.U8(4), code)
	build.TESTL(nodes, nodes)
	build.JZ(operand.LabelRef("next"))

	build.Label("node")
	var places [3]operand.Mem
	for n := range places {
		offset := build.GP64()
		build.MOVL(at(code, 4*n), offset.As32())
		build.ADDQ(scratch, offset)
		places[n] = at(offset, 0)
	}
	for n, mask := range masks {
		offset := n * i.bytes
		i.move(i.choose(mask, i.clone(places[1].Offset(offset)), places[2].Offset(offset)), places[0].Offset(offset))
	}
	build.ADDQ(operand.U8(12), code)
	build.DECL(nodes)
	build.JNZ(operand.LabelRef("node"))

	build.Label("next")
	build.ADDQ(operand.U8(8), inputs)
	build.DECQ(levels)
	build.JNZ(operand.LabelRef("level"))
	finish()
}
