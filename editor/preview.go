package editor

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/view"
	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
)

const (
	previewFrames = 120
	previewBudget = 300 * time.Millisecond // for working out the frames of a large pattern
	previewTick   = 125 * time.Millisecond
)

// A preview is the chosen entry of the library, moving while the browser has the
// focus. A job reads the entry and works out its frames.
type preview struct {
	id      string
	cancel  context.CancelFunc
	film    film
	frame   int
	ticking bool
	painter view.Painter
}

type film struct {
	frames []sim.World
	box    board.Rect // around all of them
	about  string     // from the file, for an entry with no description
	err    error
}

func (p *preview) refresh(e *editor, entry library.Entry, moving bool) {
	if entry.ID != p.id {
		if p.id, p.film, p.frame = entry.ID, (film{}), 0; p.cancel != nil {
			p.cancel()
		}
		if entry.ID != "" {
			p.load(e, entry)
		}
	}
	if moving && !p.ticking && len(p.film.frames) > 1 {
		p.ticking = true
		e.jobs.after(previewTick, func() { p.ticking, p.frame = false, p.frame+1 })
	}
}

func (p *preview) load(e *editor, entry library.Entry) {
	stepper := e.newStepper()
	p.cancel = e.jobs.spawn(func(ctx context.Context) func() {
		defer stepper.Close()
		shot := shoot(ctx, stepper, entry)
		cancelled := ctx.Err() != nil
		return func() {
			if !cancelled && p.id == entry.ID {
				p.film = shot
			}
		}
	})
}

// shoot follows a periodic entry for one period, and any other for a while.
func shoot(ctx context.Context, stepper *sim.Stepper, entry library.Entry) film {
	pattern, err := entry.Load()
	if err != nil {
		return film{err: err}
	}
	ctx, cancel := context.WithTimeout(ctx, previewBudget)
	defer cancel()
	w, count, step := pattern.World, int64(previewFrames), int64(1)
	switch {
	case w.Rule.IsAnt():
		step = 20
	case entry.Period > 0 && entry.Drift != board.Point{}:
		count = min(count, max(2, 16/entry.Period)*entry.Period)
	case entry.Period > 0 && entry.Lifespan == 0:
		count = min(count, entry.Period)
	}
	f := film{about: strings.Join(pattern.Info.Comments, " ")}
	f.box, _ = w.Bounds()
	for ; err == nil && int64(len(f.frames)) < count; w, err = stepper.Advance(ctx, w, step) {
		if bounds, occupied := w.Bounds(); occupied {
			f.box = f.box.Union(bounds)
		}
		f.frames = append(f.frames, w)
	}
	return f
}

func (p *preview) draw(e *editor, a widget.Area, entry library.Entry) {
	t, own := e.theme, entry.Rule
	if len(p.film.frames) > 0 {
		own = p.film.frames[0].Rule
	}
	type paragraph struct {
		text  string
		style tcell.Style
	}
	text := []paragraph{{entry.Name, t.Text.Bold(true)}, {entry.Facts(), t.Faint}}
	if p.film.err != nil {
		text = append(text, paragraph{"✗ " + p.film.err.Error(), t.Error})
	} else if own != e.world().Rule && len(p.film.frames) > 0 {
		text = append(text, paragraph{fmt.Sprintf("! Needs %s, not this board's rule", words.Rule(own)), t.Warning})
	}
	text = append(text, paragraph{cmp.Or(entry.Description, p.film.about[:min(len(p.film.about), 400)]), t.Text})
	rows := 0
	for _, part := range text {
		rows += len(widget.Wrap(part.text, a.Width))
	}
	y := max(a.Height*2/5, min(a.Height-rows-1, a.Height*3/5))
	p.drawFrame(e, a.Part(0, 0, a.Width, y))
	for _, part := range text {
		y = a.Paragraph(y, part.text, part.style)
	}
}

func (p *preview) drawFrame(e *editor, a widget.Area) {
	if len(p.film.frames) == 0 || a.Width < 2 || a.Height < 1 {
		return
	}
	w, port := p.film.frames[p.frame%len(p.film.frames)], view.Port{Columns: a.Width, Rows: a.Height}
	port.Fit(p.film.box, view.Squares)
	p.painter.ASCII, p.painter.NoColor = e.canvas.painter.ASCII, e.canvas.painter.NoColor
	p.painter.Begin(port)
	p.painter.Ground(w.Board, w.Rule)
	p.painter.Draw(a, e.theme)
}
