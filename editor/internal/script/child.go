package script

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"vie/sim"
	"vie/sim/board"
)

// beChild is the main function of a script's process.
func beChild() {
	signal.Ignore(os.Interrupt) // a terminal sends Ctrl-C to the editor too, which ends this
	fromEditor, relay := io.Pipe()
	go func() { // the input ends when the editor does, however that came about
		_, _ = io.Copy(relay, os.Stdin)
		os.Exit(1)
	}()
	w := newWire(fromEditor, os.Stdout)
	r := &run{task: receive[task](w), wire: w, modules: map[string]starlark.StringDict{}, texts: map[string]string{}}
	end := request{Kind: ended}
	if err := r.main(); err != nil {
		end.Text = shortened(err.Error())
	}
	send(w, end)
}

// A run is one script while it runs, in its own process.
type run struct {
	task
	wire    *wire
	stepper *sim.Stepper
	names   starlark.StringDict
	modules map[string]starlark.StringDict // by their paths; nil while one is being loaded
	texts   map[string]string              // of the modules, by the names that errors give them

	sight Sight       // as of the last command, and with no cells
	cells board.Board // of the board, when they were last asked for

	// What is erased and put collects here, and goes to the editor in that order before
	// anything else can depend on it. That is what makes each call cheap.
	erased board.Board
	unsent sim.World
}

func (r *run) main() error {
	thread := &starlark.Thread{Print: r.print, Load: r.load}
	holdToLimit(r.Memory, thread)
	r.stepper, r.names = sim.NewStepper(r.Memory/2), r.functions()
	if err := r.look(request{Kind: looking}); err != nil {
		return err
	}
	if _, err := r.execute(thread, r.File); err != nil {
		return r.explained(err)
	}
	if err := r.sendEdits(); err != nil {
		return fmt.Errorf("%s: changing the board: %w", r.File.nameIn(r.Folder), err)
	}
	return nil
}

// execute leaves the globals unfrozen. No other thread sees them, and freezing functions
// that refer to each other would never end.
func (r *run) execute(thread *starlark.Thread, file File) (starlark.StringDict, error) {
	dialect := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	name := file.nameIn(r.Folder)
	r.texts[name] = file.Text
	_, program, err := starlark.SourceProgramOptions(dialect, name, file.Text, r.names.Has)
	if err != nil {
		return nil, err
	}
	r.modules[file.Path] = nil
	globals, err := program.Init(thread, r.names)
	r.modules[file.Path] = globals
	return globals, err
}

func (r *run) load(thread *starlark.Thread, name string) (starlark.StringDict, error) {
	answer, err := r.ask(request{Kind: loading, Text: name})
	if err != nil {
		return nil, err
	}
	globals, begun := r.modules[answer.File.Path]
	switch {
	case begun && globals == nil:
		return nil, errors.New("it leads back to itself")
	case begun:
		return globals, nil
	}
	globals, err = r.execute(thread, answer.File)
	return globals, r.explained(err)
}

func (r *run) print(thread *starlark.Thread, text string) {
	if err := r.checkLength(text); err != nil {
		thread.Cancel("print: " + err.Error())
		return
	}
	send(r.wire, request{Kind: printed, Text: text})
}

// checkLength keeps a text from taking the editor's memory, which has no share for it.
func (r *run) checkLength(text string) error {
	if int64(len(text)) > max(r.Memory/16, 1<<20) {
		return errors.New("the text is longer than a sixteenth of the memory limit")
	}
	return nil
}

// ask sends a request, and waits for its reply.
func (r *run) ask(q request) (reply, error) {
	if err := r.checkLength(q.Text); err != nil {
		return reply{}, err
	}
	send(r.wire, q)
	return r.hear()
}

func (r *run) hear() (reply, error) {
	answer := receive[reply](r.wire)
	if answer.Failure != "" {
		return answer, errors.New(answer.Failure)
	}
	return answer, r.wire.err
}

// askAbout is ask for a request that sends a pattern, which is under the board's rule.
func (r *run) askAbout(kind requestKind, w sim.World) (reply, error) {
	_, err := r.ask(request{Kind: kind, Bytes: w.Board.Weight(board.Board{}), Generation: w.Generation, Ants: w.Ants})
	if err != nil {
		return reply{}, err
	}
	r.wire.sendCells(w.Board, nil)
	return r.hear()
}

// sendEdits gives the editor what has been erased and put.
func (r *run) sendEdits() (err error) {
	erased, put := r.erased, r.unsent
	r.erased, r.unsent = board.Board{}, sim.World{Rule: put.Rule}
	if !erased.IsEmpty() {
		_, err = r.askAbout(erasing, sim.World{Board: erased})
	}
	if err == nil && !put.IsEmpty() {
		_, err = r.askAbout(putting, put)
	}
	return err
}

// look sends a request whose reply brings the sight up to date.
func (r *run) look(q request) error {
	if err := r.sendEdits(); err != nil {
		return err
	}
	answer, err := r.ask(q)
	if err != nil {
		return err
	}
	if q.Kind == lookingAtCells {
		r.cells = r.wire.receiveCells(r.cells.Root())
	}
	w, err := r.wire.worldOf(answer.World, r.Memory)
	r.sight, r.unsent.Rule = Sight{w, answer.Cursor, answer.Selection, answer.Selected}, w.Rule
	return err
}

// open has the editor read a SOURCE, or the text of a pattern.
func (r *run) open(text string) (sim.World, error) {
	answer, err := r.ask(request{Kind: opening, Text: text})
	if err != nil {
		return sim.World{}, err
	}
	cells := r.wire.receiveCells(nil)
	w, err := r.wire.worldOf(answer.World, r.Memory)
	w.Board = cells
	return w, err
}
