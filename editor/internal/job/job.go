// Package job runs slow work in the background, and brings each result back to the
// one goroutine that owns the editor. It knows nothing of boards or screens.
//
// A job's work may touch only the values that it was given. It returns a function,
// which the owner calls, and only that function may touch the editor.
package job

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"
)

// A Runner starts jobs, and stops them all together.
type Runner struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	results chan func()
}

// NewRunner returns a Runner whose jobs end with the context.
func NewRunner(ctx context.Context) *Runner {
	return newRunner(ctx, make(chan func(), 16))
}

func newRunner(ctx context.Context, results chan func()) *Runner {
	ctx, cancel := context.WithCancel(ctx)
	return &Runner{ctx: ctx, cancel: cancel, results: results}
}

// Group returns a Runner that can be stopped alone. Its results arrive with r's.
func (r *Runner) Group() *Runner { return newRunner(r.ctx, r.results) }

// Results yields the functions that the owner must call.
func (r *Runner) Results() <-chan func() { return r.results }

// Go starts a job. Its result, unless nil, is delivered even if it is cancelled, unless the
// Runner has stopped. A panic in it is raised again on the owner's goroutine, which
// knows how to keep the person's work.
func (r *Runner) Go(work func(context.Context) (finish func())) context.CancelFunc {
	ctx, cancel := context.WithCancel(r.ctx)
	r.running.Go(func() {
		defer cancel()
		defer func() {
			fault := recover()
			if fault != nil {
				stack := debug.Stack()
				r.Post(func() { panic(fmt.Sprintf("%v\n%s", fault, stack)) })
			}
		}()
		finish := work(ctx)
		if finish != nil {
			r.Post(finish)
		}
	})
	return cancel
}

// GoAndWait is Go for an owner that would rather wait a moment than take the result from
// Results. If the job ends within that time, its result is called before this returns.
func (r *Runner) GoAndWait(moment time.Duration, work func(context.Context) (finish func())) context.CancelFunc {
	handed, gaveUp := make(chan func()), make(chan struct{})
	defer close(gaveUp)
	cancel := r.Go(func(ctx context.Context) func() {
		finish := work(ctx)
		select {
		case handed <- finish:
			return nil
		case <-gaveUp:
			return finish
		}
	})
	if moment <= 0 {
		return cancel
	}
	select {
	case finish := <-handed:
		finish()
	case <-time.After(moment):
	}
	return cancel
}

// Post has the owner call a function. Any other goroutine may call it.
func (r *Runner) Post(finish func()) {
	select {
	case r.results <- finish:
	case <-r.ctx.Done():
	}
}

// After has the owner call a function in a while.
func (r *Runner) After(wait time.Duration, do func()) {
	time.AfterFunc(wait, func() { r.Post(do) })
}

// Stop cancels every job, and calls tidy once all have ended. The channel is closed
// after that.
func (r *Runner) Stop(tidy func()) <-chan struct{} {
	r.cancel()
	stopped := make(chan struct{})
	go func() {
		r.running.Wait()
		tidy()
		close(stopped)
	}()
	return stopped
}

// Stopped reports whether the Runner has been stopped, after which no result need arrive.
func (r *Runner) Stopped() bool { return r.ctx.Err() != nil }
