// Package plaintext finds rows of cells that are written one to a line: a picture in
// any two marks, a matrix with any separator, or a list of coordinates. It tells them
// from the prose, comments and headings around them, and leaves their meaning to
// package values. It writes pictures in . and O.
package plaintext

import (
	"bytes"
	"iter"
	"slices"
	"sync"
	"unicode/utf8"

	"vie/formats/internal/format/values"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// Found is the rows that a text seems to hold.
type Found struct {
	tally   tally
	heading *text.Line // that names the columns, in place of a tally
}

// Find looks for rows in a text.
func Find(head text.Block) (Found, bool) {
	heading, found := findHeading(head)
	if found {
		return Found{heading: &heading}, true
	}
	t, found := chooseStyle(head)
	return Found{tally: t}, found
}

// Cells returns about how many cells the rows spell out.
func (found Found) Cells() int64 { return int64(found.tally.filled) }

// IsSure reports whether the rows are surely a pattern: they are drawn on dots, or
// their columns are named.
func (found Found) IsSure() bool {
	t := found.tally
	return found.heading != nil || t.alphabet == usual && t.hasDead && t.hasAlive
}

// Read reads the pattern, or the one that is picked among several.
func (found Found) Read(f *reading.File) error {
	if found.heading != nil {
		return readBelowHeading(f, *found.heading)
	}
	if found.tally.allPairs {
		dropSizeAndCount(f)
	}
	l, g, err := pickGroup(f, layoutOf(f.Context, found.tally))
	if err != nil {
		return err
	}
	head := f.Text.Head
	block := head.From(g.first).Before(g.end)
	if l.alphabet != usual {
		block = l.withoutSizeLines(block)
	}
	rows := values.Rows{At: block.At}
	var spaces spacing
	if !l.separated {
		rows.Hint = values.Picture
		spaces, err = l.spacingOf(f, block)
		if err != nil {
			return err
		}
	}
	rows.Each = l.rows(block.Lines(), spaces)
	if !f.Text.IsWhole() {
		rows.Streamed = l.rows(f.Text.Lines(block.At), spaces)
	}
	below := sync.OnceValue(func() measures { return l.measure(block) })
	if err := takeHeadings(f, head.Before(block.At), below, &rows); err != nil {
		return err
	}
	if err := takeTheRest(f, l, block); err != nil {
		return err
	}
	if l.separated && l.alphabet == numbers && l.width > 2 && !l.allPairs && g.rows != 1 && rows.Width == 0 {
		rows = withoutColumnNumbers(f, rows)
	}
	return values.Read(f, rows)
}

// pickGroup narrows the text to one pattern, and returns its rows.
func pickGroup(f *reading.File, l layout) (layout, group, error) {
	groups, err := l.groups(f)
	isOneRow := func(g group) bool { return g.rows == 1 }
	if len(groups) > 1 && l.blank == blankSeparates && slices.ContainsFunc(groups, isOneRow) {
		// Rows that are double-spaced, or have a stray blank line, are one pattern.
		l.blank = blankIsNothing
		parted := len(groups)
		groups, err = l.groups(f)
		if err == nil && len(groups) < parted && groups[0].rows != parted {
			f.Warnf(reading.Nowhere, "a blank line between the rows is passed over")
		}
	}
	switch {
	case err != nil:
		return l, group{}, err
	case len(groups) == 0:
		return l, group{}, reading.ErrOtherFormat
	case !f.Text.IsWhole(): // a program's output, which goes on past the head
		return l, group{first: groups[0].first, end: f.Text.Head.End()}, nil
	}
	// The lines between two patterns introduce the second.
	starts := []int{f.Text.Head.At}
	for _, g := range groups[:len(groups)-1] {
		starts = append(starts, g.end+1)
	}
	index, err := f.PickPart(starts)
	return l, groups[index], err
}

// takeTheRest heeds the comments among and below the rows, and reports prose there.
func takeTheRest(f *reading.File, l layout, block text.Block) error {
	for line := range f.Text.Head.From(block.At).FilledLines() {
		isBelow := line.At >= block.End()
		switch {
		case text.IsComment(line.Text) && (isBelow || !l.isRow(line)):
			if err := takeComment(f, line); err != nil {
				return err
			}
		case isBelow && !isFrame(line.Text) && !l.isBlank(line) && !slices.Contains(f.Dropped, reading.Prose):
			f.Skip(line)
		}
	}
	return nil
}

func (l layout) isRow(line text.Line) bool {
	_, isRow := l.rowShape(line)
	return isRow
}

func takeComment(f *reading.File, line text.Line) error {
	tag, rest := text.SplitTag(line.Text)
	switch {
	case line.Text[0] == '!':
		f.LabelledComment(line.Text[1:])
	case tag == 'R' && bytes.IndexByte(rest, '/') >= 0:
		return f.SetRule(text.Line{At: line.At, Text: rest})
	case tag == 'D':
		f.LabelledComment(rest)
	default:
		f.TaggedComment(line.Text)
	}
	return nil
}

// rows yields the values of each line. A line that is no row is yielded too, for
// package values to refuse, since those after the head have not been looked at.
func (l layout) rows(lines iter.Seq[text.Line], spaces spacing) iter.Seq[values.Row] {
	return func(yield func(values.Row) bool) {
		for line := range lines {
			isBlank := l.isBlank(line)
			isSkipped := isBlank && l.blank != blankIsRow || isFrame(line.Text) || text.IsComment(line.Text) && !l.isRow(line)
			if isSkipped {
				continue
			}
			words := l.split(line.Raw)
			if spaces.areDead && !isBlank {
				drawn := unframed(line.Raw)
				words = characters(bytes.TrimRight(drawn[min(spaces.indent, len(drawn)):], " \t"), true)
				words.isDoubled = spaces.isDoubled
			}
			if l.ctx.Err() != nil || !yield(values.Row{At: line.At, Values: words.all}) {
				return
			}
		}
	}
}

// RowsOf returns lines as rows, where each line is known to be one, as are the
// strings in a list. Only their Raw is used.
func RowsOf(lines iter.Seq[text.Line]) values.Rows {
	separated, hasAdjacent, hasDeadMark := false, false, false
	for line := range lines {
		separated = separated || separatorOf(line.Raw) != ' '
		hasAdjacent = hasAdjacent || utf8.RuneCount(bytes.ReplaceAll(line.Raw, []byte(" "), nil)) > countWords(line.Raw)
		hasDeadMark = hasDeadMark || bytes.ContainsAny(line.Raw, ".0-_")
	}
	each := func(yield func(values.Row) bool) {
		for line := range lines {
			row := values.Row{At: line.At, Values: characters(line.Raw, hasAdjacent || !hasDeadMark).all}
			if separated {
				row.Values = Fields(bytes.Trim(line.Raw, "()[]"))
			}
			if !yield(row) {
				return
			}
		}
	}
	if separated {
		return values.Rows{Each: each, Hint: values.LikelyPairs}
	}
	return values.Rows{Each: each, Hint: values.Picture}
}
