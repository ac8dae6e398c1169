package tool

import (
	"vie/sim"
	"vie/sim/board"
	"vie/sim/search"
)

// Query returns a search that puts the piece on w as placing it would.
func (p *Piece) Query(w sim.World, memory int64) search.Query {
	piece := &search.Piece{Box: p.Box, First: UnderRule(p.First, w.Rule).Board, Now: UnderRule(p.Now, w.Rule).Board, Phase: p.Phase}
	land := func(tried *search.Piece, at board.Point) (board.Board, sim.World, error) {
		posed := p.Posed(tried, w)
		landed, _ := posed.Landed(w, at) // placing it fails in the same way
		placed, _, err := posed.Placed(w, at)
		return landed.Board, placed, err
	}
	return search.Query{World: p.Beneath(w), Piece: piece, Landing: land, Memory: memory}
}

// Posed returns the piece as a search on w has turned and stepped it.
func (p Piece) Posed(as *search.Piece, w sim.World) *Piece {
	p.Box, p.Phase = as.Box, as.Phase
	p.First = sim.World{Board: as.First, Rule: w.Rule}
	p.Now = sim.World{Board: as.Now, Rule: w.Rule, Generation: as.Phase}
	return &p
}
