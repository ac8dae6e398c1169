package builtin

import (
	"context"
	"errors"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/store/recovery"
)

// discardParameter is a keptParameter, or else a file.
var discardParameter = argument.AnyPath("N|ID|FILE", argument.CompleteFile)

func discardChosen(c *action.Call) (action.Result, error) {
	entry, err := chooseKept(c, "Delete for good", "delete it")
	if err != nil {
		return action.Result{}, err
	}
	return discardKept(c, entry)
}

func discardNamed(c *action.Call, name argument.Path) (action.Result, error) {
	entry, err := findKept(c, argument.Text(name))
	if _, isNoID := errors.AsType[recovery.NotFoundError](err); isNoID && c.Workspace.Seat == nil {
		return discardTrace(c, c.Workspace.Folder.Expand(string(name)))
	}
	if err != nil {
		return action.Result{}, err
	}
	return discardKept(c, entry)
}

func discardKept(c *action.Call, entry recovery.Entry) (action.Result, error) {
	if err := c.Workspace.First().Peers.MayChange(); err != nil { // it may be the served board's
		return action.Result{}, err
	}
	question := fmt.Sprintf("Delete the work from %s (%s) for good?", entry.Time.Format(whenFormat), entry.Title())
	return discardIfAgreed(c, question, c.Workspace.Discarder(entry), action.Result{Text: "Deleted " + entry.Title()})
}

// discardTrace deletes all that is kept of a file.
func discardTrace(c *action.Call, path string) (action.Result, error) {
	trace, err := lookAtKept(c, func(_ context.Context, folders []store.Recovery) (recovery.Trace, error) {
		return recovery.TraceOf(folders[0], path)
	})
	if err != nil {
		return action.Result{}, err
	}
	question := fmt.Sprintf("Delete for good all that is kept of %s (%s)? The file itself stays.", path, trace)
	result, err := discardIfAgreed(c, question, trace.Discard, action.Result{Text: "Deleted all that was kept of " + path, Warnings: trace.Warnings()})
	if err == nil {
		c.Workspace.ForgetRecent(path)
	}
	return result, err
}

func discardIfAgreed(c *action.Call, question string, discard func() error, done action.Result) (action.Result, error) {
	if err := c.Confirm("Delete for good", question, "Delete", "Keep it"); err != nil {
		return action.Result{}, err
	}
	return action.Perform(c, "Deleting it", action.Little, func(context.Context, job.Share) (action.Result, error) {
		return done, discard()
	})
}
