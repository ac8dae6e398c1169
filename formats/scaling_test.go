package formats_test

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"vie/formats"
)

// A longText is a start, a part that is repeated, and an end.
type longText struct{ start, part, end string }

func (l longText) ofSize(bytes int) string {
	return l.start + strings.Repeat(l.part, bytes/len(l.part)) + l.end
}

func longTexts() map[string]longText {
	return map[string]longText{
		"picture":       {"", strings.Repeat("-X-", 100) + "\n", ""},
		"CSV":           {"", strings.Repeat("0,1,", 100) + "0\n", ""},
		"pairs":         {"", "12 34\n", ""},
		"JSON matrix":   {`{"grid": [`, "[" + strings.Repeat("0, 1, ", 100) + "0],\n", "[0]]}"},
		"JSON points":   {"[", `{"x": 12, "y": 34},`, `{"x": 0, "y": 0}]`},
		"JSON strings":  {"[", `"12,34",`, `"0,0"]`},
		"named columns": {"gen,x,y,note\n", "0,12,34,a\n", ""},
		"remarks":       {"", "12 34 # a cell\n", ""},
		"bullets":       {"", "- (12, 34)\n", ""},
		"open remarks":  {"[", "/* 1, ", "]"},
		"many sizes":    {`{"size": [` + strings.Repeat("1,", 50) + `1], "a": [`, `{"b": [1, 0]},`, "0]}"},
		"dblife":        {"", strings.Repeat("3.2O", 50) + "\n", ""},
		"many patterns": {"", "#N one\nx = 1, y = 1\no!\n", ""},
		"many pictures": {"", "!one\n.O\n", ""},
		"many lists":    {"[", "[[1, 0, 1]],", "[[1]]]"},
		"a list of RLE": {"", "4, B2/S, 1, 0, 1, bo$o$o$bo!\n", ""},
		"a census":      {"", "xs4_33,912\n", ""},
		"a run":         {"", "Generation 1\n.#.\n.#.\n", ""},
		"open quotes":   {"x,y\n", "1,2,\"\n", ""},
		"prose":         {"", "Some words (and more), that's all.\n", ""},
		"open brackets": {"", "(a //(b\n", ""},
		"deep brackets": {strings.Repeat("[", 30), "[1, 0, 1],", "[1]" + strings.Repeat("]", 30)},
	}
}

// allocated returns how many bytes it takes to read a text.
func allocated(text string) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _, _ = formats.Decode(context.Background(), strings.NewReader(text), formats.Options{}) // some hold no pattern
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestLittleOfALongSaveIsHeld(t *testing.T) {
	const length = 12 << 20
	p, _ := decode(t, "3o!", formats.Options{})
	text := encode(t, p, formats.JSON) + strings.Repeat("\n", length)
	taken := allocated(text)
	if taken > length/2 {
		t.Errorf("a save of %d bytes takes %.0f to read", len(text), taken)
	}
}

func TestReadingAllocatesInProportionToTheText(t *testing.T) {
	for name, text := range longTexts() {
		small, large := allocated(text.ofSize(8<<10)), allocated(text.ofSize(64<<10))
		if large > 2*8*small {
			t.Errorf("%s: eight times the text takes %.0f times the memory", name, large/small)
		}
	}
}

// BenchmarkReadLongTexts shows that the time is linear: the bytes a second stay level
// at ten times the size.
func BenchmarkReadLongTexts(b *testing.B) {
	texts := longTexts()
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		for _, megabytes := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dMB", name, megabytes), func(b *testing.B) {
				text := texts[name].ofSize(megabytes * 1e6)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_, _, _ = formats.Decode(context.Background(), strings.NewReader(text), formats.Options{})
				}
			})
		}
	}
}
