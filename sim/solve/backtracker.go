package solve

import (
	"math/bits"
	"slices"
)

// A backtracker gives variables values one at a time, works out what follows from each, and
// takes back the last choice when that leads to a contradiction.
type backtracker struct {
	*network
	isTrue     []bool      // by literal; neither of a variable's two is true while it is unknown
	situations []situation // by gate
	uses       [][]use     // by variable
	watches    [][][]literal

	trail   []literal // those that are true, in the order in which they became so
	checked int       // how many of them have had their consequences worked out
	broken  bool      // whether the network is a contradiction from the start

	weights    []int
	population int // of generation 0, so far
	steps      int // assignments since the last pause
}

// A use is a gate that has a variable on some pins, and the sum of their place values.
type use struct {
	gate  int32
	place situation
}

// stepsPerTurn makes a backtracker's turn about as long as one of gini's.
const stepsPerTurn = 100_000

func newBacktracker(n *network, extra [][]literal) *backtracker {
	b := &backtracker{
		network: n, isTrue: make([]bool, 2*n.variables), situations: make([]situation, len(n.gates)),
		uses: make([][]use, n.variables), watches: make([][][]literal, 2*n.variables),
	}
	b.isTrue[always] = true
	b.weights, b.population = n.weights()
	for i, g := range n.gates {
		for pin, l := range g {
			uses := b.uses[l.variable()]
			switch {
			case l.isConstant():
				b.situations[i] += placeValues[pin] * situation(1+l)
			case len(uses) > 0 && uses[len(uses)-1].gate == int32(i):
				uses[len(uses)-1].place += placeValues[pin]
			default:
				b.uses[l.variable()] = append(uses, use{int32(i), placeValues[pin]})
			}
		}
	}
	for _, clause := range slices.Concat(extra, n.clauses) {
		if len(clause) < 2 {
			b.broken = b.broken || len(clause) == 0 || !b.assign(clause[0])
			continue
		}
		own := slices.Clone(clause) // watching reorders it
		b.watches[own[0]], b.watches[own[1]] = append(b.watches[own[0]], own), append(b.watches[own[1]], own)
	}
	for i := range n.gates {
		b.broken = b.broken || !b.follow(int32(i))
	}
	b.broken = b.broken || !b.propagate()
	return b
}

func (b *backtracker) isKnown(l literal) bool { return b.isTrue[l] || b.isTrue[l.not()] }

// assign makes a literal true, and reports whether it could be.
func (b *backtracker) assign(l literal) bool {
	if b.isKnown(l) {
		return b.isTrue[l]
	}
	b.isTrue[l], b.trail = true, append(b.trail, l)
	digit := situation(2 - l&1)
	for _, u := range b.uses[l.variable()] {
		b.situations[u.gate] += u.place * digit
	}
	b.population += b.weights[l.variable()] * int(digit-1)
	b.steps++
	return true
}

// undo takes back all but the first so many assignments.
func (b *backtracker) undo(keep int) {
	for _, l := range b.trail[keep:] {
		b.isTrue[l] = false
		digit := situation(2 - l&1)
		for _, u := range b.uses[l.variable()] {
			b.situations[u.gate] -= u.place * digit
		}
		b.population -= b.weights[l.variable()] * int(digit-1)
	}
	b.trail, b.checked = b.trail[:keep], keep
}

// propagate assigns all that follows from the assignments so far, and reports whether that went
// without a contradiction.
func (b *backtracker) propagate() bool {
	for ; b.checked < len(b.trail); b.checked++ {
		l := b.trail[b.checked]
		for _, u := range b.uses[l.variable()] {
			if b.law.consequences[b.situations[u.gate]] != 0 && !b.follow(u.gate) {
				return false
			}
		}
		if len(b.watches[l.not()]) > 0 && !b.rewatch(l.not()) {
			return false
		}
	}
	return true
}

// follow assigns what a gate now implies.
func (b *backtracker) follow(i int32) bool {
	c := b.law.consequences[b.situations[i]]
	if c == impossible {
		return false
	}
	for ; c != 0; c &= c - 1 {
		bit := bits.TrailingZeros32(uint32(c))
		if !b.assign(b.gates[i][bit%pins] ^ literal(bit/pins)) {
			return false
		}
	}
	return true
}

// rewatch looks at the clauses that watch a literal which has become false. A clause watches its
// first two literals, and nothing can follow from it while neither is false.
func (b *backtracker) rewatch(lost literal) bool {
	kept, holds := b.watches[lost][:0], true
clauses:
	for _, c := range b.watches[lost] {
		if c[0] == lost {
			c[0], c[1] = c[1], lost
		}
		if holds && !b.isTrue[c[0]] {
			for i := len(c) - 1; i > 1; i-- {
				if !b.isTrue[c[i].not()] {
					c[1], c[i] = c[i], lost
					b.watches[c[1]] = append(b.watches[c[1]], c)
					continue clauses
				}
			}
			holds = b.assign(c[0])
		}
		kept = append(kept, c)
	}
	b.watches[lost] = kept
	return holds
}

// explore tries the values of some choices, dead before alive, and calls found whenever all have
// one and the population is below toBeat. It calls goOn between choices, and reports whether it
// came to the end before that stopped it.
func (b *backtracker) explore(choices []choice, toBeat *int, found func(), goOn func() bool) bool {
	type fork struct{ choice, trail int } // where a cell was made dead, and may yet be alive
	var forks []fork
	for next, full := 0, false; goOn(); {
		if b.propagate() && b.population < *toBeat {
			if !full && b.population == *toBeat-1 {
				full = true
				b.killRest(choices[next:])
				continue
			}
			for next < len(choices) && b.isKnown(choices[next].literal) {
				next++
			}
			if next < len(choices) {
				forks = append(forks, fork{next, len(b.trail)})
				b.assign(choices[next].literal.not())
				continue
			}
			found()
		}
		if len(forks) == 0 {
			return true
		}
		last := forks[len(forks)-1]
		forks, next, full = forks[:len(forks)-1], last.choice, false
		b.undo(last.trail)
		b.assign(choices[next].literal)
	}
	return false
}

// killRest makes the unknown cells of generation 0 dead, where the population may not rise.
func (b *backtracker) killRest(choices []choice) {
	for _, c := range choices {
		if b.weights[c.literal.variable()] > 0 && !b.isKnown(c.literal) {
			b.assign(c.literal.not())
		}
	}
	b.steps += len(choices) / 16
}

// endsTurn reports, once for each turn's worth of steps, that it is time to pause.
func (b *backtracker) endsTurn() bool {
	if b.steps < stepsPerTurn {
		return false
	}
	b.steps = 0
	return true
}

func (b *backtracker) holds(l literal) bool { return b.isTrue[l] }
