package bytecells

import (
	"vie/sim/internal/ruledef/marks"
	"vie/sim/rule"
)

// A marked rule is History or Super. Its kinds of neighbour are too many to make a
// small tree of, so it slides a window of three columns along a strip.
type marked struct {
	// lives has the verdict on each window: a bit for each live cell, the west column
	// highest, and in a column the north cell.
	lives [512]bool
	// These are all ones for a corner that is a neighbour, and 0 for one that is not.
	falling, rising marks.Kinds // north-west with south-east, and the other two
}

func newMarked(r rule.Rule) *marked {
	m, table := &marked{}, r.Table(0)
	for window := range m.lives {
		var block rule.Block
		for bit := range 9 {
			block |= rule.Block(window>>bit&1) << (bit%3*3 + bit/3)
		}
		m.lives[window] = table.Lives(block)
	}
	const northWest, northEast = 1 << 8, 1 << 6
	m.falling, m.rising = -marks.Kinds(r.Neighbours(northWest)), -marks.Kinds(r.Neighbours(northEast))
	return m
}

func kind(state uint8) marks.Kinds { return 1 << (state & 31) }

func (m *marked) next(s *strip) (states uint64) {
	up, mid, down := s[:stripWidth], s[stripWidth:2*stripWidth], s[2*stripWidth:]
	column := func(x int) int { return int(up[x]&1<<2 | mid[x]&1<<1 | down[x]&1) }
	window := column(0)<<3 | column(1)
	for x := range stripDecides {
		window = (window<<3 | column(x+2)) & 511
		state, lives := mid[x+1], m.lives[window]
		if lives || !marks.Rests(state) {
			around := kind(up[x+1]) | kind(mid[x]) | kind(mid[x+2]) | kind(down[x+1]) |
				(kind(up[x])|kind(down[x+2]))&m.falling | (kind(up[x+2])|kind(down[x]))&m.rising
			state = marks.Next(state, lives, around)
		}
		states |= uint64(state) << (8 * x)
	}
	return states
}
