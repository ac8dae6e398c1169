package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/workspace"
	"vie/formats"
)

func scriptCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "script FILE [SOURCE] [--arg NAME=VALUE]...",
		Short: "Run a Starlark script on a board",
		Long: "Run a Starlark script on SOURCE, or on an empty board. FILE may also be the name of\n" +
			"one of your own scripts. What it prints goes to standard output.\n\n" + sourceHelp,
		Example: "  vie script gun.star -o gun.rle\n  vie script sweep.star acorn --arg steps=500 --json",
		Args:    cobra.MatchAll(noBareArg, cobra.RangeArgs(1, 2)),
	}
	source := newSourceFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the last board's figures as JSON")
	output := cmd.Flags().StringP("output", "o", "", "write the last board to `FILE`; its extension picks the format")
	var asked builtin.ScriptCall
	cmd.Flags().Var(&parsed{kind: "NAME=VALUE", parse: asked.SetArg}, "arg", "give the script a value in args; it may be repeated")
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return completeSource(cmd, args[1:], prefix)
	}
	cmd.RunE = running(func(cmd *cobra.Command, args []string) (err error) {
		var out target
		if *output != "" {
			out, err = newTarget(*output, "")
		}
		if err != nil {
			return err
		}
		opened, err := source.loadAndWarn(cmd, strings.Join(args[1:], ""))
		if err != nil {
			return err
		}
		asked.Path = argument.Path(args[0])
		last, err := runScript(cmd, asked, opened, source.options.Memory)
		if err == nil && *output != "" {
			err = out.write(cmd, last, source.options.Memory)
		}
		if err == nil && *asJSON {
			err = printJSON(cmd, formats.Figures(last.World))
		}
		return err
	})
	return cmd
}

// noBareArg catches NAME=VALUE given as :source takes it, which would pass for a SOURCE.
func noBareArg(_ *cobra.Command, args []string) error {
	for _, arg := range args[min(1, len(args)):] {
		_, missing := os.Stat(arg)
		if missing != nil && new(builtin.ScriptCall).SetArg(arg) == nil {
			return misused(fmt.Sprintf("to give the script a value, write --arg %s", arg))
		}
	}
	return nil
}

// runScript returns the board that the script ends on. The config file has no say, so that
// a script does the same for everyone.
func runScript(cmd *cobra.Command, asked builtin.ScriptCall, opened store.Opened, memory int64) (formats.Pattern, error) {
	state := workspace.NewState(opened.Pattern, memory)
	defer state.Close()
	var unprinted error
	w := workspace.New(cmd.Context(), workspace.Options{
		Config: config.Default(), Memory: memory, Folder: disk(cmd),
		Library: wholeLibrary(cmd, ""), PatternsFolder: config.PatternsFolder(), ScriptsFolder: config.ScriptsFolder(),
		Print: func(text string) {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), text)
			unprinted = cmp.Or(unprinted, err)
		},
	}, state, opened)
	editor := action.NewHeadless(w, builtin.NewTable())
	err := editor.Do(cmd.Context(), action.Invoke(builtin.Source).With(asked).String())
	editor.Close()
	if w.Status.Tone == workspace.Warning {
		warn(cmd, w.Status.Text)
	}
	last := w.Tab().Pattern()
	last.View = opened.View
	err = errors.Join(err, w.Close())
	if err != nil {
		return last, err
	}
	return last, unprinted
}
