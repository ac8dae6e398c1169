// Package rulefile reads the text of a .rule file, which defines a rule by a table
// of transitions or by a decision tree, and may name and colour its states. It also
// holds the tables that are built in. It opens no file, and knows nothing of boards.
package rulefile

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"vie/sim/internal/ruledef/known"
	"vie/sim/internal/ruledef/tree"
)

// A Definition is a compiled table. There is one for each name and text, so
// definitions compare by their addresses. Nothing changes it.
type Definition struct {
	Name    string
	Text    string // the whole file, as Golly would have it spelled; empty for a table that is built in
	Tree    *tree.Tree
	Names   []string // of each state, or empty where the file gives none
	Colours []uint32 // of each state, as 0xRRGGBB

	symmetries sync.Map // what IsSymmetric has found
}

// IsSymmetric is that of the Tree, and remembers its answers.
func (d *Definition) IsSymmetric(image [9]tree.Place) bool {
	answer, known := d.symmetries.Load(image)
	if !known {
		answer = d.Tree.IsSymmetric(image)
		d.symmetries.Store(image, answer)
	}
	return answer == true
}

// An Error is a fault in one line of the text.
type Error struct {
	Line  int // from 1
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }
func (e *Error) Unwrap() error { return e.Cause }

// errNoTable reports a text that has neither a table nor a tree.
var errNoTable = errors.New("it has no @TABLE or @TREE section")

// A line is one that is not blank, without its comment.
type line struct {
	number int
	text   string
}

func (l line) errorf(format string, args ...any) error {
	return &Error{l.number, fmt.Errorf(format, args...)}
}

// A section is the lines after a heading such as @TABLE.
type section struct {
	heading line
	lines   []line
}

func (s section) is(title string) bool {
	return strings.EqualFold(strings.Fields(s.heading.text)[0], title)
}

// sections takes the text apart, as far as the start of any second rule. A text with
// no heading, as the older .table and .tree files are, is given the one that suits it.
func sections(text string) (all []section, bare bool) {
	var before []line
	for i, raw := range strings.Split(text, "\n") {
		content, _, _ := strings.Cut(raw, "#")
		l := line{i + 1, strings.TrimSpace(content)}
		switch {
		case l.text == "":
		case len(all) > 0 && all[0].is("@RULE") && (section{heading: l}).is("@RULE"):
			return all, false
		case l.text[0] == '@':
			all = append(all, section{heading: l})
		case len(all) == 0:
			before = append(before, l)
		default:
			all[len(all)-1].lines = append(all[len(all)-1].lines, l)
		}
	}
	if len(before) == 0 || len(all) > 0 && all[0].is("@RULE") {
		return all, false
	}
	heading := line{before[0].number, "@TABLE"}
	if strings.HasPrefix(before[0].text, "num_") {
		heading.text = "@TREE"
	}
	return append([]section{{heading, before}}, all...), true
}

// Parse compiles the text of a table within a memory limit. The rule is called what
// its @RULE line says, or else by the given name.
func Parse(name, text string, memory int64) (*Definition, error) {
	text = plain(text)
	all, bare := sections(text)
	if len(all) == 0 {
		return nil, errNoTable
	}
	words := strings.Fields(all[0].heading.text)
	switch {
	case bare:
		text = "@RULE " + name + "\n\n" + all[0].heading.text + "\n" + text
	case !all[0].is("@RULE"):
		text = "@RULE " + name + "\n\n" + text
	case len(words) == 1:
		return nil, all[0].heading.errorf("@RULE must be followed by the rule's name")
	default:
		name = words[1]
		text = strings.SplitAfterN(text, "\n", all[0].heading.number)[all[0].heading.number-1]
	}
	if err := checkName(name); err != nil {
		return nil, &Error{all[0].heading.number, err}
	}
	text = strict(strings.TrimSpace(text) + "\n")
	if earlier := compiled.Find(text); earlier != nil {
		return earlier, nil
	}
	d := &Definition{Name: name, Text: text}
	if err := d.compile(all, memory); err != nil {
		return nil, err
	}
	return compiled.Keep(text, d), nil
}

// plain returns text as UTF-8 with \n line ends and no control characters, so that it
// can be written into any file.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r == '\n' || r == '\t':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || r == '\ufeff':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// checkName makes sure that a name can stand in a pattern's header and name a file.
func checkName(name string) error {
	const longest = 200
	unfit := func(r rune) bool {
		return r == ' ' || !unicode.IsGraphic(r) || strings.ContainsRune("\ufffd\\:=!$#\"';", r)
	}
	if name == "" || len(name) > longest || strings.ContainsFunc(name, unfit) {
		return fmt.Errorf("%.40q cannot be the name of a rule: use letters, digits, - and _", name)
	}
	return nil
}

func (d *Definition) compile(all []section, memory int64) (err error) {
	for _, s := range all {
		switch {
		case d.Tree != nil:
			continue
		case s.is("@TABLE"):
			d.Tree, err = readTable(s, memory)
		case s.is("@TREE"):
			d.Tree, err = readTree(s)
		}
		if err != nil {
			return err
		}
		if d.Tree != nil && d.Tree.Next([9]uint8{}) != 0 {
			return s.heading.errorf("an empty cell among empty cells must stay empty, or all space would fill at once")
		}
	}
	if d.Tree == nil {
		return errNoTable
	}
	d.readStyle(all)
	return nil
}

// compiled holds the definitions that are in use.
var compiled known.Set[Definition]
