package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/words/report"
	"vie/formats"
	"vie/sim"
	"vie/sim/salvo"
)

type rewoundJSON struct {
	formats.Summary
	FirstContact *int64 `json:"first_contact,omitempty"`
	// NoContactUntil is how far vie looked, if it found none and a later one is possible.
	NoContactUntil *int64 `json:"no_contact_until,omitempty"`
}

type rewindFlags struct {
	*sourceFlags
	generations int64
	output      string
	json        bool
}

func rewindCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rewind SOURCE -n N [-o FILE]",
		Short: "Move a salvo of ships back in time",
		Long: "Move each free ship back by N generations, and put the rest in the phase that it had\n" +
			"then. The result is proven by running it forward. Print its figures, and the\n" +
			"generation in which a ship first touches something.\n\n" + sourceHelp,
		Example: "  vie rewind loafer-synthesis -n 40 -o earlier.rle",
	}
	f := &rewindFlags{sourceFlags: newSourceFlags(cmd)}
	flags := cmd.Flags()
	flags.VarP(countFlag(&f.generations, 0), "generations", "n", "how far to go back: 40, 1e6, 2^30")
	flags.StringVarP(&f.output, "output", "o", "", "write the result to `FILE`; its extension picks the format")
	flags.BoolVar(&f.json, "json", false, "print the figures as JSON")
	_ = cmd.MarkFlagRequired("generations")
	cmd.RunE = running(f.run)
	return cmd
}

func (f *rewindFlags) run(cmd *cobra.Command, args []string) error {
	name, _, err := f.split(args, 0, "one SOURCE")
	if err != nil {
		return err
	}
	var out target
	if f.output != "" {
		out, err = newTarget(f.output, "")
		if err != nil {
			return err
		}
	}
	opened, err := f.loadAndWarn(cmd, name)
	if err != nil {
		return err
	}
	earlier, err := doWork(cmd, f.options.Memory, func(ctx context.Context, share job.Share) (sim.World, error) {
		return salvo.Rewind(ctx, opened.World, f.generations, share.Memory, share.Count)
	})
	if err != nil {
		return fmt.Errorf("rewinding by %s: %w", words.Int(f.generations), err)
	}
	if f.output != "" {
		if err := out.write(cmd, formats.Pattern{World: earlier, Info: opened.Info}, f.options.Memory); err != nil {
			return err
		}
	}
	figures, rows := rewoundJSON{Summary: formats.Figures(earlier)}, figureRows(earlier)
	contact, err := doWork(cmd, f.options.Memory, func(ctx context.Context, share job.Share) (salvo.Contact, error) {
		share.Tell("looking for the first contact")
		return report.FirstContact(ctx, earlier, share.Memory)
	})
	switch horizon, isUnseen := errors.AsType[*salvo.HorizonError](err); {
	case err == nil:
		figures.FirstContact = &contact.Generation
		rows = append(rows, "First contact\t"+report.Contact(contact))
	case isUnseen:
		figures.NoContactUntil = &horizon.Generation
		rows = append(rows, "First contact\t"+horizon.Error())
	case !errors.Is(err, salvo.ErrNoContact) && !errors.Is(err, salvo.ErrActive):
		return fmt.Errorf("looking for the first contact: %w", err)
	}
	if f.json {
		return printJSON(cmd, figures)
	}
	return printTable(cmd, rows)
}
