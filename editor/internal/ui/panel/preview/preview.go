// Package preview plays a small moving picture of a pattern, for the panels that show
// one. A job works out all its generations first. It knows nothing of the workspace.
package preview

import (
	"context"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/job"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace/camera"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

const (
	// MaxLength is the most generations that a film shows.
	MaxLength = 120
	// budget is the most time that is spent on working them out.
	budget = 300 * time.Millisecond
	tick   = 125 * time.Millisecond
	// afterDeath is how long an empty board shows before the film starts again.
	afterDeath = 4 * tick
	// An ant moves one cell in a step, so a film of one skips some.
	antSteps = 20
)

// A Film is some generations of a pattern.
type Film struct {
	Worlds []sim.World
	Boxes  []board.Rect // what to keep in view for each
	About  string       // any text that goes with it
	Err    error
}

// Still returns a film of one generation.
func Still(w sim.World) Film {
	bounds, _ := w.Bounds()
	return Film{Worlds: []sim.World{w}, Boxes: []board.Rect{bounds}}
}

// Record follows a world for so many generations, or as many as fit in the memory. The view
// starts close, and widens only when the pattern has grown.
func Record(ctx context.Context, memory int64, w sim.World, length int64) Film {
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	stepper := sim.NewStepper(memory)
	defer stepper.Close()
	step := int64(1)
	if w.Rule.Family() == rule.Ant {
		step = antSteps
	}
	film := Still(w)
	box := film.Boxes[0]
	for range min(length, MaxLength) - 1 {
		next, err := stepper.Advance(ctx, w, step)
		memory -= next.Board.Weight(w.Board)
		if err != nil || memory < 0 {
			break
		}
		w = next
		bounds, occupied := w.Bounds()
		if occupied {
			box = box.Union(bounds)
		}
		film.Worlds, film.Boxes = append(film.Worlds, w), append(film.Boxes, box)
		if !occupied { // so that it starts again, and does not play an empty board
			break
		}
	}
	return film
}

// Framed returns the film with one view for all of it.
func (f Film) Framed(box board.Rect) Film {
	for i := range f.Boxes {
		f.Boxes[i] = box
	}
	return f
}

// A Player shows the film of one subject at a time, at the closest zoom that fits.
type Player[Subject comparable] struct {
	*tview.Box
	jobs    *job.Runner
	painter *paint.Painter

	subject  Subject
	latest   job.Latest[Subject, Film]
	held     Film // shows while there is no other
	position int
	ticking  bool
}

// NewPlayer returns a blank Player.
func NewPlayer[Subject comparable](kit panel.Kit) *Player[Subject] {
	p := &Player[Subject]{Box: widget.NewBox(kit.Theme), jobs: kit.Jobs, painter: paint.NewPainter(kit.Theme)}
	p.SetMouseCapture(func(action tview.MouseAction, _ *tcell.EventMouse) (tview.MouseAction, *tcell.EventMouse) {
		return action, nil // a click must not give it the focus
	})
	return p
}

// Play says what to show, and whether it moves. Call it for each frame. For a new
// subject, record is called in the background.
func (p *Player[Subject]) Play(subject Subject, moving bool, record func(context.Context) Film) {
	if subject != p.subject {
		p.subject, p.position, p.held = subject, 0, Film{}
	}
	p.latest.Want(p.jobs, subject, 0, record)
	if moving && !p.ticking && len(p.Film().Worlds) > 1 {
		p.ticking = true
		wait := tick
		if w, _ := p.Now(); w.IsEmpty() {
			wait = afterDeath
		}
		p.jobs.After(wait, func() {
			p.ticking = false
			p.position++
		})
	}
}

// Hold shows one picture at once, with no job and so with no second frame.
func (p *Player[Subject]) Hold(still Film) {
	p.latest.Forget()
	p.held = still
}

// Stop shows nothing.
func (p *Player[Subject]) Stop() { p.Hold(Film{}) }

// Film returns the present subject's film, which is empty until it has been recorded.
func (p *Player[Subject]) Film() Film {
	film, recorded := p.latest.Answer()
	if !recorded {
		return p.held
	}
	return film
}

// Now returns the generation that shows, and whether there is one.
func (p *Player[Subject]) Now() (sim.World, bool) {
	worlds := p.Film().Worlds
	if len(worlds) == 0 {
		return sim.World{}, false
	}
	return worlds[p.position%len(worlds)], true
}

// Draw draws that generation.
func (p *Player[Subject]) Draw(screen tcell.Screen) {
	p.DrawForSubclass(screen, p)
	area := paint.Inside(screen, p)
	w, showing := p.Now()
	if !showing || area.Width < 2 || area.Height < 1 {
		return
	}
	boxes := p.Film().Boxes
	port := camera.Port{Columns: area.Width, Rows: area.Height}
	port.Fit(boxes[p.position%len(boxes)], camera.Squares)
	p.painter.Begin(port, w)
	for _, ant := range w.Ants {
		p.painter.Lay(board.Board{}.Set(ant.At, 1), board.Point{}, paint.Over(paint.Overlap))
	}
	p.painter.Draw(area)
}
