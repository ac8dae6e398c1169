// Package markplanes lets HashLife run a History rule at nearly the speed of the rule
// under it. It knows nothing of trees or grids.
//
// A leaf is three planes of bits. The live cells are one of them, which the usual
// kernels step. Marks do not act on their neighbours, so they need no stepping: it is
// enough to know which cells were ever alive during a leap, and which always were.
// Only walls take more, and only in the squares that have any.
package markplanes

import (
	"unsafe"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

// A leaf holds each state in these planes:
//
//	state   0 1 2 3 4 5 6
//	alive   . x . x . x .
//	trail   . x x . . x x
//	marked  . . . x x x x
type leaf struct{ alive, trail, marked board.Layer }

func leafAt(word *uint64) *leaf { return (*leaf)(unsafe.Pointer(word)) }

const (
	side   = board.LeafSize
	margin = side / 2
	// A column holds the 64 rows of four leaves, between a vector of padding at each end.
	padding = 8
	centre  = padding + margin
)

type column [padding + 2*side + padding]uint64

// A Kernel steps one rule for HashLife. It serves one goroutine.
type Kernel struct {
	rule       rule.Rule
	program    *bitcells.Program
	lanes      int
	now, spare *column

	walls, nearWalls column
}

// New returns the kernel of a History rule, or of a Super rule for a board that has
// only the states of History.
func New(r rule.Rule, set bitcells.Set) *Kernel {
	newColumn := func() *column { return (*column)(bitcells.Words(len(column{}))) }
	return &Kernel{rule: r, program: bitcells.Compile(r.WithoutMarks(), set), lanes: set.Lanes(), now: newColumn(), spare: newColumn()}
}

// LeafLevel is that of a board.
func (*Kernel) LeafLevel() int { return board.LeafLevel }

// LeafWords returns the length of the three planes.
func (*Kernel) LeafWords() int { return int(unsafe.Sizeof(leaf{})) / 8 }

// Layers returns how many layers seven states take.
func (*Kernel) Layers() int { return 4 }

// Import fills a leaf from a board's.
func (*Kernel) Import(word *uint64, layers []board.Layer, _, _ int) {
	var all [4]board.Layer
	copy(all[:], layers)
	l := leafAt(word)
	for y := range side {
		// A higher state is held as the state less one, in binary.
		one, ones, twos, fours := all[0][y], all[1][y], all[2][y], all[3][y]
		l.alive[y] = one | (twos|fours)&^ones
		l.trail[y] = one | ones&^twos | fours
		l.marked[y] = twos | fours
	}
}

// Export draws a leaf as a board's.
func (*Kernel) Export(layers []board.Layer, word *uint64, _, _ int) {
	l := leafAt(word)
	for y := range side {
		alive, trail, marked := l.alive[y], l.trail[y], l.marked[y]
		layers[0][y] = alive &^ marked
		layers[1][y] = (trail | marked) &^ alive
		layers[2][y] = marked &^ trail
		layers[3][y] = marked & trail
	}
}

// Step gives dst the centre of four leaves some generations later.
func (k *Kernel) Step(dst, nw, ne, sw, se *uint64, _ int64, generations int) {
	k.step(leafAt(dst), leavesAt([4]*uint64{nw, ne, sw, se}), nil, generations)
}

// StepWalled is Step, where each cell that is in state 1 in outside stays empty.
func (k *Kernel) StepWalled(dst *uint64, cells, outside [4]*uint64, _ int64, generations int) {
	var dead column
	for q, l := range leavesAt(outside) {
		for y, row := range &l.alive {
			dead[padding+q/2*side+y] |= uint64(row) << (q % 2 * side)
		}
	}
	k.step(leafAt(dst), leavesAt(cells), &dead, generations)
}

func leavesAt(words [4]*uint64) [4]*leaf {
	return [4]*leaf{leafAt(words[0]), leafAt(words[1]), leafAt(words[2]), leafAt(words[3])}
}

// step keeps the cells of outside dead, if it is not nil.
func (k *Kernel) step(out *leaf, four [4]*leaf, outside *column, generations int) {
	live, special := k.gather(four)
	for y := range margin {
		out.trail[y] = four[0].trail[margin+y]>>margin | four[1].trail[margin+y]<<margin
		out.marked[y] = four[0].marked[margin+y]>>margin | four[1].marked[margin+y]<<margin
		out.trail[margin+y] = four[2].trail[y]>>margin | four[3].trail[y]<<margin
		out.marked[margin+y] = four[2].marked[y]>>margin | four[3].marked[y]<<margin
	}
	if !live {
		out.alive = board.Layer{}
		return
	}
	if special {
		k.findWalls(four)
	}
	var ever, everDead [side]uint64
	for left := generations - 1; left >= 0; left-- {
		// Only the rows that can still reach the centre are stepped, in whole vectors.
		skip := (margin - left) &^ (k.lanes - 1)
		first, end := padding+skip, padding+2*side-skip
		k.program.Column(k.spare[first:end], k.now[first-1:])
		k.now, k.spare = k.spare, k.now
		if outside != nil {
			for y := first; y < end; y++ {
				k.now[y] &^= outside[y]
			}
		}
		if special {
			k.obeyWalls(first, end, &everDead)
		}
		merge(&ever, (*[side]uint64)(k.now[centre:]))
	}
	for y := range side {
		alive := uint32(k.now[centre+y] >> margin)
		fallenStarts := uint32(everDead[y]&^k.walls[centre+y]>>margin) & out.marked[y]
		out.alive[y] = alive
		out.trail[y] = (out.trail[y] | uint32(ever[y]>>margin)&^out.marked[y]) &^ fallenStarts
	}
}

func merge(ever, now *[side]uint64) {
	for y := 0; y < side; y += 4 {
		ever[y], ever[y+1], ever[y+2], ever[y+3] = ever[y]|now[y], ever[y+1]|now[y+1], ever[y+2]|now[y+2], ever[y+3]|now[y+3]
	}
}

// gather lays the live cells out as rows. It reports whether there are any, and
// whether there are walls or cells in the start state.
func (k *Kernel) gather(four [4]*leaf) (live, special bool) {
	var alive uint64
	var both uint32
	for half := range 2 {
		west, east, rows := four[2*half], four[2*half+1], (*[side]uint64)(k.now[padding+half*side:])
		for y := range rows {
			rows[y] = uint64(west.alive[y]) | uint64(east.alive[y])<<side
			alive |= rows[y]
			both |= west.trail[y]&west.marked[y] | east.trail[y]&east.marked[y]
		}
	}
	return alive != 0, both != 0
}

func (k *Kernel) findWalls(four [4]*leaf) {
	walls := func(l *leaf, y int) uint64 { return uint64(l.trail[y] & l.marked[y] &^ l.alive[y]) }
	for y := range side {
		k.walls[padding+y] = walls(four[0], y) | walls(four[1], y)<<side
		k.walls[padding+side+y] = walls(four[2], y) | walls(four[3], y)<<side
	}
	k.nearWalls = column{}
	for place := range 9 {
		if k.rule.Neighbours(1<<(8-place)) == 0 {
			continue
		}
		for y := padding; y < padding+2*side; y++ {
			row := k.walls[y+place/3-1]
			k.nearWalls[y] |= [3]uint64{row << 1, row, row >> 1}[place%3]
		}
	}
}

// obeyWalls corrects the generation that has just been stepped: nothing is born on a
// wall, and nothing survives beside one.
func (k *Kernel) obeyWalls(first, end int, everDead *[side]uint64) {
	for y := first; y < end; y++ {
		k.now[y] &^= k.walls[y] | k.spare[y]&k.nearWalls[y]
	}
	for y := range everDead {
		everDead[y] |= ^k.now[centre+y]
	}
}
