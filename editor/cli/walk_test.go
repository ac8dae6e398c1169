package cli

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/library"
	"vie/sim"
)

// A walk does every action, or every command, without naming any. It makes their arguments
// from the words in capitals by which the help describes them.

// The files that a walk finds in its folder, and the folder that it writes to.
const (
	walkedFile     = "board.mc"
	walkedScript   = "script.star"
	walkedTemplate = "template.txt"
	walkOutput     = "out"
)

var (
	smallPatterns = []string{"block", walkedFile}
	outputFiles   = []string{"out/a.vie.json", "out/a.rle", "out/a.cells", "out/a.lif", "out/a.mc", "out/a.csv", "out/a.png", "out/a.svg", "out/a.gif"}
)

// samples are what stands for each word of a usage. A new word gets one of anyArgument, or
// else what the prompt would complete.
var samples = map[string][]string{
	"N": {"1000000", "2"}, "X,Y": {"100000,100000"}, "N X,Y": {"20 0,0"}, "30% WxH seed=N": {"3000x3000", "30000x30000"},
	"SOURCE": smallPatterns, "PATTERN": smallPatterns, "PIECE": smallPatterns, "FILE": outputFiles, "FILE [NAME=VALUE]": {walkedScript},
	"RULE": {"LifeHistory", "B0/S8", "R5,C0,S33-57,B34-45"}, "RULE:GRID": {"B36/S23:T3000,3000"},
	"GRID": {"torus:3000x3000", "klein:1000000000x1000000000"},
}

var anyArgument = []string{"block", "2", "2,2", "9x9", "on", "name=a"}

// linesFor returns the ways to type an action.
func linesFor(t *testing.T, table *action.Table, a *action.Action) (lines []string) {
	name := string(a.Name)
	usage := strings.TrimSpace(strings.TrimPrefix(a.Usage(), ":"+name))
	if usage == "" || usage[0] == '[' {
		lines, usage = []string{name}, strings.TrimSuffix(strings.TrimPrefix(usage, "["), "]")
	}
	parsing := func(arguments []string) (lines []string) {
		for _, text := range arguments {
			if _, err := table.Parse(name + " " + text); err == nil {
				lines = append(lines, name+" "+text)
			}
		}
		return lines
	}
	typed := parsing(samples[usage])
	if len(typed) == 0 {
		typed = parsing(slices.Concat(anyArgument, strings.FieldsFunc(usage, func(r rune) bool { return r == '|' || r == ' ' })))
		typed = typed[:min(1, len(typed))]
	}
	if len(typed) == 0 && a.TakesArgument() {
		s := sit(t, walkedBoard{world: sim.NewWorld()}, nothing, 1<<20)
		defer s.hangUp()
		for _, suggestion := range action.NewCommandLine(s.Dispatcher).Suggest(name + " ") {
			typed = append(typed, parsing([]string{suggestion.Shown})...)
		}
		typed = typed[:min(3, len(typed))]
	}
	if len(lines)+len(typed) == 0 {
		t.Errorf("no sample fits %s; add one", a.Usage())
	}
	return append(lines, typed...)
}

// A hand is what the person holds of the board as an action begins.
type hand string

const (
	nothing  hand = "nothing"
	selected hand = "a selection"
	floating hand = "a piece"
	shaping  hand = "a shape"
	drawing  hand = "the pen"
)

var hands = []hand{nothing, selected, floating, shaping, drawing}

// A walkedBoard is a board, and a copy of it to float.
type walkedBoard struct {
	name  string
	world sim.World
	piece *tool.Piece

	recovery store.Recovery // for its journal, if it is to have one
}

// enter writes a board's files into a new working directory.
func enter(t *testing.T, name string, w sim.World) walkedBoard {
	t.Chdir(t.TempDir())
	bounds, _ := w.Bounds()
	piece, err := tool.NewPiece("the copy", w, bounds)
	if err == nil {
		_, err = store.Folder{}.Save(walkedFile, formats.Pattern{World: w}, formats.Macrocell, false)
	}
	if err == nil {
		err = os.WriteFile(walkedScript, []byte("put(board().shift(3, 3).step(2))\nboard().identify()"), 0o600)
	}
	if err == nil {
		err = os.WriteFile(walkedTemplate, []byte(strings.Repeat(strings.Repeat("?", 300)+"o\n", 300)), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return walkedBoard{name: name, world: w, piece: piece}
}

func emptyOutput(t *testing.T) {
	if err := os.RemoveAll(walkOutput); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(walkOutput, 0o700); err != nil {
		t.Fatal(err)
	}
}

// A sitting is one editor with no screen, which does one action.
type sitting struct {
	*action.Headless
	workspace *workspace.Workspace
	state     *sim.State

	ended   bool
	failure error
}

var (
	walkedLibrary = sync.OnceValue(library.Builtin)
	walkedTable   = sync.OnceValue(builtin.NewTable)
)

func sit(t *testing.T, b walkedBoard, holding hand, memory int64) *sitting {
	emptyOutput(t)
	opened := store.Opened{Pattern: formats.Pattern{World: b.world}, Stem: filepath.Join(walkOutput, "board")}
	s := &sitting{state: workspace.NewState(opened.Pattern, memory)}
	options := workspace.Options{Config: config.Default(), Memory: memory, Library: walkedLibrary, PatternsFolder: walkOutput, ScriptsFolder: walkOutput}
	options.Recovery = b.recovery
	s.workspace = workspace.New(context.Background(), options, s.state, opened)
	s.Headless = action.NewHeadless(s.workspace, walkedTable())
	s.Answers = "yyy"
	s.Update()
	tab := s.workspace.Tab()
	bounds, _ := b.world.Bounds()
	tab.Camera.Cursor, _ = b.world.Board.First()
	switch holding {
	case selected:
		tab.Mode = tool.Selection{Area: bounds}
	case floating:
		tab.Mode = b.piece
	case shaping:
		tab.Mode, tab.Camera.Cursor = tool.Shape{Kind: tool.Line, From: bounds.Min}, bounds.Max
	case drawing:
		tab.Mode = tool.Pen{Stroke: tab.NewStroke()}
	case nothing:
		s.workspace.Clipboard.Piece = b.piece
	}
	s.Update()
	return s
}

// begin starts an action, and does not wait for it.
func (s *sitting) begin(line string) {
	invocation, _ := s.Table().Parse(line) // linesFor has tried that
	s.Dispatch(invocation, func(err error) { s.ended, s.failure = true, err })
}

func (s *sitting) hangUp() {
	s.Close()
	_ = s.workspace.Close() // a journal has tests of its own
	s.state.Close()
}

// handsFor returns those in which an action is worth trying.
func handsFor(a *action.Action) []hand {
	needs := a.In | a.Needs
	switch {
	case needs&action.WithSelection != 0:
		return []hand{selected}
	case needs&action.WithPiece != 0:
		return []hand{floating}
	case needs&action.WithShape != 0:
		return []hand{shaping}
	case needs&action.WithPen != 0:
		return []hand{drawing}
	}
	return hands
}

// written returns the names of the files that a walk has written.
func written() []string {
	names, _ := fs.Glob(os.DirFS(walkOutput), "*")
	return names
}
