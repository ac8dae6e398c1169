package formats

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"vie/sim/board"
)

// maxApgcode is far longer than any code in a census.
const maxApgcode = 1 << 20

// An apgcode has a layer for the live cells, and up to eight for the bits of the
// higher states, as a board.Layer does.
var apgcodeShape = regexp.MustCompile(`(?i)^x[spq]\d+_[0-9a-z]+(?:_[0-9a-z]*){0,8}$`)

// IsApgcode reports whether s is spelled like an apgcode, such as xq4_153.
// Decode reads one.
func IsApgcode(s string) bool { return isApgcodeLine([]byte(s)) }

func isApgcodeLine(line []byte) bool {
	return startsWith(line, "x") && len(line) <= maxApgcode && apgcodeShape.Match(line)
}

func (d *decoder) readApgcode(start int) error {
	code := string(bytes.ToLower(lineAt(d.text, start).text))
	parts := strings.Split(code, "_")
	layers := map[board.Point]uint{}
	for i, layer := range parts[1:] {
		if err := readStrips(layer, func(p board.Point) { layers[p] |= 1 << i }); err != nil {
			return d.errorf(nowhere, "apgcode %s: %w", excerpt([]byte(code)), err)
		}
	}
	cells := d.builder()
	for at, marked := range layers {
		if marked > 1 && marked&1 != 0 || marked>>1 > 254 {
			return d.errorf(nowhere, "apgcode %s: its layers give a cell a state that no rule has", excerpt([]byte(code)))
		}
		d.see(uint8(marked>>1+1), nowhere)
		cells.Set(at, uint8(marked>>1+1))
	}
	if claimed, _, _ := cutInteger([]byte(parts[0][2:])); code[1] == 's' && len(parts) == 2 && claimed != int64(len(layers)) {
		d.warnf(nowhere, "the apgcode promises %d cells but holds %d, so it may be cut short", claimed, len(layers))
	}
	d.readAroundApgcode(start)
	d.pattern.Info.Name = code
	err := d.keep(cells.Board())
	d.frameCells()
	return err
}

func (d *decoder) readAroundApgcode(start int) {
	for l := range filledLines(d.text, 0) {
		if isComment(l.text) {
			d.tagged(l.text)
		} else if l.at != start {
			d.warnOfSkipped(l)
			return
		}
	}
}

// readStrips calls mark for each cell of one layer.
func readStrips(layer string, mark func(board.Point)) error {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	var at board.Point
	for i := 0; i < len(layer); i++ {
		switch c := layer[i]; c {
		case 'w', 'x':
			at.X += int64(c-'w') + 2
		case 'y':
			if i++; i == len(layer) {
				return errors.New("it ends in the middle of a gap")
			}
			at.X += 4 + int64(strings.IndexByte(digits, layer[i]))
		case 'z':
			at = board.Point{Y: at.Y + 5}
		default:
			for row := range int64(5) {
				if strings.IndexByte(digits, c)>>row&1 != 0 {
					mark(at.Add(board.Point{Y: row}))
				}
			}
			at.X++
		}
	}
	return nil
}
