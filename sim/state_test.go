package sim

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"vie/sim/board"
	"vie/sim/simtest"
)

func openState(t testing.TB, w World, o Options) *State {
	s := NewState(Document{World: w}, o)
	t.Cleanup(s.Close)
	return s
}

func await(t rapid.TB, s *State, what string, holds func(Snapshot) bool) Snapshot {
	t.Helper()
	changes, stop := s.Watch()
	defer stop()
	for giveUp := time.After(time.Minute); ; {
		snapshot := s.Snapshot()
		if holds(snapshot) {
			return snapshot
		}
		select {
		case <-changes:
		case <-giveUp:
			t.Fatalf("never saw %s; the fate is %+v", what, s.Snapshot().Fate)
		}
	}
}

func arrive(t rapid.TB, s *State, err error) World {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return await(t, s, "the arrival", func(s Snapshot) bool { return !s.Travelling }).World
}

func toggle(s *State, c Change, p board.Point) {
	_ = s.Edit(c, func(w World) (World, error) {
		w.Board = w.Board.Set(p, 1-min(1, w.Board.Get(p)))
		return w, nil
	})
}

func TestSteppingBackAfterALeapIsExact(t *testing.T) {
	s := openState(t, lifeWorld(rPentomino), Options{})
	got := arrive(t, s, s.GoTo("", 1103)).Board.Alive()
	if got != board.CountOf(116) {
		t.Errorf("%v cells at 1103", got)
	}
	got = arrive(t, s, s.Step("", -1)).Board.Alive()
	if got != board.CountOf(118) {
		t.Errorf("%v cells at 1102", got)
	}
	arrive(t, s, s.GoTo("", 1<<40))
	back, want := arrive(t, s, s.Step("", -1)), mustAdvance(t, lifeWorld(rPentomino), 1<<40-1)
	if !back.SameCells(want) || back.Sample() != want.Sample() {
		t.Errorf("%+v, want %+v", back.Sample(), want.Sample())
	}
	toggle(s, Change{}, pt(0, 0))
	err := s.Step("", -1)
	if !errors.As(err, new(beforeOriginError)) {
		t.Errorf("stepping back past an edit: %v", err)
	}
	s.Reset("")
	if !s.Snapshot().World.SameCells(lifeWorld(rPentomino)) {
		t.Error("reset did not bring back the start")
	}
}

func TestALeapReportsTheExactFate(t *testing.T) {
	for name, c := range map[string]struct {
		picture, grid string
		want          Fate
	}{
		"diehard":           {"......O. OO...... .O...OOO", "", Fate{Outcome: Died, Since: 130}},
		"a row of four":     {"OOOO", "", Fate{Outcome: Still, Since: 2, Period: 1}},
		"the T-tetromino":   {"OOO .O.", "", Fate{Outcome: Cycle, Since: 9, Period: 2}},
		"a glider on torus": {glider, "torus:8x6", Fate{Outcome: Cycle, Period: 96}},
	} {
		t.Run(name, func(t *testing.T) {
			w := lifeWorld(c.picture)
			w.Grid = simtest.Grid(c.grid)
			s := openState(t, w, Options{})
			arrive(t, s, s.GoTo("", 9600))
			arrive(t, s, s.GoTo("", 19200))
			await(t, s, fmt.Sprintf("%+v", c.want), func(s Snapshot) bool { return s.Fate == c.want })
		})
	}
}

func TestARunPausesWhereTheBoardSettles(t *testing.T) {
	s := openState(t, lifeWorld("......O. OO...... .O...OOO"), Options{})
	s.SetPauseOnSettle(true)
	s.SetSpeed(FlatOut)
	s.Run("", true)
	got := await(t, s, "a pause", func(s Snapshot) bool { return !s.Running && !s.Travelling })
	if got.World.Generation != 130 {
		t.Errorf("paused at %d", got.World.Generation)
	}
}

func TestARunKeepsItsSpeedAndIsUndoneAsOne(t *testing.T) {
	for speed, want := range map[Speed]int64{0.25: 3, 10: 100, 60: 600, 1000: 10_000} {
		synctest.Test(t, func(t *testing.T) {
			s := openState(t, lifeWorld(glider), Options{})
			s.SetSpeed(speed)
			s.Run("", true)
			time.Sleep(9990 * time.Millisecond) // on the test's own clock
			got := s.Snapshot().World.Generation
			if got > want || got < want*99/100 {
				t.Errorf("%d generations at speed %v", got, speed)
			}
			label, _ := s.Undo("")
			if label != "run" || s.Snapshot().World.Generation != 0 || s.Snapshot().Running {
				t.Errorf("undid %q, to generation %d", label, s.Snapshot().World.Generation)
			}
		})
	}
}

func TestNoEditIsLostWhileRunningFlatOut(t *testing.T) {
	s := openState(t, NewWorld(), Options{})
	s.SetSpeed(FlatOut)
	s.Run("", true)
	var editors sync.WaitGroup
	for row := range int64(3) {
		editors.Go(func() {
			for x := range int64(50) {
				_ = s.Edit(Change{}, func(w World) (World, error) {
					w.Board = w.Board.Or(board.Solid(board.Centred(2, 2).Shift(pt(5*x, 5*row)), 1))
					return w, nil
				})
			}
		})
	}
	editors.Wait()
	edited := s.Snapshot().World.Generation
	got := await(t, s, "the run going on", func(s Snapshot) bool { return s.World.Generation > edited }).World.Board.Alive()
	if got != board.CountOf(600) {
		t.Errorf("%v cells in 150 blocks", got)
	}
}

func TestPauseAndEditsCancelAStepThatWouldNeverEnd(t *testing.T) {
	w := lifeWorld(rPentomino).WithRule(simtest.Rule("B34/S34"))
	w.Board, _ = board.Random(board.Centred(64, 64), 0.5, 1)
	s := openState(t, w, Options{})
	for _, interrupt := range []func(){func() { s.Run("", false) }, func() { toggle(s, Change{}, pt(0, 0)) }} {
		err := s.GoTo("", 1<<50)
		if err != nil || !s.Snapshot().Travelling {
			t.Fatal("it is not under way:", err)
		}
		interrupt()
		if s.Snapshot().Travelling {
			t.Error("it is still under way")
		}
	}
	got := arrive(t, s, s.Step("", 1)).Generation
	if got != 1 {
		t.Errorf("at generation %d", got)
	}
}

func TestUndoAndRedoRetraceAnyActions(t *testing.T) {
	same := func(a, b Snapshot) bool {
		return a.World.SameCells(b.World) && a.World.Sample() == b.World.Sample() && a.World.Rule == b.World.Rule && a.World.Grid == b.World.Grid && a.Info.Equal(b.Info)
	}
	simtest.Check(t, func(t *rapid.T) {
		s := NewState(Document{World: lifeWorld(rPentomino)}, Options{})
		defer s.Close()
		first := s.Snapshot()
		edit := func(change func(World) World) {
			_ = s.Edit(Change{}, func(w World) (World, error) { return change(w), nil })
		}
		small := rapid.Int64Range(-3, 9)
		t.Repeat(map[string]func(*rapid.T){
			"toggle": func(t *rapid.T) {
				toggle(s, Change{Stroke: rapid.Uint64Max(1).Draw(t, "stroke")}, pt(small.Draw(t, "x"), small.Draw(t, "y")))
			},
			"rule": func(t *rapid.T) { r := simtest.AnyRule(t); edit(func(w World) World { return w.WithRule(r) }) },
			"grid": func(t *rapid.T) {
				g := simtest.AnyFiniteGrid(t, 12)
				edit(func(w World) World { w.Grid = g; return w })
			},
			"step":  func(t *rapid.T) { _ = s.Step("", small.Draw(t, "by")); arrive(t, s, nil) },
			"name":  func(t *rapid.T) { s.SetInfo(Change{}, Info{Name: rapid.String().Draw(t, "name")}) },
			"reset": func(*rapid.T) { s.Reset("") },
			"undo":  func(*rapid.T) { s.Undo("") },
		})
		last, undone := s.Snapshot(), 0
		for ; ; undone++ {
			_, moved := s.Undo("")
			if !moved {
				break
			}
		}
		if !same(s.Snapshot(), first) {
			t.Fatal("undoing all did not give the first state")
		}
		for range undone {
			s.Redo("")
		}
		if !same(s.Snapshot(), last) {
			t.Fatal("redoing all did not give the last state")
		}
	})
}

func TestHistoryThinsWithinItsBudgetAndKeepsBothEnds(t *testing.T) {
	s := openState(t, NewWorld(), Options{Budget: NewBudget(1 << 20)})
	for x := range int64(2000) {
		toggle(s, Change{}, pt(x, 0))
	}
	if s.history.total > 1<<20/8 {
		t.Errorf("the history weighs %d", s.history.total)
	}
	s.Undo("")
	if s.Snapshot().World.Board.Alive() != board.CountOf(1999) {
		t.Error("the last toggle was not undone alone")
	}
	for moved := true; moved; {
		_, moved = s.Undo("")
	}
	if !s.Snapshot().World.Board.IsEmpty() {
		t.Error("the first state is gone")
	}
}

func TestSamplesSpanTheWholeRunInBoundedMemory(t *testing.T) {
	var samples []Sample
	for g := range int64(100_000) {
		samples = withSample(samples, Sample{Generation: g})
	}
	if len(samples) > maxSamples || samples[0].Generation != 0 || samples[len(samples)-recentSamples].Generation != 100_000-recentSamples {
		t.Errorf("%d samples from generation %d", len(samples), samples[0].Generation)
	}
	for i := 1; i < len(samples); i++ {
		gap := samples[i].Generation - samples[i-1].Generation
		if gap > 300 {
			t.Fatalf("a gap of %d", gap)
		}
	}
}

func BenchmarkToggleAndUndoAmongAMillionCells(b *testing.B) {
	w := NewWorld()
	w.Board, _ = board.Random(board.Centred(1415, 1415), 0.5, 1)
	s := openState(b, w, Options{})
	for b.Loop() {
		toggle(s, Change{}, pt(3, 4))
		s.Undo("")
	}
}

func BenchmarkAntWalker(b *testing.B) {
	const steps = 50_000_000
	for b.Loop() {
		mustAdvance(b, NewWorld().WithRule(simtest.Rule("ant:RLR")), steps)
	}
	b.ReportMetric(float64(b.N)*steps/1e6/b.Elapsed().Seconds(), "Msteps/s")
}

func BenchmarkAntLeapTo2Pow40(b *testing.B) {
	for b.Loop() {
		mustAdvance(b, NewWorld().WithRule(simtest.Rule("ant:RL")), 1<<40)
	}
}
