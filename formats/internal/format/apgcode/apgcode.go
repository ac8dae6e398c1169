// Package apgcode reads the codes by which Catagolue names objects, such as xq4_153,
// and the addresses of its pages. It knows no other format.
package apgcode

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
)

// maxLength is far longer than any code in a census.
const maxLength = 1 << 20

// A code has a layer for the live cells, and up to eight for the bits of the
// higher states, as a board.Layer does.
var codeShape = regexp.MustCompile(`(?i)^x[spq]\d+_[0-9a-z]+(?:_[0-9a-z]*){0,8}$`)

// IsCode reports whether a line is spelled like an apgcode.
func IsCode(line []byte) bool {
	return text.StartsWith(line, "x") && len(line) <= maxLength && codeShape.Match(line)
}

// Read reads the code in the line at start.
func Read(f *reading.File, start int) error {
	if err := readCode(f, f.Text.Head.LineAt(start).Text, stateOfLayers); err != nil {
		return err
	}
	name := f.Pattern.Info.Name
	readAround(f, start)
	f.Pattern.Info.Name = name
	return nil
}

// stateOfLayers reads the layers of a cell as vie writes them.
func stateOfLayers(layers uint) (uint8, bool) {
	return uint8(layers>>1 + 1), layers == 1 || layers&1 == 0 && layers>>1 < 255
}

func readCode(f *reading.File, spelled []byte, stateOf func(layers uint) (uint8, bool)) error {
	code := string(bytes.ToLower(spelled))
	parts := strings.Split(code, "_")
	prefix, layers := parts[0], parts[1:]
	layersOfCell := map[board.Point]uint{}
	for i, layer := range layers {
		if err := readStrips(layer, func(p board.Point) { layersOfCell[p] |= 1 << i }); err != nil {
			return f.Errorf(reading.Nowhere, "apgcode %s: %w", text.Excerpt([]byte(code)), err)
		}
	}
	cells := f.Builder()
	for at, marked := range layersOfCell {
		state, isState := stateOf(marked)
		if !isState {
			return f.Errorf(reading.Nowhere, "apgcode %s: its layers give a cell a state that no rule has", text.Excerpt([]byte(code)))
		}
		f.See(state, reading.Nowhere)
		cells.Set(at, state)
	}
	claimed, _, _ := text.CutInteger([]byte(prefix[2:]))
	isStillLife := prefix[1] == 's' && len(layers) == 1
	if isStillLife && claimed != int64(len(layersOfCell)) {
		f.Warnf(reading.Nowhere, "the apgcode promises %d cells but holds %d, so it may be cut short", claimed, len(layersOfCell))
	}
	f.Pattern.Info.Name = code
	err := f.Keep(cells.Board())
	f.SizeByCells()
	return err
}

// readAround takes the comments beside a code, and warns of anything else.
func readAround(f *reading.File, start int) {
	for line := range f.Text.FilledLines(0) {
		if text.IsComment(line.Text) {
			f.TaggedComment(line.Text)
		} else if line.At != start {
			f.Skip(line)
			return
		}
	}
}

// readStrips calls mark for each cell of one layer.
func readStrips(layer string, mark func(board.Point)) error {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	var at board.Point
	for i := 0; i < len(layer); i++ {
		c := layer[i]
		switch c {
		case 'w', 'x':
			at.X += int64(c-'w') + 2
		case 'y':
			i++
			if i == len(layer) {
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
