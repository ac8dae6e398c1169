// Package dblife reads the files of David Bell's dblife: comments after !, then a row
// to a line in . and O, each of which may have a count. It knows no other format.
package dblife

import (
	"bytes"

	"vie/formats/internal/format/plaintext"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
	"vie/sim/lazy"
)

// A line of commands, such as 5k10h@!, moves dblife's cursor. It has no cells.
var commands = lazy.Regexp(`^(?:\d*[hjklyubn])+@!?$|^@!$`)

func isCommands(line []byte) bool {
	return len(line) < text.MaxStart && bytes.IndexByte(line, '@') >= 0 && commands().Match(line)
}

// rowHas reports whether a line is a row, and if so whether it has a count above 1.
func rowHas(line []byte) (isRow, hasCount bool) {
	for i, c := range line {
		startsCount := text.IsDigit(c) && (i == 0 || !text.IsDigit(line[i-1]))
		switch {
		case startsCount && c == '0', !text.IsDigit(c) && c != '.' && c != 'O':
			return false, false
		case text.IsDigit(c) && (c > '1' || !startsCount):
			hasCount = true
		}
	}
	return len(line) == 0 || !text.IsDigit(line[len(line)-1]), hasCount
}

// Shows reports whether a line shows that a file is dblife's. One with neither
// counts nor commands is a plain picture.
func Shows(line []byte) bool {
	if bytes.ContainsAny(line, "123456789") {
		isRow, hasCount := rowHas(line)
		if isRow && hasCount && bytes.IndexByte(line, 'O') >= 0 {
			return true
		}
	}
	return isCommands(line)
}

// Read reads the whole file. As in Golly, a line of commands counts as a row.
func Read(f *reading.File, _ int) error {
	cells := f.Builder()
	var y int64
	var prose *text.Line // it is an error if rows stand on both sides of it
	proseFollowsRows := false
	for line := range f.Text.Lines(0) {
		isRow, _ := rowHas(line.Text)
		switch {
		case len(line.Text) == 0:
			y += min(y, 1)
		case line.Text[0] == '!':
			f.LabelledComment(line.Text[1:])
		case line.Text[0] == '#':
			f.TaggedComment(line.Text)
		case isCommands(line.Text):
			y++
		case isRow && proseFollowsRows:
			return notARow(f, *prose)
		case isRow:
			if err := readRow(cells, line.Text, y); err != nil {
				return f.BoardError(err)
			}
			y++
		case plaintext.ResemblesRow(line.Text):
			return notARow(f, line)
		case prose == nil || y > 0 && !proseFollowsRows:
			prose, proseFollowsRows = line.Clone(), y > 0
			f.Skip(line)
		}
	}
	err := f.Keep(cells.Board())
	f.SizeByCells()
	return err
}

func notARow(f *reading.File, line text.Line) error {
	return f.Errorf(line.At, "%q is not a row of dblife, such as 3.2O.O", text.Excerpt(line.Text))
}

func readRow(cells *board.Builder, row []byte, y int64) error {
	var x, count int64
	for _, c := range row {
		if text.IsDigit(c) {
			count = text.AppendDigit(count, c)
			continue
		}
		length := max(count, 1)
		if length-1 > board.Limit-x {
			return board.ErrRange
		}
		if c == 'O' {
			cells.Run(board.Run{Start: board.Point{X: x, Y: y}, Length: length, State: 1})
		}
		x, count = x+length, 0
	}
	return cells.Err()
}
