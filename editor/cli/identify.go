package cli

import (
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"vie/editor/internal/words"
	"vie/library"
	"vie/sim/identify"
	"vie/sim/rule"
)

type identified struct {
	Kind      identify.Kind `json:"kind"`
	Period    int64         `json:"period,omitempty"`
	DX        *int64        `json:"dx,omitempty"`
	DY        *int64        `json:"dy,omitempty"`
	Speed     string        `json:"speed,omitempty"`
	Heat      float64       `json:"heat,omitempty"`
	Apgcode   string        `json:"apgcode,omitempty"`
	Name      string        `json:"name,omitempty"`
	SettlesAt *int64        `json:"settles_at,omitempty"`
	Census    []tally       `json:"census,omitempty"`
}

type tally struct {
	Apgcode string  `json:"apgcode"`
	Name    string  `json:"name"`
	Count   int64   `json:"count"`
	Seed    *uint64 `json:"seed,omitempty"`
}

func identifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "identify SOURCE",
		Short: "Say what a pattern is, and what it leaves",
		Long: "Run a pattern to learn whether it is a still life, an oscillator, a spaceship or a gun,\n" +
			"or dies, settles or grows, and count the objects that it leaves.\n\n" + sourceHelp,
		Example: "  vie identify xq4_153\n  vie identify acorn --json",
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
		bar := newProgress()
		result, err := identify.Identify(cmd.Context(), opened.World, identify.Budget{Time: *budget, Memory: source.options.Memory, Progress: func(generation int64) {
			bar.show(-1, func() string { return "generation " + words.Int(generation) })
		}})
		if bar.end(); err != nil {
			return err
		}
		shelves := library.Builtin()
		found := describe(result, shelves.Recognise(cmd.Context(), opened.World, result))
		found.Census = named(shelves, opened.World.Rule, result.Census)
		if *asJSON {
			return printJSON(cmd, found)
		}
		rows := []string{words.Verdict(result, opened.World.Generation, found.Name)}
		if found.Apgcode != "" {
			rows = append(rows, found.Apgcode)
		}
		if len(found.Census) != 1 || found.Census[0].Apgcode != found.Apgcode {
			rows = append(rows, censusRows(found.Census)...)
		}
		return printTable(cmd, rows)
	})
	return cmd
}

func describe(r identify.Result, name string) identified {
	found := identified{Kind: r.Kind, Period: r.Period, Speed: r.Speed(), Heat: r.Heat, Apgcode: r.Apgcode, Name: name}
	if r.Speed() != "" || r.Kind == identify.StillLife || r.Kind == identify.Oscillator {
		found.DX, found.DY = &r.Drift.X, &r.Drift.Y
	}
	if r.Settled {
		found.SettlesAt = &r.SettlesAt
	}
	return found
}

func named(shelves *library.Library, r rule.Rule, census []identify.Tally) []tally {
	tallies := make([]tally, len(census))
	for i, t := range census {
		tallies[i] = tally{Apgcode: t.Apgcode, Name: shelves.NameOf(r, t.Apgcode), Count: t.Count}
	}
	return tallies
}

func censusRows(census []tally) (rows []string) {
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
