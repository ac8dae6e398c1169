package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vec = reg.VecVirtual

// An isa emits bitwise logic for one instruction set.
type isa struct {
	name  string
	bytes int
}

var (
	avx2   = isa{"AVX2", 32}
	avx512 = isa{"AVX512", 64}
	neon   = isa{"NEON", 16} // see neon.go
)

// The truth tables of VPTERNLOG's three inputs. An expression over them is the
// instruction's immediate.
const a, b, c uint8 = 0xf0, 0xcc, 0xaa

// chooseTable takes the third input where the second is set, and otherwise the first.
const chooseTable = a&^b | c&b

func (i isa) function(name, signature string) {
	build.TEXT(name+i.name, build.NOSPLIT, "func("+signature+")")
	build.Pragma("noescape")
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func advance(bytes int, pointers ...reg.Register) {
	for _, pointer := range pointers {
		build.ADDQ(operand.U32(bytes), pointer)
	}
}

func label(name string, n int) operand.LabelRef { return operand.LabelRef(fmt.Sprint(name, n)) }

func (i isa) fresh() vec {
	switch i {
	case avx512:
		return build.ZMM()
	case neon:
		return build.XMM()
	}
	return build.YMM()
}

func (i isa) move(from, to operand.Op) {
	if i == avx512 {
		build.VMOVDQU64(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

// clone returns a new register that holds v.
func (i isa) clone(v operand.Op) vec {
	out := i.fresh()
	i.move(v, out)
	return out
}

func (i isa) binary(wide, narrow func(...operand.Op), x, y operand.Op) vec {
	out := i.fresh()
	if i == avx512 {
		wide(y, x, out)
	} else {
		narrow(y, x, out)
	}
	return out
}

func three(op func(x, y, z operand.Op)) func(...operand.Op) {
	return func(v ...operand.Op) { op(v[0], v[1], v[2]) }
}

// In these, y may be in memory.
func (i isa) and(x vec, y operand.Op) vec { return i.binary(build.VPANDQ, three(build.VPAND), x, y) }
func (i isa) or(x vec, y operand.Op) vec  { return i.binary(build.VPORQ, three(build.VPOR), x, y) }
func (i isa) xor(x vec, y operand.Op) vec { return i.binary(build.VPXORQ, three(build.VPXOR), x, y) }
func (i isa) notAnd(x vec, y operand.Op) vec {
	return i.binary(build.VPANDNQ, three(build.VPANDN), x, y)
}

// ternary overwrites x with a function of x, y and z, and returns it.
func ternary(table uint8, x, y vec, z operand.Op) vec {
	build.VPTERNLOGQ(operand.U8(table), z, y, x)
	return x
}

// add adds three bits. It may overwrite x and y.
func (i isa) add(x, y, z vec) (sum, carry vec) {
	if i == avx512 {
		// The carry is the majority of y, z and the old x, which the sum gives back.
		const oldX = a ^ b ^ c
		sum = ternary(a^b^c, x, y, z)
		return sum, ternary(oldX&a|oldX&c|a&c, y, sum, z)
	}
	odd := i.xor(x, y)
	if i == neon {
		return i.xor(odd, z), i.choose(odd, x, z)
	}
	return i.xor(odd, z), i.or(i.and(x, y), i.and(odd, z))
}

// xorAnd returns x ^ y&z. It may overwrite x.
func (i isa) xorAnd(x, y vec, z operand.Op) vec {
	if i == avx512 {
		return ternary(a^b&c, x, y, z)
	}
	return i.xor(x, i.and(y, z))
}

// orAnd returns x | y&z. It may overwrite x.
func (i isa) orAnd(x, y vec, z operand.Op) vec {
	if i == avx512 {
		return ternary(a|b&c, x, y, z)
	}
	return i.or(x, i.and(y, z))
}

// choose returns set where the mask is set, else unset. It may overwrite unset.
func (i isa) choose(mask, unset vec, set operand.Op) vec {
	if i != avx2 {
		return ternary(chooseTable, unset, mask, set)
	}
	return i.xor(unset, i.and(mask, i.xor(unset, set)))
}

// assign moves v to a register that lives across a loop, if it is not there.
func (i isa) assign(v, to vec) {
	if v != to {
		i.move(v, to)
	}
}

// sideways returns each cell's west and east neighbours within its word.
func (i isa) sideways(v vec) (west, east vec) {
	west, east = i.fresh(), i.fresh()
	build.VPSLLQ(operand.U8(1), v, west)
	build.VPSRLQ(operand.U8(1), v, east)
	return west, east
}
