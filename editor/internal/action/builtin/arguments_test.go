package builtin_test

import (
	"reflect"
	"strings"
	"testing"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/sim"
)

func TestCommandsTakeWhatPeopleType(t *testing.T) {
	for command, want := range map[string]string{
		"step 10":          "At generation 10",
		"by 5,-3":          "At 6,-3",
		"delay 3":          "Birth delay 3",
		"fill 30%":         "at 30% with seed",
		"fill 0.3 8x4":     "Filled 8x4 at 30%",
		"random 0.3":       "at 30% with seed",
		"grid torus":       "Grid torus:24x18",
		"grid toroidal":    "Grid torus:24x18",
		"grid Torus 30x20": "Grid torus:30x20",
		"pause":            "Paused",
		"100":              "At generation 100",
		"symmetry Both":    "Mirroring both ways",
		`w "my file.rle"`:  "Exported my file.rle",
		`w 'it'\''s.rle'`:  "Exported it's.rle",
		`w my\ \(1\).rle`:  "Exported my (1).rle",
		`w my file.rle`:    "Exported my file.rle",
		"export ship":      "Exported ship.rle",
	} {
		e := newEditor(t, drawn("OOO"))
		e.run(command)
		if !strings.Contains(e.Status.Text, want) {
			t.Errorf(":%s says %q", command, e.Status.Text)
		}
	}
	e := newEditor(t, sim.NewWorld())
	e.run("left 5")
	x := e.Tab().Camera.Cursor.X
	if x != -5 {
		t.Errorf(":left 5 went to %d", x)
	}
	got := argument.ParsePath(`C:\new\table.rle`)
	if got != `C:\new\table.rle` {
		t.Errorf("a Windows path became %s", got)
	}
}

func TestAWrongArgumentSaysWhatIsExpected(t *testing.T) {
	e := newEditor(t, sim.NewWorld())
	for command, want := range map[string]string{
		"step ten":     `:step [N]: "ten" is not a whole number`,
		"left -2":      "from 1 up",
		"by 5":         "not a place such as 12,-40",
		"delay 999":    "from 0 to 250",
		"fill 130%":    "not a density from 0 to 1",
		"fill sead=3":  "not one of density=, seed=, size=",
		"symmetry z":   "not one of none, x, y",
		"toggle twice": "takes nothing after it",
		"jump":         ":jump X,Y needs its argument",
	} {
		err := e.Do(t.Context(), command)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf(":%s gave %v", command, err)
		}
	}
}

func TestAnInvocationReadsBackAsItIsWritten(t *testing.T) {
	table := builtin.NewTable()
	for _, line := range []string{
		"goto +10", "goto 2^40", "speed max", "jump (3, -4)", "fill 30% 20x10 seed=7", "fill size=auto", "grid torus", "grid K40*,20",
		`edit "it's a.rle"`, `export 'a b.gif' selection cell=4 frames=9 name="A \"B\""`, `info author=Ada comments="one\ntwo"`, "zoom-at -2 3,4",
	} {
		first, err := table.Parse(line)
		if err != nil {
			t.Fatal(err)
		}
		if second, err := table.Parse(first.String()); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf(":%s is written as :%s, which reads as %v, %v", line, first, second, err)
		}
	}
}
