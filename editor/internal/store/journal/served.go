package journal

import (
	"context"
	"os"

	"vie/editor/internal/store"
	"vie/sim"
)

// servedID names the journal of a served board. Others in its folder are of private tabs.
const servedID = "board"

// IsServed reports whether the journal is that of a served board, which only Continue goes on with.
func (k Kept) IsServed() bool { return k.ID == servedID }

// Continue is Start for a served board. The State, which was made from the board's save, gets
// back the history of earlier visits.
func Continue(ctx context.Context, in store.Recovery, state *sim.State) *Journal {
	kept := Kept{in, servedID}
	h, err := kept.history(ctx, min(state.Budget().Limit(), state.Budget().Room()), func(x *index) step { return x.present })
	if err != nil { // the save is whole, and the board must open
		_ = os.Rename(kept.path(journalSuffix), Kept{in, store.NewID()}.path(journalSuffix)) // if there is one
		return kept.start(state)
	}
	saved, present := state.Snapshot().Document, &h.Entries[h.Present]
	a, b := saved.World, present.World
	isSame := a.SameCells(b) && a.Rule == b.Rule && a.Grid == b.Grid && a.Generation == b.Generation && saved.Info.Equal(present.Info)
	if isSame {
		present.History = saved.History
	}
	h.Speed = saved.Speed
	alone := state.Entries()
	j, err := Resume(h, state)
	if err != nil {
		return Start(in, state)
	}
	// If they differ, the server was killed between the two writes, or someone has changed the save.
	if !isSame && state.Load(sim.Change{Label: "opening the save"}, saved) != nil {
		_ = j.Close(false) // there is no memory for both, and the save comes first
		state.Restore(sim.Timeline{Entries: alone, Serial: alone[0].ID})
		return Start(in, state)
	}
	return j
}
