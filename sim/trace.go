package sim

import "context"

// Trace advances w by n generations, one at a time, and gives each of them its
// figures. It stops at the first error, and returns the last generation given.
func (s *Stepper) Trace(ctx context.Context, w World, n int64, each func(Sample) error) (World, error) {
	err := checkRun(w, n)
	for ; err == nil && n > 0; n-- {
		if w, err = s.Advance(ctx, w, 1); err == nil {
			err = each(w.Sample())
		}
	}
	return w, err
}
