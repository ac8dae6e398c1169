package simtest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"vie/sim/board"
	"vie/sim/internal/ruledef/hrot"
	"vie/sim/rule"
)

// Seeded returns a source of random numbers that depends on the seed alone.
func Seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// Soup fills a share of r with cells in any of so many states but 0.
func Soup(random *rand.Rand, r board.Rect, density float64, states int) board.Board {
	var cells board.Builder
	for y := r.Min.Y; y <= r.Max.Y; y++ {
		for x := r.Min.X; x <= r.Max.X; x++ {
			if random.Float64() < density {
				cells.Set(board.Point{X: x, Y: y}, uint8(1+random.IntN(states-1)))
			}
		}
	}
	b, err := cells.Board()
	if err != nil {
		panic(err)
	}
	return b
}

// MarkedSoup fills r with cells of a rule with marks. It draws them from a few states,
// so that parents often agree, and walls are not everywhere.
func MarkedSoup(random *rand.Rand, r board.Rect, states int) board.Board {
	few := []uint8{0}
	for range 2 + random.IntN(5) {
		few = append(few, uint8(1+random.IntN(states-1)))
	}
	few[1] = max(3, few[1]) | 1 // at least one is alive
	few[1] = min(few[1], uint8(states-2)|1)
	return Soup(random, r, 0.6, len(few)).Recolour(func(i uint8) uint8 { return few[i] })
}

// RandomMarked returns a History or Super rule, by its suffix.
func RandomMarked(random *rand.Rand, suffix string) rule.Rule {
	bases := []string{"Life", "Life", "B36/S23", "B2/S", "B1/S012", "B2-a/S12", "B3/S2-i34q", "B2/S34H", "B13/S012V", "B0123478/S01234678", "B2ce3aiy/S12aei3r"}
	return Rule(bases[random.IntN(len(bases))] + suffix)
}

// Neighbourhoods has the letter of each that Larger than Life takes.
const Neighbourhoods = "MNC2+X*#BDHA3LG@W"

// RandomLarger returns a rule with the given neighbourhood and up to the given range,
// in either notation. Its counts are near those of a soup, so that something happens.
func RandomLarger(random *rand.Rand, letter byte, most int) rule.Rule {
	size, states := 1+random.IntN(most), []int{0, 2, 2, 3, 6, 256}[random.IntN(6)]
	digits := func(n int, from string) (text string) {
		for range n {
			text += string(from[random.IntN(len(from))])
		}
		return text
	}
	shape, cells := string(letter), (2*size+1)*(2*size+1)
	switch letter {
	case '@':
		shape += "F" + digits(cells/4-1, "0123456789ABCDEF") + []string{"", "H", "L"}[random.IntN(3)]
	case 'W':
		shape += digits(1+random.IntN(2), "3") // this says how many digits a weight has
		shape += digits((len(shape)-1)*(cells-1), "0011223459")
		if states < 256 && random.IntN(2) == 0 {
			shape += "," + digits(1, "0001") + digits(max(2, states)-1, "1123")
		}
		shape += []string{"", "", "L"}[random.IntN(3)]
	}
	h, err := hrot.Parse(fmt.Sprintf("R%d,C%d,S,B,N%s", size, states, shape))
	if err != nil {
		panic(err)
	}
	top := max(1, h.Counts.High-1)
	span := func(separator string) string {
		low := 1 + random.IntN(1+top/3)
		return fmt.Sprint(min(low, top), separator, min(low+random.IntN(1+top/4), top))
	}
	list := func() string {
		var items []string
		for range []int{0, 1, 1, 2, 3}[random.IntN(5)] {
			items = append(items, span("-"))
		}
		return strings.Join(items, ",")
	}
	for {
		text := fmt.Sprintf("R%d,C%d,M%d,S%s,B%s,N%s", size, states, random.IntN(2), span(".."), span(".."), shape)
		if random.IntN(2) == 0 {
			full := []string{"", fmt.Sprint(top, ",")}[random.IntN(2)]
			zero := []string{"", "", "", "0,"}[random.IntN(4)]
			text = fmt.Sprintf("R%d,C%d,S%s%s,B%s%s,N%s", size, states, full, list(), zero, span("-"), shape)
		}
		r, err := rule.Parse(text)
		if err == nil { // B0 needs two states
			return r
		}
	}
}
