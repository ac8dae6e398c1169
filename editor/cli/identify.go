package cli

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/words/report"
	"vie/library"
	"vie/sim/identify"
)

func identifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "identify SOURCE",
		Short: "Say what a pattern is, and what it leaves",
		Long: "Run a pattern to learn whether it is a still life, an oscillator, a spaceship or a gun,\n" +
			"or dies, settles or grows. Count the objects that it leaves, measure what repeats,\n" +
			"and list the ships that come in and go out.\n\n" + sourceHelp,
		Example: "  vie identify xq4_153\n  vie identify snark\n  vie identify acorn --json",
	}
	source := newSourceFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the result as JSON")
	budget := cmd.Flags().Duration("budget", 10*time.Second, "how long to look before saying unknown")
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		name, _, err := source.split(args, 0, "one SOURCE")
		if err != nil {
			return err
		}
		if *budget <= 0 {
			return misused("--budget is a time above 0, such as 30s")
		}
		opened, err := source.loadAndWarn(cmd, name)
		if err != nil {
			return err
		}
		found, err := doWork(cmd, source.options.Memory, func(ctx context.Context, share job.Share) (report.Report, error) {
			limits := identify.Budget{Time: *budget, Memory: share.Memory, Progress: func(generation int64) {
				share.Tell("generation " + words.Int(generation))
			}}
			return report.Of(ctx, opened.World, library.Builtin(), limits)
		})
		if err != nil {
			return err
		}
		if found.LacksAName() {
			found = found.NamedBy(cmd.Context(), ownLibrary(cmd, source.options.Memory))
		}
		if *asJSON {
			return printJSON(cmd, found.JSON())
		}
		return printReport(cmd, found)
	})
	return cmd
}

// printReport prints the verdict with the census, and then the facts in columns of their own.
func printReport(cmd *cobra.Command, r report.Report) error {
	rows := []string{r.Verdict()}
	if r.Apgcode != "" {
		rows = append(rows, r.Apgcode)
	}
	if len(r.Census) != 1 || r.Census[0].Apgcode != r.Apgcode {
		rows = append(rows, censusRows(r.JSON().Census)...)
	}
	if err := printTable(cmd, rows); err != nil {
		return err
	}
	var facts []string
	for _, fact := range append(r.Facts(), r.SignalFacts()...) {
		facts = append(facts, fact.Label+"\t"+fact.Text)
	}
	return printTable(cmd, facts)
}

func censusRows(census []report.Tally) (rows []string) {
	width := 0
	for _, t := range census { // the commonest is first
		count := words.Int(t.Count)
		width = max(width, len(count))
		row := strings.Repeat(" ", width-len(count)) + count + "\t" + t.Name + "\t"
		if t.Seed != nil {
			row += "seed " + strconv.FormatUint(*t.Seed, 10) + "\t"
		}
		rows = append(rows, row+t.Apgcode)
	}
	return rows
}
