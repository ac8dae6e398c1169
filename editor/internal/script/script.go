// Package script runs Starlark scripts, each in a process of its own.
//
// Starlark cannot be bounded from within: one step can ask for gigabytes, overflow the
// stack, or never look up. So vie starts itself again as a child, which holds the script's
// values and patterns, ends itself if it passes the memory limit, and is killed on Esc.
//
//	the editor's process                  the script's process
//	script.go   serves an Editor   <-->   child.go   runs the interpreter
//	process.go  starts and ends it        functions.go, pattern.go, python.go   what a script sees
//	                                      mistakes.go   words its errors
//	               wire.go, cells.go: what passes between them
//
// A script reaches the editor only through an Editor, and has no other way to a file or to
// anything else outside. The package knows nothing of actions, tabs or screens.
package script

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"weak"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// An Editor does what a script asks. Each method returns once that is done.
type Editor interface {
	// Do runs a command as it is typed after the colon.
	Do(command string) error
	// Look returns the board as it is now.
	Look() (Sight, error)
	// Put adds cells and ants to the board.
	Put(sim.World) error
	// Erase empties the board wherever these cells lie.
	Erase(board.Board) error
	// Open reads a SOURCE, or the text of a pattern.
	Open(text string) (sim.World, error)
	// Identify returns what vie identify --json prints.
	Identify(sim.World) (json string, err error)
}

// A Sight is what a script can see of the editor.
type Sight struct {
	World     sim.World
	Cursor    board.Point
	Selection board.Rect
	Selected  bool
}

// Options are all that a script takes from outside.
type Options struct {
	Editor Editor
	Print  func(text string)
	Args   map[string]string
	Folder string // of the person's own scripts, or ""
	// Budget gives the script's process its limit, and makes room for the cells that it sends.
	Budget *sim.Budget
}

// Run runs a script to its end, or that of the context. An error names its file, and its
// line if the script's process lived to tell it.
func Run(ctx context.Context, file File, o Options) error {
	p, err := startProcess(ctx)
	if err != nil {
		return fmt.Errorf("%s cannot be started: %w", file.Path, err)
	}
	watching, stop := context.WithCancel(ctx)
	defer stop()
	go p.watchMemory(watching, o.Budget.Limit())
	s := &server{Options: o, wire: p.wire, file: file}
	failure := s.serve(ctx)
	death := p.end()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case s.wire.err != nil:
		return fmt.Errorf("%s: %w", file.nameIn(o.Folder), death)
	}
	return failure
}

// A server answers the requests of one script.
type server struct {
	Options
	wire *wire
	file File
	rule rule.Rule // the board's, as the script last saw it
	// shown is the board that the script last saw, so that only what changes need be sent.
	shown weak.Pointer[board.Node]
}

// serve returns the script's own error, or that of the wire.
func (s *server) serve(ctx context.Context) error {
	send(s.wire, task{File: s.file, Folder: s.Folder, Args: s.Args, Memory: s.Budget.Limit()})
	for {
		r := receive[request](s.wire)
		switch {
		case s.wire.err != nil:
			return s.wire.err
		case r.Kind == ended && r.Text == "":
			return nil
		case r.Kind == ended:
			return errors.New(r.Text)
		}
		if err := s.answer(ctx, r); err != nil {
			send(s.wire, reply{Failure: err.Error()})
		}
	}
}

// answer sends the reply to a request, unless that fails.
func (s *server) answer(ctx context.Context, r request) error {
	switch r.Kind {
	case printed:
		s.Print(r.Text)
	case doing:
		if err := s.Editor.Do(r.Text); err != nil {
			return err
		}
		return s.show(false)
	case looking, lookingAtCells:
		return s.show(r.Kind == lookingAtCells)
	case opening:
		w, err := s.Editor.Open(r.Text)
		if err != nil {
			return err
		}
		send(s.wire, reply{World: s.wire.describe(w)})
		s.wire.sendCells(w.Board, nil)
	case loading:
		file, err := s.load(r.Text)
		if err != nil {
			return err
		}
		send(s.wire, reply{File: file})
	case putting, erasing, identifying:
		return s.takeCells(ctx, r)
	case ended:
	}
	return nil
}

func (s *server) show(withCells bool) error {
	sight, err := s.Editor.Look()
	if err != nil {
		return err
	}
	w := sight.World
	s.rule = w.Rule
	send(s.wire, reply{World: s.wire.describe(w), Cursor: sight.Cursor, Selection: sight.Selection, Selected: sight.Selected})
	if withCells {
		s.wire.sendCells(w.Board, s.shown.Value())
		s.shown = weak.Make(w.Board.Root())
	}
	return nil
}

// load finds a script beside the one that is running, or among the person's own.
func (s *server) load(name string) (File, error) {
	name = strings.TrimSuffix(name, Extension) + Extension
	paths := []string{filepath.Join(filepath.Dir(s.file.Path), name)}
	if s.Folder != "" {
		paths = append(paths, filepath.Join(s.Folder, name))
	}
	if filepath.IsLocal(name) {
		file, err := readFirst(paths)
		if !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return File{}, errors.New("there is no such script beside this one, or among your own")
}

// takeCells makes room for a pattern, asks for it, and does with it what was requested.
func (s *server) takeCells(ctx context.Context, r request) error {
	release, err := s.Budget.Reserve(ctx, r.Bytes)
	if err != nil {
		return err
	}
	defer release()
	send(s.wire, reply{})
	w := sim.World{Board: s.wire.receiveCells(nil), Rule: s.rule, Generation: r.Generation, Ants: r.Ants}
	var answer reply
	switch {
	case s.wire.err != nil:
	case r.Kind == putting:
		err = s.Editor.Put(w)
	case r.Kind == erasing:
		err = s.Editor.Erase(w.Board)
	default:
		answer.JSON, err = s.Editor.Identify(w)
	}
	if err == nil {
		send(s.wire, answer)
	}
	return err
}
