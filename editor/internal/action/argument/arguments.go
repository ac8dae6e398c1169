package argument

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/sim/board"
	"vie/sim/lazy"
)

// The arguments that several actions share. Others are beside their action.

// A Number is a whole number.
type Number int64

func (n Number) String() string { return strconv.FormatInt(int64(n), 10) }

// NumberFrom reads a Number that is at least so much.
func NumberFrom(least int64) Parameter[Number] {
	return Parameter[Number]{Usage: "N", Parse: func(text string) (Number, error) {
		n, err := words.ParseInt(text)
		if err == nil && n < least {
			err = fmt.Errorf("%s is not a whole number from %d up", text, least)
		}
		return Number(n), err
	}}
}

var Positive = NumberFrom(1)

// A Point is a cell, or a distance.
type Point board.Point

func (p Point) String() string { return words.Point(board.Point(p)) }

var AnyPoint = Parameter[Point]{Usage: "X,Y", Parse: func(text string) (Point, error) {
	p, err := words.ParsePoint(text)
	return Point(p), err
}}

// Text is the rest of the line, as it is.
type Text string

func (t Text) String() string { return string(t) }

func AnyText(usage string) Parameter[Text] {
	return Parameter[Text]{Usage: usage, Parse: func(text string) (Text, error) { return Text(text), nil }}
}

// OneOf reads one of a few words, in any case.
func OneOf(usage string, choices []string) Parameter[Text] {
	return Parameter[Text]{
		Usage: usage,
		Parse: func(text string) (Text, error) {
			if !slices.Contains(choices, strings.ToLower(text)) {
				return "", fmt.Errorf("%q is not one of %s", text, strings.Join(choices, ", "))
			}
			return Text(strings.ToLower(text)), nil
		},
		Complete: CompleteFrom(choices),
	}
}

func CompleteFrom(choices []string) Completer {
	return func(_ *workspace.Workspace, prefix string) []string { return WithPrefix(choices, prefix) }
}

func WithPrefix(choices []string, prefix string) []string {
	return slices.DeleteFunc(slices.Clone(choices), func(choice string) bool {
		return !strings.HasPrefix(strings.ToLower(choice), strings.ToLower(prefix))
	})
}

// A Path names a file or, where a SOURCE is wanted, also a library entry or an apgcode.
type Path string

func (p Path) String() string {
	if !strings.ContainsAny(string(p), " \"'\\=") {
		return string(p)
	}
	return "'" + strings.ReplaceAll(string(p), "'", `'\''`) + "'"
}

// shellEscape matches what a shell, or a terminal on which a file is dropped, puts a
// backslash before. Any other backslash is left alone, since Windows paths have them.
var shellEscape = lazy.Regexp(`\\([ ()\[\]{}'"&;!#*?,=$|<>])`)

// ParsePath reads a path as it is, in quotes, or with backslashes before its spaces.
func ParsePath(text string) Path {
	inner, quoted := between(text, "'")
	if quoted {
		return Path(strings.ReplaceAll(inner, `'\''`, "'"))
	}
	inner, quoted = between(text, `"`)
	if quoted {
		return Path(strings.ReplaceAll(inner, `\"`, `"`))
	}
	return Path(shellEscape().ReplaceAllString(text, "$1"))
}

// between returns what is inside a pair of quotes, and whether there is such a pair.
func between(text, quote string) (string, bool) {
	inner, opened := strings.CutPrefix(text, quote)
	inner, closed := strings.CutSuffix(inner, quote)
	return inner, opened && closed
}

func AnyPath(usage string, complete Completer) Parameter[Path] {
	return Parameter[Path]{Usage: usage, Complete: complete, Parse: func(text string) (Path, error) {
		path := ParsePath(text)
		if path == "" {
			return "", fmt.Errorf("%s names nothing", text)
		}
		return path, nil
	}}
}

var (
	File   = AnyPath("FILE", CompleteFile)
	Source = AnyPath("SOURCE", CompleteSource)
)

func CompleteFile(w *workspace.Workspace, prefix string) []string {
	return w.Folder.Complete(string(ParsePath(strings.TrimLeft(prefix, `'"`))))
}

func CompleteSource(w *workspace.Workspace, prefix string) []string {
	if prefix == "" {
		return CompleteFile(w, prefix)
	}
	return append(CompleteFile(w, prefix), WithPrefix(w.Catalogue.IDs(), prefix)...)
}
