// Package mcell reads the files of MCell, which vie does not write. It knows no
// other format.
package mcell

import (
	"bytes"
	"fmt"

	"vie/formats/internal/format/runs"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
	"vie/sim/rule"
)

// Opens reports whether a line shows that a file is MCell's.
func Opens(line []byte) bool {
	return line[0] == '#' && (text.StartsWith(line, "#MCell") || bytes.HasPrefix(line, []byte("#GAME ")))
}

// keywords holds the value of the first line with each keyword.
type keywords map[string]text.Line

// Read reads the whole file.
func Read(f *reading.File, _ int) error {
	if isAboveRLE(f.Text.Head) {
		return reading.ErrOtherFormat
	}
	fields := keywords{}
	cells := runs.NewReader(f, board.Point{}, runs.MCellPrefix)
	for l := range f.Text.FilledLines(0) {
		keyword, value := cutKeyword(l.Text)
		switch keyword {
		case "#L":
			fields[keyword] = text.Line{}
			if _, _, err := cells.Read(text.Block{At: l.At, Bytes: l.Raw}.From(l.At + len(keyword))); err != nil {
				return err
			}
		case "#D":
			f.LabelledComment(value)
		case "#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP":
			_, known := fields[keyword]
			if !known {
				fields[keyword] = *(text.Line{At: l.At, Raw: value}).Clone()
			}
		default:
			_, begun := fields["#L"]
			if begun && runs.Resembles(l.Text) {
				return f.Errorf(l.At, "the runs %q have no #L before them", text.Excerpt(l.Text))
			}
		}
	}
	_, found := fields["#L"]
	if !found {
		return f.Errorf(reading.Nowhere, "no pattern found: the MCell file has no #L line")
	}
	if err := f.Keep(cells.Board()); err != nil {
		return err
	}
	if err := setRule(f, fields); err != nil {
		return err
	}
	return setBoard(f, fields)
}

// isAboveRLE reports whether MCell's keywords are only the comments of a file that was converted.
func isAboveRLE(head text.Block) bool {
	for line := range head.FilledLines() {
		if keyword, _ := cutKeyword(line.Text); keyword == "#L" {
			return false
		}
	}
	return bytes.Contains(head.Bytes, []byte("\nx"))
}

func cutKeyword(line []byte) (keyword string, value []byte) {
	end := bytes.IndexAny(line, " \t")
	if end < 0 {
		return string(bytes.ToUpper(text.Start(line))), nil
	}
	return string(bytes.ToUpper(text.Start(line[:end]))), line[end+1:]
}

// historicalLife is the table of MCell's from which LifeHistory took its states.
const historicalLife = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"

func setRule(f *reading.File, fields keywords) error {
	game, spelled := fields["#GAME"], fields["#RULE"]
	name := string(bytes.ToLower(game.Text))
	golly, found := fields["#GOLLY"]
	if found {
		spelled = golly
	} else if string(spelled.Text) == historicalLife {
		spelled.Text = []byte("LifeHistory")
	} else if name != "" && name != "life" && name != "generations" && name != "larger than life" {
		cause := fmt.Errorf("rule %q: it belongs to MCell's %q, and %w", text.Excerpt(spelled.Text), text.Excerpt(game.Text), rule.ErrUnsupported)
		return f.RefuseRule(cause, game.At)
	}
	if err := f.SetRule(spelled); err != nil {
		return err
	}
	// MCell colours the cells of a two-state rule by their age.
	r := f.Pattern.World.Rule
	if f.HasRule && f.Numbering == reading.GollyStates && !f.Fits(r) {
		f.Flatten(r)
	}
	return nil
}

// setBoard sets the grid, and centres the pattern on it as MCell rounds.
func setBoard(f *reading.File, fields keywords) error {
	size, finite := fields["#BOARD"]
	if finite {
		topology := "P"
		wrap, _, _ := text.CutInteger(fields["#WRAP"].Text)
		if wrap != 0 {
			topology = "T"
		}
		if err := f.SetGrid(topology+string(size.Text), size.At); err != nil {
			return err
		}
	}
	if !finite || f.Grid() != f.Pattern.World.Grid {
		f.SizeByCells()
		return nil
	}
	width, height := f.Grid().Size()
	r, _ := f.Pattern.World.Board.Bounds()
	centre := func(side, room int64) int64 { return max(0, (room+1-side)/2) - room/2 }
	return f.Shift(board.Point{X: centre(r.Width(), width), Y: centre(r.Height(), height)})
}
