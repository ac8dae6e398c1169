package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim"
)

// Another program's picture, table or JSON can often be read in several ways. The person
// then chooses one by its preview.

// howRead returns the end of a sentence on what was opened.
func howRead(opened store.Opened) string {
	if opened.Note == "" {
		return ""
	}
	return ", read as " + opened.Note
}

func readingAs(r formats.Reading) func(*formats.Options) {
	return func(o *formats.Options) { o.Reading = r }
}

// A way is one reading that gives a board.
type way struct {
	reading formats.Reading
	note    string
	row     action.Row
}

func askHowToRead(c *action.Call, name string, first store.Opened) (store.Opened, error) {
	ways, err := action.Await(c, action.Everything, "Reading "+name, action.Reading, func(ctx context.Context, share job.Share) ([]way, error) {
		return waysToRead(ctx, first, share.Memory)
	})
	if err != nil {
		return store.Opened{}, err
	}
	list := action.List{Title: "How to read " + name, Does: "read it so", Headings: []string{"Read as", "Cells", "Flags"}}
	for _, w := range ways {
		list.Rows = append(list.Rows, w.row)
	}
	index, err := c.Choose(list)
	if err != nil {
		return store.Opened{}, err
	}
	return reread(c, name, first.Reread, readingAs(ways[index].reading))
}

// waysToRead tries each reading, and keeps none of the boards. That of vie's own choice comes
// first. It fails only if they all do.
func waysToRead(ctx context.Context, first store.Opened, memory int64) (ways []way, firstErr error) {
	for _, reading := range first.Readings {
		load := func(ctx context.Context) (sim.World, error) {
			opened, err := first.Reread(ctx, readingAs(reading))
			return opened.World, err
		}
		opened, err := first.Reread(ctx, func(o *formats.Options) { o.Reading, o.Memory = reading, memory })
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		note := cmp.Or(opened.Note, "plaintext")
		if firstErr = cmp.Or(firstErr, err); err != nil || slices.ContainsFunc(ways, func(w way) bool { return w.note == note }) {
			continue
		}
		columns := []string{note, words.Count(opened.World.Sample().Population), reading.String()}
		at := len(ways)
		if note == first.Note {
			at = 0
		}
		ways = slices.Insert(ways, at, way{reading, note, action.Row{Columns: columns, LoadPreview: load}})
	}
	if len(ways) > 0 {
		return ways, nil
	}
	return nil, cmp.Or(firstErr, errOneWay)
}

var errOneWay = errors.New("it can be read in only one way")

// readOpenFileAs replaces the board with another reading of its file.
func readOpenFileAs(c *action.Call) (action.Result, error) {
	file := c.Tab.Files.Current
	oneWay := fmt.Errorf("%s: %w; this is for pictures, tables and other programs' JSON", file.Name, errOneWay)
	if file.Reread == nil {
		return action.Result{}, oneWay
	}
	first, err := reread(c, file.Name, file.Reread, readingAs(formats.Reading{}))
	if len(first.Readings) == 0 {
		return action.Result{}, cmp.Or(err, oneWay)
	}
	opened, err := askHowToRead(c, file.Name, first)
	if opened, err = pickIfSeveral(c, file.Name, opened, err); err != nil {
		return action.Result{}, err
	}
	return replaceBoard(c, opened)
}
