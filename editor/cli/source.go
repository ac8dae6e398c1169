package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

const sourceHelp = "SOURCE is a file in any format, - for standard input, a library name such as\n" +
	"gosper-glider-gun, an apgcode such as xq4_153, or the address of an object on\n" +
	"Catagolue. --random makes a soup instead."

// sourceFlags make a board from a SOURCE, or at random.
type sourceFlags struct {
	worldFlags
	random bool
	empty  sim.World // what there is with neither
}

func newSourceFlags(cmd *cobra.Command) *sourceFlags {
	f := newReadFlags(cmd)
	f.density = config.DefaultDensity
	f.registerSoup(cmd, "the grid, else 64x64", "a new one")
	cmd.Flags().BoolVar(&f.random, "random", false, "start from a random soup")
	return f
}

// newReadFlags is for a command that takes no soup in place of its SOURCE.
func newReadFlags(cmd *cobra.Command) *sourceFlags {
	f := &sourceFlags{empty: sim.NewWorld()}
	f.registerWorld(cmd)
	cmd.Flags().Var(&parsed{kind: "N", parse: f.setPick}, "pick", "which pattern to take, where SOURCE holds several (default the first)")
	f.registerReading(cmd)
	cmd.ValidArgsFunction = completeSource
	return f
}

// registerReading adds the flags that say how to read another program's file.
func (f *sourceFlags) registerReading(cmd *cobra.Command) {
	flags, reading := cmd.Flags(), &f.options.Reading
	shapes := []string{string(formats.AsMatrix), string(formats.AsCoordinates)}
	flags.Var(&parsed{kind: "SHAPE", parse: func(text string) error {
		if !slices.Contains(shapes, text) {
			return errors.New("give matrix or coordinates")
		}
		reading.As = formats.Shape(text)
		return nil
	}}, "as", "read SOURCE's values as a matrix, with one for each cell, or as coordinates")
	flags.StringVar(&reading.Live, "live", "", "the `MARK` of a live cell in SOURCE; every other is then dead")
	flags.Var(countFlag(&reading.Width, 1), "width", "how many of SOURCE's values make a row, where they run on")
	flags.BoolVar(&reading.RowsFirst, "rows-first", false, "read SOURCE's pairs as row and column, not as x and y")
	_ = cmd.RegisterFlagCompletionFunc("as", cobra.FixedCompletions(shapes, cobra.ShellCompDirectiveNoFileComp))
}

func (f *sourceFlags) setPick(text string) error {
	pick, err := strconv.Atoi(text)
	if err != nil || pick < 1 {
		return errors.New("give the pattern's number, from 1 up")
	}
	f.options.Pick = pick
	return nil
}

// split parts the SOURCE from the other arguments. --random stands in for it.
func (f *sourceFlags) split(args []string, others int, usage string) (source string, rest []string, err error) {
	if len(args) == others+1 {
		return args[0], args[1:], nil
	}
	if err := f.findRule(""); err != nil {
		return "", nil, err
	}
	if len(args) == others && (f.random || f.options.Rule != nil && f.options.Rule.Family() == rule.Ant) {
		return "", args, nil
	}
	return "", nil, misused("give " + usage)
}

// load makes the board. The source may be empty.
func (f *sourceFlags) load(cmd *cobra.Command, source string) (store.Opened, error) {
	for _, name := range []string{"density", "size", "seed", "symmetry"} {
		if cmd.Flags().Changed(name) && !f.random && cmd.Flags().Lookup("random") != nil {
			return store.Opened{}, misused("--" + name + " goes with --random")
		}
	}
	if source != "" && f.random {
		return store.Opened{}, misused("give a SOURCE or --random, not both")
	}
	if source == "" {
		return f.generate(cmd)
	}
	// A read that is blocked, as on a pipe, cannot be cancelled, so it is left behind.
	var opened store.Opened
	err := await(cmd.Context(), func() (err error) {
		if err := f.findRule(source); err != nil {
			return err
		}
		opened, err = f.read(cmd, source)
		return err
	})
	if err != nil && cmd.Context().Err() == nil && opened.AwaitsReading() { // the editor can ask
		return store.Opened{Report: formats.Report{InDoubt: true}, Stem: opened.Stem, Reread: opened.Reread}, err
	}
	if err != nil {
		return store.Opened{}, err
	}
	disk(cmd).NoteSource(opened)
	return opened, nil
}

// loadAndWarn is load for the commands that have no status line.
func (f *sourceFlags) loadAndWarn(cmd *cobra.Command, source string) (store.Opened, error) {
	opened, err := f.load(cmd, source)
	tellHowRead(cmd, opened.Path, opened.Report)
	return opened, err
}

// tellHowRead prints the note and the warnings of a file, whose path may be empty.
func tellHowRead(cmd *cobra.Command, path string, report formats.Report) {
	if path != "" {
		path += ": "
	}
	if report.Note != "" {
		cmd.PrintErrln("vie: note:", words.Printable(path+"read as "+report.Note))
	}
	warn(cmd, report.Warnings...)
}

func (f *sourceFlags) read(cmd *cobra.Command, source string) (store.Opened, error) {
	if source != "-" {
		return store.Folder{}.WithContext(cmd.Context()).Open(source, wholeLibrary(cmd, source), f.options)
	}
	options := f.options
	options.Name = "standard input"
	p, report, err := store.Decode(cmd.Context(), cmd.InOrStdin(), options)
	return store.Opened{Pattern: p, Report: report}, err
}

func (f *sourceFlags) generate(cmd *cobra.Command) (opened store.Opened, err error) {
	w, err := f.blank(f.empty)
	if err != nil || !f.random {
		return store.Opened{Pattern: formats.Pattern{World: w}}, err
	}
	const defaultSide, symmetricSide = 64, 16
	width, height := w.Grid.Size()
	if f.symmetry != "" {
		width, height = symmetricSide, symmetricSide
	}
	area := board.Centred(cmp.Or(f.width, width, defaultSide), cmp.Or(f.height, height, defaultSide))
	soup := tool.Soup{Area: area, Density: f.density, Seed: f.seed, Symmetry: f.symmetry}
	if !cmd.Flags().Changed("seed") {
		soup.Seed = tool.NewSeed()
		opened.Warnings = []string{fmt.Sprintf("no seed was given; --seed %d makes this soup again", soup.Seed)}
	}
	if err := soup.Check(f.options.Memory); err != nil {
		return opened, fmt.Errorf("%w; give a smaller --size", err)
	}
	w.Board, err = soup.Cells()
	if err != nil {
		return opened, err
	}
	var cut board.Count
	opened.World, cut = w.WithGrid(w.Grid)
	if !cut.IsZero() {
		opened.Warnings = append(opened.Warnings, fmt.Sprintf("%v cells of the soup lie outside the grid, and were cut", cut))
	}
	return opened, nil
}

func libraryFolders(c config.Config) []string {
	return append(append([]string{config.PatternsFolder()}, c.Library...), library.GollyFolders()...)
}

// wholeLibrary returns the built-in entries, with the person's own unless the name
// that is wanted is among those.
func wholeLibrary(cmd *cobra.Command, wanted string) func() *library.Library {
	return sync.OnceValue(func() *library.Library {
		builtin := library.Builtin()
		_, err := builtin.Find(wanted)
		if err == nil {
			return builtin
		}
		settings, _ := config.Load(config.Path()) // the editor reports a mistake in it
		all, _ := builtin.With(cmd.Context(), libraryFolders(settings)...)
		return all
	})
}

// completeSource offers library names, and leaves files to the shell if none fits.
func completeSource(_ *cobra.Command, args []string, prefix string) ([]string, cobra.ShellCompDirective) {
	var names []string
	for _, entry := range library.Builtin().Search("") {
		if len(args) == 0 && prefix != "" && strings.HasPrefix(entry.ID, prefix) {
			names = append(names, entry.ID+"\t"+entry.Name)
		}
	}
	if len(names) > 0 {
		names = append(names, store.Folder{}.Complete(prefix)...)
	}
	return names, cobra.ShellCompDirectiveDefault
}

func completeRule(*cobra.Command, []string, string) (rules []string, _ cobra.ShellCompDirective) {
	for _, preset := range rule.Presets() {
		rules = append(rules, preset.Rule+"\t"+preset.Name)
	}
	for _, name := range (store.Folder{}).Tables(0).Names() {
		rules = append(rules, name+"\ta table")
	}
	return rules, cobra.ShellCompDirectiveNoFileComp
}
