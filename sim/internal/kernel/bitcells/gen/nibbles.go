package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// rowNibbles steps a row under any 3×3 rule, with AVX2's tables of 16 bytes. A cell
// and the column to its east make a nibble, which is looked up in four tables. The
// cells above and below choose the table, and the west column a bit of its byte.
func rowNibbles() {
	i := avx2
	i.function("rowLookup", "dst, up, mid, down *uint64, vectors int, tables *byte, scratch *uint64")
	dst, up, mid, down, left := argument("dst"), argument("up"), argument("mid"), argument("down"), argument("vectors")
	tables := argument("tables")
	// The scratch holds, for each of the last two columns, the bit that it will pick.
	west, middle := argument("scratch"), build.GP64()
	build.LEAQ(at(west, 8*i.bytes), middle)
	var table [4]vec
	for n := range table {
		table[n] = i.clone(at(tables, n*i.bytes))
	}
	oneHot, masks := at(tables, 4*i.bytes), at(tables, 5*i.bytes)
	shift := func(op func(...operand.Op), v vec, by int) vec {
		if by == 0 {
			return v
		}
		out := i.fresh()
		op(operand.U8(by), v, out)
		return out
	}
	swap := func(x, y *vec, by int) {
		moved := i.and(i.xor(shift(build.VPSRLQ, *x, by), *y), masks.Offset((by-1)*i.bytes))
		*x, *y = i.xor(*x, shift(build.VPSLLQ, moved, by)), i.xor(*y, moved)
	}
	lookUp := func(table, index vec) vec {
		out := i.fresh()
		build.VPSHUFB(index, table, out)
		return out
	}
	choose := func(top, unset, set vec) vec {
		out := i.fresh()
		build.VPBLENDVB(top, set, unset, out)
		return out
	}
	// column gives use the nibble of each bit of a byte, from the lowest.
	column := func(offset, before int, use func(n int, nibble vec)) {
		v := [4]vec{i.clone(at(up, offset)), i.clone(at(mid, offset)), i.clone(at(down, offset)), i.clone(at(mid, before))}
		swap(&v[0], &v[1], 1)
		swap(&v[2], &v[3], 1)
		swap(&v[0], &v[2], 2)
		swap(&v[1], &v[3], 2)
		for n := range 8 {
			nibble := i.and(shift(build.VPSRLQ, v[n%4], n&4), masks.Offset(2*i.bytes))
			use(n, nibble)
			i.move(lookUp(i.clone(oneHot), nibble), at(west, n*i.bytes))
		}
		build.XCHGQ(west, middle)
	}
	column(0, 0, func(int, vec) {})
	column(i.bytes, 0, func(int, vec) {})
	build.Label("loop")
	result, above, below := i.fresh(), i.clone(at(up, i.bytes)), i.clone(at(down, i.bytes))
	build.VPXOR(above, above, result)
	column(2*i.bytes, i.bytes, func(n int, nibble vec) {
		top := shift(build.VPSLLQ, above, 7-n)
		low := choose(top, lookUp(table[0], nibble), lookUp(table[1], nibble))
		high := choose(top, lookUp(table[2], nibble), lookUp(table[3], nibble))
		lives := i.and(choose(shift(build.VPSLLQ, below, 7-n), low, high), at(west, n*i.bytes))
		build.VPCMPEQB(at(west, n*i.bytes), lives, lives)
		build.VPAVGB(lives, result, result) // shifts the verdict in from the top
	})
	i.move(result, at(dst, i.bytes))
	advance(i.bytes, dst, up, mid, down)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("loop"))
	finish()
}
