package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"vie/editor/internal/config"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
)

// A function is the code of one of a script's functions or methods.
type function func(arguments) (starlark.Value, error)

// arguments reads what a function was given. It takes the name of each parameter, with a
// question mark if it may be left out, and then a pointer for its value.
type arguments func(namesAndPointers ...any) error

// builtin wraps a function so that its errors begin with its name.
func builtin(name string, f function) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		var misuse error
		value, err := f(func(namesAndPointers ...any) error {
			misuse = starlark.UnpackArgs(name, args, named, namesAndPointers...)
			return misuse
		})
		if err != nil && misuse == nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
		return value, err
	})
}

// functions returns the names that a script begins with.
func (r *run) functions() starlark.StringDict {
	args := starlark.NewDict(len(r.Args))
	for _, name := range slices.Sorted(maps.Keys(r.Args)) {
		_ = args.SetKey(starlark.String(name), starlark.String(r.Args[name])) // any string is a key
	}
	names := fromPython()
	names["args"], names["attempt"] = args, starlark.NewBuiltin("attempt", attempt)
	for name, f := range map[string]function{
		"do": r.do, "pattern": r.pattern, "soup": r.soup, "board": r.board, "selection": r.selection, "put": r.put, "erase": r.erase,
		"cursor":     r.seen(func(s Sight) starlark.Value { return pairOf(s.Cursor) }),
		"generation": r.seen(func(s Sight) starlark.Value { return starlark.MakeInt64(s.World.Generation) }),
		"rule":       r.seen(func(s Sight) starlark.Value { return starlark.String(s.World.Rule.String()) }),
	} {
		names[name] = builtin(name, f)
	}
	return names
}

func pairOf(at board.Point) starlark.Tuple {
	return starlark.Tuple{starlark.MakeInt64(at.X), starlark.MakeInt64(at.Y)}
}

// seen returns a function that tells something of the tab.
func (r *run) seen(part func(Sight) starlark.Value) function {
	return func(given arguments) (starlark.Value, error) {
		if err := given(); err != nil {
			return nil, err
		}
		err := r.look(request{Kind: looking})
		if err != nil {
			return nil, err
		}
		return part(r.sight), nil
	}
}

// attempt cannot outlast the memory limit, since a thread that was cancelled stays so.
func attempt(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	var f starlark.Callable
	if err := starlark.UnpackPositionalArgs("attempt", args[:min(1, len(args))], nil, 1, &f); err != nil {
		return nil, err
	}
	result, failure := starlark.Call(thread, f, args[1:], named)
	outcome := starlark.Tuple{result, starlark.None}
	if failure != nil {
		outcome = starlark.Tuple{starlark.None, starlark.String(failure.Error())}
	}
	return outcome, nil
}

func (r *run) do(given arguments) (starlark.Value, error) {
	var command string
	if err := given("action", &command); err != nil {
		return nil, err
	}
	err := r.look(request{Kind: doing, Text: command})
	if err != nil { // it may have been done in part, and the script may go on
		err = errors.Join(err, r.look(request{Kind: looking}))
	}
	return starlark.None, err
}

// world returns the board as it is now.
func (r *run) world(given arguments) (sim.World, error) {
	if err := given(); err != nil {
		return sim.World{}, err
	}
	err := r.look(request{Kind: lookingAtCells})
	w := r.sight.World
	w.Board = r.cells
	return w, err
}

func (r *run) board(given arguments) (starlark.Value, error) {
	w, err := r.world(given)
	return r.patternOf(w), err
}

func (r *run) selection(given arguments) (starlark.Value, error) {
	w, err := r.world(given)
	if err != nil {
		return nil, err
	}
	if !r.sight.Selected {
		return nil, errors.New("nothing is selected")
	}
	return r.patternOf(tool.Inside(w, r.sight.Selection)), nil
}

func (r *run) put(given arguments) (starlark.Value, error) {
	var p *pattern
	if err := given("pattern", &p); err != nil {
		return nil, err
	}
	cells := p.underBoardsRule()
	bounds, occupied := cells.Bounds()
	if occupied && !r.sight.World.Extent().Covers(bounds) {
		return nil, fmt.Errorf("the pattern does not lie within the grid, %s", r.sight.World.Grid)
	}
	r.unsent = tool.Overlaid(r.unsent, cells)
	return starlark.None, nil
}

func (r *run) erase(given arguments) (starlark.Value, error) {
	var p *pattern
	if err := given("pattern", &p); err != nil {
		return nil, err
	}
	cells := p.underBoardsRule().Board
	r.erased, r.unsent.Board = r.erased.Or(cells), r.unsent.Board.Minus(cells)
	return starlark.None, nil
}

// soup has the cells that the commands make for the same size, seed and density.
func (r *run) soup(given arguments) (starlark.Value, error) {
	var (
		width, height int64
		seed          uint64
		share         starlark.Value = starlark.Float(config.DefaultDensity)
	)
	if err := given("w", &width, "h", &height, "seed", &seed, "density?", &share); err != nil {
		return nil, err
	}
	density, isNumber := starlark.AsFloat(share)
	switch {
	case !isNumber:
		return nil, fmt.Errorf("the density is %s, and must be a number from 0 to 1", share)
	case width < 1 || height < 1:
		return nil, errors.New("the width and the height must be at least 1")
	case float64(width)*float64(height)/2 > float64(r.Memory):
		return nil, fmt.Errorf("%dx%d is too large to fill within the memory limit", width, height)
	}
	cells, err := board.Random(board.Centred(width, height), density, seed)
	return r.patternOf(sim.World{Board: cells, Rule: r.sight.World.Rule}), err
}

func (r *run) pattern(given arguments) (starlark.Value, error) {
	var from starlark.Value
	if err := given("source", &from); err != nil {
		return nil, err
	}
	switch from := from.(type) {
	case *pattern:
		return from, nil
	case starlark.String:
		w, err := r.open(string(from))
		return r.patternOf(w), err
	case starlark.Iterable:
		cells, err := r.cellsOf(from)
		return r.patternOf(sim.World{Board: cells, Rule: r.sight.World.Rule}), err
	}
	return nil, fmt.Errorf("got %s, want a SOURCE, text, or a list of (x, y)", from.Type())
}

func (r *run) cellsOf(places starlark.Iterable) (board.Board, error) {
	cells, boardRule := board.Builder{Memory: r.Memory}, r.sight.World.Rule
	for place := range starlark.Elements(places) {
		at, state, isCell := cellOf(place)
		switch {
		case !isCell:
			return board.Board{}, fmt.Errorf("%s is not a cell, which is whole numbers (x, y) or (x, y, state)", place)
		case state < 0 || state >= boardRule.States():
			return board.Board{}, fmt.Errorf("%s: the states of %s are 0 to %d", place, boardRule, boardRule.States()-1)
		}
		cells.Set(at, uint8(state))
	}
	return cells.Board()
}

func cellOf(place starlark.Value) (at board.Point, state int, isCell bool) {
	parts, indexable := place.(starlark.Indexable)
	if !indexable || parts.Len() != 2 && parts.Len() != 3 {
		return at, 0, false
	}
	state = 1
	err := errors.Join(starlark.AsInt(parts.Index(0), &at.X), starlark.AsInt(parts.Index(1), &at.Y))
	if err == nil && parts.Len() == 3 {
		err = starlark.AsInt(parts.Index(2), &state)
	}
	return at, state, err == nil
}
