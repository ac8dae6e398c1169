package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim/find"
)

type foundJSON struct {
	Count   int         `json:"count"`
	Matches []matchJSON `json:"matches"`
}

type matchJSON struct {
	X           int64  `json:"x"`
	Y           int64  `json:"y"`
	Phase       int64  `json:"phase"`
	Orientation string `json:"orientation"`
	Width       int64  `json:"width"`
	Height      int64  `json:"height"`
}

func findCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find SOURCE PATTERN",
		Short: "List where a pattern lies on a board",
		Long: "List the copies of PATTERN on a board, in any phase and orientation. A copy counts only\n" +
			"if no other cell is beside it. PATTERN is given as a SOURCE is.\n\n" + sourceHelp,
		Example: "  vie find ash.rle glider\n  vie find gosper-glider-gun block --json",
	}
	source := newSourceFlags(cmd)
	asJSON := cmd.Flags().Bool("json", false, "print the matches as JSON")
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		opened, pattern, err := source.loadPair(cmd, args, "a SOURCE and a PATTERN")
		if err != nil {
			return err
		}
		w := opened.World
		matches, err := doWork(cmd, source.options.Memory, func(ctx context.Context, share job.Share) ([]find.Match, error) {
			return find.All(ctx, w, pattern.World.WithRule(w.Rule).Board, share.Memory, share.Count)
		})
		if err != nil {
			return err
		}
		found := foundJSON{Count: len(matches), Matches: []matchJSON{}}
		var rows []string
		for _, m := range matches {
			orientation := words.Orientation(m.Orientation)
			found.Matches = append(found.Matches, matchJSON{m.Bounds.Min.X, m.Bounds.Min.Y, m.Phase, orientation, m.Bounds.Width(), m.Bounds.Height()})
			rows = append(rows, fmt.Sprintf("%s\tphase %d\t%s", words.Point(m.Bounds.Min), m.Phase, orientation))
		}
		if *asJSON {
			return printJSON(cmd, found)
		}
		return printTable(cmd, append(rows, words.Matches(len(matches))))
	})
	return cmd
}

// loadPair loads a board, and a second pattern that is to be used on it.
func (f *sourceFlags) loadPair(cmd *cobra.Command, args []string, usage string) (opened, second store.Opened, err error) {
	name, rest, err := f.split(args, 1, usage)
	if err != nil {
		return opened, second, err
	}
	if name == "-" && rest[0] == "-" {
		return opened, second, misused("standard input can give only one of the two patterns")
	}
	opened, err = f.loadAndWarn(cmd, name)
	if err != nil {
		return opened, second, err
	}
	second, err = f.loadPattern(cmd, rest[0])
	return opened, second, err
}

// loadPattern loads a pattern that is not the board. Of the flags, only the rule applies.
func (f *sourceFlags) loadPattern(cmd *cobra.Command, source string) (store.Opened, error) {
	plain := *f
	plain.options.Grid, plain.options.Reading = nil, formats.Reading{}
	pattern, err := plain.read(cmd, source)
	tellHowRead(cmd, pattern.Path, pattern.Report)
	return pattern, err
}
