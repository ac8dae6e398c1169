package tool

import (
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
)

// The functions here take a symmetry beyond drawing: to pieces, and to random fills.

// Spread returns w with the images of its cells and its ants.
func (s Symmetry) Spread(w sim.World) sim.World {
	w.Board = s.Images(w.Board)
	ants := slices.Clone(w.Ants)
	for _, o := range symmetries[s.Kind].images {
		for _, ant := range w.Ants {
			at, onPlane := s.image(o, ant.At)
			taken := slices.ContainsFunc(ants, func(other board.Ant) bool { return other.At == at })
			if onPlane && !taken {
				ants = append(ants, board.Ant{At: at, Heading: orientedHeading(o, ant.Heading)})
			}
		}
	}
	w.Ants = ants
	return w
}

// Symmetric returns the piece such that it lands with its images. One that is being moved
// has none, since they would not take the place of any.
func (p *Piece) Symmetric(s Symmetry) *Piece {
	if s.Kind == 0 || p.IsLifted() {
		return p
	}
	symmetric := *p
	symmetric.symmetry = s
	return &symmetric
}

// Soup makes a soup symmetric, and keeps its density: of the cells in its area that are
// images of each other, the first in reading order decides for all.
func (s Symmetry) Soup(ctx context.Context, soup board.Board, area board.Rect) (board.Board, error) {
	if s.Kind == 0 {
		return soup, nil
	}
	decides := func(cell board.Point) bool {
		return !slices.ContainsFunc(symmetries[s.Kind].images, func(o board.Orientation) bool {
			image, onPlane := s.image(o, cell)
			return onPlane && area.Contains(image) && (image.Y < cell.Y || image.Y == cell.Y && image.X < cell.X)
		})
	}
	var deciding board.Builder
	for cell, state := range soup.Cells() {
		if ctx.Err() != nil {
			return board.Board{}, ctx.Err()
		}
		if decides(cell) {
			deciding.Set(cell, state)
		}
	}
	cells, err := deciding.Board()
	return s.Images(cells), err
}

// Copies returns how many times the symmetry lays what is drawn.
func (s Symmetry) Copies() int { return 1 + len(symmetries[s.Kind].images) }
