package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"vie/editor/internal/config"
	"vie/editor/internal/widget"
)

// A where is a context in which keys have a meaning. Several can be or-ed together.
type where uint8

const (
	onBoard where = 1 << iota
	withSelection
	withPiece
	withShape
	inLibrary
	inChart
	anywhere
)

// lacking says what is missing for an action of this context.
func (w where) lacking(e *editor) error {
	switch {
	case w == withSelection && !e.selection.on:
		return fmt.Errorf("nothing is selected; %s starts a selection", e.keys.first("select"))
	case w == withPiece && e.piece == nil:
		return fmt.Errorf("no piece is floating; paste one, or take one from the library with %s", e.keys.first("library"))
	case w == withShape && e.brush.shape == noShape:
		return errors.New("no line or rectangle is being drawn")
	case w == inLibrary && !e.browser.focused:
		return fmt.Errorf("that works in the library, which %s opens", e.keys.first("library"))
	case w == inChart && !e.chart.open:
		return fmt.Errorf("that works in the chart, which %s opens", e.keys.first("chart"))
	}
	return nil
}

// An input is what comes with an action: a count from before its key, or the rest
// of its command.
type input struct {
	count    int64
	argument string
}

func (in input) times() int64 { return max(1, in.count) }

// An action is one thing that a person can do.
type action struct {
	name    string
	aliases []string // other names for the prompt
	takes   string   // its argument, in brackets if that is optional
	keys    []string
	where   where
	help    string
	changes bool // whether a locked board refuses it

	hint   string // for the hint bar
	hintIn where

	run func(*editor, input) error
}

func (a *action) needsArgument() bool { return a.takes != "" && a.takes[0] != '[' }

func (a *action) usage() string { return strings.TrimSpace(":" + a.name + " " + a.takes) }

// A section is the actions under one heading of the help.
type section struct {
	title   string
	where   where
	actions []*action
}

// A keymap is the action table with one person's bindings.
type keymap struct {
	sections []section
	all      []*action
}

// newKeymap applies what bindings it can, and returns the first mistake.
func newKeymap(bindings []config.Binding) (keymap, error) {
	k := keymap{sections: actionTable()}
	for _, s := range k.sections {
		for _, a := range s.actions {
			if a.where == 0 {
				a.where = s.where
			}
			k.all = append(k.all, a)
		}
	}
	var first error
	for i, b := range bindings {
		if err := k.bind(b, bindings[:i]); err != nil && first == nil {
			first = fmt.Errorf("%s: %w", b.Where, err)
		}
	}
	return k, first
}

func (k *keymap) bind(b config.Binding, earlier []config.Binding) error {
	bound := k.named(b.Action)
	if bound == nil {
		return fmt.Errorf("there is no action %q; the help lists their names", b.Action)
	}
	for _, key := range b.Keys {
		if !widget.IsKeyName(key) || len(key) == 1 && key >= "1" && key <= "9" {
			return fmt.Errorf("%q is not a key that can be bound; write x, Space, Ctrl-X, Shift-Up or F2", key)
		}
		for _, other := range earlier {
			if a := k.named(other.Action); a != nil && a.where == bound.where && slices.Contains(other.Keys, key) {
				return fmt.Errorf("%q is also bound to %s", key, other.Action)
			}
		}
	}
	for _, a := range k.all {
		if a.where == bound.where {
			a.keys = slices.DeleteFunc(a.keys, func(key string) bool { return slices.Contains(b.Keys, key) })
		}
	}
	bound.keys = slices.Clone(b.Keys)
	return nil
}

func (k *keymap) find(key string, in where) *action {
	for _, a := range k.all {
		if a.where == in && slices.Contains(a.keys, key) {
			return a
		}
	}
	return nil
}

func (k *keymap) named(name string) *action {
	for _, a := range k.all {
		if name != "" && (a.name == name || slices.Contains(a.aliases, name)) {
			return a
		}
	}
	return nil
}

// first returns how to ask for an action: its first key, or else its command.
func (k *keymap) first(name string) string {
	if a := k.named(name); len(a.keys) > 0 {
		return a.keys[0]
	}
	return ":" + name
}

// hints returns the hint bar of a context.
func (k *keymap) hints(in where) []widget.Hint {
	var own, borrowed []widget.Hint
	for _, a := range k.all {
		switch hint := (widget.Hint{Key: k.first(a.name), Does: a.hint}); {
		case a.hintIn&in == 0 || len(a.keys) == 0:
		case a.where == in:
			own = append(own, hint)
		default:
			borrowed = append(borrowed, hint)
		}
	}
	return append(own, borrowed...)
}
