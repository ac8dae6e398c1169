package formats

import (
	"bufio"
	"fmt"
	"math"
	"strconv"

	"vie/sim/board"
)

func writeMacrocell(out *bufio.Writer, p Pattern) ([]string, error) {
	w := p.World
	nodes := macroNodes(gollyBoard(w), gollyStates(w.Rule) == 2)
	put(out, macroHeader(nodes), "\n#R ", gollyRule(w), "\n")
	if w.Generation != 0 {
		put(out, fmt.Sprintf("#G %d\n", w.Generation))
	}
	writeInfo(out, p.Info, "#N ", "#O ", "#C ")
	for _, n := range nodes {
		putBytes(out, append(n.appendTo(out.AvailableBuffer()), '\n'))
	}
	return lostAnts(w), nil
}

func macroHeader(nodes []macroNode) string { return fmt.Sprintf("[M2] (vie, %d nodes)", len(nodes)) }

func (n macroNode) appendTo(text []byte) []byte {
	if !n.bitmap {
		text = strconv.AppendUint(text, uint64(n.level), 10)
		for _, part := range n.parts {
			text = strconv.AppendUint(append(text, ' '), uint64(part), 10)
		}
		return text
	}
	end := len(text)
	for y := range bitmapSize {
		for marks := n.row(y); marks != 0; marks >>= 1 {
			text = append(text, ".*"[marks&1])
			end = len(text) + 1
		}
		text = append(text, '$')
	}
	return text[:end]
}

// macroNodes returns the distinct nodes of a board, children first. Golly reads
// bitmaps under rules of two states, and nodes of level 1 under the others.
func macroNodes(b board.Board, bitmaps bool) []macroNode {
	root, _ := slide(b.Root(), false, math.MaxInt64)
	w := macroWriter{bitmaps: bitmaps, trees: map[board.Hash]uint32{}, small: map[macroNode]uint32{}}
	w.tree(withoutMargin(root))
	return w.nodes
}

// withoutMargin returns the centre of root, if that holds all its cells.
func withoutMargin(root *board.Node) *board.Node {
	var inner [4]*board.Node
	for q, kid := range root.Children() {
		for i, grandchild := range kid.Children() {
			if i == 3-q {
				inner[q] = grandchild
			} else if grandchild != nil {
				return root
			}
		}
	}
	return board.Join(inner)
}

type macroWriter struct {
	bitmaps bool
	nodes   []macroNode
	trees   map[board.Hash]uint32
	small   map[macroNode]uint32 // the nodes up to the size of a board's leaf
}

// tree returns the number of a node, and lists it if it is new.
func (w *macroWriter) tree(n *board.Node) uint32 {
	number, known := w.trees[n.Hash()]
	switch {
	case n == nil || known:
		return number
	case n.Level() == board.LeafLevel:
		number = w.part(n.Layers(), board.LeafLevel, 0, 0)
	default:
		parent := macroNode{level: uint8(n.Level())}
		for q, kid := range n.Children() {
			parent.parts[q] = w.tree(kid)
		}
		w.nodes = append(w.nodes, parent)
		number = uint32(len(w.nodes))
	}
	w.trees[n.Hash()] = number
	return number
}

// part returns the number of a square within a leaf, or a single cell's state.
func (w *macroWriter) part(layers []board.Layer, level uint8, x, y int) uint32 {
	n := macroNode{level: level, bitmap: w.bitmaps && level == bitmapLevel}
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
			n.parts[q] = w.part(layers, level-1, x+q&1*half, y+q>>1*half)
		}
	}
	if n.parts == [4]uint32{} {
		return 0
	}
	number, known := w.small[n]
	if !known {
		w.nodes = append(w.nodes, n)
		number = uint32(len(w.nodes))
		w.small[n] = number
	}
	return number
}
