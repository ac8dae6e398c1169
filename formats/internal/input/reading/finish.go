package reading

import (
	"slices"

	"vie/formats/internal/golly"
	"vie/formats/internal/pattern"
	"vie/formats/internal/text"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// SizeByCells gives a size to a pattern whose format has neither that nor a position.
func (f *File) SizeByCells() {
	r, occupied := f.Pattern.World.Board.Bounds()
	if occupied {
		f.Size = &golly.Size{Width: r.Max.X + 1, Height: r.Max.Y + 1}
	}
}

// Finish turns what a reader left into a world under the options.
func (f *File) Finish() error {
	f.Pattern.Info = pattern.SafeInfo(f.Pattern.Info)
	if f.Numbering != SavedStates {
		f.warnOfLostCharacters()
	}
	f.warnOfUnusedReading()
	if !f.HasRule && f.Options.Rule == nil {
		f.warnOfRuleInComments()
		f.warnOfRuleInProse()
	}
	if f.Size != nil {
		corner := f.Size.Corner(f.Grid())
		if f.SizeIsFrame {
			f.Frame = f.Size.At(corner)
		}
		if err := f.Shift(corner); err != nil {
			return err
		}
	}
	own := f.Pattern.World
	target, err := f.Target()
	if err != nil {
		return f.Errorf(Nowhere, "%w", err)
	}
	if err := f.checkGrid(target); err != nil {
		return err
	}
	if target != own.Rule || f.Grid() != own.Grid {
		f.forgetPast()
	}
	target, err = f.interpret(target)
	if err != nil {
		return err
	}
	f.override(target)
	return nil
}

// forgetPast drops what is true only under the file's own rule and grid.
func (f *File) forgetPast() {
	if f.Pattern.Origin != nil {
		f.DropOrigin()
	}
	f.Pattern.Fate = sim.Fate{}
}

// DropOrigin leaves out the origin that a save holds.
func (f *File) DropOrigin() {
	f.Pattern.Origin = nil
	f.Drop("the board as it was before it ran")
}

// apply gives the options to a world that was not read from a file, and centres it
// if that puts it on another finite grid.
func (f *File) apply(w sim.World) error {
	f.Pattern.World = w
	target, err := f.Target()
	if err != nil {
		return f.Errorf(Nowhere, "%w", err)
	}
	if err := f.checkGrid(target); err != nil {
		return err
	}
	bounds, occupied := w.Bounds()
	if occupied && f.Grid() != w.Grid && f.Grid().Topology() != rule.Infinite {
		if err := f.Shift(board.Point{}.Sub(bounds.Centre())); err != nil {
			return err
		}
	}
	f.override(target)
	return nil
}

// Shift moves the cells, the ants and the labels.
func (f *File) Shift(by board.Point) error {
	f.Pattern.Info.Comments = viewer.Moved(f.Pattern.Info.Comments, viewer.Move{By: by})
	w := &f.Pattern.World
	w.Ants = slices.Clone(w.Ants)
	for i := range w.Ants {
		w.Ants[i].At = w.Ants[i].At.Add(by)
	}
	return f.Keep(w.Board.Shift(by))
}

// override puts the world under its final rule and on its final grid.
func (f *File) override(target rule.Rule) {
	w := f.Pattern.World
	if target != w.Rule {
		before := w.Board
		w = w.WithRule(target)
		changed := w.Board.Diff(before).Occupied()
		if !changed.IsZero() {
			f.Warnf(Nowhere, "%s changed state, which %s has no place for", text.Counted(changed, "cell"), describe(target))
			f.Drop("the states of " + text.Counted(changed, "cell"))
		}
	}
	ants := len(w.Ants)
	w, cut := w.WithGrid(f.Grid())
	f.Pattern.World = w
	if !cut.IsZero() {
		f.warnOfCut(text.Counted(cut, "cell"))
	}
	if len(w.Ants) < ants {
		f.warnOfCut(text.CountedInt(ants-len(w.Ants), "ant"))
	}
}

func (f *File) warnOfCut(what string) {
	f.Warnf(Nowhere, "cut %s outside the grid %s", what, f.Pattern.World.Grid)
	f.Drop(what + " outside the grid")
}
