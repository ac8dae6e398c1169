package builtin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/job"
	"vie/editor/internal/script"
	"vie/editor/internal/store"
	"vie/editor/internal/words/report"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/lazy"
)

// A scriptEditor is the editor as a script sees it. The goroutine that hears the script
// calls its methods, and each has the editor's goroutine do the work.
type scriptEditor struct {
	call     *action.Call
	host     *unattendedHost
	requests chan func()
	stopped  <-chan struct{}
}

func (e *scriptEditor) ask(work func() error) error {
	answer := make(chan error, 1)
	select {
	case e.requests <- func() { answer <- work() }:
	case <-e.stopped:
		return context.Canceled
	}
	select {
	case err := <-answer:
		return err
	case <-e.stopped:
		return context.Canceled
	}
}

// next waits for a request.
func (e *scriptEditor) next() (func(), error) {
	return action.Await(e.call, action.Everything, e.call.Batch.Label, action.Little, func(ctx context.Context, _ job.Share) (func(), error) {
		select {
		case request := <-e.requests:
			return request, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	})
}

func (e *scriptEditor) Do(command string) error {
	return e.ask(func() error {
		invocation, err := e.call.Dispatcher.Table().Parse(command)
		if err != nil {
			return err
		}
		return e.host.explain(e.call.RunInBatch(invocation))
	})
}

func (e *scriptEditor) Look() (script.Sight, error) {
	var sight script.Sight
	err := e.ask(func() error {
		e.call.Refresh()
		sight.World, sight.Cursor = e.call.Tab.World(), e.call.Tab.Camera.Cursor
		sight.Selection, sight.Selected = e.call.Tab.Selection()
		return nil
	})
	if err != nil {
		return script.Sight{}, err
	}
	return sight, nil
}

func (e *scriptEditor) Put(cells sim.World) error {
	return e.ask(func() error {
		e.call.JoinBatch()
		return e.call.Edit(action.Little, sim.Change{Label: "put"}, func(w sim.World) (sim.World, error) {
			return tool.Overlaid(w, tool.UnderRule(cells, w.Rule)), nil
		})
	})
}

func (e *scriptEditor) Erase(cells board.Board) error {
	return e.ask(func() error {
		e.call.JoinBatch()
		return e.call.Edit(action.Little, sim.Change{Label: "erase"}, func(w sim.World) (sim.World, error) {
			w.Board = w.Board.Minus(cells)
			return w, nil
		})
	})
}

func (e *scriptEditor) Identify(w sim.World) (string, error) {
	var text []byte
	err := e.ask(func() (err error) {
		library := e.call.Library()
		text, err = action.Await(e.call, action.Everything, "Identifying", action.Running(w.Board), func(ctx context.Context, share job.Share) ([]byte, error) {
			found, err := report.Of(ctx, w, library(), identify.Budget{Memory: share.Memory})
			if err != nil {
				return nil, err
			}
			return json.Marshal(found.JSON())
		})
		return err
	})
	if err != nil {
		return "", err
	}
	return string(text), nil
}

// patternText tells the text of a pattern from a SOURCE.
var patternText = lazy.Regexp(`[\n$!]|^\s*[\[{]|^[.O*]+$|^[0-9bo]+$`)

// Open takes the first of several patterns, as the commands do.
func (e *scriptEditor) Open(text string) (sim.World, error) {
	var opened store.Opened
	err := e.ask(func() (err error) {
		c := e.call
		folder, library, boardRule := c.Workspace.Folder, c.Library(), c.Tab.World().Rule
		opened, err = read(c, "a pattern", func(ctx context.Context, options formats.Options) (store.Opened, error) {
			_, missing := folder.Stat(text)
			if missing == nil || !patternText().MatchString(text) {
				return folder.WithContext(ctx).Open(text, library, options)
			}
			options.Name = "the text"
			return decodePaste(ctx, text, options, boardRule)
		})
		c.Batch.Warn(opened.Warnings)
		return err
	})
	if err != nil {
		return sim.World{}, err
	}
	return opened.World, nil
}

// An unattendedHost backs out of every question, since a script must not answer for the
// person, and keeps it to say why the action was not done.
type unattendedHost struct {
	action.Host
	question string
}

func (h *unattendedHost) Ask(q action.Question, answered func(int)) {
	h.question = q.Text
	answered(-1)
}

func (h *unattendedHost) Choose(l action.List, chosen func(int)) {
	h.question = l.Title
	chosen(-1)
}

func (h *unattendedHost) Open(d action.Dialog, _ string) error {
	return fmt.Errorf("a script cannot open the %s dialog", d)
}

func (h *unattendedHost) ShowText(string) error { return action.ErrNoScreen }

// explain turns a question that was backed out of into an error that the script reports.
func (h *unattendedHost) explain(err error) error {
	question := h.question
	h.question = ""
	if question == "" || !errors.Is(err, action.ErrCancelled) {
		return err
	}
	return fmt.Errorf("only a person can answer this: %s", question)
}
