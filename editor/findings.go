package editor

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// findings is the panel that shows what identification found.
type findings struct {
	*tview.Box
	e    *editor
	open bool

	verdict, census string
	objects         []object
	visited         int

	// The objects are where they will be at this generation, if the board is not
	// edited first. For a selection they are where it would leave them, alone.
	generation int64
	era        uint64
	whole      bool
}

type object struct {
	name  string
	place board.Rect
}

func newFindings(e *editor) *findings { return &findings{Box: tview.NewBox(), e: e} }

func (e *editor) identify() error {
	w, shelves := e.world(), e.browser.shelves()
	found := findings{Box: e.findings.Box, e: e, open: true, visited: -1, era: e.shot.Era, whole: !e.selection.on}
	if e.selection.on {
		w, e.selection.extending = inside(w, e.selection.area), false
		w.Grid = rule.Grid{}
	}
	budget := identify.Budget{Memory: e.Memory}
	return e.begin(&task{label: "Identifying"}, func(ctx context.Context, t *task) func() error {
		budget.Progress = func(generation int64) { t.report("generation " + words.Int(generation)) }
		result, err := identify.Identify(ctx, w, budget)
		if err != nil {
			return failed(err)
		}
		found.verdict, found.generation = words.Verdict(result, w.Generation, shelves().Recognise(ctx, w, result)), result.SettlesAt
		var tallies []string
		for _, tally := range result.Census {
			name := cmp.Or(shelves().NameOf(w.Rule, tally.Apgcode), tally.Apgcode)
			tallies = append(tallies, strings.ReplaceAll(words.Int(tally.Count)+" "+name, " ", "\u00a0"))
			for _, place := range tally.Places {
				found.objects = append(found.objects, object{name, place})
			}
		}
		if found.census = strings.Join(tallies, ", "); len(found.objects) < 2 && result.Apgcode != "" {
			found.census = result.Apgcode
		}
		return func() error {
			*e.findings, e.chart.open = found, false
			e.status.say("%s", found.verdict)
			e.layout.arrange()
			e.canvas.port.Reveal(e.canvas.cursor)
			return nil
		}
	})
}

// visitObject jumps to an object of the census, in time as well as in space.
func (e *editor) visitObject(by int64) error {
	f := e.findings
	switch {
	case len(f.objects) == 0:
		return fmt.Errorf("there is no census; %s takes one", e.keys.first("identify"))
	case f.era != e.shot.Era:
		return fmt.Errorf("the board has changed since the census; %s takes another", e.keys.first("identify"))
	case f.whole && e.world().Generation != f.generation:
		if err := e.mayChange(); err != nil {
			return err
		}
		if err := e.State.GoTo(e.who(), f.generation); err != nil {
			return err
		}
	}
	count := int64(len(f.objects))
	if f.visited < 0 && by < 0 {
		f.visited = 0
	}
	f.visited = int((int64(f.visited) + by%count + count) % count)
	o := f.objects[f.visited]
	e.brush.penDown = false
	err := e.moveCursor(o.place.Centre(), false)
	e.canvas.port.Fit(o.place.Union(board.Span(e.canvas.cursor, e.canvas.cursor)), 0)
	e.status.say("Object %d of %d: %s at %s, in generation %s", f.visited+1, count, o.name, words.Point(e.canvas.cursor), words.Int(f.generation))
	return err
}

func (f *findings) height(width int) int {
	return 2 + len(widget.Wrap(f.verdict, width-4)) + len(widget.Wrap(f.census, width-4))
}

func (f *findings) Draw(screen tcell.Screen) {
	t, outer := f.e.theme, widget.Of(screen, f)
	in := outer.Frame(t, "Identified", false).Inset(1, 0)
	in.Paragraph(in.Paragraph(0, f.verdict, t.Accent), f.census, t.Text)
	keys := " Esc closes "
	if len(f.objects) > 1 {
		keys = fmt.Sprintf(" %s %s visit each ·%s", f.e.keys.first("last-object"), f.e.keys.first("next-object"), keys)
	}
	outer.Inset(1, 0).Right(outer.Height-1, keys, t.Faint)
}
