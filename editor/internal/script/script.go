// Package script runs Starlark scripts. A script reaches the editor only through an
// Editor, and has no other way to a file or to anything else outside. The package knows
// nothing of actions, tabs or screens.
package script

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"vie/editor/internal/workspace/tool"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
)

// An Editor does what a script asks. Each method returns once that is done.
type Editor interface {
	// Do runs a command as it is typed after the colon.
	Do(command string) error
	// Look returns the board as it is now.
	Look() (Sight, error)
	// Put adds cells and ants to the board.
	Put(sim.World) error
	// Open reads a SOURCE, or the text of a pattern.
	Open(text string) (sim.World, error)
}

// A Sight is what a script can see of the editor.
type Sight struct {
	World     sim.World
	Selection board.Rect
	Selected  bool
}

// Options are all that a script takes from outside.
type Options struct {
	Editor  Editor
	Print   func(text string)
	Memory  int64
	Library func() *library.Library // names what is identified
}

// A run is one script while it runs.
type run struct {
	Options
	ctx     context.Context
	stepper *sim.Stepper
	sight   Sight // as of the last command

	// What is put collects here, and goes to the editor as one edit before anything else
	// can depend on it. That is what makes a put cheap.
	unsent sim.World
}

// Run runs a script to its end, or that of the context. An error names its file and line.
func Run(ctx context.Context, file File, o Options) error {
	r := &run{Options: o, ctx: ctx, stepper: sim.NewStepper(o.Memory / 2)}
	defer r.stepper.Close()
	if err := r.look(); err != nil {
		return err
	}
	thread := &starlark.Thread{
		Print: func(_ *starlark.Thread, text string) { o.Print(text) },
		Load: func(*starlark.Thread, string) (starlark.StringDict, error) {
			return nil, errors.New("a script cannot load another")
		},
	}
	defer context.AfterFunc(ctx, func() { thread.Cancel("it was stopped") })()
	limitMemory(thread, o.Memory)
	dialect := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	_, err := starlark.ExecFileOptions(dialect, thread, file.Path, file.Text, r.functions())
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return located(err)
	}
	if err := r.send(); err != nil {
		return fmt.Errorf("%s: put: %w", file.Path, err)
	}
	return nil
}

// located puts the file and the line before an error. One of syntax has them already.
func located(err error) error {
	failure, whileRunning := errors.AsType[*starlark.EvalError](err)
	if !whileRunning {
		return err
	}
	for depth := range failure.CallStack {
		at := failure.CallStack.At(depth).Pos
		if at.Line > 0 { // a built-in function has none
			return fmt.Errorf("%s:%d: %s", at.Filename(), at.Line, strings.TrimPrefix(failure.Msg, "Starlark computation cancelled: "))
		}
	}
	return err
}

// send gives the editor what has been put.
func (r *run) send() error {
	if r.unsent.IsEmpty() {
		return nil
	}
	cells := r.unsent
	r.unsent = sim.World{Rule: cells.Rule}
	return r.Editor.Put(cells)
}

// look brings the sight up to date.
func (r *run) look() (err error) {
	if err := r.send(); err != nil {
		return err
	}
	r.sight, err = r.Editor.Look()
	r.unsent.Rule = r.sight.World.Rule
	return err
}

// A function is the code of one of a script's functions or methods.
type function func(arguments) (starlark.Value, error)

// arguments reads what a function was given into pointers. The first so many are required.
type arguments func(required int, into ...any) error

// builtin wraps a function so that its errors begin with its name.
func builtin(name string, f function) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		var misuse error
		value, err := f(func(required int, into ...any) error {
			misuse = starlark.UnpackPositionalArgs(name, args, named, required, into...)
			return misuse
		})
		if err != nil && misuse == nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
		return value, err
	})
}

func (r *run) functions() starlark.StringDict {
	functions := starlark.StringDict{}
	for name, f := range map[string]function{"do": r.do, "pattern": r.pattern, "board": r.board, "selection": r.selection, "put": r.put} {
		functions[name] = builtin(name, f)
	}
	for _, name := range collectors {
		functions[name] = limitedCollector(name, r.Memory)
	}
	return functions
}

func (r *run) do(given arguments) (starlark.Value, error) {
	var command string
	if err := given(1, &command); err != nil {
		return nil, err
	}
	if err := r.send(); err != nil {
		return nil, err
	}
	if err := r.Editor.Do(command); err != nil {
		return nil, err
	}
	return starlark.None, r.look()
}

func (r *run) board(given arguments) (starlark.Value, error) {
	if err := given(0); err != nil {
		return nil, err
	}
	err := r.look()
	return r.patternOf(r.sight.World), err
}

func (r *run) selection(given arguments) (starlark.Value, error) {
	if err := given(0); err != nil {
		return nil, err
	}
	if err := r.look(); err != nil {
		return nil, err
	}
	if !r.sight.Selected {
		return nil, errors.New("nothing is selected")
	}
	return r.patternOf(tool.Inside(r.sight.World, r.sight.Selection)), nil
}

func (r *run) put(given arguments) (starlark.Value, error) {
	var p *pattern
	if err := given(1, &p); err != nil {
		return nil, err
	}
	cells := p.underBoardsRule()
	bounds, occupied := cells.Bounds()
	if occupied && !r.sight.World.Extent().Covers(bounds) {
		return nil, fmt.Errorf("the pattern does not lie within the grid, %s", r.sight.World.Grid)
	}
	r.unsent = tool.Overlaid(r.unsent, cells)
	return starlark.None, nil
}

func (r *run) pattern(given arguments) (starlark.Value, error) {
	var from starlark.Value
	if err := given(1, &from); err != nil {
		return nil, err
	}
	switch from := from.(type) {
	case *pattern:
		return from, nil
	case starlark.String:
		w, err := r.Editor.Open(string(from))
		return r.patternOf(w), err
	case starlark.Iterable:
		cells, err := r.cellsOf(from)
		return r.patternOf(sim.World{Board: cells, Rule: r.sight.World.Rule}), err
	}
	return nil, fmt.Errorf("got %s, want a SOURCE, text, or a list of (x, y)", from.Type())
}

func (r *run) cellsOf(places starlark.Iterable) (board.Board, error) {
	cells := board.Builder{Memory: r.Memory}
	for place := range starlark.Elements(places) {
		at, isCell := cellOf(place)
		if !isCell {
			return board.Board{}, fmt.Errorf("%s is not a cell, which is two whole numbers (x, y)", place)
		}
		cells.Set(at, 1)
	}
	return cells.Board()
}

func cellOf(place starlark.Value) (at board.Point, isCell bool) {
	pair, indexable := place.(starlark.Indexable)
	if !indexable || pair.Len() != 2 {
		return at, false
	}
	err := errors.Join(starlark.AsInt(pair.Index(0), &at.X), starlark.AsInt(pair.Index(1), &at.Y))
	return at, err == nil
}
