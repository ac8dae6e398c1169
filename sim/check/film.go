package check

import (
	"fmt"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A film is the pictures of a run, laid in one frame.
type film struct {
	boards      []board.Board
	generations []int64
	corners     []board.Point // where row 0 and column 0 of each picture lie
	frame       board.Rect
	isWindow    bool        // whether the pictures leave out what lies beyond the frame
	grids       []rule.Grid // those that may be right
	showsStates bool        // whether any cell is neither dead nor alive
	exact       bool        // whether those states must have the rule's own numbers
}

// filmsOf returns the ways to lay out some pictures. They may have lost their dead margins
// on the right and below. If none has a margin, or their sizes differ, it may be on every side.
func (j *judge) filmsOf(pictures []Picture) []*film {
	var size board.Point
	oneSize, noMargins := true, true
	for _, p := range pictures {
		if p.Frame == nil {
			return append([]*film{j.asPlaced(pictures)}, j.fromOrigin(pictures)...)
		}
		bounds, _ := p.Cells.Bounds()
		noMargins = noMargins && bounds == *p.Frame
		own := board.Point{X: p.Frame.Width(), Y: p.Frame.Height()}
		oneSize = oneSize && (size == board.Point{} || own == size)
		size = board.Point{X: max(size.X, own.X, 1), Y: max(size.Y, own.Y, 1)}
	}
	if !j.allowsPlane() {
		width, height := j.run.Grid.Size()
		fits := func(side, gridSide int64) bool {
			return gridSide == 0 || side == gridSide || side < gridSide && !oneSize
		}
		if !fits(size.X, width) || !fits(size.Y, height) {
			j.err = fmt.Errorf("the pictures are %dx%d, and the grid is %v", size.X, size.Y, j.run.Grid)
			return nil
		}
		return []*film{j.byCorner(pictures, max(size.X, width), max(size.Y, height))}
	}
	films := []*film{j.byCorner(pictures, size.X, size.Y)}
	if !oneSize || noMargins {
		films = append(films, j.byBestFit(pictures))
	}
	return films
}

func (j *judge) allowsPlane() bool { return j.run.Grid == nil || *j.run.Grid == rule.Grid{} }

// add lays a picture in the film, moved by an offset.
func (j *judge) add(f *film, p Picture, offset board.Point) {
	cells, err := p.Cells.Shift(offset)
	if err != nil {
		j.err = err
	}
	corner := offset
	if p.Frame != nil {
		corner = corner.Add(p.Frame.Min)
	}
	f.boards, f.generations, f.corners = append(f.boards, cells), append(f.generations, p.Generation), append(f.corners, corner)
	f.showsStates = f.showsStates || cells.Highest() > 1
	f.exact = j.run.Rule.HasColours() || j.run.Rule.IsGenerations()
}

// byCorner lays each picture in the top left of a grid.
func (j *judge) byCorner(pictures []Picture, width, height int64) *film {
	f := &film{frame: board.Centred(width, height), isWindow: true}
	for _, p := range pictures {
		j.add(f, p, f.frame.Min.Sub(p.Frame.Min))
	}
	if j.run.Grid != nil {
		f.grids = []rule.Grid{*j.run.Grid}
		return f
	}
	for _, kind := range []string{"bounded", "torus"} {
		grid, err := rule.ParseGrid(fmt.Sprintf("%s:%dx%d", kind, width, height))
		if fitted, _ := j.run.Rule.FitGrid(grid); err == nil && fitted == grid {
			f.grids = append(f.grids, grid)
		}
	}
	f.grids = append(f.grids, rule.Grid{})
	return f
}

// asPlaced is for coordinates, which say for themselves where each cell is. On a finite
// grid they count from its corner, unless one is negative.
func (j *judge) asPlaced(pictures []Picture) *film {
	f := &film{grids: []rule.Grid{{}}}
	var offset board.Point
	if !j.allowsPlane() {
		f.grids[0] = *j.run.Grid
		isNegative := func(p Picture) bool {
			bounds, _ := p.Cells.Bounds()
			return bounds.Min.X < 0 || bounds.Min.Y < 0
		}
		if width, height := j.run.Grid.Size(); !slices.ContainsFunc(pictures, isNegative) {
			offset = board.Point{X: -width / 2, Y: -height / 2}
		}
	}
	for _, p := range pictures {
		p.Frame = nil
		j.add(f, p, offset)
	}
	f.enclose()
	extent := board.Centred(f.grids[0].Size())
	if !extent.Covers(f.frame.Grow(-1)) {
		j.err = fmt.Errorf("some cells lie outside the grid %v", j.run.Grid)
	} else if width, height := f.grids[0].Size(); width > 0 && height > 0 {
		f.frame = extent
	}
	return f
}

// fromOrigin is for coordinates on a grid of unknown size. If its edges have mattered, cells
// have reached them, so it runs from 0,0 to the furthest. One of a few cells would excuse too much.
func (j *judge) fromOrigin(pictures []Picture) []*film {
	const leastSide, mostSide = 5, 1 << 20
	var frame board.Rect
	for _, p := range pictures {
		if bounds, occupied := p.Cells.Bounds(); occupied {
			frame = frame.Union(bounds)
		}
	}
	width, height := frame.Width(), frame.Height()
	if j.run.Grid != nil || frame.Min != (board.Point{}) || min(width, height) < leastSide || max(width, height) > mostSide {
		return nil
	}
	framed := slices.Clone(pictures)
	for i := range framed {
		framed[i].Frame = &frame
	}
	return []*film{j.byCorner(framed, width, height)}
}

// byBestFit is for pictures that follow the pattern about the plane. Each is laid where it
// differs least from what should follow the one before.
func (j *judge) byBestFit(pictures []Picture) *film {
	const slack = 2 // by which a wrong step may move the pattern's corner
	f := &film{grids: []rule.Grid{{}}}
	j.add(f, pictures[0], board.Point{})
	for i, p := range pictures[1:] {
		w := sim.World{Board: f.boards[i].Living(), Rule: j.run.Rule}
		expected := j.advance(w, p.Generation-f.generations[i]).Board.Living()
		to, _ := expected.Bounds()
		from, _ := p.Cells.Living().Bounds()
		aligned := to.Min.Sub(from.Min)
		misfit := func(offset board.Point) int64 {
			moved, _ := p.Cells.Living().Shift(offset) // add reports one that is out of range
			return moved.Diff(expected).Occupied().Int64()
		}
		best, least := aligned, misfit(aligned)
		for n := int64(0); n < (2*slack+1)*(2*slack+1) && least > 0; n++ {
			offset := aligned.Add(board.Point{X: n%(2*slack+1) - slack, Y: n/(2*slack+1) - slack})
			if differing := misfit(offset); differing < least {
				best, least = offset, differing
			}
		}
		j.add(f, p, best)
	}
	f.enclose()
	return f
}

// enclose gives a film with no size of its own a frame around all its cells.
func (f *film) enclose() {
	var all board.Board
	for _, b := range f.boards {
		all = all.Or(b)
	}
	bounds, _ := all.Bounds()
	f.frame = bounds.Grow(1)
}

// gap returns how many generations lead up to a picture from the one before.
func (f *film) gap(index int) int64 { return f.generations[index] - f.generations[index-1] }

// start returns the first picture as a world. Programs number their nascent cells in many
// ways, so how long each has to go is taken from the pictures that follow.
func (f *film) start(r rule.Rule, grid rule.Grid) sim.World {
	w := sim.World{Board: f.boards[0], Rule: r, Grid: grid}
	if f.exact || !f.showsStates {
		return w
	}
	w.Board = f.boards[0].Living()
	for at := range f.boards[0].Minus(w.Board).Cells() {
		wait := int64(r.Delay())
		if end := slices.IndexFunc(f.boards, func(b board.Board) bool { return b.Get(at) <= 1 }); end > 0 {
			wait = min(wait, f.generations[end]-f.generations[0])
		}
		if wait > 0 {
			w.Board = w.Board.Set(at, uint8(1+wait))
		}
	}
	return w
}

// seen returns what can be told of a state from these pictures.
func (f *film) seen(state uint8) uint8 {
	switch {
	case state > 1 && !f.showsStates:
		return 0
	case state > 1 && !f.exact:
		return 2
	}
	return state
}

// compare holds a picture against a world.
func (f *film) compare(index int, w sim.World) Step {
	step := Step{Generation: f.generations[index], Expected: w.Board, Got: f.boards[index]}
	if f.isWindow {
		step.Expected = step.Expected.Crop(f.frame)
	}
	if !f.showsStates {
		step.Expected = w.Living().And(step.Expected).Recolour(func(uint8) uint8 { return 1 })
	}
	step.Wrong = step.Expected.Recolour(f.seen).Diff(step.Got.Recolour(f.seen))
	return step
}
