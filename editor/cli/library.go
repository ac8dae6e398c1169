package cli

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"vie/editor/internal/config"
	"vie/editor/internal/words"
	"vie/library"
	"vie/sim"
	"vie/sim/identify"
	"vie/sim/rule"
)

type listed struct {
	ID          string        `json:"id"`
	Name        string        `json:"name"`
	Category    string        `json:"category"`
	Rule        string        `json:"rule"`
	BirthDelay  int           `json:"birth_delay"`
	Kind        identify.Kind `json:"kind"`
	Period      int64         `json:"period"`
	DX          int64         `json:"dx"`
	DY          int64         `json:"dy"`
	Lifespan    int64         `json:"lifespan,omitempty"`
	Apgcode     string        `json:"apgcode,omitempty"`
	Aliases     []string      `json:"aliases,omitempty"`
	Discoverer  string        `json:"discoverer,omitempty"`
	Year        int           `json:"year,omitempty"`
	Description string        `json:"description,omitempty"`
	Path        string        `json:"path,omitempty"`
	Population  int64         `json:"population,omitempty"`
	Width       int64         `json:"width,omitempty"`
	Height      int64         `json:"height,omitempty"`
	Input       string        `json:"input,omitempty"`
	Outputs     []string      `json:"outputs,omitempty"`
	Delay       int64         `json:"delay,omitempty"`
	RepeatTime  int64         `json:"repeat_time,omitempty"`
}

const filtersHelp = `These words filter:
  guns, conduits, ...      a shelf
  p30, p30..60, c/4        a period, a range of them, a speed
  pop:..20, size:10x10     cells; a box that it fits in
  makes:loaf               what a synthesis builds
  by:gosper, year:1970     who found it, and when
  in:glider, out:herschel  what a conduit takes and gives
  repeat:..70, delay:64    how soon it is ready again; how long it takes
  rule:highlife            a rule`

func libraryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "library [QUERY]",
		Short: "List or search the pattern library",
		Long: "List the built-in patterns, or those that match a query. Words are matched loosely against\n" +
			"names, aliases and descriptions, in English or French. An id works as a SOURCE.\n\n" + filtersHelp,
		Example: "  vie library gun\n  vie library spaceships c/4 --json\n" +
			"  vie library in:herschel out:glider repeat:..70\n  vie library --all p43",
		ValidArgsFunction: completeSource,
	}
	asJSON := cmd.Flags().Bool("json", false, "print the entries as JSON")
	all := cmd.Flags().Bool("all", false, "list your own folders and an installed Golly's patterns too")
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		query := strings.Join(args, " ")
		if err := library.CheckQuery(query); err != nil {
			return misused(err.Error())
		}
		shelves := library.Builtin()
		if *all {
			settings, _ := config.Load(config.Path()) // the editor reports a mistake in it
			shelves = indexedLibrary(cmd, libraryFolders(settings), sim.DefaultMemory())
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		entries := shelves.Search(query)
		if *asJSON {
			return printJSON(cmd, listing(entries))
		}
		if len(entries) == 0 {
			return fmt.Errorf("no library pattern matches %q", query)
		}
		var rows []string
		for _, e := range entries {
			rows = append(rows, words.Printable(e.ID)+"\t"+words.Printable(e.Category)+"\t"+words.Printable(e.Facts()))
		}
		return printTable(cmd, rows)
	})
	return cmd
}

// indexFile is where what is known of a person's own patterns is kept.
func indexFile() string { return filepath.Join(xdg.CacheHome, "vie", "library-index") }

// ownLibrary is for naming objects. It leaves out Golly's patterns, which take long
// to read and are seldom one object.
func ownLibrary(cmd *cobra.Command, memory int64) *library.Library {
	settings, _ := config.Load(config.Path()) // the editor reports a mistake in it
	return indexedLibrary(cmd, append([]string{config.PatternsFolder()}, settings.Library...), memory)
}

// indexedLibrary returns the built-in entries and the files in some folders. If the
// command is interrupted, some of those are not read.
func indexedLibrary(cmd *cobra.Command, folders []string, memory int64) *library.Library {
	ctx := cmd.Context()
	names, problems := library.Builtin().With(ctx, folders...)
	bar := newProgress()
	may := library.Resources{Cores: runtime.GOMAXPROCS(0), Memory: sim.NewBudget(memory).Allowance()}
	all, err := names.Indexed(ctx, indexFile(), may, func(p library.Progress) {
		bar.show(float64(p.Done)/float64(p.Total), func() string {
			return fmt.Sprintf("reading pattern files: %s of %s", words.Int(int64(p.Done)), words.Int(int64(p.Total)))
		})
	})
	bar.end()
	for _, problem := range append(problems, err) {
		if problem != nil && ctx.Err() == nil {
			warn(cmd, problem.Error())
		}
	}
	return all
}

func listing(entries []library.Entry) []listed {
	list := make([]listed, len(entries))
	for i, e := range entries {
		list[i] = listed{
			ID: e.ID, Name: e.Name, Category: e.Category, BirthDelay: e.Rule.Delay(), Kind: e.Kind, Period: e.Period,
			DX: e.Drift.X, DY: e.Drift.Y, Lifespan: e.Lifespan, Apgcode: e.Apgcode, Aliases: e.Aliases,
			Discoverer: e.Discoverer, Year: e.Year, Description: e.Description, Path: e.Path,
			Population: e.Population, Width: e.Width, Height: e.Height,
			Input: e.Conduit.Input, Outputs: e.Conduit.Outputs, Delay: e.Conduit.Delay, RepeatTime: e.Conduit.RepeatTime,
		}
		if e.Rule != (rule.Rule{}) { // a person's file may be unreadable
			list[i].Rule = e.Rule.String()
		}
	}
	return list
}
