package solve

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"
)

// What gini says of a formula.
const (
	satisfiable   = 1
	undecided     = 0
	unsatisfiable = -1
)

// A formula is a network in gini's hands.
type formula struct {
	*gini.Gini
	pause func() bool
	spent int // of its turn, in assignments

	memory         int64 // what it may come to take
	turns, weighed int   // how many it has had, and after which it was last weighed
}

// assignmentsPerTurn is how often gini looks at the clock.
const assignmentsPerTurn = 20_000

// deduce has gini find an answer, and then prove a least one.
func (r *race) deduce(ctx context.Context, pause func() bool) {
	n := r.network
	f := &formula{Gini: gini.NewVc(n.variables, 1024), pause: pause, memory: r.memory}
	if !f.load(n) {
		return
	}
	switch f.solve(nil) {
	case unsatisfiable:
		r.settle()
	case satisfiable:
		r.offer(ctx, n.read(f.holds))
		if pause() {
			r.raiseFloor(ctx, f)
		}
	}
}

// load reports whether it came to the end.
func (f *formula) load(n *network) bool {
	const clausesPerTurn = 50_000
	for f.MaxVar() < z.Var(n.variables-1) {
		f.Lit()
	}
	added := 0
	count := func() bool { added++; return added%clausesPerTurn != 0 || f.pause() }
	for _, clause := range n.clauses {
		if f.add(clause...); !count() {
			return false
		}
	}
	var clause []literal
	for _, g := range n.gates {
		var isTrue, isFalse uint16
		for pin, l := range g {
			switch l {
			case always:
				isTrue |= 1 << pin
			case never:
				isFalse |= 1 << pin
			}
		}
		for _, c := range n.law.clauses {
			if c.isTrue&isTrue != 0 || c.isFalse&isFalse != 0 {
				continue
			}
			clause = clause[:0]
			for rest := (c.isTrue | c.isFalse) &^ (isTrue | isFalse); rest != 0; rest &= rest - 1 {
				pin := bits.TrailingZeros16(rest)
				clause = append(clause, g[pin]^literal(c.isFalse>>pin&1))
			}
			if f.add(clause...); !count() {
				return false
			}
		}
	}
	return true
}

func (f *formula) add(clause ...literal) {
	for _, l := range clause {
		f.Add(z.Lit(l))
	}
	f.Add(z.LitNull)
}

func (f *formula) holds(l literal) bool { return f.Value(z.Lit(l)) }

// try gives gini at most one turn, with some literals assumed to be false.
//
// The shortest time lasts until gini next looks at the clock, and so is the same amount of work on
// any machine. That is too little to give every variable of a large formula a value.
func (f *formula) try(assumeFalse []literal) int {
	const mostForShortTurns, longestTurn = 8000, 200 * time.Millisecond
	turn := time.Nanosecond
	if f.MaxVar() > mostForShortTurns {
		turn = min(longestTurn, time.Duration(f.MaxVar())*5*time.Microsecond)
	}
	for _, l := range assumeFalse {
		f.Assume(z.Lit(l.not()))
	}
	verdict := f.Try(turn)
	if f.spent += 2 * int(f.MaxVar()); verdict == undecided {
		f.spent += assignmentsPerTurn
	}
	return verdict
}

// goOn pauses if the turn is spent, and reports whether gini is still in the race.
func (f *formula) goOn() bool {
	if f.spent < assignmentsPerTurn {
		return true
	}
	const firstWeighing = 100
	f.spent = 0
	if f.turns++; f.turns < f.weighed+max(firstWeighing, f.weighed/2) {
		return f.pause()
	}
	f.weighed = f.turns
	return f.Write(&scales{formula: f}) == nil && f.pause()
}

// scales weigh a formula, since what gini learns grows without end. It has no other way to tell
// its size than to write its clauses out, which it does a literal at a time.
type scales struct {
	*formula
	literals int64
}

var errStopWeighing = errors.New("the formula has outgrown its memory, or the race is over")

func (s *scales) Write(literal []byte) (int, error) {
	const bytesPerLiteral, literalsPerTurn = 16, 50_000
	if s.literals++; s.literals*bytesPerLiteral > s.memory || s.literals%literalsPerTurn == 0 && !s.pause() {
		return 0, errStopWeighing
	}
	return len(literal), nil
}

// solve tries until gini decides, or the race ends.
func (f *formula) solve(assumeFalse []literal) int {
	for {
		verdict := f.try(assumeFalse)
		if verdict != undecided || !f.goOn() {
			return verdict
		}
	}
}

// blamed returns those of the literals last assumed false that could not all be.
func (f *formula) blamed(assumedFalse []literal) []literal {
	why := map[literal]bool{}
	for _, l := range f.Why(nil) {
		why[literal(l).not()] = true
	}
	return slices.DeleteFunc(slices.Clone(assumedFalse), func(l literal) bool { return !why[l] })
}
