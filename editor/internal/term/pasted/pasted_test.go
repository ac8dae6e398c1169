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

func TestADroppedFileIsNotTakenForKeys(t *testing.T) {
	for input, want := range map[string]term.Match{
		`'/home/ada/my gun.rle' `:      term.Complete,
		`/Users/ada/my\ gun.rle `:      term.Complete,
		`"C:\Users\ada\my gun.rle"`:    term.Complete,
		`C:\Users\ada\gun.rle`:         term.Complete,
		"file:///home/ada/gun.rle\r\n": term.Complete,
		"/":                            term.Mismatch,
		"'":                            term.Mismatch,
		"/home/ada/gun.rle":            term.Mismatch,
		"/home/ada/gun.rle\r":          term.Mismatch,
	} {
		got := StartsPattern([]byte(input))
		if got != want {
			t.Errorf("%q gives %v, want %v", input, got, want)
		}
	}
}
