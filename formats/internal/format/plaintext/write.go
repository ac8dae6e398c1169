package plaintext

import (
	"bytes"
	"fmt"

	"vie/formats/internal/golly"
	"vie/formats/internal/input/source"
	"vie/formats/internal/output"
	"vie/formats/internal/pattern"
	"vie/formats/viewer"
	"vie/sim/board"
)

// Write writes a pattern as rows of . and O.
func Write(out *output.Output, p pattern.Pattern) (lost []string, err error) {
	const name = "plaintext"
	cells, lost := output.LiveCells(p.World, name)
	r, _ := cells.Bounds()
	rowBytes := float64(r.Width()) + 1
	if rowBytes*float64(r.Height()) > output.MaxBytes || rowBytes > source.HeadBytes/2 {
		return nil, output.TooLarge(cells, name)
	}
	if err := out.CheckOpensCellByCell(cells, r.Min, name); err != nil {
		return nil, err
	}
	if r.Min != (board.Point{}) {
		lost = append(lost, fmt.Sprintf("plaintext cannot hold the position, %d,%d", r.Min.X, r.Min.Y))
	}
	p.Info.Comments = viewer.FromCorner(p.Info.Comments, r.Min)
	lost = append(lost, golly.LostOfWideRows(r.Width())...)
	out.PutInfo(p.Info, "!Name: ", "!Author: ", "!")
	blank := append(bytes.Repeat([]byte("."), int(r.Width())), '\n')
	row, y := bytes.Clone(blank), r.Min.Y
	for at := range cells.Cells() {
		for ; y < at.Y; y++ {
			if out.Stopped() {
				return lost, nil
			}
			out.PutBytes(row)
			copy(row, blank)
		}
		row[at.X-r.Min.X] = 'O'
	}
	out.PutBytes(row)
	return lost, nil
}
