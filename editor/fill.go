package editor

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"

	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

// A fill is the settings of the random fill.
type fill struct {
	density       float64
	width, height int64  // 0 for the grid, or else the default
	seed          uint64 // 0 for a new one each time
}

const (
	defaultFillSide = 64
	// A grid with more cells than this is not filled whole unless that is asked.
	maxWholeFill = 1 << 26
)

// area returns the selection, else the size that was set, else the grid, else a
// square around the cursor.
func (f fill) area(e *editor) board.Rect {
	extent := e.world().Extent()
	switch {
	case e.selection.on:
		return e.selection.area
	case f.width == 0 && extent.Area().Int64() <= maxWholeFill:
		return extent
	case f.width == 0:
		f.width, f.height = defaultFillSide, defaultFillSide
	}
	return board.Centred(f.width, f.height).Shift(e.canvas.cursor).Intersect(extent)
}

func (e *editor) randomFill() error {
	area, density, seed := e.fill.area(e), e.fill.density, e.fill.seed
	if area.Area().Float()/2 > float64(e.Memory) {
		return fmt.Errorf("%s is too large to fill within the memory limit", words.Size(area))
	}
	if seed == 0 {
		seed = 1 + rand.Uint64N(999_999)
	}
	return e.await("Filling", func(context.Context, *task) func() error {
		soup, err := board.Random(area, density, seed)
		if err != nil {
			return failed(err)
		}
		return func() error {
			e.selection.extending = false
			e.canvas.show(area)
			e.status.say("Filled %s at %.4g%% with seed %d; :fill adjusts it", words.Size(area), 100*density, seed)
			return e.edit(sim.Change{Label: "random fill"}, func(w sim.World) (sim.World, error) {
				w.Board = w.Board.Clear(area).Or(soup)
				return w, nil
			})
		}
	})
}

func (e *editor) openFill() {
	unlessZero := func(set bool, text string) string {
		if set {
			return text
		}
		return ""
	}
	density := widget.NewField(widget.Field{Label: "Density", Help: "The share of cells that are alive: 0.51 or 51%."}, fmt.Sprintf("%.4g%%", 100*e.fill.density))
	size := widget.NewField(widget.Field{Label: "Size", Empty: "automatic", Help: "WxH around the cursor. Left empty, it is the grid, or 64x64. A selection comes first."},
		unlessZero(e.fill.width > 0, fmt.Sprintf("%dx%d", e.fill.width, e.fill.height)))
	seed := widget.NewField(widget.Field{Label: "Seed", Empty: "a new one", Help: "The same seed gives the same cells. Left empty, each fill has a new one."},
		unlessZero(e.fill.seed > 0, fmt.Sprint(e.fill.seed)))
	var chosen fill
	form := widget.NewForm(e.theme, "Random fill", density, size, seed)
	form.Check = func() (_ string, err error) {
		chosen = fill{}
		if chosen.density, err = words.ParseDensity(density.Value()); err == nil && size.Value() != "" {
			chosen.width, chosen.height, err = words.ParseSize(size.Value())
		}
		if err == nil && seed.Value() != "" {
			if chosen.seed, err = strconv.ParseUint(seed.Value(), 10, 64); err != nil || chosen.seed == 0 {
				err = errors.New("a seed is a whole number from 1 up")
			}
		}
		return "", err
	}
	form.Submit = func() error {
		e.fill = chosen
		return e.randomFill()
	}
	e.dialog = form
}
