package editor

import (
	"strings"
	"testing"
	"time"

	"vie/sim/simtest"
)

// BenchmarkKeyDuringALargeEdit is the longest time from a key to its effect on the screen,
// while a soup of 16384² is edited on a torus of that size.
func BenchmarkKeyDuringALargeEdit(b *testing.B) {
	w := soup(16384)
	w.Grid = simtest.Grid("torus:16384x16384")
	for _, edit := range []struct{ name, prepare, ready, keys, done string }{
		{"invert", "a", "16384x16384", "~", "Inverted"},
		{"turn", "a", "16384x16384", ">", "Turned"},
		{"move", "aM:jump 77,77<enter>", "offset +8269", "<enter>", "Placed"},
	} {
		b.Run(edit.name, func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				ed := open(b, 200, 50, withWorld(w), func(s *setup) { s.Memory = 2 << 30 })
				ed.Type(edit.prepare)
				ed.WaitFor(b, edit.ready)
				ed.Type(edit.keys)
				for i := 0; !strings.Contains(ed.Text(), edit.done) && ed.world().SameCells(w); i++ {
					began := time.Now()
					ed.Type("<f3>")
					ed.WaitUntil(b, "the figures", func() bool { return strings.Contains(ed.Text(), "Births") == (i%2 == 1) })
					worst = max(worst, time.Since(began))
				}
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}
