package hashlife

import (
	"testing"

	"vie/sim/board"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

func TestOnlyEasyStepsAreKeptFromFillingTheStore(t *testing.T) {
	const limit = easyShare << 19
	run := func(easy bool) (cells board.Board, peak int64) {
		e := New(rule.Life(), bitcells.Best(), limit)
		defer e.Close()
		soup, _ := board.Random(board.Centred(64, 64), 0.5, 1)
		err := e.Load(t.Context(), soup, 0)
		for err == nil && e.generation < 100_000 {
			_, err = e.Advance(t.Context(), 125)
			e.Tidy(easy)
			peak = max(peak, e.bytes())
		}
		if err == nil {
			cells, err = e.Board(t.Context())
		}
		if err != nil {
			t.Fatal(err)
		}
		return cells, peak
	}
	tidied, small := run(true)
	kept, large := run(false)
	if !tidied.Equal(kept) || small > 2*limit/easyShare || large < 4*small {
		t.Errorf("%v cells in %d bytes when easy, and %v in %d when hard", tidied.Alive(), small, kept.Alive(), large)
	}
}
