package formats_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"vie/formats"
	"vie/formats/tables"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/simtest"
)

// Under driftTable everything moves east.
const driftTable = `@RULE Drift

@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
a,b,c,b

@NAMES
2 spark
`

func drift() rule.Rule {
	r, err := rule.ParseTable("", driftTable, 1<<30)
	if err != nil {
		panic(err)
	}
	return r
}

func finderOf(folders ...map[string]string) *tables.Finder {
	finder := &tables.Finder{Home: "home"}
	for _, files := range folders {
		folder := fstest.MapFS{}
		for name, text := range files {
			folder[name] = &fstest.MapFile{Data: []byte(text)}
		}
		finder.Folders = append(finder.Folders, tables.Folder{Name: "rules", Files: folder})
	}
	return finder
}

func TestEveryFamilyComesBackFromEveryFormatThatHoldsStates(t *testing.T) {
	rules := []rule.Rule{drift(), simtest.Rule("Nobili32"), simtest.Rule("LifeHistory"), simtest.Rule("B2-a/S12Super"), simtest.Rule("W30History")}
	for i, letter := range []byte(simtest.Neighbourhoods) {
		rules = append(rules, simtest.RandomLarger(simtest.Seeded(i), letter, 5))
	}
	for i, r := range append(rules, simtest.Rule("R2,C0,S5-9,B7-Delay3")) {
		w := sim.World{Rule: r, Grid: simtest.Grid([]string{"", "T40,30"}[i%2])}
		w.Board = simtest.Soup(simtest.Seeded(i), board.Centred(20, 10), 0.5, r.States())
		for _, f := range []formats.Format{formats.RLE, formats.Macrocell, formats.JSON} {
			var file bytes.Buffer
			if _, err := formats.Encode(t.Context(), &file, formats.Pattern{World: w}, f, 0); err != nil {
				t.Fatal(err)
			}
			got, report := decode(t, file.String(), formats.Options{})
			if !sameWorld(got.World, w) || len(report.Warnings)+len(report.LostByOverwriting(f)) > 0 {
				t.Errorf("%s as %s comes back as %s, with %q and %q", r, f, got.World.Rule, report.Warnings, report.LostByOverwriting(f))
			}
		}
	}
}

func TestATableIsFoundWhereverPeoplePutIt(t *testing.T) {
	const dot = "x = 1, y = 1, rule = Drift\nB!\n"
	bare := driftTable[strings.Index(driftTable, "n_states"):strings.Index(driftTable, "@NAMES")]
	still := "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	err := packer.AddFS(finderOf(map[string]string{"dot.rle": dot, "Rules/Drift.rule": driftTable}).Folders[0].Files)
	if err != nil || packer.Close() != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		text   string
		finder *tables.Finder
	}{
		"after the cells":         {dot + "\n" + driftTable, finderOf(map[string]string{"Drift.rule": still})},
		"before them":             {driftTable + dot, nil},
		"around them":             {strings.Replace(driftTable, "\n\n", "\nAn example:\n"+dot, 1), nil},
		"after another table":     {dot + strings.Replace(still, "Drift", "Other", 1) + driftTable, nil},
		"before another table":    {dot + driftTable + strings.Replace(still, "Drift", "Other", 1), nil},
		"in a forum's tags":       {"[code]" + dot + "[/code]\n[code]" + driftTable + "[/code]", nil},
		"in a zip":                {archive.String(), nil},
		"in the first folder":     {dot, finderOf(map[string]string{"Drift.rule": driftTable}, map[string]string{"Drift.rule": still})},
		"in an older file":        {dot, finderOf(nil, map[string]string{"Drift.table": bare})},
		"in another case":         {dot, finderOf(map[string]string{"drift.RULE": driftTable})},
		"as Notepad saves it":     {dot, finderOf(map[string]string{"Drift.rule": "\ufeff" + strings.ReplaceAll(driftTable, "\n", "\r\n")})},
		"on the open board":       {dot, &tables.Finder{Known: drift()}},
		"with a slash in a name":  {"x = 1, y = 1, rule = B3/Drift\nB!", finderOf(map[string]string{"B3_Drift.table": bare})},
		"over one that is built":  {"x = 1, y = 1, rule = WireWorld\nB!", finderOf(map[string]string{"WireWorld.table": bare})},
		"over a name, if carried": {strings.ReplaceAll(dot+driftTable, "Drift", "Maze"), nil},
	} {
		p, _, err := formats.Decode(t.Context(), strings.NewReader(c.text), formats.Options{Tables: c.finder})
		if err != nil || advance(t, p.World, 3).Board.Get(at(3, 0)) != 2 {
			t.Errorf("%s: %s; %v", name, p.World.Rule, err)
		}
	}
}

func TestOtherFilesLendATableTheirColoursAndNames(t *testing.T) {
	finder := finderOf(
		map[string]string{"Drift-fast.rule": "@RULE Drift-fast\n@COLORS\n2 9 9 9\n"},
		map[string]string{
			"Drift-fast.rule":   strings.Replace(driftTable, "Drift", "Drift-fast", 1),
			"Drift-shared.rule": "@RULE Drift-shared\n@NAMES\n2 ember\n@COLORS\n1 1 2 3\n2 4 5 6",
		})
	r, err := finder.Parse("Drift-fast")
	if err != nil || r.State(1).Colour.G != 2 || r.State(2).Colour.G != 9 || r.State(2).Name != "spark" {
		t.Errorf("%+v, %+v; %v", r.State(1), r.State(2), err)
	}
	got := strings.Join(finder.Names(), " ")
	if got != "Drift-fast" {
		t.Errorf("the tables are %s", got)
	}
}

func TestAMissingOrFaultyTableSaysWhereToLook(t *testing.T) {
	const dot = "#C A dot.\nx = 1, y = 1, rule = Drift\nB!\n"
	faulty := strings.Replace(driftTable, "a,b,c,b", "a,b,d,b", 1)
	for text, c := range map[string]struct {
		finder *tables.Finder
		want   string
	}{
		dot:          {finderOf(), `dot.rle:2: rule "Drift": no rule or table has that name; put Drift.rule beside the pattern or in home`},
		dot + "\n":   {finderOf(map[string]string{"Drift.rule": faulty}), `Drift.rule:10: "d" is neither a state nor a variable`},
		dot + faulty: {nil, `dot.rle:13: rule "Drift": "d" is neither`},
		dot + "\n\n": {finderOf(map[string]string{"Drift.rule": "@RULE Drift\n"}), "Drift.rule: it has no @TABLE or @TREE"},
		strings.Replace(dot, "B!", "C!", 1) + driftTable: {nil, "dot.rle:3: a cell is in state 3, which Drift does not have"},
		strings.Replace(dot, "Drift", "../Drift", 1):     {finderOf(), "not spelled like"},
	} {
		_, _, err := formats.Decode(t.Context(), strings.NewReader(text), formats.Options{Name: "dot.rle", Tables: c.finder})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v, want %s", err, c.want)
		}
	}
	_, _, err := formats.Decode(t.Context(), strings.NewReader(dot), formats.Options{})
	missing, ok := errors.AsType[*rule.MissingError](err)
	if !ok || missing.Name != "Drift" {
		t.Errorf("the error is %#v", err)
	}
}

func TestATableAloneIsAnEmptyBoardUnderIt(t *testing.T) {
	p, report := decode(t, driftTable, formats.Options{})
	if p.World.Rule != drift() || !p.World.IsEmpty() || len(report.Warnings) != 1 {
		t.Errorf("%s, with %q", p.World.Rule, report.Warnings)
	}
}

func TestAFormatOfTwoStatesKeepsTheLiveCellsAndSaysSo(t *testing.T) {
	for name, want := range map[string][2]string{"LifeHistory": {"O.O", "the marks on 2 cells"}, "WireWorld": {"OOO", "is written as alive"}} {
		var file bytes.Buffer
		lost, err := formats.Encode(t.Context(), &file, formats.Pattern{World: sim.World{Rule: simtest.Rule(name), Board: simtest.Board("O23")}}, formats.Plaintext, 0)
		if err != nil || !strings.Contains(file.String(), want[0]) || !strings.Contains(strings.Join(lost, ";"), want[1]) {
			t.Errorf("%s: %q, losing %q; %v", name, &file, lost, err)
		}
	}
}

func TestATableTakesThePlaceOfALessKnownNameAndNotOfAPreset(t *testing.T) {
	files := fstest.MapFS{}
	for _, name := range []string{"Worms", "Life"} {
		files[name+".rule"] = &fstest.MapFile{Data: []byte(strings.Replace(driftTable, "Drift", name, 1))}
	}
	o := formats.Options{Tables: &tables.Finder{Folders: []tables.Folder{{Files: files}}}}
	for name, isTable := range map[string]bool{"Worms": true, "Life": false, "Faders": false} {
		p, _ := decode(t, "x = 1, y = 1, rule = "+name+"\no!", o)
		if (p.World.Rule.Family() == rule.Tabled) != isTable {
			t.Errorf("%s gives %s", name, p.World.Rule)
		}
	}
}
