package term

import (
	"cmp"
	"slices"
)

// turns decides the order of the rows, where a frame needs more than one write. The answer
// to a key must be in the first, and no row may wait for ever while keys keep coming.
type turns struct {
	favoured [2]int // the row that is, and the last other that was
	painted  []int  // for each row, the count at which it was last finished
	count    int
}

func (t *turns) favour(y int) {
	if y != t.favoured[0] {
		t.favoured = [2]int{y, t.favoured[0]}
	}
}

func (t *turns) note(y int) {
	t.count++
	t.painted[y] = t.count
}

// little is the bytes of a row that changes no more than a figure or a short message.
const little = 128

// order returns the rows that need any bytes. If they may not all fit, those with little
// to change come first, then the favoured, and then those that have waited longest.
func (t *turns) order(bytes []int, budget int) []int {
	const dearest = 8 // a row may take several times its estimate, for its colours
	if len(t.painted) != len(bytes) {
		t.painted = make([]int, len(bytes))
	}
	var rows []int
	total := 0
	for y, n := range bytes {
		if n > 0 {
			rows, total = append(rows, y), total+n
		}
	}
	rank := func(y int) int {
		switch {
		case bytes[y] <= little:
			return 0
		case slices.Contains(t.favoured[:], y):
			return 1 + slices.Index(t.favoured[:], y)
		}
		return 3
	}
	if total*dearest > budget {
		slices.SortStableFunc(rows, func(a, b int) int { return cmp.Or(rank(a)-rank(b), t.painted[a]-t.painted[b]) })
	}
	return rows
}
