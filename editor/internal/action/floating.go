package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"vie/editor/internal/store"
	"vie/editor/internal/tool"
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

func floatText(c *Call, text Text) (Result, error) {
	const name = "the paste"
	options, boardRule := formats.Options{Name: name, Memory: c.Memory, MaxBytes: c.Folder.MaxBytes}, c.Tab.World().Rule
	opened, err := read(c, name, func(context.Context) (store.Opened, error) { return decodePaste(string(text), options, boardRule) })
	if err != nil {
		return Result{}, err
	}
	return floatOpened(c, name, opened)
}

// decodePaste reads pasted text. Runs with no header may be in the board's own states.
func decodePaste(text string, options formats.Options, boardRule rule.Rule) (store.Opened, error) {
	pattern, report, err := formats.Decode(strings.NewReader(text), options)
	if err == nil || errors.Is(err, rule.ErrUnsupported) {
		return store.Opened{Pattern: pattern, Report: report}, err
	}
	options.Rule = &boardRule
	pattern, report, secondErr := formats.Decode(strings.NewReader(text), options)
	if secondErr != nil || report.HasRule {
		return store.Opened{}, err
	}
	return store.Opened{Pattern: pattern, Report: report}, nil
}

// floatOpened floats what was read. The name is for a pattern that has none of its own.
func floatOpened(c *Call, name string, opened store.Opened) (Result, error) {
	bounds, occupied := opened.World.Bounds()
	if !occupied {
		return Result{}, fmt.Errorf("%s holds no cells", name)
	}
	piece, err := await(c, Everything, "Reading "+name, func(context.Context, progress) (*tool.Piece, error) {
		return tool.NewPiece(cmp.Or(opened.Info.Name, name), opened.World, bounds)
	})
	if err != nil {
		return Result{}, err
	}
	piece.HasRule = opened.HasRule
	return float(c, piece, opened.Warnings)
}
