package plaintext

import (
	"bytes"
	"context"
	"regexp"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// What a blank line between two rows means.
type blankMeaning uint8

const (
	blankIsRow     blankMeaning = iota // of dead cells, which need not be written
	blankSeparates                     // two patterns
	blankIsNothing
)

// A layout says which lines of a text are the rows of its patterns.
type layout struct {
	tally
	blank blankMeaning
	ctx   context.Context // once it is done, no line is a row
}

func layoutOf(ctx context.Context, t tally) layout {
	hasDots := t.alphabet == usual && !t.separated || t.marks[0] == "." || t.marks[1] == "."
	switch {
	case t.allPairs && !t.hasGap:
		return layout{t, blankIsNothing, ctx}
	case hasDots || t.hasGap || !t.separated && !t.hasDead:
		return layout{t, blankIsRow, ctx}
	}
	return layout{t, blankSeparates, ctx}
}

// A group is the rows of one pattern.
type group struct {
	first, end int // the offsets between which they lie
	rows       int
	hasAlive   bool
}

// rowShape reports whether a line is a row.
func (l layout) rowShape(line text.Line) (rowShape, bool) {
	if l.ctx.Err() != nil {
		return rowShape{}, false
	}
	shape, isRow := l.shapeOf(line)
	// Without empty cells, one value is a title or a count, and none is a blank line.
	if l.separated && !l.hasGap && (shape.width < 2 || shape.filled == 0) {
		return shape, false
	}
	return shape, isRow
}

// isBlank reports whether a line that is no row holds nothing but separators, or the sides of a frame.
func (l layout) isBlank(line text.Line) bool {
	return len(bytes.TrimSpace(unframed(line.Raw))) == 0 || l.separated && isOnlySeparators(line.Text)
}

func isOnlySeparators(line []byte) bool { return len(bytes.Trim(line, separators+" \t")) == 0 }

// groups finds the patterns in a text. Prose or a comment between rows parts them.
func (l layout) groups(f *reading.File) ([]group, error) {
	var groups []group
	parted := true
	for line := range f.Text.Head.Lines() {
		shape, isRow := l.rowShape(line)
		switch {
		case isRow:
			if parted && len(groups) < reading.MaxChoices {
				groups = append(groups, group{first: line.At})
			}
			g := &groups[len(groups)-1]
			g.end, g.rows, g.hasAlive = line.End(), g.rows+1, g.hasAlive || shape.hasAlive
			parted = false
		case isFrame(line.Text):
		case l.isBlank(line):
			parted = parted || l.blank == blankSeparates
		case l.isWrongRow(line, !parted):
			return nil, l.wrongRow(f, line)
		case text.IsComment(line.Text) && l.allPairs:
		default:
			parted = true
		}
	}
	return l.withoutStrays(f.Text.Head, groups), nil
}

// isWrongRow reports whether a line that is no row seems meant as one.
func (l layout) isWrongRow(line text.Line, followsRow bool) bool {
	_, isSize := sizeIn(line.Text)
	isWord := text.IsLetter(line.Text[0]) && !bytes.ContainsAny(line.Text, ".,;*") && bytes.ContainsFunc(line.Text, isStrangeLowerCase)
	switch {
	case line.Text[0] == '!':
		return false
	case l.separated && line.Text[0] == '#' && !bytes.HasPrefix(line.Text, []byte("# ")): // such as #DIV/0!
	case !followsRow && (line.Text[0] == '#' || isSize || isWord || isTitle(line.Text)):
		return false
	case l.allPairs && followsRow && (text.IsDigit(line.Text[0]) || endsInCoordinate.Match(text.Start(line.Text))):
		return true
	}
	return l.isNearMiss(line)
}

var endsInCoordinate = regexp.MustCompile(`^[^\s#]+[,;\t]\s*-?\d+$`)

func isStrangeLowerCase(r rune) bool { return 'a' <= r && r <= 'z' && r != 'o' && r != 'x' }

// isTitle finds a word such as "Box", most of whose letters could be cells.
func isTitle(line []byte) bool {
	return len(line) > 2 && text.IsLetter(line[0]) && !bytes.ContainsAny(line[:1], "OoXx") && len(bytes.Trim(line[1:], "ox:")) == 0
}

func (l layout) wrongRow(f *reading.File, line text.Line) error {
	advice := "write its cells as those of the other rows"
	switch {
	case l.allPairs:
		advice = "give two whole numbers"
	case l.alphabet == numbers:
		advice = "write its cells as whole numbers"
	case l.alphabet == usual && !l.separated:
		advice = "draw them with . and O"
	}
	return f.Errorf(line.At, "%q is not a row of cells; %s", text.Excerpt(line.Text), advice)
}

// withoutStrays leaves out the groups that are no patterns: a size that stands apart,
// dots in prose, and the empty row above a title.
func (l layout) withoutStrays(head text.Block, groups []group) (kept []group) {
	for i, g := range groups {
		_, isSize := sizeIn(head.LineAt(g.first).Text)
		isSize = isSize && g.rows == 1 && i+1 < len(groups) && groups[i+1].rows > 1
		isStrayRow := !g.hasAlive && g.rows == 1 && (!l.separated || l.hasGap)
		if !isSize && !isStrayRow {
			kept = append(kept, g)
		}
	}
	if len(kept) == 0 {
		return groups
	}
	return kept
}
