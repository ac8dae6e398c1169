// Package ruletable writes the table from which Golly runs a rule that it lacks. It
// knows nothing of cells.
package ruletable

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"vie/formats/internal/golly"
	"vie/formats/internal/output"
	"vie/formats/internal/pattern"
	"vie/sim/board"
	"vie/sim/rule"
)

// IsNeeded reports whether Golly can only run r from a table that it lacks.
func IsNeeded(r rule.Rule) bool {
	return r.TableText() != "" || r.Delay() > 0 && r.Family() != rule.Larger || r.Family() == rule.Ant && r.Turns() != "RL" && r.Turns() != "LLRR"
}

// Write writes a file that holds the rule of a pattern alone.
func Write(out *output.Output, p pattern.Pattern) ([]string, error) {
	r := p.World.Rule
	switch {
	case r.Family() == rule.Larger && r.Delay() > 0:
		return nil, fmt.Errorf("no table can hold %s with a birth delay: a table looks only one cell away", r)
	case !IsNeeded(r) && r.Family() != rule.Ant:
		return nil, fmt.Errorf("%s needs no rule table in Golly, which has it built in", r)
	}
	Put(out, r)
	return nil, nil
}

// Put writes the table of a rule.
func Put(out *output.Output, r rule.Rule) {
	if r.Family() == rule.Tabled {
		out.Put(r.TableText())
		return
	}
	out.Put("@RULE ", r.GollyName(), "\n\n")
	if r.Family() == rule.Ant {
		writeAntTable(table{out}, r.Turns())
	} else {
		writeDelayTable(table{out}, r)
	}
}

// A table is the @TABLE section of a rule file. The first transition that
// matches applies, and a variable stands for one state throughout a transition,
// so each neighbour needs a variable of its own.
type table struct{ out *output.Output }

func (t table) open(states int, neighbourhood, symmetries string) {
	t.out.Put(fmt.Sprintf("\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, neighbourhood, symmetries))
}

// variables declares one variable for each letter, all for the same states.
func (t table) variables(letters string, states []int) []string {
	names := strings.Split(letters, "")
	t.variable(names[0], states)
	for _, name := range names[1:] {
		t.out.Put("var ", name, "={", names[0], "}\n")
	}
	return names
}

func (t table) variable(name string, states []int) {
	t.out.Put("var ", name, "={", strings.ReplaceAll(strings.Trim(fmt.Sprint(states), "[]"), " ", ","), "}\n")
}

func (t table) transition(from string, neighbours []string, to int) {
	t.out.Put(from, ",", strings.Join(neighbours, ","), ",", strconv.Itoa(to), "\n")
}

func statesFrom(first, end int) (states []int) {
	for state := first; state < end; state++ {
		states = append(states, state)
	}
	return states
}

const blockCentre rule.Block = 1 << 4

// blockAround returns the Block whose neighbours, clockwise from the north, are
// the bits of ring.
func blockAround(ring uint) (b rule.Block) {
	for i, bit := range [8]int{7, 6, 3, 0, 1, 2, 5, 8} {
		b |= rule.Block(ring>>i&1) << bit
	}
	return b
}

// distinctRings returns the arrangements of neighbours that a table must list,
// and the symmetries that supply the rest.
func distinctRings(t rule.Table) (rings []uint, symmetries string) {
	totalistic := true
	for ring := range uint(256) {
		rings = append(rings, ring)
		b, packed := blockAround(ring), blockAround(1<<bits.OnesCount(ring)-1)
		totalistic = totalistic && t.Lives(b) == t.Lives(packed) && t.Lives(b|blockCentre) == t.Lives(packed|blockCentre)
	}
	if totalistic {
		return []uint{0, 1, 3, 7, 15, 31, 63, 127, 255}, "permute"
	}
	return rings, "none"
}

func writeDelayTable(t table, r rule.Rule) {
	t.out.Put("State 1 is alive. A higher state is nascent: it is no one's\n",
		"neighbour, and counts down to 1. Written by vie.\n")
	lives := r.Table(0)
	rings, symmetries := distinctRings(lives)
	t.open(r.States(), "Moore", symmetries)
	notAlive := t.variables("abcdefgh", append([]int{0}, statesFrom(2, r.States())...))
	anything := t.variables("ijklmnop", statesFrom(0, r.States()))
	for state := range 2 {
		for _, ring := range rings {
			if !lives.Lives(blockAround(ring) | blockCentre*rule.Block(state)) {
				continue
			}
			neighbours := append([]string(nil), notAlive...)
			for ; ring != 0; ring &= ring - 1 {
				neighbours[bits.TrailingZeros(ring)] = "1"
			}
			t.transition(strconv.Itoa(state), neighbours, int(r.Next(uint8(state), true)))
		}
	}
	for state := 1; state < r.States(); state++ {
		t.transition(strconv.Itoa(state), anything, state-1)
	}
}

func writeAntTable(t table, turns string) {
	colours := len(turns)
	t.out.Put(fmt.Sprintf("An ant on colour c, with heading h from 0 (north) to 3 (west), is\n"+
		"state %d + 4c + h. Written by vie.\n", colours))
	t.open(5*colours, "vonNeumann", "none")
	anything := t.variables("abcd", statesFrom(0, 5*colours))
	var leaving [4][]int // the ants that will move each way
	for c := range colours {
		becoming := []int{(c + 1) % colours}
		for h := range board.Heading(4) {
			state, way := int(golly.AntState(colours, uint8(c), h)), (int(h)+strings.IndexByte("NRUL", turns[c]))%4
			leaving[way], becoming = append(leaving[way], state), append(becoming, state)
		}
		t.variable(fmt.Sprint("next", becoming[0]), becoming)
	}
	for h := range board.Heading(4) {
		t.variable("go"+h.String(), leaving[h])
	}
	for c := range colours {
		for h := range board.Heading(4) {
			neighbours := append([]string(nil), anything...)
			neighbours[(h+2)%4] = "go" + h.String()
			t.transition(fmt.Sprint("next", c), neighbours, int(golly.AntState(colours, uint8(c), h)))
		}
		t.transition(fmt.Sprint("next", c), anything, c)
	}
}
