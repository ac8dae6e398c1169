package circuit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/rule"
)

// A glider is routed for at most so many generations, and its lane is kept clear as far.
const longestDelay = 1 << 32

// A Route is what a track is asked to do.
type Route struct {
	World  sim.World // with the glider on it, or what gives one
	Near   board.Point
	Around board.Board // more cells on the board, of which none is the glider
	Delay  int64       // the generations from now until it is at the goal; 0 for the least
	Kit    *Kit
	Memory int64 // in bytes; sim.DefaultMemory for 0
}

// A Track is reflectors that bring a glider somewhere.
type Track struct {
	Cells board.Board // with those of the goal, if that is a part
	Parts []Placed    // in the order in which the glider meets them
	Delay int64
	// RepeatTime is that of the slowest part. Gliders may follow each other at any interval
	// from that up.
	RepeatTime int64
	// Obstructs says that a part lies on the goal's lane, further on. That is so only where no
	// track was found that leaves it clear.
	Obstructs bool
}

// A Placed is a Reflector in a track.
type Placed struct {
	ID          string
	Corner      board.Point // the top-left one of its cells, without the glider
	Orientation board.Orientation
}

// Connect finds a track that makes the glider whose way is Near become the goal. That is the
// cells of a glider, or of a stable part that is to take it. If there is no track, the error
// says which demand cannot be met.
func (q Route) Connect(ctx context.Context, goal board.Board) (*Track, error) {
	l, c := q.begin(ctx, goal)
	defer l.close()
	from, found := c.nearest(q.Near, isGlider)
	if l.err != nil || !found {
		return nil, cmp.Or(l.err, errNoGlider)
	}
	if _, isOne := gliderOf(goal, 0); isOne {
		return q.route(q.router(l, c, from, goal, false))
	}
	end, err := l.terminusOf(goal, from)
	if err != nil {
		return nil, err
	}
	if !find.StandsAlone(end.Machine, c.Board.Or(q.Around).Or(end.Machine)) || !c.Board.Or(q.Around).And(end.Machine).IsEmpty() {
		return nil, errPlaceTaken
	}
	q.Around = q.Around.Or(end.Machine)
	r := q.router(l, c, from, end.Input.at(end.entry), false)
	r.terminus, r.ways = end, append(r.ways, end.ways...)
	t, err := q.route(r)
	if err == nil {
		t.Cells = t.Cells.Or(end.Machine)
	}
	return t, err
}

// Loop finds a track that brings the glider whose way is Near back to where it is now, after
// the Delay. If that glider goes into a circuit, the track leads from a glider that comes out.
func (q Route) Loop(ctx context.Context) (*Track, error) {
	l, c := q.begin(ctx, board.Board{})
	defer l.close()
	own, found := (&Circuit{drawing: c.drawing}).nearest(q.Near, isGlider)
	if l.err != nil || !found {
		return nil, cmp.Or(l.err, errNoGlider)
	}
	sources := []Signal{own}
	if !c.isFree(own) {
		sources = slices.DeleteFunc(slices.Clone(c.Outputs), func(s Signal) bool { return !isGlider(s) || s.Time == c.Generation || s.Every > 0 })
	}
	var failure error
	for _, from := range slices.Backward(sources) {
		t, err := q.route(q.router(l, c, from, own.Cells, true))
		if err == nil {
			return t, nil
		}
		failure = cmp.Or(failure, err)
	}
	return nil, cmp.Or(l.err, failure, errors.New("the glider goes into something from which no glider comes out"))
}

var (
	errNoGlider   = errors.New("there is no glider on the board, nor anything that gives one")
	errPlaceTaken = errors.New("the place cannot be met: other cells are there, or come there")
)

func isGlider(s Signal) bool { return s.Kind == Glider }

func (c *Circuit) isFree(ship Signal) bool {
	return slices.ContainsFunc(c.Outputs, func(s Signal) bool { return s.Time == ship.Time && s.Cells.Equal(ship.Cells) })
}

func (q Route) begin(ctx context.Context, goal board.Board) (*lab, *Circuit) {
	whole := q.World
	whole.Board = whole.Board.Or(q.Around).Or(goal)
	l := newLab(ctx, whole, q.Memory)
	switch {
	case l.rule != rule.Life():
		l.fail(errors.New("tracks are built of Life's reflectors, so the rule must be B3/S23, with no birth delay"))
	case q.World.Grid != rule.Grid{}:
		l.fail(errors.New("a track needs the infinite plane"))
	case q.Delay > longestDelay:
		l.fail(fmt.Errorf("a track takes at most %s generations", humanize.Comma(longestDelay)))
	}
	return l, l.follow(l.draw(q.World), true)
}

// router prepares the search, and watches the board to learn which cells it uses.
func (q Route) router(l *lab, c *Circuit, from Signal, goal board.Board, isLoop bool) *router {
	r := &router{lab: l, Kit: q.Kit, random: rand.New(rand.NewPCG(1, 1)), goal: goal, every: from.Every, isLoop: isLoop, start: c.start()}
	r.from, _ = gliderOf(from.Cells, from.Time)
	if r.from.time < from.Time {
		r.from = r.from.after(1)
	}
	r.target, _ = gliderOf(goal, 0)
	if r.isFree = c.isFree(from); !q.Around.IsEmpty() {
		r.start.Board = r.start.Board.Or(q.Around)
		r.isFree = false
	}
	r.obstacles = patchesOf(r.cellsInUse(from))
	r.comesIn = !isLoop && from.Time == c.Generation
	return r
}

// cellsInUse returns those that the board has at any time but for the glider, as far as a
// watch shows them. It adds the ways of the ships that leave.
func (r *router) cellsInUse(from Signal) (used board.Board) {
	const afterwards = 256
	now, watched := r.start.Generation, r.start
	own := []Signal{from}
	if r.isLoop {
		g, _ := gliderOf(r.goal, now)
		own = append(own, g.signal())
	}
	for watched.Generation <= min(from.Time, now+longestWatch)+afterwards && r.err == nil {
		if watched.Generation == from.Time && from.Every == 0 { // the track takes it from here
			watched.Board = watched.Board.Minus(from.Cells)
		}
		cells := watched.Board
		for _, s := range own {
			if ship := s.at(watched.Generation); find.StandsAlone(ship, cells) {
				cells = cells.Minus(ship)
			}
		}
		used, watched = used.Or(cells), r.to(watched, watched.Generation+1)
	}
	if lane := r.from.lane(0, longestDelay); from.Every > 0 { // the stream is no obstacle to itself
		for _, cell := range pointsOf(used) {
			if lane.isNear(hullOf(cell)) {
				used = used.Set(cell, 0)
			}
		}
	}
	if watched.liftsStreams() {
		return used
	}
	e := r.endOf(watched, now)
	for _, ship := range e.ships {
		if way := laneHull(ship.dated(watched.Generation), longestDelay); ship.Every == 0 || ship.Heading != from.Heading || !way.isNear(r.from.lane(0, longestDelay)) {
			r.ways = append(r.ways, way)
		}
	}
	return used.Or(e.rest)
}

// route runs the search. If that fails, it drops one demand after another to see which it was.
func (q Route) route(r *router) (*Track, error) {
	if t := cmp.Or(r.direct(q.Delay), r.search(q.Delay)); t != nil || r.err != nil {
		return t, r.err
	}
	err := r.diagnose(q.Delay)
	return nil, cmp.Or(r.err, err)
}

// direct returns the track of no parts, if the glider is at the goal before its next phase 0.
func (r *router) direct(delay int64) *Track {
	for wait := range int64(4) {
		if !r.isLoop && (delay == 0 || delay == wait) && r.from.signal().at(r.start.Generation+wait).Equal(r.goal) && r.from.time < r.start.Generation+4 {
			return &Track{Delay: wait}
		}
	}
	return nil
}

func (r *router) diagnose(delay int64) error {
	demand := map[bool]string{false: "delay", true: "period"}[r.isLoop]
	goal := patchOf(pointsOf(r.goal))
	if !r.isLoop && r.terminus == nil && slices.ContainsFunc(r.obstacles, func(p patch) bool { return p.isNear(board.Point{}, goal.hull) }) {
		return errPlaceTaken
	}
	if delay > 0 { // for the least, this is the search that has just failed
		if quickest := r.search(0); quickest != nil && quickest.Delay > delay {
			return fmt.Errorf("the %s cannot be met: the least that was found is %s", demand, humanize.Comma(quickest.Delay))
		}
	}
	// From here on the glider is alone on the board.
	alone := *r
	alone.every, alone.obstacles, alone.ways, alone.isLoop = 0, nil, nil, r.isLoop && r.from.time < r.start.Generation+4
	alone.comesIn, alone.terminus = !r.isLoop, nil // nothing else now keeps the turns off the way that it comes by
	alone.start = run{World: r.world(r.from.signal().at(r.start.Generation), r.start.Generation)}
	if t := alone.search(delay); t != nil && r.every > 0 && t.RepeatTime > r.every {
		return fmt.Errorf("the stream cannot be met: its gliders come every %s generations, and a track needs %s", humanize.Comma(r.every), humanize.Comma(t.RepeatTime))
	} else if t != nil {
		return errors.New("no track was found that keeps clear of what is on the board, though there is one without that")
	}
	for longer := delay + 1; delay > 0 && longer <= delay+8; longer++ {
		if r.search(longer) != nil {
			return fmt.Errorf("the %s cannot be met: it leaves no room for the parts that set the timing; %s can be", demand, humanize.Comma(longer))
		}
	}
	if delay > 0 {
		return fmt.Errorf("the %s cannot be met: no track was found for it, or for the next eight", demand)
	}
	return errors.New("the place and direction cannot be met: no track was found that leads there")
}
