package builtin

import (
	"strings"
	"testing"
)

func TestASearchIsReadHoweverItIsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"vanishes": "vanishes",
		"--at 12,-8,2x17 --phases=4 --makes eater-1": "makes eater-1 at 12,-8,2x17 phases 4",
		`Orientations makes "my parts/hook.rle"`:     "makes 'my parts/hook.rle' orientations",
		"gun=60 at=-5,-5,11":                         "gun 60 at -5,-5,11x11",
	} {
		for _, text := range []string{typed, want} {
			got, err := ParseSearch(text)
			if err != nil || got.String() != want {
				t.Errorf("%s: read as %q (%v), want %q", text, got, err, want)
			}
		}
	}
}

func TestABadSearchSaysWhatIsExpected(t *testing.T) {
	for typed, want := range map[string]string{
		"at 0,0,3x3": "give a goal", "makes": "name the object", "period": "give the period",
		"period 0": "from 1 up", "vanishes at 3": "a corner and a size", "eater-1": "is not one of makes",
	} {
		_, err := ParseSearch(typed)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", typed, err, want)
		}
	}
}
