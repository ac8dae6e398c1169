package rulefile

import (
	"slices"
	"strings"

	"vie/sim/internal/ruledef/tree"
)

// A neighbourhood is the cells that a transition lists: the centre, and then the
// neighbours as a ring, clockwise.
type neighbourhood struct {
	name       string
	cells      []tree.Place
	symmetries []symmetry
}

// A symmetry makes a transition stand for its turned and mirrored images too.
type symmetry struct {
	name     string
	turns    int // into how many equal steps the ring is divided
	mirrored bool
	shuffled bool // the neighbours match in any order
}

var (
	none    = symmetry{name: "none", turns: 1}
	permute = symmetry{name: "permute", turns: 1, shuffled: true}
	squares = []symmetry{none, permute, {"rotate4", 4, false, false}, {"rotate4reflect", 4, true, false}, {"reflect_horizontal", 1, true, false}}

	moore = neighbourhood{
		"Moore",
		[]tree.Place{tree.Centre, tree.North, tree.NorthEast, tree.East, tree.SouthEast, tree.South, tree.SouthWest, tree.West, tree.NorthWest},
		slices.Concat(squares, []symmetry{{"rotate8", 8, false, false}, {"rotate8reflect", 8, true, false}}),
	}
	neighbourhoods = []neighbourhood{
		{"vonNeumann", []tree.Place{tree.Centre, tree.North, tree.East, tree.South, tree.West}, squares},
		moore,
		{
			"hexagonal",
			[]tree.Place{tree.Centre, tree.North, tree.East, tree.SouthEast, tree.South, tree.West, tree.NorthWest},
			[]symmetry{none, permute, {"rotate2", 2, false, false}, {"rotate3", 3, false, false}, {"rotate6", 6, false, false}, {"rotate6reflect", 6, true, false}},
		},
		// To swap two neighbours is to turn their ring by half.
		{"oneDimensional", []tree.Place{tree.Centre, tree.West, tree.East}, []symmetry{none, permute, {"reflect", 2, false, false}}},
	}
)

func (n neighbourhood) String() string { return n.name }
func (s symmetry) String() string      { return s.name }

// choose returns the option that a setting names.
func choose[T neighbourhood | symmetry](l line, value string, options []T, name func(T) string) (chosen T, err error) {
	var names []string
	for _, option := range options {
		if strings.EqualFold(name(option), value) {
			return option, nil
		}
		names = append(names, name(option))
	}
	return chosen, l.errorf("%.40q is not one of %s", value, strings.Join(names, ", "))
}

// images returns how many transitions one stands for, at most.
func (s symmetry) images() int {
	if s.mirrored {
		return 2 * s.turns
	}
	return s.turns
}

// add puts a transition and its images into a table.
func (s symmetry) add(t *tree.Table, inputs []tree.Set, output uint8) {
	if s.shuffled {
		t.AddShuffled(inputs, output)
		return
	}
	ring, image := inputs[1:], slices.Clone(inputs)
	for n := range s.images() {
		for i := range ring {
			from := i
			if n >= s.turns {
				from = len(ring) - i
			}
			image[1+i] = ring[(from+n*len(ring)/s.turns)%len(ring)]
		}
		t.Add(image, output)
	}
}
