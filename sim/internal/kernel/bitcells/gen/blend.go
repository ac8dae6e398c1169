package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// blend mirrors blendWords.
func blend(i isa) {
	i.function("blend", "dst, x, y *uint64, words int, turnX, turnY, fromY uint64")
	dst, x, y, left := argument("dst"), argument("x"), argument("y"), argument("words")
	spread := func(value reg.Register) vec {
		low, out := build.XMM(), i.fresh()
		build.VMOVQ(value, low)
		build.VPBROADCASTQ(low, out)
		return out
	}
	rotator := func(name string) func(operand.Mem) vec {
		amount := argument(name)
		by := spread(amount)
		if i == avx512 {
			return func(from operand.Mem) vec {
				v := i.clone(from)
				build.VPROLVQ(by, v, v)
				return v
			}
		}
		build.NEGQ(amount)
		build.ADDQ(operand.U8(64), amount)
		back := spread(amount)
		return func(from operand.Mem) vec {
			v, high := i.clone(from), i.fresh()
			build.VPSLLVQ(by, v, high)
			build.VPSRLVQ(back, v, v)
			return i.or(v, high)
		}
	}
	turnX, turnY, mask := rotator("turnX"), rotator("turnY"), spread(argument("fromY"))
	build.Label("loop")
	i.move(i.choose(mask, turnX(at(x, 0)), turnY(at(y, 0))), at(dst, 0))
	advance(i.bytes, dst, x, y)
	build.SUBQ(operand.U8(i.bytes/8), left)
	build.JG(operand.LabelRef("loop"))
	finish()
}

// rotate is a blend of a row with itself, which AVX2 does with half of the shifts.
func rotate() {
	i := avx2
	i.function("rotate", "dst, x *uint64, words int, turn, back uint64")
	dst, x, left := argument("dst"), argument("x"), argument("words")
	turn, back := build.XMM(), build.XMM()
	build.VMOVQ(argument("turn"), turn)
	build.VMOVQ(argument("back"), back)
	build.Label("loop")
	v, high := i.clone(at(x, 0)), i.fresh()
	build.VPSLLQ(turn, v, high)
	build.VPSRLQ(back, v, v)
	i.move(i.or(v, high), at(dst, 0))
	advance(i.bytes, dst, x)
	build.SUBQ(operand.U8(i.bytes/8), left)
	build.JG(operand.LabelRef("loop"))
	finish()
}
