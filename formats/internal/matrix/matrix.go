// Package matrix reads rows of states in other programs' JSON. It knows no other format.
package matrix

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"vie/formats/internal/golly"
	"vie/formats/internal/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// maxMatrixWidth keeps the one row that is held as numbers to 128 MiB.
const maxMatrixWidth = 1 << 24

var jsonStart = regexp.MustCompile(`^(?:\{\s*(?:["'}]|$)|\[\s*(?:\[\s*(?:[-\d\]]|true|false|$)|$))`)

// OpensJSON reports whether a line is the start of JSON.
func OpensJSON(line []byte) bool {
	return (line[0] == '{' || line[0] == '[') && jsonStart.Match(text.Start(line))
}

// Read reads the JSON that opens at start.
func Read(d *reading.File, start int) error {
	var doc struct {
		Name, Rule, Grid string
		BirthDelay       int `json:"birth_delay"`
		Data             json.RawMessage
	}
	var err error
	input := d.Text.Head.From(start).Bytes
	values := json.NewDecoder(bytes.NewReader(input))
	if input[0] == '[' {
		err = values.Decode(&doc.Data)
	} else {
		err = values.Decode(&doc)
	}
	if err != nil {
		return d.Errorf(start, "the JSON is malformed: %s", text.OneLine(err.Error()))
	}
	if doc.Data == nil {
		return d.Errorf(reading.Nowhere, `no pattern found: the JSON has neither "format": "vie" nor a matrix under "data"`)
	}
	if line, found := d.Text.Head.From(start + int(values.InputOffset())).FirstLine(); found {
		d.Skip(line)
	}
	d.Pattern.Info.Name = doc.Name
	if err := cmp.Or(d.SetRule(text.Line{At: start, Text: []byte(doc.Rule)}), d.SetDelay(doc.BirthDelay, start)); err != nil {
		return err
	}
	if doc.Grid != "" {
		if err := d.SetGrid(doc.Grid, start); err != nil {
			return err
		}
	}
	cells, size, ragged := d.Builder(), golly.Size{}, false
	err = eachRow(doc.Data, maxMatrixWidth, func(y int, row []int64) error {
		for x, state := range row {
			if state < 0 || state > 255 {
				return fmt.Errorf("%d is not a state; a matrix holds states, not coordinates", state)
			}
			d.See(uint8(state), reading.Nowhere)
			cells.Set(board.Point{X: int64(x), Y: int64(y)}, uint8(state))
		}
		ragged = ragged || y > 0 && int64(len(row)) != size.Width
		size = golly.Size{Width: max(size.Width, int64(len(row))), Height: int64(y) + 1}
		return nil
	})
	if err != nil {
		return d.Errorf(start, "the matrix: %w", err)
	}
	if ragged {
		d.Warnf(reading.Nowhere, "the rows of the matrix differ in length; the short ones end in dead cells")
	}
	if size.Width == 2 && d.TopState() > 1 {
		d.Warnf(reading.Nowhere, "the rows are read as two states each, not as the coordinates of cells")
	}
	d.Size, d.GuessDelay = &size, true
	return d.Keep(cells.Board())
}

// eachRow calls visit with each row of a valid JSON array of arrays of whole
// numbers. It holds one row at a time, where encoding/json would hold them all.
func eachRow(data []byte, widest int, visit func(index int, row []int64) error) error {
	if data[0] != '[' {
		return errors.New("it must be a list of lists of numbers")
	}
	var row []int64
	for index := 0; ; index++ {
		if data = afterComma(data[1:]); data[0] == ']' {
			return nil
		}
		var err error
		if row, data, err = cutRow(row[:0], data, widest); err == nil {
			err = visit(index, row)
		}
		if err != nil {
			return fmt.Errorf("item %d: %w", index+1, err)
		}
	}
}

func afterComma(data []byte) []byte {
	for data[0] == ',' || text.IsSpace(data[0]) {
		data = data[1:]
	}
	return data
}

// cutRow appends the numbers of an array to row. The rest starts at its bracket.
func cutRow(row []int64, data []byte, widest int) (_ []int64, rest []byte, err error) {
	if data[0] != '[' {
		return nil, nil, errors.New("it is not a list of numbers")
	}
	for data = afterComma(data[1:]); data[0] != ']'; data = afterComma(data) {
		if len(row) == widest {
			return nil, nil, fmt.Errorf("it has more than %d numbers", widest)
		}
		var n int64
		if n, data, err = cutJSONInteger(data); err != nil {
			return nil, nil, err
		}
		row = append(row, n)
	}
	return row, data, nil
}

// cutJSONInteger also takes 1.0 and true, as NumPy's arrays are saved.
func cutJSONInteger(data []byte) (n int64, rest []byte, err error) {
	n, rest, found := text.CutInteger(data)
	if found && (rest[0] == ',' || rest[0] == ']') {
		return n, rest, nil
	}
	end := bytes.IndexAny(data, ",]")
	switch word := string(bytes.TrimSpace(data[:end])); {
	case word == "true":
		return 1, data[end:], nil
	case word == "false":
		return 0, data[end:], nil
	case found && text.IsSpace(rest[0]):
		return n, rest, nil
	default:
		const exact = 1 << 53
		if f, err := strconv.ParseFloat(word, 64); err == nil && f > -exact && f < exact && f == float64(int64(f)) {
			return int64(f), data[end:], nil
		}
		return 0, nil, fmt.Errorf("%q is not a whole number", text.Excerpt([]byte(word)))
	}
}
