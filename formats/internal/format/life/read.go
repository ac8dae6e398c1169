// Package life reads Life 1.05, which draws blocks of rows, and reads and writes
// Life 1.06, which lists coordinates. It knows no other format.
package life

import (
	"bytes"

	"vie/formats/internal/format/plaintext"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// version105 is the format of a file that turns out to have rows in it.
const version105 = "life105"

// Opens reports whether a line shows that a file is Life 1.05 or 1.06.
func Opens(line []byte) bool {
	if line[0] != '#' {
		return false
	}
	version, found := text.CutWord(line, "#Life")
	if found {
		return text.StartsWith(version, "1.0")
	}
	_, found = blockCorner(line)
	return found
}

// blockCorner reads the #P line that starts a block of Life 1.05.
func blockCorner(line []byte) (board.Point, bool) {
	rest, found := text.CutWord(line, "#P")
	if !found || len(rest) == 0 {
		return board.Point{}, found
	}
	return text.ParsePoint(rest)
}

// A reader reads both versions, since files often carry the header of the other.
type reader struct {
	file    *reading.File
	cells   *board.Builder
	next    board.Point // where the next row of a block starts
	inBlock bool
	hasData bool
	rule    text.Line
	prose   *text.Line // it is an error if cells follow
}

// Read reads a file that shows its format in the line at start.
func Read(f *reading.File, start int) error {
	r := reader{file: f, cells: f.Builder()}
	for line := range f.Text.Lines(0) {
		var err error
		switch {
		case text.IsComment(line.Text):
			err = r.directive(line)
		case len(line.Text) == 0:
			if r.inBlock {
				r.next.Y++
			}
		case line.End() <= start:
			f.Drop(reading.Prose)
		default:
			err = r.data(line)
		}
		if err != nil {
			return err
		}
		if r.cells.Err() != nil {
			break
		}
	}
	if r.prose != nil {
		f.Skip(*r.prose)
	}
	if err := f.SetRule(r.rule); err != nil {
		return err
	}
	return f.Keep(r.cells.Board())
}

func (r *reader) directive(line text.Line) error {
	tag, rest := text.SplitTag(line.Text)
	corner, opensBlock := blockCorner(line.Text)
	switch {
	case line.Text[0] == '!':
		r.file.LabelledComment(line.Text[1:])
	case opensBlock && board.Plane().Contains(corner):
		r.next, r.inBlock = corner, true
	case opensBlock || tag == 'P':
		return r.file.Errorf(line.At, "%q: #P takes two whole numbers within ±2^62", text.Excerpt(line.Text))
	case text.StartsWith(line.Text, "#Life") && Opens(line.Text), tag == 'E' && len(rest) == 0:
	case tag == 'B' && r.file.Pattern.Info.Name == "":
		r.file.Pattern.Info.Name = string(rest)
	case tag == 'N' && len(rest) == 0:
		r.file.HasRule = true
	case tag == 'R' && len(rest) > 0:
		r.rule = text.Line{At: line.At, Text: bytes.Clone(rest)}
	case tag == 'D' || tag == 'C':
		r.file.LabelledComment(rest)
	default:
		r.file.TaggedComment(line.Text)
	}
	return nil
}

func (r *reader) data(line text.Line) error {
	at, isPair := text.ParsePoint(line.Text)
	switch {
	case !isPair && !isRow(line.Text):
		return r.keepProse(line)
	case r.prose != nil && r.hasData:
		return r.notCells(*r.prose)
	case isPair:
		r.cells.Set(at, 1)
	default:
		r.row(line.Text)
	}
	if r.prose != nil {
		r.file.Skip(*r.prose)
	}
	r.hasData, r.prose = true, nil
	return nil
}

func isRow(line []byte) bool { return len(bytes.Trim(line, ".*Oo")) == 0 }

// keepProse remembers a line that holds no cells, unless it seems meant to.
func (r *reader) keepProse(line text.Line) error {
	_, _, startsWithNumber := text.CutInteger(line.Text)
	if startsWithNumber || plaintext.ResemblesRow(line.Text) {
		return r.notCells(line)
	}
	if r.prose == nil {
		r.prose = line.Clone()
	}
	return nil
}

func (r *reader) notCells(line text.Line) error {
	return r.file.Errorf(line.At, "%q is neither a pair of coordinates nor a row of . and *", text.Excerpt(line.Text))
}

func (r *reader) row(marks []byte) {
	for x, c := range marks {
		if c != '.' {
			r.cells.Set(r.next.Add(board.Point{X: int64(x)}), 1)
		}
	}
	r.next.Y++
	r.inBlock, r.file.Format = true, version105
}
