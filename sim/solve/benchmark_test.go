//go:build unix

package solve

import (
	"bytes"
	"context"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/go-air/gini"

	"vie/sim/board"
	"vie/sim/simtest"
)

func slowProblems(t testing.TB) []known {
	return []known{
		{"soup20", parentOfSoup(t, 20), Found, 0},
		{"soup30", parentOfSoup(t, 30), Found, 0},
		{"c3-16x5-least", least(inBlankBox(16, 5, 3, 0, -1)), Least, 25},
		{"c4-8x8-least", least(inBlankBox(8, 8, 4, 1, 1)), Least, 5},
		{"p3-6x6", inBlankBox(6, 6, 3, 0, 0), None, 0},
		{"p3-8x8", inBlankBox(8, 8, 3, 0, 0), Found, 0},
		{"p3-13x13", inBlankBox(13, 13, 3, 0, 0), Found, 0},
		{"head-and-line-least", least(stillFrom(t, "head-and-line")), Least, 34},
		{"soup10-least", least(parentOfSoup(t, 10)), Least, 30},
	}
}

func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// BenchmarkSolve gives the CPU time of each problem. Where CaDiCaL is installed it gives that of
// CaDiCaL too, on the clauses that gini gets, or 0 for no answer in 10 s.
func BenchmarkSolve(b *testing.B) {
	for _, k := range slices.Concat(quickProblems(b), slowProblems(b)) {
		b.Run(k.name, func(b *testing.B) { measure(b, k) })
	}
	b.Run("garden-of-eden", func(b *testing.B) { measure(b, known{"garden", gardenOfEden(b), None, 0}) })
}

// gardenOfEden reads Steven Eker's of 2017 from the LifeWiki collection.
func gardenOfEden(b *testing.B) Problem {
	text, err := exec.Command(simtest.Program(b, "tar"), "-xzOf", simtest.Shared(b, "corpus/lifewiki.tar.gz"), "--wildcards", "*gardenofeden11.rle").Output()
	if err != nil {
		b.Fatal(err)
	}
	_, runs, _ := bytes.Cut(text, []byte("B3/S23"))
	var cells board.Board
	var at board.Point
	var count int64
	for _, mark := range runs {
		switch mark {
		case 'o':
			cells = cells.Or(board.Solid(board.Span(at, at.Add(board.Point{X: max(count, 1) - 1})), 1))
			fallthrough
		case 'b':
			at.X, count = at.X+max(count, 1), 0
		case '$':
			at = board.Point{Y: at.Y + 1}
		case '2', '3', '4':
			count = int64(mark - '0')
		}
	}
	p := parentOf(cells)
	p.Open = true
	return p
}

func measure(b *testing.B, k known) {
	start := cpuSeconds(b)
	for b.Loop() {
		got, err := Solve(b.Context(), k.problem, plenty, nil)
		k.check(b, got, err)
	}
	b.ReportMetric((cpuSeconds(b)-start)/float64(b.N), "cpu-s")
	if program, err := exec.LookPath("cadical"); err == nil {
		b.ReportMetric(runCaDiCaL(b, program, k), "cadical-cpu-s")
	}
}

// runCaDiCaL is told the least population, and has only to prove that no answer is smaller.
func runCaDiCaL(b *testing.B, program string, k known) float64 {
	r, err := prepareRace(context.Background(), k.problem, newEngine(b), plenty)
	if err != nil {
		b.Fatal(err)
	}
	f := &formula{Gini: gini.New(), pause: func() bool { return true }}
	f.load(r.network)
	if k.verdict == Least {
		weights, alive := r.network.weights()
		var cells []literal
		for variable, weight := range weights {
			cells = append(cells, slices.Repeat([]literal{literal(variable) << 1}, weight)...)
		}
		f.add(f.count(cells, k.population-alive)[k.population-alive-1].not())
	}
	var clauses bytes.Buffer
	if err := f.Write(&clauses); err != nil {
		b.Fatal(err)
	}
	peer := exec.Command("sh", "-c", `ulimit -t 10; exec "$0" -q -n`, program)
	peer.Stdin = &clauses
	output, _ := peer.CombinedOutput() // its exit status is its verdict
	const foundOne, foundNone, killed = 10, 20, -1
	switch status := peer.ProcessState.ExitCode(); {
	case status == killed:
		return 0
	case k.verdict == Found && status != foundOne, k.verdict != Found && status != foundNone:
		b.Errorf("CaDiCaL does not agree: %s", output)
	}
	return (peer.ProcessState.UserTime() + peer.ProcessState.SystemTime()).Seconds()
}
