package builtin

import (
	"context"
	"io"

	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/sim"
)

// maxReplayedRows is the longest run whose every generation is exported.
const maxReplayedRows = 1 << 20

// figures returns the run as CSV. Since the last edit it is replayed, so that no
// generation is missing. Before that, or in a run too long, it is the chart's samples.
func figures(run sim.Snapshot) content {
	return func(ctx context.Context, share job.Share, w io.Writer) ([]string, error) {
		from := run.Origin
		if run.World.Generation-from.Generation > maxReplayedRows {
			from = run.World
		}
		table := figureTable{to: w, report: share.Tell}
		if _, err := io.WriteString(w, store.CSVHeader); err != nil {
			return nil, err
		}
		for _, sample := range run.History {
			if sample.Generation >= from.Generation {
				break
			}
			if err := table.add(sample); err != nil {
				return nil, err
			}
		}
		if err := table.add(from.Sample()); err != nil {
			return nil, err
		}
		stepper := sim.NewStepper(share.Memory)
		defer stepper.Close()
		_, err := stepper.Trace(ctx, from, run.World.Generation-from.Generation, table.add)
		if table.hasGaps {
			return []string{"some generations are missing, where the run leapt; vie run --csv gives them all"}, err
		}
		return nil, err
	}
}

type figureTable struct {
	to       io.Writer
	report   func(detail string)
	rows     int
	previous int64
	hasGaps  bool
}

func (t *figureTable) add(sample sim.Sample) error {
	if t.rows > 0 && sample.Generation != t.previous+1 {
		t.hasGaps = true
	}
	t.previous = sample.Generation
	t.rows++
	if t.rows%1024 == 0 {
		t.report("generation " + words.Int(sample.Generation))
	}
	return store.WriteSample(t.to, sample)
}
