package simtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"vie/sim/rule"
)

// A Table is a random rule table. It can be written as a file, and can be obeyed by
// trying each line in turn, which shares nothing with how vie compiles one.
type Table struct {
	States                  int
	Neighbourhood, Symmetry string

	variables [][]uint8 // named a, b, c and so on
	lines     [][]entry
}

// An entry is a state, or from firstVariable on a variable.
type entry int

const firstVariable entry = 256

// Symmetries returns each neighbourhood of a table with each of its symmetries.
func Symmetries() (pairs [][2]string) {
	for _, list := range []string{
		"vonNeumann none permute rotate4 rotate4reflect reflect_horizontal",
		"Moore none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect",
		"hexagonal none permute rotate2 rotate3 rotate6 rotate6reflect",
		"oneDimensional none permute reflect",
	} {
		words := strings.Fields(list)
		for _, symmetry := range words[1:] {
			pairs = append(pairs, [2]string{words[0], symmetry})
		}
	}
	return pairs
}

// ring returns the neighbours in the order of a line, as offsets.
func (t *Table) ring() [][2]int {
	n, ne, e, se := [2]int{0, -1}, [2]int{1, -1}, [2]int{1, 0}, [2]int{1, 1}
	s, sw, w, nw := [2]int{0, 1}, [2]int{-1, 1}, [2]int{-1, 0}, [2]int{-1, -1}
	return map[string][][2]int{
		"vonNeumann": {n, e, s, w}, "Moore": {n, ne, e, se, s, sw, w, nw}, "hexagonal": {n, e, se, s, w, nw}, "oneDimensional": {w, e},
	}[t.Neighbourhood]
}

// RandomTable returns a table whose lines overlap and often match, and under which
// empty space stays empty.
func RandomTable(random *rand.Rand, neighbourhood, symmetry string) *Table {
	t := &Table{States: []int{2, 3, 3, 4, 5, 6, 11}[random.IntN(7)], Neighbourhood: neighbourhood, Symmetry: symmetry}
	const variables = 12
	for range variables {
		values := random.Perm(t.States)
		values = values[:t.States-random.IntN(t.States)*random.IntN(3)/2]
		t.variables = append(t.variables, nil)
		for _, value := range values {
			t.variables[len(t.variables)-1] = append(t.variables[len(t.variables)-1], uint8(value))
		}
	}
	width := len(t.ring()) + 2
	t.lines = [][]entry{make([]entry, width)}
	for range 1 + random.IntN(8) {
		line := make([]entry, width)
		for i, variable := range random.Perm(variables)[:width] {
			line[i] = firstVariable + entry(variable)
			if i == width-1 || random.IntN(width) < 2 {
				line[i] = entry(random.IntN(t.States))
			}
		}
		for range random.IntN(3) { // to repeat a variable binds it
			line[1+random.IntN(width-1)] = line[random.IntN(width-1)]
		}
		output := line[width-1]
		if output >= firstVariable && !slices.Contains(line[:width-1], output) {
			line[width-1] = 1
		}
		t.lines = append(t.lines, line)
	}
	return t
}

func (e entry) String() string {
	if e >= firstVariable {
		return string(rune('a' + e - firstVariable))
	}
	return fmt.Sprint(int(e))
}

// Text returns the table as the file Random.rule.
func (t *Table) Text() string {
	list := func(spaced string) string { return strings.ReplaceAll(strings.Trim(spaced, "[]"), " ", ",") }
	text := fmt.Sprintf("@RULE Random\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", t.States, t.Neighbourhood, t.Symmetry)
	for i, values := range t.variables {
		text += fmt.Sprintf("var %s={%s}\n", firstVariable+entry(i), list(fmt.Sprintf("%d", values)))
	}
	for _, line := range t.lines {
		text += list(fmt.Sprint(line)) + "\n"
	}
	return text
}

// Rule compiles the table.
func (t *Table) Rule() rule.Rule {
	r, err := rule.ParseTable("", t.Text(), 2<<30)
	if err != nil {
		panic(fmt.Sprint(err, "\n", t.Text()))
	}
	return r
}

func (t *Table) next(at neighbourhood) uint8 {
	cells := []uint8{at(0, 0)}
	for _, offset := range t.ring() {
		cells = append(cells, at(offset[0], offset[1]))
	}
	for _, line := range t.lines {
		state, matched := t.try(line, firstVariable+entry(len(t.variables))-1, cells)
		if matched {
			return state
		}
	}
	return cells[0]
}

// try gives each value in turn to the bound variables up to last, and matches the line.
func (t *Table) try(line []entry, last entry, cells []uint8) (state uint8, matched bool) {
	if last < firstVariable {
		return uint8(line[len(line)-1]), t.allows(line[0], cells[0]) && t.matches(line[1:len(line)-1], cells[1:])
	}
	first := slices.Index(line, last)
	if first < 0 || !slices.Contains(line[first+1:], last) {
		return t.try(line, last-1, cells)
	}
	for _, value := range t.variables[last-firstVariable] {
		fixed := slices.Clone(line)
		for i := range fixed {
			if fixed[i] == last {
				fixed[i] = entry(value)
			}
		}
		state, matched := t.try(fixed, last-1, cells)
		if matched {
			return state, true
		}
	}
	return 0, false
}

func (t *Table) allows(e entry, state uint8) bool {
	if e >= firstVariable {
		return slices.Contains(t.variables[e-firstVariable], state)
	}
	return e == entry(state)
}

func (t *Table) matches(entries []entry, cells []uint8) bool {
	if t.Symmetry == "permute" {
		return t.matchesInAnyOrder(entries, cells, 0, map[uint]bool{})
	}
	turns, size := 1, len(cells)
	_, _ = fmt.Sscanf(t.Symmetry, "rotate%d", &turns) // the others leave it at 1
	images := []func(i int) int{func(i int) int { return i }}
	if t.Symmetry == "reflect" {
		images = append(images, func(i int) int { return 1 - i })
	} else if strings.Contains(t.Symmetry, "reflect") {
		images = append(images, func(i int) int { return size - i })
	}
	for _, image := range images {
		for turn := range turns {
			fits := true
			for i, e := range entries {
				fits = fits && t.allows(e, cells[(image(i)+turn*size/turns)%size])
			}
			if fits {
				return true
			}
		}
	}
	return false
}

// matchesInAnyOrder gives each entry a cell that is not yet taken.
func (t *Table) matchesInAnyOrder(entries []entry, cells []uint8, taken uint, failed map[uint]bool) bool {
	if len(entries) == 0 {
		return true
	}
	for i, state := range cells {
		more := taken | 1<<i
		if more != taken && !failed[more] && t.allows(entries[0], state) && t.matchesInAnyOrder(entries[1:], cells, more, failed) {
			return true
		}
	}
	failed[taken] = true
	return false
}
