package action

import (
	"context"
	"errors"

	"vie/editor/internal/homework"
	"vie/editor/internal/workspace"
)

// The size of the view that a workspace has when there is no screen.
const (
	HeadlessColumns = 128
	HeadlessRows    = 64
)

var ErrNoScreen = errors.New("that needs a screen")

// Headless runs actions with no screen, one after the other. It is its own Host.
type Headless struct {
	*Dispatcher

	// Answers are the keys of the answers to give, in order. Once they are used up, a
	// question is backed out of.
	Answers string
	// Asked is the last question, and Copied the last text that was copied out.
	Asked  Question
	Copied string
}

// NewHeadless returns a Headless, which must be closed before its workspace.
func NewHeadless(w *workspace.Workspace, table *Table) *Headless {
	h := &Headless{}
	h.Dispatcher = NewDispatcher(w, table, h)
	return h
}

// Do runs a command as it is typed after the colon, and returns once it has ended.
func (h *Headless) Do(ctx context.Context, line string) error {
	invocation, err := h.table.Parse(line)
	if err != nil {
		return err
	}
	var failure error
	ended := false
	h.Dispatch(invocation, func(err error) { failure, ended = err, true })
	if err := h.WaitUntil(ctx, func() bool { return ended }); err != nil {
		return err
	}
	return failure
}

// WaitUntil lets the workspace go on until a condition holds.
func (h *Headless) WaitUntil(ctx context.Context, holds func() bool) error {
	for !holds() {
		select {
		case finish := <-h.workspace.Jobs.Results():
			finish()
		case <-h.workspace.Changes():
		case <-ctx.Done():
			return ctx.Err()
		}
		h.Update()
	}
	return nil
}

// Ask gives the next of the Answers.
func (h *Headless) Ask(q Question, answered func(int)) {
	h.Asked = q
	for i, answer := range q.Answers {
		if h.Answers != "" && rune(h.Answers[0]) == answer.Key {
			h.Answers = h.Answers[1:]
			answered(i)
			return
		}
	}
	answered(-1)
}

// The rest of Host. A list's first row is chosen, and what needs a screen fails.

func (h *Headless) ViewSize() (columns, rows int)   { return HeadlessColumns, HeadlessRows }
func (h *Headless) KeyFor(name Name) string         { return ":" + string(name) }
func (h *Headless) Choose(_ List, chosen func(int)) { chosen(0) }
func (h *Headless) Open(Dialog, string) error       { return ErrNoScreen }
func (h *Headless) ShowText(string) error           { return ErrNoScreen }
func (h *Headless) Suspend() error                  { return ErrNoScreen }
func (h *Headless) ShowVerdict(homework.Report)     {}
func (h *Headless) Repaint()                        {}

// AskName takes the name that is proposed.
func (h *Headless) AskName(n Naming, named func(string)) { named(n.Proposed) }

// CopyOut keeps the text in Copied.
func (h *Headless) CopyOut(text string) []string {
	h.Copied = text
	return nil
}
