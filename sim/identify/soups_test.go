package identify_test

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
)

func soups(rule, grid string, count int64) identify.Soups {
	return identify.Soups{World: world(rule, grid, ""), Width: 16, Height: 16, Density: 0.5, Seed: 1, Count: count}
}

func harvest(t testing.TB, s identify.Soups) identify.Harvest {
	t.Helper()
	h, err := s.Run(t.Context())
	if err != nil || h.Done != s.Count {
		t.Fatalf("%d of %d soups done: %v", h.Done, s.Count, err)
	}
	return h
}

func TestCommonestObjectsOfLife(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs 2,000 soups")
	}
	h := harvest(t, soups("Life", "infinite", 2000))
	for i, want := range []string{"xs4_33", "xp2_7", "xs6_696", "xq4_153"} {
		got := h.Census[i].Apgcode
		if got != want {
			t.Errorf("object %d is %s, want %s", i+1, got, want)
		}
	}
	if h.Unsettled > 2 {
		t.Errorf("%d soups did not settle: %v", h.Unsettled, h.UnsettledSeeds)
	}
}

func TestSeedOfATallyReproducesItsObject(t *testing.T) {
	for _, s := range []identify.Soups{soups("Life", "infinite", 20), soups("Life", "torus:24x24", 20)} {
		for _, tally := range harvest(t, s).Census {
			w := s.World
			w.Board, _ = board.Random(board.Centred(16, 16), 0.5, tally.Seed)
			if !slices.ContainsFunc(identified(t, w).Census, func(found identify.Tally) bool { return found.Apgcode == tally.Apgcode }) {
				t.Errorf("on %s, seed %d does not give %s", w.Grid, tally.Seed, tally.Apgcode)
			}
		}
	}
}

func TestHarvestIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s := soups("Life", "infinite", 40)
	alone := harvest(t, s)
	runtime.GOMAXPROCS(5)
	together := harvest(t, s)
	if !reflect.DeepEqual(alone, together) {
		t.Errorf("one core gave %v, and five %v", alone, together)
	}
}

func TestExplosiveSoupsAreUnsettled(t *testing.T) {
	h := harvest(t, soups("B2/S23", "infinite", 12))
	want := []uint64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	if h.Unsettled != 12 || h.Census != nil || !slices.Equal(h.UnsettledSeeds, want) {
		t.Errorf("got %+v", h)
	}
}

func TestCancelledSoupsKeepWhatWasDone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := soups("Life", "infinite", 1<<40)
	s.Progress = func(done int64) {
		if done == 5 {
			cancel()
		}
	}
	h, err := s.Run(ctx)
	if !errors.Is(err, context.Canceled) || h.Done < 5 || len(h.Census) == 0 {
		t.Errorf("%d done, %d tallies, error %v", h.Done, len(h.Census), err)
	}
}

func TestSoupsThatMakeNoSense(t *testing.T) {
	for name, spoil := range map[string]func(*identify.Soups){
		"an ant":           func(s *identify.Soups) { s.World = world("ant:RL", "infinite", "") },
		"no width":         func(s *identify.Soups) { s.Width = 0 },
		"too dense":        func(s *identify.Soups) { s.Density = 2 },
		"no such symmetry": func(s *identify.Soups) { s.Symmetry = "C3" },
		"minus three":      func(s *identify.Soups) { s.Count = -3 },
	} {
		s := soups("Life", "infinite", 3)
		spoil(&s)
		_, err := s.Run(t.Context())
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

// Run it with -cpu 1 for the rate on one core.
func BenchmarkSoups(b *testing.B) {
	s := identify.Soups{World: sim.NewWorld(), Width: 16, Height: 16, Density: 0.5, Count: 500}
	for b.Loop() {
		harvest(b, s)
		s.Seed += uint64(s.Count)
	}
	b.ReportMetric(float64(s.Seed)/b.Elapsed().Seconds(), "soups/s")
}
