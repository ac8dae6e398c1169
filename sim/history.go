package sim

import (
	"slices"
	"unsafe"

	"vie/sim/board"
)

// A moment is all that undo brings back. Boards share what they have in common,
// so a moment weighs only what its change touched.
type moment struct {
	world   World
	info    Info
	samples []Sample
	fate    Fate
	source  string
	origin  World // the world at the previous edit
	start   World // the world before it first ran

	change Change // what led here
	weight int64
}

func momentOf(d Document) moment {
	m := moment{world: d.World, info: d.Info, samples: slices.Clip(d.History), fate: d.Fate, source: d.Source, origin: d.World, start: d.World}
	if d.Start != nil {
		m.start = *d.Start
	}
	return m
}

func (m *moment) bytes() int64 { return m.weight + int64(unsafe.Sizeof(*m)) }

// A history is the moments that undo and redo move among.
type history struct {
	moments []moment
	now     int
	open    bool // whether the current moment's stroke may go on
	total   int64
	budget  int64
}

func (h *history) current() *moment { return &h.moments[h.now] }

func (h *history) continues(c Change) bool {
	previous := h.current().change
	return h.open && c.Stroke != 0 && c.Stroke == previous.Stroke && c.Who == previous.Who && c.Label == previous.Label
}

// base returns the board of the moment that a change would come after.
func (h *history) base(c Change) board.Board {
	if h.continues(c) {
		return h.moments[h.now-1].world.Board
	}
	return h.current().world.Board
}

func (h *history) record(m moment) {
	if !h.continues(m.change) {
		h.now++
	}
	for i := h.now; i < len(h.moments); i++ {
		h.total -= h.moments[i].bytes()
	}
	h.moments = append(slices.Delete(h.moments, h.now, len(h.moments)), m)
	h.open, h.total = true, h.total+m.bytes()
	for h.total > h.budget && len(h.moments) > keptWhole+2 {
		h.thin()
	}
}

// keptWhole is how many of the latest changes can always be undone one by one.
const keptWhole = 4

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
