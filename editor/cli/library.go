package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"vie/editor/internal/words"
	"vie/library"
	"vie/sim/identify"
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
}

func libraryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "library [QUERY]",
		Short: "List or search the pattern library",
		Long: "List the built-in patterns, or those that match a query. Words are matched loosely against\n" +
			"names, aliases and descriptions; p3, c/4 and a category's name filter. An id works as a SOURCE.",
		Example:           "  vie library gun\n  vie library spaceships c/4 --json",
		ValidArgsFunction: completeSource,
	}
	asJSON := cmd.Flags().Bool("json", false, "print the entries as JSON")
	all := cmd.Flags().Bool("all", false, "list your own folders and an installed Golly's patterns too")
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		shelves, query := library.Builtin(), strings.Join(args, " ")
		if *all {
			shelves = wholeLibrary(cmd, "")()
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

func listing(entries []library.Entry) []listed {
	list := make([]listed, len(entries))
	for i, e := range entries {
		list[i] = listed{
			ID: e.ID, Name: e.Name, Category: e.Category, BirthDelay: e.Rule.Delay(), Kind: e.Kind, Period: e.Period,
			DX: e.Drift.X, DY: e.Drift.Y, Lifespan: e.Lifespan, Apgcode: e.Apgcode, Aliases: e.Aliases,
			Discoverer: e.Discoverer, Year: e.Year, Description: e.Description, Path: e.Path,
		}
		if e.Path == "" { // a person's file is not opened to list it
			list[i].Rule = e.Rule.String()
		}
	}
	return list
}
