package tool

import (
	"context"
	"fmt"

	"vie/editor/internal/words"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
	"vie/sim/salvo"
)

// A Piece floats at the cursor, from which all its places are measured. Pieces are not
// changed once they float: a turn or a step makes a new one.
type Piece struct {
	Name    string
	HasRule bool       // whether the rule of First is its own, and not a default
	Box     board.Rect // around phase 0, with its corner at 0,0
	Blend   Blend
	Start   board.Point // where the cursor was when it first floated
	Home    board.Point // where the corner of its box lay, in what it was taken from

	First sim.World // at phase 0, under the rule that it came with
	Now   sim.World // at Phase, under the rule that took it there
	Phase int64

	Post Post

	lifted   *lifting // set while it is being moved
	joining  *Joining // set once it has been joined to an output
	symmetry Symmetry // by which it is repeated as it lands
}

// A lifting is where a piece that is being moved came from. The board keeps those
// cells until the piece is placed, so nothing that happens on the way can lose them.
type lifting struct {
	area    board.Rect
	cells   sim.World // all that the area held
	staying sim.World // those of them that are not part of the piece
}

// A Blend is how a piece combines with the cells beneath it.
type Blend uint8

// The blends.
const (
	BlendOr Blend = iota
	BlendXor
	BlendCopy
)

func (b Blend) String() string { return [...]string{"OR", "XOR", "copy"}[b] }

// Meaning says what the blend does.
func (b Blend) Meaning() string {
	return [...]string{"its cells are added", "its cells toggle those beneath", "its whole box replaces what is beneath"}[b]
}

// NewPiece takes what w has in a box.
func NewPiece(name string, w sim.World, box board.Rect) (*Piece, error) {
	post := Post{from: w.Grid, area: box, move: viewer.Turning(0, box, board.Point{})}
	w, box, err := Oriented(w, 0, box, board.Point{})
	w.Grid = rule.Grid{}
	return &Piece{Name: name, HasRule: true, Box: box, Home: post.area.Min, First: w, Now: w, Post: post}, err
}

// Lift returns a piece that, when it is placed, leaves the area of w empty.
func Lift(w sim.World, area board.Rect) (*Piece, error) {
	p, err := NewPiece("the selection", w, area)
	p.lifted = &lifting{area: area, cells: Inside(w, area)}
	return p, err
}

// IsLifted reports whether placing the piece moves cells of the board.
func (p *Piece) IsLifted() bool { return p.lifted != nil }

// LiftedFrom returns the area that a lifted piece came from.
func (p *Piece) LiftedFrom() board.Rect { return p.lifted.area }

// IsStale reports whether the cells that a lifted piece came from have changed.
func (p *Piece) IsStale(w sim.World) bool {
	return p.lifted != nil && !Inside(w, p.lifted.area).SameCells(p.lifted.cells)
}

// Copy returns the same piece, but not lifted.
func (p Piece) Copy() *Piece {
	p.lifted = nil
	return &p
}

// StartingAt returns the piece as it begins to float at a cell.
func (p Piece) StartingAt(cursor board.Point) *Piece {
	p.Start = cursor
	return &p
}

// WithNextBlend returns the piece with the blend that follows its own.
func (p Piece) WithNextBlend() *Piece {
	p.Blend = (p.Blend + 1) % (BlendCopy + 1)
	return &p
}

// Oriented turns the box of phase 0, so that a piece keeps its drift from the cursor.
func (p Piece) Oriented(o board.Orientation) (*Piece, error) {
	reach, _ := p.Now.Bounds()
	drift := turnedBox(o, reach).Min.Sub(turnedBox(o, p.Box).Min)
	var err error
	p.Now, _, err = Oriented(p.Now, o, reach, drift)
	if err != nil {
		return nil, err
	}
	p.Post.move = p.Post.move.Then(viewer.Turning(o, p.Box, board.Point{}))
	p.First, p.Box, err = Oriented(p.First, o, p.Box, board.Point{})
	return &p, err
}

// AtPhase returns the piece as it is so many generations after its first, under a rule.
// Before phase 0 it is rewound, which only ships and things that repeat can be.
func (p Piece) AtPhase(ctx context.Context, stepper *sim.Stepper, r rule.Rule, phase int64) (*Piece, error) {
	p.Phase, p.Now = phase, p.First
	if phase == 0 {
		return &p, nil
	}
	var err error
	if phase < 0 {
		p.Now, err = salvo.Rewind(ctx, UnderRule(p.First, r), -phase, stepper.Memory(), nil)
	} else {
		p.Now, err = stepper.Advance(ctx, UnderRule(p.First, r), phase)
	}
	if err != nil {
		return nil, fmt.Errorf("the piece has no phase %s: %w", words.Int(phase), err)
	}
	return &p, nil
}

// Contents says how much is in the piece. As in the stats, a marked dead cell is no cell.
func (p *Piece) Contents() string {
	all := p.Now.Board.Occupied()
	if len(p.Now.Ants) > 0 {
		return words.Plural(fmt.Sprint(len(p.Now.Ants)), "ant") + " and " + words.Cells(all)
	}
	if p.Now.Rule.Family() == rule.Marked {
		if alive := p.Now.Sample().Population; alive != all {
			return words.Cells(alive) + " and " + words.Plural(words.Count(all.Sub(alive)), "mark")
		}
	}
	return words.Cells(all)
}

// Describe gives the piece's size and blend, and how far it has been carried.
func (p *Piece) Describe(cursor board.Point) string {
	offset := cursor.Sub(p.Start)
	text := words.Size(p.Box)
	if p.Blend != BlendOr {
		text += " " + p.Blend.String()
	}
	text += fmt.Sprintf(", offset %+d,%+d", offset.X, offset.Y)
	if p.Phase != 0 {
		text += fmt.Sprint(", phase ", p.Phase)
	}
	return text
}
