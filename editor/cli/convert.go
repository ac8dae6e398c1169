package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"vie/editor/internal/store"
	"vie/formats"
)

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert SOURCE FILE",
		Short: "Write a pattern in another format",
		Long: "Write a pattern in another format. The extension of FILE picks it:\n" +
			formats.ListWritten(".") + ",\nwith .gz after it to compress. FILE may be - with --to.\n\n" + sourceHelp,
		Example: "  vie convert gosper-glider-gun gun.rle\n  vie convert gun.rle - --to cells",

		Annotations: map[string]string{writesFile: "yes"},
	}
	source := newSourceFlags(cmd)
	to := cmd.Flags().String("to", "", "the `FORMAT`, whatever the extension: "+formats.ListWritten(""))
	var names []string
	for _, w := range formats.Writables() {
		names = append(names, string(w.Format))
	}
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		name, rest, err := source.split(args, 1, "a SOURCE and a FILE")
		if err != nil {
			return err
		}
		out, err := newTarget(rest[0], *to)
		if err != nil {
			return err
		}
		opened, err := source.loadAndWarn(cmd, name)
		if err != nil {
			return err
		}
		return out.write(cmd, opened.Pattern, source.options.Memory)
	})
	return cmd
}

// A target is a pattern file to write.
type target struct {
	path   string
	format formats.Format
	zipped bool
}

// newTarget checks a name before any work is done for it.
func newTarget(path, to string) (target, error) {
	if path == "-" && to == "" {
		return target{}, misused("standard output has no extension; vie convert takes - with --to FORMAT")
	}
	format, zipped, err := formats.FormatOf(cmp.Or(to, path))
	if err != nil {
		return target{}, misuse{err}
	}
	if _, err := (store.Folder{}).Stat(filepath.Dir(path)); err != nil {
		return target{}, fmt.Errorf("%s: there is no folder %s", path, filepath.Dir(path))
	}
	return target{path, format, zipped || filepath.Ext(path) == ".gz"}, nil
}

// write writes a file that opens again under the memory limit.
func (t target) write(cmd *cobra.Command, p formats.Pattern, memory int64) (err error) {
	folder := disk(cmd)
	folder.Memory = memory
	var lost []string
	if t.path == "-" {
		err = buffered(cmd.OutOrStdout(), func(out io.Writer) (err error) {
			lost, err = store.Encode(cmd.Context(), out, p, t.format, t.zipped, memory)
			return err
		})
	} else {
		lost, err = folder.Save(t.path, p, t.format, t.zipped)
	}
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("interrupted; %s was not written", t.path)
	}
	name := strings.ReplaceAll(p.World.Rule.GollyName(), "/", "_") + ".rule"
	if t.format == formats.RuleTable && err == nil && t.path != "-" && filepath.Base(t.path) != name {
		lost = append(lost, "Golly finds this table only if its file is named "+name)
	}
	warn(cmd, lost...)
	return err
}
