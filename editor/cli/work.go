package cli

import (
	"context"
	"sync"

	"github.com/spf13/cobra"

	"vie/editor/internal/job"
)

// doWork does a command's slow work, as action.Await does an action's. The work is handed
// a context that ends on Ctrl-C, and the memory limit as its share. What it tells shows on
// a terminal until it ends.
func doWork[T any](cmd *cobra.Command, memory int64, work func(context.Context, job.Share) (T, error)) (T, error) {
	var showing sync.Mutex
	bar := newProgress()
	defer bar.end()
	return work(cmd.Context(), job.Share{Memory: memory, Tell: func(detail string) {
		showing.Lock()
		defer showing.Unlock()
		bar.show(-1, func() string { return detail })
	}})
}
