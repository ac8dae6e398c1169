package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim"
	"vie/sim/identify"
)

// stableBudget is how long --until-stable looks where no -n bounds it.
const stableBudget = time.Minute

type runFlags struct {
	*sourceFlags
	generations              int64
	json, print, untilStable bool
	output, csv              string
}

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "run [SOURCE] [-n N]",
		Short:   "Advance a pattern and print its figures",
		Long:    "Advance a pattern by N generations and print its figures.\n\n" + sourceHelp,
		Example: "  vie run r-pentomino -n 1103\n  vie run gosper-glider-gun -n 2^40 --json\n  vie run acorn --until-stable -o ash.rle",
		Args:    cobra.MaximumNArgs(1),
	}
	f := &runFlags{sourceFlags: newSourceFlags(cmd)}
	flags := cmd.Flags()
	flags.VarP(countFlag(&f.generations, 0), "generations", "n", "how far to advance: 1000, 1e9, 2^40")
	flags.BoolVar(&f.json, "json", false, "print the figures as JSON")
	flags.BoolVar(&f.print, "print", false, "draw the board in place of the figures")
	flags.StringVarP(&f.output, "output", "o", "", "write the result to `FILE`; its extension picks the format")
	flags.StringVar(&f.csv, "csv", "", "write the figures of every generation to `FILE`, or - for standard output")
	flags.BoolVar(&f.untilStable, "until-stable", false, "stop where only periodic objects and escaping ships remain; -n bounds it")
	cmd.MarkFlagsMutuallyExclusive("json", "print")
	cmd.RunE = running(f.run)
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	var out target
	if f.output != "" {
		var err error
		out, err = newTarget(f.output, "")
		if err != nil {
			return err
		}
	}
	if f.csv == "-" && (f.json || f.print) {
		return misused("--csv - takes standard output, so it goes with neither --json nor --print")
	}
	if f.csv != "-" && f.csv != "" {
		if err := disk(cmd).MayReplace(f.csv, store.Figures); err != nil {
			return err
		}
	}
	opened, err := f.loadAndWarn(cmd, strings.Join(args, ""))
	if err != nil {
		return err
	}
	start := opened.World
	if f.untilStable {
		if err := f.findEnd(cmd, start); err != nil {
			return err
		}
	}
	var stopped error
	opened.World, stopped = f.advance(cmd, start)
	if stopped != nil && opened.World.Generation == start.Generation && cmd.Context().Err() == nil {
		return stopped
	}
	if f.output != "" {
		if err := out.write(cmd, opened.Pattern, f.options.Memory); err != nil {
			return err
		}
	}
	if f.csv != "-" && (stopped == nil || errors.Is(stopped, context.Canceled)) {
		err = f.report(cmd, opened.World)
	}
	return cmp.Or(f.explain(stopped, opened.World), err)
}

func (f *runFlags) explain(stopped error, w sim.World) error {
	kept := ""
	if f.output != "" {
		kept = "; that board is in " + f.output
	}
	switch {
	case errors.Is(stopped, context.Canceled):
		return fmt.Errorf("interrupted at generation %d%s", w.Generation, kept)
	case stopped != nil:
		return fmt.Errorf("stopped at generation %d: %w%s", w.Generation, stopped, kept)
	}
	return nil
}

// findEnd shortens the run to where the board settles.
func (f *runFlags) findEnd(cmd *cobra.Command, w sim.World) error {
	bar, bounded := newProgress(), cmd.Flags().Changed("generations")
	defer bar.end()
	budget := identify.Budget{Time: stableBudget, Memory: f.options.Memory, Progress: func(generation int64) {
		bar.show(-1, func() string { return "looking at generation " + words.Int(generation) })
	}}
	if bounded { // proving that it settled at N takes a look beyond N
		budget.Generations = min(f.generations, sim.MaxGeneration/8)*4 + 1<<14
	}
	fate := identify.Settle(cmd.Context(), w, budget)
	left := fate.Since - w.Generation
	switch {
	case cmd.Context().Err() != nil:
		return cmd.Context().Err()
	case fate.Outcome != "" && (!bounded || left <= f.generations):
		f.generations = left
	case bounded:
		warn(cmd, fmt.Sprintf("the board was not seen to settle within %d generations", f.generations))
	default:
		return errors.New("the board was not seen to settle: it grows, or takes too long; vie identify says more, and -n bounds the run")
	}
	return nil
}

// advance returns the last world that it reached, even with an error.
func (f *runFlags) advance(cmd *cobra.Command, w sim.World) (sim.World, error) {
	stepper, bar, first := sim.NewStepper(f.options.Memory), newProgress(), w.Generation
	defer stepper.Close()
	defer bar.end()
	stepper.Salvage = true
	stepper.Progress = func(generation int64) {
		bar.show(float64(generation-first)/float64(f.generations), func() string { return "generation " + words.Int(generation) })
	}
	if f.csv == "" {
		return stepper.Advance(cmd.Context(), w, f.generations)
	}
	var stopped error
	table := func(out io.Writer) error {
		_, err := io.WriteString(out, store.CSVHeader)
		err = cmp.Or(err, store.WriteSample(out, w.Sample()))
		if err == nil {
			w, stopped = stepper.Trace(cmd.Context(), w, f.generations, func(s sim.Sample) error {
				err = store.WriteSample(out, s)
				return err
			})
		}
		return err // the rows before a stop are worth keeping
	}
	var err error
	if f.csv == "-" {
		err = buffered(cmd.OutOrStdout(), table)
	} else {
		err = disk(cmd).Write(f.csv, table)
	}
	return w, cmp.Or(err, stopped)
}

func buffered(w io.Writer, write func(io.Writer) error) error {
	out := bufio.NewWriter(w)
	return cmp.Or(write(out), out.Flush())
}

func (f *runFlags) report(cmd *cobra.Command, w sim.World) error {
	switch {
	case f.json:
		return printJSON(cmd, formats.Figures(w))
	case f.print:
		return buffered(cmd.OutOrStdout(), func(out io.Writer) error { return drawBoard(out, w) })
	}
	return printTable(cmd, figureRows(w))
}
