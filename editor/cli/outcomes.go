package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/words/report"
	"vie/formats"
	"vie/library"
	"vie/sim/search"
)

type surveyJSON struct {
	Tried     int64         `json:"tried"`
	Undecided int64         `json:"undecided"`
	Outcomes  []outcomeJSON `json:"outcomes"`
	// The first and last generations of the first contacts that were tried, if there may be others.
	OnlyContacts []int64 `json:"only_contacts,omitempty"`
}

type outcomeJSON struct {
	Census   []report.Tally `json:"census"`
	Count    int64          `json:"count"`
	Examples []string       `json:"examples"`
}

// survey prints all that a ship can make of a board.
func (f *searchFlags) survey(cmd *cobra.Command, q search.Query) error {
	s, err := doWork(cmd, f.options.Memory, func(ctx context.Context, share job.Share) (search.Survey, error) {
		q.Progress = func(r search.Result) { share.Count(r.Tried, r.Total) }
		return q.Outcomes(ctx)
	})
	if err != nil {
		return err
	}
	shelves := library.Builtin()
	listed := surveyJSON{Tried: s.Tried, Undecided: s.Undecided, Outcomes: []outcomeJSON{}}
	var rows []string
	for _, o := range s.Outcomes {
		outcome := outcomeJSON{Census: report.Named(shelves, q.World.Rule, o.Census), Count: o.Count}
		for _, e := range o.Examples {
			var rle strings.Builder
			if _, err := formats.Encode(cmd.Context(), &rle, formats.Pattern{World: e.Rewound}, formats.RLE, 0); err != nil {
				return err
			}
			outcome.Examples = append(outcome.Examples, rle.String())
		}
		listed.Outcomes = append(listed.Outcomes, outcome)
		rows = append(rows, words.Int(o.Count)+"\t"+runsOf(outcome.Examples[0])+"\t"+report.Remains(outcome.Census))
	}
	summary := s.String()
	if !s.Window.Whole {
		listed.OnlyContacts, summary = []int64{s.Window.First, s.Window.Last}, summary+"; "+report.Window(s.Window)
	}
	if f.json {
		return printJSON(cmd, listed)
	}
	return printTable(cmd, append(rows, summary))
}

// runsOf returns an RLE in one line, without its comments and its header.
func runsOf(rle string) string {
	_, fromHeader, _ := strings.Cut(rle, "x = ")
	_, runs, _ := strings.Cut(fromHeader, "\n")
	return strings.ReplaceAll(runs, "\n", "")
}
