package editor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// A piece floats at the cursor, from which all its places are measured. Pieces are
// not changed: a turn or a step makes a new one.
type piece struct {
	name    string
	base    sim.World // at phase 0, under the rule that it came with
	hasRule bool      // whether that rule is its own
	frame   board.Rect

	phase   int64
	cells   board.Board // at that phase
	ants    []board.Ant
	stepped rule.Rule // the board's rule when the phase was last stepped

	blend  blend
	start  board.Point // where the cursor was when it first floated
	lifted *lifting    // if it is being moved
}

// A lifting is where a piece that is being moved came from. The board keeps those
// cells until the piece is placed, so nothing that happens on the way can lose them.
type lifting struct {
	area  board.Rect
	cells sim.World
}

type blend uint8

const (
	blendOr blend = iota
	blendXor
	blendCopy
)

func (b blend) String() string { return [...]string{"OR", "XOR", "copy"}[b] }

// newPiece takes what is in a frame of w.
func newPiece(name string, w sim.World, frame board.Rect) (*piece, error) {
	w, frame, err := oriented(w, 0, frame, board.Point{})
	w.Grid = rule.Grid{}
	return &piece{name: name, base: w, hasRule: true, frame: frame, cells: w.Board, ants: w.Ants}, err
}

// under returns the piece's cells as a board of that rule would hold them.
func (p *piece) under(r rule.Rule) sim.World {
	w := p.base
	if w.Board, w.Ants = p.cells, p.ants; p.phase != 0 {
		w.Rule = p.stepped
	}
	return underRule(w, r)
}

// laid returns the piece as it would land on w. It wraps on a torus.
func (p *piece) laid(w sim.World, at board.Point) (sim.World, error) {
	whole, err := shifted(p.under(w.Rule), at)
	extent := w.Extent()
	landed := inside(whole, extent)
	if w.Grid.Topology() != rule.Torus || err != nil {
		return landed, err
	}
	width, height := w.Grid.Size()
	shiftX, shiftY := w.Grid.Shift()
	for n := range int64(9) {
		if i, j := n%3-1, n/3-1; n != 4 && (i == 0 || width > 0) && (j == 0 || height > 0) {
			by := board.Point{X: i*width - j*shiftX, Y: j*height - i*shiftY}
			part, _ := shifted(inside(whole, extent.Shift(board.Point{}.Sub(by))), by) // it lands on the grid
			landed = overlaid(landed, part)
		}
	}
	return landed, nil
}

// preview returns cells to draw, and their offset. On the plane that takes no work.
func (p *piece) preview(w sim.World, at board.Point) (board.Board, board.Point) {
	cells := p.cells
	for _, ant := range p.ants {
		cells = cells.Set(ant.At, 1)
	}
	if bounds, _ := cells.Bounds(); w.Extent().Covers(bounds.Shift(at)) {
		return cells, at
	}
	landed, _ := p.laid(w, at)
	return landed.Board, board.Point{}
}

// ground returns w as it is beneath the piece, which may be nil.
func (p *piece) ground(w sim.World) sim.World {
	if p == nil || p.lifted == nil || !inside(w, p.lifted.area).SameCells(p.lifted.cells) {
		return w
	}
	return outside(w, p.lifted.area)
}

// checkLifting turns a move into a copy once the cells that it came from have changed.
func (e *editor) checkLifting() {
	if p := e.piece; p != nil && p.lifted != nil && !inside(e.world(), p.lifted.area).SameCells(p.lifted.cells) {
		copied := *p
		copied.lifted, e.piece = nil, &copied
		e.status.warn("The board has changed, so the piece is now a copy")
	}
}

// contents says how much is in the piece.
func (p *piece) contents() string {
	if len(p.ants) == 0 {
		return words.Cells(p.cells.Occupied())
	}
	return words.Plural(fmt.Sprint(len(p.ants)), "ant") + " and " + words.Cells(p.cells.Occupied())
}

// placed returns w with the piece on it, and how many of its cells fell off the grid.
func (p *piece) placed(w sim.World, at board.Point) (sim.World, board.Count, error) {
	w = p.ground(w)
	landed, err := p.laid(w, at)
	lost := p.under(w.Rule).Board.Occupied().Sub(landed.Board.Occupied())
	switch p.blend {
	case blendXor:
		w.Board, landed.Board = w.Board.Xor(landed.Board), board.Board{}
	case blendCopy:
		box := piece{base: w, cells: board.Solid(p.frame, 1)}
		under, _ := box.laid(w, at)
		w.Board = w.Board.Minus(under.Board)
	case blendOr:
	}
	return overlaid(w, landed), lost, err
}

func (p *piece) describe(at board.Point) string {
	offset := at.Sub(p.start)
	text := fmt.Sprintf("%s %s, offset %+d,%+d", words.Size(p.frame), p.blend, offset.X, offset.Y)
	if p.phase != 0 {
		text += fmt.Sprint(", phase ", p.phase)
	}
	return text
}

// float makes a piece the one in hand.
func (e *editor) float(p *piece, warnings []string) {
	e.setAside()
	floated := *p
	floated.start = e.canvas.cursor
	e.piece, e.selection, e.brush.penDown, e.brush.shape, e.browser.focused = &floated, selection{}, false, noShape, false
	e.layout.arrange()
	e.canvas.show(p.frame.Shift(e.canvas.cursor))
	if own := p.base.Rule; p.hasRule && own != e.world().Rule {
		warnings = append(warnings, fmt.Sprintf("it is meant for %s; %s switches the board to that", words.Rule(own), e.keys.first("use-rule")))
	}
	e.status.report(fmt.Sprintf("Floating %s, %s", p.name, p.contents()), warnings)
}

// setAside puts the piece in hand on the clipboard.
func (e *editor) setAside() {
	if e.piece != nil {
		p := *e.piece
		p.lifted, e.piece, e.clipboard = nil, nil, &p
	}
}

func (e *editor) drop() {
	if e.piece.lifted != nil {
		e.status.say("Put the selection back")
	} else {
		e.status.say("Dropped %s; %s brings it back", e.piece.name, e.keys.first("paste"))
	}
	e.setAside()
}

func (e *editor) stamp() error {
	p, change := *e.piece, sim.Change{Label: "placing " + e.piece.name}
	if p.lifted != nil {
		change.Label = "move"
	}
	if len(p.ants) > 0 && !e.world().Rule.IsAnt() {
		return fmt.Errorf("an ant needs an ant's rule; %s switches the board to %s", e.keys.first("use-rule"), p.base.Rule)
	}
	var lost board.Count
	err := e.edit(change, func(w sim.World) (_ sim.World, err error) {
		w, lost, err = p.placed(w, e.canvas.cursor)
		return w, err
	})
	if err != nil {
		return err
	}
	p.lifted, e.piece = nil, &p
	var warnings []string
	if !lost.IsZero() {
		warnings = []string{words.Cells(lost) + " did not fit on the grid"}
	}
	e.status.report(fmt.Sprintf("Placed %s at %s", p.name, words.Point(e.canvas.cursor)), warnings)
	return nil
}

func (e *editor) place() error {
	err := e.stamp()
	if err == nil {
		e.setAside()
	}
	return err
}

func (e *editor) nextBlend() {
	p := *e.piece
	p.blend, e.piece = (p.blend+1)%3, &p
	e.status.say("%s: %s", p.blend, [...]string{"its cells are added", "its cells toggle those beneath", "its whole box replaces what is beneath"}[p.blend])
}

func (e *editor) usePieceRule() error {
	return e.changeMode(e.piece.base.Rule, e.world().Grid, len(e.piece.ants) == 0)
}

// orientPiece turns the frame of phase 0, so that a piece keeps its drift from the cursor.
func (e *editor) orientPiece(o board.Orientation, verb string) error {
	p := *e.piece
	now := p.base
	now.Board, now.Ants = p.cells, p.ants
	reach, _ := now.Bounds()
	turned := func(r board.Rect) board.Point { return board.Span(o.Apply(r.Min), o.Apply(r.Max)).Min }
	now, _, err := oriented(now, o, reach, turned(reach).Sub(turned(p.frame)))
	if err != nil {
		return err
	}
	if p.base, p.frame, err = oriented(p.base, o, p.frame, board.Point{}); err != nil {
		return err
	}
	p.cells, p.ants, e.piece = now.Board, now.Ants, &p
	e.status.say("%sed %s", words.Sentence(verb), p.name)
	return nil
}

func (e *editor) stepPhase(by int64) error {
	p, stepper := *e.piece, e.newStepper()
	p.phase = max(-board.Limit, min(p.phase+by, board.Limit))
	start := underRule(p.base, e.world().Rule)
	return e.await("Stepping the piece", func(ctx context.Context, _ *task) func() error {
		defer stepper.Close()
		w, err := atPhase(ctx, stepper, start, p.phase)
		if err != nil {
			return failed(err)
		}
		return func() error {
			if p.phase == 0 {
				w = p.base
			}
			p.cells, p.ants, p.stepped, e.piece = w.Board, w.Ants, w.Rule, &p
			e.status.say("Phase %d of %s, %s", p.phase, p.name, words.Cells(w.Board.Occupied()))
			return nil
		}
	})
}

// atPhase can go back before phase 0 only for a piece that repeats.
func atPhase(ctx context.Context, stepper *sim.Stepper, w sim.World, phase int64) (sim.World, error) {
	if phase < 0 {
		fate := identify.Settle(ctx, w, identify.Budget{Generations: 1 << 12, Time: 2 * time.Second})
		if fate.Outcome != sim.Cycle && fate.Outcome != sim.Still || fate.Since != w.Generation {
			return w, errors.New("only a piece that repeats has phases before its first")
		}
		laps := (-phase + fate.Period - 1) / fate.Period
		back, err := shifted(w, board.Point{X: -laps * fate.Drift.X, Y: -laps * fate.Drift.Y})
		if err != nil {
			return w, err
		}
		w, phase = back, phase+laps*fate.Period
	}
	return stepper.Advance(ctx, w, phase)
}
