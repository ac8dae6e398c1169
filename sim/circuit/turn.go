package circuit

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"vie/sim"
	"vie/sim/board"
)

// A Reflector is a stable pattern of Life that takes a glider and gives just one, drawn with
// a glider on its way in.
type Reflector struct {
	ID         string
	Cells      board.Board
	RepeatTime int64
}

// A turn is a reflector in one orientation. Its places and times are measured from the
// glider that goes in, in the last phase 0 before that touches it.
type turn struct {
	Reflector
	orientation board.Orientation
	in          direction
	out         glider // in its first phase 0 once it stands alone
	recovered   int64  // when nothing is left but the machine and that glider

	machine  board.Board
	envelope patch // every cell that is ever alive, but for the two gliders
	halo     halo

	gaps map[*turn]int64 // the least that each next turn has been found to need
}

// turnsOf returns a reflector in its eight orientations.
func (l *lab) turnsOf(r Reflector) (turns []*turn) {
	var p *Part
	machine, drawn := r.Cells, glidersOn(r.Cells, 0) // one may be on its way out
	for _, g := range drawn {
		machine = machine.Minus(g.Cells)
	}
	for i := 0; i < len(drawn) && p == nil; i++ {
		p = l.feed(machine, drawn[i], nil, false)
	}
	if l.err != nil || p == nil || len(p.Outputs) != 1 || p.Outputs[0].Kind != Glider || p.Period*p.Divides != 1 {
		l.fail(fmt.Errorf("%s is no stable reflector with a glider on its way in", r.ID))
		return nil
	}
	in, out := p.Input, p.Outputs[0]
	envelope, recovered := l.envelopeOf(p)
	for o := range board.Orientation(8) {
		m := move{orientation: o}
		entering, _ := gliderOf(m.cells(in.at(p.contact)), p.contact)
		m.by, m.lag = times(entering.nose, -1), -entering.time
		leaving, _ := gliderOf(m.cells(out.at(out.Time+3)), out.Time+3+m.lag)
		t := &turn{
			Reflector: r, orientation: o, in: entering.direction, out: leaving, recovered: recovered + m.lag,
			machine: m.cells(p.Machine), envelope: patchOf(pointsOf(m.cells(envelope))), gaps: map[*turn]int64{},
		}
		t.halo = haloOf(t.envelope)
		turns = append(turns, t)
	}
	return turns
}

// isNear reports whether some cells, once they are moved, are near the turn's envelope.
func (t *turn) isNear(other patch, by board.Point) bool {
	if !t.envelope.hull.isNear(other.hull.shifted(by)) {
		return false
	}
	return slices.ContainsFunc(other.cells, func(cell board.Point) bool { return t.halo.has(cell.Add(by)) })
}

// gapTo returns for how many periods the glider must fly, at least, before the next turn.
func (t *turn) gapTo(next *turn) int64 {
	gap, known := t.gaps[next]
	if !known {
		for t.isNear(next.envelope, t.out.after(gap).nose) {
			gap++
		}
		t.gaps[next] = gap
	}
	return gap
}

// A Kit is the turns that a track may use. It serves one Route at a time.
type Kit struct {
	turns [4][]*turn // by the direction of the glider that goes in
	// plain is the reflector that a track may use freely: the readiest of those that turn a
	// glider through a right angle. The others set its colour and its timing.
	plain string
}

// NewKit measures some reflectors, in about so many bytes, or sim.DefaultMemory for 0.
func NewKit(ctx context.Context, reflectors []Reflector, memory int64) (*Kit, error) {
	k, l := &Kit{}, newLab(ctx, sim.NewWorld(), memory)
	defer l.close()
	readiest := func(a, b Reflector) int { return cmp.Compare(a.RepeatTime, b.RepeatTime) }
	for _, r := range slices.SortedStableFunc(slices.Values(reflectors), readiest) {
		for _, t := range l.turnsOf(r) {
			k.turns[t.in] = append(k.turns[t.in], t)
			if (t.in+t.out.direction)%2 == 1 {
				k.plain = cmp.Or(k.plain, r.ID)
			}
		}
	}
	return k, l.err
}
