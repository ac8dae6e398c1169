package formats

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"vie/sim/board"
)

// maxMatrixWidth keeps the one row that is held as numbers to 128 MiB.
const maxMatrixWidth = 1 << 24

func (d *decoder) readMatrix(doc document) error {
	d.report.Format = Matrix
	d.pattern.Info.Name = doc.Name
	if err := d.jsonRule(doc); err != nil {
		return err
	}
	cells, size, ragged := d.builder(), frame{}, false
	err := eachRow(doc.Data, maxMatrixWidth, func(y int, row []int64) error {
		for x, state := range row {
			if state < 0 || state > 255 {
				return fmt.Errorf("%d is not a state; a matrix holds states, not coordinates", state)
			}
			d.see(uint8(state), nowhere)
			cells.Set(board.Point{X: int64(x), Y: int64(y)}, uint8(state))
		}
		ragged = ragged || y > 0 && int64(len(row)) != size.width
		size = frame{max(size.width, int64(len(row))), int64(y) + 1}
		return nil
	})
	if err != nil {
		return d.errorf(d.keyAt("data"), "the matrix: %w", err)
	}
	if ragged {
		d.warnf(nowhere, "the rows of the matrix differ in length; the short ones end in dead cells")
	}
	if size.width == 2 && d.top > 1 {
		d.warnf(nowhere, "the rows are read as two states each, not as the coordinates of cells")
	}
	d.frame, d.guessDelay = &size, true
	return d.keep(cells.Board())
}

// eachRow calls visit with each row of a valid JSON array of arrays of whole
// numbers. It holds one row at a time, where encoding/json would hold them all.
func eachRow(text []byte, widest int, visit func(index int, row []int64) error) error {
	if text[0] != '[' {
		return errors.New("it must be a list of lists of numbers")
	}
	var row []int64
	for index := 0; ; index++ {
		if text = afterComma(text[1:]); text[0] == ']' {
			return nil
		}
		var err error
		if row, text, err = cutRow(row[:0], text, widest); err == nil {
			err = visit(index, row)
		}
		if err != nil {
			return fmt.Errorf("item %d: %w", index+1, err)
		}
	}
}

func afterComma(text []byte) []byte {
	for text[0] == ',' || isSpace(text[0]) {
		text = text[1:]
	}
	return text
}

// cutRow appends the numbers of an array to row. The rest starts at its bracket.
func cutRow(row []int64, text []byte, widest int) (_ []int64, rest []byte, err error) {
	if text[0] != '[' {
		return nil, nil, errors.New("it is not a list of numbers")
	}
	for text = afterComma(text[1:]); text[0] != ']'; text = afterComma(text) {
		if len(row) == widest {
			return nil, nil, fmt.Errorf("it has more than %d numbers", widest)
		}
		var n int64
		if n, text, err = cutJSONInteger(text); err != nil {
			return nil, nil, err
		}
		row = append(row, n)
	}
	return row, text, nil
}

// cutJSONInteger also takes 1.0 and true, as NumPy's arrays are saved.
func cutJSONInteger(text []byte) (n int64, rest []byte, err error) {
	n, rest, found := cutInteger(text)
	if found && (rest[0] == ',' || rest[0] == ']') {
		return n, rest, nil
	}
	end := bytes.IndexAny(text, ",]")
	switch word := string(bytes.TrimSpace(text[:end])); {
	case word == "true":
		return 1, text[end:], nil
	case word == "false":
		return 0, text[end:], nil
	case found && isSpace(rest[0]):
		return n, rest, nil
	default:
		const exact = 1 << 53
		if f, err := strconv.ParseFloat(word, 64); err == nil && f > -exact && f < exact && f == float64(int64(f)) {
			return int64(f), text[end:], nil
		}
		return 0, nil, fmt.Errorf("%q is not a whole number", excerpt([]byte(word)))
	}
}
