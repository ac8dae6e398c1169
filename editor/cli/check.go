package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"vie/editor/internal/homework"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
)

// errWrongRun ends a check that has printed what is wrong, with a status of its own.
var errWrongRun = errors.New("the run is wrong")

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Check the generations that a program has written",
		Long: "Check successive generations, from one file or several, or - for standard input. The\n" +
			"pictures' own size is the grid. Without --grid it may have dead edges, be a torus, or be\n" +
			"a window on the plane. If a step is wrong, vie shows the first wrong cell, names the usual\n" +
			"mistake that explains every step if one does, and exits with status 3.",
		Example: "  vie check output.txt\n  vie check gen*.txt --birth-delay 2 --grid torus:20x20 --json",
		Args:    cobra.MinimumNArgs(1),
	}
	var flags sourceFlags
	flags.registerWorld(cmd)
	flags.registerReading(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the verdict as JSON")
	cmd.RunE = running(func(cmd *cobra.Command, names []string) error {
		if err := flags.findRule(names[0]); err != nil {
			return err
		}
		report, err := doWork(cmd, flags.options.Memory, func(ctx context.Context, _ job.Share) (homework.Report, error) {
			return homework.Check(ctx, homework.Task{Names: names, Stdin: cmd.InOrStdin(), Options: flags.options})
		})
		for _, note := range report.Notes {
			cmd.PrintErrln("vie: note: read as", words.Printable(note))
		}
		warn(cmd, report.Warnings...)
		switch {
		case err != nil:
		case *asJSON:
			err = printJSON(cmd, report.JSON())
		default:
			_, err = fmt.Fprint(cmd.OutOrStdout(), report.Text())
		}
		if err == nil && report.Fault != nil {
			return errWrongRun
		}
		return err
	})
	return cmd
}
