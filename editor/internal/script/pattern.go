package script

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	starlarkjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/identify"
	"vie/sim/rule"
	"vie/sim/salvo"
)

// A pattern is cells and ants at their places on the plane, as a script's value. It is a
// board and not a list, so its size matters little, and it never changes.
type pattern struct {
	run   *run
	world sim.World
}

func (r *run) patternOf(w sim.World) *pattern {
	w.Grid = rule.Grid{}
	return &pattern{r, w}
}

// underBoardsRule returns the pattern under the rule that the board has now.
func (p *pattern) underBoardsRule() sim.World {
	boardRule := p.run.sight.World.Rule
	if boardRule != p.world.Rule {
		return tool.UnderRule(p.world, boardRule)
	}
	return p.world
}

func (p *pattern) Type() string         { return "pattern" }
func (p *pattern) Freeze()              {}
func (p *pattern) Truth() starlark.Bool { return starlark.Bool(!p.world.IsEmpty()) }

// Hash lets a pattern be in a set, or the key of a dict.
func (p *pattern) Hash() (uint32, error) {
	return starlark.String(fmt.Sprint(p.world.Board.Hash())).Hash()
}

func (p *pattern) String() string {
	bounds, occupied := p.world.Bounds()
	if !occupied {
		return "<empty pattern>"
	}
	return fmt.Sprintf("<pattern of %s, %s at %s>", words.Cells(p.world.Board.Occupied()), words.Size(bounds), words.Point(bounds.Min))
}

func (p *pattern) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, errors.New("patterns compare only with == and !=")
	}
	return p.world.SameCells(other.(*pattern).world) == (op == syntax.EQL), nil
}

// Binary combines two patterns cell by cell. The ants are those of the left one, and for |
// those of both. With neither a value nor an error, Starlark says what cannot be done.
func (p *pattern) Binary(op syntax.Token, other starlark.Value, _ starlark.Side) (value starlark.Value, err error) {
	right, isPattern := other.(*pattern)
	if !isPattern {
		return value, nil
	}
	a, b := p.underBoardsRule(), right.underBoardsRule()
	switch op {
	case syntax.PIPE:
		a = tool.Overlaid(a, b)
	case syntax.AMP:
		a.Board = a.Board.And(b.Board)
	case syntax.CIRCUMFLEX:
		a.Board = a.Board.Xor(b.Board)
	case syntax.MINUS:
		a.Board = a.Board.Minus(b.Board)
	default:
		return value, nil
	}
	return p.run.patternOf(a), nil
}

var methods = map[string]func(*pattern, arguments) (starlark.Value, error){
	"cells": (*pattern).cells, "rle": (*pattern).rle, "identify": (*pattern).identify,
	"find": (*pattern).find, "objects": (*pattern).objects,
	"shift": (*pattern).shift, "step": (*pattern).step, "turn": (*pattern).turn,
	"mirror_x": mirror(board.MirrorX), "mirror_y": mirror(board.MirrorY),
}

func (p *pattern) AttrNames() []string {
	return append(slices.Sorted(maps.Keys(methods)), "bounds", "population")
}

func (p *pattern) Attr(name string) (starlark.Value, error) {
	method := methods[name]
	switch {
	case method != nil:
		return builtin(name, func(given arguments) (starlark.Value, error) { return method(p, given) }), nil
	case name == "population":
		return starlark.MakeBigInt(p.world.Sample().Population.Big()), nil
	case name == "bounds":
		return asInJSON(formats.Figures(p.world).Bounds)
	}
	return nil, starlark.NoSuchAttrError("a pattern has no ." + name)
}

// asInJSON gives a script a value with the keys that the commands print for it.
func asInJSON[T any](value T) (starlark.Value, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return fromJSON(string(text))
}

func fromJSON(text string) (starlark.Value, error) {
	return starlark.Call(&starlark.Thread{}, starlarkjson.Module.Members["decode"], starlark.Tuple{starlark.String(text)}, nil)
}

// checkListable fails for a pattern that is too large to be spelled out.
func (p *pattern) checkListable() error {
	cells := p.world.Board.Occupied()
	if cells.Int64() > p.run.Memory/bytesForAValue {
		return fmt.Errorf("%s are too many to spell out within the memory limit", words.Cells(cells))
	}
	return nil
}

// cells lists those that the population counts or, with their states, all that are not empty.
func (p *pattern) cells(given arguments) (starlark.Value, error) {
	withStates := false
	if err := cmp.Or(given("states?", &withStates), p.checkListable()); err != nil {
		return nil, err
	}
	var list []starlark.Value
	for at, state := range p.world.Board.Cells() {
		if withStates {
			list = append(list, append(pairOf(at), starlark.MakeInt(int(state))))
		} else if p.world.Rule.State(state).Alive {
			list = append(list, pairOf(at))
		}
	}
	return starlark.NewList(list), nil
}

func (p *pattern) rle(given arguments) (starlark.Value, error) {
	if err := cmp.Or(given(), p.checkListable()); err != nil {
		return nil, err
	}
	var text strings.Builder
	w := p.underBoardsRule()
	w.Generation = 0
	_, err := formats.Encode(context.Background(), &text, formats.Pattern{World: w}, formats.RLE, 0)
	return starlark.String(text.String()), err
}

func (p *pattern) identify(given arguments) (starlark.Value, error) {
	if err := given(); err != nil {
		return nil, err
	}
	answer, err := p.run.askAbout(identifying, p.underBoardsRule())
	if err != nil {
		return nil, err
	}
	return fromJSON(answer.JSON)
}

// find lists the copies of another pattern, in any phase and orientation.
func (p *pattern) find(given arguments) (starlark.Value, error) {
	var sought *pattern
	if err := given("q", &sought); err != nil {
		return nil, err
	}
	p.run.stepper.Close()
	w := p.underBoardsRule()
	matches, err := find.All(context.Background(), w, sought.underBoardsRule().Board, p.run.Memory/2, nil)
	if err != nil {
		return nil, err
	}
	copies := make([]board.Board, len(matches))
	for i, m := range matches {
		copies[i], err = m.Cells.Shift(m.Bounds.Min)
		if err != nil {
			return nil, err
		}
	}
	return p.run.listOf(w, copies), nil
}

func (p *pattern) objects(given arguments) (starlark.Value, error) {
	if err := given(); err != nil {
		return nil, err
	}
	p.run.stepper.Close()
	w, identifier := p.underBoardsRule(), identify.NewIdentifier(identify.Budget{Memory: p.run.Memory / 2})
	defer identifier.Close()
	parts, err := identifier.Objects(context.Background(), w)
	return p.run.listOf(w, parts), err
}

// listOf returns parts of a world as patterns.
func (r *run) listOf(whole sim.World, parts []board.Board) *starlark.List {
	list := make([]starlark.Value, len(parts))
	for i, cells := range parts {
		list[i] = r.patternOf(sim.World{Board: cells, Rule: whole.Rule, Generation: whole.Generation})
	}
	return starlark.NewList(list)
}

func (p *pattern) shift(given arguments) (starlark.Value, error) {
	var by board.Point
	if err := given("dx", &by.X, "dy", &by.Y); err != nil {
		return nil, err
	}
	w, err := tool.Shifted(p.world, by)
	return p.run.patternOf(w), err
}

func (p *pattern) step(given arguments) (starlark.Value, error) {
	generations := int64(1)
	if err := given("n?", &generations); err != nil {
		return nil, err
	}
	if generations < 0 {
		p.run.stepper.Close() // which frees its share of the memory
		w, err := salvo.Rewind(context.Background(), p.underBoardsRule(), -max(generations, -sim.MaxGeneration), p.run.Memory/2, nil)
		return p.run.patternOf(w), err
	}
	w, err := p.run.stepper.Advance(context.Background(), p.underBoardsRule(), generations)
	return p.run.patternOf(w), err
}

// turn goes clockwise by quarters.
func (p *pattern) turn(given arguments) (starlark.Value, error) {
	quarters := int64(1)
	if err := given("n?", &quarters); err != nil {
		return nil, err
	}
	turns := [...]board.Orientation{0, board.Clockwise, board.HalfTurn, board.Anticlockwise}
	return p.oriented(turns[(quarters%4+4)%4])
}

func mirror(o board.Orientation) func(*pattern, arguments) (starlark.Value, error) {
	return func(p *pattern, given arguments) (starlark.Value, error) {
		if err := given(); err != nil {
			return nil, err
		}
		return p.oriented(o)
	}
}

func (p *pattern) oriented(o board.Orientation) (starlark.Value, error) {
	bounds, occupied := p.world.Bounds()
	if !occupied {
		return p, nil
	}
	w, _, err := tool.Oriented(p.world, o, bounds, bounds.Min)
	return p.run.patternOf(w), err
}
