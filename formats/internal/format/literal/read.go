// Package literal finds a board in another program's JSON, or in a literal of Python,
// JavaScript or their like, which it first respells as JSON. The board may lie under any
// key, beside any others, in one of the shapes that shapes.go lists. What its values mean
// is left to package matrix.
package literal

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/input/source"
	"vie/formats/internal/text"
	"vie/sim/lazy"
	"vie/sim/rule"
)

var jsonStart = lazy.Regexp(`^(?:\{\s*(?:["'}]|$)|\[\s*(?:\[\s*(?:[-\d\]"]|true|false|null|$)|\{\s*(?:"|$)|"|$))`)

// OpensJSON reports whether a line is the start of JSON.
func OpensJSON(line []byte) bool {
	return (line[0] == '{' || line[0] == '[') && jsonStart().Match(text.Start(line))
}

// Found is the boards that a text seems to hold.
type Found struct {
	document
	boards []candidate
	passed *candidate
}

// Bytes returns how much of the text the literals take.
func (found Found) Bytes() int { return found.bytes }

// Find looks for boards in the head of a file. It also succeeds where a literal is damaged,
// or has only dead cells, for Read to say so.
func Find(f *reading.File) (Found, bool) {
	found := Found{document: documentOf(f.Context, f.Text.Head)}
	if found.fault != nil {
		return found, true
	}
	s, whole := finder{ctx: f.Context}, &scope{}
	for _, g := range found.groups {
		start := text.SkipSpace(found.json, g.from)
		v := value{at: f.Text.Head.At + start, spelled: bytes.TrimSpace(found.json[start:g.to])}
		if !s.search(v, place{key: g.name, start: g.first.At, scope: whole, isDead: isDeadKey(g.name), hasTuple: g.hasTuple}) && !v.isObject() {
			found.prose = append(found.prose, g.first)
		}
	}
	found.boards, found.passed = choose(s.found, f.Options.Reading.Width)
	return found, len(found.boards) > 0 || found.passed != nil
}

// Read reads the board, or the one that is picked among several. A string that holds a
// whole file goes to readText.
func (found Found) Read(f *reading.File, readText func(*reading.File) error) error {
	if found.fault != nil {
		return f.Errorf(found.faultAt, "the JSON or list is damaged: %w", found.fault)
	}
	for _, line := range found.comments {
		if line.Text[0] == '#' {
			f.TaggedComment(line.Text)
		}
	}
	slices.SortFunc(found.prose, func(a, b text.Line) int { return a.At - b.At })
	headings, prose := found.headings()
	var skipped []text.Line
	for _, line := range prose {
		if len(found.boards) == 1 { // among several, a heading could be any one's
			if isHeading, err := f.Heading(line); err != nil {
				return err
			} else if isHeading {
				continue
			}
		}
		skipped = append(skipped, line)
	}
	f.SkipAll(skipped)
	f.Text = f.Text.Rewritten(found.json)
	if len(found.boards) == 0 {
		return f.Errorf(found.passed.at, "no pattern found: the only cells are under %q, and a list of dead cells does not say which are alive", excerpt(found.passed.key))
	}
	marks := found.sharedMarks()
	return f.Choose(found.titles(), func(f *reading.File, index int) error {
		c := found.boards[index]
		if found.passed != nil {
			f.Warnf(found.passed.at, "the cells are read from %q, and not from %q", excerpt(cmp.Or(c.key, "the list")), excerpt(found.passed.key))
		}
		if digits, _, isHeaded := reading.GenerationHeading([]byte(cmp.Or(headings[index], c.key))); isHeaded {
			if err := f.SetGeneration(digits, c.at); err != nil {
				return err
			}
		}
		if err := c.scope.apply(f); err != nil {
			return err
		}
		if c.shape == wholeFile {
			return c.readFile(f, readText)
		}
		return c.read(f, marks)
	})
}

// headings returns for each board the line like "Generation 5" that stands above it, if there
// is one, and then the rest of the prose.
func (found Found) headings() (ofBoards []string, others []text.Line) {
	ofBoards = make([]string, len(found.boards))
	next := 0
	for _, line := range found.prose {
		for next < len(found.boards) && found.boards[next].start <= line.At {
			next++
		}
		if _, _, isHeading := reading.GenerationHeading(line.Text); isHeading && next < len(found.boards) && ofBoards[next] == "" {
			ofBoards[next] = string(line.Text)
		} else {
			others = append(others, line)
		}
	}
	return ofBoards, others
}

func excerpt(key string) string { return text.OneLine(text.Excerpt([]byte(key))) }

// sharedMarks returns the marks of several boards that are the generations of one run.
func (found Found) sharedMarks() *matrix.Marks {
	first := found.boards[0]
	differs := func(c candidate) bool { return c.key != first.key || c.shape != first.shape }
	if len(found.boards) < 2 || first.shape != rows && first.shape != drawing || slices.ContainsFunc(found.boards, differs) {
		return nil
	}
	return matrix.MarksOf(func(yield func(matrix.Row) bool) {
		for _, c := range found.boards {
			c.shape.sheet(c.value).Rows(yield)
		}
	})
}

func (c candidate) readFile(f *reading.File, readText func(*reading.File) error) error {
	if err := c.scope.applyEdges(f); err != nil {
		return err
	}
	f.Drop("the JSON around the pattern")
	f.Text = source.Of(text.Block{Bytes: []byte(strings.NewReplacer("\r", "", "\x00", " ").Replace(c.text()))})
	err := readText(f)
	f.Note = cmp.Or(f.Note, "a pattern in a string") + c.remark()
	return err
}

func (c candidate) remark() string {
	if c.key == "" {
		return ""
	}
	return fmt.Sprintf(", under %q", excerpt(c.key))
}

func (c candidate) read(f *reading.File, marks *matrix.Marks) error {
	if c.shape == records && f.Options.Reading.As == "" && c.all(isLineOfRecords) && c.all(isInPixels) {
		return f.Errorf(c.at, "the cells' x and y seem to be pixels; save their rows and columns, or give --as coordinates")
	}
	sheet, letters := c.shape.sheet(c.value), matrix.Letters(c.key)
	sheet.Marks, sheet.Remark, sheet.Likely, sheet.InJSON = marks, c.remark(), reading.Matrix, true
	if c.hasTuple || containsAny(letters, "live living vivant point coord") {
		sheet.Likely = reading.Coordinates
	}
	if c.shape == flat {
		sheet.IsFlat, sheet.Width = true, c.scope.size().Width
	}
	if err := matrix.Read(f, sheet); err != nil {
		return err
	}
	if f.Format == string(reading.Coordinates) && sheet.Names == nil && c.key != "" && !isBoardKey(c.key) && !c.hasTuple && f.Options.Reading.As == "" {
		f.Doubtf(c.at, "the pairs under %q are read as live cells, though the key does not say so; --as coordinates confirms it", excerpt(c.key))
	}
	if err := c.scope.applyEdges(f); err != nil {
		return err
	}
	if w := f.Pattern.World; f.HasRule {
		f.Note += ", with the rule " + w.Rule.String()
	}
	if g := f.Pattern.World.Grid; g.Topology() != rule.Infinite {
		f.Note += ", on " + g.String()
	}
	return nil
}

func (found Found) titles() (titles []string) {
	names := map[*value]int{}
	for _, c := range found.boards {
		names[c.scope.get(nameKey)]++
	}
	for i, c := range found.boards {
		title := fmt.Sprint("list ", i+1)
		switch name := c.scope.get(nameKey); {
		case name != nil && names[name] == 1:
			title = excerpt(name.text())
		case c.key != "":
			title += ", under " + excerpt(c.key)
		}
		titles = append(titles, title)
	}
	return titles
}
