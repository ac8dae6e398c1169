package action

import (
	"fmt"
	"strings"

	"vie/editor/internal/action/argument"
	"vie/sim/board"
)

// An Invocation is one use of an action.
type Invocation struct {
	Name     Name
	Argument argument.Value // nil if there is none
	Count    int64          // typed before a key; 0 if none was
}

// Invoke returns the invocation of an action with no argument.
func Invoke(name Name) Invocation { return Invocation{Name: name} }

// With returns the invocation with an argument.
func (i Invocation) With(value argument.Value) Invocation {
	i.Argument = value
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
func (t *Table) splitCommand(line string) (name Name, rest string, hasRest bool) {
	first, rest, hasRest := strings.Cut(strings.TrimLeft(line, " :"), " ")
	if first != "" && strings.ContainsAny(first[:1], "0123456789+-") { // as :12 goes to a line in vim
		return t.withRole(TakesBareNumber), first, true
	}
	return Name(first), strings.TrimSpace(rest), hasRest
}

// Parse reads a line as it is typed after the colon. The name must be exact.
func (t *Table) Parse(line string) (Invocation, error) {
	name, text, _ := t.splitCommand(line)
	a := t.Named(name)
	switch {
	case a == nil:
		return Invocation{}, fmt.Errorf("there is no action %q; the help lists their names", name)
	case text == "":
		return Invoke(a.Name), nil
	case !a.TakesArgument():
		return Invocation{}, fmt.Errorf(":%s takes nothing after it", a.Name)
	}
	value, err := a.Do.parse(text)
	if err != nil {
		return Invocation{}, fmt.Errorf("%s: %w", a.Usage(), err)
	}
	return Invoke(a.Name).With(value), nil
}

// A Body is an action's code, with what it takes. The functions below make one.
type Body struct {
	usage    string
	optional bool
	counted  func(int64) argument.Value // the argument that a count before its key stands for; may be nil
	parse    func(string) (argument.Value, error)
	complete argument.Completer
	run      func(*Call, argument.Value) (Result, error)
}

// Plain is the body of an action that takes nothing.
func Plain(run func(*Call) (Result, error)) Body {
	return Body{optional: true, run: func(c *Call, _ argument.Value) (Result, error) { return run(c) }}
}

// Needing is the body of an action that must have an argument. Without one, its key
// opens the prompt to ask for it.
func Needing[T argument.Value](p argument.Parameter[T], run func(*Call, T) (Result, error)) Body {
	return Body{
		usage: p.Usage, complete: p.Complete,
		parse: func(text string) (argument.Value, error) { return p.Parse(text) },
		run: func(c *Call, value argument.Value) (Result, error) {
			typed, fits := value.(T)
			if !fits {
				return Result{}, fmt.Errorf("%s was expected, and not %v", p.Usage, value)
			}
			return run(c, typed)
		},
	}
}

// Either is the body of an action that does one thing alone, and another with an argument.
func Either[T argument.Value](alone func(*Call) (Result, error), p argument.Parameter[T], with func(*Call, T) (Result, error)) Body {
	body := Needing(p, with)
	runWith := body.run
	body.optional = true
	body.run = func(c *Call, value argument.Value) (Result, error) {
		if value == nil {
			return alone(c)
		}
		return runWith(c, value)
	}
	return body
}

// Counted is the body of an action that is done so many times: once, or as often as a
// count or an argument says. It gets that number times a factor.
func Counted(run func(*Call, int64) (Result, error), factor int64) Body {
	times := func(c *Call, n argument.Number) (Result, error) {
		return run(c, min(int64(n), board.Limit/max(factor, -factor))*factor)
	}
	once := func(c *Call) (Result, error) { return times(c, 1) }
	return ByCount(Either(once, argument.Positive, times))
}

// ByCount lets a count before the action's key stand for its Number.
func ByCount(body Body) Body {
	return body.CountedAs(func(count int64) argument.Value { return argument.Number(count) })
}

// CountedAs lets a count before the action's key stand for some other argument.
func (b Body) CountedAs(value func(count int64) argument.Value) Body {
	b.counted = value
	return b
}
