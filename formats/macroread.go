package formats

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"unsafe"

	"vie/sim/board"
)

func opensMacrocell(line []byte) bool { return line[0] == '[' && startsWith(line, "[M2]") }

// isMacrocellNode finds a file that has lost its first line.
func isMacrocellNode(line []byte) bool {
	return line[len(line)-1] == '$' && bytes.IndexByte(line, '*') >= 0 && len(bytes.Trim(line, ".*$")) == 0
}

// nodeCount is in the first line of our own files. Without it, a file that is cut
// just after a whole subtree cannot be told from a smaller one.
var nodeCount = regexp.MustCompile(`\(vie, (\d{1,10}) nodes\)`)

// A macroReader builds a tree from the lines of a macrocell file.
type macroReader struct {
	*decoder
	nodes    []readNode // by number; the first stands for empty space
	room     int64      // the bytes of memory left
	promised int        // the number of nodes, if the file gives it
	rule     line
	timeline bool // the file has several roots
}

type readNode struct {
	macroNode
	used bool
	tree *board.Node // from the level of a board's leaves up
}

func (d *decoder) readBareMacrocell(int) error { return d.readMacrocell(0) }

func (d *decoder) readMacrocell(start int) error {
	r := macroReader{decoder: d, nodes: make([]readNode, 1), room: d.options.Memory}
	var prose *line
	for l := range filledLines(d.text, start) {
		var err error
		switch c := l.text[0]; {
		case opensMacrocell(l.text) && len(r.nodes) == 1:
			if m := nodeCount.FindSubmatch(head(l.text)); m != nil {
				r.promised, _ = strconv.Atoi(string(m[1]))
			}
		case c == '#':
			err = r.directive(l)
		case !isDigit(c) && c != '.' && c != '*' && c != '$':
			if prose == nil {
				prose = &line{l.at, l.raw, l.text}
			}
		case prose != nil:
			err = d.errorf(prose.at, "%q is not a macrocell node", excerpt(prose.text))
		default:
			err = r.add(l)
		}
		if err != nil {
			return err
		}
	}
	if err := cmp.Or(d.setRule(r.rule), r.checkWhole()); err != nil {
		return err
	}
	if prose != nil {
		d.warnOfSkipped(*prose)
	}
	return d.keep(r.board())
}

func (r *macroReader) directive(l line) error {
	switch tag, rest := splitTag(l.text); {
	case tag == 'R':
		r.rule = line{at: l.at, text: rest}
	case tag == 'G':
		return r.setGeneration(rest, l.at)
	case startsWith(l.text, "#FRAME"):
		if !r.timeline {
			r.warnf(l.at, "the file holds a timeline; only its last tree is read")
		}
		r.timeline = true
	default:
		r.tagged(l.text)
	}
	return nil
}

func (r *macroReader) add(l line) error {
	parse := parseBitmap
	if isDigit(l.text[0]) {
		parse = r.parseNode
	}
	n, err := parse(l.text)
	if err != nil {
		return r.errorf(l.at, "node %d, %q: %w", len(r.nodes), excerpt(l.text), err)
	}
	if n.level == 1 {
		for _, state := range n.parts {
			r.see(uint8(state), l.at)
		}
	}
	tree := r.tree(n)
	r.nodes = append(r.nodes, readNode{macroNode: n, tree: tree})
	if r.room -= 2 * int64(unsafe.Sizeof(readNode{})); tree != nil {
		r.room -= weightOf(tree)
	}
	if r.room < 0 {
		return r.keep(board.Board{}, board.ErrTooLarge)
	}
	return nil
}

func parseBitmap(text []byte) (macroNode, error) {
	n := macroNode{level: bitmapLevel, bitmap: true}
	x, y := 0, 0
	for _, c := range text {
		switch {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*':
			return n, errors.New("a leaf is drawn with . * and $ alone")
		case x >= bitmapSize || y >= bitmapSize:
			return n, errors.New("a leaf is at most 8x8")
		case c == '*':
			n.setRow(y, 1<<x)
			fallthrough
		default:
			x++
		}
	}
	return n, nil
}

func (r *macroReader) parseNode(text []byte) (macroNode, error) {
	var numbers [5]int64
	for i := range numbers {
		var found bool
		if numbers[i], text, found = cutInteger(text); !found || numbers[i] < 0 || i == 4 && len(text) > 0 {
			return macroNode{}, errors.New("a node is five whole numbers; the file may be cut short")
		}
	}
	level := numbers[0]
	if level < 1 || level > maxMacroLevel {
		return macroNode{}, fmt.Errorf("level %d: %w", level, board.ErrRange)
	}
	n := macroNode{level: uint8(level)}
	for q, part := range numbers[1:] {
		if err := r.checkPart(n.level, part); err != nil {
			return n, err
		}
		n.parts[q] = uint32(part)
	}
	return n, nil
}

func (r *macroReader) checkPart(level uint8, part int64) error {
	switch {
	case level == 1 && part > 255:
		return fmt.Errorf("a cell is in state %d, and the highest is 255", part)
	case level == 1 || part == 0:
		return nil
	case part == int64(len(r.nodes)):
		return errors.New("it refers to itself")
	case part > int64(len(r.nodes)):
		return fmt.Errorf("it refers to node %d, which does not come before it", part)
	case r.nodes[part].level != level-1:
		return fmt.Errorf("its child, node %d, has level %d and not %d", part, r.nodes[part].level, level-1)
	}
	r.nodes[part].used = true
	return nil
}

func (r *macroReader) tree(n macroNode) *board.Node {
	switch {
	case n.level < board.LeafLevel:
		return nil
	case n.level == board.LeafLevel:
		return r.leaf(n)
	}
	var kids [4]*board.Node
	for q, number := range n.parts {
		kids[q] = r.nodes[number].tree
	}
	return board.Join(kids)
}

// leaf returns a board's leaf with n, which is no larger, in its top-left corner.
func (r *macroReader) leaf(n macroNode) *board.Node {
	var layers leafLayers
	r.paint(&layers, n, 0, 0)
	return board.Leaf(layers[:])
}

func (r *macroReader) paint(layers *leafLayers, n macroNode, x, y int) {
	if n.bitmap {
		for row := range bitmapSize {
			layers[0][y+row] |= n.row(row) << x
		}
		return
	}
	half := 1 << (n.level - 1)
	for q, part := range n.parts {
		if i, j := x+q&1*half, y+q>>1*half; n.level == 1 {
			layers.set(i, j, part)
		} else if part != 0 {
			r.paint(layers, r.nodes[part].macroNode, i, j)
		}
	}
}

// checkWhole finds a file that is cut short. Children come first, so a cut
// leaves nodes that no later one holds.
func (r *macroReader) checkWhole() error {
	last := len(r.nodes) - 1
	if r.promised > last {
		return r.errorf(nowhere, "the macrocell file is cut short: it has %d of its %d nodes", last, r.promised)
	}
	for number := 1; number < last && !r.timeline; number++ {
		if !r.nodes[number].used {
			return r.errorf(nowhere, "the macrocell file is cut short: its last node does not hold node %d", number)
		}
	}
	if ended := bytes.HasSuffix(r.text, []byte("\n")); !ended && (last == 0 || r.nodes[last].bitmap) {
		return r.errorf(nowhere, "the macrocell file is cut short: it has no root node")
	}
	return nil
}

func (r *macroReader) board() (board.Board, error) {
	root := r.nodes[len(r.nodes)-1]
	if root.level == 0 {
		return board.Board{}, nil
	}
	if root.level <= board.LeafLevel {
		b, _ := board.FromRoot(board.Join([4]*board.Node{3: r.leaf(root.macroNode)}))
		half := int64(1) << (root.level - 1)
		return b.Shift(board.Point{X: -half, Y: 1 - half})
	}
	tree, err := slide(root.tree, true, r.room)
	if err != nil {
		return board.Board{}, err
	}
	return board.FromRoot(tree)
}
