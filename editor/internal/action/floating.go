package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/sim/rule"
)

// The actions here float a pattern that comes from outside the board.

func floatSource(c *Call, source Path) (Result, error) {
	opened, err := readSource(c, source)
	if err != nil {
		return Result{}, err
	}
	return floatOpened(c, string(source), opened)
}

// floatText floats a pasted pattern, or the file whose path was pasted.
func floatText(c *Call, text Text) (Result, error) {
	path, isWhole := pastedPath(string(text))
	info, err := c.Folder.Stat(string(path))
	if path != "" && err == nil && (isWhole || info.Mode().IsRegular()) {
		return floatSource(c, path)
	}
	const name = "the paste"
	options := formats.Options{Name: name, Memory: c.memoryToRead(), MaxBytes: c.Folder.MaxBytes, Tables: c.Tables()}
	reread := pasteReader(string(text), options, c.Tab.World().Rule)
	opened, err := readAndPick(c, name, func(ctx context.Context) (store.Opened, error) { return reread(ctx, 0) })
	if err != nil && isWhole && !errors.Is(err, ErrCancelled) {
		return Result{}, fmt.Errorf("there is no file %s where vie runs; from another computer, paste its text", words.Printable(string(path)))
	}
	if err != nil {
		return Result{}, err
	}
	return floatOpened(c, name, opened)
}

var wholePath = regexp.MustCompile(`^(?:~?/|[A-Za-z]:[\\/]|\\\\)\S`)

// pastedPath returns the path that a paste may be, as a terminal spells it when a file
// is dropped on it. It also reports whether that starts at a root, as no pattern does.
func pastedPath(text string) (path Path, isWhole bool) {
	const longestPath = 4096
	text = strings.TrimPrefix(strings.TrimSpace(text), "& ") // as PowerShell drops it
	if len(text) > longestPath || strings.Contains(text, "\n") {
		return "", false
	}
	path = ParsePath(text)
	address, err := url.Parse(string(path))
	if err == nil && address.Scheme == "file" {
		path = Path(address.Path)
		withoutSlash := strings.TrimPrefix(address.Path, "/")
		if filepath.VolumeName(withoutSlash) != "" { // file:///C:/a.rle
			path = Path(withoutSlash)
		}
	}
	return path, wholePath.MatchString(string(path))
}

// pasteReader reads the patterns in pasted text.
func pasteReader(text string, options formats.Options, boardRule rule.Rule) store.Reread {
	return func(ctx context.Context, pick int) (store.Opened, error) {
		picked := options
		picked.Pick = pick
		opened, err := decodePaste(ctx, text, picked, boardRule)
		opened.Pick, opened.Reread = pick, pasteReader(text, options, boardRule)
		return opened, err
	}
}

// decodePaste reads pasted text. Runs with no header may be in the board's own states.
func decodePaste(ctx context.Context, text string, options formats.Options, boardRule rule.Rule) (store.Opened, error) {
	pattern, report, err := formats.DecodeContext(ctx, strings.NewReader(text), options)
	if err == nil || errors.Is(err, rule.ErrUnsupported) {
		return store.Opened{Pattern: pattern, Report: report}, err
	}
	options.Rule = &boardRule
	pattern, secondReport, secondErr := formats.DecodeContext(ctx, strings.NewReader(text), options)
	if secondErr != nil || secondReport.HasRule {
		return store.Opened{Report: report}, err
	}
	return store.Opened{Pattern: pattern, Report: secondReport}, nil
}

// floatOpened floats what was read. The name is for a pattern that has none of its own.
func floatOpened(c *Call, name string, opened store.Opened) (Result, error) {
	bounds, occupied := opened.World.Bounds()
	if !occupied {
		return Result{}, fmt.Errorf("%s holds no cells", name)
	}
	c.willCopy(opened.World.Board, bounds)
	piece, err := await(c, Everything, "Reading "+name, func(context.Context, progress) (*tool.Piece, error) {
		return tool.NewPiece(cmp.Or(opened.Info.Name, name), opened.World, bounds)
	})
	if err != nil {
		return Result{}, err
	}
	piece.HasRule = opened.HasRule
	return float(c, piece, opened.Warnings)
}
