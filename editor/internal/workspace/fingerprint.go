package workspace

import (
	"slices"

	"vie/editor/internal/store"
	"vie/sim"
	"vie/sim/board"
)

// A fingerprint tells whether a file holds a board. It holds no cells, so it keeps no board in
// memory.
type fingerprint struct {
	world  worldPrint
	origin worldPrint // as it was last edited
	start  worldPrint // as it was before it first ran
	info   sim.Info
	// lacksStart is set for a file whose format holds only the world, of a board that has run.
	lacksStart bool
}

type worldPrint struct {
	cells    board.Hash
	occupied bool
	rest     sim.World // without its board
}

func fingerprintOf(d sim.Document, origin sim.World) fingerprint {
	f := fingerprint{world: printOf(d.World), origin: printOf(origin), start: printOf(d.World), info: d.Info}
	if d.Start != nil && d.Start.Generation < d.World.Generation {
		f.start = printOf(*d.Start)
	}
	return f
}

func fingerprintOfFile(o store.Opened) fingerprint {
	return fingerprintOf(store.Document(o.Pattern, ""), o.World)
}

func printOf(w sim.World) worldPrint {
	p := worldPrint{cells: w.Board.Hash(), occupied: !w.IsEmpty(), rest: w}
	p.rest.Board = board.Board{}
	return p
}

// isBlank reports whether there is no cell or ant, and was none before the run.
func (f fingerprint) isBlank() bool {
	return !f.world.occupied && !f.origin.occupied && !f.start.occupied
}

// leadsTo reports whether a board is the file's, or comes of only running that.
func (f fingerprint) leadsTo(now fingerprint) bool {
	switch {
	case !f.info.Equal(now.info):
		return false
	case f.isBlank() && now.isBlank(): // whatever its rule and grid
		return true
	case !f.start.equal(now.start):
		return false
	case f.lacksStart && now.world.rest.Generation < f.world.rest.Generation:
		return false
	}
	return now.world.equal(f.world) || slices.ContainsFunc([]worldPrint{f.world, f.origin, f.start}, now.origin.equal)
}

func (p worldPrint) equal(other worldPrint) bool {
	a, b := p.rest, other.rest
	return p.cells == other.cells && slices.Equal(a.Ants, b.Ants) &&
		a.Rule == b.Rule && a.Grid == b.Grid && a.Generation == b.Generation
}
