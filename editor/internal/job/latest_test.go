package job_test

import (
	"context"
	"testing"

	"vie/editor/internal/job"
)

func TestANewQuestionCancelsTheOldButANewVersionWaits(t *testing.T) {
	jobs := job.NewRunner(t.Context())
	var latest job.Latest[string, int]
	answering := func(n int) func(context.Context) int { return func(context.Context) int { return n } }
	finishOne := func(want int, wantKnown bool) {
		t.Helper()
		finish := <-jobs.Results()
		finish()
		got, known := latest.Answer()
		if got != want || known != wantKnown {
			t.Errorf("the answer is %d, %v", got, known)
		}
	}
	latest.Want(jobs, "old", 0, func(ctx context.Context) int {
		<-ctx.Done()
		return 1
	})
	latest.Want(jobs, "new", 0, answering(2))
	finishOne(0, false)
	latest.Want(jobs, "new", 0, answering(3))
	latest.Want(jobs, "new", 1, answering(4))
	finishOne(3, true)
	latest.Want(jobs, "new", 1, answering(5))
	finishOne(5, true)
	<-jobs.Stop(func() {})
}
