package sim

import (
	"slices"
	"time"
	"unsafe"

	"vie/sim/board"
)

// A moment is all that undo brings back. Boards share what they have in common,
// so a moment weighs only what its change touched.
type moment struct {
	stamp
	world   World
	info    Info
	samples []Sample
	fate    Fate
	source  string
	origin  World // the world at the previous edit
	start   World // the world before it first ran

	change Change                               // what led here
	weight int64                                // the bytes that it adds to the moment before
	sizes  struct{ world, origin, start int64 } // the bytes that each of its boards takes alone
}

func momentOf(d Document) moment {
	m := moment{world: d.World, info: d.Info, samples: slices.Clip(d.History), fate: d.Fate, source: d.Source, origin: d.World, start: d.World}
	m.stamp = stamp{id: 1, edit: 1, kind: Replaced, at: time.Now()}
	size := d.World.Board.Weight(board.Board{})
	m.sizes.world, m.sizes.origin, m.sizes.start = size, size, size
	if d.Start != nil {
		m.start, m.sizes.start = *d.Start, d.Start.Board.Weight(board.Board{})
	}
	return m
}

func (m *moment) bytes() int64 { return m.weight + int64(unsafe.Sizeof(*m)) }

// weigh returns the bytes that a board adds to the moment's, and those that it takes
// alone. After a small change that takes little time, however large the board is.
func (m *moment) weigh(b board.Board) (added, size int64) {
	added = b.Weight(m.world.Board)
	if added < m.sizes.world/8 {
		return added, max(added, m.sizes.world+added-m.world.Board.Weight(b))
	}
	return added, b.Weight(board.Board{})
}

// size returns the bytes that the moment would take if it were the only one.
func (m *moment) size() int64 { return sizeOf([]moment{*m}) }

// sizeOf returns about how many bytes a few moments take together.
func sizeOf(moments []moment) (total int64) {
	counted := make([]*board.Node, 0, 3*fewMoments)
	count := func(w World, bytes int64) {
		if !slices.Contains(counted, w.Board.Root()) {
			counted = append(counted, w.Board.Root())
			total += bytes
		}
	}
	count(moments[0].world, moments[0].sizes.world)
	for _, m := range moments[1:] {
		count(m.world, m.weight)
	}
	for _, m := range moments {
		count(m.origin, m.sizes.origin)
		count(m.start, m.sizes.start)
	}
	return total
}

// A history is the moments that undo and redo move among.
type history struct {
	moments []moment
	now     int
	open    bool  // whether the current moment's stroke may go on
	total   int64 // the bytes of all but the first
	budget  int64 // for total; a few moments may pass it
	most    int64 // for all the moments, with all their boards

	groups       map[string]Change // for each person whose changes go together, as what
	groupStrokes uint64

	serial     uint64 // of the last moment that was recorded
	recording  bool
	unrecorded []moment // that the recorder has yet to take
}

func (h *history) current() *moment { return &h.moments[h.now] }

func (h *history) continues(c Change) bool {
	c, previous := h.grouped(c), h.current().change
	return h.open && c.Stroke != 0 && c.Stroke == previous.Stroke && c.Who == previous.Who && c.Label == previous.Label
}

// base returns the moment that a change would come after.
func (h *history) base(c Change) moment {
	if h.continues(c) {
		return h.moments[h.now-1]
	}
	return *h.current()
}

// size returns about how many bytes all the moments take.
func (h *history) size() int64 {
	if len(h.moments) > fewMoments {
		return h.moments[0].size() + h.total
	}
	return sizeOf(h.moments)
}

func (h *history) record(m moment) {
	m.change = h.grouped(m.change)
	h.stampNext(&m)
	if !h.continues(m.change) {
		h.now++
	}
	for i := h.now; i < len(h.moments); i++ {
		h.total -= h.moments[i].bytes()
	}
	h.moments = append(slices.Delete(h.moments, h.now, len(h.moments)), m)
	h.open, h.total = true, h.total+m.bytes()
	for h.total > h.budget && len(h.moments) > fewMoments {
		h.thin()
	}
	h.shed(h.most, 2)
}

const (
	// keptWhole is how many of the latest changes thinning leaves to be undone one by one.
	keptWhole  = 4
	fewMoments = keptWhole + 2
)

// shed drops moments of large boards until the rest take no more than so many bytes, or
// only so many are left.
func (h *history) shed(bytes int64, least int) {
	for len(h.moments) > least && h.size() > bytes {
		switch {
		case h.now < len(h.moments)-1:
			h.drop(len(h.moments) - 1)
		case h.now > 2 && len(h.moments) <= fewMoments: // the first and the one before the present are worth the most
			h.drop(1)
		default:
			h.drop(0)
		}
	}
}

// drop removes a moment other than the present one.
func (h *history) drop(i int) {
	if i < h.now {
		next := &h.moments[i+1]
		next.weight = min(next.weight+h.moments[i].weight, next.sizes.world)
		next.change = Change{Label: "several changes"}
		h.now--
	}
	h.moments = slices.Delete(h.moments, i, i+1)
	h.total = 0
	for _, m := range h.moments[1:] {
		h.total += m.bytes()
	}
	h.forgetDroppedRuns()
}

// thin drops every other moment of the older half. The first always stays, so
// undo still leads back to it, in longer strides.
func (h *history) thin() {
	kept, older := h.moments[:1], max(2, min(len(h.moments)/2, len(h.moments)-keptWhole-1))
	h.total = 0
	for i := 1; i < len(h.moments); i++ {
		dropped := h.moments[i]
		if i < older {
			i++
			h.moments[i].weight = max(h.moments[i].weight, dropped.weight)
			h.moments[i].change = Change{Label: "several changes"}
		}
		h.total += h.moments[i].bytes()
		kept = append(kept, h.moments[i])
	}
	clear(h.moments[len(kept):])
	h.moments, h.now = kept, len(kept)-1
	h.forgetDroppedRuns()
}

// forgetAllButNow leaves nothing to undo or redo.
func (h *history) forgetAllButNow() {
	h.moments, h.now, h.total, h.unrecorded = []moment{*h.current()}, 0, 0, nil
}

// move goes one moment back or on, and returns the change that it crossed.
func (h *history) move(by int) (Change, bool) {
	to := h.now + by
	if to < 0 || to >= len(h.moments) {
		return Change{}, false
	}
	crossed := h.moments[max(to, h.now)].change
	h.now, h.open = to, false
	return crossed, true
}
