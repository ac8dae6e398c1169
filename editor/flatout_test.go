package editor

import (
	"testing"
	"time"

	"vie/sim"
	"vie/sim/simtest"
)

func runningFlatOut(b *testing.B, file string) *session {
	ed := open(b, 200, 50, withSource(b, simtest.Golly(b, "Patterns/"+file)), func(s *setup) { s.Memory = sim.DefaultMemory() })
	ed.Type(":speed max<enter>p")
	return ed
}

// BenchmarkFlatOut is the editor's time to reach a generation, as a multiple of the time
// of one call of the engine, as in vie run. It fails if that is over 4.
func BenchmarkFlatOut(b *testing.B) {
	for _, workload := range []struct {
		name, file string
		generation int64
	}{
		{"turing", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 1 << 30},
		{"galaxy", "HashLife/metapixel-galaxy.mc.gz", 1 << 22},
		{"twinprimes", "Life/Miscellaneous/twinprimes.rle", 1 << 19},
		{"gotts-dots", "HashLife/gotts-dots.mc", 1 << 31},
		{"novelty", "HashLife/unlimited-novelty.mc", 1 << 16},
		{"metacatacryst", "HashLife/metacatacryst.mc", 1 << 31},
		{"p216-gun", "HashLife/metapixel-p216-gun.mc.gz", 1 << 28},
	} {
		b.Run(workload.name, func(b *testing.B) {
			var command, editor time.Duration
			for b.Loop() {
				began := time.Now()
				w := readPattern(b, simtest.Golly(b, "Patterns/"+workload.file)).World
				if _, err := sim.Advance(b.Context(), w, workload.generation); err != nil {
					b.Fatal(err)
				}
				command += time.Since(began)

				ed := runningFlatOut(b, workload.file)
				began = time.Now()
				ed.WantWorld("the generation", func(w sim.World) bool { return w.Generation >= workload.generation })
				editor += time.Since(began)
				ed.options.State.Close()
			}
			ratio := editor.Seconds() / command.Seconds()
			b.ReportMetric(editor.Seconds()/float64(b.N), "editor-s")
			b.ReportMetric(ratio, "times-the-command")
			if ratio > 4 {
				b.Errorf("the editor took %.1f times as long as the command", ratio)
			}
		})
	}
}

// BenchmarkKeyDuringLongLeaps times keys in the first seconds of a run whose leaps are slow.
func BenchmarkKeyDuringLongLeaps(b *testing.B) {
	ed := runningFlatOut(b, "HashLife/metapixel-p216-gun.mc.gz")
	ed.Type(":jump 0,0<enter>20z")
	timeKeys(b, ed)
}
