package sim

import (
	"cmp"
	"context"

	"vie/sim/board"
)

// singleSteps is how many generations go by before a sweep that was refused is
// tried again.
const singleSteps = 64

// Trace advances w by n generations, and gives each of them its figures. It stops
// at the first error, and returns the last generation given.
func (s *Stepper) Trace(ctx context.Context, w World, n int64, each func(Sample) error) (World, error) {
	err := checkRun(w, n)
	for target := w.Generation + n; err == nil && w.Generation < target; {
		before := w.Generation
		w, err = s.sweep(ctx, w, target-w.Generation, each)
		if w.Generation > before {
			continue
		}
		for i := 0; i < singleSteps && err == nil && w.Generation < target; i++ {
			w, err = s.Advance(ctx, w, 1)
			if err == nil {
				err = each(w.Sample())
			}
		}
	}
	return w, err
}

// sweep traces some of n generations with one export, where the engine can.
func (s *Stepper) sweep(ctx context.Context, w World, n int64, each func(Sample) error) (World, error) {
	if err := s.load(ctx, w); err != nil {
		return w, err
	}
	figures, err := s.engine.Sweep(ctx, n)
	if len(figures) == 0 {
		return w, err
	}
	s.at.Generation, s.current = w.Generation+int64(len(figures)), false
	if err := s.export(ctx); err != nil {
		return w, err
	}
	given, alive := w, w.Board.Alive()
	for _, f := range figures {
		given.Generation, given.Births = given.Generation+1, board.CountOf(f.Births)
		given.Deaths, alive = alive.Add(given.Births).Sub(board.CountOf(f.Alive)), board.CountOf(f.Alive)
		if err := each(given.sample(alive, board.CountOf(f.Alive+f.Others))); err != nil {
			reached, failure := s.Advance(context.WithoutCancel(ctx), w, given.Generation-w.Generation)
			return reached, cmp.Or(err, failure)
		}
	}
	s.at.Births, s.at.Deaths = given.Births, given.Deaths
	if s.Progress != nil {
		s.Progress(s.at.Generation)
	}
	return s.at, nil
}
