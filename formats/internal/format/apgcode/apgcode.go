// Package apgcode reads and writes the codes by which Catagolue names objects, such as
// xq4_153, and reads the addresses of its pages. It knows no other format.
package apgcode

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/lazy"
)

// maxLength is far longer than any code in a census.
const maxLength = 1 << 20

// A code has up to ten layers; see identify.Layers.
var codeShape = lazy.Regexp(`(?i)^x[spq]\d+_[0-9a-z]+(?:_[0-9a-z]*){0,9}$`)

// IsCode reports whether a line is spelled like an apgcode.
func IsCode(line []byte) bool {
	return text.StartsWith(line, "x") && len(line) <= maxLength && codeShape().Match(line)
}

var codeWord = lazy.Regexp(`(?i)\bx[spq]\d+_[0-9a-z][0-9a-z_]*`)

// HoldsCode reports whether a line that is no comment has a code among its words, as those
// of a census have.
func HoldsCode(line []byte) bool {
	return !text.IsComment(line) && len(line) <= maxLength && bytes.IndexByte(line, '_') >= 0 && codeWord().Match(line)
}

// Read reads the code in the line at start, under any rule that stands beside it.
func Read(f *reading.File, start int) error {
	line := f.Text.Head.LineAt(start).Text
	match := codeWord().FindIndex(line)
	code, beside := line[match[0]:match[1]], slices.Concat(line[:match[0]], []byte(" "), line[match[1]:])
	if !IsCode(code) {
		return f.Errorf(start, "apgcode %s: it has more than ten layers", text.Excerpt(code))
	}
	rule := reading.RuleBeside(beside, start)
	if err := f.SetRule(rule); err != nil {
		return err
	}
	if rule.Text != nil {
		f.Note = "an apgcode with the rule on its line, " + string(rule.Text)
	}
	readAround(f, start)
	if beside = bytes.Trim(beside, " \t,;\""); len(beside) > 0 {
		f.Comment(beside)
	}
	return readCode(f, code)
}

// statesByLayers returns what the layers of a cell stand for, which depends on the rule. The
// first two mean the same under all.
func statesByLayers(f *reading.File) map[uint]uint8 {
	r := f.Pattern.World.Rule
	if target, err := f.Target(); err == nil && (!f.HasRule || f.Numbering == reading.ForeignStates) {
		r = target
	}
	states := map[uint]uint8{1: 1, 2: 2}
	for state := 2; state < r.States(); state++ {
		states[identify.Layers(r, uint8(state))] = uint8(state)
	}
	return states
}

func readCode(f *reading.File, spelled []byte) error {
	code := string(bytes.ToLower(spelled))
	parts := strings.Split(code, "_")
	prefix, layers := parts[0], parts[1:]
	layersOfCell := map[board.Point]uint{}
	for i, layer := range layers {
		if err := readStrips(layer, func(p board.Point) { layersOfCell[p] |= 1 << i }); err != nil {
			return f.Errorf(reading.Nowhere, "apgcode %s: %w", text.Excerpt([]byte(code)), err)
		}
	}
	cells, states := f.Builder(), statesByLayers(f)
	for at, marked := range layersOfCell {
		state, isState := states[marked]
		if !isState {
			return f.Errorf(reading.Nowhere, "apgcode %s: its layers give a cell a state that the rule lacks; give the --rule or --birth-delay that it is meant for", text.Excerpt([]byte(code)))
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
	var prose []text.Line
	for line := range f.Text.Head.FilledLines() {
		if text.IsComment(line.Text) {
			f.TaggedComment(line.Text)
		} else if line.At != start {
			prose = append(prose, line)
		}
	}
	f.SkipAll(prose)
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
