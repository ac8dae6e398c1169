package hashlife

// A lane is a diagonal line of cells. A glider keeps to a few lanes for ever, so two that
// fly along the same diagonal never meet if their lanes are far enough apart.

// neighbourLanes is the most by which the lanes of one cell's neighbours differ.
const neighbourLanes = 4

// A span is the lanes from low to high.
type span struct{ low, high int32 }

// A laneSet holds the lanes of a few streams, as spans in rising order. Where it has too
// little room it holds some lanes between them as well, which is always safe.
type laneSet struct {
	count int32
	spans [3]span
}

// add puts a span into the set.
func (l *laneSet) add(s span) {
	var all [len(l.spans) + 1]span
	n, placed := 0, false
	for _, old := range l.spans[:l.count] {
		switch {
		case old.low <= s.low && s.high <= old.high:
			return
		case s.low-old.high > 2*neighbourLanes:
			all[n], n = old, n+1
		case old.low-s.high <= 2*neighbourLanes: // nothing could pass between the two
			s = span{min(s.low, old.low), max(s.high, old.high)}
		case placed:
			all[n], n = old, n+1
		default:
			all[n], all[n+1], n, placed = s, old, n+2, true
		}
	}
	if !placed {
		all[n], n = s, n+1
	}
	if n == len(all) {
		joinNearest(all[:])
		n--
	}
	l.count = int32(copy(l.spans[:], all[:n]))
}

// joinNearest makes one span of the two with the least gap, and moves up those after them.
func joinNearest(spans []span) {
	nearest := 1
	for i := 2; i < len(spans); i++ {
		if spans[i].low-spans[i-1].high < spans[nearest].low-spans[nearest-1].high {
			nearest = i
		}
	}
	spans[nearest-1].high = spans[nearest].high
	copy(spans[nearest:], spans[nearest+1:])
}

// addAll puts in the lanes of another set, with so much added to each.
func (l *laneSet) addAll(other *laneSet, shift int32) {
	for _, s := range other.spans[:other.count] {
		l.add(span{s.low + shift, s.high + shift})
	}
}

// clearOf reports whether no cell can have a neighbour in each set.
func (l *laneSet) clearOf(other *laneSet) bool {
	for _, a := range l.spans[:l.count] {
		for _, b := range other.spans[:other.count] {
			if a.low-b.high <= neighbourLanes && b.low-a.high <= neighbourLanes {
				return false
			}
		}
	}
	return true
}
