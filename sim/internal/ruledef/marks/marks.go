// Package marks defines History and Super, which add marks to a rule of two states.
// Odd states are alive and even ones dead, and the rule decides which a cell will be.
// This package decides the rest. It knows nothing of that rule, nor of boards.
//
// History is the first seven states of Super, which never lead to the others.
package marks

import "math/bits"

// The number of states of each.
const (
	HistoryStates = 7
	SuperStates   = 26
)

// The states that have a part of their own.
const (
	plainAlive  = 1
	trail       = 2
	markedAlive = 3
	marked      = 4
	start       = 5
	Wall        = 6

	fenceAlive = 7 // with fence, a mark after which a pattern leaves no trail
	fence      = 8
	// Traceless is the first of the live states that leave nothing behind. The even
	// states after it are labels.
	Traceless = 13

	vanishing = 14
	fragile   = 16
	cycleA    = 18
	cycleB    = 20
	cycleC    = 22
	hidden    = 24
)

// Kinds has a bit for each state that occurs among a cell's neighbours.
type Kinds uint32

const (
	liveKinds      Kinds = 0x2aaaaaa
	trailingKinds  Kinds = 1<<9 | 1<<11
	tracelessKinds       = liveKinds >> Traceless << Traceless
)

func (k Kinds) has(state uint8) bool { return k>>state&1 != 0 }

// Rests reports whether a state is dead, and changes only by a birth.
func Rests(state uint8) bool {
	const resting Kinds = 1 | 1<<trail | 1<<marked | 1<<Wall | 1<<10 | 1<<12
	return resting.has(state)
}

// Next returns the state that follows the given one, where lives is the verdict of
// the rule of two states.
func Next(state uint8, lives bool, around Kinds) uint8 {
	alive := state&1 != 0
	switch {
	case state == Wall:
		return Wall
	case around.has(Wall) && (state == fenceAlive || state == fence || state >= Traceless):
		return 0
	case alive && lives && !around.has(Wall):
		return state
	case alive:
		return afterDeath(state)
	case !lives:
		return label(state, around)
	case state == marked || state == fence:
		return state - 1
	}
	return inherited(around & liveKinds)
}

func afterDeath(state uint8) uint8 {
	switch {
	case state == start:
		return marked
	case state >= Traceless:
		return 0
	}
	return state + 1
}

// inherited returns the state of a newborn. Parents of one colour hand it on, and a
// parent that stands on a mark does not always count against that.
func inherited(parents Kinds) uint8 {
	deciding := parents
	switch {
	case parents&^tracelessKinds == 1<<markedAlive:
		deciding &= tracelessKinds
	case parents&^trailingKinds == 1<<fenceAlive:
		deciding &= trailingKinds
	}
	switch {
	case bits.OnesCount32(uint32(deciding)) == 1 && deciding&(trailingKinds|tracelessKinds) != 0:
		return uint8(bits.TrailingZeros32(uint32(deciding)))
	case parents != 0 && parents&^(tracelessKinds|1<<fenceAlive) == 0:
		return Traceless
	}
	return plainAlive
}

// label returns what becomes of a dead cell that stays dead.
func label(state uint8, around Kinds) uint8 {
	touched := around&liveKinds != 0 || around.has(vanishing)
	switch {
	case state == vanishing:
		return 0
	case state == fragile && touched:
		return vanishing
	case state == hidden && (touched || around.has(cycleA)):
		return cycleA
	case state == cycleA && around.has(cycleC):
		return cycleC
	case state == cycleB && around.has(cycleA):
		return cycleA
	case state == cycleC && around.has(cycleB):
		return cycleB
	}
	return state
}

// InHistory returns the state of History that is nearest to one of Super.
func InHistory(state uint8) uint8 {
	switch {
	case state < HistoryStates:
		return state
	case state == fenceAlive:
		return markedAlive
	case state == fence:
		return marked
	case state&1 != 0:
		return plainAlive
	case state < Traceless:
		return trail
	}
	return 0
}

// Look returns the name of a state, and its usual colour as 0xRRGGBB. Super shows two
// of History's states in other shades, so that the two can be told apart.
func Look(state uint8, super bool) (name string, colour uint32) {
	look := looks[state]
	switch {
	case super && state == trail:
		look.colour = 0x0000a0
	case super && state == markedAlive:
		look.colour = 0xffd8ff
	}
	return look.name, look.colour
}

var looks = [SuperStates]struct {
	name   string
	colour uint32
}{
	{"empty", 0x303030}, {"alive", 0x00ff00}, {"history", 0x000080}, {"marked alive", 0xd8ffd8}, {"marked", 0xff0000},
	{"start", 0xffff00}, {"wall", 0x606060}, {"fence alive", 0xff69b4}, {"fence", 0x800080},
	{"alive 2", 0x00bfff}, {"history 2", 0x004080}, {"alive 3", 0x40e0d0}, {"history 3", 0x008040},
	{"traceless 1", 0xffffff}, {"vanishing label", 0xff6347}, {"traceless 2", 0xfa8072}, {"fragile label", 0xdb7093},
	{"traceless 3", 0xffa500}, {"label 1", 0xf5deb3}, {"traceless 4", 0x00ffff}, {"label 2", 0xc0c0c0},
	{"traceless 5", 0xc0ff80}, {"label 3", 0xffb6c1}, {"traceless 6", 0x00ff7f}, {"hidden label", 0x010101},
	{"traceless 7", 0xff007f},
}
