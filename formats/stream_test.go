package formats_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func writtenFormats() []formats.Format {
	return []formats.Format{formats.JSON, formats.Macrocell, formats.RLE, formats.Plaintext, formats.Life106}
}

// Each file is longer than the 16 MiB that a reader holds, and the limit is near the board's size.
func TestALargeFileOpensUnderTheLimitThatItWasWrittenUnder(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes and reads 100 MB")
	}
	t.Parallel()
	const memory = 16 << 20
	for f, side := range map[formats.Format]int64{
		formats.JSON: 4000, formats.Macrocell: 4000, formats.RLE: 4800, formats.Plaintext: 4200, formats.Life106: 2000,
	} {
		p := formats.Pattern{World: soup(t, side)}
		var file bytes.Buffer
		if _, err := formats.Encode(t.Context(), &file, p, f, memory); err != nil || file.Len() <= 16<<20 {
			t.Fatalf("%s has %d bytes, with the error %v", f, file.Len(), err)
		}
		got, report, err := formats.Decode(t.Context(), &file, formats.Options{Memory: memory})
		if err != nil || len(report.Warnings) > 0 || !sameWorld(got.World, heldBy(f, p.World)) {
			t.Errorf("%s does not come back: %v, %q", f, err, report.Warnings)
		}
	}
}

// anyHeavyBoard returns a board whose size in memory has little to do with its cells:
// dense or scattered, and with or without shared copies.
func anyHeavyBoard(t *rapid.T, states int) board.Board {
	side := rapid.Int64Range(1, 70).Draw(t, "side")
	b := simtest.AnyBoard(t, board.Centred(side, side), states)
	for range rapid.IntRange(0, 5).Draw(t, "doublings") {
		distance := int64(1) << rapid.IntRange(8, 40).Draw(t, "distance")
		moved, _ := b.Shift(at(distance, rapid.SampledFrom([]int64{0, 1, 32, distance}).Draw(t, "down")))
		b = b.Or(moved.Minus(b))
	}
	return b
}

func TestWhatIsWrittenUnderALimitOpensUnderIt(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		w := sim.World{Rule: simtest.Rule(rapid.SampledFrom([]string{"Life", "/2/3", "/2/200"}).Draw(t, "rule"))}
		w.Board = anyHeavyBoard(t, w.Rule.States())
		memory := 1 + w.Board.Weight(board.Board{})*rapid.Int64Range(10, 60).Draw(t, "tenths")/10
		f := rapid.SampledFrom(writtenFormats()).Draw(t, "format")
		bounds, _ := w.Bounds()
		if f == formats.Plaintext && bounds.Area().Float() > 1e5 {
			f = formats.JSON
		}
		var file bytes.Buffer
		_, err := formats.Encode(t.Context(), &file, formats.Pattern{World: w}, f, memory)
		if err != nil {
			holdsAnyBoard := f == formats.JSON || f == formats.Macrocell
			if holdsAnyBoard || file.Len() > 0 || !strings.Contains(err.Error(), "macrocell") {
				t.Fatalf("after %d bytes: %v", file.Len(), err)
			}
			return
		}
		got, _, err := formats.Decode(t.Context(), &file, formats.Options{Memory: memory})
		if err != nil || !sameWorld(got.World, heldBy(f, w)) {
			t.Fatalf("it does not come back under %d bytes: %v", memory, err)
		}
	})
}

func TestABoardAboveTheLimitIsStillSavedAndSaysWhatItNeeds(t *testing.T) {
	lost, err := formats.Encode(t.Context(), io.Discard, formats.Pattern{World: soup(t, 2000)}, formats.JSON, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	wantSaid(t, lost, "--memory 2MiB")
}

// A canceller cancels at its first read or write, and counts the bytes that pass.
type canceller struct {
	io.Reader
	cancel context.CancelFunc
	passed int
}

func (c *canceller) Write(p []byte) (int, error) {
	c.cancel()
	c.passed += len(p)
	return len(p), nil
}

func (c *canceller) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	_, _ = c.Write(p[:n])
	return n, err
}

func TestCancellingStopsWritingAndReadingAtOnce(t *testing.T) {
	const oneBuffer = 128 << 10
	p := formats.Pattern{World: soup(t, 700)}
	for _, f := range writtenFormats() {
		ctx, cancel := context.WithCancel(t.Context())
		out := &canceller{cancel: cancel}
		_, err := formats.Encode(ctx, gzip.NewWriter(out), p, f, 0)
		if !errors.Is(err, context.Canceled) || out.passed > oneBuffer/4 {
			t.Errorf("writing %s ends after %d bytes of gzip, with %v", f, out.passed, err)
		}
		ctx, cancel = context.WithCancel(t.Context())
		in := &canceller{Reader: strings.NewReader(encode(t, p, f)), cancel: cancel}
		_, _, err = formats.Decode(ctx, in, formats.Options{})
		if !errors.Is(err, context.Canceled) || in.passed > oneBuffer {
			t.Errorf("reading %s ends after %d bytes, with %v", f, in.passed, err)
		}
	}
}

func TestASaveThatAnotherProgramRewroteOpens(t *testing.T) {
	const sorted = `{"macrocell":"[M2] (vie, 2 nodes)\u000a**$\r\n4 0 0 0 1\n#C a \"b\" \/ é\n","states":null,"version":1,"format":"vie"}`
	p, report := decode(t, sorted, formats.Options{})
	wantPicture(t, p.World.Board, "OO")
	wantSaid(t, report.Warnings, "")
}
