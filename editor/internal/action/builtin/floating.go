package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/sim/lazy"
	"vie/sim/rule"
)

// The actions here float a pattern that comes from outside the board.

func floatSource(c *action.Call, source argument.Path) (action.Result, error) {
	opened, err := readSource(c, source)
	if found, isTemplate := errors.AsType[store.TemplateError](err); isTemplate {
		return layPicture(c, found.Template)
	}
	if err != nil {
		return action.Result{}, err
	}
	return floatOpened(c, string(source), opened)
}

// floatText floats a pasted pattern, or the file whose path was pasted.
func floatText(c *action.Call, text argument.Text) (action.Result, error) {
	path, isWhole := pastedPath(string(text))
	info, err := c.Workspace.Folder.Stat(string(path))
	if path != "" && err == nil && (isWhole || info.Mode().IsRegular()) {
		return floatSource(c, path)
	}
	const name = "the paste"
	maxBytes, tables, boardRule := c.Workspace.Folder.MaxBytes, c.Workspace.Tables(), c.Tab.World().Rule
	opened, err := readAndPick(c, name, func(ctx context.Context, options formats.Options) (store.Opened, error) {
		options.Name, options.MaxBytes, options.Tables = name, maxBytes, tables
		return readPaste(ctx, string(text), options, boardRule)
	})
	if found, isTemplate := errors.AsType[store.TemplateError](err); isTemplate {
		return layPicture(c, found.Template)
	}
	if err != nil && isWhole && !errors.Is(err, action.ErrCancelled) {
		return action.Result{}, fmt.Errorf("there is no file %s where vie runs; from another computer, paste its text", words.Printable(string(path)))
	}
	if err != nil {
		return action.Result{}, err
	}
	return floatOpened(c, name, opened)
}

var wholePath = lazy.Regexp(`^(?:~?/|[A-Za-z]:[\\/]|\\\\)\S`)

// pastedPath returns the path that a paste may be, as a terminal spells it when a file
// is dropped on it. It also reports whether that starts at a root, as no pattern does.
func pastedPath(text string) (path argument.Path, isWhole bool) {
	const longestPath = 4096
	text = strings.TrimPrefix(strings.TrimSpace(text), "& ") // as PowerShell drops it
	if len(text) > longestPath || strings.Contains(text, "\n") {
		return "", false
	}
	path = argument.ParsePath(text)
	address, err := url.Parse(string(path))
	if err == nil && address.Scheme == "file" {
		path = argument.Path(address.Path)
		withoutSlash := strings.TrimPrefix(address.Path, "/")
		if filepath.VolumeName(withoutSlash) != "" { // file:///C:/a.rle
			path = argument.Path(withoutSlash)
		}
	}
	return path, wholePath().MatchString(string(path))
}

// readPaste reads the patterns in pasted text.
func readPaste(ctx context.Context, text string, options formats.Options, boardRule rule.Rule) (store.Opened, error) {
	opened, err := decodePaste(ctx, text, options, boardRule)
	opened.Pick, opened.Reading = options.Pick, options.Reading
	opened.Reread = func(ctx context.Context, change func(*formats.Options)) (store.Opened, error) {
		changed := options
		change(&changed)
		return readPaste(ctx, text, changed, boardRule)
	}
	return opened, err
}

// decodePaste reads pasted text. Runs with no header may be in the board's own states.
func decodePaste(ctx context.Context, text string, options formats.Options, boardRule rule.Rule) (store.Opened, error) {
	pattern, report, err := store.Decode(ctx, strings.NewReader(text), options)
	if err == nil || errors.Is(err, rule.ErrUnsupported) {
		return store.Opened{Pattern: pattern, Report: report}, err
	}
	options.Rule = &boardRule
	pattern, secondReport, secondErr := store.Decode(ctx, strings.NewReader(text), options)
	if secondErr != nil || secondReport.HasRule {
		return store.Opened{Report: report}, err
	}
	return store.Opened{Pattern: pattern, Report: secondReport}, nil
}

// floatOpened floats what was read. The name is for a pattern that has none of its own.
func floatOpened(c *action.Call, name string, opened store.Opened) (action.Result, error) {
	bounds, occupied := opened.World.Bounds()
	if !occupied {
		return action.Result{}, fmt.Errorf("%s holds no cells", name)
	}
	boardRule := c.Tab.World().Rule
	piece, err := action.Await(c, action.Everything, "Reading "+name, action.Copying(opened.World.Board, bounds), func(context.Context, job.Share) (*tool.Piece, error) {
		return tool.NewPiece(cmp.Or(opened.Info.Name, name), withGhostsAsMarks(opened.Info.Name, opened.World, boardRule), bounds)
	})
	if err != nil {
		return action.Result{}, err
	}
	piece.HasRule, piece.Post = opened.HasRule, piece.Post.OfWhole(opened.Info)
	piece.Post.IsPart = opened.Format == "" || opened.Format == formats.Apgcode // the library's entries have none
	result, err := float(c, piece, opened.Warnings)
	result.Text += howRead(opened)
	return result, err
}
