package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A habit is something that Python or Golly allows, and that fails here.
type habit struct {
	message string // matches Starlark's
	line    string // matches the line of the script, where the message would not tell
	advice  string
}

// The first of the habits that matches gives its advice.
var habits = []habit{
	{message: `^got (import|from),`, line: `\b(golly|glife)\b`, advice: "there is no golly module; board, put, do and the rest need no import"},
	{message: `^got (import|from),`, advice: `there is no import; load("helpers", "f") takes f from another script, and math is built in`},
	{message: `^got (try|except|finally),`, advice: "there is no try; result, error = attempt(f, x) survives a failure of f(x)"},
	{message: `^got raise,`, advice: `there is no raise; fail("why") stops the script`},
	{message: `^got `, line: `^\s*assert\b`, advice: `there is no assert; use if, and fail("why")`},
	{message: `^got class,`, advice: "there are no classes; use a dict"},
	{message: `^got (global|nonlocal),`, advice: "a function cannot assign to a variable outside it; change a list or a dict"},
	{message: `^got del,`, advice: "there is no del; use .pop"},
	{message: `^got is,`, advice: "there is no is; use == or !="},
	{message: `^got with,|^undefined: open$`, advice: `pattern("in.rle") reads a file, and do("write out.rle") writes one`},
	{message: `^got '\*\*',|^undefined: pow$`, advice: "use 1 << n for a power of two, or math.pow"},
	{message: `^got ('[,}]'|for), want ':'`, advice: "a set is written set([1, 2])"},
	{message: `^got for,`, advice: "a comprehension needs its own brackets, as in sum([x for x in xs])"},
	{message: `^got string literal,`, line: `\bf["']`, advice: `there are no f-strings; use "{} cells".format(n)`},
	{message: `does not associate with`, advice: "write a < b < c as a < b and b < c"},
	{message: `^undefined: __name__$`, advice: "call main() with no test; a script that is loaded runs whole"},
	{message: `^undefined: input$`, advice: "args has the NAME=VALUE arguments"},
	{message: `^unknown conversion %[-.\d]|^format spec features|has no \.[lr]just `, advice: `format(x, ">8") and format(x, "8.2f") make columns`},
	{message: `^list has no \.sort `, advice: "sorted(xs) gives a new list"},
	{message: `^print: unexpected keyword argument "end"`, advice: "each print is a whole line"},
	{message: `called recursively$`, advice: "use a loop, with a list of what is still to do"},
	{message: `^invalid call of non-function`, line: `\.(population|bounds)\(`, advice: ".population and .bounds take no brackets"},
	{message: `^dict has no \.(x|y|width|height) `, advice: `write it as p.bounds["x"]`},
	{message: `^pattern value is not iterable|got pattern, want iterable| in pattern$`, advice: "p.cells() is the list of its cells"},
	{message: `type pattern has no len`, advice: "p.population counts its cells"},
	{message: `pattern \+ pattern$`, advice: "a | b joins two patterns"},
	{message: `got (string|list), want pattern$`, advice: "pattern(x) makes one"},
	{message: `^put: got 3 arguments`, advice: "put(p.shift(x, y)) puts it elsewhere"},
	{message: `got float, want int$`, advice: "// divides whole numbers, and int(x) makes one"},
	{message: `got string, want int$`, advice: "int(x) makes a number of it"},
}

// explained words a script's error: its file and line, the cause, what to write instead, and
// the line of the outermost call if the error lies within a function.
func (r *run) explained(err error) error {
	if list, failed := errors.AsType[resolve.ErrorList](err); failed {
		return fmt.Errorf("%s: %s", list[0].Pos, r.advised(list[0].Pos, list[0].Msg))
	}
	if failure, failed := errors.AsType[syntax.Error](err); failed {
		return fmt.Errorf("%s: %s", failure.Pos, r.advised(failure.Pos, failure.Msg))
	}
	failure, failed := errors.AsType[*starlark.EvalError](err)
	if !failed {
		return err
	}
	calls := slices.DeleteFunc(slices.Clone(failure.CallStack), func(f starlark.CallFrame) bool { return f.Pos.Line == 0 }) // a built-in function has none
	if len(calls) == 0 {
		return err
	}
	at, caller := calls.At(0).Pos, calls[0].Pos
	message := strings.TrimPrefix(failure.Msg, "Starlark computation cancelled: ")
	if !strings.HasPrefix(message, "cannot load ") { // which ends with an error that is explained already
		message = r.advised(at, message)
	}
	if lineOf(caller) != lineOf(at) {
		message += " (called from " + lineOf(caller) + ")"
	}
	return fmt.Errorf("%s: %s", lineOf(at), message)
}

func lineOf(at syntax.Position) string { return fmt.Sprintf("%s:%d", at.Filename(), at.Line) }

// advised adds to a message what the person probably meant.
func (r *run) advised(at syntax.Position, message string) string {
	line := ""
	if lines := strings.Split(r.texts[at.Filename()], "\n"); at.Line > 0 && int(at.Line) <= len(lines) {
		line = lines[at.Line-1]
	}
	for _, h := range habits {
		if regexp.MustCompile(h.message).MatchString(message) && regexp.MustCompile(h.line).MatchString(line) {
			return message + "; " + h.advice
		}
	}
	// Starlark suggests only among the script's own names.
	if name, undefined := strings.CutPrefix(message, "undefined: "); undefined && !strings.Contains(name, " ") {
		if meant := nearest(name, slices.Concat(r.names.Keys(), starlark.Universe.Keys())); meant != "" {
			return fmt.Sprintf("%s (did you mean %s?)", message, meant)
		}
	}
	return message
}

// nearest allows one slip for every three letters. It returns "" if no name is so near.
func nearest(typed string, names []string) (best string) {
	least := len(typed)/3 + 1
	for _, name := range names {
		if slips := levenshtein.ComputeDistance(typed, name); slips < least {
			best, least = name, slips
		}
	}
	return best
}
