package hashlife

import "context"

// A run ends each of its steps with a single generation, to count births and deaths. If
// the next leap set out from there, it would be one generation out of step with the last,
// and a machine whose parts come round every 512 generations would show it only squares
// that it has never seen. So the next leap sets out from before that single generation.

// A singleStep is the last leap, if that was of one generation.
type singleStep struct {
	from, to tree
	known    bool // until a collection gives the nodes other ids
}

// resume goes on by at most n generations with a leap from before the last single step.
// It returns 0, and leaves the cells as they were, if that would not help or failed.
func (e *Engine) resume(ctx context.Context, n int64) int64 {
	if n == 1 || n%2 == 0 || e.alternates || e.stride == 1 || !e.single.known || e.single.to != e.tree {
		return 0
	}
	length := e.nextLeap(n + 1)
	var next tree
	e.tree, e.generation = e.single.from, e.generation-1
	err := e.attempt(ctx, func() { next = e.after(length) })
	if err == nil {
		_, err = e.accept(ctx, next, length)
	}
	if err != nil {
		e.tree, e.generation = e.single.to, e.generation+1
		return 0
	}
	return length - 1
}
