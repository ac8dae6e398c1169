package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"vie/editor/internal/words"
	"vie/editor/internal/words/report"
	"vie/sim"
	"vie/sim/identify"
)

type harvested struct {
	Soups          int64          `json:"soups"`
	Unsettled      int64          `json:"unsettled"`
	UnsettledSeeds []uint64       `json:"unsettled_seeds"`
	Census         []report.Tally `json:"census"`
}

func soupsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "soups --count N",
		Short:   "Count the objects that many random soups leave",
		Long:    "Run many random soups on every core until they settle, and count the objects that they\nleave. Each object comes with the first seed that gave it.",
		Example: "  vie soups --count 2000\n  vie soups --count 2000 --symmetry D8_1\n  vie soups --count 500 --rule B3/S234 --birth-delay 1 --json",
		Args:    cobra.NoArgs,
	}
	f, count := &worldFlags{density: 0.5, width: 16, height: 16, seed: 1}, int64(1000)
	f.registerWorld(cmd)
	f.registerSoup(cmd, "16x16", "1, for the first")
	cmd.Flags().Var(countFlag(&count, 1), "count", "how many soups (default 1000)")
	asJSON := cmd.Flags().Bool("json", false, "print the census as JSON")
	cmd.RunE = running(func(cmd *cobra.Command, _ []string) error {
		w, err := f.blank(sim.NewWorld())
		if err != nil {
			return err
		}
		bar := newProgress()
		soups := identify.Soups{World: w, Width: f.width, Height: f.height, Density: f.density, Seed: f.seed, Symmetry: f.symmetry, Count: count, Memory: f.options.Memory, Progress: func(done int64) {
			bar.show(float64(done)/float64(count), func() string { return words.Int(done) + " soups" })
		}}
		harvest, err := soups.Run(cmd.Context())
		bar.end()
		if errors.Is(err, context.Canceled) {
			err = fmt.Errorf("interrupted after %d soups", harvest.Done)
		} else if err != nil {
			return err
		}
		result := harvested{harvest.Done, harvest.Unsettled, append([]uint64{}, harvest.UnsettledSeeds...), report.Named(ownLibrary(cmd, f.options.Memory), w.Rule, harvest.Census)}
		for i := range result.Census {
			result.Census[i].Seed = &harvest.Census[i].Seed
		}
		if *asJSON {
			return cmp.Or(printJSON(cmd, result), err)
		}
		return cmp.Or(printTable(cmd, harvestRows(soups, result)), err)
	})
	return cmd
}

func harvestRows(s identify.Soups, h harvested) []string {
	rows := append(censusRows(h.Census), "", words.Plural(words.Int(h.Soups), "soup")+" under "+words.Rule(s.World.Rule)+".")
	if h.Unsettled > 0 {
		rows = append(rows, fmt.Sprintf("%s grew or did not settle; seeds %v.", words.Int(h.Unsettled), h.UnsettledSeeds))
	}
	again := fmt.Sprintf("To see one: vie --random --size %dx%d --density %v", s.Width, s.Height, s.Density)
	r := s.World.Rule
	if r != sim.NewWorld().Rule {
		again += fmt.Sprintf(" --rule %s --birth-delay %d", r, r.Delay())
	}
	g := s.World.Grid
	if g != sim.NewWorld().Grid {
		again += fmt.Sprintf(" --grid '%s'", g)
	}
	if s.Symmetry != "" {
		again += " --symmetry " + s.Symmetry
	}
	return append(rows, again+" --seed N")
}
