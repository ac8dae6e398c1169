package cli

import (
	"cmp"
	"errors"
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
		Use:   "recover [ID | FILE]",
		Short: "List the boards and replaced files that are kept, or bring one back",
		Long: "List the boards and replaced files that are kept, all or of one FILE, or bring back the\n" +
			"one with an ID.\n\n" +
			"Without -o, a replaced file goes back in its place, and what lies there now is kept in\n" +
			"its turn. A board is saved in the working directory, under a name that no file has.",
		Example: "  vie recover\n  vie recover mine.rle\n  vie recover bcdfghjk -o mine.rle\n  vie recover bcdfghjk --all\n  vie recover --discard private.vie.json",
		Args:    cobra.MaximumNArgs(1),
	}
	output := cmd.Flags().StringP("output", "o", "", "write it to `FILE`; the extension picks the format, and - is standard output")
	all := cmd.Flags().Bool("all", false, "list every earlier step of each board too, or of the board with the ID")
	asJSON := cmd.Flags().Bool("json", false, "print the list, or what was brought back, as JSON")
	discard := cmd.Flags().Bool("discard", false, "delete for good the one with the ID, or all that is kept of FILE")
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		switch {
		case *discard && (len(args) == 0 || *output != "" || *all || *asJSON):
			return misused("--discard takes one ID or FILE, and no other flag")
		case *discard:
			return discardKept(cmd, args[0])
		case *output != "" && (len(args) == 0 || *all):
			return misused("-o takes one ID, and no --all; vie recover lists the IDs")
		case *output == "-" && *asJSON:
			return misused("-o - and --json cannot share standard output")
		case len(args) == 0:
			return listKept(cmd, recovery.List(*all, recoveryFolder()), *asJSON)
		}
		entry, err := recovery.Find(args[0], recoveryFolder())
		if _, isNoID := errors.AsType[recovery.NotFoundError](err); isNoID && *output == "" {
			return listOfFile(cmd, args[0], *all, *asJSON)
		}
		if err != nil {
			return fmt.Errorf("%w; vie recover lists what can be brought back", err)
		}
		if *all {
			isOther := func(e recovery.Entry) bool {
				return e.ID != entry.ID && (e.Journal.ID == "" || e.Journal != entry.Journal)
			}
			return listKept(cmd, slices.DeleteFunc(recovery.List(true, recoveryFolder()), isOther), *asJSON)
		}
		return bringBack(cmd, entry, *output, *asJSON)
	})
	return cmd
}

func listOfFile(cmd *cobra.Command, path string, all, asJSON bool) error {
	trace, err := recovery.TraceOf(recoveryFolder(), path)
	if err != nil {
		return fmt.Errorf("%w; vie recover lists what can be brought back", err)
	}
	warn(cmd, trace.Warnings()...)
	entries := slices.DeleteFunc(recovery.List(all, recoveryFolder()), func(e recovery.Entry) bool { return !e.IsOf(path) })
	if len(entries) == 0 && !asJSON {
		cmd.PrintErrln(words.Printable(fmt.Sprintf("vie: note: what is kept of %s is %s; --all lists any steps", path, trace)))
		return nil
	}
	return listKept(cmd, entries, asJSON)
}

func bringBack(cmd *cobra.Command, entry recovery.Entry, output string, asJSON bool) error {
	item := describeKept(cmd, entry) // first, since the write may push out the version
	path, err := restore(cmd, entry, output)
	if err != nil && output == "" && !errors.Is(err, store.ErrCannotKeep) {
		return fmt.Errorf("%w; -o FILE writes it elsewhere", err)
	}
	if err != nil {
		return err
	}
	entry.Quieten()
	if asJSON {
		item.Written = path
		return printJSON(cmd, []keptJSON{item})
	}
	if path != "-" {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), words.Printable("Wrote "+path))
	}
	return err
}

// discardKept takes an ID, or else a file.
func discardKept(cmd *cobra.Command, name string) error {
	entry, err := recovery.Find(name, recoveryFolder())
	discard, deleted := entry.Discard, entry.Title()
	if _, isNoID := errors.AsType[recovery.NotFoundError](err); isNoID {
		var trace recovery.Trace
		if trace, err = recovery.TraceOf(recoveryFolder(), name); err == nil {
			discard, deleted = trace.Discard, fmt.Sprintf("all that was kept of %s: %s", name, trace)
			warn(cmd, trace.Warnings()...)
		}
	}
	if err == nil {
		err = discard()
	}
	if err == nil {
		_, err = fmt.Fprintln(cmd.OutOrStdout(), words.Printable("Deleted "+deleted))
	}
	return err
}

// keptJSON is an entry as --json prints it. A file that is no pattern, or is large, has no figures.
type keptJSON struct {
	ID         string       `json:"id"`
	Time       string       `json:"time"`
	Name       string       `json:"name"`
	Generation *int64       `json:"generation"`
	Population *board.Count `json:"population"`
	Kind       string       `json:"kind"`
	Path       *string      `json:"path"`
	Unsaved    bool         `json:"unsaved"`
	Written    string       `json:"written,omitempty"`
}

var kindsInJSON = map[recovery.Kind]string{
	recovery.Board: "board", recovery.ReplacedBoard: "board", recovery.OldFile: "board",
	recovery.EarlierStep: "step", recovery.ReplacedFile: "file",
}

func describeKept(cmd *cobra.Command, e recovery.Entry) keptJSON {
	item := keptJSON{ID: e.ID, Kind: kindsInJSON[e.Kind], Time: e.Time.Format(time.RFC3339), Name: e.Name, Unsaved: e.Unsaved}
	if path := e.Path(); path != "" {
		item.Path = &path
	}
	if e.Count(cmd.Context(), store.Folder{}); e.Counted {
		item.Generation, item.Population = &e.Generation, &e.Population
	}
	return item
}

func listKept(cmd *cobra.Command, entries []recovery.Entry, asJSON bool) error {
	listed, rows := []keptJSON{}, []string{"ID\tWhen\tGeneration\tSize\tWhat"}
	for _, e := range entries {
		item, title := describeKept(cmd, e), e.Title()
		generation, size := "", humanize.Bytes(uint64(e.Bytes))
		if item.Population != nil {
			generation, size = words.Int(*item.Generation), words.Cells(*item.Population)
		}
		if folder := filepath.Dir(store.Near(e.Path())); folder != "." {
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
