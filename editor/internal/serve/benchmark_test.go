package serve

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"vie/editor/internal/term/termtest"
)

const clients, keys = 30, 20

// fillClass puts everyone on one running board. The first of them owns it.
func fillClass(b *testing.B) []*termtest.Terminal {
	s := newSchool(b)
	terminals := []*termtest.Terminal{s.join("ada", "lab")}
	terminals[0].Type(":rule B34/S34<enter>:grid torus:100x70<enter>R:speed 30<enter>p")
	for range clients - 1 {
		terminals = append(terminals, s.join("bob", "lab"))
	}
	return terminals
}

func reportLatency(b *testing.B, latencies [][]time.Duration) {
	all := slices.Sorted(slices.Values(slices.Concat(latencies...)))
	b.ReportMetric(all[len(all)*95/100].Seconds()*1000, "p95-ms")
	b.ReportMetric(slices.Max(all).Seconds()*1000, "max-ms")
}

// BenchmarkThirtyClients is from a key to its effect on that client's screen, with
// the server and all 30 terminal emulators in this one process.
func BenchmarkThirtyClients(b *testing.B) {
	measureKeys(b, fillClass(b))
}

// BenchmarkThirtyClientsUnderTheWall is the same with each on a running board of their own,
// all of which a teacher watches.
func BenchmarkThirtyClientsUnderTheWall(b *testing.B) {
	s := newClass(b)
	var names []string
	for i := range clients {
		names = append(names, fmt.Sprint("pupil", i))
	}
	writeKeys(b, s.config.AuthorizedKeys, names...)
	var terminals []*termtest.Terminal
	for _, name := range names {
		terminal := s.join(name, "")
		terminal.Type(":rule B34/S34<enter>:grid torus:100x70<enter>R:speed 30<enter>p")
		see(b, terminal, "Running")
		terminals = append(terminals, terminal)
	}
	tess := termtest.Attach(s.connect("tess", "tess", "", 160, 45), 160, 45)
	defer tess.Close()
	tess.WaitFor(b, "Generation")
	tess.Type(":wall<enter>")
	see(b, tess, "30 of 30 connected", "pupil29")
	measureKeys(b, terminals)
}

func measureKeys(b *testing.B, terminals []*termtest.Terminal) {
	latencies := make([][]time.Duration, clients)
	for b.Loop() {
		var class sync.WaitGroup
		for i, terminal := range terminals {
			class.Go(func() {
				for key := range keys {
					time.Sleep(time.Duration(100+3*i) * time.Millisecond)
					began := time.Now()
					terminal.Type("lh"[key%2 : key%2+1])
					terminal.WaitFor(b, []string{" 1,0 ", " 0,0 "}[key%2])
					latencies[i] = append(latencies[i], time.Since(began))
				}
			})
		}
		class.Wait()
	}
	reportLatency(b, latencies)
}

// BenchmarkThirtyClientsPresenting is from the presenter's key to its effect on each
// other screen, on the same running board.
func BenchmarkThirtyClientsPresenting(b *testing.B) {
	terminals := fillClass(b)
	terminals[0].Type(":present<enter>")
	latencies := make([][]time.Duration, clients)
	for b.Loop() {
		for key := range keys {
			time.Sleep(100 * time.Millisecond)
			began := time.Now()
			terminals[0].Type("lh"[key%2 : key%2+1])
			var class sync.WaitGroup
			for i, terminal := range terminals {
				class.Go(func() {
					terminal.WaitFor(b, fmt.Sprintf(" %d,0 ", 1-key%2))
					latencies[i] = append(latencies[i], time.Since(began))
				})
			}
			class.Wait()
		}
	}
	reportLatency(b, latencies)
}
