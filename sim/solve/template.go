package solve

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"vie/sim"
	"vie/sim/board"
)

// A Template is a picture of generation 0, in which each cell of a box is alive, dead or unknown.
type Template struct {
	Box     board.Rect
	Alive   board.Board
	Unknown board.Board
}

// MaxTemplateCells is more than a few gigabytes can solve, and keeps a template's picture small.
const MaxTemplateCells = 512 * 512

// CheckFit fails if the template is too large, or does not lie on a world's grid.
func (t Template) CheckFit(w sim.World) error {
	switch {
	case t.Box.Area().Float() > MaxTemplateCells:
		return fmt.Errorf("a box of %dx%d is too large to solve; take a smaller one", t.Box.Width(), t.Box.Height())
	case !w.Extent().Covers(t.Box):
		return fmt.Errorf("a box of %dx%d does not fit on the grid here", t.Box.Width(), t.Box.Height())
	}
	return nil
}

// The marks of a picture. The first of each kind is the one that is written.
const (
	aliveMarks  = "oO*"
	deadMarks   = "."
	unknownMark = '?'
)

// IsTemplate reports whether a text is a picture with an unknown cell, and nothing else but comments.
// A row that is mostly marks counts, so that ParseTemplate can point out a slip in it.
func IsTemplate(text string) bool {
	hasUnknown := false
	for line := range strings.Lines(text) {
		row := strings.TrimSpace(line)
		if isComment(row) {
			continue
		}
		marks := 0
		for _, mark := range aliveMarks + deadMarks + string(unknownMark) {
			marks += strings.Count(row, string(mark))
		}
		if row != "" && 2*marks <= utf8.RuneCountInString(row) {
			return false
		}
		hasUnknown = hasUnknown || strings.ContainsRune(row, unknownMark)
	}
	return hasUnknown
}

func isComment(row string) bool { return strings.HasPrefix(row, "!") || strings.HasPrefix(row, "#") }

// ParseTemplate reads a picture, and puts its corner at 0,0. A line that starts with ! or # is a
// comment. Space around a row does not count, and nor do blank lines around the picture.
func ParseTemplate(text string) (Template, error) {
	var alive, unknown board.Builder
	var width, y int64
	number, ended := 0, false
	for line := range strings.Lines(text) {
		number++
		row := []rune(strings.TrimSpace(line))
		switch {
		case len(row) == 0:
			ended = y > 0
			continue
		case isComment(string(row)):
			continue
		case ended:
			return Template{}, fmt.Errorf("line %d: a blank line comes before this row; write a row of dead cells as dots", number)
		}
		for x, mark := range row {
			at := board.Point{X: int64(x), Y: y}
			switch {
			case mark == unknownMark:
				unknown.Set(at, 1)
			case strings.ContainsRune(aliveMarks, mark):
				alive.Set(at, 1)
			case !strings.ContainsRune(deadMarks, mark):
				return Template{}, fmt.Errorf("line %d: %q is no cell of a template, which has o for alive, . for dead and ? for unknown", number, mark)
			}
		}
		if y > 0 && int64(len(row)) != width {
			return Template{}, fmt.Errorf("line %d: this row has %d cells and the first has %d; fill it with . for dead or ? for unknown", number, len(row), width)
		}
		width, y = int64(len(row)), y+1
	}
	if y == 0 {
		return Template{}, errors.New("the template has no rows")
	}
	t := Template{Box: board.Rect{Max: board.Point{X: width - 1, Y: y - 1}}}
	var aliveErr, unknownErr error
	t.Alive, aliveErr = alive.Board()
	t.Unknown, unknownErr = unknown.Board()
	return t, errors.Join(aliveErr, unknownErr)
}

// String returns the picture, with a line for each row. A nascent cell has no mark, and so is unknown.
func (t Template) String() string {
	var picture strings.Builder
	for y := t.Box.Min.Y; y <= t.Box.Max.Y; y++ {
		for x := t.Box.Min.X; x <= t.Box.Max.X; x++ {
			switch at := (board.Point{X: x, Y: y}); {
			case t.Unknown.Get(at) != 0 || t.Alive.Get(at) > 1:
				picture.WriteByte(unknownMark)
			case t.Alive.Get(at) != 0:
				picture.WriteByte(aliveMarks[0])
			default:
				picture.WriteByte(deadMarks[0])
			}
		}
		picture.WriteByte('\n')
	}
	return picture.String()
}

// Equal reports whether two templates have the same box and the same cells.
func (t Template) Equal(other Template) bool {
	return t.Box == other.Box && t.Alive.Equal(other.Alive) && t.Unknown.Equal(other.Unknown)
}

// MovedTo returns the template with its top-left corner on a cell. It may fail with board.ErrRange.
func (t Template) MovedTo(corner board.Point) (Template, error) {
	by := corner.Sub(t.Box.Min)
	alive, err := t.Alive.Shift(by)
	if err != nil {
		return t, err
	}
	unknown, err := t.Unknown.Shift(by)
	return Template{t.Box.Shift(by), alive, unknown}, err
}
