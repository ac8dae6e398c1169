// Package tree holds a rule of up to 256 states as a decision tree, and builds one
// from a list of transitions or from a function. It knows nothing of files or boards.
//
// The tree asks for the state of one cell of the neighbourhood at each level. A node
// has an entry for each state, which leads to the next node or, at the last level,
// is the answer. Equal nodes are stored once, so a rule with millions of cases often
// takes a few hundred nodes, and a cell's next state costs one load for each level.
// A table whose tree would be huge is kept as a list instead; see list.go.
package tree

import (
	"errors"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// A Place is one of the nine cells of a neighbourhood, in reading order.
type Place uint8

// The places.
const (
	NorthWest Place = iota
	North
	NorthEast
	West
	Centre
	East
	SouthWest
	South
	SouthEast
)

// Offset returns where p lies, seen from the centre.
func (p Place) Offset() (dx, dy int) { return int(p)%3 - 1, int(p)/3 - 1 }

// A Tree gives the next state of a cell. Nothing changes it once it is built.
type Tree struct {
	States  int
	Order   []Place  // the cell that each level asks for
	Entries []uint32 // the nodes, one after another; a node is named by its first entry
	Root    uint32

	list *list // in place of the Entries, where those would be too many
}

// Next returns the state that follows a neighbourhood, which is indexed by Place.
func (t *Tree) Next(cells [9]uint8) uint8 {
	if t.list != nil {
		return t.list.next(t.Order, cells)
	}
	at := t.Root
	for _, place := range t.Order {
		at = t.Entries[at+uint32(cells[place])]
	}
	return uint8(at)
}

// ErrTooLarge reports a rule whose tree would take too much memory or time to build.
var ErrTooLarge = errors.New("the table is too large to compile within the memory limit")

// A builder adds nodes to a tree, children first.
type builder struct {
	Tree
	known map[xxh3.Uint128]uint32
}

func newBuilder(states int, order []Place) *builder {
	return &builder{Tree{States: states, Order: order}, map[xxh3.Uint128]uint32{}}
}

// node returns the one node with these entries. Nodes of different levels may be
// the same node, since it is the reader who gives the entries their meaning.
func (b *builder) node(entries []uint32) uint32 {
	key := digest(entries)
	at, found := b.known[key]
	if !found {
		at = uint32(len(b.Entries))
		b.Entries = append(b.Entries, entries...)
		b.known[key] = at
	}
	return at
}

func (b *builder) finish(root uint32) *Tree {
	t := b.Tree
	t.Root = root
	return &t
}

func digest(words []uint32) xxh3.Uint128 {
	return xxh3.Hash128(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words)))
}

// FromSummary builds the tree of a rule that needs only a summary of the cells. The
// zero summary sees each cell in order, and then decide gives the next state. The
// time taken grows with the number of distinct summaries, not of neighbourhoods.
func FromSummary[S comparable](states int, order []Place, see func(S, Place, uint8) S, decide func(S) uint8) *Tree {
	type question struct {
		level int
		seen  S
	}
	b, answers := newBuilder(states, order), map[question]uint32{}
	var build func(q question) uint32
	build = func(q question) uint32 {
		if q.level == len(order) {
			return uint32(decide(q.seen))
		}
		at, found := answers[q]
		if found {
			return at
		}
		entries := make([]uint32, states)
		for state := range entries {
			entries[state] = build(question{q.level + 1, see(q.seen, order[q.level], uint8(state))})
		}
		answers[q] = b.node(entries)
		return answers[q]
	}
	return b.finish(build(question{}))
}
