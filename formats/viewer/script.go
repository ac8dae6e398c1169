// Package viewer reads and changes the scripts of LifeViewer, the program that shows
// patterns on the forums. A script stands in a pattern's comments, between [[ and ]].
//
// The comments are the only store of a script, labels included, so whatever keeps the
// comments keeps those too, and a change touches only the words that it must.
//
// In a file, a script counts cells from the top left of the pattern. In a sim.Info it uses
// the board's own coordinates, so that it stays in place as the pattern grows. The readers
// and writers convert with Moved.
package viewer

import (
	"slices"
	"strconv"
	"strings"

	"vie/sim"
	"vie/sim/board"
)

const reach = board.Limit

// A Script is what vie heeds of one. A number that it does not give is 0.
type Script struct {
	Labels []Label
	Pastes []Paste
	// Unheeded names the commands, other than PASTE, that change cells in LifeViewer alone.
	Unheeded []string
	Offset   bool // whether it moves the pattern on its grid

	Look board.Point // the middle of the view, from the middle of the pattern
	Zoom float64     // in pixels for each cell

	GPS  float64 // steps a second
	Step int64   // generations in each step
	Stop int64   // generations from the start to a pause
}

// HasCamera reports whether the script says where to look.
func (s Script) HasCamera() bool { return s.Zoom > 0 || s.Look != board.Point{} }

// Speed returns the steps a second that the script asks for, or 0.
func (s Script) Speed() sim.Speed {
	const frameRate = 60
	if s.GPS == 0 && s.Step > 0 {
		return frameRate
	}
	return sim.Speed(s.GPS)
}

// A Paste adds cells to the board.
type Paste struct {
	Runs    string // as in RLE; "" if the cells are random
	Moves   []Move // that bring them to their place, in order
	Evolved int64  // the generations for which they first run alone
	Mode    string // how they combine with the board, such as OR

	AtStart, Later bool // when it happens

	words []word
}

// turns are the orientations that a script names.
var turns = map[string]board.Orientation{
	"IDENTITY": 0, "FLIP": board.HalfTurn, "FLIPX": board.MirrorX, "FLIPY": board.MirrorY,
	"SWAPXY": board.Transpose, "SWAPXYFLIP": board.Transpose | board.HalfTurn, "RCW": board.Clockwise, "RCCW": board.Anticlockwise,
}

// Read returns the script in some comments. It passes over what it does not understand.
func Read(comments []string) Script {
	r := reader{next: Paste{Mode: "OR", AtStart: true}, named: map[string]Paste{}}
	for c := range commands(comments) {
		r.take(c)
	}
	return r.Script
}

type reader struct {
	Script
	next    Paste            // the mode and the time that hold
	named   map[string]Paste // by RLE
	touring bool             // whether the camera's words are now those of a later stop on a tour
}

func (r *reader) take(c command) {
	switch name := c.name.text; name {
	case "LABEL":
		if label, valid := c.label(); valid {
			r.Labels = append(r.Labels, label)
		}
	case "RLE":
		if len(c.cells) > 1 {
			r.named[c.cells[0].text] = r.paste(c, c.cells[1:])
		}
	case "PASTE":
		if len(c.cells) > 0 {
			r.Pastes = append(r.Pastes, r.paste(c, c.cells))
		}
	case "PASTEMODE":
		r.next.Mode = joined(c.rest, "")
	case "PASTET":
		r.setTime(c)
	case "RANDOMIZE", "RANDOMIZE2", "KILLGLIDERS":
		if !slices.Contains(r.Unheeded, name) {
			r.Unheeded = append(r.Unheeded, name)
		}
	case "XOFFSET", "YOFFSET":
		r.Offset = true
	case "POI", "PAUSE":
		r.touring = true
	default:
		if len(c.numbers) > 0 {
			r.set(name, c.numbers[0])
		}
	}
}

func (r *reader) set(name string, value word) {
	switch {
	case name == "STOP":
		r.Stop = max(0, value.whole())
	case name == "T":
		r.touring = r.touring || value.whole() > 0
	case r.touring:
	case name == "X":
		r.Look.X = value.whole()
	case name == "Y":
		r.Look.Y = value.whole()
	case name == "ZOOM", name == "Z":
		r.Zoom = zoomOf(value)
	case name == "GPS":
		r.GPS = max(0, value.float())
	case name == "STEP":
		r.Step = max(0, value.whole())
	}
}

// zoomOf reads a zoom, in which -4 means a quarter.
func zoomOf(w word) float64 {
	zoom := w.float()
	if zoom < 0 {
		return -1 / zoom
	}
	return zoom
}

// setTime takes PASTET with a generation and the gaps to any more, or PASTET EVERY with a
// period and the first generation.
func (r *reader) setTime(c command) {
	times, repeats := c.numbers, len(c.cells) > 0
	if repeats && len(times) > 0 {
		times = times[1:]
	}
	r.next.AtStart = len(times) == 0 || times[0].whole() == 0
	r.next.Later = !r.next.AtStart || repeats || len(times) > 1 || len(c.rest) > 0
}

func (r *reader) paste(c command, cells []word) Paste {
	p := r.next
	p.words = slices.Concat([]word{c.name}, c.cells, c.numbers, c.rest)
	runs, generations, _ := strings.Cut(joined(cells, ""), "[")
	p.Evolved, _ = strconv.ParseInt(strings.TrimSuffix(generations, "]"), 10, 64)
	if known, isName := r.named[runs]; isName {
		p.Runs, p.Moves = known.Runs, known.Moves
	} else if runs != "RANDCELLS" {
		p.Runs = runs
	}
	move := pivot(turns[joined(c.rest, "")])
	if len(c.numbers) >= 2 {
		move.By = move.By.Add(board.Point{X: c.numbers[0].whole(), Y: c.numbers[1].whole()})
	}
	p.Moves = append(slices.Clip(p.Moves), move)
	return p
}

// WithoutPastes returns the comments without some of the pastes that Read found in them.
func WithoutPastes(comments []string, pastes []Paste) []string {
	var changes []change
	for _, p := range pastes {
		changes = append(changes, removal(p.words)...)
	}
	return changed(comments, changes)
}
