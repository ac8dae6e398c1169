package board

// A Class is the states that count as alive under some rule.
type Class uint8

// The classes.
const (
	StateOne Class = iota
	OddStates
	AllStates // but 0
)

// Has reports whether a state is in c.
func (c Class) Has(state uint8) bool {
	switch c {
	case StateOne:
		return state == 1
	case OddStates:
		return state&1 != 0
	}
	return state != 0
}

// cells marks the cells of a leaf that are in c.
func (c Class) cells(layers []Layer) Layer {
	if c == StateOne || len(layers) == 1 {
		return layers[0]
	}
	cells := occupancy(layers)
	if c == OddStates {
		for y, even := range layers[1] { // the low bit of the state less one
			cells[y] &^= even
		}
	}
	return cells
}

// Count returns how many cells are in a class. For OddStates it visits the distinct
// nodes that hold an odd state above 1; otherwise it takes constant time.
func (b Board) Count(c Class) Count { return b.Gained(Board{}, c) }

// Gained returns how many cells are in a class on b, and were not on old.
func (b Board) Gained(old Board, c Class) Count {
	g := gains{class: c}
	if old.root == nil {
		return g.count(b.root, nil)
	}
	level := max(b.level(), old.level())
	return g.count(b.rootAt(level), old.rootAt(level))
}

type gains struct {
	class Class
	memo  map[[2]Hash]Count
}

func (g *gains) count(now, before *Node) Count {
	switch {
	case now == nil || now.hash == before.Hash():
		return Count{}
	case before == nil && g.class == AllStates:
		return now.occupied
	case before == nil && (g.class == StateOne || now.extremes().highestOdd <= 1):
		return now.alive
	case now.level == LeafLevel:
		gained := g.class.cells(now.layers)
		if before != nil {
			for y, row := range g.class.cells(before.layers) {
				gained[y] &^= row
			}
		}
		return gained.count()
	}
	if now.level == LeafLevel+1 { // four leaves are counted sooner than they are remembered
		return g.countChildren(now, before)
	}
	key := [2]Hash{now.hash, before.Hash()}
	total, known := g.memo[key]
	if known {
		return total
	}
	total = g.countChildren(now, before)
	if g.memo == nil {
		g.memo = map[[2]Hash]Count{}
	}
	g.memo[key] = total
	return total
}

func (g *gains) countChildren(now, before *Node) (total Count) {
	oldKids := before.Children()
	for q, kid := range now.kids {
		total = total.Add(g.count(kid, oldKids[q]))
	}
	return total
}
