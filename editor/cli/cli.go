// Package cli is vie's command line. Results go to standard output, and warnings
// and progress to standard error.
package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"vie/editor/internal/words"
)

// version is set by the release build.
var version string

// Main runs a command line, and returns 0 for success, 1 for failure, 2 for
// wrong usage and 3 for a run that vie check finds wrong.
func Main(ctx context.Context, args []string) int {
	root := Command()
	root.SetArgs(args)
	cmd, _, _ := root.Find(args) // running it reports any mistake
	execute := func() error { return root.ExecuteContext(withDisk(ctx)) }
	var err error
	if cmd.Annotations[keepsWork] != "" {
		err = execute()
	} else {
		err = await(outlasting(ctx, commandDeadline), execute)
	}
	if err == nil {
		return 0
	}
	if errors.Is(err, errWrongRun) {
		return 3
	}
	if errors.Is(err, context.Canceled) {
		err = failure{errors.New("interrupted; any file that was not finished is left as it was")}
	}
	_, failed := errors.AsType[failure](err)
	_ = await(outlasting(ctx, messageWait), func() error {
		complain(cmd, err, failed)
		return nil
	})
	if failed {
		return 1
	}
	return 2
}

func complain(cmd *cobra.Command, err error, failed bool) {
	for line := range strings.Lines("vie: " + err.Error()) {
		cmd.PrintErrln(words.Printable(strings.TrimRight(line, "\n")))
	}
	if !failed {
		cmd.PrintErrf("Try '%s --help'.\n", cmd.CommandPath())
	}
}

// Command returns the tree of commands, for generating their manual.
func Command() *cobra.Command {
	root := editCommand()
	root.Version, root.SilenceErrors, root.SilenceUsage, root.DisableAutoGenTag = currentVersion(), true, true, true
	root.AddCommand(tourCommand(), runCommand(), convertCommand(), identifyCommand(), searchCommand(), findCommand(), rewindCommand(), connectCommand(), solveCommand(),
		soupsCommand(), libraryCommand(), renderCommand(), scriptCommand(), recoverCommand(), checkCommand(), serveCommand())
	addForce(root)
	return root
}

func currentVersion() string {
	info, ok := debug.ReadBuildInfo()
	if version == "" && ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return cmp.Or(version, "0.2.0-dev")
}

// A failure is an error of a command that was asked for rightly. Any other error
// is one of usage.
type failure struct{ error }

// A misuse is an error of usage that a command finds as it runs.
type misuse struct{ error }

func misused(why string) error { return misuse{errors.New(why)} }

// running adapts a command's work to cobra.
func running(work func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := work(cmd, args)
		_, wrong := errors.AsType[misuse](err)
		if err == nil || wrong || errors.Is(err, errWrongRun) {
			return err
		}
		if errors.Is(err, context.Canceled) {
			err = errors.New("interrupted")
		}
		return failure{err}
	}
}

func warn(cmd *cobra.Command, warnings ...string) {
	for _, warning := range warnings {
		cmd.PrintErrln("vie: warning:", words.Printable(warning))
	}
}

func printJSON[T any](cmd *cobra.Command, value T) error {
	out := json.NewEncoder(cmd.OutOrStdout())
	out.SetEscapeHTML(false)
	return out.Encode(value)
}

// printTable prints rows whose cells are parted by tabs, in columns.
func printTable(cmd *cobra.Command, rows []string) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, row := range rows {
		if _, err := fmt.Fprintln(table, strings.TrimRight(row, "\t")); err != nil {
			return err
		}
	}
	return table.Flush()
}
