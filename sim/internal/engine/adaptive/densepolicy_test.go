package adaptive

import (
	"context"
	"errors"
	"strings"
	"testing"

	"vie/sim/board"
	"vie/sim/internal/engine/dense"
	"vie/sim/internal/engine/hashlife"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
	"vie/sim/simtest"
)

const plenty = 256 << 20

type stepping interface {
	Load(ctx context.Context, b board.Board, generation int64) error
	Advance(ctx context.Context, n int64) (int64, error)
	Board(ctx context.Context) (board.Board, error)
	Close()
}

// runAll advances an engine, at most stride generations at a time, and calls each in between.
func runAll(t *testing.T, e stepping, start board.Board, n, stride int64, each func()) board.Board {
	t.Helper()
	defer e.Close()
	if err := e.Load(t.Context(), start, 0); err != nil {
		t.Fatal(err)
	}
	for n > 0 {
		done, err := e.Advance(t.Context(), min(n, stride))
		if err != nil {
			t.Fatal(err)
		}
		n -= done
		each()
	}
	end, err := e.Board(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return end
}

// newEngine prices the work alike on every machine, so that it makes the same choices.
func newEngine(r rule.Rule, g rule.Grid, memory int64) *Engine {
	e := Bits(r, g, bitcells.Best(), memory, 2)
	e.policy.(*densePolicy).costs = costsOf(r, g, bitcells.AVX512, 1)
	return e
}

func soup(side int64, density float64) board.Board {
	b, _ := board.Random(board.Centred(side, side), density, 1)
	return b
}

func TestTheEngineChangesWithWhatTheBoardIsDoing(t *testing.T) {
	glider := simtest.Board(".O. ..O OOO")
	farSoup, _ := soup(300, 0.5).Shift(board.Point{X: 1<<40 + 7, Y: -1 << 33})
	for _, c := range []struct {
		name, rule, grid string
		start            board.Board
		generations      int64
		want             string // the engines, in turn
	}{
		{"a glider in a large space", "B3/S23", "T2048,2048", glider, 300, "hashed"},
		{"chaos all over", "B34/S34", "T500,500", soup(500, 0.5), 1500, "dense"},
		{"a soup that burns out", "B3/S23", "P900,900", soup(900, 0.04), 9000, "dense hashed"},
		{"chaos that spreads over a grid", "B2/S3", "K500*,400", soup(8, 0.5), 900, "hashed dense"},
		{"an explosion far out on the plane", "B34/S34", "", farSoup, 500, "hashed dense"},
		{"a blob that blinks as it grows", "B017/S1", "", soup(300, 0.5), 501, "hashed dense"},
		{"a soup that settles on the plane", "B3/S23", "", soup(500, 0.5), 8000, "dense hashed"},
		{"a thin soup that flares up and settles", "B3/S23", "", soup(500, 0.14), 8000, "hashed dense hashed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, g := simtest.Rule(c.rule), simtest.Grid(c.grid)
			e := newEngine(r, g, plenty)
			var used []string
			got := runAll(t, e, c.start, c.generations, c.generations, func() {
				name := "hashed"
				if e.policy.hashLife() == nil {
					name = "dense"
				}
				if len(used) == 0 || used[len(used)-1] != name {
					used = append(used, name)
				}
			})
			if strings.Join(used, " ") != c.want {
				t.Errorf("it used %v, want %s", used, c.want)
			}
			var plain stepping = hashlife.New(r, bitcells.Best(), plenty)
			if c.grid != "" {
				plain = dense.New(r, g, bitcells.Best(), 1)
			}
			want := runAll(t, plain, c.start, c.generations, c.generations, func() {})
			if !got.Equal(want) || got.IsEmpty() {
				t.Errorf("%v cells, and one engine alone has %v", got.Occupied(), want.Occupied())
			}
		})
	}
}

func TestAshOnASmallGridIsSkippedToTheRightPhase(t *testing.T) {
	r, g, start := rule.Life(), simtest.Grid("P60,60"), soup(60, 0.4)
	calls := 0
	got := runAll(t, newEngine(r, g, plenty), start, 1<<50+5, 1<<60, func() {
		calls++
		if calls > 1000 {
			t.Fatal("it is stepping through the ash")
		}
	})
	near := func(n int64) board.Board {
		return runAll(t, dense.New(r, g, bitcells.Best(), 1), start, n, n, func() {})
	}
	if !got.Equal(near(6000+(1<<50+5)%12)) || got.Equal(near(6000)) {
		t.Errorf("it ended as\n%s", simtest.Picture(got))
	}
}

func TestLeapsGrowUnderARuleThatAlternatesHoweverManyGenerationsAreLeft(t *testing.T) {
	for _, generations := range []int64{1 << 40, 1<<40 - 1} {
		calls := 0
		runAll(t, newEngine(simtest.Rule("B013/S01"), rule.Grid{}, plenty), soup(16, 0.5), generations, generations, func() {
			calls++
			if calls > 1000 {
				t.Fatalf("%d generations are taken in short leaps", generations)
			}
		})
	}
}

func TestAnEditBeyondTheDenseRectangleIsKept(t *testing.T) {
	r := simtest.Rule("B34/S34")
	e := newEngine(r, rule.Grid{}, plenty)
	err := e.Load(t.Context(), soup(400, 0.5), 0)
	for err == nil && e.policy.hashLife() != nil {
		_, err = e.Advance(t.Context(), 64)
	}
	b, exportErr := e.Board(t.Context())
	if err != nil || exportErr != nil {
		t.Fatal(err, exportErr)
	}
	beyond, _ := soup(40, 0.5).Shift(board.Point{X: 5000})
	edited := b.Or(beyond)
	got := runAll(t, e, edited, 20, 7, func() {})
	want := runAll(t, hashlife.New(r, bitcells.Best(), plenty), edited, 20, 20, func() {})
	if !got.Equal(want) {
		t.Errorf("%v cells, want %v", got.Occupied(), want.Occupied())
	}
}

func TestOutgrowingBothEnginesIsAnErrorThatKeepsTheBoard(t *testing.T) {
	r := simtest.Rule("B2/S")
	e := newEngine(r, rule.Grid{}, 1<<20)
	defer e.Close()
	err := e.Load(t.Context(), soup(16, 0.5), 0)
	for err == nil {
		_, err = e.Advance(t.Context(), 1<<20)
	}
	got, exportErr := e.Board(t.Context())
	if !errors.Is(err, board.ErrTooLarge) || exportErr != nil {
		t.Fatal(err, exportErr)
	}
	want := runAll(t, hashlife.New(r, bitcells.Best(), plenty), soup(16, 0.5), e.generation, 1<<20, func() {})
	if !got.Equal(want) || e.generation < 200 {
		t.Errorf("%v cells at generation %d, want %v", got.Occupied(), e.generation, want.Occupied())
	}
}
