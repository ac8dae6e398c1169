package workspace

import (
	"slices"

	"vie/sim"
	"vie/sim/board"
)

// A fingerprint tells whether two documents would be saved alike. It holds no cells, so
// it keeps no board in memory.
type fingerprint struct {
	world, start worldPrint
	info         sim.Info
}

type worldPrint struct {
	cells    board.Hash
	occupied bool
	rest     sim.World // without its board
}

func fingerprintOf(d sim.Document) fingerprint {
	f := fingerprint{world: printOf(d.World), info: d.Info}
	if d.Start != nil && d.Start.Generation < d.World.Generation {
		f.start = printOf(*d.Start)
	}
	return f
}

func printOf(w sim.World) worldPrint {
	p := worldPrint{cells: w.Board.Hash(), occupied: !w.IsEmpty(), rest: w}
	p.rest.Board = board.Board{}
	return p
}

// isBlank reports whether there is no cell or ant, and was none before the run.
func (f fingerprint) isBlank() bool { return !f.world.occupied && !f.start.occupied }

func (f fingerprint) equal(other fingerprint) bool {
	return f.info.Equal(other.info) && f.world.equal(other.world) && f.start.equal(other.start)
}

func (p worldPrint) equal(other worldPrint) bool {
	a, b := p.rest, other.rest
	return p.cells == other.cells && slices.Equal(a.Ants, b.Ants) &&
		a.Rule == b.Rule && a.Grid == b.Grid && a.Generation == b.Generation
}
