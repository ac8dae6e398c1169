package workspace

import (
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
)

// Budget returns the memory that all the tabs share, as do all the people on a served board.
func (w *Workspace) Budget() *sim.Budget { return w.Tab().State.Budget() }

// heldPieces counts the cells of pieces against the budget. It has the function that
// releases each board, by its root.
type heldPieces map[*board.Node]func()

// hold returns what holds these pieces, and releases all else. A piece may be nil.
func (held heldPieces) hold(budget *sim.Budget, pieces ...*tool.Piece) heldPieces {
	next := heldPieces{}
	for _, piece := range pieces {
		if piece == nil {
			continue
		}
		for _, cells := range []board.Board{piece.First.Board, piece.Now.Board} {
			root := cells.Root()
			switch {
			case next[root] != nil:
			case held[root] != nil:
				next[root] = held[root]
			default:
				next[root] = budget.Hold(cells.Weight(board.Board{}))
			}
		}
	}
	for root, release := range held {
		if next[root] == nil {
			release()
		}
	}
	return next
}

// holdPieces counts the clipboard, the earlier copies, and what floats in each tab.
func (w *Workspace) holdPieces() {
	pieces := append([]*tool.Piece{w.Clipboard.Piece}, w.Copies...)
	for _, tab := range w.tabs {
		pieces = append(pieces, tab.Piece())
	}
	w.pieces = w.pieces.hold(w.Budget(), pieces...)
}
