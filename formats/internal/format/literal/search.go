package literal

import (
	"context"
	"slices"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/input/reading"
)

// A place is where a value lies in a document.
type place struct {
	key      string // the nearest
	start    int    // of its literal, in the text and not in the JSON
	scope    *scope
	depth    int
	inList   bool
	isDead   bool // a key on the way says that these cells are dead
	hasTuple bool
}

// A candidate is a value that has the shape of a board.
type candidate struct {
	value
	place
	shape shape
}

// A finder collects the candidates of a document, and the settings beside them.
type finder struct {
	ctx   context.Context
	found []candidate
}

// search reports whether a value holds a board.
func (s *finder) search(v value, at place) bool {
	if at.depth > maxDepth || s.ctx.Err() != nil || len(s.found) == reading.MaxChoices {
		return false
	}
	isExpected := at.key == "" || isBoardKey(at.key)
	shape := shapeOf(v)
	switch {
	case shape == empty && !isExpected:
		return false
	case shape == noBoard:
		return s.searchIn(v, at)
	}
	s.found = append(s.found, candidate{v, at, shape})
	const leastBoard = 16
	return shape != flat || isExpected || v.count() >= leastBoard
}

func (s *finder) takeSettings(v value, at place) {
	for member := range v.items() {
		if key := settingOf(member, at.key); key != noSetting {
			at.scope.set(key, member)
		}
	}
}

// searchIn looks at each part of a list or an object. One that holds no board hands its
// settings to the object around it.
func (s *finder) searchIn(v value, at place) (found bool) {
	inner := at
	inner.depth, inner.inList = at.depth+1, v.isList()
	if v.isObject() {
		inner.scope = &scope{outer: at.scope}
		s.takeSettings(v, inner)
	}
	for item := range v.items() {
		if v.isObject() {
			if settingOf(item, at.key) != noSetting {
				continue
			}
			inner.key = item.name()
			inner.isDead = at.isDead || isDeadKey(inner.key)
		}
		found = s.search(item, inner) || found
	}
	if v.isObject() && !found {
		first := generationKey
		if at.inList || containsAny(matrix.Letters(at.key), "window screen canvas display view") {
			first = ruleKey // its sizes and generations are those of something else
		}
		at.scope.adopt(inner.scope, first)
	}
	return found
}

// rank says how likely a candidate is to be the board. At 0 it is none.
func (c candidate) rank(askedWidth int64) int {
	const unlikely, likely, likelier = 1, 2, 4
	rank := likely
	if c.key == "" || isBoardKey(c.key) {
		rank = likelier
	}
	isOdd := func(item value) bool { return !matrix.IsValue(item.cell()) }
	switch {
	case c.shape == empty && !c.inList:
		return unlikely
	case c.shape == rows && !c.all(func(row value) bool {
		return row.count() == 0 || row.all(func(item value) bool { return !isOdd(item) })
	}):
		return rank - 1
	case c.shape != flat:
		return rank
	}
	count, width := c.count(), max(askedWidth, 0)
	if c.isString() {
		count = int64(len([]rune(c.text())))
	}
	if width == 0 {
		width = c.scope.size().Width
	}
	switch {
	case width > 0 && (rank == likelier || count > width && count%width == 0):
		return rank - 1
	case rank == likelier && count > 3 && c.key != "" || c.key == "" && !c.inList && c.depth == 0 && count > 2:
		return unlikely
	}
	return 0
}

// choose returns the likeliest boards, and one of those that are passed over.
func choose(all []candidate, askedWidth int64) (best []candidate, passed *candidate) {
	ranks := make([]int, len(all))
	top := 0
	for i, c := range all {
		if ranks[i] = c.rank(askedWidth); !c.isDead {
			top = max(top, ranks[i])
		}
	}
	for i, c := range all {
		switch {
		case ranks[i] == 0:
		case ranks[i] == top && !c.isDead:
			best = append(best, c)
		case passed == nil && c.shape != empty:
			passed = &all[i]
		}
	}
	return slices.Clip(best), passed
}
