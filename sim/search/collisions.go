package search

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

const (
	// An example begins at least so many generations before the ship touches anything.
	runUp = 16
	// First contact is tried in at most so many generations.
	longestWindow = 1 << 9

	mostTargetCells = 1 << 12
	mostCollisions  = 1 << 18
)

// A Window is the generations in which a ship was made to touch the board first.
type Window struct {
	First, Last int64
	// Whole says that a ship which came at any other time would only repeat one of these
	// collisions. That is so if the board repeats.
	Whole bool
}

// A collision is a flight, and the last generation before it touches the board.
type collision struct {
	flight
	last int64
}

// A collider lists the collisions of a ship with a board.
type collider struct {
	*sky
	query  Query
	ways   []*way
	window Window

	met    map[flight]bool            // by lane and timing
	shapes map[[sha256.Size]byte]bool // of the whole board, just before contact
	found  []collision
}

// Collisions returns each way in which the piece, a ship, can fly in from afar and touch
// the board first within the Area. Turned and mirrored copies of a whole collision count as one.
func (q Query) Collisions(ctx context.Context) ([]Hit, error) {
	j := q.newJudge(q.Memory)
	defer j.close()
	c, err := q.collide(ctx, j)
	if err != nil {
		return nil, err
	}
	hits := make([]Hit, len(c.found))
	for i := 0; i < len(hits) && err == nil; i++ {
		hits[i], err = c.hit(ctx, c.found[i])
	}
	return hits, err
}

func (q Query) collide(ctx context.Context, j *judge) (*collider, error) {
	switch {
	case q.World.Rule.Family() == rule.Ant:
		return nil, errors.New("an ant has no ships")
	case q.World.Grid != rule.Grid{}:
		return nil, errors.New("no ship comes from afar on a grid with edges; outcomes need the infinite plane")
	}
	p, err := j.periodOf(ctx, alone(q.Piece.First, q.World))
	if err != nil {
		return nil, err
	}
	if !p.flies || p.repeat > mostPhases {
		return nil, errors.New("outcomes need a ship as the piece, such as a glider")
	}
	c := &collider{query: q, met: map[flight]bool{}, shapes: map[[sha256.Size]byte]bool{}}
	if c.ways, err = waysOf(ctx, j.stepper, q.Piece, q.World, p.repeat); err != nil {
		return nil, err
	}
	if c.sky, err = newSky(ctx, j, q.Memory); err != nil {
		return nil, err
	}
	if c.window, err = windowOf(ctx, c.world, q.Memory); err != nil {
		return nil, err
	}
	for generation := c.window.First - 1; generation < c.window.Last && err == nil; generation++ {
		err = c.collideAfter(ctx, generation)
	}
	if err == nil && len(c.found) == 0 {
		err = errors.New("there are no cells that the ship can reach")
	}
	return c, err
}

// windowOf reaches from now until the board has settled, and through a period of what is left.
func windowOf(ctx context.Context, w sim.World, memory int64) (Window, error) {
	r, err := identify.Identify(ctx, w, identify.Budget{Generations: 8 * longestWindow, Time: time.Hour, Memory: memory})
	window, length := Window{First: w.Generation + 1}, int64(longestWindow)
	switch {
	case r.Kind == identify.StillLife || r.Kind == identify.Oscillator || r.Kind == identify.Spaceship:
		window.First += runUp
		length, window.Whole = r.Period, r.Period <= longestWindow
	case r.Settled:
		length = r.SettlesAt - w.Generation + max(r.Period, 1)
	case r.Kind == identify.Gun:
		length = r.Period
	}
	window.Last = window.First + min(length, longestWindow) - 1
	return window, err
}

// collideAfter adds the collisions whose first contact is in the step after a generation.
func (c *collider) collideAfter(ctx context.Context, generation int64) error {
	w, err := c.at(ctx, generation)
	if err != nil {
		return err
	}
	target := w.Board.Crop(c.query.Area)
	if target.Occupied().Int64() > mostTargetCells {
		return fmt.Errorf("the ship has more than %s cells to meet; give a range around some of them", humanize.Comma(mostTargetCells))
	}
	for _, way := range c.ways {
		for phase, ship := range way.phases {
			corners, err := cornersNear(target, ship, 2*int64(w.Rule.Reach()))
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			for corner := range corners.Cells() {
				if err := c.try(ctx, w, flight{way, corner, generation - int64(phase)}); err != nil {
					return err
				}
			}
		}
	}
	return ctx.Err()
}

// cornersNear marks the moves that bring a cell of a ship within a gap of a cell of the target.
func cornersNear(target, ship board.Board, gap int64) (board.Board, error) {
	var corners board.Builder
	for t := range target.Runs() {
		for s := range ship.Runs() {
			start := t.Start.Sub(s.Start).Sub(board.Point{X: s.Length - 1 + gap})
			for y := -gap; y <= gap; y++ {
				corners.Run(board.Run{Start: start.Add(board.Point{Y: y}), Length: t.Length + s.Length - 1 + 2*gap, State: 1})
			}
		}
	}
	return corners.Board()
}

func (c *collider) try(ctx context.Context, w sim.World, f flight) error {
	key := f.laneAndTiming()
	if c.met[key] {
		return nil
	}
	touches, err := c.touches(ctx, w, f)
	if !touches || err != nil {
		return err
	}
	c.met[key] = true
	arrives, err := c.arrives(ctx, f, w.Generation)
	if !arrives {
		return err
	}
	whole, err := c.with(ctx, f, w.Generation)
	shape := identify.Shape(whole)
	digest := sha256.Sum256([]byte(shape))
	if err != nil || shape != "" && c.shapes[digest] {
		return err
	}
	if len(c.found) == mostCollisions {
		return fmt.Errorf("there are more than %s collisions; give a smaller range", humanize.Comma(mostCollisions))
	}
	c.shapes[digest] = true
	c.found = append(c.found, collision{f, w.Generation})
	return nil
}

// with returns the board in a generation, with a ship on it.
func (s *sky) with(ctx context.Context, f flight, generation int64) (sim.World, error) {
	w, err := s.at(ctx, generation)
	if err != nil {
		return w, err
	}
	ship, err := f.at(generation)
	w.Board = w.Board.Or(ship)
	return w, err
}

// hit returns the piece as it must lie now, to collide so.
func (c *collider) hit(ctx context.Context, x collision) (Hit, error) {
	phase, at := x.place(c.world.Generation)
	piece, err := c.query.Piece.oriented(x.orientation)
	if err == nil {
		piece, err = piece.atPhase(ctx, c.stepper, c.query.World, phase)
	}
	return Hit{At: at, Piece: piece, FromAfar: true}, err
}

// rewound returns a collision with its run-up, as far as the board has a past, at generation 0.
func (c *collider) rewound(ctx context.Context, x collision) (sim.World, error) {
	now, err := c.with(ctx, x.flight, c.world.Generation)
	for back := runUp - (x.last - now.Generation); c.hasPast && back > 0 && err == nil; back /= 2 {
		earlier, err := c.with(ctx, x.flight, now.Generation-back)
		if err != nil {
			return now, err
		}
		again, err := c.stepper.Advance(ctx, earlier, back)
		if err != nil || again.Board.Equal(now.Board) {
			return alone(earlier.Board, earlier), err
		}
	}
	return alone(now.Board, now), err
}
