package sim

import (
	"slices"
	"time"

	"vie/sim/board"
)

// A Change describes an edit, for the undo history and for the other viewers.
type Change struct {
	Label string // a noun, such as "toggle" or "rule B36/S23"
	Who   string
	// Edits that follow each other with the same Stroke, other than 0, and the
	// same Who are undone as one.
	Stroke uint64
	// Announce, if set, is the text of a Notice.
	Announce string
}

// shortStep is how long an edit waits for a step in progress before cancelling it.
const shortStep = 25 * time.Millisecond

// Edit replaces the world with what change makes of it, as one entry of the undo
// history. Cells and ants outside the grid are dropped. If the board would be larger than
// the memory limit, it fails with board.ErrTooLarge.
//
// Edits take turns, in the order in which they come, so quick ones cannot starve a slow
// one. The function runs without the lock, and again if an undo or a load lands first.
func (s *State) Edit(c Change, change func(World) (World, error)) error {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	return s.rewrite(c, func(m moment) (moment, bool, error) {
		w, err := change(m.world)
		if err != nil {
			return m, false, err
		}
		w, _ = w.WithGrid(w.Grid)
		same := w.SameCells(m.world) && w.Rule == m.world.Rule && w.Grid == m.world.Grid && w.Generation == m.world.Generation
		added, size := m.weigh(w.Board)
		// Recovered work can be over the limit already, and must still take small edits.
		if size > s.Budget().Limit() && added > s.Budget().Limit()/64 {
			return m, false, board.ErrTooLarge
		}
		if err := s.mayGrow(m.world.Board, m.sizes.world, w.Board, size); err != nil {
			return m, false, err
		}
		m.kind = Edited
		if w.IsEmpty() && m.world.Board.Occupied().Int64() > 1 {
			m.kind = Replaced
		}
		m.sizes.world, m.sizes.origin = size, size
		if w.Generation <= m.start.Generation {
			m.start, m.sizes.start = w, size
		}
		m.world, m.origin, m.fate, m.samples = w, w, Fate{}, samplesBefore(m.samples, w.Generation)
		return m, !same, nil
	})
}

// Editing reports whether an Edit is under way, which another would have to wait for.
func (s *State) Editing() bool { return len(s.turn) > 0 }

// Load pauses, and replaces the whole document as one entry of the undo history. Only
// Options.MayGrow can refuse that.
func (s *State) Load(c Change, d Document) error {
	s.update(func() {
		s.run.pause()
		if d.Speed != 0 {
			s.run.setSpeed(d.Speed)
		}
	})
	loaded := momentOf(d)
	return s.rewrite(c, func(m moment) (moment, bool, error) {
		return loaded, true, s.mayGrow(m.world.Board, m.sizes.world, d.World.Board, loaded.sizes.world)
	})
}

// mayGrow takes the present board and the next, each with its bytes.
func (s *State) mayGrow(now board.Board, size int64, next board.Board, nextSize int64) error {
	if s.options.MayGrow == nil || nextSize <= size && next.Occupied().Compare(now.Occupied()) <= 0 {
		return nil
	}
	return s.options.MayGrow(next, nextSize)
}

// SetInfo replaces the name, author and comments, as one entry of the undo history.
func (s *State) SetInfo(c Change, info Info) {
	_ = s.rewrite(c, func(m moment) (moment, bool, error) {
		changed := !m.info.Equal(info)
		m.info, m.kind = info, Edited
		return m, changed, nil
	})
}

// Reset pauses, and goes back to the world as it was before it first ran. Edits
// made since then are taken back too, until the reset is undone.
func (s *State) Reset(who string) {
	s.update(s.run.pause)
	_ = s.rewrite(Change{Label: "reset", Who: who, Announce: "went back to the start"}, func(m moment) (moment, bool, error) {
		changed := m.world.Generation != m.start.Generation
		m.kind = Ran
		if m.origin.Generation != m.start.Generation {
			m.kind, m.fate, m.samples = Replaced, Fate{}, samplesBefore(m.samples, m.start.Generation)
		}
		m.world, m.origin = m.start, m.start
		m.sizes.world, m.sizes.origin = m.sizes.start, m.sizes.start
		return m, changed, nil
	})
}

// rewrite records a new moment. It holds the runner back, so that only another
// change can make it start again.
func (s *State) rewrite(c Change, change func(moment) (next moment, changed bool, err error)) error {
	defer s.suspendRunner()()
	for recorded := false; !recorded; {
		s.mu.Lock()
		revision, now := s.revision, *s.history.current()
		base := s.history.base(c)
		s.mu.Unlock()

		next, changed, err := change(now)
		if err != nil || !changed {
			return err
		}
		next.change, next.weight = c, next.world.Board.Weight(base.world.Board)

		s.update(func() {
			recorded = s.revision == revision
			if recorded {
				s.history.record(next)
				s.newEra()
				if c.Announce != "" {
					s.announce(Notice{Who: c.Who, Text: c.Announce})
				}
			}
		})
	}
	return nil
}

// suspendRunner lets a short step finish, cancels a long one, and keeps the next from
// starting until the function that it returns is called.
func (s *State) suspendRunner() (release func()) {
	s.mu.Lock()
	s.run.edits++
	step := s.run.step
	s.mu.Unlock()
	if step != nil {
		select {
		case <-step.done:
		case <-time.After(shortStep):
			step.cancel()
		}
	}
	return func() { s.update(func() { s.run.edits-- }) }
}

// Undo pauses and takes back the last entry of the history. It returns that
// entry's label, and whether there was one.
func (s *State) Undo(who string) (string, bool) { return s.moveInHistory(who, "undid", -1) }

// Redo pauses and repeats the last entry that was undone, as Undo takes it back.
func (s *State) Redo(who string) (string, bool) { return s.moveInHistory(who, "redid", 1) }

func (s *State) moveInHistory(who, verb string, by int) (label string, moved bool) {
	s.update(func() {
		s.run.pause()
		var c Change
		c, moved = s.history.move(by)
		if !moved {
			return
		}
		now := s.history.current()
		now.samples = slices.Clip(now.samples) // another moment may own what follows them
		s.newEra()
		label = c.Label
		if c.Who != who && c.Who != "" {
			label = c.Who + "'s " + label
		}
		s.announce(Notice{Who: who, Text: verb + " " + label})
	})
	return label, moved
}
