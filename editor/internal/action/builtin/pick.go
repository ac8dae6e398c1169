package builtin

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"vie/editor/internal/action"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim"
)

// readAndPick reads a pattern in the background. If it is in doubt how, it asks. If a post,
// a file or an archive holds several patterns, it asks which.
func readAndPick(c *action.Call, name string, readFirst reader) (store.Opened, error) {
	first, err := read(c, name, readFirst)
	if first.AwaitsReading() && c.Batch == nil {
		first, err = askHowToRead(c, name, first)
	}
	return pickIfSeveral(c, name, first, err)
}

// pickIfSeveral asks even if the first pattern failed, since the others may open.
func pickIfSeveral(c *action.Call, name string, first store.Opened, err error) (store.Opened, error) {
	if !first.AwaitsPick() {
		return first, err
	}
	return pickAmong(c, name, first)
}

// reread reads a file again in the background, with a change to its options.
func reread(c *action.Call, name string, again store.Reread, change func(*formats.Options)) (store.Opened, error) {
	return read(c, name, func(ctx context.Context, given formats.Options) (store.Opened, error) {
		return again(ctx, func(o *formats.Options) {
			o.Memory = given.Memory
			change(o)
		})
	})
}

func picking(number int) func(*formats.Options) {
	return func(o *formats.Options) { o.Pick = number }
}

func pickAmong(c *action.Call, name string, first store.Opened) (store.Opened, error) {
	rows, err := action.Await(c, action.Everything, "Reading "+name, action.Reading, func(ctx context.Context, _ job.Share) ([]action.Row, error) {
		return choiceRows(ctx, first), nil
	})
	if err != nil {
		return store.Opened{}, err
	}
	title := fmt.Sprintf("%s patterns in %s", words.Int(int64(len(rows))), name)
	index, err := c.Choose(action.List{Title: title, Headings: []string{"Pattern", "Size", "Cells", "Rule"}, Rows: rows})
	if err != nil {
		return store.Opened{}, err
	}
	opened, err := reread(c, name, first.Reread, picking(index+1))
	opened.Warnings = append(opened.Warnings, fmt.Sprintf("it is pattern %d of %d", index+1, len(rows)))
	return opened, err
}

// choiceRows lists the patterns. It reads as many as it can in a moment, for their
// figures, and keeps none of them.
func choiceRows(ctx context.Context, first store.Opened) []action.Row {
	const moment = 500 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, moment)
	defer cancel()
	rows := make([]action.Row, len(first.Choices))
	for i, title := range first.Choices {
		load := func(ctx context.Context) (sim.World, error) {
			opened, err := first.Reread(ctx, picking(i+1))
			return opened.World, err
		}
		size, cells, ruleName := figuresOfChoice(ctx, load)
		rows[i] = action.Row{Columns: []string{fmt.Sprint(i+1, ". ", title), size, cells, ruleName}, LoadPreview: load}
	}
	return rows
}

func figuresOfChoice(ctx context.Context, load func(context.Context) (sim.World, error)) (size, cells, ruleName string) {
	if ctx.Err() != nil {
		return "", "", ""
	}
	w, err := load(ctx)
	switch {
	case ctx.Err() != nil:
		return "", "", ""
	case err != nil:
		return "", "", "cannot be read"
	}
	bounds, occupied := w.Bounds()
	if occupied {
		size = words.Size(bounds)
	}
	return size, words.Count(w.Sample().Population), words.Rule(w.Rule)
}

// pickFromOpenFile replaces the board with another pattern of its file.
func pickFromOpenFile(c *action.Call) (action.Result, error) {
	file := c.Tab.Files.Current
	onlyOne := fmt.Errorf("%s is not one of several patterns in a file", file.Name)
	if file.Reread == nil {
		return action.Result{}, onlyOne
	}
	first, err := reread(c, file.Name, file.Reread, picking(0))
	if !first.AwaitsPick() {
		return action.Result{}, cmp.Or(err, onlyOne)
	}
	opened, err := pickAmong(c, file.Name, first)
	if err != nil {
		return action.Result{}, err
	}
	return replaceBoard(c, opened)
}
