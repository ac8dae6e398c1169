package sim

import (
	"cmp"
	"slices"
	"time"

	"vie/sim/board"
)

// An Entry is one board of the undo history. Entries form a tree, since an edit after an undo
// starts a new branch. Undo and redo move along one line of it.
type Entry struct {
	ID, Parent uint64 // IDs rise with time; the Parent of the first is 0
	Kind       EntryKind
	Edit       uint64 // numbers the last change that was not the passing of time
	Label, Who string
	Time       time.Time

	World   World
	Origin  World // as it was after that Edit
	Start   World // as it was before it first ran
	Info    Info
	History []Sample
	Source  string
}

// An EntryKind says how much an Entry owes to its parent.
type EntryKind uint8

// The kinds. An entry that is made of several changes has the last kind among theirs.
const (
	Ran      EntryKind = iota // only time has passed
	Edited                    // the board was changed
	Replaced                  // the board is gone, for another or for an empty one
)

// A stamp is what sets a moment apart as an Entry.
type stamp struct {
	id, parent, edit uint64
	kind             EntryKind
	at               time.Time
}

func (m *moment) entry() Entry {
	return Entry{
		ID: m.id, Parent: m.parent, Kind: m.kind, Edit: m.edit, Label: m.change.Label, Who: m.change.Who, Time: m.at,
		World: m.world, Origin: m.origin, Start: m.start, Info: m.info, History: slices.Clip(m.samples), Source: m.source,
	}
}

// Document returns the entry as it would be saved.
func (e Entry) Document() Document {
	d := Document{World: e.World, Info: e.Info, History: e.History, Source: e.Source}
	if e.Start.Generation < e.World.Generation {
		d.Start = &e.Start
	}
	return d
}

// stampNext numbers a moment that is about to be recorded, and queues it for the recorder.
func (h *history) stampNext(m *moment) {
	before := h.current()
	h.serial++
	if m.kind != Ran {
		m.edit = h.serial
	}
	m.id, m.parent, m.at = h.serial, before.id, time.Now()
	if h.continues(m.change) {
		m.id, m.parent, m.kind = before.id, before.parent, max(m.kind, before.kind)
	}
	if !h.recording {
		return
	}
	last := len(h.unrecorded) - 1
	if last >= 0 && h.unrecorded[last].id == m.id {
		h.unrecorded = h.unrecorded[:last]
	}
	h.unrecorded = append(h.unrecorded, *m)
}

// forgetDroppedRuns lets go of the unrecorded moments that the history has no room for, if
// running would make them again. An edit waits for the recorder whatever it weighs.
func (h *history) forgetDroppedRuns() {
	h.unrecorded = slices.DeleteFunc(h.unrecorded, func(m moment) bool {
		_, held := slices.BinarySearchFunc(h.moments, m.id, func(other moment, id uint64) int { return cmp.Compare(other.id, id) })
		return m.kind == Ran && !held
	})
}

// Record has the State hold every entry that it commits from now on, until TakeUnrecorded
// hands it over. A State has at most one recorder, which Watch tells when to look.
func (s *State) Record() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.history.recording = true
}

// TakeUnrecorded returns the entries that were committed since the last call, and the present
// one. An entry that has gone on since then, as a run or a stroke does, comes again with its ID.
func (s *State) TakeUnrecorded() (entries []Entry, present Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	h := &s.history
	entries, h.unrecorded = entriesOf(h.unrecorded), nil
	return entries, h.current().entry()
}

// A Backlog describes the entries that TakeUnrecorded would return.
type Backlog struct {
	Entries int
	Edited  bool  // whether any is more than a run
	Bytes   int64 // at least the memory that they hold on to
}

// Backlog says what waits for the recorder.
func (s *State) Backlog() Backlog {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := Backlog{Entries: len(s.history.unrecorded)}
	var largest int64
	for i := range s.history.unrecorded {
		m := &s.history.unrecorded[i]
		b.Edited, b.Bytes, largest = b.Edited || m.kind != Ran, b.Bytes+m.weight, max(largest, m.sizes.world)
	}
	b.Bytes += largest
	return b
}

// Entries returns the line that undo and redo move along, the oldest first.
func (s *State) Entries() []Entry {
	s.mu.Lock()
	defer s.mu.Unlock()
	return entriesOf(s.history.moments)
}

func entriesOf(moments []moment) []Entry {
	entries := make([]Entry, len(moments))
	for i := range moments {
		entries[i] = moments[i].entry()
	}
	return entries
}

// A Timeline is an undo history that was kept outside a State.
type Timeline struct {
	Entries []Entry // the oldest first
	Present int     // the index of the one on the board
	Serial  uint64  // the highest ID or Edit that was ever given out, on any branch
}

// Restore pauses, and replaces the whole undo history. Nothing in it counts as unrecorded.
func (s *State) Restore(t Timeline) {
	moments := make([]moment, len(t.Entries))
	var before moment
	var total int64
	for i, e := range t.Entries {
		m := moment{
			stamp: stamp{id: e.ID, parent: e.Parent, edit: e.Edit, kind: e.Kind, at: e.Time}, change: Change{Label: e.Label, Who: e.Who},
			world: e.World, origin: e.Origin, start: e.Start, info: e.Info, samples: slices.Clip(e.History), source: e.Source,
		}
		m.weight, m.sizes.world = before.weigh(e.World.Board)
		m.sizes.origin, m.sizes.start = m.sizeLike(e.Origin.Board, &before), m.sizeLike(e.Start.Board, &before)
		if i > 0 {
			total += m.bytes()
		}
		moments[i], before = m, m
	}
	s.update(func() {
		s.run.pause()
		h := &s.history
		h.moments, h.now, h.total, h.open = moments, t.Present, total, false
		h.serial, h.unrecorded = t.Serial, nil
		s.newEra()
	})
}

// sizeLike returns the bytes that a board takes alone. It has seldom to be weighed, since it
// is usually the moment's world, or a board of the moment before.
func (m *moment) sizeLike(b board.Board, before *moment) int64 {
	switch b.Root() {
	case m.world.Board.Root():
		return m.sizes.world
	case before.origin.Board.Root():
		return before.sizes.origin
	case before.start.Board.Root():
		return before.sizes.start
	}
	return b.Weight(board.Board{})
}

// Report tells every viewer of a failure, such as the recorder's.
func (s *State) Report(failure error) {
	s.update(func() { s.announce(Notice{FromRun: true, Failed: true, Text: failure.Error()}) })
}
