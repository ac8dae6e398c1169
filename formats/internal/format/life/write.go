package life

import (
	"strconv"

	"vie/formats/internal/golly"
	"vie/formats/internal/output"
	"vie/formats/internal/pattern"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// Write writes a pattern as Life 1.06.
func Write(out *output.Output, p pattern.Pattern) (lost []string, err error) {
	const name = "Life 1.06"
	cells, lost := output.LiveCells(p.World, name)
	r, _ := cells.Bounds()
	digits := func(n int64) int { return len(strconv.FormatInt(n, 10)) }
	longestLine := max(digits(r.Min.X), digits(r.Max.X)) + max(digits(r.Min.Y), digits(r.Max.Y)) + len(" \n")
	if cells.Alive().Float()*float64(longestLine) > output.MaxBytes {
		return nil, output.TooLarge(cells, name)
	}
	if err := out.CheckOpensCellByCell(cells, board.Point{}, name); err != nil {
		return nil, err
	}
	out.Put("#Life 1.06\n")
	out.PutInfo(p.Info, "#D Name: ", "#D Author: ", "#D ")
	for at := range cells.Cells() {
		if out.Stopped() {
			break
		}
		line := text.AppendPoint(out.Scratch(), at, ' ')
		out.PutBytes(append(line, '\n'))
	}
	return append(lost, golly.Beyond32Bits(p.World, name)...), nil
}
