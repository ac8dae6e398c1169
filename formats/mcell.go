package formats

import (
	"bytes"
	"fmt"

	"vie/sim/board"
	"vie/sim/rule"
)

func opensMCell(line []byte) bool {
	return line[0] == '#' && (startsWith(line, "#MCell") || bytes.HasPrefix(line, []byte("#GAME ")))
}

// mcellFields holds the value of the first line with each keyword.
type mcellFields map[string]line

func (d *decoder) readMCell(int) error {
	fields := mcellFields{}
	runs := newRunReader(d, board.Point{}, 'a')
	for l := range filledLines(d.text, 0) {
		keyword, value := cutKeyword(l.text)
		switch keyword {
		case "#L":
			fields[keyword] = l
			if _, _, err := runs.read(l.at+len(keyword), l.end()); err != nil {
				return err
			}
		case "#D":
			d.labelled(value)
		case "#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP":
			if _, known := fields[keyword]; !known {
				fields[keyword] = line{at: l.at, text: bytes.TrimSpace(value)}
			}
		default:
			if _, begun := fields["#L"]; begun && isRuns(l.text) {
				return d.errorf(l.at, "the runs %q have no #L before them", excerpt(l.text))
			}
		}
	}
	if _, found := fields["#L"]; !found {
		return d.errorf(nowhere, "no pattern found: the MCell file has no #L line")
	}
	if err := d.keep(runs.cells.Board()); err != nil {
		return err
	}
	if err := d.mcellRule(fields); err != nil {
		return err
	}
	return d.mcellBoard(fields)
}

func cutKeyword(line []byte) (keyword string, value []byte) {
	end := bytes.IndexAny(line, " \t")
	if end < 0 {
		return string(bytes.ToUpper(head(line))), nil
	}
	return string(bytes.ToUpper(head(line[:end]))), line[end+1:]
}

func (d *decoder) mcellRule(fields mcellFields) error {
	game, spelled := fields["#GAME"], fields["#RULE"]
	if golly, found := fields["#GOLLY"]; found {
		spelled = golly
	} else if name := string(bytes.ToLower(game.text)); name != "" && name != "life" && name != "generations" {
		cause := fmt.Errorf("rule %q: it belongs to MCell's %q, and %w", excerpt(spelled.text), excerpt(game.text), rule.ErrUnsupported)
		return d.refuseRule(cause, game.at)
	}
	if err := d.setRule(spelled); err != nil {
		return err
	}
	// MCell colours the cells of a two-state rule by their age.
	if r := d.pattern.World.Rule; d.report.HasRule && d.dialect == native && !d.fits(r) {
		d.flatten(r)
	}
	return nil
}

// mcellBoard sets the grid, and centres the pattern on it as MCell rounds.
func (d *decoder) mcellBoard(fields mcellFields) error {
	size, finite := fields["#BOARD"]
	if finite {
		topology := "P"
		if wrap, _, _ := cutInteger(fields["#WRAP"].text); wrap != 0 {
			topology = "T"
		}
		if err := d.setGrid(topology+string(size.text), size.at); err != nil {
			return err
		}
	}
	if !finite || d.grid() != d.pattern.World.Grid {
		d.frameCells()
		return nil
	}
	width, height := d.grid().Size()
	r, _ := d.pattern.World.Board.Bounds()
	centre := func(side, room int64) int64 { return max(0, (room+1-side)/2) - room/2 }
	return d.shift(board.Point{X: centre(r.Width(), width), Y: centre(r.Height(), height)})
}
