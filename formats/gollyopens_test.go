package formats_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// looseTable has two states, and each of the spellings that vie takes and Golly does not.
const looseTable = " @rule Loose  # mine\n@Table \nN_States : 2\nneighbourhood: moore\nSymmetries:Permute\nVAR\ta={0,1}\n0 1 1 0 0 0 0 0 0 1\n1111000000\n1,a,0,0,0,0,0,0,0,0\n"

// A family is a rule of one kind, with the algorithm that runs it in Golly.
type family struct {
	rule, algorithm string
	isNew           bool // Golly 3.3, which Debian has, lacks it
}

func families() []family {
	return []family{
		{"B36/S23", "HashLife", false}, {"B2-a3/S12-k", "HashLife", false}, {"B2/S34H", "HashLife", false}, {"B13/S012V", "HashLife", false},
		{"W110", "HashLife", false}, {"B0123478/S01234678", "HashLife", false}, {"B013/S23", "QuickLife", false},
		{"345/2/4", "Generations", false}, {"B2-a/S1/C40", "Generations", false}, {"LifeHistory", "Super", true}, {"B36/S23Super", "Super", true},
		{"R2,C0,M1,S6..9,B7..8,NM", "Larger than Life", false}, {"R2,C3,S2-3,7,B3-4,NN", "Larger than Life", true},
		{"R2,C0,M1,S0..6,B5..7,NM", "Larger than Life", true}, {"R1,C0,M1,S2..4,B0..2,NM", "Larger than Life", true},
		{"R2,C0,M1,S6..9,B7..8,NM-Delay1", "Larger than Life", false}, {"B3S234-Delay2", "RuleLoader", false},
		{"ant:RL", "RuleLoader", false}, {"ant:LRRU", "RuleLoader", false}, {"WireWorld", "RuleLoader", false},
		{looseTable, "RuleLoader", false}, {driftTable, "RuleLoader", false},
	}
}

func (f family) parse(t *testing.T) rule.Rule {
	t.Helper()
	if !strings.Contains(f.rule, "@") {
		return simtest.Rule(f.rule)
	}
	r, err := rule.ParseTable("", f.rule, 1<<24)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func awkwardPattern(random *rand.Rand, r rule.Rule) formats.Pattern {
	w := sim.World{Rule: r, Generation: []int64{0, 0, 7, 1 << 40, -3}[random.IntN(5)]}
	corner := at(random.Int64N(20)-15, random.Int64N(20)-15)
	switch random.IntN(6) {
	case 0:
		w.Grid = simtest.Grid("torus:50x40")
	case 1:
		corner = at(-1<<33, 5)
	case 2:
		corner = at(1e6, -1e7)
	}
	for range 70 {
		state := max(1, random.IntN(2*r.States())-r.States())
		w.Board = w.Board.Set(corner.Add(at(random.Int64N(13), random.Int64N(11))), uint8(state))
	}
	if r.Family() == rule.Ant {
		w.Ants = []board.Ant{{At: corner.Add(at(5, 5)), Heading: board.Heading(random.IntN(4))}}
	}
	awkward := []string{"x = 2, y = 1, rule = B2/S", "2o$2o!", "@RULE Other", "#P 5 5", "[M2]", "#CXRLE Pos=9,9", "r 23/36", ".O.", "1 2", "é ü ∞", strings.Repeat("3o$", 9000)}
	random.Shuffle(len(awkward), func(i, j int) { awkward[i], awkward[j] = awkward[j], awkward[i] })
	return formats.Pattern{World: w, Info: sim.Info{Name: awkward[0], Author: awkward[1], Comments: awkward[2:6]}}
}

var ruleLine = regexp.MustCompile(`(?m)(^#R |rule = ).*$`)

// runInGolly returns what bgolly makes of a file by some generation. Only the algorithms that
// hash write macrocell, which alone keeps the position.
func runInGolly(t *testing.T, files map[string]string, in, algorithm string, generation int64) (w sim.World, isPlaced bool) {
	t.Helper()
	dir, out := t.TempDir(), "out.rle"
	if algorithm != "QuickLife" && algorithm != "Larger than Life" {
		out = "out.mc"
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.Command(simtest.Program(t, "bgolly"), "-q", "-q", "-a", algorithm, "-s", "./", "-i", "1", "-m", fmt.Sprint(generation), "-o", out, in)
	run.Dir = dir
	said, err := run.CombinedOutput()
	text, missing := os.ReadFile(filepath.Join(dir, out))
	if err != nil || missing != nil {
		t.Fatalf("bgolly: %v, %v\n%.400s", err, missing, said)
	}
	// Under a rule that has every state, the cells keep Golly's numbers.
	got, _ := decode(t, ruleLine.ReplaceAllString(string(text), "$1/2/256"), formats.Options{})
	return got.World, out == "out.mc"
}

// inGollysStates returns the cells of w with its ants among them.
func inGollysStates(w sim.World) board.Board {
	b := w.Board
	for _, ant := range w.Ants {
		b = b.Set(ant.At, uint8(w.Rule.States())+4*w.Board.Get(ant.At)+uint8(ant.Heading))
	}
	return b
}

func atOrigin(b board.Board) board.Board {
	bounds, _ := b.Bounds()
	moved, _ := b.Shift(at(0, 0).Sub(bounds.Min))
	return moved
}

func TestAnyBoardOpensInGollyOrVieSaysWhyNot(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts bgolly two hundred times")
	}
	banner, _ := exec.Command(simtest.Program(t, "bgolly")).CombinedOutput() // which fails for want of a file
	isOld, compared := strings.Contains(string(banner), "bgolly 3."), 0
	for i, family := range families() {
		r := family.parse(t)
		for round, format := range []formats.Format{formats.RLE, formats.RLE, formats.RLE, formats.RLE, formats.Macrocell, formats.Macrocell, formats.Macrocell, formats.Plaintext, formats.Life106, formats.JSON} {
			t.Run(fmt.Sprint(r.GollyName(), " ", format), func(t *testing.T) {
				p := awkwardPattern(rand.New(rand.NewPCG(uint64(i), uint64(round))), r)
				var file strings.Builder
				lost, err := formats.Encode(t.Context(), &file, p, format, 0)
				if err != nil {
					t.Fatal(err)
				}
				held := heldBy(format, p.World)
				back, report := decode(t, file.String(), formats.Options{})
				if !back.World.SameCells(held) || back.World.Generation != held.Generation || len(report.Warnings) > 0 {
					t.Fatalf("vie reads it back as %+v, with the warnings %q", back.World, report.Warnings)
				}
				in, algorithm := "in."+string(format), family.algorithm
				files := map[string]string{in: file.String()}
				saysWhyNot := false
				for _, sentence := range lost {
					saysWhyNot = saysWhyNot || strings.Contains(sentence, "Golly") && !strings.Contains(sentence, ".rule among its rules")
				}
				switch {
				case saysWhyNot || format == formats.JSON || isOld && family.isNew:
					return
				case held.Rule != r:
					algorithm = "HashLife"
				case r.Family() == rule.Tabled && r.TableText() == "" || r.Turns() == "RL":
					name := r.GollyName() + ".rule"
					files[name] = readFile(t, simtest.Golly(t, "Rules/"+name))
				case algorithm == "RuleLoader" && (isOld || len(lost) > 0):
					files[r.GollyName()+".rule"] = encode(t, p, formats.RuleTable)
				}
				const generations = 4
				got, isPlaced := runInGolly(t, files, in, algorithm, held.Generation+generations)
				want := inGollysStates(advance(t, held, generations))
				if !isPlaced || format == formats.Plaintext {
					got.Board, want = atOrigin(got.Board), atOrigin(want)
				}
				if compared++; !got.Board.Equal(want) {
					t.Errorf("Golly has\n%s\nwant\n%s\nfrom\n%.600s", simtest.Picture(got.Board), simtest.Picture(want), file.String())
				}
			})
		}
	}
	if compared < 80 {
		t.Errorf("only %d files were given to Golly", compared)
	}
}

func TestWhatGollyCannotTakeIsSaidWithAFormatThatWorks(t *testing.T) {
	far, wide := pattern("O").World, pattern("O").World
	far.Board, wide.Board = far.Board.Set(at(1<<33, 0), 1), wide.Board.Set(at(30000, 0), 1)
	under := func(text string) sim.World { return pattern("O").World.WithRule(simtest.Rule(text)) }
	early := under("B03/S23")
	early.Generation = -1
	for _, c := range []struct {
		world  sim.World
		format formats.Format
		want   string
	}{
		{far, formats.RLE, "past 2^31 cells; macrocell (.mc) works"},
		{far, formats.Life106, "past 2^31 cells; macrocell (.mc) works"},
		{far, formats.Macrocell, ""},
		{wide, formats.Plaintext, "RLE (.rle) works"},
		{under("Bosco"), formats.Macrocell, "RLE (.rle) works"},
		{under("B03/S23"), formats.Macrocell, "RLE (.rle) works"},
		{under("B3S23-Delay1"), formats.Macrocell, "needs B3S23-Delay1.rule"},
		{early, formats.RLE, "in the wrong phase"},
	} {
		lost, err := formats.Encode(t.Context(), io.Discard, formats.Pattern{World: c.world}, c.format, 0)
		if err != nil {
			t.Fatal(err)
		}
		wantSaid(t, lost, c.want)
	}
	wantSaid(t, formats.LostInGzip(formats.Pattern{World: under("B3S23-Delay1")}, formats.RLE), "no table in gzip")
	wantSaid(t, formats.LostInGzip(pattern("O"), formats.RLE), "")
}
