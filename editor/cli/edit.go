package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"vie/editor"
	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/term"
	"vie/editor/internal/term/pasted"
	"vie/editor/internal/workspace"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
)

func editCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "vie [SOURCE...]",
		Short: "A Game of Life editor for the terminal",
		Long: "vie is a Game of Life editor for the terminal. In it, ? lists the keys and q quits.\nNew to Life? Try vie tour.\n\n" + sourceHelp +
			"\nA missing file with an extension is a new file. Each SOURCE gets a tab.",
		Example: "  vie\n  vie gosper-glider-gun\n  vie --random --grid torus:200x120\n  vie mine.rle parts.rle",
		Args:    cobra.ArbitraryArgs,

		Annotations:                map[string]string{keepsWork: "yes"},
		SuggestionsMinimumDistance: 2,
	}
	source := newSourceFlags(cmd)
	loadSettings := addScreenFlags(cmd)
	cmd.ValidArgsFunction = func(cmd *cobra.Command, _ []string, prefix string) ([]string, cobra.ShellCompDirective) {
		return completeSource(cmd, nil, prefix)
	}
	cmd.RunE = running(func(cmd *cobra.Command, args []string) error {
		settings, problem := loadSettings()
		boards, err := source.loadEach(cmd, args, settings)
		if err != nil {
			return err
		}
		first := boards[0]
		settings.RuleChosen = settings.RuleChosen || cmd.Flags().Changed("rule") && first.World.Rule == settings.NewBoard.Rule
		boards[0] = store.Opened{} // or its board would stay in memory to the end
		return edit(cmd.Context(), editor.Options{Opened: first, More: boards[1:], Config: settings, Problem: problem, Memory: source.options.Memory})
	})
	return cmd
}

func tourCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tour",
		Short: "Learn Life and the editor, step by step",
		Long:  "Open the editor with a strip that says what to do, and goes on when you have done it. It takes about fifteen minutes.",
		Args:  cobra.NoArgs,

		Annotations: map[string]string{keepsWork: "yes"},
	}
	loadSettings := addScreenFlags(cmd)
	cmd.RunE = running(func(cmd *cobra.Command, _ []string) error {
		o := editor.Options{Tour: true, Memory: sim.DefaultMemory()}
		o.Opened.World = sim.NewWorld()
		o.Config, o.Problem = loadSettings()
		sim.LimitProcess(o.Memory)
		return edit(cmd.Context(), o)
	})
	return cmd
}

// addScreenFlags returns a function that loads the config file, and lays those flags over it.
func addScreenFlags(cmd *cobra.Command) func() (config.Config, error) {
	ascii := cmd.Flags().Bool("ascii", false, "draw with ASCII alone")
	var colours, graphics string
	cmd.Flags().Var(&parsed{kind: "KIND", parse: func(name string) error {
		graphics = name
		return config.CheckGraphics(name)
	}}, "graphics", "how to draw the far zooms in pixels: "+strings.Join(config.GraphicsKinds(), ", "))
	_ = cmd.RegisterFlagCompletionFunc("graphics", cobra.FixedCompletions(config.GraphicsKinds(), cobra.ShellCompDirectiveNoFileComp))
	cmd.Flags().Var(&parsed{kind: "NAME", parse: func(name string) error {
		colours = name
		return config.CheckTheme(name)
	}}, "theme", "the colours: "+strings.Join(config.Themes(), ", "))
	_ = cmd.RegisterFlagCompletionFunc("theme", cobra.FixedCompletions(config.Themes(), cobra.ShellCompDirectiveNoFileComp))
	return func() (config.Config, error) {
		settings, problem := config.Load(config.Path())
		settings.Theme, settings.ASCII = cmp.Or(colours, settings.Theme), settings.ASCII || *ascii
		settings.Graphics = cmp.Or(graphics, settings.Graphics)
		return settings, problem
	}
}

// loadEach returns at least one board. All of them together are held to the memory limit.
func (f *sourceFlags) loadEach(cmd *cobra.Command, sources []string, settings config.Config) ([]store.Opened, error) {
	if len(sources) > workspace.MaxTabs {
		return nil, misused(fmt.Sprintf("give at most %d sources, since each gets a tab", workspace.MaxTabs))
	}
	if len(sources) == 0 {
		sources = []string{""}
	}
	limit := f.options.Memory
	defer func() { f.options.Memory = limit }()
	var boards []store.Opened
	for i, source := range sources {
		if i > 0 {
			f.options.Memory = max(1, f.options.Memory-boards[i-1].World.Board.Weight(board.Board{}))
		}
		opened, err := f.loadForEditing(cmd, source, settings)
		if err != nil {
			return nil, err
		}
		boards = append(boards, opened)
	}
	return boards, nil
}

func (f *sourceFlags) loadForEditing(cmd *cobra.Command, source string, settings config.Config) (store.Opened, error) {
	f.empty = settings.NewBoard
	if !cmd.Flags().Changed("density") {
		f.density = settings.Density
	}
	opened, err := f.load(cmd, source)
	if errors.Is(err, fs.ErrNotExist) {
		w, err := f.blank(f.empty)
		return store.NewFile(source, w), err
	}
	if found, isTemplate := errors.AsType[store.TemplateError](err); isTemplate {
		w, err := f.blank(f.empty)
		if err != nil {
			return opened, err
		}
		return found.Opened(w)
	}
	if err != nil && opened.AwaitsReading() && len(cmd.Flags().Args()) == 1 { // the board stays empty until the person says
		opened.Warnings = []string{err.Error()}
		opened.World, err = f.blank(f.empty)
		return opened, err
	}
	suggestions := cmd.SuggestionsFor(source)
	if err != nil && source != "" && len(suggestions) > 0 {
		_, missing := os.Stat(source)
		if missing != nil {
			return opened, misused("no command, file or library pattern \"" + source + "\"; did you mean vie " + suggestions[0] + "?")
		}
	}
	return opened, err
}

func edit(ctx context.Context, o editor.Options) error {
	profile := term.ProfileOf(os.Getenv)
	profile.ASCII = profile.ASCII || o.Config.ASCII
	screen, err := term.OpenLocal(profile, term.UnmarkedPastes(pasted.StartsPattern))
	if errors.Is(err, term.ErrNoTerminal) {
		return errors.New("the editor needs a terminal (over SSH, ssh -t); vie run works without one")
	} else if err != nil {
		return err
	}
	defer screen.Fini()
	o.Opened.Speed = cmp.Or(o.Opened.Speed, o.Config.Speed)
	o.Screen, o.State = screen, editor.NewState(o.Opened.Pattern, o.Memory)
	defer o.State.Close()
	o.State.SetPauseOnSettle(o.Config.PauseOnSettle)
	o.Library, o.LibraryFolders = sync.OnceValue(library.Builtin), libraryFolders(o.Config)
	o.LibraryIndex, o.Folder.Recovery = indexFile(), recoveryFolder()
	o.PatternsFolder, o.Recovery = config.PatternsFolder(), recoveryFolder()
	o.ScriptsFolder, o.Recent = config.ScriptsFolder(), recoveryFolder().RecentList()
	return editor.Run(ctx, o)
}
