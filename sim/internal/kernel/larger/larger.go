// Package larger steps cells under Larger than Life and HROT, at a cost that hardly
// grows with the range. It knows nothing of tiles or grids.
//
// A row of n cells is the difference of two running sums, however large n is. Summing
// again downward makes a rectangle four terms, and summing along the diagonals does
// the same for a diamond. In general, running sums along a direction turn a
// neighbourhood into its edges across that direction. plan.go tries a few sets of
// directions, and keeps the one that leaves the fewest terms.
//
// The sums may overflow, since their differences come out right all the same. So 16
// bits serve whenever the count itself fits in them. A sheet is summed as one long
// row, for the same reason: what spills in from the row before is taken out again.
package larger

import (
	"slices"

	"vie/sim/internal/kernel/bitcells"
	"vie/sim/internal/kernel/bytecells"
	"vie/sim/internal/ruledef/hrot"
	"vie/sim/rule"
)

// New returns the means of stepping a rule of the family Larger.
func New(r rule.Rule, set bitcells.Set) bytecells.Rule {
	h := r.Larger()
	if h.Counts.High-h.Counts.Low >= 1<<16 {
		return newStepper(r, h, widePasses(set))
	}
	return newStepper(r, h, narrowPasses(set))
}

// A lane holds one running sum or one count.
type lane interface{ uint16 | uint32 }

// A placedTerm is a term whose offset is counted along the one long row.
type placedTerm struct{ offset, weight int32 }

// passes are the loops over cells. Each may run on by up to bytecells.Slack.
type passes[L lane] interface {
	// Sum gives each sum from the given one on the weight of its cell's state. Then, for
	// each of the steps, it adds to each the sum that lies that far before it.
	Sum(sums []L, from int, cells []uint8, weights *[256]uint8, steps []int)
	// Count adds up the terms for each cell, from the one whose own sum is at from.
	Count(counts, sums []L, from int, terms []placedTerm)
	// Decide gives each cell its next state.
	Decide(next, cells []uint8, counts []L, f *fate)
}

// A fate says what becomes of a cell in one generation.
type fate struct {
	births, survivals hrot.Spans
	lowest            int     // of the counts
	verdicts          []uint8 // for each count from the lowest, bit n is set if state n lives
	next              [256][2]uint8
	vector            *vectorFate // made when it is first needed
}

func newFate(r rule.Rule, h *hrot.Rule, generation int64) *fate {
	f := &fate{lowest: h.Counts.Low, verdicts: make([]uint8, h.Counts.High-h.Counts.Low+1)}
	f.births, f.survivals = h.Conditions(generation)
	for state, spans := range []hrot.Spans{f.births, f.survivals} {
		for _, span := range spans {
			for count := span.Low; count <= span.High; count++ {
				f.verdicts[count-f.lowest] |= 1 << state
			}
		}
	}
	for state := range r.States() {
		f.next[state] = [2]uint8{r.Next(uint8(state), false), r.Next(uint8(state), true)}
	}
	return f
}

type stepper[L lane] struct {
	passes[L]
	reach   int
	weights [256]uint8
	plans   []plan   // on a triangular grid, one for even cells and one for odd
	fates   [2]*fate // in even generations and in odd

	steps  []int
	sums   []L
	counts [2][]L
	terms  [2][]placedTerm
}

func newStepper[L lane](r rule.Rule, h *hrot.Rule, p passes[L]) *stepper[L] {
	s := &stepper[L]{passes: p, reach: h.Reach, weights: h.StateWeights, plans: []plan{bestPlan(h.Reach, h.Weight)}}
	if h.Triangular {
		flipped := bestPlan(h.Reach, func(dx, dy int) int { return h.Weight(dx, -dy) })
		s.plans = append(s.plans, flipped)
	}
	for nascent := range r.Delay() { // it is no one's neighbour, like an empty cell
		s.weights[2+nascent] = s.weights[0]
	}
	s.fates[0] = newFate(r, h, 0)
	s.fates[1] = s.fates[0]
	if h.Alternates() {
		s.fates[1] = newFate(r, h, 1)
	}
	return s
}

func resize[T lane](items []T, n int) []T {
	return slices.Grow(items[:0], n+bytecells.Slack)[:n]
}

func (s *stepper[L]) Step(dst, src bytecells.Sheet, oddCorner bool, generation int64) {
	// Each plan has sums of its own, after rows of zeros for its terms to overhang.
	zeros := (overhang + 1) * src.Stride
	length := zeros + src.Height*src.Stride
	s.sums = resize(s.sums, len(s.plans)*length)
	for n, p := range s.plans {
		sums := s.sums[n*length:][:length]
		clear(sums[:zeros])
		s.steps = s.steps[:0]
		for _, d := range p.directions {
			s.steps = append(s.steps, d.dy*src.Stride+d.dx)
		}
		s.Sum(sums, zeros, src.Cells, &s.weights, s.steps)
		s.counts[n], s.terms[n] = resize(s.counts[n], dst.Width), s.terms[n][:0]
		for _, t := range p.terms {
			s.terms[n] = append(s.terms[n], placedTerm{int32(t.dy*src.Stride + t.dx), int32(t.weight)})
		}
	}
	if len(s.plans) == 1 && src.Stride <= dst.Width+rowOverhead {
		s.stepAsOneRow(dst, src, zeros, s.fates[generation&1])
		return
	}
	for y := range dst.Height {
		first := (y+s.reach)*src.Stride + s.reach
		for n := range s.plans {
			s.Count(s.counts[n], s.sums, n*length+zeros+first, s.terms[n])
		}
		if len(s.plans) == 2 {
			s.takeOddCounts(oddCorner == (y%2 == 0))
		}
		s.Decide(dst.Row(y), src.Cells[first:], s.counts[0], s.fates[generation&1])
	}
}

// rowOverhead is what it costs to start on a row, counted in cells.
const rowOverhead = 96

// stepAsOneRow steps the margins between the rows too, and throws them away.
func (s *stepper[L]) stepAsOneRow(dst, src bytecells.Sheet, zeros int, f *fate) {
	const piece = 2048 // whose counts stay in the nearest cache
	first, length := s.reach*src.Stride+s.reach, (dst.Height-1)*dst.Stride+dst.Width
	s.counts[0] = resize(s.counts[0], piece)
	for done := 0; done < length; done += piece {
		n := min(piece, length-done)
		s.Count(s.counts[0][:n], s.sums, zeros+first+done, s.terms[0])
		s.Decide(dst.Cells[done:][:n], src.Cells[first+done:], s.counts[0], f)
	}
}

// takeOddCounts gives every other cell of a row the count of the second plan.
func (s *stepper[L]) takeOddCounts(firstIsOdd bool) {
	x := 1
	if firstIsOdd {
		x = 0
	}
	for ; x < len(s.counts[0]); x += 2 {
		s.counts[0][x] = s.counts[1][x]
	}
}
