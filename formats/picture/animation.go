package picture

import (
	"cmp"
	"context"
	"io"
	"math/big"
	"time"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

const (
	defaultFrames  = 100
	defaultDelay   = 100 * time.Millisecond
	defaultAntStep = 120 // so that the default frames reach the highway of Langton's ant
	longestLoop    = 600 // in frames; a longer period skips generations

	// The search for a period ends at whichever comes first.
	searchTime        = 3 * time.Second
	searchGenerations = 1 << 16
)

// A film says which generations an animation shows, and how the camera moves.
type film struct {
	frames int
	span   int64       // the generations until the frame after the last
	drift  board.Point // how far the camera has moved by then
}

func planFilm(ctx context.Context, w sim.World, o Options) (film, error) {
	frames, step := cmp.Or(o.Frames, defaultFrames), cmp.Or(o.Step, 1)
	if w.Rule.Family() == rule.Ant {
		step = cmp.Or(o.Step, defaultAntStep)
	}
	if step > sim.MaxGeneration/int64(max(frames, longestLoop)) {
		return film{}, sim.ErrGeneration
	}
	plain := film{frames: frames, span: int64(frames) * step}
	if o.Frames > 0 || w.Rule.Family() == rule.Ant {
		return plain, nil
	}
	found, err := identify.Identify(ctx, w, identify.Budget{Time: searchTime, Generations: searchGenerations, Memory: o.Memory})
	switch {
	case found.Kind == identify.Empty:
		return film{frames: 1, span: 1}, nil
	case found.Kind == identify.StillLife, found.Kind == identify.Oscillator,
		found.Kind == identify.Spaceship && w.Grid == rule.Grid{}:
		loop, closes := loopOf(found, o.Step)
		if closes {
			return loop, nil
		}
	}
	return plain, err
}

// loopOf returns the shortest film that ends where it began.
func loopOf(periodic identify.Result, step int64) (f film, closes bool) {
	if step == 0 {
		return film{int(min(periodic.Period, longestLoop)), periodic.Period, periodic.Drift}, true
	}
	for frames := int64(1); frames <= longestLoop; frames++ {
		laps := frames * step / periodic.Period
		if laps*periodic.Period == frames*step {
			return film{int(frames), frames * step, board.Point{X: periodic.Drift.X * laps, Y: periodic.Drift.Y * laps}}, true
		}
	}
	return film{}, false
}

// share returns the part of a total that has passed by a frame: rounded down, and
// the fraction that is left.
func (f film) share(total int64, frame int) (whole int64, fraction float64) {
	product := new(big.Int).Mul(big.NewInt(total), big.NewInt(int64(frame)))
	quotient, rest := product.DivMod(product, big.NewInt(int64(f.frames)), new(big.Int))
	return quotient.Int64(), float64(rest.Int64()) / float64(f.frames)
}

// play calls show with the world and the camera of each frame.
func (f film) play(ctx context.Context, s *sim.Stepper, w sim.World, show func(sim.World, offset) error) (err error) {
	first := w.Generation
	for frame := range f.frames {
		generations, _ := f.share(f.span, frame)
		w, err = s.Advance(ctx, w, generations-(w.Generation-first))
		if err != nil {
			return err
		}
		var camera offset
		camera.cells.X, camera.x = f.share(f.drift.X, frame)
		camera.cells.Y, camera.y = f.share(f.drift.Y, frame)
		if err := cmp.Or(ctx.Err(), show(w, camera)); err != nil {
			return err
		}
	}
	return nil
}

// writeAnimation plays the film once to measure it and again to draw it, since to
// keep every frame could take more memory than there is.
func writeAnimation(ctx context.Context, out io.Writer, w sim.World, o Options, colours *palette) error {
	f, err := planFilm(ctx, w, o)
	if err != nil {
		return err
	}
	stepper := sim.NewStepper(o.Memory)
	defer stepper.Close()
	done := 0
	progress := func() {
		done++
		if o.Progress != nil {
			o.Progress(done, 2*f.frames)
		}
	}
	region, err := f.measure(ctx, stepper, w, o, progress)
	if err != nil {
		return err
	}
	l := fit(region, o.CellSize, gifSide)
	if err := l.checkMemory(2, o.Memory); err != nil { // a frame, and what it is compressed to
		return err
	}
	c := newCanvas(l, colours)
	g := newGIF(out, c.image, cmp.Or(o.Delay, defaultDelay))
	err = f.play(ctx, stepper, w, func(w sim.World, camera offset) error {
		defer progress()
		return g.frame(c.draw(w, camera))
	})
	if err != nil {
		return err
	}
	return g.close()
}

// measure returns the region to show, as the camera sees it.
func (f film) measure(ctx context.Context, s *sim.Stepper, w sim.World, o Options, progress func()) (board.Rect, error) {
	all, occupied := w.Bounds()
	err := f.play(ctx, s, w, func(w sim.World, camera offset) error {
		r, found := w.Bounds()
		if found {
			all = all.Union(r.Shift(board.Point{}.Sub(camera.cells)))
		}
		progress()
		return nil
	})
	return o.region(w, all, occupied), err
}
