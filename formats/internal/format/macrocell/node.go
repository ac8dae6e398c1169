// Package macrocell reads and writes Golly's macrocell format, which lists the
// nodes of a quadtree, children first. It never expands the tree, and knows no
// other format.
//
// Two things differ from a board. A file's nodes go down to 8x8 or 2x2 cells, where
// a board's leaves are 32x32; here a node below that size is called small. And a
// file's root is centred one row below a board's, so each node of the one is made
// of two nodes of the other: the one in its place, and one row of its neighbour.
package macrocell

import (
	"fmt"
	"strconv"

	"vie/formats/internal/text"
	"vie/sim/board"
	"vie/sim/lazy"
)

// A node is one line of a file.
type node struct {
	// parts holds the numbers of the children; at level 1, the states of four
	// cells; in a bitmap, two rows of eight bits each.
	parts  [4]uint32
	level  uint8
	bitmap bool // an 8x8 leaf of two states
}

const (
	bitmapLevel = 3
	bitmapSize  = 1 << bitmapLevel
	// A root may be far larger than its cells need, so only a node's byte for its
	// level limits it, less the one that moving it by a row adds.
	maxLevel = 254
)

func (n node) row(y int) uint32 { return n.parts[y/2] >> (y % 2 * 8) & 0xff }

func (n *node) setRow(y int, marks uint32) { n.parts[y/2] |= marks << (y % 2 * 8) }

// promises are what vie says of a file in its first line, which Golly ignores.
type promises struct {
	// The level of the root, or in older files the number of nodes. Without either,
	// a file that is cut just after a whole subtree cannot be told from a smaller one.
	level, nodes int
	// No node refers to a small node further back than this, so a reader can forget
	// them. They take several times the memory of the board.
	reach int
}

var promiseText = lazy.Regexp(`\(vie, (?:(\d{1,10}) nodes|level (\d{1,3}), reach (\d{1,9}))\)`)

func parsePromises(line []byte) (p promises) {
	match := promiseText().FindSubmatch(text.Start(line))
	if match != nil {
		p.nodes, _ = strconv.Atoi(string(match[1]))
		p.level, _ = strconv.Atoi(string(match[2]))
		p.reach, _ = strconv.Atoi(string(match[3]))
	}
	return p
}

func (p promises) firstLine() string {
	return fmt.Sprintf("[M2] (vie, level %d, reach %d)", p.level, p.reach)
}

// leafLayers is a board's leaf under construction, with room for 256 states.
type leafLayers [9]board.Layer

func (l *leafLayers) set(x, y int, state uint32) {
	if state == 1 {
		l[0][y] |= 1 << x
		return
	}
	for i, bits := 1, max(state, 1)-1; bits != 0; i, bits = i+1, bits>>1 {
		l[i][y] |= bits & 1 << x
	}
}

// used returns the layers up to the last that is not empty.
func (l *leafLayers) used() []board.Layer {
	count := len(l)
	for count > 0 && l[count-1] == (board.Layer{}) {
		count--
	}
	return l[:count]
}

func stateIn(layers []board.Layer, x, y int) uint32 {
	var higher uint32
	for i := 1; i < len(layers); i++ {
		higher |= layers[i][y] >> x & 1 << (i - 1)
	}
	if higher != 0 {
		return higher + 1
	}
	return layers[0][y] >> x & 1
}

// Children are numbered north-west, north-east, south-west, south-east.

func isSouth(child int) bool { return child >= 2 }

// inOtherRow returns the child that is above or below this one.
func inOtherRow(child int) int { return child ^ 2 }

// nearCentre returns which child of a child touches the centre of their parent.
func nearCentre(child int) int { return 3 - child }
