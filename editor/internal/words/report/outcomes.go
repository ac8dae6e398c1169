package report

import (
	"cmp"
	"fmt"
	"strings"

	"vie/editor/internal/words"
	"vie/sim/search"
)

// Remains spells a census in one line, as in "2 × Block + Glider".
func Remains(census []Tally) string {
	names := make([]string, len(census))
	for i, t := range census {
		if names[i] = cmp.Or(t.Name, t.Apgcode); t.Count > 1 {
			names[i] = words.Int(t.Count) + " × " + names[i]
		}
	}
	return cmp.Or(strings.Join(names, " + "), "nothing")
}

// Window says which collisions a survey has tried, where there may be others.
func Window(w search.Window) string {
	return fmt.Sprintf("only first contacts in generations %s to %s were tried", words.Int(w.First), words.Int(w.Last))
}
