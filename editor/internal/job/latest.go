package job

import "context"

// Latest keeps the answer to a question that keeps changing, such as what a piece
// would do where it floats now. It runs one job at a time, so its jobs may share an
// engine. The zero Latest is ready.
type Latest[Question comparable, Answer any] struct {
	wanted Question

	asked  Question           // of the job that is running
	cancel context.CancelFunc // nil when none is

	answered bool
	version  uint64
	answer   Answer
}

// Want says what the question is now. Call it after every event.
//
// A new question drops the answer, and cancels the work on the old one. A new version
// of the same question does neither, or a running board would never get an answer:
// it is asked when the present job has ended.
func (l *Latest[Question, Answer]) Want(jobs *Runner, question Question, version uint64, work func(context.Context) Answer) {
	if question != l.wanted {
		l.Forget()
		l.wanted = question
	}
	if l.cancel != nil || l.answered && l.version == version {
		return
	}
	l.asked = question
	l.cancel = jobs.Go(func(ctx context.Context) func() {
		answer := work(ctx)
		cancelled := ctx.Err() != nil
		return func() {
			l.cancel = nil
			if !cancelled && l.asked == l.wanted {
				l.answered, l.version, l.answer = true, version, answer
			}
		}
	})
}

// Forget drops the question and its answer.
func (l *Latest[Question, Answer]) Forget() {
	if l.cancel != nil {
		l.cancel()
	}
	*l = Latest[Question, Answer]{asked: l.asked, cancel: l.cancel}
}

// Answer returns the answer to the present question, and whether there is one yet.
func (l *Latest[Question, Answer]) Answer() (Answer, bool) { return l.answer, l.answered }
