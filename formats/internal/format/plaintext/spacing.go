package plaintext

import (
	"bytes"
	"iter"

	"vie/formats/internal/format/values"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// A spacing is what the spaces in a picture stand for.
type spacing struct {
	areDead bool // else they only indent the rows, or part the cells
	indent  int  // the least of any row

	isDoubled bool // each cell is two characters wide, to look square
}

// A pictureSurvey is how spaces and blank lines occur in a picture.
type pictureSurvey struct {
	indent      int
	uneven      bool // some rows are indented more
	hasSpace    bool // between the cells of a row
	spaceAt     int
	hasAdjacent bool // some cells have no space between them
	hasDead     bool
	hasDeadRow  bool
	hasBlankRow bool
}

func (l layout) surveyPicture(block text.Block) (s pictureSurvey) {
	s.indent = -1
	for line := range block.Lines() {
		shape, isRow := l.rowShape(line)
		if !isRow {
			s.hasBlankRow = s.hasBlankRow || len(line.Text) == 0
			continue
		}
		drawn := unframed(line.Raw)
		indent, cells := text.SkipSpace(drawn, 0), bytes.TrimSpace(drawn)
		if s.indent < 0 {
			s.indent = indent
		}
		s.uneven, s.indent = s.uneven || indent != s.indent, min(s.indent, indent)
		words := 1
		if bytes.ContainsAny(cells, " \t") {
			words = countWords(cells)
		}
		if words > 1 && !s.hasSpace {
			s.hasSpace, s.spaceAt = true, line.At
		}
		s.hasAdjacent = s.hasAdjacent || shape.width > words
		s.hasDead, s.hasDeadRow = s.hasDead || shape.hasDead, s.hasDeadRow || !shape.hasAlive
	}
	s.indent = max(s.indent, 0)
	return s
}

func countWords(line []byte) (count int) {
	for range bytes.FieldsSeq(line) {
		count++
	}
	return count
}

// spacingOf decides what the spaces in a picture mean: dead cells if it has no
// mark for those, and else nothing.
func (l layout) spacingOf(f *reading.File, block text.Block) (spacing, error) {
	s := l.surveyPicture(block)
	// O and X with a space after each are two marks, not live cells far apart.
	hasDeadMark := s.hasDead || !s.hasAdjacent && !s.uneven && l.hasTwoMarks(block)
	switch {
	case hasDeadMark && s.hasSpace && s.hasAdjacent:
		return spacing{}, f.Errorf(s.spaceAt, "a row has a space in it, which may or may not be a dead cell; remove it or write a dot")
	case hasDeadMark && s.uneven:
		f.Warnf(reading.Nowhere, "the rows are indented unevenly, and the indentation is ignored")
	case !hasDeadMark && (s.uneven || s.hasSpace):
		f.Warnf(reading.Nowhere, "the picture has no dots, so its spaces are read as dead cells")
	}
	// Only plaintext files, in O or *, are known to leave their dead rows blank.
	isPlaintextFile := bytes.ContainsAny(block.Bytes, "O*")
	if s.hasBlankRow && (s.hasDeadRow || !isPlaintextFile) && l.blank == blankIsRow {
		f.Warnf(reading.Nowhere, "a blank line between the rows is read as a row of dead cells, not as the start of another pattern")
	}
	spaces := spacing{areDead: !hasDeadMark, indent: s.indent}
	switch {
	case isPlaintextFile || !seemsDoubled(l.rows(block.Lines(), spaces)):
	case spaces.areDead && bytes.ContainsRune(block.Bytes, '█'):
		f.Warnf(reading.Nowhere, "every mark comes twice, so two characters are read as one cell")
		spaces.isDoubled = true
	default:
		f.Warnf(reading.Nowhere, "every mark comes twice, and each is read as a cell of its own")
	}
	return spaces, nil
}

// seemsDoubled reports whether a picture's marks all come in pairs. Where its rows do
// too, it is made of blocks.
func seemsDoubled(rows iter.Seq[values.Row]) bool {
	const leastRows = 3
	var above []byte
	count, rowsArePaired := 0, true
	for row := range rows {
		var halved, previous []byte
		isSecond := false
		for mark := range row.Values {
			if isSecond && !bytes.Equal(mark, previous) {
				return false
			}
			if isSecond {
				halved = append(append(halved, mark...), ' ')
			}
			previous, isSecond = mark, !isSecond
		}
		if isSecond {
			return false
		}
		isFilled := len(bytes.Trim(halved, ". ")) > 0
		if isFilled {
			rowsArePaired = rowsArePaired && (count%2 == 0 || bytes.Equal(halved, above))
			above, count = halved, count+1
		}
	}
	return count >= leastRows && !rowsArePaired
}

func (l layout) hasTwoMarks(block text.Block) bool {
	return values.SurveyOf(values.Rows{Each: l.rows(block.Lines(), spacing{})}).Marks() == 2
}
