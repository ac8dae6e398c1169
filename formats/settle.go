package formats

import (
	"slices"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A frame is the size that a pattern with no position claims for itself.
type frame struct{ width, height int64 }

// corner returns where the frame's top-left cell goes. On a finite grid that is
// Golly's choice: centred if it fits, else in the grid's own corner.
func (f frame) corner(g rule.Grid) board.Point {
	width, height := g.Size()
	fits := func(side, room int64) bool { return side > 0 && (side <= room || room == 0) }
	switch {
	case g.Topology() == rule.Infinite:
		return board.Point{}
	case fits(f.width, width) && fits(f.height, height):
		return board.Point{X: -(f.width / 2), Y: -(f.height / 2)}
	}
	return board.Point{X: -(width / 2), Y: -(height / 2)}
}

// frameCells frames a pattern whose format gives neither a position nor a size.
func (d *decoder) frameCells() {
	if r, occupied := d.pattern.World.Board.Bounds(); occupied {
		d.frame = &frame{r.Max.X + 1, r.Max.Y + 1}
	}
}

// settle turns what a reader left into a world under the options.
func (d *decoder) settle() error {
	d.pattern.Info = safeInfo(d.pattern.Info)
	if !d.report.HasRule && d.options.Rule == nil {
		d.warnOfRuleInComments()
	}
	if d.frame != nil {
		if err := d.shift(d.frame.corner(d.grid())); err != nil {
			return err
		}
	}
	target, err := d.options.ruleFor(d.pattern.World.Rule)
	if err != nil {
		return d.errorf(nowhere, "%w", err)
	}
	if target != d.pattern.World.Rule || d.grid() != d.pattern.World.Grid {
		d.pattern.Fate = sim.Fate{}
	}
	if target, err = d.interpret(target); err != nil {
		return err
	}
	d.override(target)
	return nil
}

func (d *decoder) shift(by board.Point) error {
	w := &d.pattern.World
	w.Ants = slices.Clone(w.Ants)
	for i := range w.Ants {
		w.Ants[i].At = w.Ants[i].At.Add(by)
	}
	return d.keep(w.Board.Shift(by))
}

// override puts the world under its final rule and on its final grid.
func (d *decoder) override(target rule.Rule) {
	w := d.pattern.World
	if before := w; target != w.Rule {
		w = w.WithRule(target)
		if changed := w.Board.Diff(before.Board).Occupied(); !changed.IsZero() {
			d.warnf(nowhere, "%s changed state, which %s has no place for", counted(changed, "cell"), describe(target))
		}
	}
	ants := len(w.Ants)
	w, cut := w.WithGrid(d.grid())
	if !cut.IsZero() {
		d.warnf(nowhere, "cut %s outside the grid %s", counted(cut, "cell"), w.Grid)
	}
	if gone := ants - len(w.Ants); gone > 0 {
		d.warnf(nowhere, "cut %s outside the grid %s", counted(board.CountOf(uint64(gone)), "ant"), w.Grid)
	}
	d.pattern.World = w
}
