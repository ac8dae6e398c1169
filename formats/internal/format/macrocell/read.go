package macrocell

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// Opens reports whether a line is the first of a macrocell file.
func Opens(line []byte) bool { return line[0] == '[' && text.StartsWith(line, "[M2]") }

// IsLeaf finds a file that has lost its first line.
func IsLeaf(line []byte) bool {
	return line[len(line)-1] == '$' && bytes.IndexByte(line, '*') >= 0 && len(bytes.Trim(line, ".*$")) == 0
}

type reader struct {
	file     *reading.File
	tree     *tree
	promised promises
	rule     text.Line
	table    reading.Embedded
	timeline bool // the file has several roots
	lastEnd  int  // the offset of the end of the last line
}

// ReadBare reads a file that has lost its first line.
func ReadBare(f *reading.File, _ int) error { return Read(f, f.Text.Head.At) }

// Read reads a file whose first line is at start.
func Read(f *reading.File, start int) error {
	r := reader{file: f, tree: newTree()}
	var prose *text.Line
	for line := range f.Text.FilledLines(start) {
		var err error
		first := line.Text[0]
		switch {
		case Opens(line.Text) && r.tree.count() == 0:
			r.promised = parsePromises(line.Text)
			r.tree.byNumber.keep = r.promised.reach
		case first == '#':
			err = r.directive(line)
		case !text.IsDigit(first) && first != '.' && first != '*' && first != '$':
			if prose == nil {
				prose = line.Clone()
			}
		case prose != nil:
			err = f.Errorf(prose.At, "%q is not a macrocell node", text.Excerpt(prose.Text))
		default:
			err = r.add(line)
		}
		if err != nil {
			return err
		}
		r.lastEnd = line.End()
	}
	if err := f.NameRule(r.rule); err != nil {
		return err
	}
	if err := f.FindRule(r.table); err != nil {
		return err
	}
	if err := r.checkWhole(); err != nil {
		return err
	}
	if prose != nil {
		f.Skip(*prose)
	}
	return f.Keep(r.tree.board(f.Context, f.Options.Memory, r.spareMemory()))
}

// spareMemory returns what reading may take beside the board: as much again, and
// room for the small nodes that are within reach.
func (r *reader) spareMemory() int64 {
	const smallNodeBytes = 8 << 20
	return r.file.Options.Memory + smallNodeBytes
}

func (r *reader) directive(line text.Line) error {
	tag, rest := text.SplitTag(line.Text)
	switch {
	case tag == 'R':
		r.rule = text.Line{At: line.At, Text: bytes.Clone(rest)}
	case tag == 'T' && (!r.table.IsEmpty() || reading.OpensTable(rest)):
		r.table.Add(line.Raw[min(len("#T "), len(line.Raw)):], line.At)
	case tag == 'G':
		return r.file.SetGeneration(rest, line.At)
	case text.StartsWith(line.Text, "#FRAME"):
		if !r.timeline {
			r.file.Warnf(line.At, "the file holds a timeline; only its last tree is read")
			r.file.Drop("its timeline")
		}
		r.timeline = true
	default:
		r.file.TaggedComment(line.Text)
	}
	return nil
}

func (r *reader) add(line text.Line) error {
	parse := parseBitmap
	if text.IsDigit(line.Text[0]) {
		parse = parseNode
	}
	n, err := parse(line.Text)
	if err == nil {
		err = r.tree.add(n)
	}
	if err != nil {
		return r.file.Errorf(line.At, "node %d, %q: %w", r.tree.count()+1, text.Excerpt(line.Text), err)
	}
	if n.level == 1 {
		for _, state := range n.parts {
			r.file.See(uint8(state), line.At)
		}
	}
	if r.tree.bytes()-r.spareMemory() > r.file.Options.Memory/2 {
		return r.file.BoardError(board.ErrTooLarge)
	}
	return nil
}

func parseBitmap(line []byte) (node, error) {
	var rows [bitmapSize]uint32
	x, y := 0, 0
	for _, c := range line {
		switch {
		case c == '$':
			x, y = 0, y+1
		case c|4 != '.': // only . and * pass, which differ in that bit
			return node{}, errors.New("a leaf is drawn with . * and $ alone")
		case x >= bitmapSize || y >= bitmapSize:
			return node{}, errors.New("a leaf is at most 8x8")
		default:
			rows[y] |= uint32('.'-c) / 4 << x // without a branch, which a soup would mispredict
			x++
		}
	}
	n := node{level: bitmapLevel, bitmap: true}
	for y, marks := range rows {
		n.setRow(y, marks)
	}
	return n, nil
}

func parseNode(line []byte) (node, error) {
	var numbers [5]int64
	for i := range numbers {
		var found bool
		numbers[i], line, found = text.CutInteger(line)
		if !found || numbers[i] < 0 || i == 4 && len(line) > 0 {
			return node{}, errors.New("a node is five whole numbers; the file may be cut short")
		}
	}
	level := numbers[0]
	if level < 1 || level > maxLevel {
		return node{}, fmt.Errorf("level %d: %w", level, board.ErrRange)
	}
	n := node{level: uint8(level)}
	for q, part := range numbers[1:] {
		switch {
		case level == 1 && part > 255:
			return n, fmt.Errorf("a cell is in state %d, and the highest is 255", part)
		case part > math.MaxInt32:
			return n, fmt.Errorf("it refers to node %d, which does not come before it", part)
		}
		n.parts[q] = uint32(part)
	}
	return n, nil
}

// checkWhole finds a file that is cut short. Children come first, so a cut
// leaves nodes that no later one holds.
func (r *reader) checkWhole() error {
	var sign string
	count, root := r.tree.count(), r.tree.last()
	endsInMidLine := r.lastEnd == r.file.Text.End()
	switch {
	case count < r.promised.nodes:
		sign = fmt.Sprintf("it has %d of its %d nodes", count, r.promised.nodes)
	case r.tree.unused > 1 && !r.timeline:
		sign = "its last node leaves out " + text.CountedInt(r.tree.unused-1, "other")
	case int(root.level) < r.promised.level, endsInMidLine && (count == 0 || root.bitmap):
		sign = "it has no root node"
	default:
		return nil
	}
	return r.file.Errorf(reading.Nowhere, "the macrocell file is cut short: %s", sign)
}

// Starts returns where each pattern of a text starts, given the first line of the first.
func Starts(head text.Block, first int) []int {
	starts := []int{head.At}
	for at := first + 1; len(starts) < reading.MaxChoices; at++ {
		index := bytes.Index(head.From(at).Bytes, []byte("\n[M2]"))
		if index < 0 {
			break
		}
		at += index + 1
		starts = append(starts, at)
	}
	return starts
}
