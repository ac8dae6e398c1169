package circuit

import (
	"cmp"
	"context"
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/identify"
	"vie/sim/rule"
)

// A reaction is looked for in so many generations, and at so many places that are not marked.
const (
	longestWatch  = 1 << 14
	mostSightings = 64
)

// A drawing is a pattern, with the signals that are on it now.
type drawing struct {
	sim.World          // on the plane, with no marks
	ships     []Signal // that stand alone
	reactions []Signal // that are alive
	marks     []Signal // the places of ghosts, and of reactions that are drawn in marks
	ghosts    board.Board
}

func (l *lab) draw(w sim.World) drawing {
	d := drawing{World: l.world(identify.WithoutMarks(w).Board, w.Generation)}
	d.ships = l.ships(d.World)
	if l.rule != rule.Life() || l.err != nil {
		return d
	}
	for _, f := range formsOn(d.Board, d.Board, d.Generation) {
		if f.isGhost {
			d.marks, d.ghosts = append(d.marks, f.Signal), d.ghosts.Or(f.mark)
		} else {
			d.reactions = append(d.reactions, f.Signal)
		}
	}
	marked := markedCells(w)
	for _, f := range formsOn(marked, marked, d.Generation) {
		if f.mark = f.drawn(); !holds(d.Board, f.mark) {
			d.marks = append(d.marks, f.Signal)
		}
	}
	return d
}

// markedCells returns those that History or Super marks, whether or not they are alive.
func markedCells(w sim.World) board.Board {
	if w.Rule.Family() != rule.Marked {
		return board.Board{}
	}
	marked := w.Board.Recolour(func(state uint8) uint8 {
		if state >= markedOff-1 && state <= markedOff+1 {
			return 1
		}
		return 0
	})
	if marked.Occupied().Int64() > mostCells {
		return board.Board{}
	}
	return marked
}

// A ghost, or a post's label of loose cells, is gone after so many generations.
const fading = 16

// restores reports whether an end is ships, and a drawing without its signals and what fades.
func (l *lab) restores(e end, d drawing) bool {
	gone := d.Board.Minus(e.rest)
	for _, s := range slices.Concat(d.ships, d.reactions) {
		gone = gone.Minus(s.Cells)
	}
	return e.settles && holds(d.Board, e.rest) && l.advance(l.world(gone, 0), fading).Board.IsEmpty()
}

// A Circuit is a board, with the signals that leave it.
type Circuit struct {
	// Outputs are those that are free, by their Time. A ship's is the generation from which it
	// stands alone.
	Outputs []Signal

	drawing
	rule  rule.Rule // the board's own, which may have marks
	lifts []Signal  // the Outputs that are reactions, and come
	end   end       // with those lifted
	// cutShort says that the board was still active when the watch for reactions ended.
	cutShort bool
}

// Follow runs a board to find its free outputs, in about so many bytes, or sim.DefaultMemory
// for 0. It sees the board on the plane, whatever its grid.
func Follow(ctx context.Context, w sim.World, memory int64) (*Circuit, error) {
	l := newLab(ctx, w, memory)
	defer l.close()
	c := l.follow(l.draw(w), true)
	c.rule = w.Rule
	return c, l.err
}

func (c *Circuit) start() run { return run{c.World, c.lifts} }

// follow finds the outputs of a drawing. Unless it is thorough, a reaction must be marked.
func (l *lab) follow(d drawing, thorough bool) *Circuit {
	c := &Circuit{drawing: d, end: l.end(d.World, d.Generation)}
	isSound := l.restores(c.end, d) || c.end.Kind == identify.Gun && len(d.marks) == 0
	if !isSound && l.rule == rule.Life() && (thorough || len(d.marks) > 0) {
		sightings := l.watch(c)
		l.leaveWhatIsTaken(c)
		if thorough && !c.start().liftsStreams() && !l.restores(c.end, d) {
			l.liftUnmarked(c, sightings)
		}
	}
	c.Outputs = slices.Clone(c.lifts)
	for _, ship := range c.end.ships {
		c.Outputs = append(c.Outputs, l.emerging(c, ship))
	}
	slices.SortStableFunc(c.Outputs, func(a, b Signal) int { return cmp.Compare(a.Time, b.Time) })
	for _, mark := range d.marks {
		mark.Idle = true
		if !slices.ContainsFunc(c.lifts, mark.isAt) {
			c.Outputs = append(c.Outputs, mark)
		}
	}
	return c
}

// isAt reports whether two reactions are one, but for their times.
func (s Signal) isAt(other Signal) bool { return !s.IsShip() && s.ripe.cells.Equal(other.ripe.cells) }

// watch steps a circuit, and lifts each reaction that comes to a mark. It returns the
// reactions that it sees elsewhere.
func (l *lab) watch(c *Circuit) (sightings []Signal) {
	// An explosion has more births in one generation than a board of signals has, for its size.
	mostBirths := 100 + c.Board.Occupied().Int64()/2
	last := c.end.World.Generation
	if len(c.reactions) == 1 && c.Board.Equal(c.reactions[0].Cells) {
		sightings = c.reactions[:1:1]
	}
	for r := c.start(); r.Generation < last && l.err == nil; {
		if c.cutShort = r.Generation-c.Generation == longestWatch; c.cutShort {
			break
		}
		before := r.Board
		r = l.to(run{r.World, c.lifts}, r.Generation+1)
		born := r.Board.Minus(before)
		if born.Occupied().Int64() > mostBirths {
			break
		}
		for _, f := range formsOn(r.Board, born, r.Generation) {
			mark, lift := slices.IndexFunc(c.marks, f.isAt), slices.IndexFunc(c.lifts, f.isAt)
			switch {
			case f.isGhost || f.age < 0:
			case lift >= 0: // a second has come, so a gun drives it and it has no end
				c.lifts[lift].Every, c.end = f.Time-c.lifts[lift].Time, end{}
				return nil
			case mark >= 0:
				f.mark = c.marks[mark].mark
				c.lifts = append(c.lifts, f.Signal)
				c.end = l.endOf(run{r.World, c.lifts}, c.Generation)
				if last = c.end.World.Generation; l.restores(c.end, c.drawing) {
					return nil
				}
			case len(sightings) < mostSightings:
				sightings = append(sightings, f.Signal)
			}
		}
	}
	return sightings
}

// leaveWhatIsTaken drops the lift of a marked reaction that goes on to another mark, as where
// a post marks each joint of a track.
func (l *lab) leaveWhatIsTaken(c *Circuit) {
	for i := 0; i < len(c.lifts) && len(c.lifts) < len(c.marks); i++ {
		further := &Circuit{drawing: c.drawing, end: c.end}
		further.marks = slices.DeleteFunc(slices.Clone(c.marks), c.lifts[i].isAt)
		further.end.World.Generation = c.lifts[i].Time + longestPart
		l.watch(further)
		if len(further.lifts) >= len(c.lifts) && (l.restores(further.end, further.drawing) || further.start().liftsStreams()) {
			*c, i = *further, -1
		}
	}
}

// No part takes longer than this to pass a reaction on.
const longestPart = 1 << 10

// liftUnmarked finds the last reaction whose lifting lets the circuit recover. Those before it
// are taken on by the next part, and those after it are pieces of its explosion.
func (l *lab) liftUnmarked(c *Circuit, sightings []Signal) {
	for _, s := range slices.Backward(sightings) {
		lifts := append(slices.Clone(c.lifts), s)
		if e := l.endOf(run{c.World, lifts}, c.Generation); l.restores(e, c.drawing) {
			c.lifts, c.end, c.cutShort = lifts, e, false
			return
		}
	}
}

// emerging dates a ship of the end by when it first stands alone. Of a stream, it returns the
// first ship that is still to come.
func (l *lab) emerging(c *Circuit, ship Signal) Signal {
	for ship.Every > 0 && find.StandsAlone(ship.at(c.Generation), c.Board) {
		ship = ship.later(ship.Every)
	}
	if find.StandsAlone(ship.at(c.Generation), c.Board) {
		return ship.dated(c.Generation)
	}
	return ship.dated(l.turningPoint(c.start(), ship, ship.Time))
}

// nearest returns the signal that is nearest to a cell, of those that are wanted. It takes a free
// output if there is one, else a ship that is on its way to something, else an idle mark.
// Of several ships in one lane it takes the first.
func (c *Circuit) nearest(cell board.Point, isWanted func(Signal) bool) (Signal, bool) {
	coming := slices.DeleteFunc(slices.Clone(c.Outputs), func(s Signal) bool { return s.Idle })
	for _, signals := range [][]Signal{coming, c.ships, c.Outputs} {
		wanted := slices.DeleteFunc(slices.Clone(signals), func(s Signal) bool { return !isWanted(s) })
		if len(wanted) > 0 {
			found := slices.MinFunc(wanted, func(a, b Signal) int { return cmp.Compare(a.distanceTo(cell), b.distanceTo(cell)) })
			for _, s := range wanted {
				if s.leads(found) > 0 {
					found = s
				}
			}
			return found, true
		}
	}
	return Signal{}, false
}
