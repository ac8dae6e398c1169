package editor

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/formats/picture"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// export writes a file that is not the save: a pattern, the figures or a picture.
func (e *editor) export(path string, selectionOnly bool, options picture.Options, next func(*editor) error) error {
	p := store.Pattern(e.shot.Document, e.view())
	what := words.Cells(p.World.Sample().Population)
	o, holdsBoard := output{path: path, export: true}, false
	switch area := e.selection.area; {
	case strings.EqualFold(filepath.Ext(path), ".csv"):
		o.content, what = e.figures(), "the figures of the run"
	case picture.Is(path):
		if options.Memory, what = e.Memory, "a picture"; selectionOnly {
			options.Region = &area
		}
		o.content = func(ctx context.Context, t *task, w io.Writer) ([]string, error) {
			options.Progress = func(done, total int) { t.report(fmt.Sprint(100*done/max(1, total), "%")) }
			return nil, picture.Write(ctx, w, path, p, options)
		}
	default:
		format, zipped, err := formats.FormatOf(path)
		if err != nil {
			return err
		}
		if holdsBoard = !selectionOnly; selectionOnly {
			p = formats.Pattern{World: inside(p.World, area)}
			p.World.Grid, p.World.Births, p.World.Deaths = rule.Grid{}, board.Count{}, board.Count{}
			what = words.Cells(p.World.Sample().Population)
		}
		o.content = encoded(p, format, zipped)
	}
	o.done = func(lost []string) error {
		e.status.report(fmt.Sprintf("Exported %s, %s", path, what), lost)
		if info, err := e.Folder.Stat(path); err == nil && e.files.current.owns(e.Folder, info) {
			e.files.current.saved = sim.Document{World: sim.NewWorld()} // what it held is gone
		}
		switch {
		case next == nil:
			return nil
		case holdsBoard && len(lost) == 0:
			return next(e)
		}
		return e.afterSaving("quitting", next)
	}
	return e.writeFile(o)
}

// maxReplayedRows is the longest run whose every generation is exported.
const maxReplayedRows = 1 << 20

// figures returns the run as CSV. Since the last edit it is replayed, so that no
// generation is missing. Before that, or in a run too long, it is the chart's samples.
func (e *editor) figures() func(context.Context, *task, io.Writer) ([]string, error) {
	shot, stepper := e.shot, e.newStepper()
	return func(ctx context.Context, t *task, w io.Writer) (lost []string, err error) {
		defer stepper.Close()
		from, rows, next := shot.Origin, 0, int64(0)
		if shot.World.Generation-from.Generation > maxReplayedRows {
			from = shot.World
		}
		write := func(s sim.Sample) error {
			if rows > 0 && s.Generation != next {
				lost = []string{"some generations are missing, where the run leapt; vie run --csv gives them all"}
			}
			if rows, next = rows+1, s.Generation+1; rows%1024 == 0 {
				t.report("generation " + words.Int(s.Generation))
			}
			return store.WriteSample(w, s)
		}
		_, err = io.WriteString(w, store.CSVHeader)
		for _, s := range shot.History {
			if s.Generation < from.Generation && err == nil {
				err = write(s)
			}
		}
		if err = cmp.Or(err, write(from.Sample())); err == nil {
			_, err = stepper.Trace(ctx, from, shot.World.Generation-from.Generation, write)
		}
		return lost, err
	}
}
