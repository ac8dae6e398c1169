package rulefile

import (
	"strings"
	"sync"

	"vie/sim/internal/ruledef/neumann"
	"vie/sim/internal/ruledef/tree"
)

// Builtin returns the built-in table of a name, in either case, or nil.
func Builtin(name string) *Definition {
	switch strings.ToLower(name) {
	case "wireworld":
		return wireWorld()
	case "jvn29", "jvn-29":
		return jvn29()
	case "nobili32", "jvn-32":
		return nobili32()
	case "hutton32", "modjvn-32":
		return hutton32()
	}
	return nil
}

var (
	wireWorld = sync.OnceValue(newWireWorld)
	jvn29     = sync.OnceValue(func() *Definition { return newNeumann("JvN29", neumann.Original()) })
	nobili32  = sync.OnceValue(func() *Definition { return newNeumann("Nobili32", neumann.Nobili()) })
	hutton32  = sync.OnceValue(func() *Definition { return newNeumann("Hutton32", neumann.Hutton()) })
)

func newNeumann(name string, t *tree.Tree) *Definition {
	d := &Definition{Name: name, Tree: t, Names: make([]string, t.States), Colours: make([]uint32, t.States)}
	for state := range t.States {
		d.Names[state], d.Colours[state] = neumann.Look(uint8(state))
	}
	return d
}

// newWireWorld defines Brian Silverman's rule. An electron's head becomes its tail,
// and that becomes wire. Wire becomes a head beside one or two heads.
func newWireWorld() *Definition {
	const head, tail, wire = 1, 2, 3
	type summary struct{ cell, heads uint8 }
	see := func(s summary, place tree.Place, state uint8) summary {
		if place == tree.Centre {
			s.cell = state
		} else if state == head {
			s.heads++
		}
		return s
	}
	decide := func(s summary) uint8 {
		switch {
		case s.cell == head:
			return tail
		case s.cell == tail:
			return wire
		case s.cell == wire && (s.heads == 1 || s.heads == 2):
			return head
		}
		return s.cell
	}
	return &Definition{
		Name:    "WireWorld",
		Tree:    tree.FromSummary(4, moore.cells, see, decide),
		Names:   []string{"empty", "electron head", "electron tail", "wire"},
		Colours: []uint32{0x303030, 0x0080ff, 0xffffff, 0xff8000},
	}
}
