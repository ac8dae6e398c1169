package workspace

import (
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
)

// maxCopies is how many things that were copied can be pasted again.
const maxCopies = 10

// RememberCopy puts a piece at the head of Copies. A like one further down goes, and so do
// the earlier ones that would take more than an eighth of the memory.
func (w *Workspace) RememberCopy(piece *tool.Piece) {
	copies, room := []*tool.Piece{piece}, w.Budget().Allowance()
	for _, earlier := range w.Copies {
		alike := earlier.Box == piece.Box && earlier.First.Rule == piece.First.Rule && earlier.First.SameCells(piece.First)
		if alike || len(copies) == maxCopies {
			continue
		}
		weight := earlier.First.Board.Weight(board.Board{})
		if weight <= room {
			room -= weight
			copies = append(copies, earlier)
		}
	}
	w.Copies = copies
}
