package builtin

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/script"
	"vie/editor/internal/workspace"
)

// Source is the action that runs a script.
const Source action.Name = "source"

func completeScript(w *workspace.Workspace, prefix string) []string {
	return append(argument.WithPrefix(script.Names(w.ScriptsFolder), prefix), argument.CompleteFile(w, prefix)...)
}

// runScript runs a script on a goroutine of its own, and does what that asks until it ends.
func runScript(c *action.Call, name argument.Path) (action.Result, error) {
	if c.Workspace.Seat != nil {
		return action.Result{}, errors.New("a served board has macros, but no scripts")
	}
	path, folder, flush := c.Workspace.Folder.Expand(string(name)), c.Workspace.ScriptsFolder, c.Workspace.RecoveryFlusher()
	file, err := action.Await(c, action.Everything, "Reading "+string(name), action.Little, func(context.Context, job.Share) (script.File, error) {
		_ = flush() // in case the script asks the system for more memory than it has
		return script.Read(path, folder)
	})
	if err != nil {
		return action.Result{}, err
	}
	if c.Scripted() {
		_, err := c.InBatch(nil, func() error { return attend(c, file) })
		return action.Result{}, err
	}
	title, output := filepath.Base(file.Path), &script.Output{}
	c.Tab.State.Run(c.Tab.Peers.Me(), false)
	c.Refresh()
	c.Workspace.Output = output
	running := &action.Batch{Label: "The script " + title, UndoLabel: "the script " + title, TakesBack: true, Detail: output.Last}
	warnings, err := c.InBatch(running, func() error { return attend(c, file) })
	if err != nil {
		return action.Result{}, err
	}
	result := action.Result{Text: fmt.Sprintf("Ran %s; %s takes it back", title, c.KeyFor(Undo)), Warnings: warnings}
	lines := output.Lines()
	switch {
	case c.Workspace.Print != nil: // there is no screen, and so no key
		result.Text = "Ran " + title
	case len(lines) == 1:
		result.Text = title + ": " + lines[0]
	case len(lines) > 1 && c.Batch == nil:
		err = c.Host.Open(action.OutputDialog, "")
	}
	return result, err
}

// attend starts a script, and is its hands in the editor.
func attend(c *action.Call, file script.File) error {
	person, callers := c.Host, c.Batch.Scripts
	if slices.Contains(callers, file.Path) {
		return fmt.Errorf("%s leads back to itself", file.Path)
	}
	editor := &scriptEditor{call: c, requests: make(chan func()), host: &unattendedHost{Host: person}}
	c.Host, c.Batch.Scripts = editor.host, append(callers, file.Path)
	defer func() { c.Host, c.Batch.Scripts = person, callers }()

	options := script.Options{Editor: editor, Print: c.Workspace.Output.Add, Memory: c.Workspace.Memory, Library: c.Library()}
	if c.Workspace.Print != nil {
		options.Print = c.Workspace.Print
	}
	ended, failure := false, error(nil)
	stop := c.Workspace.Jobs.Go(func(ctx context.Context) func() {
		editor.stopped = ctx.Done()
		err := script.Run(ctx, file, options)
		_ = editor.ask(func() error {
			ended, failure = true, err
			return nil
		})
		return nil
	})
	defer stop()
	for !ended {
		request, err := editor.next()
		if err != nil {
			return err
		}
		request()
		if c.Batch.Cancelled {
			return action.ErrCancelled
		}
	}
	return failure
}
