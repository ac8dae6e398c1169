package identify

import (
	"context"
	"slices"

	"vie/sim/board"
	"vie/sim/rule"
)

// split returns the smallest parts of s that evolve the same alone.
//
// Cells that are neighbours, in one generation or in two successive ones, are
// strung into islands. Islands can then affect each other in one way only: by
// crowding an empty cell in which one of them alone would give birth.
func (sc *speciesCache) split(ctx context.Context, s *species) ([]Object, error) {
	if s.parts != nil {
		return s.parts, nil
	}
	r := s.phases[0].Rule
	if s.needsGrid() || !r.UsesBlocks() || r.Family() == rule.Marked {
		return []Object{{species: s}}, nil
	}
	groups, err := independentGroups(ctx, s)
	if err != nil {
		return nil, err
	}
	parts := make([]Object, len(groups))
	for i := 0; i < len(groups) && len(groups) > 1; i++ {
		parts[i], err = sc.examine(ctx, groups[i], s.phases[0], s.period())
		if err != nil {
			return nil, err
		}
	}
	// It stays whole if it is one part, or if a part swells too much to be watched.
	if slices.ContainsFunc(parts, func(o Object) bool { return o.species == nil }) {
		parts = []Object{{species: s}}
	}
	s.parts = parts
	return parts, nil
}

// independentGroups returns the cells of each part, in the first phase.
func independentGroups(ctx context.Context, s *species) ([][]cell, error) {
	r := s.phases[0].Rule
	t := tracker{neighbourhood: neighbourhoodOf(r), crowds: map[crowd]bool{}}
	first, err := cellsOf(ctx, s.phases[0].Board)
	if err != nil {
		return nil, err
	}
	now := t.number(first, board.Point{})
	for i, phase := range s.phases {
		cells, by := first, s.drift
		if i+1 < len(s.phases) {
			by = board.Point{}
			cells, err = cellsOf(ctx, s.phases[i+1].Board)
			if err != nil {
				return nil, err
			}
		}
		next := t.number(cells, by)
		if err := t.follow(ctx, now, next, phase.Generation&1); err != nil {
			return nil, err
		}
		now = next
	}
	for i, c := range first {
		t.islands.join(int32(i), now.islands[keyOf(c.at.Add(s.drift))].number)
	}
	tries := mostTries
	parts := t.joinDependent([2]rule.Table{r.Table(0), r.Table(1)}, t.islands, &tries)
	var groups [][]cell
	index := map[int32]int{}
	for i, c := range first {
		root := parts.find(int32(i))
		_, seen := index[root]
		if !seen {
			index[root] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[root]] = append(groups[index[root]], c)
	}
	return groups, nil
}

// A neighbour is where a cell's neighbour lies, and its bit in a rule.Block.
type neighbour struct {
	at  board.Point
	bit rule.Block
}

// neighbourhoodOf returns the cells that decide a cell's next state, itself included.
func neighbourhoodOf(r rule.Rule) []neighbour {
	var neighbourhood []neighbour
	for i := range int64(9) {
		n := neighbour{board.Point{X: i%3 - 1, Y: i/3 - 1}, 1 << (8 - i)}
		if n.at == (board.Point{}) || r.Neighbours(n.bit) > 0 {
			neighbourhood = append(neighbourhood, n)
		}
	}
	return neighbourhood
}

// A tracker strings the cells of successive phases into islands.
type tracker struct {
	neighbourhood []neighbour
	islands       partition
	crowds        map[crowd]bool
	order         []crowd // the same, in an order that is the same on every run
}

// A numberedPhase gives each cell of a phase a number among the islands.
type numberedPhase struct {
	places  []board.Point
	islands map[placeKey]member
}

// A placeKey is a place in one word, which a map finds several times as fast. The
// cells of a cluster lie too close together for two to have the same key.
type placeKey uint64

func keyOf(p board.Point) placeKey { return placeKey(uint32(p.X)) | placeKey(p.Y)<<32 }

type member struct {
	number int32
	alive  bool
}

// A crowd is the live neighbours of a cell that stays empty.
type crowd struct {
	islands [9]int32 // in the order of the neighbourhood; -1 for none
	parity  int64
}

func (t *tracker) number(cells []cell, by board.Point) numberedPhase {
	f := numberedPhase{islands: make(map[placeKey]member, len(cells))}
	for _, c := range cells {
		f.places = append(f.places, c.at.Add(by))
		f.islands[keyOf(c.at.Add(by))] = member{t.islands.add(), c.state == 1}
	}
	return f
}

func (t *tracker) follow(ctx context.Context, now, next numberedPhase, parity int64) error {
	for i, at := range now.places {
		if i%cellsPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		self := now.islands[keyOf(at)].number
		for _, n := range t.neighbourhood {
			beside, occupied := now.islands[keyOf(at.Add(n.at))]
			if occupied {
				t.islands.join(self, beside.number)
			}
			after, born := next.islands[keyOf(at.Add(n.at))]
			if born {
				t.islands.join(self, after.number)
			} else if !occupied {
				t.note(now, at.Add(n.at), self, parity)
			}
		}
	}
	return nil
}

// note records the crowd around an empty cell, if others than self are in it.
func (t *tracker) note(now numberedPhase, empty board.Point, self int32, parity int64) {
	c, mixed := crowd{parity: parity}, false
	for i, n := range t.neighbourhood {
		c.islands[i] = -1
		m := now.islands[keyOf(empty.Add(n.at))]
		if m.alive {
			c.islands[i] = t.islands.find(m.number)
			mixed = mixed || c.islands[i] != t.islands.find(self)
		}
	}
	if mixed && !t.crowds[c] {
		t.crowds[c] = true
		t.order = append(t.order, c)
	}
}

// mostTries bounds the search among ways to join islands. After it, the first way
// is taken, which gives parts that are independent but may not be the smallest.
const mostTries = 64

// joinDependent joins parts until none gives birth alone where all together do not, and
// leaves as many as it can. Joins that are forced come before any choice.
func (t *tracker) joinDependent(tables [2]rule.Table, parts partition, tries *int) partition {
	var choice []int32
	for forced := true; forced; {
		forced, choice = false, nil
		for _, c := range t.order {
			involved := t.preventedBirth(c, tables[c.parity], parts)
			if len(involved) == 2 || len(involved) > 2 && *tries <= 0 {
				parts.join(involved[0], involved[1])
				forced = true
			} else if choice == nil {
				choice = involved
			}
		}
	}
	if choice == nil {
		return parts
	}
	var best partition
	for _, helper := range choice[1:] {
		*tries--
		joined := slices.Clone(parts)
		joined.join(choice[0], helper)
		joined = t.joinDependent(tables, joined, tries)
		if best == nil || joined.count() > best.count() {
			best = joined
		}
	}
	return best
}

// preventedBirth returns a part that alone would give birth in the middle of c, followed
// by the other parts there, or nil if there is no such part.
func (t *tracker) preventedBirth(c crowd, table rule.Table, parts partition) []int32 {
	var involved []int32
	var blocks [9]rule.Block
	for i, n := range t.neighbourhood {
		if c.islands[i] < 0 {
			continue
		}
		root := parts.find(c.islands[i])
		if !slices.Contains(involved, root) {
			involved = append(involved, root)
		}
		blocks[slices.Index(involved, root)] |= n.bit
	}
	for i := range involved {
		if table.Lives(blocks[i]) {
			involved[0], involved[i] = involved[i], involved[0]
			return involved
		}
	}
	return nil
}
