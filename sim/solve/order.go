package solve

import (
	"cmp"
	"slices"

	"vie/sim/board"
)

// place returns a cell's line of the box, and how far along that it lies. The lines run along the
// shorter side.
func (b *builder) place(at board.Point) (line, along int64) {
	box := b.problem.Box
	at = at.Sub(box.Min)
	if box.Width() > box.Height() {
		return at.X, at.Y
	}
	return at.Y, at.X
}

// orderChoices sorts the choices line by line. A mistake then shows after the fewest choices.
func (b *builder) orderChoices() {
	slices.SortStableFunc(b.choices, func(c, d choice) int {
		cLine, cAlong := b.place(c.at)
		dLine, dAlong := b.place(d.at)
		return cmp.Or(cmp.Compare(cLine, dLine), cmp.Compare(cAlong, dAlong))
	})
}

// addShortcuts spares the sweep the copies of an answer in a blank box. Any answer there can be slid
// until it touches the first line. It can be mirrored, if the rule allows, so that it does so in
// that line's first half. And an oscillator can start in the phase that occupies the first of those
// cells, unless its population in generation 0 matters.
func (b *builder) addShortcuts() {
	p := b.problem
	if !p.isBlank() || p.Symmetry != nil {
		return
	}
	length, mirror := p.Box.Width(), board.MirrorX
	if p.Box.Width() > p.Box.Height() {
		length, mirror = p.Box.Height(), board.MirrorY
	}
	if b.law.allows(mirror) && turned(mirror, p.move()) == p.move() {
		length = (length + 1) / 2
	}
	var occupied []literal // the first line so far, in any generation
	for _, at := range b.zone.within(0) {
		if line, along := b.place(at); line != 0 || along >= length {
			continue
		}
		occupied = append(occupied, b.cellAt(0, at)...)
		earlier := slices.Clone(occupied)
		for t := 1; t < p.generations(); t++ {
			for _, l := range b.cellAt(t, at) {
				if slices.Contains(occupied[len(earlier)-b.law.delay-1:], l) { // a countdown's, shared with the generation before
					continue
				}
				occupied = append(occupied, l)
				if p.Question == Oscillator && !p.Least {
					b.shortcuts = append(b.shortcuts, append(slices.Clip(earlier), l.not()))
				}
			}
		}
	}
	b.shortcuts = append(b.shortcuts, occupied)
}
