package hashlife

import "math/bits"

// A parting decides whether the cells are kept in two parts, by counting work. A pair
// costs about three times as much as a square, so it pays only where most of the new
// squares are streams that pass each other.
type parting struct {
	possible bool // for the rule and the grid
	on       bool
	fresh    bool // whether it has just come on: sharing out every square at first is no fair test

	// These are counted since the last review.
	squares, pairs int64 // that had to be worked out
	passed         int64 // pairs that were leapt apart
	// While the cells are whole, sample holds some of those squares, evenly chosen.
	sample  [sampleSize]tree
	offered int64 // to the sample

	wait int64 // how many more than the least must be worked out before the next review
}

const (
	sampleSize = 128
	// Smaller squares seldom hold two streams, and larger ones are dear to examine.
	leastSampled, mostSampled = 9, 12

	leastBetweenReviews = 1 << 17
	// A review that changes nothing takes about one part in so many of the work.
	reviewShare = 512
)

// note counts some squares that had to be worked out.
func (p *parting) note(nodes []id, level int) {
	p.squares += int64(len(nodes))
	if level < leastSampled || level > mostSampled {
		return
	}
	for _, n := range nodes {
		place := uint64(p.offered)
		p.offered++
		if place >= sampleSize {
			place, _ = bits.Mul64(uint64(p.offered)*0x9e3779b97f4a7c15, uint64(p.offered))
		}
		if place < sampleSize {
			p.sample[place] = tree{n, level}
		}
	}
}

func (p *parting) restartCount() { p.squares, p.pairs, p.passed, p.offered = 0, 0, 0, 0 }

// reviewParting parts the cells or makes them whole, if enough has been counted to say.
func (e *Engine) reviewParting() {
	p := &e.parting
	if !p.possible || p.squares+p.pairs < leastBetweenReviews+p.wait {
		return
	}
	before := p.pairs
	if p.on {
		p.on, p.fresh = p.fresh || p.passed >= p.pairs/8, false
	} else {
		p.on = p.offered >= sampleSize && e.sampleIsStreams()
		p.fresh = p.on
	}
	p.wait = reviewShare * (p.pairs - before)
	p.restartCount()
}

// sampleIsStreams reports whether the centre of one sampled square in four holds streams
// that pass each other, and nothing else. A centre is small and misses many, so then that
// is so of most of the squares.
func (e *Engine) sampleIsStreams() bool {
	passing := 0
	for i, square := range e.parting.sample {
		// A short step shares out the cells of the centre.
		centre := e.stepPair(pairOf(square.root, 0), square.level, gliderPeriod)
		if centre.rest() != 0 && centre.north() != 0 && e.passes(centre, square.level-1) {
			passing++
		}
		if passing < (i+1)/12 { // most boards fail at once
			return false
		}
	}
	return passing >= sampleSize/4
}
