package solve

import (
	"encoding/base64"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// A sandbox runs the cells of a small area in the plainest way. It shares no code with the solver.
type sandbox struct {
	Problem
	table  rule.Table
	places []board.Point
	index  map[board.Point]int
	blocks [][9]int // the index of each neighbour, or of a last cell that is always dead
	given  []uint8
	near   []bool // whether the box can have an effect there
}

func newSandbox(p Problem) *sandbox {
	reach := 1
	if p.Question == Parent {
		reach = p.Generations
	}
	s := &sandbox{Problem: p, table: p.World.Rule.Table(0), index: map[board.Point]int{}}
	for at := range board.Solid(p.Box.Grow(int64(2*reach+1)).Intersect(p.World.Extent()), 1).Cells() {
		s.index[at], s.places = len(s.places), append(s.places, at)
		s.given, s.near = append(s.given, p.World.Board.Get(at)), append(s.near, p.Box.Contains(at))
	}
	s.given, s.near = append(s.given, 0), append(s.near, false)
	s.blocks = make([][9]int, len(s.places))
	for i, at := range s.places {
		for n := range 9 {
			x, y, exists := p.World.Grid.Wrap(at.X+int64(n%3-1), at.Y+int64(n/3-1))
			j, inside := s.index[board.Point{X: x, Y: y}]
			if s.blocks[i][n] = j; !exists || !inside {
				s.blocks[i][n] = len(s.places)
			}
		}
	}
	for range reach {
		before := slices.Clone(s.near)
		for i, block := range s.blocks {
			s.near[i] = slices.ContainsFunc(block[:], func(j int) bool { return before[j] })
		}
	}
	return s
}

func (s *sandbox) step(cells []uint8) []uint8 {
	next := make([]uint8, len(cells))
	for i := range s.blocks {
		var block rule.Block
		for _, j := range &s.blocks[i] {
			if block <<= 1; cells[j] == 1 {
				block |= 1
			}
		}
		if block != 0 || cells[i] != 0 {
			next[i] = s.World.Rule.Next(cells[i], s.table.Lives(block))
		}
	}
	return next
}

func (s *sandbox) isParent(cells []uint8) bool {
	for range s.Generations {
		cells = s.step(cells)
	}
	bounds, _ := s.World.Board.Crop(s.Box).Bounds()
	for i, at := range s.places {
		if cells[i] != s.given[i] && s.near[i] && (!s.Open || bounds.Contains(at)) {
			return false
		}
	}
	return true
}

func (s *sandbox) isMoved(first, now []uint8, by board.Point) bool {
	for i, at := range s.places {
		from, hasFrom := s.index[at.Sub(by)]
		_, hasTo := s.index[at.Add(by)]
		if hasFrom && now[i] != first[from] || !hasFrom && now[i] != 0 || !hasTo && first[i] != 0 {
			return false
		}
	}
	return true
}

func (s *sandbox) isCycle(first []uint8) bool {
	now, period := first, int64(s.Generations)
	for t := int64(1); ; t++ {
		now = s.step(now)
		for i, at := range s.places {
			if !s.near[i] {
				now[i] = s.given[i]
			} else if t < period && now[i] != s.given[i] && !s.Box.Contains(at) {
				return false
			}
		}
		back := s.Move.X*t%period == 0 && s.Move.Y*t%period == 0 && s.isMoved(first, now, board.Point{X: s.Move.X * t / period, Y: s.Move.Y * t / period})
		if back || t == period {
			return back && t == period && slices.Max(first) > 0
		}
	}
}

func (s *sandbox) isSymmetric(cells []uint8) bool {
	for _, o := range s.Symmetry {
		for i, at := range s.places {
			x, y := at.X-s.Box.Min.X, at.Y-s.Box.Min.Y
			if o&board.Transpose != 0 {
				x, y = y, x
			}
			if o&board.MirrorX != 0 {
				x = s.Box.Width() - 1 - x
			}
			if o&board.MirrorY != 0 {
				y = s.Box.Height() - 1 - y
			}
			if s.Box.Contains(at) && cells[i] != cells[s.index[s.Box.Min.Add(board.Point{X: x, Y: y})]] {
				return false
			}
		}
	}
	return true
}

// leastByBruteForce tries every state of every unknown cell. It returns -1 if there is no answer.
func leastByBruteForce(p Problem) int {
	s, least := newSandbox(p), -1
	cells := slices.Clone(s.given)
	var try func(i, population int)
	try = func(i, population int) {
		switch {
		case least >= 0 && population >= least:
		case i == len(s.places):
			if s.isSymmetric(cells) && (p.Question == Parent && s.isParent(cells) || p.Question != Parent && s.isCycle(cells)) {
				least = population
			}
		case !p.Box.Contains(s.places[i]):
			try(i+1, population)
		case p.Unknown.Get(s.places[i]) == 0:
			try(i+1, population+int(cells[i]))
		default:
			for state := range p.World.Rule.States() {
				if cells[i] = uint8(state); state == 1 {
					try(i+1, population+1)
				} else {
					try(i+1, population)
				}
			}
		}
	}
	try(0, 0)
	return least
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// randomRule has few births and many survivals more often than not, so that answers are common.
func randomRule(random *rand.Rand) rule.Rule {
	some := func(digits string, letters bool) (text string) {
		for _, digit := range digits {
			if random.IntN(2) == 0 {
				text += string(digit)
				if letters && digit >= '2' && digit <= '6' {
					text += pick(random, "", "a", "-a", "ce", "-ik", "ain")
				}
			}
		}
		return text
	}
	table := make([]byte, 64)
	for i := range table {
		table[i] = byte(random.Uint32() & random.Uint32())
	}
	table[0] &= 0x7f // no B0
	r := simtest.Rule(pick(random,
		"B"+some("2345678", false)+"/S"+some("012345678", false), "B3"+some("45678", false)+"/S"+some("012345", false),
		"B"+some("2345", true)+"/S"+some("012345", true), "B2"+pick(random, "a", "ae", "-c", "")+"/S"+some("01", false),
		"B"+some("234", false)+"/S"+some("01234", false)+pick(random, "H", "V"), "MAP"+base64.RawStdEncoding.EncodeToString(table)))
	r, _ = r.WithDelay(pick(random, 0, 0, 1, 1, 2, 3))
	return r
}

// driftingRule nearly always copies the neighbour that lies against a move, and so has small ships.
func driftingRule(random *rand.Rand, move board.Point, delay int) rule.Rule {
	table, behind := make([]byte, 64), 4+max(-1, min(1, move.X))+3*max(-1, min(1, move.Y))
	for block := 1; block < 512; block++ {
		if (block>>behind&1 != 0) != (random.IntN(6) == 0) {
			table[block/8] |= 0x80 >> (block % 8)
		}
	}
	r, _ := simtest.Rule("MAP" + base64.RawStdEncoding.EncodeToString(table)).WithDelay(delay)
	return r
}

// randomProblem has at most about 4,000 ways to fill its box.
func randomProblem(t *testing.T, random *rand.Rand, q Question) Problem {
	r := randomRule(random)
	most := int64(math.Log(4100) / math.Log(float64(r.States())))
	width := 2 + random.Int64N(min(3, most/2-1))
	p := Problem{World: sim.World{Rule: r}, Box: board.Centred(width, min(4, most/width)), Question: q, Generations: 1}
	if q != Ship && random.IntN(4) == 0 {
		p.World.Grid = simtest.Grid(pick(random, "T4,4", "P4,5", "K5*,4", "T5+1,4", "C4,4", "S4"))
	}
	p.Unknown = board.Solid(p.Box, 1)
	if q != Parent && random.IntN(3) == 0 { // some cells are known
		p.Unknown = simtest.Soup(random, p.Box, 0.8, 2)
		p.World.Board = simtest.Soup(random, p.Box, 0.5, 2).Minus(p.Unknown)
	}
	if q != Ship && random.IntN(4) == 0 { // there are cells around the box
		p.World.Board = p.World.Board.Or(simtest.Soup(random, p.Box.Grow(2).Intersect(p.World.Extent()), 0.08, 2).Clear(p.Box))
	}
	if symmetry := pick(random, board.MirrorX, board.MirrorY, board.HalfTurn, board.Transpose); random.IntN(4) == 0 {
		p.Symmetry = []board.Orientation{symmetry}
	}
	switch q {
	case Still:
	case Oscillator:
		p.Generations = pick(random, 2, 2+r.Delay(), 2+2*r.Delay(), 4, 6)
	case Ship:
		p.Generations, p.Move = pick(random, 1+r.Delay(), 1+r.Delay(), 2+r.Delay(), 4), pick(random, board.Point{X: 1}, board.Point{Y: -1}, board.Point{X: 1, Y: 1}, board.Point{Y: 2})
		if random.IntN(4) > 0 {
			p.World.Rule, p.Generations = driftingRule(random, p.Move, r.Delay()), (1+r.Delay())*int(max(1, p.Move.Y))
		}
	case Parent:
		p.Generations, p.Open = pick(random, 1, 1, 2), random.IntN(3) == 0
		p.World.Board = p.World.Board.Or(simtest.Soup(random, p.Box, 0.4, r.States()))
		if random.IntN(3) > 0 {
			var err error
			if p.World, err = sim.Advance(t.Context(), p.World, int64(p.Generations)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return p
}

// In so small a box the sweep would always win, so each method that can prove is also run alone.
func TestEveryVerdictAgreesWithBruteForce(t *testing.T) {
	cases := 70
	if testing.Short() {
		cases = 4
	}
	engine := newEngine(t)
	for seed, q := range []Question{Still, Parent, Oscillator, Ship} {
		random, seen := simtest.Seeded(seed), map[string]int{}
		for range cases {
			p := randomProblem(t, random, q)
			if p.Check() != nil {
				continue
			}
			l, err := newLaw(t.Context(), p, engine)
			if err != nil { // the rule lacks the symmetry
				continue
			}
			want := leastByBruteForce(p)
			seen[fmt.Sprint(want >= 0, p.World.Rule.Delay() > 0)]++
			for _, p.Least = range []bool{false, true} {
				n, err := newNetwork(t.Context(), p, l, engine)
				if err != nil {
					t.Fatal(err)
				}
				for _, methods := range []string{"sweep", "deduce", "all"} {
					r := newRace(p, n, engine, plenty)
					r.run(t.Context(), map[string][]method{"sweep": {r.sweep}, "deduce": {r.deduce}, "all": {r.guess, r.shrink, r.deduce, r.sweep}}[methods]...)
					k := known{fmt.Sprintf("%s on %+v\n%s", methods, p, Template{p.Box.Grow(2), p.World.Board, p.Unknown}), p, Found, want}
					if want < 0 {
						k.verdict = None
					} else if p.Least {
						k.verdict = Least
					}
					k.check(t, r.best, r.failure)
				}
			}
		}
		if len(seen) < 4 && !testing.Short() {
			t.Errorf("%s: want cases with an answer and without, and with a delay and without; got %v", q, seen)
		}
	}
}
