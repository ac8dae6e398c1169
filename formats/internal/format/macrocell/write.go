package macrocell

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vie/formats/internal/format/ruletable"
	"vie/formats/internal/golly"
	"vie/formats/internal/output"
	"vie/formats/internal/pattern"
	"vie/sim/board"
	"vie/sim/rule"
)

// Write writes a pattern as a file of its own.
func Write(out *output.Output, p pattern.Pattern) (lost []string, err error) {
	w := p.World
	cells := golly.Board(w)
	root := rootToWrite(cells)
	out.Put(promisesFor(root).firstLine(), "\n#R ", golly.Rule(w), "\n")
	if w.Generation != 0 {
		out.Put(fmt.Sprintf("#G %d\n", w.Generation))
	}
	out.PutInfo(p.Info, "#N ", "#O ", "#C ")
	// The format has no place for a table, so it goes in lines that Golly passes over.
	for line := range strings.Lines(w.Rule.TableText()) {
		out.Put("#T ", line)
	}
	newWriter(out, golly.States(w.Rule) == 2 && w.Rule.Family() != rule.Tabled, "\n").tree(root, nil)
	return slices.Concat(golly.Lost(w), golly.LostAsMacrocell(w.Rule, ruletable.IsNeeded(w.Rule)), out.MemoryToOpen(cells)), nil
}

// PutBoard writes cells alone, with lineEnd after each line.
func PutBoard(out *output.Output, cells board.Board, lineEnd string) {
	root := rootToWrite(cells)
	out.Put(promisesFor(root).firstLine(), lineEnd)
	newWriter(out, cells.Alive() == cells.Occupied(), lineEnd).tree(root, nil)
}

// reach is how many nodes back the writer looks for an equal one.
const reach = 1 << 17

func promisesFor(root *board.Node) promises {
	if root == nil {
		return promises{reach: reach}
	}
	return promises{level: root.Level(), reach: reach}
}

// rootToWrite returns the root of a board, with a margin if its top row has cells,
// since those move up by one.
func rootToWrite(cells board.Board) *board.Node {
	root := cells.Root()
	bounds, occupied := cells.Bounds()
	if !occupied || bounds.Min.Y > -1<<(root.Level()-1) {
		return root
	}
	var padded [4]*board.Node
	for q, child := range root.Children() {
		var around [4]*board.Node
		around[nearCentre(q)] = child
		padded[q] = board.Join(around)
	}
	return board.Join(padded)
}

// A writer writes each node as soon as it has written the children.
type writer struct {
	out     *output.Output
	lineEnd string
	// Golly reads bitmaps under rules of two states that are no tables, and else nodes of level 1.
	bitmaps bool

	written     uint32                    // the number of the last node
	trees       map[[2]*board.Node]uint32 // by the arguments of tree
	recent      map[node]uint32
	recentSince uint32
}

func newWriter(out *output.Output, bitmaps bool, lineEnd string) *writer {
	return &writer{out: out, lineEnd: lineEnd, bitmaps: bitmaps, trees: map[[2]*board.Node]uint32{}, recent: map[node]uint32{}}
}

// tree writes the square of n moved up by a row, with the top row of the node below
// it, and returns its number.
func (w *writer) tree(n, below *board.Node) uint32 {
	key := [2]*board.Node{n, below}
	number, known := w.trees[key]
	if known || n == nil && below == nil || w.out.Stopped() {
		return number
	}
	level := cmp.Or(n, below).Level()
	if level == board.LeafLevel {
		number = w.leaf(n.Layers(), below.Layers())
	} else {
		parent := node{level: uint8(level)}
		for q, child := range n.Children() {
			holder := n // of the square below the child
			if isSouth(q) {
				holder = below
			}
			parent.parts[q] = w.tree(child, holder.Children()[inOtherRow(q)])
		}
		number = w.number(parent)
	}
	w.trees[key] = number
	return number
}

func (w *writer) leaf(layers, below []board.Layer) uint32 {
	const mostNodesInLeaf = 1 + 4 + 16 + 64 + 256
	if w.written-w.recentSince+mostNodesInLeaf > reach {
		clear(w.recent)
		w.recentSince = w.written
	}
	var moved leafLayers
	for i := range layers {
		copy(moved[i][:], layers[i][1:])
	}
	for i := range below {
		moved[i][board.LeafSize-1] = below[i][0]
	}
	return w.square(moved[:max(len(layers), len(below))], board.LeafLevel, 0, 0)
}

// square writes a square within a leaf. It returns its number, or a single cell's state.
func (w *writer) square(layers []board.Layer, level uint8, x, y int) uint32 {
	n := node{level: level, bitmap: w.bitmaps && level == bitmapLevel}
	switch {
	case level == 0:
		return stateIn(layers, x, y)
	case n.bitmap:
		for row := range bitmapSize {
			n.setRow(row, layers[0][y+row]>>x&0xff)
		}
	default:
		half := 1 << (level - 1)
		for q := range n.parts {
			n.parts[q] = w.square(layers, level-1, x+q&1*half, y+q>>1*half)
		}
	}
	return w.number(n)
}

// number returns the number of a node, and writes it unless it was written lately.
func (w *writer) number(n node) uint32 {
	if n.parts == [4]uint32{} {
		return 0
	}
	number, known := w.recent[n]
	if !known {
		w.out.PutBytes(append(n.appendTo(w.out.Scratch()), w.lineEnd...))
		w.written++
		number = w.written
		w.recent[n] = number
	}
	return number
}

func (n node) appendTo(line []byte) []byte {
	if !n.bitmap {
		line = strconv.AppendUint(line, uint64(n.level), 10)
		for _, part := range n.parts {
			line = strconv.AppendUint(append(line, ' '), uint64(part), 10)
		}
		return line
	}
	end := len(line) // after the last row that has cells
	for y := range bitmapSize {
		for marks := n.row(y); marks != 0; marks >>= 1 {
			line = append(line, ".*"[marks&1])
			end = len(line) + 1
		}
		line = append(line, '$')
	}
	return line[:end]
}
