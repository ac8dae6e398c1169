package macrocell

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sort"

	"vie/formats/internal/output"
	"vie/sim/board"
)

// A tree holds the nodes of a file in little memory, until a board is built of them.
type tree struct {
	byNumber list[listedNode] // of a large node, only its level counts here
	// The nodes of a board's leaf size and above. The parts of a leaf are the index
	// and the count of its layers; those of the others are indexes in this list.
	large  list[listedNode]
	layers list[board.Layer]
	unused int // how many nodes no later one holds
}

type listedNode struct {
	node
	used   bool
	number uint32
}

// newTree returns a tree in whose lists index 0 stands for empty space.
func newTree() *tree {
	t := &tree{}
	t.byNumber.add(listedNode{})
	t.large.add(listedNode{})
	return t
}

// count returns how many nodes have been added, which is the number of the last.
func (t *tree) count() int { return t.byNumber.length - 1 }

func (t *tree) last() node { return t.byNumber.at(t.count()).node }

func (t *tree) bytes() int64 { return t.byNumber.bytes() + t.large.bytes() + t.layers.bytes() }

// add takes the next node, whose children are given by their numbers.
func (t *tree) add(n node) error {
	if t.count() == math.MaxInt32 {
		return board.ErrTooLarge
	}
	indexed := n
	for q, number := range n.parts {
		if n.level == 1 || n.bitmap || number == 0 {
			continue
		}
		index, err := t.use(int(number), n.level-1)
		if err != nil {
			return err
		}
		indexed.parts[q] = uint32(index)
	}
	if n.level == board.LeafLevel {
		var leaf leafLayers
		if err := t.paint(&leaf, n, 0, 0); err != nil {
			return err
		}
		indexed.parts = [4]uint32{uint32(t.layers.length), uint32(len(leaf.used()))}
		for _, layer := range leaf.used() {
			t.layers.add(layer)
		}
	}
	t.byNumber.add(listedNode{node: n})
	if n.level >= board.LeafLevel {
		t.large.add(listedNode{node: indexed, number: uint32(t.count())})
	}
	t.unused++
	return nil
}

var errOutOfReach = errors.New("it refers further back than the file's first line allows")

// use marks a node as the child of another, and returns its index in its list.
func (t *tree) use(number int, level uint8) (index int, err error) {
	switch {
	case number == t.count()+1:
		return 0, errors.New("it refers to itself")
	case number > t.count():
		return 0, fmt.Errorf("it refers to node %d, which does not come before it", number)
	}
	index, child := number, t.byNumber.at(number)
	if level >= board.LeafLevel {
		found := sort.Search(t.large.length, func(i int) bool { return int(t.large.at(i).number) >= number })
		if found < t.large.length && int(t.large.at(found).number) == number {
			index, child = found, t.large.at(found)
		}
	}
	switch {
	case child == nil:
		return 0, errOutOfReach
	case child.level != level:
		return 0, fmt.Errorf("its child, node %d, has level %d and not %d", number, child.level, level)
	case !child.used:
		child.used = true
		t.unused--
	}
	return index, nil
}

// paint draws a node that is no larger than a leaf, with its corner at x, y.
func (t *tree) paint(leaf *leafLayers, n node, x, y int) error {
	if n.bitmap {
		for row := range bitmapSize {
			leaf[0][y+row] |= n.row(row) << x
		}
		return nil
	}
	half := 1 << (n.level - 1)
	for q, part := range n.parts {
		left, top := x+q&1*half, y+q>>1*half
		if n.level == 1 {
			leaf.set(left, top, part)
		} else if part != 0 {
			child := t.byNumber.at(int(part))
			if child == nil {
				return errOutOfReach
			}
			if err := t.paint(leaf, child.node, left, top); err != nil {
				return err
			}
		}
	}
	return nil
}

// board returns the cells of the last node, which may take memory bytes. The tree
// and the work on it may take spare bytes more.
func (t *tree) board(ctx context.Context, memory, spare int64) (board.Board, error) {
	root := t.last()
	switch {
	case root.level == 0:
		return board.Board{}, nil
	case root.level <= board.LeafLevel:
		return t.smallBoard(root)
	}
	t.byNumber = list[listedNode]{}
	const marginBytes = 1 << 10 // the nodes around the root, which the board does not keep
	b := builder{
		tree: t, ctx: ctx, boardRoom: memory + marginBytes, totalRoom: memory + spare - t.bytes(),
		built: map[[2]uint32]*board.Node{}, distinct: map[board.Hash]*board.Node{},
	}
	built := b.node(t.addMargin(), 0)
	if b.err != nil {
		return board.Board{}, b.err
	}
	return board.FromRoot(built)
}

func (t *tree) smallBoard(root node) (board.Board, error) {
	var leaf leafLayers
	if err := t.paint(&leaf, root, 0, 0); err != nil {
		return board.Board{}, err
	}
	b, _ := board.FromRoot(board.Join([4]*board.Node{3: board.Leaf(leaf[:])}))
	half := int64(1) << (root.level - 1)
	return b.Shift(board.Point{X: -half, Y: 1 - half})
}

// addMargin puts empty space around the root, for its bottom row to move into. It
// returns the index of the new root.
func (t *tree) addMargin() uint32 {
	root := t.large.at(t.large.length - 1).node
	padded := node{level: root.level + 1}
	for q, child := range root.parts {
		around := node{level: root.level}
		around.parts[nearCentre(q)] = child
		padded.parts[q] = uint32(t.large.length)
		t.large.add(listedNode{node: around})
	}
	t.large.add(listedNode{node: padded})
	return uint32(t.large.length - 1)
}

// A builder makes a board's nodes from a tree's.
type builder struct {
	*tree
	ctx                  context.Context
	boardRoom, totalRoom int64                     // the bytes left
	built                map[[2]uint32]*board.Node // by the arguments of node
	distinct             map[board.Hash]*board.Node
	err                  error
}

// mapEntryBytes is about what an entry takes in either map of a builder.
const mapEntryBytes = 40

// node returns the square of a large node moved down by a row, with the bottom row
// of the node above it.
func (b *builder) node(index, indexAbove uint32) *board.Node {
	key := [2]uint32{index, indexAbove}
	result, known := b.built[key]
	if known || key == [2]uint32{} || b.err != nil {
		return result
	}
	n, above := b.large.at(int(index)), b.large.at(int(indexAbove))
	if max(n.level, above.level) == board.LeafLevel {
		result = b.leaf(n.parts, above.parts)
	} else {
		var children [4]*board.Node
		for q, child := range n.parts {
			holder := above // of the square above the child
			if isSouth(q) {
				holder = n
			}
			children[q] = b.node(child, holder.parts[inOtherRow(q)])
		}
		result = board.Join(children)
	}
	result = b.share(result)
	b.built[key] = result
	return result
}

func (b *builder) leaf(parts, partsAbove [4]uint32) *board.Node {
	var moved leafLayers
	for i := range int(parts[1]) {
		copy(moved[i][1:], b.layers.at(int(parts[0]) + i)[:])
	}
	for i := range int(partsAbove[1]) {
		moved[i][0] = b.layers.at(int(partsAbove[0]) + i)[board.LeafSize-1]
	}
	return board.Leaf(moved[:max(parts[1], partsAbove[1])])
}

// share returns the first node that was equal to n, so that a board that is read
// takes no more memory than the one that was written. It counts that memory.
func (b *builder) share(n *board.Node) *board.Node {
	b.totalRoom -= mapEntryBytes
	first, known := b.distinct[n.Hash()]
	if !known && n != nil {
		first = n
		b.distinct[n.Hash()] = n
		b.boardRoom -= output.NodeBytes(n)
		b.totalRoom -= output.NodeBytes(n) + mapEntryBytes
	}
	if b.err == nil {
		b.err = b.ctx.Err()
	}
	if b.err == nil && min(b.boardRoom, b.totalRoom) < 0 {
		b.err = board.ErrTooLarge
	}
	return first
}
