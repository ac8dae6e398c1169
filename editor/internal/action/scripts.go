package action

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"vie/editor/internal/script"
	"vie/editor/internal/workspace"
)

// Source is the action that runs a script.
const Source Name = "source"

// OutputDialog shows what the last script printed.
const OutputDialog Dialog = "output"

func completeScript(w *workspace.Workspace, prefix string) []string {
	return append(withPrefix(script.Names(w.ScriptsFolder), prefix), completeFile(w, prefix)...)
}

// runScript runs a script on a goroutine of its own, and does what that asks until it ends.
func runScript(c *Call, name Path) (Result, error) {
	if c.Seat != nil {
		return Result{}, errors.New("a served board has macros, but no scripts")
	}
	path, folder, flush := c.Folder.Expand(string(name)), c.ScriptsFolder, c.RecoveryFlusher()
	file, err := await(c, Everything, "Reading "+string(name), func(context.Context, progress) (script.File, error) {
		_ = flush() // in case the script asks the system for more memory than it has
		return script.Read(path, folder)
	})
	if err != nil {
		return Result{}, err
	}
	if c.scripted() {
		_, err := c.onErrand(nil, func() error { return attend(c, file) })
		return Result{}, err
	}
	title, output := filepath.Base(file.Path), &script.Output{}
	c.Tab.State.Run(c.Tab.Peers.Me(), false)
	c.refresh()
	c.Output = output
	running := &errand{label: "The script " + title, undoLabel: "the script " + title, takesBack: true, detail: output.Last}
	warnings, err := c.onErrand(running, func() error { return attend(c, file) })
	if err != nil {
		return Result{}, err
	}
	result := Result{Text: fmt.Sprintf("Ran %s; %s takes it back", title, c.key(Undo)), Warnings: warnings}
	lines := output.Lines()
	switch {
	case c.Print != nil: // there is no screen, and so no key
		result.Text = "Ran " + title
	case len(lines) == 1:
		result.Text = title + ": " + lines[0]
	case len(lines) > 1 && c.errand == nil:
		err = c.host.Open(OutputDialog, "")
	}
	return result, err
}

// attend starts a script, and is its hands in the editor.
func attend(c *Call, file script.File) error {
	person, callers := c.host, c.errand.scripts
	if slices.Contains(callers, file.Path) {
		return fmt.Errorf("%s leads back to itself", file.Path)
	}
	editor := &scriptEditor{call: c, requests: make(chan func()), host: &unattendedHost{Host: person}}
	c.host, c.errand.scripts = editor.host, append(callers, file.Path)
	defer func() { c.host, c.errand.scripts = person, callers }()

	options := script.Options{Editor: editor, Print: c.Output.Add, Memory: c.Memory, Library: c.library()}
	if c.Print != nil {
		options.Print = c.Print
	}
	ended, failure := false, error(nil)
	stop := c.Jobs.Go(func(ctx context.Context) func() {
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
		if c.errand.cancelled {
			return ErrCancelled
		}
	}
	return failure
}
