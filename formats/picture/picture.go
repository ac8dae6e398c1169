// Package picture draws a pattern as a PNG, an SVG or an animated GIF. Its cost
// depends on the size of the picture and not of the board, which is scaled down
// from its tree where it does not fit. It knows nothing of the file system or of
// terminals.
package picture

import (
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"path"
	"strings"
	"time"

	"vie/formats"
	"vie/sim/board"
	"vie/sim/rule"
)

// Options say what a picture shows and how. The zero Options are good.
type Options struct {
	Region   *board.Rect // nil shows a small finite grid whole, and else all the cells
	CellSize int         // in pixels, at most; 0 suits it to the pattern
	Theme    string      // "dark", the default, or "light"

	// Frames, Step and Delay are for a GIF. With no Frames, an oscillator or a
	// spaceship loops over its period, and any other pattern has 100.
	Frames int
	Step   int64         // the generations from one frame to the next
	Delay  time.Duration // how long a frame is shown; 0 means 100 ms

	Memory   int64                 // for the pixels, and for running the pattern; 0 means sim.DefaultMemory()
	Progress func(done, total int) // if set, it is called as the work on a GIF goes on
}

const maxFrames = 10_000

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// Is reports whether a file's name is that of a picture that Write can draw.
func Is(name string) bool {
	ext := extension(name)
	return ext == ".png" || ext == ".svg" || ext == ".gif"
}

// Write draws p in the format that the extension of name asks for.
func Write(ctx context.Context, w io.Writer, name string, p formats.Pattern, o Options) error {
	if err := errors.Join(ctx.Err(), o.check()); err != nil {
		return err
	}
	if p.World.Rule == (rule.Rule{}) {
		return errors.New("the world has no rule; start from sim.NewWorld")
	}
	colours, err := paletteFor(o.Theme, p.World.Rule)
	if err != nil {
		return err
	}
	bounds, occupied := p.World.Bounds()
	region := o.region(p.World, bounds, occupied)
	switch extension(name) {
	case ".png":
		l := fit(region, o.CellSize, stillSide)
		if err := l.checkMemory(1, o.Memory); err != nil {
			return err
		}
		return png.Encode(w, newCanvas(l, colours).draw(p.World, offset{}))
	case ".svg":
		l := fit(region, o.CellSize, svgSide)
		if err := l.checkMemory(0, o.Memory); err != nil {
			return err
		}
		return writeSVG(ctx, w, p, l, colours)
	case ".gif":
		return writeAnimation(ctx, w, p.World, o, colours)
	}
	return fmt.Errorf("%q names no kind of picture; use .png, .svg or .gif", name)
}

func (o Options) check() error {
	switch {
	case o.Region != nil && o.Region.Intersect(board.Plane()).IsEmpty():
		return errors.New("the region to draw is empty")
	case o.CellSize < 0:
		return fmt.Errorf("cell size %d: it must be at least 1", o.CellSize)
	case o.Frames < 0 || o.Frames > maxFrames:
		return fmt.Errorf("%d frames: there must be from 1 to %d", o.Frames, maxFrames)
	case o.Step < 0:
		return fmt.Errorf("step %d: it must be at least 1", o.Step)
	case o.Delay < 0:
		return fmt.Errorf("delay %v: it cannot be negative", o.Delay)
	}
	return nil
}
