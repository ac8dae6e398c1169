package bitcells

import "math/bits"

// These are the kernels in plain Go, which define what the vector ones must do.

// add adds three bits.
func add(x, y, z uint64) (sum, carry uint64) {
	odd := x ^ z
	return odd ^ y, z ^ odd&(y^z)
}

// twoLines condenses the sums of two lines of a block. Two neighbouring cells share
// them, so Life is stepped in pairs. This circuit and that of lifeOf came from a
// random search for the fewest gates, and their inner values mean little.
func twoLines(low0, high0, low1, high1 uint64) (odd, upper, crowded uint64) {
	either := low0 | low1
	mixed := high1 ^ either
	return low0 ^ low1, ^(mixed ^ high0), mixed | (high0 ^ either)
}

// lifeOf takes a cell, twoLines of its block, and the sum of the third line.
func lifeOf(centre, odd, upper, crowded, low, high uint64) uint64 {
	ones := odd ^ low
	alone := ones & low
	return (ones | centre) & (upper ^ high ^ alone) & (high&alone ^ crowded)
}

// rowLifeWords leaves its result in up. It may read a word past the rows.
func rowLifeWords(up, mid, down []uint64) {
	mid = mid[:len(mid)+len(mid)&1]
	up, down = up[:len(mid)], down[:len(mid)]
	low0, high0 := add(up[0], down[0], mid[0])
	low1, high1 := add(up[1], down[1], mid[1])
	for i := 2; i < len(mid)-1; i += 2 {
		low2, high2 := add(up[i], down[i], mid[i])
		odd, upper, crowded := twoLines(low1, high1, low2, high2)
		up[i-1] = lifeOf(mid[i-1], odd, upper, crowded, low0, high0)
		low0, high0 = low2, high2
		low1, high1 = add(up[i+1], down[i+1], mid[i+1])
		up[i] = lifeOf(mid[i], odd, upper, crowded, low1, high1)
	}
}

// skipEmptyRows clears the rows at either end of dst that have no cell near them, two
// at a time, and returns the rest; src starts a row above dst. Most blocks are sparse.
func skipEmptyRows(dst, src []uint64) (restOfDst, restOfSrc []uint64) {
	src = src[:len(dst)+2]
	for len(dst) > 0 && src[0]|src[1]|src[2]|src[3] == 0 {
		dst[0], dst[1] = 0, 0
		dst, src = dst[2:], src[2:]
	}
	for n := len(dst); n > 0 && src[n-2]|src[n-1]|src[n]|src[n+1] == 0; n -= 2 {
		dst[n-2], dst[n-1] = 0, 0
		dst, src = dst[:n-2], src[:n]
	}
	return dst, src
}

// blockLifeWords steps an even number of words in a column; src starts a row above dst.
func blockLifeWords(dst, src []uint64) {
	dst, src = skipEmptyRows(dst, src)
	low0, high0 := add(src[0]<<1, src[0]>>1, src[0])
	low1, high1 := add(src[1]<<1, src[1]>>1, src[1])
	dst = dst[:len(src)]
	for y := 2; y < len(src)-1; y += 2 {
		low2, high2 := add(src[y]<<1, src[y]>>1, src[y])
		odd, upper, crowded := twoLines(low1, high1, low2, high2)
		dst[y-2] = lifeOf(src[y-1], odd, upper, crowded, low0, high0)
		low0, high0 = low2, high2
		low1, high1 = add(src[y+1]<<1, src[y+1]>>1, src[y+1])
		dst[y-1] = lifeOf(src[y], odd, upper, crowded, low1, high1)
	}
}

type termWords = [polynomialTerms * wide]uint64

// countOf evaluates the polynomial on a cell and the sums of its three lines.
func countOf(t *termWords, centre, low0, high0, low1, high1, low2, high2 uint64) uint64 {
	ones, carry := add(low0, low1, low2)
	twos, fours := add(high0, high1, high2)
	bit1, both := carry^twos, carry&twos
	pair := func(n int) uint64 {
		return t[4*n*wide] ^ centre&t[(4*n+1)*wide] ^ ones&(t[(4*n+2)*wide]^centre&t[(4*n+3)*wide])
	}
	return pair(0) ^ bit1&pair(1) ^ (fours^both)&(pair(2)^bit1&pair(3)) ^ fours&both&pair(4)
}

func rowCountWords(dst, up, mid, down []uint64, t *termWords) {
	up, down, dst = up[:len(mid)], down[:len(mid)], dst[:len(mid)]
	low0, high0 := add(up[0], down[0], mid[0])
	low1, high1 := add(up[1], down[1], mid[1])
	for i := 2; i < len(mid); i++ {
		low2, high2 := add(up[i], down[i], mid[i])
		dst[i-1] = countOf(t, mid[i-1], low0, high0, low1, high1, low2, high2)
		low0, high0, low1, high1 = low1, high1, low2, high2
	}
}

func blockCountWords(dst, src []uint64, t *termWords) {
	dst, src = skipEmptyRows(dst, src)
	low0, high0 := add(src[0]<<1, src[0]>>1, src[0])
	low1, high1 := add(src[1]<<1, src[1]>>1, src[1])
	for y, next := range src[2:][:len(dst)] {
		low2, high2 := add(next<<1, next>>1, next)
		dst[y] = countOf(t, src[y+1], low0, high0, low1, high1, low2, high2)
		low0, high0, low1, high1 = low1, high1, low2, high2
	}
}

// delayWords counts the nascent cells down, brings those at 1 to life, and starts
// the newborn at the delay.
func delayWords(dst, lives, alive, counters []uint64, stride, layers int, delay []uint64) {
	dst, alive = dst[:len(lives)], alive[:len(lives)]
	for i, verdict := range lives {
		var high uint64
		for layer := 1; layer < layers; layer++ {
			high |= counters[i+layer*stride]
		}
		borrow := counters[i] | high
		born := verdict &^ (alive[i] | borrow)
		dst[i] = verdict&alive[i] | counters[i]&^high
		for layer := range layers {
			c := &counters[i+layer*stride]
			*c, borrow = *c^borrow|born&delay[layer*wide], borrow&^*c
		}
	}
}

// decayWords counts the dying cells up, empties those at the last count, and
// starts the cells that do not survive at 1.
func decayWords(dst, lives, alive, counters []uint64, stride, layers int, last []uint64) {
	dst, alive = dst[:len(lives)], alive[:len(lives)]
	for i, verdict := range lives {
		var busy, early uint64
		for layer := range layers {
			c := counters[i+layer*stride]
			busy, early = busy|c, early|(c^last[layer*wide])
		}
		carry := busy | alive[i]&^verdict
		dst[i] = verdict &^ busy
		for layer := range layers {
			c := &counters[i+layer*stride]
			*c, carry = (*c^carry)&early, carry&*c
		}
	}
}

func blendWords(dst, x, y []uint64, turnX, turnY int, fromY uint64) {
	x, y = x[:len(dst)], y[:len(dst)]
	for i := range dst {
		dst[i] = bits.RotateLeft64(x[i], turnX)&^fromY | bits.RotateLeft64(y[i], turnY)&fromY
	}
}

func (p *Program) rowWords(dst, up, mid, down []uint64) {
	if p.method == byLife {
		if &dst[0] != &up[0] {
			copy(dst, up)
		}
		rowLifeWords(dst, mid, down)
	} else {
		rowCountWords(dst, up, mid, down, (*termWords)(p.terms))
	}
}

func (p *Program) blockWords(dst, src []uint64) {
	if p.method == byLife {
		blockLifeWords(dst, src)
	} else {
		blockCountWords(dst, src, (*termWords)(p.terms))
	}
}

func (p *Program) ageWords(dst, lives, alive, counters []uint64, stride int) {
	if p.delayed {
		delayWords(dst, lives, alive, counters, stride, p.counterLayers, p.counterTerms)
	} else {
		decayWords(dst, lives, alive, counters, stride, p.counterLayers, p.counterTerms)
	}
}
