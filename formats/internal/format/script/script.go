// Package script recognises the source of a program, so that the runs or the list in
// it are not taken for the pattern that it builds. It runs nothing.
package script

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/lazy"
)

// languages has, for each, the lines that only its programs have.
var languages = []struct {
	name       string
	extensions []string
	code       func() *regexp.Regexp
}{
	{"Lua", []string{".lua"}, lazy.Regexp(`^(?:local (?:function \w+\(|\w+(?:, ?\w+)* ?=)|\w+ ?= ?golly\(\)|require ?\(?["'])`)},
	{"Python", []string{".py", ".star"}, lazy.Regexp(`^(?:import [\w.]+(?:, ?[\w.]+)*(?: as \w+)?$|from [\w.]+ import [\w*(]|def \w+\(.*\):$)`)},
	{"Perl", []string{".pl"}, lazy.Regexp(`^(?:use (?:strict|warnings);|my [$@%]\w+ ?=|g_\w+\()`)},
	{"Lua or Python", []string{".lua", ".py"}, lazy.Regexp(`^(?:g|golly)\.[a-z]+\(`)},
	{"JavaScript or Lua", []string{".js", ".lua"}, lazy.Regexp(`^function \w+ ?\(.*\)\s*\{?$`)},
}

// languageOf returns the language of which a line is code, or -1.
func languageOf(line []byte) int {
	if !text.IsLetter(line[0]) || !bytes.ContainsAny(text.Start(line), " (=") {
		return -1
	}
	for i, language := range languages {
		if language.code().Match(text.Start(line)) {
			return i
		}
	}
	return -1
}

// IsCode reports whether a line can only be part of a program.
func IsCode(line []byte) bool { return languageOf(line) >= 0 }

// Refuse fails for the line of code at start.
func Refuse(f *reading.File, start int) error {
	language := languages[languageOf(f.Text.Head.LineAt(start).Text)]
	return f.Errorf(start, "this is a %s script, not a pattern; run it in its own program, such as Golly, and save the result", language.name)
}

// Opens finds a script that may have a whole pattern file in a string, and returns the
// offset of its first code. Unlike a post that quotes some code beside a pattern, it
// starts with code or a program's comment, or has a script's name.
func Opens(head text.Block, name string) (start int, isScript bool) {
	extension := strings.ToLower(path.Ext(name))
	first, _ := head.FirstLine()
	expectsCode := text.StartsWith(first.Text, "--[[") // a comment of many lines in Lua
	for _, language := range languages {
		expectsCode = expectsCode || slices.Contains(language.extensions, extension)
	}
	for line := range head.FilledLines() {
		isRemark := line.Text[0] == '#' || text.StartsWith(line.Text, "--") || text.StartsWith(line.Text, "//")
		switch {
		case IsCode(line.Text):
			return line.At, true
		case !isRemark && !expectsCode:
			return 0, false
		}
	}
	return 0, false
}
