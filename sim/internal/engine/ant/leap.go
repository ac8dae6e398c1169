package ant

import "vie/sim/board"

// leap goes along a highway for whole laps, up to n steps, and says how far.
func (w *Walker) leap(n int64) (int64, error) {
	// A search costs little beside the steps between two of them.
	w.nextSearch = w.walked + max(firstSearch, min(w.walked/2, 1<<27))
	if err := w.flush(); err != nil {
		return 0, err
	}
	l := w.findLap(min(max(minSample, w.walked/32), maxSample))
	if l == nil {
		return 0, nil
	}
	laps := w.laps(l, min(n/l.steps, w.lapsOnGrid(l)))
	if laps <= 2*l.overlap() || laps*l.steps < minLeap {
		return 0, nil
	}
	laid, err := l.lay(w.board, laps)
	if err == nil {
		laid, err = w.laid.share(laid, w.board)
	}
	if err != nil {
		return 0, err
	}
	w.reset(laid)
	w.ants[0].At = l.along(w.ants[0].At, laps)
	w.walked, w.nextSearch = 0, 0
	return laps * l.steps, nil
}

// lay returns b after so many laps. The cells that no later lap repaints are the
// same in every lap, and so are laid by doubling. The last laps are unfinished.
func (l *lap) lay(b board.Board, laps int64) (board.Board, error) {
	var touched, painted, final board.Builder
	for p, v := range l.cells {
		touched.Set(p, 1)
		painted.Set(p, v.after)
		repainted := false
		for k := int64(1); k <= l.overlap() && !repainted; k++ {
			_, repainted = l.cells[l.along(p, -k)]
		}
		if !repainted {
			final.Set(p, v.after)
		}
	}
	var failure error
	must := func(b board.Board, err error) board.Board {
		if err != nil {
			failure = err
		}
		return b
	}
	moved := func(b board.Board, k int64) board.Board { return must(b.Shift(l.along(board.Point{}, k))) }
	mask, paint, stretch := must(touched.Board()), must(painted.Board()), must(final.Board())

	for k := range l.overlap() + 1 { // further on, the lane is empty
		b = b.Minus(moved(mask, k))
	}
	for length, laid := int64(1), int64(0); ; length *= 2 {
		if laps&length != 0 {
			b, laid = b.Or(moved(stretch, laid)), laid+length
		}
		if laid == laps {
			break
		}
		stretch = stretch.Or(moved(stretch, length))
	}
	for k := laps - l.overlap(); k < laps; k++ {
		b = b.Minus(moved(mask, k)).Or(moved(paint, k))
	}
	return b, failure
}
