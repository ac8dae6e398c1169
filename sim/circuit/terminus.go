package circuit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/sim/board"
)

// A terminus is a part in which a track ends, such as an eater.
type terminus struct {
	*Part
	entry    int64  // the generation of the part whose Input is the track's goal
	recovery int64  // the generations from then until only the machine and its ships are left
	ways     []hull // of its reaction and its ships, for turns to keep clear of
}

var errNoTerminus = errors.New("the goal must be one glider, or a stable part that eats a glider or gives only ships")

// terminusOf returns the part that some cells are, if it can take a glider and those behind it.
// The goal is the glider that is drawn on it, or else one that is about to touch it.
func (l *lab) terminusOf(cells board.Board, from Signal) (*terminus, error) {
	p := l.partOf(l.world(cells, 0))
	isDrawn := p.Input.Kind != ""
	if !isDrawn && l.err == nil {
		p = l.probe(p, gliders[0])
	}
	if errors.Is(l.err, errNoPart) || errors.Is(l.err, errTakesNone) {
		return nil, errNoTerminus
	}
	if l.err != nil {
		return nil, l.err
	}
	if !isGlider(p.Input) || p.Period*p.Divides != 1 || slices.ContainsFunc(p.Outputs, func(s Signal) bool { return !s.IsShip() }) {
		return nil, errNoTerminus
	}
	if from.Every > 0 && !l.keepsUp(p, from.Every) {
		l.fail(fmt.Errorf("the stream cannot be met: the goal cannot take a glider every %s generations", humanize.Comma(from.Every)))
	}
	end := &terminus{Part: p}
	if !isDrawn {
		end.entry = p.contact
	}
	envelope, recovered := l.envelopeOf(p)
	end.recovery, end.ways = recovered-end.entry, []hull{hullOf(pointsOf(envelope)...)}
	for _, ship := range p.Outputs {
		end.ways = append(end.ways, laneHull(ship, longestDelay))
	}
	return end, l.err
}

// recovers reports whether a terminus is whole again, in a run whose glider is at the goal now.
// On a stream it is so only between two gliders.
func (l *lab) recovers(end *terminus, r run, every int64) bool {
	r = l.to(r, r.Generation+end.recovery)
	for range min(every, longestWatch) + 1 {
		if holds(r.Board, end.Machine) {
			return true
		}
		r = l.to(r, r.Generation+1)
	}
	return false
}
