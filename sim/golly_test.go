package sim_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

// The oracle shares the rule package with the engines, so Golly checks what that means.
func TestEveryFamilyOfRuleAndGridRunsAsInGolly(t *testing.T) {
	bgolly, dir := simtest.Program(t, "bgolly"), t.TempDir()
	cases := [][2]string{{"B3/S23", ""}, {"B2/S34H", ""}, {"B13/S012V", ""}, {"345/2/4", "T20,15"}, {"2-a/2k3/5", ""},
		{"B03/S23", ""}, {"B0124-k/S1c25", "P21,16"}, {"B0123478/S01234678", "T16,16"}, {"B01/S2V", ""},
		{"MAPa5ZI6Fbo+aL1jJXwzks5wQ", ""}, {"MAPa5ZI6Fbo+aL1jJXwzks5wQ/3", ""}, {"MAPa5ZI6A", ""}}
	for _, letter := range "ceaiknjqrytwz" {
		cases = append(cases, [2]string{fmt.Sprintf("B34%c/S234%[1]c", letter), ""})
		r := fmt.Sprintf("B3%c5%[1]c/S23%[1]c45%[1]c", letter)
		if letter < 't' || letter == 'y' {
			cases = append(cases, [2]string{"B2e" + r[1:], ""})
		}
	}
	for _, letter := range "ceaikn" {
		cases = append(cases, [2]string{fmt.Sprintf("B2%c36%[1]c/S1e2%[1]c37c", letter), ""})
	}
	for _, grid := range []string{"T13,10", "P13,10", "T0,9", "P9,0", "T13+4,10", "T13,10-3", "K13*,10", "K13,10*", "K12*+1,9", "K9,12*+1", "K13*+1,9", "C13,10", "S11"} {
		cases = append(cases, [2]string{"B34/S234", grid})
	}
	for _, c := range cases {
		w := sim.World{Rule: simtest.Rule(c[0]), Grid: simtest.Grid(c[1])}
		w.Board, _ = board.Random(board.Centred(24, 24).Intersect(w.Extent()), 0.5, 1)
		var file bytes.Buffer
		_, _ = formats.Encode(t.Context(), &file, formats.Pattern{World: w}, formats.RLE, 0)
		in, out := filepath.Join(dir, "in.rle"), filepath.Join(dir, "out.rle")
		if err := os.WriteFile(in, file.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
		algorithm := "QuickLife"
		if w.Rule.IsGenerations() {
			algorithm = "Generations"
		}
		text, err := exec.Command(bgolly, "-a", algorithm, "-m", "21", "-i", "1", "-q", "-o", out, in).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %v: %s", c, err, text)
		}
		text, _ = os.ReadFile(out)
		theirs, _, err := formats.Decode(t.Context(), bytes.NewReader(text), formats.Options{})
		ours, _ := sim.Advance(t.Context(), w, 21)
		if err != nil || simtest.Picture(ours.Board) != simtest.Picture(theirs.World.Board) || !bytes.Contains(text, []byte("= "+w.Rule.String())) {
			t.Errorf("%v: %v\n%s\nGolly wrote\n%s", c, err, simtest.Picture(ours.Board), text)
		}
	}
}

func openGolly(t testing.TB, name string) sim.World {
	text, _ := os.ReadFile(simtest.Golly(t, "Patterns/"+name))
	p, _, err := formats.Decode(t.Context(), bytes.NewReader(text), formats.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return p.World
}

func TestTheBreederReaches2Pow60(t *testing.T) {
	w, err := sim.Advance(t.Context(), openGolly(t, "Life/Breeders/breeder.lif"), 1<<60)
	got := w.Board.Alive().String()
	if err != nil || got != "1730765619511610185890564657000961" {
		t.Errorf("%s cells, %v", got, err)
	}
}

func BenchmarkBreederTo2Pow60(b *testing.B) {
	w := openGolly(b, "Life/Breeders/breeder.lif")
	for b.Loop() {
		if _, err := sim.Advance(b.Context(), w, 1<<60); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkTorus gives the time of a soup under each kind of rule beside Life's, and
// the gain from a second core. A soup that settles early is much quicker.
func BenchmarkTorus(b *testing.B) {
	for _, c := range []struct {
		rule        string
		side, cores int
	}{
		{"B3/S23", 2048, 1}, {"B36/S23", 2048, 1}, {"B2/S", 2048, 1}, {"B2/S23-Delay7", 2048, 1},
		{"B3/S2-i34q", 2048, 1}, {"B2/S34H", 2048, 1}, {"B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", 2048, 1},
		{"B3S23-Delay1", 2048, 1}, {"B3S23-Delay7", 2048, 1}, {"B3/S23", 4096, 1}, {"B3/S23", 4096, 2},
	} {
		b.Run(fmt.Sprintf("%s/side=%d/cores=%d", c.rule, c.side, c.cores), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(c.cores))
			w := sim.World{Rule: simtest.Rule(c.rule), Grid: simtest.Grid(fmt.Sprint("T", c.side))}
			w.Board, _ = board.Random(w.Extent(), 0.51, 1)
			for b.Loop() {
				if _, err := sim.Advance(b.Context(), w, 8192); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
