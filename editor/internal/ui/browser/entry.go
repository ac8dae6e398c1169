package browser

import (
	"cmp"
	"context"
	"strings"

	"vie/editor/internal/store"
	"vie/editor/internal/ui/panel/preview"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/library"
	"vie/sim/board"
)

// maxAbout is how much of a file's comments stands in for a description.
const maxAbout = 400

// afterDelay is how long a conduit's output is watched. Much later, it wrecks the conduit.
const afterDelay = 12

// record follows an entry that repeats for one period, a ship for a few, a conduit until
// its signal is out, and any other for a while.
func record(ctx context.Context, folder store.Folder, memory int64, entry library.Entry) preview.Film {
	pattern, err := folder.WithContext(ctx).OpenEntry(entry, formats.Options{Memory: memory})
	if err != nil {
		return preview.Film{Err: err}
	}
	length, repeats := int64(preview.MaxLength), entry.Period > 0 && entry.Lifespan == 0
	if repeats {
		length = entry.Period
	}
	if isConduit(entry) {
		length = entry.Conduit.Delay + afterDelay
	}
	if repeats && entry.Drift != (board.Point{}) {
		length *= max(1, 12/entry.Period)
	}
	film := preview.Record(ctx, memory, pattern.World, length)
	if repeats {
		film = film.Framed(film.Boxes[len(film.Boxes)-1])
	}
	film.About = widget.Shorten(strings.Join(pattern.Info.Comments, " "), maxAbout)
	return film
}

// firstPicture reads a built-in entry, which is quick enough to do while drawing.
func firstPicture(folder store.Folder, entry library.Entry) preview.Film {
	pattern, err := folder.OpenEntry(entry, formats.Options{})
	if err != nil {
		return preview.Film{Err: err}
	}
	return preview.Still(pattern.World)
}

// describe says what the chosen entry is.
func (b *Browser) describe(width int) []widget.Line {
	t, film := b.kit.Theme, b.player.Film()
	if b.listing.BadFilter != nil {
		return widget.Wrap(t.Warning, "! "+b.listing.BadFilter.Error(), width)
	}
	entry, chosen := b.listing.Entry()
	if !chosen {
		return widget.Wrap(t.Faint, "No entry matches. Try fewer words, or filters such as p30, c/4, pop<20, makes:loaf and by:gosper.", width)
	}
	lines := widget.Wrap(t.Text.Bold(true), entry.Name, width)
	switch {
	case film.Err != nil:
		lines = append(lines, widget.Wrap(t.Error, "✗ "+film.Err.Error(), width)...)
	case len(film.Worlds) > 0 && tool.Lacks(b.boardRule, film.Worlds[0].Rule) != "":
		lines = append(lines, widget.Wrap(t.Warning, "! Needs "+tool.Lacks(b.boardRule, film.Worlds[0].Rule), width)...)
	}
	entry.Path = b.kit.Folder.NameOf(entry.Path)
	lines = append(lines, widget.Wrap(t.Faint, entry.Facts(), width)...)
	return append(lines, widget.Wrap(t.Text, cmp.Or(entry.Description, film.About), width)...)
}

// cut keeps the lines that fit, and ends the last in an ellipsis if there were more.
func cut(lines []widget.Line, width, height int) []widget.Line {
	if len(lines) <= height || height < 1 {
		return lines
	}
	last := lines[height-1][0] // Wrap gives each line one span
	return append(lines[:height-1], widget.Styled(last.Style, widget.Shorten(last.Text+"…", width)))
}
