package reading

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"vie/formats/internal/text"
	"vie/sim/lazy"
	"vie/sim/rule"
)

// An Embedded is the text of a file that may hold rule tables, line by line.
type Embedded struct {
	lines   []string
	offsets []int // of each line in the file
}

// Add appends a line that lies at an offset.
func (e *Embedded) Add(line []byte, at int) {
	e.lines, e.offsets = append(e.lines, string(line)), append(e.offsets, at)
}

// IsEmpty reports whether no line has been added.
func (e *Embedded) IsEmpty() bool { return len(e.lines) == 0 }

// OpensTable reports whether a line is the first of a rule table.
func OpensTable(line []byte) bool {
	return len(line) > 0 && line[0] == '@' && text.StartsWith(line, "@RULE")
}

// table returns the lines from the heading of the named table on.
func (e *Embedded) table(name string) (Embedded, bool) {
	for i, line := range e.lines {
		words := strings.Fields(line)
		if len(words) > 1 && OpensTable([]byte(words[0])) && strings.EqualFold(words[1], name) {
			return Embedded{withoutProse(e.lines[i:]), e.offsets[i:]}, true
		}
	}
	return Embedded{}, false
}

// A sentence has two words in a row, or ends in a word and a stop. A line of a table has neither.
var sentence = lazy.Regexp(`^[^#=]*(?:\pL\pL +\pL|\pL +\pL\pL|\pL[:.!?]\s*$)`)

// withoutProse blanks the sentences after the last transition or node of a table. In a
// post they lead on to the pattern.
func withoutProse(lines []string) []string {
	lines = slices.Clone(lines)
	var sentences []int // since the last line of data
	holdsData := false
	for i, line := range append(slices.Clone(lines), "@") {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '@':
			for _, index := range sentences {
				lines[index] = ""
			}
			sentences, holdsData = nil, text.StartsWith([]byte(line), "@TABLE") || text.StartsWith([]byte(line), "@TREE")
		case holdsData && !text.IsDigit(line[0]) && strings.Count(line, ",") < 4 && sentence().MatchString(line):
			sentences = append(sentences, i)
		default:
			sentences = nil
		}
	}
	return lines
}

// compileTable compiles a table that the file holds.
func (f *File) compileTable(name string, e Embedded) (rule.Rule, error) {
	r, err := rule.ParseTable(name, strings.Join(e.lines, "\n"), f.Options.Memory)
	if err == nil {
		return r, nil
	}
	at := e.offsets[0]
	fault, ok := errors.AsType[*rule.TableError](err)
	if ok {
		at, err = e.offsets[min(fault.Line, len(e.offsets))-1], fault.Cause
	}
	if errors.Is(err, rule.ErrTableTooLarge) {
		err = fmt.Errorf("%w of %s; --memory raises it", err, text.ByteSize(f.Options.Memory))
	}
	return r, f.Errorf(at, "rule %q: %w", name, err)
}

// FindRule settles the rule that NameRule began on. A table in the file itself comes
// first, and then the rules that vie knows, and then the tables of the options.
func (f *File) FindRule(embedded Embedded) error {
	own, named := f.Pattern.World.Rule, f.named
	table, isEmbedded := embedded.table(named.name)
	// These go out to Golly as tables, and come back as what they were.
	isOurs := named.err == nil && (own.Delay() > 0 || own.Family() == rule.Ant || own.Family() == rule.Marked)
	if !embedded.IsEmpty() && (!isEmbedded || own.Family() == rule.Marked) {
		f.Drop("its rule table")
	}
	if isEmbedded && !isOurs {
		return f.takeTable(func() (rule.Rule, error) { return f.compileTable(named.name, table) })
	}
	if named.err == nil && (own.Family() != rule.Tabled && !rule.YieldsToTable(named.name) || f.Options.Rule != nil) {
		return nil
	}
	return f.takeTable(func() (rule.Rule, error) {
		r, err := f.Options.Tables.Parse(named.name)
		if err != nil {
			return r, f.RefuseRule(err, named.at)
		}
		return r, nil
	})
}

// FindSavedRule is FindRule for a save, which holds its table unless that is built in.
func (f *File) FindSavedRule(table string, at int) error {
	switch {
	case table == "" && f.named.err == nil:
		return nil
	case table == "":
		return f.FindRule(Embedded{})
	}
	var e Embedded
	e.Add([]byte(table), at)
	return f.takeTable(func() (rule.Rule, error) { return f.compileTable(f.named.name, e) })
}

// takeTable makes a table the file's rule. If the options replace the rule, the table
// is not even looked for.
func (f *File) takeTable(find func() (rule.Rule, error)) error {
	if f.Options.Rule != nil {
		f.replaceTable(f.named.name)
		return nil
	}
	r, err := find()
	if err != nil {
		return err
	}
	f.Pattern.World.Rule = r
	return nil
}

// replaceTable reads the states of a table as those of the rule in the options.
func (f *File) replaceTable(name string) {
	if f.Options.Rule.Family() == rule.Tabled && f.Options.Rule.String() == name {
		f.Pattern.World.Rule = *f.Options.Rule
		return
	}
	f.Numbering = ForeignStates
	f.Drop("its own rule")
}

// ReadTableAlone reads a rule file, as an empty board under its rule.
func ReadTableAlone(f *File, start int) error {
	var e Embedded
	for line := range f.Text.Lines(start) {
		e.Add(line.Raw, line.At)
	}
	r, err := f.compileTable(strings.TrimSpace(strings.TrimSpace(e.lines[0])[len("@RULE"):]), e)
	if err != nil {
		return err
	}
	f.Pattern.World.Rule, f.HasRule = r, true
	f.Warnf(Nowhere, "this is the table of %s, and holds no cells", r)
	return nil
}
