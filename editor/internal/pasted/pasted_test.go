package pasted

import (
	"strings"
	"testing"

	"vie/editor/internal/term"
)

func TestPatternsAreToldFromTyping(t *testing.T) {
	for want, inputs := range map[term.Match][]string{
		term.Complete: {"#C a", "#N Glider", "#Life 1.06", "[M2]", "!Name: a", "x=12,y=3", "x = 3, y = 1\r3o!"},
		term.Partial:  {"#", "#Li", "[", "x", "x = 12"},
		term.Mismatch: {"xx", "x = y", ":#Life", "#x", "hjkl", "x" + strings.Repeat(" ", 100)},
	} {
		for _, input := range inputs {
			got := StartsPattern([]byte(input))
			if got != want {
				t.Errorf("%q gives %d, want %d", input, got, want)
			}
		}
	}
}
