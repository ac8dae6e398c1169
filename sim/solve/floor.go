package solve

import (
	"context"
	"slices"
)

// A floor is a population that no answer can be below, with the assumptions under which an answer
// would have just that population.
//
// It is raised by the method that MaxSAT solvers call OLL. At first every unknown cell is assumed
// dead. gini names a core: some assumptions that cannot all hold. So the floor rises by one, and
// those assumptions give way to a weaker one, that no two of them fail. That may be part of a later
// core in its turn.
type floor struct {
	population int
	assumed    []literal           // to be false
	cost       map[literal]int     // what each of those would add to the population by being true
	oneMore    map[literal]literal // for "so many of a core are true", the next count
	cores      []core              // those that have yet to get their weaker assumption
}

type core struct {
	literals []literal
	cost     int
}

// raiseFloor works up from below, until the floor meets the best answer.
func (r *race) raiseFloor(ctx context.Context, f *formula) {
	weights, known := r.network.weights()
	low := floor{population: known, cost: map[literal]int{}, oneMore: map[literal]literal{}}
	for variable, weight := range weights {
		if weight > 0 {
			low.assume(literal(variable)<<1, weight)
		}
	}
	for low.population < r.toBeat {
		switch f.solve(low.assumed) {
		case undecided:
			return
		case unsatisfiable:
			literals := f.smallCore(low.assumed)
			if literals == nil {
				return
			}
			low.rise(literals)
		case satisfiable:
			r.offer(ctx, r.network.read(f.holds))
			if low.cores == nil && low.population < r.toBeat { // some count was cut short
				return
			}
			low.weaken(f)
		}
		if !f.goOn() {
			return
		}
	}
	r.settle()
}

func (low *floor) assume(l literal, cost int) {
	if low.cost[l] == 0 {
		low.assumed = append(low.assumed, l)
	}
	low.cost[l] += cost
}

// rise pays for a core, by the cost of its cheapest literal.
func (low *floor) rise(literals []literal) {
	paid := low.cost[slices.MinFunc(literals, func(a, b literal) int { return low.cost[a] - low.cost[b] })]
	low.population += paid
	low.cores = append(low.cores, core{literals, paid})
	for _, l := range literals {
		low.cost[l] -= paid
	}
	low.assumed = slices.DeleteFunc(low.assumed, func(l literal) bool { return low.cost[l] == 0 })
	for _, l := range literals {
		if next, has := low.oneMore[l]; has {
			low.assume(next, paid)
		}
	}
}

// weaken assumes of each new core that no two of its literals are true. That waits until no more
// cores can be found without it, since those are the easy ones.
func (low *floor) weaken(f *formula) {
	const longestCount = 32 // a core of n literals takes about n times this many clauses
	for _, c := range low.cores {
		counts := f.count(c.literals, longestCount)
		for i := 1; i < len(counts)-1; i++ {
			low.oneMore[counts[i]] = counts[i+1]
		}
		if len(counts) > 1 {
			low.assume(counts[1], c.cost)
		}
	}
	low.cores = nil
}

// smallCore returns the core of the last refusal, without each literal that proves needless within
// a turn. It returns nil if the race ends.
func (f *formula) smallCore(assumedFalse []literal) []literal {
	var needed []literal
	for rest := f.blamed(assumedFalse); len(rest) > 0; {
		last := rest[len(rest)-1]
		rest = rest[:len(rest)-1]
		if f.try(slices.Concat(needed, rest)) == unsatisfiable {
			rest = f.blamed(rest)
		} else {
			needed = append(needed, last)
		}
		if !f.goOn() {
			return nil
		}
	}
	return needed
}

// count returns up to most literals, of which the first is true if one of the inputs is, the
// second if two are, and so on. It is a totalizer: each half is counted, and the counts are added.
func (f *formula) count(inputs []literal, most int) []literal {
	if len(inputs) == 1 {
		return inputs
	}
	left, right := f.count(inputs[:len(inputs)/2], most), f.count(inputs[len(inputs)/2:], most)
	sums := make([]literal, min(len(inputs), most))
	for i := range sums {
		sums[i] = literal(f.Lit())
	}
	for i, l := range left {
		f.add(l.not(), sums[i])
		for j, r := range right {
			if i+j+1 < len(sums) {
				f.add(l.not(), r.not(), sums[i+j+1])
			}
		}
	}
	for j, r := range right {
		f.add(r.not(), sums[j])
	}
	return sums
}
