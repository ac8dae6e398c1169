package simtest

import (
	"encoding/base64"
	"flag"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"vie/sim/board"
	"vie/sim/rule"
)

// Check runs a property from a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	seed := flag.Lookup("rapid.seed")
	if seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Rule parses a rule that is known to be right.
func Rule(text string) rule.Rule {
	r, err := rule.Parse(text)
	if err != nil {
		panic(err)
	}
	return r
}

// Grid parses a grid that is known to be right.
func Grid(text string) rule.Grid {
	g, err := rule.ParseGrid(text)
	if err != nil {
		panic(err)
	}
	return g
}

// AnyRule draws a Life-like rule, or one of its variants that looks at a 3×3 block.
func AnyRule(t *rapid.T) rule.Rule {
	digits := func(label string, most int) (list string) {
		set := rapid.Uint16().Draw(t, label) * 0x9e37 >> 5
		for n := 0; n <= most; n++ {
			if set>>n&1 != 0 {
				list += fmt.Sprint(n)
			}
		}
		return list
	}
	var text string
	switch rapid.IntRange(0, 7).Draw(t, "family") {
	case 0:
		text = "B3/S23"
	case 1:
		text = rapid.SampledFrom([]string{"B3/S2-i34q", "B2-a/S12", "B2ce3aiy/S12aei3r", "B012-k/S1c25", "W30"}).Draw(t, "isotropic")
	case 2:
		text = "MAP" + base64.RawStdEncoding.EncodeToString(rapid.SliceOfN(rapid.Byte(), 64, 64).Draw(t, "map"))
	case 3:
		text = "B" + digits("births", 6) + "/S" + digits("survivals", 6) + "H"
	case 4:
		text = "B" + digits("births", 4) + "/S" + digits("survivals", 4) + "V"
	case 5:
		text = rapid.StringMatching(`B0?(1-?[ce])?(2-?[ceaikn])?3?(4-?[qtwz])?8?/S0?(2-?[ceaikn])?3?(5-?[jry])?(7-?[ce])?8?`).Draw(t, "letters")
	default:
		text = "B" + digits("births", 8) + "/S" + digits("survivals", 8)
	}
	extra := rapid.SampledFrom([]int{1, 2, 3, 4, 7, 9, 20, 33, 70, 250}).Draw(t, "states")
	suffix := rapid.SampledFrom([]string{"", "", fmt.Sprint("-Delay", extra), fmt.Sprint("/", extra+2)}).Draw(t, "suffix")
	r, err := rule.Parse(text + suffix)
	if err == nil {
		return r
	}
	return Rule(text) // B0 takes neither
}

// AnyFiniteGrid draws a grid of any topology, with sides of up to the given length.
func AnyFiniteGrid(t *rapid.T, side int) rule.Grid {
	shape := rapid.SampledFrom([]string{
		"T%[1]d,%[2]d", "P%[1]d,%[2]d", "T%[1]d%+[3]d,%[2]d", "T%[1]d,%[2]d%+[3]d", "K%[1]d*,%[2]d", "K%[1]d,%[2]d*",
		"K%[1]d*+1,%[2]d", "K%[1]d,%[2]d*+1", "C%[1]d,%[2]d", "S%[1]d",
	}).Draw(t, "topology")
	length := rapid.Custom(func(t *rapid.T) int { return 1 + int(rapid.Uint16().Draw(t, "side")*0x9e37>>4)%side })
	return Grid(fmt.Sprintf(shape, length.Draw(t, "width"), length.Draw(t, "height"), rapid.IntRange(-side, side).Draw(t, "shift")))
}

// AnyBoard draws a soup within r, with states below the given number.
func AnyBoard(t *rapid.T, r board.Rect, states int) board.Board {
	var b board.Board
	for i := range 3 {
		state, density := 1, 0.4
		if i < 2 {
			state, density = rapid.IntRange(1, states-1).Draw(t, "state"), 0.1
		}
		soup, err := board.Random(r, density, rapid.Uint64().Draw(t, "seed")+uint64(i))
		if err != nil {
			t.Fatal(err)
		}
		b = b.Or(soup.Recolour(func(uint8) uint8 { return uint8(state) }))
	}
	return b
}
