package builtin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/script"
	"vie/editor/internal/workspace"
	"vie/sim/lazy"
)

// Source is the action that runs a script.
const Source action.Name = "source"

func completeScript(w *workspace.Workspace, prefix string) []string {
	return append(argument.WithPrefix(script.Names(w.ScriptsFolder), prefix), argument.CompleteFile(w, prefix)...)
}

// A ScriptCall names a script, and gives it its args.
type ScriptCall struct {
	Path argument.Path
	Args map[string]string
}

func (s ScriptCall) String() string {
	spelled := argument.Spelling{s.Path.String()}
	for _, name := range slices.Sorted(maps.Keys(s.Args)) {
		spelled.AddText(name, new(s.Args[name]))
	}
	return spelled.String()
}

var scriptArg = lazy.Regexp(`(?s)^([\pL_][\pL\pN_-]*)=(.*)$`)

// SetArg reads NAME=VALUE, and takes the value as it is.
func (s *ScriptCall) SetArg(text string) error {
	parts := scriptArg().FindStringSubmatch(text)
	if parts == nil {
		return fmt.Errorf("%q is not NAME=VALUE, as in size=32", text)
	}
	if s.Args == nil {
		s.Args = map[string]string{}
	}
	s.Args[parts[1]] = parts[2]
	return nil
}

// scriptParameter takes all before the first NAME=VALUE for the file, which may have spaces.
var scriptParameter = argument.Parameter[ScriptCall]{Usage: "FILE [NAME=VALUE]", Complete: completeScript, Parse: func(text string) (ScriptCall, error) {
	var s ScriptCall
	path := text
	for i, span := range argument.WordPattern().FindAllStringIndex(text, -1) {
		word := text[span[0]:span[1]]
		if s.Args == nil && (i == 0 || !scriptArg().MatchString(word)) {
			path = text[:span[1]]
			continue
		}
		if err := s.SetArg(unquotedValue(word)); err != nil {
			return s, err
		}
	}
	s.Path = argument.ParsePath(path)
	if s.Path == "" {
		return s, fmt.Errorf("%s names nothing", path)
	}
	return s, nil
}}

// unquotedValue takes the quotes off the value of NAME=VALUE.
func unquotedValue(word string) string {
	name, value, hasValue := strings.Cut(word, "=")
	unquoted, err := strconv.Unquote(value)
	switch {
	case !hasValue:
		return word
	case err != nil:
		unquoted = string(argument.ParsePath(value))
	}
	return name + "=" + unquoted
}

// runScript runs a script in a process of its own, and does what that asks until it ends.
func runScript(c *action.Call, asked ScriptCall) (action.Result, error) {
	if c.Workspace.Seat != nil {
		return action.Result{}, errors.New("a served board has macros, but no scripts")
	}
	path, folder := c.Workspace.Folder.Expand(string(asked.Path)), c.Workspace.ScriptsFolder
	file, err := action.Await(c, action.Everything, "Reading "+string(asked.Path), action.Little, func(context.Context, job.Share) (script.File, error) {
		return script.Read(path, folder)
	})
	if err != nil {
		return action.Result{}, err
	}
	if c.Scripted() {
		_, err := c.InBatch(nil, func() error { return serveScript(c, file, asked.Args) })
		return action.Result{}, err
	}
	title, output := filepath.Base(file.Path), &script.Output{}
	c.Tab.State.Run(c.Tab.Peers.Me(), false)
	c.Refresh()
	c.Workspace.Output = output
	running := &action.Batch{Label: "The script " + title, UndoLabel: "the script " + title, TakesBack: true, Detail: output.Last}
	warnings, err := c.InBatch(running, func() error { return serveScript(c, file, asked.Args) })
	lines := output.Lines()
	if err != nil && len(lines) > 0 && !errors.Is(err, action.ErrCancelled) {
		err = fmt.Errorf("%w; :output has what it printed", err)
	}
	if err != nil {
		return action.Result{}, err
	}
	result := action.Result{Text: "Ran " + title, Warnings: warnings}
	if c.Workspace.Print == nil { // with no screen there is no key
		result.Text += offerToUndo(c, running)
	}
	switch {
	case len(lines) == 1:
		result.Text = title + ": " + lines[0]
	case len(lines) > 1 && c.Batch == nil:
		err = c.Host.Open(action.OutputDialog, "")
	}
	return result, err
}

// serveScript starts a script, and is its hands in the editor.
func serveScript(c *action.Call, file script.File, args map[string]string) error {
	person, callers := c.Host, c.Batch.Scripts
	if slices.Contains(callers, file.Path) {
		return fmt.Errorf("%s leads back to itself", file.Path)
	}
	editor := &scriptEditor{call: c, requests: make(chan func()), host: &unattendedHost{Host: person}}
	c.Host, c.Batch.Scripts = editor.host, append(callers, file.Path)
	defer func() { c.Host, c.Batch.Scripts = person, callers }()

	options := script.Options{Editor: editor, Print: c.Workspace.Output.Add, Args: args, Folder: c.Workspace.ScriptsFolder, Budget: c.Workspace.Budget()}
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
