package output

import (
	"errors"
	"fmt"
	"unsafe"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// MaxBytes is the most that is worth writing in a format that spells out every cell.
const MaxBytes = 256 << 20

// TooLarge is the error for a board that would pass MaxBytes in a format.
func TooLarge(b board.Board, format string) error {
	r, _ := b.Bounds()
	return fmt.Errorf("%s across %dx%d are too much for %s; write macrocell (.mc) instead",
		text.Counted(b.Occupied(), "cell"), r.Width(), r.Height(), format)
}

// NodeBytes returns the memory that one node of a board takes, without its children.
func NodeBytes(n *board.Node) int64 {
	return int64(unsafe.Sizeof(board.Node{})) + int64(len(n.Layers()))*int64(unsafe.Sizeof(board.Layer{}))
}

// SumOverNodes adds up a cost for each node of a board, and counts a shared node
// as often as it occurs.
func SumOverNodes(b board.Board, cost func(*board.Node) float64) float64 {
	sums := map[*board.Node]float64{}
	var sum func(n *board.Node) float64
	sum = func(n *board.Node) float64 {
		total, known := sums[n]
		if n == nil || known {
			return total
		}
		total = cost(n)
		if n.Level() > board.LeafLevel {
			for _, child := range n.Children() {
				total += sum(child)
			}
			sums[n] = total
		}
		return total
	}
	return sum(b.Root())
}

// CheckOpensCellByCell refuses a board that would not open again under the memory
// limit, in a format that is read cell by cell and so shares no nodes. The cell at
// zero is the one that the reader will put at 0,0.
func (o *Output) CheckOpensCellByCell(b board.Board, zero board.Point, format string) error {
	if o.Memory == 0 {
		return nil
	}
	// Far below the limit no trial is needed, however the cells are scattered.
	unshared := SumOverNodes(b, func(n *board.Node) float64 { return float64(NodeBytes(n)) })
	const surelyFits = 64
	if unshared*surelyFits <= float64(o.Memory) || unshared <= float64(o.Memory) && o.builderTakes(b, zero) {
		return nil
	}
	if o.Stopped() {
		return o.err
	}
	return fmt.Errorf("as %s this board would not open again within the memory limit of %s; write macrocell (.mc) or a save (.json) instead",
		format, text.ByteSize(o.Memory))
}

// builderTakes gives a board's cells to a builder as a reader would, and reports
// whether it stays within the limit.
func (o *Output) builderTakes(b board.Board, zero board.Point) bool {
	trial := board.Builder{Memory: reading.BuilderMemory(o.Memory)}
	for run := range b.Runs() {
		run.Start = run.Start.Sub(zero)
		trial.Run(run)
		if errors.Is(trial.Err(), board.ErrTooLarge) || o.Stopped() {
			return false
		}
	}
	return true
}

// MemoryToOpen returns a warning if a board is too large to open under the memory
// limit in any format. Writing it is still better than losing it.
func (o *Output) MemoryToOpen(b board.Board) []string {
	if o.Memory == 0 {
		return nil
	}
	needed := b.Weight(board.Board{})
	if needed <= o.Memory {
		return nil
	}
	const mebibyte = 1 << 20
	return []string{fmt.Sprintf("the board is larger than the memory limit of %s, so the file may need --memory %dMiB to open",
		text.ByteSize(o.Memory), needed/mebibyte+1)}
}
