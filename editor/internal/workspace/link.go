package workspace

import (
	"vie/sim"
	"vie/sim/board"
)

// A link has the other side of a split follow the present tab, which leads. Only the leader
// runs. The follower is sent to each generation that the leader reaches, and the leader
// waits while it is on its way, so the two cannot drift apart.
type link struct {
	endFollowing func(keep bool) // all the following is one entry of the follower's history

	sentTo  int64     // the generation that the follower was last sent to
	sent    sim.World // the leader's board at that generation
	matched sim.World // the last such board that the follower has caught up with
	waiting bool      // whether the leader is being held back

	compared  [2]board.Hash
	differing board.Board // the cells that live on one side alone
}

// Linked reports whether the two sides run and pan together.
func (w *Workspace) Linked() bool { return w.split != nil && w.split.link != nil }

// Link has the other side, which must be another tab, follow the present one.
func (w *Workspace) Link() {
	follower := w.split.other
	follower.State.Run(follower.Peers.Me(), false)
	follower.takeSnapshot()
	w.split.link = &link{
		endFollowing: follower.State.Together(sim.Change{Label: "the linked run", Who: follower.Peers.Me()}),
		sentTo:       follower.World().Generation, sent: w.Tab().World(), matched: w.Tab().World(),
	}
}

// Unlink lets each side go its own way.
func (w *Workspace) Unlink() {
	if !w.Linked() {
		return
	}
	follower := w.split.other
	follower.State.Run(follower.Peers.Me(), false)
	w.Tab().State.SetWaiting(false)
	w.split.link.endFollowing(true)
	w.split.link = nil
}

// refreshLink brings the follower to the generation and the view of the leader.
func (w *Workspace) refreshLink() {
	if !w.Linked() {
		return
	}
	l, leader, follower := w.split.link, w.Tab(), w.split.other
	follower.Camera = leader.Camera
	l.match(follower)
	if follower.Snapshot.Travelling && leader.Snapshot.Running {
		return
	}
	moved := leader.World().Generation != l.sentTo
	l.sent, l.sentTo = leader.World(), leader.World().Generation
	if moved {
		// It cannot go back beyond its last edit.
		generation := max(l.sentTo, follower.Snapshot.Origin.Generation)
		w.Status.Fail(follower.State.GoTo(follower.Peers.Me(), generation))
		follower.Refresh()
		follower.Camera = leader.Camera
	}
	l.match(follower)
	if follower.Snapshot.Travelling != l.waiting {
		l.waiting = follower.Snapshot.Travelling
		leader.State.SetWaiting(l.waiting)
	}
}

// match compares the boards once the follower has arrived.
func (l *link) match(follower *Tab) {
	if follower.Snapshot.Travelling {
		return
	}
	l.matched = l.sent
	a, b := l.matched, follower.World()
	hashes := [2]board.Hash{a.Board.Hash(), b.Board.Hash()}
	switch {
	case a.Generation != b.Generation:
		l.compared, l.differing = [2]board.Hash{}, board.Board{}
	case hashes != l.compared:
		l.compared, l.differing = hashes, withoutNascent(a).Diff(withoutNascent(b))
	}
}

func withoutNascent(w sim.World) board.Board {
	if w.Rule.Delay() > 0 {
		return w.Board.Living()
	}
	return w.Board
}

// mark gives each side those of its cells that the other lacks. A leader that has run ahead
// is shown as it was at the follower's generation.
func (l *link) mark(leader, follower *TabFrame) {
	leader.Linked, follower.Linked = true, true
	if leader.Running && l.matched.Generation == follower.World.Generation {
		leader.World = l.matched
	}
	if leader.World.Generation == follower.World.Generation {
		leader.Differing = withoutNascent(leader.World).And(l.differing)
		follower.Differing = withoutNascent(follower.World).And(l.differing)
	}
}
