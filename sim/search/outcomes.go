package search

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
)

// An Outcome keeps so many of its collisions.
const mostExamples = 10

// A Survey is all that a ship can make of a board.
type Survey struct {
	Tried     int64
	Undecided int64     // the collisions that grew, or were still active at the end of their budget
	Outcomes  []Outcome // rarest first, and of those the ones with the fewest objects
	Window    Window
}

// An Outcome is the collisions that leave the same objects, wherever those lie.
type Outcome struct {
	Census   []identify.Tally // with no Places
	Count    int64
	Examples []Example // the earliest few
	Left     sim.World // what the first leaves: the objects that stay, or else the ships
}

func (o Outcome) objects() (count int64) {
	for _, t := range o.Census {
		count += t.Count
	}
	return count
}

// An Example is one collision.
type Example struct {
	Hit               // the ship, as it must lie on the board now
	Rewound sim.World // the ship and the board, some generations before they touch
}

// Outcomes runs each of the Collisions once, on every core, and groups them by what is
// left. It ignores the Goal, the Phases and the Orientations. Progress is told no hits.
func (q Query) Outcomes(ctx context.Context) (Survey, error) {
	j := q.newJudge(q.Memory)
	defer j.close()
	c, err := q.collide(ctx, j)
	if err != nil {
		return Survey{}, err
	}
	s := surveyor{collider: c, groups: map[string]*group{}, result: Result{Total: int64(len(c.found))}}
	if err := q.onEveryCore(ctx, s.result.Total, s.run); err != nil {
		return Survey{}, err
	}
	survey := Survey{Tried: s.result.Tried, Undecided: s.result.Undecided, Window: c.window}
	rarestFirst := func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.Count, b.Count), cmp.Compare(a.objects(), b.objects()), cmp.Compare(a.numbers[0], b.numbers[0]))
	}
	for _, g := range slices.SortedFunc(maps.Values(s.groups), rarestFirst) {
		for _, number := range g.numbers {
			hit, err1 := c.hit(ctx, c.found[number])
			rewound, err2 := c.rewound(ctx, c.found[number])
			if err := cmp.Or(err1, err2); err != nil {
				return Survey{}, err
			}
			g.Examples = append(g.Examples, Example{hit, rewound})
		}
		survey.Outcomes = append(survey.Outcomes, g.Outcome)
	}
	return survey, nil
}

// A surveyor runs the collisions by number, and gathers what they leave.
type surveyor struct {
	*collider

	mu     sync.Mutex
	groups map[string]*group // by their census, spelled out
	result Result
}

type group struct {
	Outcome
	numbers []int64 // of its first few collisions, in order
}

func (s *surveyor) run(ctx context.Context, j *judge, number int64) error {
	x := s.found[number]
	w, err := s.with(ctx, x.flight, x.last) // the sky knows this generation already, so it only reads
	if err != nil {
		return err
	}
	outcome, decided, err := j.outcomeOf(ctx, w)
	if err := unlessAtALimit(err); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.result.Tried++
	if decided && err == nil {
		s.add(number, outcome)
	} else {
		s.result.Undecided++
	}
	if s.query.Progress != nil {
		s.query.Progress(s.result)
	}
	return nil
}

func (s *surveyor) add(number int64, outcome Outcome) {
	var spelled strings.Builder
	for _, t := range outcome.Census {
		fmt.Fprintln(&spelled, t.Count, t.Apgcode)
	}
	g := s.groups[spelled.String()]
	if g == nil {
		g = &group{Outcome: outcome}
		s.groups[spelled.String()] = g
	}
	g.Count++
	rank, _ := slices.BinarySearch(g.numbers, number)
	g.numbers = slices.Insert(g.numbers, rank, number)[:min(g.Count, mostExamples)]
	if rank == 0 {
		g.Left = outcome.Left
	}
}

// outcomeOf runs a world to its end, and reports whether that is objects that can be counted.
func (j *judge) outcomeOf(ctx context.Context, w sim.World) (o Outcome, decided bool, err error) {
	ending, err := j.identifier.Ending(ctx, w)
	if err != nil || len(ending.Objects) == 0 {
		return Outcome{Left: alone(board.Board{}, w)}, ending.Kind == identify.Dies, err
	}
	if o.Census, err = j.identifier.Census(ctx, ending); err != nil {
		return o, false, err
	}
	for i := range o.Census {
		o.Census[i].Places = nil
	}
	staying := slices.DeleteFunc(slices.Clone(ending.Objects), func(o identify.Object) bool { return o.Drift() != board.Point{} })
	if len(staying) == 0 {
		staying = ending.Objects
	}
	left, err := identify.CellsAt(staying, ending.World.Generation)
	o.Left = alone(left, w)
	return o, true, err
}

// String says what has been found, as in "22 outcomes of 71 collisions".
func (s Survey) String() string {
	text := counted(int64(len(s.Outcomes)), "outcome") + " of " + counted(s.Tried, "collision")
	if s.Undecided > 0 {
		text += ", " + humanize.Comma(s.Undecided) + " undecided"
	}
	return text
}

func counted(n int64, noun string) string {
	return humanize.Comma(n) + " " + english.PluralWord(int(min(n, 2)), noun, "")
}
