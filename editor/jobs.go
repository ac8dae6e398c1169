package editor

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"
)

const (
	// noticeable is how long a job takes before the status line shows it.
	noticeable = 150 * time.Millisecond
	// lastWait bounds the wait, at the end, for a job that is stuck in a file.
	lastWait = 2 * time.Second
	// maxQueued bounds the input that waits behind a job.
	maxQueued = 4096
)

// jobs runs work off the UI goroutine. The work returns a function, which the UI
// goroutine then calls; nothing else of the editor may be touched from a job.
type jobs struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	results chan func()

	current *task         // what the person is waiting for
	queued  []tcell.Event // input that came while it held the keys
}

// A task is a job that the person asked for, sees and can cancel.
type task struct {
	label     string
	holdsKeys bool // whether later keys depend on its result, and so wait for it
	cancel    context.CancelFunc
	shown     bool
	progress  atomic.Pointer[string]
}

func (t *task) report(progress string) { t.progress.Store(&progress) }

func (j *jobs) start(ctx context.Context) {
	j.ctx, j.cancel = context.WithCancel(ctx)
	j.results = make(chan func(), 16)
}

// stop cancels every job, and tidies up once all have ended.
func (j *jobs) stop(tidy func()) {
	j.cancel()
	ended := make(chan struct{})
	go func() {
		j.running.Wait()
		tidy()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(lastWait):
	}
}

func (j *jobs) post(result func()) {
	select {
	case j.results <- result:
	case <-j.ctx.Done():
	}
}

// spawn starts a job. Its result is delivered even if it was cancelled. A panic in
// it becomes one of the UI goroutine, which knows how to keep the work.
func (j *jobs) spawn(work func(context.Context) func()) context.CancelFunc {
	ctx, cancel := context.WithCancel(j.ctx)
	j.running.Go(func() {
		defer cancel()
		defer func() {
			if fault := recover(); fault != nil {
				stack := debug.Stack()
				j.post(func() { panic(fmt.Sprintf("%v\n%s", fault, stack)) })
			}
		}()
		j.post(work(ctx))
	})
	return cancel
}

// after calls a function on the UI goroutine in a while.
func (j *jobs) after(wait time.Duration, do func()) { time.AfterFunc(wait, func() { j.post(do) }) }

// await runs a task whose result the next keys depend on.
func (e *editor) await(label string, work func(context.Context, *task) func() error) error {
	return e.begin(&task{label: label, holdsKeys: true}, work)
}

// begin runs a task in place of the current one.
func (e *editor) begin(t *task, work func(context.Context, *task) func() error) error {
	e.cancelTask()
	e.jobs.current = t
	t.cancel = e.jobs.spawn(func(ctx context.Context) func() {
		finish := work(ctx, t)
		return func() {
			if e.jobs.current == t {
				e.jobs.current = nil
				e.status.fail(finish())
			}
		}
	})
	var tick func()
	tick = func() {
		if e.jobs.current == t {
			t.shown = true
			e.jobs.after(noticeable, tick)
		}
	}
	e.jobs.after(noticeable, tick)
	return nil
}

// failed is the result of a task that went wrong.
func failed(err error) func() error { return func() error { return err } }

func (e *editor) cancelTask() bool {
	t := e.jobs.current
	if t == nil {
		return false
	}
	t.cancel()
	e.jobs.current = nil
	e.status.say("%s was cancelled", t.label)
	return true
}
