package identify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A soup's budget is in generations and cells, never in time, so that the answer
// does not depend on the machine.
const (
	soupGenerations = 1 << 17
	soupCells       = 10_000 // and ten times the soup's area
	keptSeeds       = 10
)

// Soups is a run of random boards. Soup i, counted from 0, has the cells of
// Soup(Seed+i) that fit the grid.
type Soups struct {
	World         sim.World // gives the rule, with its delay, and the grid
	Width, Height int64
	Density       float64
	Seed          uint64
	Count         int64
	Symmetry      string // one of Symmetries, or empty for none
	Memory        int64  // in bytes, for all cores together; sim.DefaultMemory by default

	// Progress, if set, is called after each soup, by one goroutine at a time.
	Progress func(done int64)
}

// Soup returns the soup of a seed. With no Symmetry that is
// board.Random(board.Centred(Width, Height), Density, seed). With one, a random part of
// that size is turned or mirrored about the centre of the plane.
func (s Soups) Soup(seed uint64) (board.Board, error) {
	symmetry, err := symmetryNamed(s.Symmetry)
	if err != nil {
		return board.Board{}, err
	}
	return symmetry.soup(s.Width, s.Height, s.Density, seed)
}

// A Harvest is what some soups left.
type Harvest struct {
	Census []Tally // commonest first, with a Seed and no Places
	Done   int64
	// Unsettled counts the soups that grew, or were still active at the end of their
	// budget. They add nothing to the Census.
	Unsettled      int64
	UnsettledSeeds []uint64 // the first few
}

// Run runs the soups on every core, and gives the same answer on any number of
// them. If ctx ends it returns its error, with the soups that were done.
func (s Soups) Run(ctx context.Context) (Harvest, error) {
	switch {
	case s.World.Rule.Family() == rule.Ant:
		return Harvest{}, errors.New("an ant leaves no objects to count; soups need a rule such as B3/S23")
	case !isSeparable(s.World.Rule):
		return Harvest{}, fmt.Errorf("soups cannot be taken apart on triangles, or at a range above %d", longestSeparableReach)
	case s.Width < 1 || s.Height < 1:
		return Harvest{}, fmt.Errorf("soup size %dx%d: each side must be at least 1", s.Width, s.Height)
	case s.Count < 0:
		return Harvest{}, fmt.Errorf("%d soups: the count cannot be negative", s.Count)
	}
	if _, err := symmetryNamed(s.Symmetry); err != nil {
		return Harvest{}, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	b := soupRun{soups: s, tallies: talliesByCode{}}
	var workers sync.WaitGroup
	cores := min(int64(runtime.GOMAXPROCS(0)), s.Count)
	for range cores {
		workers.Go(func() {
			if err := b.work(ctx, s.memory(cores)); err != nil {
				stop(err)
			}
		})
	}
	workers.Wait()
	b.Census = b.tallies.commonestFirst()
	return b.Harvest, context.Cause(ctx)
}

// memory returns each core's share. Little that one soup leaves in a cache is of use
// to the next, so a long run should not fill all that it may.
func (s Soups) memory(cores int64) int64 {
	const least, perCell = 128 << 20, 1 << 10
	total := cmp.Or(s.Memory, sim.DefaultMemory())
	return int64(min(float64(total/cores), least+perCell*float64(s.Width)*float64(s.Height)))
}

func (s Soups) newIdentifier(memory int64) *Identifier {
	id := NewIdentifier(Budget{Generations: soupGenerations, Cells: soupCells + 10*s.Width*s.Height, Memory: memory})
	id.schedule = schedule{firstRound: 256, effort: 0.5} // few soups have a long period, and those can wait
	return id
}

// A soupRun hands out soups and gathers their objects.
type soupRun struct {
	soups Soups
	next  atomic.Int64

	mu sync.Mutex
	Harvest
	tallies talliesByCode
}

func (b *soupRun) work(ctx context.Context, memory int64) error {
	id := b.soups.newIdentifier(memory)
	defer id.Close()
	quick := newQuickAsh(id, b.soups.World, memory/8)
	for i := b.next.Add(1) - 1; i < b.soups.Count; i = b.next.Add(1) - 1 {
		seed := b.soups.Seed + uint64(i)
		cells, err := b.soups.Soup(seed)
		if err != nil {
			return err
		}
		w, _ := sim.World{Board: cells, Rule: b.soups.World.Rule}.WithGrid(b.soups.World.Grid)
		codes, settled, err := id.ash(ctx, quick, w)
		if err != nil {
			return err
		}
		b.gather(seed, codes, settled)
	}
	return nil
}

// ash returns the apgcode of each object that w leaves, and whether it settles. It
// tries the short cut first, if there is one.
func (id *Identifier) ash(ctx context.Context, quick *quickAsh, w sim.World) ([]string, bool, error) {
	f := finding{kind: Unknown}
	var err error
	if quick != nil {
		f, err = quick.run(ctx, w)
	}
	if err == nil && f.kind == Unknown {
		f, err = id.run(ctx, w)
	}
	if err != nil || f.kind != Settles {
		return nil, f.kind == Dies, err
	}
	objects, err := id.objects(ctx, f, f.at)
	codes := make([]string, len(objects))
	for i := 0; i < len(objects) && err == nil; i++ {
		codes[i], err = objects[i].apgcode(ctx)
	}
	return codes, objects != nil, err
}

func (b *soupRun) gather(seed uint64, codes []string, settled bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	// Seeds may wrap round, so they are ordered by their distance from the first.
	precedes := func(other uint64) bool { return seed-b.soups.Seed < other-b.soups.Seed }
	for _, code := range codes {
		t := b.tallies.tally(code)
		t.Count++
		if t.Count == 1 || precedes(t.Seed) {
			t.Seed = seed
		}
	}
	if !settled {
		at := slices.IndexFunc(b.UnsettledSeeds, precedes)
		if at < 0 {
			at = len(b.UnsettledSeeds)
		}
		b.Unsettled++
		b.UnsettledSeeds = slices.Insert(b.UnsettledSeeds, at, seed)[:min(b.Unsettled, keptSeeds)]
	}
	b.Done++
	if b.soups.Progress != nil {
		b.soups.Progress(b.Done)
	}
}
