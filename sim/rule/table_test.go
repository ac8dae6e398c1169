package rule_test

import (
	"errors"
	"fmt"
	"image/color"
	"strings"
	"testing"

	"vie/sim/rule"
	"vie/sim/simtest"
)

const (
	plenty  = 2 << 30
	inALine = "@RULE Line\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none\n"
	// Under parityTree a cell is the sum of its four neighbours and itself, modulo 2.
	parityTree = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 1\n1 1 0\n2 0 1\n2 1 0\n3 2 3\n3 3 2\n4 4 5\n4 5 4\n5 6 7\n"
)

func mustParseTable(t *testing.T, text string) rule.Rule {
	t.Helper()
	r, err := rule.ParseTable("Bare", text, plenty)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestHowALineIsRead(t *testing.T) {
	for name, c := range map[string]struct{ lines, cells string }{ // the cells are C, W, E and the next C
		"no match keeps the state":    {"1,1,1,2", "3003"},
		"the earliest match wins":     {"1,2,3,2\n1,2,3,3", "1232"},
		"bare digits":                 {"1232 # a remark", "1232"},
		"spaces":                      {"1 2\t3  2", "1232"},
		"variables once are free":     {"var a={1,2}\nvar b={a,3}\n0,a,b,1", "0131"},
		"a variable twice is bound":   {"var a={1,2}\n0,a,a,3", "0120"},
		"the output is bound too":     {"var a={1,2}\n0,a,0,a", "0202"},
		"one member may be an output": {"var a={3}\n1,0,0,a", "1003"},
		"a variable is redefined":     {"var a={1}\na,0,0,2\nvar a={a,3}\na,0,0,0", "3000"},
	} {
		var cells [9]uint8
		cells[4], cells[3], cells[5] = c.cells[0]-'0', c.cells[1]-'0', c.cells[2]-'0'
		got := mustParseTable(t, inALine+c.lines).DecisionTree().Next(cells)
		if got != c.cells[3]-'0' {
			t.Errorf("%s: %d", name, got)
		}
	}
}

func TestTheEarlierOfATreeAndATableCounts(t *testing.T) {
	tree := mustParseTable(t, "@RULE Both\n@TREE\n"+parityTree+"@ICONS\nanything\n"+inALine[len("@RULE Line\n"):])
	bare := mustParseTable(t, parityTree)
	if tree.States() != 2 || bare.String() != "Bare" || bare.DecisionTree().Next([9]uint8{1: 1, 3: 1, 4: 1, 8: 1}) != 1 {
		t.Errorf("%s has %d states, and the bare tree is %s", tree, tree.States(), bare)
	}
	if mustParseTable(t, bare.TableText()) != bare || mustParseTable(t, inALine) == bare {
		t.Error("a table is not the rule that its text defines")
	}
}

func TestColoursAndNames(t *testing.T) {
	r := mustParseTable(t, inALine+"@COLORS\n0 0 0 100 200 0 a gradient\n3 1 2 3 dark\n9 9 9 9\nnonsense\n@NAMES\n1 the \x1bfirst\n")
	want := []rule.State{
		{Name: "the first", Colour: color.RGBA{0, 0, 0, 255}}, {Name: "state 2", Colour: color.RGBA{50, 100, 0, 255}}, {Name: "state 3", Colour: color.RGBA{1, 2, 3, 255}},
	}
	for i, state := range want {
		state.Alive = true
		got := r.State(uint8(i + 1))
		if got != state {
			t.Errorf("state %d is %+v", i+1, got)
		}
	}
}

func TestAFaultyTableGivesItsLine(t *testing.T) {
	for text, want := range map[string]string{
		inALine + "1,2,3":                                "line 6: a oneDimensional transition has 4 entries, and this has 3",
		inALine + "\n1,2,4,0":                            "line 7: there is no state 4",
		inALine + "1,2,x,0":                              `line 6: "x" is neither`,
		inALine + "var a={1,2}\n1,2,3,a":                 `line 7: the new state "a" is a variable that is not among the inputs`,
		inALine + "var a={}":                             "line 6: a variable is written like",
		inALine + "1,1,1,1\nn_states:2":                  "line 7: a setting must come before",
		inALine + "0,0,0,1":                              "line 2: an empty cell among empty cells must stay empty",
		"n_states:1":                                     "line 1: a rule has 2 to 256 states",
		"n_states:2\n0,1,1,1":                            "line 2: a table must start with",
		"neighborhood:triangular":                        `line 1: "triangular" is not one of vonNeumann, Moore`,
		"neighborhood:vonNeumann\nsymmetries:rotate8":    `line 2: "rotate8" is not one of none, permute, rotate4,`,
		"@RULE\n":                                        "line 1: @RULE must be followed",
		"@RULE a:b\n":                                    `line 1: "a:b" cannot be the name`,
		strings.Replace(parityTree, "5 6 7", "5 6 3", 1): "line 12: 3 is not an earlier node of level 4",
		strings.Replace(parityTree, "1 1 0", "1 2 0", 1): "line 5: there is no state 2",
		strings.TrimSuffix(parityTree, "5 6 7\n"):        "line 11: the tree has 8 nodes, and num_nodes is 9",
	} {
		_, err := rule.ParseTable("Bare", text, plenty)
		_, ok := errors.AsType[*rule.TableError](err)
		if !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

// wideTable starts a table with variables a to i, each for all of 256 states.
func wideTable(symmetry string) string {
	text := "n_states:256\nneighborhood:Moore\nsymmetries:" + symmetry + "\nvar a={0"
	for state := 1; state < 256; state++ {
		text += fmt.Sprint(",", state)
	}
	text += "}\n"
	for _, name := range "bcdefghi" {
		text += fmt.Sprintf("var %c={a}\n", name)
	}
	return text
}

func TestATableTooLargeIsRefusedBeforeItIsExpanded(t *testing.T) {
	_, err := rule.ParseTable("Huge", wideTable("rotate8")+"1,a,a,b,b,c,c,d,d,2", plenty)
	if !errors.Is(err, rule.ErrTableTooLarge) || !strings.Contains(err.Error(), "line 13") {
		t.Error(err)
	}
}

func TestOrderingsOfEqualSetsAreMerged(t *testing.T) {
	tree := mustParseTable(t, wideTable("permute")+"0,1,2,3,a,b,c,d,e,9").DecisionTree()
	nodes := len(tree.Entries) / 256
	if nodes == 0 || nodes > 3000 || tree.Next([9]uint8{3, 200, 1, 7, 0, 7, 0, 0, 2}) != 9 {
		t.Errorf("%d nodes", nodes)
	}
}

// The tree for "some two opposite neighbours are equal" has to remember half of the ring.
func TestATableWhoseTreeWouldBeHugeStillRuns(t *testing.T) {
	tree := mustParseTable(t, wideTable("rotate8")+"1,a,b,c,d,a,e,f,g,2").DecisionTree()
	equal, unequal := [9]uint8{9, 2, 3, 4, 1, 5, 6, 7, 9}, [9]uint8{9, 2, 3, 4, 1, 5, 6, 7, 8}
	if tree.Entries != nil || tree.Next(equal) != 2 || tree.Next(unequal) != 1 {
		t.Errorf("%d entries, and the states %d and %d", len(tree.Entries), tree.Next(equal), tree.Next(unequal))
	}
}

func FuzzParseTable(f *testing.F) {
	f.Add(parityTree)
	f.Add(inALine + "0120\nvar a={1,2}\n0,a,3,a\n@COLORS\n1 2 3 4\n1 2 3 4 5 6\n@NAMES\n1 x")
	for i, pair := range simtest.Symmetries() {
		f.Add(simtest.RandomTable(simtest.Seeded(i), pair[0], pair[1]).Text())
	}
	f.Fuzz(func(t *testing.T, text string) {
		const memory = 4 << 20
		r, err := rule.ParseTable("Fuzzed", text, memory)
		if err != nil {
			return
		}
		again, err := rule.ParseTable("Other", r.TableText(), memory)
		if again != r {
			t.Fatalf("its own text is another rule; %v\n%s", err, r.TableText())
		}
		random := simtest.Seeded(len(text))
		for range 100 {
			var cells [9]uint8
			for i := range cells {
				cells[i] = uint8(random.IntN(r.States()))
			}
			next := r.DecisionTree().Next(cells)
			if int(next) >= r.States() || r.State(next).Name == "" {
				t.Fatalf("%v leads to state %d", cells, next)
			}
		}
	})
}
