package rulefile

import (
	"strconv"
	"strings"

	"vie/sim/internal/ruledef/tree"
)

// A treeReader holds a @TREE section while it is read. Each line after the settings
// is a node: its level, counted from the answers, and an entry for each state.
type treeReader struct {
	tree.Tree
	declared int   // how many nodes the settings promise
	levels   []int // of each node so far
}

func readTree(s section) (*tree.Tree, error) {
	var r treeReader
	last := s.heading
	for _, last = range s.lines {
		var err error
		key, value, ok := strings.Cut(last.text, "=")
		if ok {
			err = r.readSetting(last, strings.TrimSpace(key), strings.TrimSpace(value))
		} else {
			err = r.readNode(last)
		}
		if err != nil {
			return nil, err
		}
	}
	count := len(r.levels)
	switch {
	case count == 0 || count != r.declared:
		return nil, last.errorf("the tree has %d nodes, and num_nodes is %d", count, r.declared)
	case r.levels[count-1] != len(r.Order):
		return nil, last.errorf("the last node is the root, and must be of level %d", len(r.Order))
	}
	r.Root = uint32((count - 1) * r.States)
	return &r.Tree, nil
}

func (r *treeReader) readSetting(l line, key, value string) (err error) {
	order := []tree.Place{tree.NorthWest, tree.NorthEast, tree.SouthWest, tree.SouthEast, tree.North, tree.West, tree.East, tree.South, tree.Centre}
	switch {
	case len(r.levels) > 0:
		return l.errorf("a setting must come before the first node")
	case key == "num_states":
		r.States, err = stateCount(l, value)
	case key == "num_neighbors" && value == "8":
		r.Order = order
	case key == "num_neighbors" && value == "4":
		r.Order = order[4:]
	case key == "num_neighbors":
		return l.errorf("a tree has 4 or 8 neighbours, not %.40q", value)
	case key == "num_nodes":
		r.declared, _ = strconv.Atoi(value) // anything else fails to match the count
	default:
		return l.errorf("%.40q is not one of num_states, num_neighbors, num_nodes", key)
	}
	return err
}

func (r *treeReader) readNode(l line) error {
	words := entries(l.text)
	switch {
	case r.States == 0 || r.Order == nil:
		return l.errorf("a tree must start with num_states, num_neighbors and num_nodes")
	case len(words) != 1+r.States:
		return l.errorf("a node has a level and %d entries, and this has %d numbers", r.States, len(words))
	}
	level, err := strconv.Atoi(words[0])
	if err != nil || level < 1 || level > len(r.Order) {
		return l.errorf("a node's level is from 1 to %d, not %.40q", len(r.Order), words[0])
	}
	for _, word := range words[1:] {
		entry, err := strconv.Atoi(word)
		switch {
		case err != nil || entry < 0:
			return l.errorf("%.40q is not the number of a state or a node", word)
		case level == 1 && entry >= r.States:
			return l.errorf("there is no state %d: num_states is %d", entry, r.States)
		case level == 1:
		case entry >= len(r.levels) || r.levels[entry] != level-1:
			return l.errorf("%d is not an earlier node of level %d", entry, level-1)
		default:
			entry *= r.States
		}
		r.Entries = append(r.Entries, uint32(entry))
	}
	r.levels = append(r.levels, level)
	return nil
}
