package source_test

import (
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"vie/formats/internal/input/source"
	"vie/sim/simtest"
)

func TestLinesAreTheSameWhereverTheHeadEnds(t *testing.T) {
	simtest.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.StringMatching(`[a-zé█]{1,30}`), 1, 20).Draw(t, "lines")
		lineEnd := rapid.SampledFrom([]string{"\n", "\r\n", "\r", "\r\r\n"}).Draw(t, "line end")
		input := iotest.OneByteReader(strings.NewReader(strings.Join(want, lineEnd)))
		text, err := source.New(input, rapid.IntRange(1, 300).Draw(t, "head"), 1000)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for line := range text.Lines(0) {
			got = append(got, string(line.Raw))
			number, _ := text.LineNumber(line.At)
			if number != len(got) {
				t.Fatalf("line %d is numbered %d", len(got), number)
			}
		}
		if !slices.Equal(got, want) || text.Err() != nil {
			t.Fatalf("the lines are %q, with the error %v", got, text.Err())
		}
	})
}

func TestNoMoreIsHeldThanTheLimit(t *testing.T) {
	if _, err := source.New(strings.NewReader(strings.Repeat("o", 2000)), 10, 1000); err == nil || !strings.Contains(err.Error(), "--memory") {
		t.Errorf("a long line gives %v", err)
	}
	text, err := source.New(strings.NewReader(strings.Repeat("o\n", 1000)), 10, 1000)
	if err != nil || text.IsWhole() || text.LoadAll() == nil {
		t.Errorf("a long file is held whole, or gives %v", err)
	}
}
