package action

import (
	"fmt"
	"strings"

	"vie/editor/internal/workspace"
	"vie/sim/board"
)

// An Argument is a typed value that follows an action's name. It prints as it would be
// typed, so that any invocation can be written down and read back.
type Argument interface{ String() string }

// An Invocation is one use of an action.
type Invocation struct {
	Name     Name
	Argument Argument // nil if there is none
	Count    int64    // typed before a key; 0 if none was
}

// Invoke returns the invocation of an action with no argument.
func Invoke(name Name) Invocation { return Invocation{Name: name} }

// With returns the invocation with an argument.
func (i Invocation) With(argument Argument) Invocation {
	i.Argument = argument
	return i
}

// String spells the invocation as it would be typed after the colon.
func (i Invocation) String() string {
	if i.Argument == nil {
		return string(i.Name)
	}
	return string(i.Name) + " " + i.Argument.String()
}

// splitCommand separates an action's name from the rest of a line.
func splitCommand(line string) (name Name, rest string, hasRest bool) {
	first, rest, hasRest := strings.Cut(strings.TrimLeft(line, " :"), " ")
	if first != "" && strings.ContainsAny(first[:1], "0123456789+-") { // as :12 goes to a line in vim
		return Goto, first, true
	}
	return Name(first), strings.TrimSpace(rest), hasRest
}

// Parse reads a line as it is typed after the colon. The name must be exact.
func (t *Table) Parse(line string) (Invocation, error) {
	name, text, _ := splitCommand(line)
	a := t.Named(name)
	switch {
	case a == nil:
		return Invocation{}, fmt.Errorf("there is no action %q; the help lists their names", name)
	case text == "":
		return Invoke(a.Name), nil
	case !a.TakesArgument():
		return Invocation{}, fmt.Errorf(":%s takes nothing after it", a.Name)
	}
	argument, err := a.Do.parse(text)
	if err != nil {
		return Invocation{}, fmt.Errorf("%s: %w", a.Usage(), err)
	}
	return Invoke(a.Name).With(argument), nil
}

// A Body is an action's code, with what it takes. The functions below make one.
type Body struct {
	usage    string
	optional bool
	counts   bool // whether a count before its key stands for its argument
	parse    func(string) (Argument, error)
	complete completer
	run      func(*Call, Argument) (Result, error)
}

// A completer returns the arguments that begin with a prefix.
type completer func(w *workspace.Workspace, prefix string) []string

// A parameter is how one type of argument is read.
type parameter[T Argument] struct {
	usage    string
	parse    func(string) (T, error)
	complete completer
}

// plain is the body of an action that takes nothing.
func plain(run func(*Call) (Result, error)) Body {
	return Body{optional: true, run: func(c *Call, _ Argument) (Result, error) { return run(c) }}
}

// needing is the body of an action that must have an argument. Without one, its key
// opens the prompt to ask for it.
func needing[T Argument](p parameter[T], run func(*Call, T) (Result, error)) Body {
	return Body{
		usage: p.usage, complete: p.complete,
		parse: func(text string) (Argument, error) { return p.parse(text) },
		run: func(c *Call, argument Argument) (Result, error) {
			typed, fits := argument.(T)
			if !fits {
				return Result{}, fmt.Errorf("%s was expected, and not %v", p.usage, argument)
			}
			return run(c, typed)
		},
	}
}

// either is the body of an action that does one thing alone, and another with an argument.
func either[T Argument](alone func(*Call) (Result, error), p parameter[T], with func(*Call, T) (Result, error)) Body {
	body := needing(p, with)
	runWith := body.run
	body.optional = true
	body.run = func(c *Call, argument Argument) (Result, error) {
		if argument == nil {
			return alone(c)
		}
		return runWith(c, argument)
	}
	return body
}

// counted is the body of an action that is done so many times: once, or as often as a
// count or an argument says. It gets that number times a factor.
func counted(run func(*Call, int64) (Result, error), factor int64) Body {
	times := func(c *Call, n Number) (Result, error) {
		return run(c, min(int64(n), board.Limit/max(factor, -factor))*factor)
	}
	once := func(c *Call) (Result, error) { return times(c, 1) }
	return byCount(either(once, positiveParameter, times))
}

// byCount lets a count before the action's key stand for its Number.
func byCount(body Body) Body {
	body.counts = true
	return body
}
