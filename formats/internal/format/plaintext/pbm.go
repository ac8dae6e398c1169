package plaintext

import (
	"bytes"
	"strings"

	"vie/formats/internal/format/matrix"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// OpensPBM reports whether a line is the first of a plain PBM or PGM picture.
func OpensPBM(line []byte) bool { return string(line) == "P1" || string(line) == "P2" }

// ReadPBM reads a PBM. After its size, the bits run on from line to line.
func ReadPBM(f *reading.File, start int) error {
	magic := f.Text.Head.LineAt(start)
	if string(magic.Text) == "P2" {
		return f.Errorf(start, "this is a PGM picture in greys, which vie does not read; save it as a plain PBM")
	}
	if err := f.Text.LoadAll(); err != nil {
		return err
	}
	body := f.Text.Head.From(magic.End())
	var numbers []int64
	for line := range body.FilledLines() {
		if len(numbers) >= 2 {
			break
		}
		if body = body.From(line.End()); isSize(line.Text) {
			numbers = append(numbers, numbersIn(line.Text)...)
		} else if line.Text[0] != '#' {
			return reading.ErrOtherFormat
		}
	}
	if len(numbers) < 2 || numbers[0] == 0 {
		return reading.ErrOtherFormat
	}
	err := matrix.Read(f, matrix.Sheet{Width: numbers[0], Rows: func(yield func(matrix.Row) bool) {
		for line := range body.FilledLines() {
			row, _, _ := bytes.Cut(line.Text, []byte("#"))
			values := characters(strings.Join(strings.Fields(string(row)), ""), false)
			if !yield(matrix.Row{At: line.At, Values: values}) {
				return
			}
		}
	}})
	if err == nil && f.Size != nil && f.Size.Height != numbers[1] && f.Options.Reading.Width == 0 {
		return f.Errorf(start, "the picture promises %s, and has %d", text.CountedInt(int(numbers[1]), "row"), f.Size.Height)
	}
	return err
}
