package formats_test

import (
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

func encode(t testing.TB, p formats.Pattern, f formats.Format) string {
	t.Helper()
	var out strings.Builder
	if _, err := formats.Encode(t.Context(), &out, p, f, 0); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func pattern(picture string) formats.Pattern {
	return formats.Pattern{World: sim.World{Rule: rule.Life(), Board: simtest.Board(picture)}}
}

func soup(t testing.TB, side int64) sim.World {
	t.Helper()
	b, err := board.Random(board.Centred(side, side), 0.5, 1)
	if err != nil {
		t.Fatal(err)
	}
	return sim.World{Rule: rule.Life(), Board: b}
}

// sameWorld compares all but the births and deaths, which only a save keeps.
func sameWorld(a, b sim.World) bool {
	return a.SameCells(b) && a.Rule == b.Rule && a.Grid == b.Grid && a.Generation == b.Generation
}

func anyWorld(t *rapid.T) sim.World {
	w := sim.World{Rule: simtest.AnyRule(t), Generation: rapid.Int64Range(-sim.MaxGeneration, sim.MaxGeneration).Draw(t, "generation")}
	if rapid.IntRange(0, 3).Draw(t, "ant") == 3 {
		w.Rule = simtest.Rule("ant:" + rapid.StringMatching(`[LRUN]{2,16}`).Draw(t, "turns"))
	}
	size := at(rapid.Int64Range(0, 90).Draw(t, "width"), rapid.Int64Range(0, 40).Draw(t, "height"))
	corner := at(rapid.Int64Range(-board.Limit, board.Limit-size.X).Draw(t, "x"), rapid.Int64Range(-board.Limit, board.Limit-size.Y).Draw(t, "y"))
	area := board.Span(corner, corner.Add(size))
	if rapid.Bool().Draw(t, "finite") {
		w.Grid = simtest.AnyFiniteGrid(t, 40)
		area = w.Extent()
	}
	w.Board = simtest.AnyBoard(t, area, w.Rule.States())
	if w.Rule.Family() == rule.Ant && rapid.Bool().Draw(t, "has ant") {
		w.Ants = []board.Ant{{At: area.Centre(), Heading: board.Heading(rapid.IntRange(0, 3).Draw(t, "heading"))}}
	}
	return w
}

func anyInfo(t *rapid.T) sim.Info {
	text := rapid.StringMatching(`[a-zé#!$<\["\\][ -~]{0,20}[a-z!>\]]`)
	info := sim.Info{Name: text.Draw(t, "name"), Author: text.Draw(t, "author")}
	info.Comments = append(info.Comments, rapid.SliceOfN(text, 0, 3).Draw(t, "comments")...)
	return info
}

func TestRoundTrip(t *testing.T) {
	for _, f := range []formats.Format{formats.RLE, formats.JSON, formats.Macrocell, formats.Plaintext, formats.Life106} {
		t.Run(string(f), func(t *testing.T) {
			simtest.Check(t, func(t *rapid.T) {
				p := formats.Pattern{World: anyWorld(t), Info: anyInfo(t)}
				var out strings.Builder
				if _, err := formats.Encode(t.Context(), &out, p, f, 0); err != nil {
					t.Fatal(err)
				}
				got, report, err := formats.Decode(t.Context(), strings.NewReader(out.String()), formats.Options{})
				if err != nil || len(report.Warnings) > 0 || report.Format != f {
					t.Fatalf("%v, %+v for\n%s", err, report, out.String())
				}
				if !sameWorld(got.World, heldBy(f, p.World)) || !reflect.DeepEqual(got.Info, p.Info) {
					t.Fatalf("it came back as %+v from\n%s", got, out.String())
				}
			})
		})
	}
}

// heldBy returns what is left of a world in a format.
func heldBy(f formats.Format, w sim.World) sim.World {
	if f != formats.Plaintext && f != formats.Life106 {
		return w
	}
	cells := w.Living()
	if f == formats.Plaintext {
		box, _ := cells.Bounds()
		cells, _ = cells.Shift(at(0, 0).Sub(box.Min))
	}
	return sim.World{Rule: rule.Life(), Board: cells}
}

func TestCornersOfThePlaneRoundTrip(t *testing.T) {
	p := pattern("")
	for _, x := range []int64{-board.Limit, board.Limit} {
		p.World.Board = p.World.Board.Set(at(x, -board.Limit), 1).Set(at(x, board.Limit), 1)
	}
	for _, f := range []formats.Format{formats.RLE, formats.JSON, formats.Macrocell, formats.Life106} {
		got, _ := decode(t, encode(t, p, f), formats.Options{})
		if !sameWorld(got.World, p.World) {
			t.Errorf("%s changed the board", f)
		}
	}
}

func TestWrittenText(t *testing.T) {
	p := pattern(".O. ..O OOO")
	p.Info = sim.Info{Name: "Gli\x1bder", Author: "Guy", Comments: []string{"one\n3o!"}}
	for f, want := range map[formats.Format]string{
		formats.RLE:       "#N Glider\n#O Guy\n#C one 3o!\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
		formats.Plaintext: "!Name: Glider\n!Author: Guy\n!one 3o!\n.O.\n..O\nOOO\n",
		formats.Life106:   "#Life 1.06\n#D Name: Glider\n#D Author: Guy\n#D one 3o!\n1 0\n2 1\n0 2\n1 2\n2 2\n",
	} {
		got := encode(t, p, f)
		if got != want {
			t.Errorf("%s is\n%swant\n%s", f, got, want)
		}
	}
}

func TestRLELinesAreAtMost70Long(t *testing.T) {
	w := soup(t, 100).WithRule(simtest.Rule("B3S23-Delay9"))
	for line := range strings.Lines(encode(t, formats.Pattern{World: w}, formats.RLE)) {
		if len(line) > 71 {
			t.Errorf("%q is too long", line)
		}
	}
}

func TestWhatIsLostIsSaid(t *testing.T) {
	delayed := sim.World{Board: simtest.Board(".O2"), Rule: simtest.Rule("B36S23-Delay1"), Grid: simtest.Grid("torus:9x9"), Generation: 4}
	ants := sim.World{Board: simtest.Board("2"), Rule: simtest.Rule("ant:RLR"), Ants: []board.Ant{{}, {}, {At: at(1, 1)}}}
	for _, c := range []struct {
		world  sim.World
		format formats.Format
		want   []string
	}{
		{delayed, formats.Plaintext, []string{"rule B36/S23", "delay of 1", "grid torus:9x9", "generation, 4", "1 nascent cell", "position, 1,0"}},
		{delayed, formats.RLE, nil},
		{ants, formats.Life106, []string{"rule ant:RLR", "3 ants", "colours"}},
		{ants, formats.Macrocell, []string{"order", "1 ant;", "needs LangtonsAnt_RLR.rule"}},
		{ants, formats.JSON, nil},
		{pattern("OOO").World, formats.Plaintext, nil},
	} {
		lost, err := formats.Encode(t.Context(), io.Discard, formats.Pattern{World: c.world}, c.format, 0)
		if err != nil || len(lost) != len(c.want) {
			t.Fatalf("%s loses %q, with the error %v; want %q", c.format, lost, err, c.want)
		}
		for i, part := range c.want {
			wantSaid(t, lost[i:i+1], part)
		}
	}
}

func TestEnormousBoardIsOnlyWrittenAsATree(t *testing.T) {
	p := pattern("")
	p.World.Board = board.Solid(board.Centred(1<<40+3, 1<<40), 1)
	for _, f := range []formats.Format{formats.RLE, formats.Plaintext, formats.Life106} {
		var out strings.Builder
		_, err := formats.Encode(t.Context(), &out, p, f, 0)
		if err == nil || !strings.Contains(err.Error(), "macrocell") || out.Len() > 0 {
			t.Errorf("%s wrote %d bytes, with the error %v", f, out.Len(), err)
		}
	}
	for _, f := range []formats.Format{formats.Macrocell, formats.JSON} {
		got, _ := decode(t, encode(t, p, f), formats.Options{})
		if !sameWorld(got.World, p.World) {
			t.Errorf("%s changed the board", f)
		}
	}
}

func TestEncodeFails(t *testing.T) {
	reader, closed := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	_, err := formats.Encode(t.Context(), closed, pattern("O"), formats.RLE, 0)
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a closed pipe gives %v", err)
	}
	for _, f := range []formats.Format{formats.MCell, formats.RuleTable} {
		_, err := formats.Encode(t.Context(), io.Discard, pattern("O"), f, 0)
		if err == nil {
			t.Errorf("Life was written as %s", f)
		}
	}
}

func TestFiguresMarshalAsTheCommandPrintsThem(t *testing.T) {
	w := sim.World{Board: simtest.Board("O2 .O"), Rule: simtest.Rule("B3S23-Delay2"), Grid: simtest.Grid("torus:4x5"), Generation: 7, Births: board.CountOf(1)}
	got, err := json.Marshal(formats.Figures(w))
	const want = `{"generation":7,"rule":"B3/S23","grid":"torus:4x5","birth_delay":2,"population":2,"nascent":1,"dying":0,` +
		`"dead":17,"births":1,"deaths":0,"bounds":{"x":0,"y":0,"width":2,"height":2},"ants":[]}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func BenchmarkSaveAMillionCells(b *testing.B) {
	p := formats.Pattern{World: soup(b, 1400)}
	for b.Loop() {
		if _, err := formats.Encode(b.Context(), io.Discard, p, formats.JSON, 0); err != nil {
			b.Fatal(err)
		}
	}
}
