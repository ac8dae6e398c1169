package sim_test

import (
	"bytes"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

var (
	golly5      = flag.String("golly5", "", "the bgolly of Golly 5, which has rules that Debian's lacks")
	gollyRounds = flag.Int("golly.rounds", 2, "how many random rules of each kind to compare with Golly")
)

// holdToGolly runs a world in bgolly and in vie, and compares the cells.
func holdToGolly(t *testing.T, algorithm string, w sim.World, generations int64) {
	t.Helper()
	bgolly, dir := *golly5, t.TempDir()
	if bgolly == "" {
		bgolly = simtest.Program(t, "bgolly")
	}
	var file bytes.Buffer
	if _, err := formats.Encode(t.Context(), &file, formats.Pattern{World: w}, formats.RLE, 0); err != nil {
		t.Fatal(err)
	}
	in, out := filepath.Join(dir, "in.rle"), filepath.Join(dir, "out.rle")
	for path, text := range map[string]string{in: file.String(), filepath.Join(dir, "Random.rule"): w.Rule.TableText()} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	rules := dir
	if w.Rule.Family() == rule.Marked {
		rules = simtest.Golly(t, "Rules")
	}
	log, err := exec.Command(bgolly, "-a", algorithm, "-s", rules+"/", "-m", fmt.Sprint(generations), "-i", "1", "-q", "-o", out, in).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", w.Rule, err, log)
	}
	text, _ := os.ReadFile(out)
	theirs, _, err := formats.Decode(t.Context(), bytes.NewReader(text), formats.Options{Rule: &w.Rule, Grid: &rule.Grid{}})
	if err != nil {
		t.Fatal(err)
	}
	ours, err := sim.Advance(t.Context(), w, generations)
	if err != nil {
		t.Fatal(err)
	}
	if !atOrigin(ours.Board).Equal(atOrigin(theirs.World.Board)) {
		t.Errorf("%s on %s differs after %d generations\n%s", w.Rule, w.Grid, generations, w.Rule.TableText())
	}
	if !ours.Board.IsEmpty() && !bytes.Contains(text, []byte("= "+w.Rule.String())) {
		t.Errorf("Golly spells %s otherwise: %.200s", w.Rule, text)
	}
}

func atOrigin(b board.Board) board.Board {
	r, _ := b.Bounds()
	b, _ = b.Shift(board.Point{}.Sub(r.Min))
	return b
}

func eachRound(kind int, check func(*rand.Rand)) {
	for round := range *gollyRounds {
		check(simtest.Seeded(kind<<20 + round))
	}
}

func TestRandomTablesRunAsInGolly(t *testing.T) {
	for i, pair := range simtest.Symmetries() {
		t.Run(pair[0]+"/"+pair[1], func(t *testing.T) {
			eachRound(i, func(random *rand.Rand) {
				table := simtest.RandomTable(random, pair[0], pair[1])
				for pair == [2]string{"Moore", "permute"} && table.States > 3 { // Golly lists every ordering
					table = simtest.RandomTable(random, pair[0], pair[1])
				}
				w := sim.World{Rule: table.Rule(), Grid: simtest.Grid([]string{"", "", "T20,18", "K20*,18"}[random.IntN(4)])}
				w.Board = simtest.Soup(random, board.Centred(20, 18), 0.7, table.States)
				holdToGolly(t, "RuleLoader", w, 1+random.Int64N(6))
			})
		})
	}
}

func TestTheBuiltInTablesRunAsInGolly(t *testing.T) {
	for i, name := range []string{"JvN29", "Nobili32", "Hutton32"} {
		eachRound(i, func(random *rand.Rand) {
			w := sim.World{Rule: simtest.Rule(name)}
			w.Board = simtest.Soup(random, board.Centred(300, 300), 0.95, w.Rule.States())
			holdToGolly(t, "JvN", w, 1+random.Int64N(3))
		})
	}
}

// Debian's Golly has these two as tables, which vie can run beside its own.
func TestWireWorldAndLifeHistoryAreGollysTables(t *testing.T) {
	for _, name := range []string{"WireWorld", "LifeHistory"} {
		text, _ := os.ReadFile(simtest.Golly(t, "Rules/"+name+".rule"))
		table, err := rule.ParseTable(name, string(text), sim.DefaultMemory())
		if err != nil {
			t.Fatal(err)
		}
		for seed := range 10 {
			soup := simtest.MarkedSoup(simtest.Seeded(seed), board.Centred(70, 70), table.States())
			ours, _ := sim.Advance(t.Context(), sim.World{Rule: simtest.Rule(name), Board: soup}, 37)
			theirs, _ := sim.Advance(t.Context(), sim.World{Rule: table, Board: soup}, 37)
			if !ours.SameCells(theirs) || ours.Generation != 37 {
				t.Errorf("%s differs on soup %d", name, seed)
			}
		}
	}
}

func TestRandomLargerRulesRunAsInGolly(t *testing.T) {
	letters := simtest.Neighbourhoods
	if *golly5 == "" {
		letters = "MNC"
	}
	for i, letter := range []byte(letters) {
		t.Run(string(letter), func(t *testing.T) {
			eachRound(i, func(random *rand.Rand) {
				w := largerWorld(random, letter)
				for *golly5 == "" && !strings.Contains(w.Rule.String(), "..") {
					w = largerWorld(random, letter)
				}
				holdToGolly(t, "Larger than Life", w, 1+random.Int64N(5))
			})
		})
	}
}

func fillsSpace(r rule.Rule) bool {
	return r.Larger().FillsSpace()
}

func largerWorld(random *rand.Rand, letter byte) sim.World {
	w := sim.World{Rule: simtest.RandomLarger(random, letter, 7)}
	// Golly inverts B0 as if no weight were negative, and no empty cell had one.
	for letter == 'W' && (strings.Contains(w.Rule.String(), "B0") || fillsSpace(w.Rule)) {
		w.Rule = simtest.RandomLarger(random, letter, 7)
	}
	grids := []string{"T50,44", "P47,52", ""}
	if strings.HasSuffix(w.Rule.String(), "L") { // on Golly's plane, which triangles point up is a matter of chance
		grids = grids[:2]
	}
	w.Grid = simtest.Grid(grids[random.IntN(len(grids))])
	area := board.Centred(47, 44)
	w.Board = simtest.Soup(random, area, 0.05, w.Rule.States()).Or(simtest.Soup(random, area, 0.3, 2))
	return w
}

func markedWorld(random *rand.Rand, suffix string) sim.World {
	w := sim.World{Rule: simtest.RandomMarked(random, suffix), Grid: simtest.Grid([]string{"", "", "T40,40", "C40,40"}[random.IntN(4)])}
	w.Board = simtest.MarkedSoup(random, board.Centred(40, 40), w.Rule.States())
	return w
}

func TestRandomMarksRunAsInGolly(t *testing.T) {
	for i, suffix := range []string{"History", "Super"} {
		eachRound(i, func(random *rand.Rand) {
			w, algorithm := markedWorld(random, suffix), "Super"
			if *golly5 == "" { // Debian's has only this one, as a table
				w, algorithm = w.WithRule(simtest.Rule("LifeHistory")), "RuleLoader"
			}
			holdToGolly(t, algorithm, w, 1+random.Int64N(20))
		})
	}
}

// Debian's Golly lacks Super and most neighbourhoods. So each kind of rule has a
// checksum of results that agree with Golly 5's, and -golly5 compares them anew.
func TestRulesThatOnlyGolly5Has(t *testing.T) {
	recorded := map[string]uint32{
		"M": 0x66b4a769, "N": 0x0f11a32c, "C": 0xc3ed56bc, "2": 0x7e2cd9f8, "+": 0x6b7cb26d,
		"X": 0x8d694a3f, "*": 0x608acdd1, "#": 0x2345d9f8, "B": 0x2bb74041, "D": 0xe73c4c0e,
		"H": 0xaf97e76c, "A": 0x003dca12, "3": 0x57662f1d, "L": 0xddce4f49, "G": 0x56bf2e7f,
		"@": 0x6c50c222, "W": 0xd102428d, "History": 0x300e98db, "Super": 0xd162d1c9,
	}
	for i, kind := range append(strings.Split(simtest.Neighbourhoods, ""), "History", "Super") {
		count, sum := 6, crc32.NewIEEE()
		if len(kind) > 1 {
			count = 60
		}
		for round := range count {
			random, algorithm := simtest.Seeded(-1000*i-round), "Super"
			var w sim.World
			if len(kind) > 1 {
				w = markedWorld(random, kind)
			} else {
				w, algorithm = largerWorld(random, kind[0]), "Larger than Life"
			}
			const generations = 3
			if *golly5 != "" {
				holdToGolly(t, algorithm, w, generations)
			}
			w, _ = sim.Advance(t.Context(), w, generations)
			for run := range w.Board.Runs() {
				_, _ = fmt.Fprint(sum, run)
			}
		}
		if sum.Sum32() != recorded[kind] {
			t.Errorf("%s has the checksum %#08x", kind, sum.Sum32())
		}
	}
}
