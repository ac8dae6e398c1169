package formats

import (
	"bufio"
	"bytes"
	"strconv"

	"vie/sim/board"
)

// parsePoint reads two whole numbers, with spaces or a comma between them.
func parsePoint(text []byte) (board.Point, bool) {
	x, rest, hasX := cutInteger(text)
	after := bytes.TrimLeft(rest, " \t,;")
	y, end, hasY := cutInteger(after)
	return board.Point{X: x, Y: y}, hasX && hasY && len(after) < len(rest) && len(end) == 0
}

func opensLife(line []byte) bool {
	if line[0] != '#' {
		_, found := parsePoint(line)
		return found
	}
	if version, found := cutWord(line, "#Life"); found {
		return startsWith(version, "1.0")
	}
	_, found := blockCorner(line)
	return found
}

// blockCorner reads the #P line that starts a block of Life 1.05.
func blockCorner(line []byte) (board.Point, bool) {
	rest, found := cutWord(line, "#P")
	if !found || len(rest) == 0 {
		return board.Point{}, found
	}
	return parsePoint(rest)
}

// A lifeReader reads both Life 1.05 and Life 1.06, since files often carry the
// header of the other.
type lifeReader struct {
	*decoder
	cells   *board.Builder
	next    board.Point // where the next row of a block starts
	inBlock bool
	hasData bool
	rule    line
	prose   *line // it is an error if cells follow
}

func (d *decoder) readLife(start int) error {
	r := lifeReader{decoder: d, cells: d.builder()}
	headed := d.text[start] == '#'
	for l := range lines(d.text, 0) {
		var err error
		switch {
		case isComment(l.text):
			err = r.directive(l)
		case len(l.text) == 0:
			if r.inBlock {
				r.next.Y++
			}
		case l.end() <= start:
			if !headed && len(d.report.Warnings) == 0 {
				d.warnOfSkipped(l)
			}
		default:
			err = r.data(l)
		}
		if err != nil {
			return err
		}
	}
	if r.prose != nil {
		d.warnOfSkipped(*r.prose)
	}
	if err := d.setRule(r.rule); err != nil {
		return err
	}
	if err := d.keep(r.cells.Board()); err != nil || headed {
		return err
	}
	return r.checkBarePairs(start)
}

// checkBarePairs refuses numbers that could as well be a picture, or stand in one.
func (r *lifeReader) checkBarePairs(start int) error {
	bounds, _ := r.pattern.World.Board.Bounds()
	if r.report.Format == Life105 || board.Span(board.Point{}, board.Point{X: 1, Y: 1}).Covers(bounds) {
		return r.errorf(start, "these numbers may or may not be coordinates; if they are, start the file with #Life 1.06")
	}
	return nil
}

func (r *lifeReader) directive(l line) error {
	tag, rest := splitTag(l.text)
	corner, opensBlock := blockCorner(l.text)
	switch {
	case l.text[0] == '!':
		r.labelled(l.text[1:])
	case opensBlock && board.Plane().Contains(corner):
		r.next, r.inBlock = corner, true
	case opensBlock || tag == 'P':
		return r.errorf(l.at, "%q: #P takes two whole numbers within ±2^62", excerpt(l.text))
	case startsWith(l.text, "#Life") && opensLife(l.text):
	case tag == 'N' && len(rest) == 0:
		r.report.HasRule = true
	case tag == 'R' && len(rest) > 0:
		r.rule = line{at: l.at, text: rest}
	case tag == 'D' || tag == 'C':
		r.labelled(rest)
	default:
		r.tagged(l.text)
	}
	return nil
}

func (r *lifeReader) data(l line) error {
	at, isPair := parsePoint(l.text)
	isRow := !isPair && len(bytes.Trim(l.text, ".*Oo")) == 0
	switch {
	case !isPair && !isRow:
		if _, _, numeric := cutInteger(l.text); numeric || resemblesRow(l.text) {
			return r.notCells(l)
		}
		if r.prose == nil {
			r.prose = &line{l.at, l.raw, l.text}
		}
		return nil
	case r.prose != nil && r.hasData:
		return r.notCells(*r.prose)
	case isPair:
		r.cells.Set(at, 1)
	default:
		r.row(l.text)
	}
	if r.prose != nil {
		r.warnOfSkipped(*r.prose)
	}
	r.hasData, r.prose = true, nil
	return nil
}

func (r *lifeReader) notCells(l line) error {
	return r.errorf(l.at, "%q is neither a pair of coordinates nor a row of . and *", excerpt(l.text))
}

func (r *lifeReader) row(text []byte) {
	for x, c := range text {
		if c != '.' {
			r.cells.Set(r.next.Add(board.Point{X: int64(x)}), 1)
		}
	}
	r.next.Y++
	r.inBlock, r.report.Format = true, Life105
}

func writeLife106(out *bufio.Writer, p Pattern) ([]string, error) {
	cells, lost := liveCells(p.World, "Life 1.06")
	r, _ := cells.Bounds()
	longest := max(len(appendPair(nil, r.Min, ' ')), len(appendPair(nil, r.Max, ' '))) + 1
	if cells.Alive().Float()*float64(longest) > maxFileBytes {
		return nil, tooLarge(cells, "Life 1.06")
	}
	put(out, "#Life 1.06\n")
	writeInfo(out, p.Info, "#D Name: ", "#D Author: ", "#D ")
	for at := range cells.Cells() {
		putBytes(out, append(appendPair(out.AvailableBuffer(), at, ' '), '\n'))
	}
	return lost, nil
}

func appendPair(text []byte, p board.Point, between byte) []byte {
	return strconv.AppendInt(append(strconv.AppendInt(text, p.X, 10), between), p.Y, 10)
}
