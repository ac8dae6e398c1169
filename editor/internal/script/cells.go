package script

import (
	"encoding/binary"

	"vie/sim/board"
)

// Cells cross the wire as their tree, from the root down. Each node is sent once, so a vast
// and repetitive board costs no more than it takes in memory, and what the other end has
// already is not sent at all.

// A node begins with one of these.
const (
	emptyNode    byte = iota
	keptNode          // the one in the same place of the tree that both ends have
	repeatedNode      // then the number of an earlier one, counted as they end
	parentNode        // then its four children
	leafNode          // plus the number of its layers, and then those
)

const layerBytes = 4 * board.LeafSize

// sendCells sends a board. The other end has the tree known, which may be nil.
func (w *wire) sendCells(cells board.Board, known *board.Node) {
	numbers := map[board.Hash]uint64{}
	put := func(bytes []byte) {
		_, err := w.out.Write(bytes)
		w.note(err)
	}
	var walk func(n, old *board.Node)
	walk = func(n, old *board.Node) {
		number, repeated := numbers[n.Hash()]
		free := w.out.AvailableBuffer()
		switch {
		case w.err != nil:
		case n == nil:
			put(append(free, emptyNode))
		case n.Hash() == old.Hash():
			put(append(free, keptNode))
		case repeated:
			put(binary.AppendUvarint(append(free, repeatedNode), number))
		case n.Level() == board.LeafLevel:
			free = append(free, leafNode+byte(len(n.Layers())))
			for _, layer := range n.Layers() {
				for _, row := range layer {
					free = binary.LittleEndian.AppendUint32(free, row)
				}
			}
			put(free)
			numbers[n.Hash()] = uint64(len(numbers))
		default:
			put(append(free, parentNode))
			for q, child := range n.Children() {
				walk(child, old.Children()[q])
			}
			numbers[n.Hash()] = uint64(len(numbers))
		}
	}
	walk(cells.Root(), known)
	w.note(w.out.Flush())
}

// receiveCells is the inverse of sendCells.
func (w *wire) receiveCells(known *board.Node) board.Board {
	var nodes []*board.Node
	var layers []board.Layer
	var walk func(old *board.Node) *board.Node
	walk = func(old *board.Node) *board.Node {
		kind, err := w.in.ReadByte()
		w.note(err)
		switch {
		case w.err != nil || kind == emptyNode:
			return nil
		case kind == keptNode:
			return old
		case kind == repeatedNode:
			number, err := binary.ReadUvarint(w.in)
			if w.note(err); err != nil {
				return nil
			}
			return nodes[number]
		case kind == parentNode:
			var children [4]*board.Node
			for q := range children {
				children[q] = walk(old.Children()[q])
			}
			nodes = append(nodes, board.Join(children))
		default:
			layers = layers[:0]
			for range kind - leafNode {
				layers = append(layers, w.receiveLayer())
			}
			nodes = append(nodes, board.Leaf(layers))
		}
		return nodes[len(nodes)-1]
	}
	root := walk(known)
	if w.err != nil {
		return board.Board{}
	}
	cells, err := board.FromRoot(root)
	w.note(err)
	return cells
}

func (w *wire) receiveLayer() (layer board.Layer) {
	bytes, err := w.in.Peek(layerBytes)
	if w.note(err); err != nil {
		return layer
	}
	for y := range layer {
		layer[y] = binary.LittleEndian.Uint32(bytes[4*y:])
	}
	_, _ = w.in.Discard(layerBytes) // they are in the buffer
	return layer
}
