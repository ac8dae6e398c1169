package formats

import (
	"cmp"
	"errors"
	"strings"

	"vie/formats/internal/format/runs"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// heedViewerScript takes from a LifeViewer script the speed and the cells that it adds at
// the start. It warns of all else that would make LifeViewer's cells differ from vie's.
func heedViewerScript(f *reading.File) error {
	if f.Numbering == reading.SavedStates { // its script has been heeded once
		return nil
	}
	p := &f.Pattern
	if f.Frame != nil {
		p.Info.Comments = viewer.Moved(p.Info.Comments, viewer.Move{By: f.Frame.Min})
	}
	script := viewer.Read(p.Info.Comments)
	p.Speed = cmp.Or(script.Speed(), p.Speed)
	if script.Offset && f.Grid().Topology() != rule.Infinite {
		script.Unheeded = append(script.Unheeded, "XOFFSET or YOFFSET")
	}
	if len(script.Unheeded) > 0 {
		f.Warnf(reading.Nowhere, "a LifeViewer script in the comments changes the cells with %s, and vie does not", strings.Join(script.Unheeded, " and "))
	}
	return pasteAtStart(f, script.Pastes)
}

var errNotPasted = errors.New("vie cannot make this paste")

// pasteAtStart takes a paste out of the script once its cells are on the board, or they
// would come back after being erased. One that happens again must stay.
func pasteAtStart(f *reading.File, pastes []viewer.Paste) error {
	var done []viewer.Paste
	var later, failed bool
	room := f.Options.Memory
	for _, paste := range pastes {
		later = later || paste.Later
		// If it stays, then making it at each reading must do no harm.
		if !paste.AtStart || paste.Later && (paste.Mode == "XOR" || f.Pattern.World.Generation != 0) {
			continue
		}
		before := f.Pattern.World.Board
		after, err := pasted(f, paste)
		if errors.Is(err, errNotPasted) {
			failed = true
			continue
		}
		if room -= after.Weight(before); room < 0 {
			err = board.ErrTooLarge
		}
		if err := f.Keep(after, cmp.Or(err, f.Context.Err())); err != nil {
			return err
		}
		if !paste.Later {
			done = append(done, paste)
		}
	}
	f.Pattern.Info.Comments = viewer.WithoutPastes(f.Pattern.Info.Comments, done)
	if len(done) > 0 {
		f.Warnf(reading.Nowhere, "the cells of a script's PASTE are now part of the pattern, though Golly leaves them out")
	}
	if failed {
		f.Warnf(reading.Nowhere, "a LifeViewer script in the comments has a PASTE that vie cannot make, and those cells are not on the board")
	}
	if later {
		f.Warnf(reading.Nowhere, "a LifeViewer script in the comments adds cells with PASTE after generation 0, and vie does not")
	}
	return nil
}

// pasted returns the board with a paste on it.
func pasted(f *reading.File, paste viewer.Paste) (board.Board, error) {
	under := f.Pattern.World.Board
	cells, err := cellsOfPaste(f, paste)
	box, occupied := cells.Bounds()
	switch {
	case err != nil || !occupied:
		return under, err
	case paste.Mode == "OR":
		return under.Or(cells), nil
	case paste.Mode == "XOR":
		return under.Xor(cells), nil
	case paste.Mode == "COPY", paste.Mode == "X":
		return under.Clear(box).Or(cells), nil
	case paste.Mode == "AND":
		return under.Clear(box).Or(under.And(cells)), nil
	case paste.Mode == "DIFF":
		return under.Minus(cells), nil
	}
	return under, errNotPasted
}

func cellsOfPaste(f *reading.File, paste viewer.Paste) (board.Board, error) {
	const longestEvolution = 4096
	r := f.Pattern.World.Rule
	canEvolve := r.Family() == rule.Marked || r.States() == 2 && r.Family() != rule.Ant && !r.Alternates()
	if paste.Runs == "" || strings.Contains(paste.Runs, "#") || paste.Evolved != 0 && (!canEvolve || paste.Evolved < 0 || paste.Evolved > longestEvolution) {
		return board.Board{}, errNotPasted
	}
	reader := runs.NewReader(f, board.Point{}, runs.RLEPrefix)
	if _, _, err := reader.Read(text.Block{Bytes: []byte(paste.Runs)}); err != nil {
		return board.Board{}, errNotPasted
	}
	cells, err := reader.Board()
	for _, move := range paste.Moves {
		if box, occupied := cells.Bounds(); occupied && err == nil {
			cells, err = cells.Orient(move.Turn, box, board.Span(move.Apply(box.Min), move.Apply(box.Max)).Min)
		}
	}
	if err != nil || paste.Evolved == 0 {
		return cells, err
	}
	if int(cells.Highest()) >= r.States() {
		return board.Board{}, errNotPasted
	}
	stepper := sim.NewStepper(f.Options.Memory)
	defer stepper.Close()
	evolved, err := stepper.Advance(f.Context, sim.World{Board: cells, Rule: r}, paste.Evolved)
	return evolved.Board, err
}
