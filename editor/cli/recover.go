package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"vie/editor/internal/store"
	"vie/editor/internal/store/recovery"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim/board"
)

func recoverCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "recover [ID]",
		Short: "List the boards and replaced files that are kept, or bring one back",
		Long: "List the boards and replaced files that are kept, or bring back the one with an ID.\n\n" +
			"Without -o, a replaced file goes back in its place, and what lies there now is kept in\n" +
			"its turn. A board is saved in the working directory, under a name that no file has.",
		Example: "  vie recover\n  vie recover bcdfghjk -o mine.rle\n  vie recover bcdfghjk --all",
		Args:    cobra.MaximumNArgs(1),
	}
	output := cmd.Flags().StringP("output", "o", "", "write it to `FILE`; the extension picks the format, and - is standard output")
	all := cmd.Flags().Bool("all", false, "list every earlier step of each board too, or of the board with the ID")
	asJSON := cmd.Flags().Bool("json", false, "print the list, or what was brought back, as JSON")
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		switch {
		case *output != "" && (len(args) == 0 || *all):
			return misused("-o takes one ID, and no --all; vie recover lists the IDs")
		case *output == "-" && *asJSON:
			return misused("-o - and --json cannot share standard output")
		case len(args) == 0:
			return listKept(cmd, recovery.List(*all, recoveryFolder()), *asJSON)
		}
		entry, err := recovery.Find(args[0], recoveryFolder())
		if err != nil {
			return fmt.Errorf("%w; vie recover lists what can be brought back", err)
		}
		if *all {
			isOther := func(e recovery.Entry) bool {
				return e.ID != entry.ID && (e.Journal.ID == "" || e.Journal != entry.Journal)
			}
			return listKept(cmd, slices.DeleteFunc(recovery.List(true, recoveryFolder()), isOther), *asJSON)
		}
		path, err := restore(cmd, entry, *output)
		if err != nil {
			return err
		}
		entry.Quieten()
		if *asJSON {
			return listKept(cmd, []recovery.Entry{entry}, true)
		}
		if path != "-" {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), words.Printable("Wrote "+path))
		}
		return err
	})
	return cmd
}

// keptJSON is an entry as --json prints it. A file that is no pattern, or is large, has no figures.
type keptJSON struct {
	ID         string       `json:"id"`
	Time       string       `json:"time"`
	Name       string       `json:"name"`
	Generation *int64       `json:"generation"`
	Population *board.Count `json:"population"`
}

func listKept(cmd *cobra.Command, entries []recovery.Entry, asJSON bool) error {
	listed, rows := []keptJSON{}, []string{"ID\tWhen\tGeneration\tSize\tWhat"}
	for _, e := range entries {
		e.Count(cmd.Context(), store.Folder{})
		item := keptJSON{ID: e.ID, Time: e.Time.Format(time.RFC3339), Name: e.Name}
		generation, size := "", humanize.Bytes(uint64(e.Bytes))
		if e.Counted {
			item.Generation, item.Population = &e.Generation, &e.Population
			generation, size = words.Int(e.Generation), words.Cells(e.Population)
		}
		title := e.Title()
		if folder := filepath.Dir(store.Near(e.Name)); folder != "." {
			title = folder + string(filepath.Separator) + title
		}
		listed = append(listed, item)
		rows = append(rows, fmt.Sprint(e.ID, "\t", e.Time.Format(time.DateTime), "\t", generation, "\t", size, "\t", words.Printable(title)))
	}
	switch {
	case asJSON:
		return printJSON(cmd, listed)
	case len(entries) == 0:
		cmd.PrintErrln("vie: note: there is nothing to recover")
		return nil
	}
	return printTable(cmd, rows)
}

// restore writes an entry to a path, or else where it belongs, and returns where that was.
func restore(cmd *cobra.Command, e recovery.Entry, path string) (string, error) {
	folder := disk(cmd)
	if e.Kind == recovery.ReplacedFile && !isConversion(e.Name, path) {
		if path == "-" {
			_, err := e.Version.WriteTo(cmd.OutOrStdout())
			return path, err
		}
		path = cmp.Or(path, e.Name)
		return store.Near(path), folder.Restore(e.Version, path)
	}
	opened, err := e.Read(cmd.Context(), folder, formats.Options{})
	if err != nil {
		return "", err
	}
	warn(cmd, opened.Warnings...)
	path = cmp.Or(path, folder.FreeName(filepath.Base(opened.Stem), func(string) bool { return false }))
	out := target{path: path, format: formats.JSON}
	if path != "-" {
		out, err = newTarget(path, "")
	}
	if err != nil {
		return "", err
	}
	if out.format != formats.JSON {
		warn(cmd, store.LostStart(opened.Pattern)...)
	}
	return path, out.write(cmd, opened.Pattern, 0)
}

// isConversion reports whether a file is wanted in another format than its name says it has.
func isConversion(name, wanted string) bool {
	from, wasZipped, _ := formats.FormatOf(name)
	to, zipped, err := formats.FormatOf(wanted)
	return err == nil && (from != to || wasZipped != zipped)
}
