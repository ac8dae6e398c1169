package identify

import (
	"context"
	"fmt"
	"math/bits"
	"strings"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A code grows with the area of its pattern, so a larger one has none.
const (
	mostCodedCells  = 1 << 14
	mostCodedSide   = 1 << 10
	mostCodedPhases = 1 << 12 // that are worth running just to find a code
)

const (
	stripHeight = 5
	digits      = "0123456789abcdefghijklmnopqrstuvwxyz"
	oversize    = "ov_" // how Catagolue marks an object that is too large to spell
)

// Shape returns a text that two worlds share exactly when their cells are the same
// but for place and for the turns and mirrors that the rule does not notice. It
// ignores ants, and is empty for a board that is empty or very large.
func Shape(w sim.World) string { return spell(spelledCells(w), symmetries(w.Rule)) }

// apgcode returns the shortest, then the least, spelling of any phase.
func (s *species) apgcode(ctx context.Context) (string, error) {
	if s.code != "" {
		return s.code, nil
	}
	first := s.phases[0]
	orientations, best := symmetries(first.Rule), ""
	for _, phase := range s.phases {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		// A code is read as generation 0, so an odd phase would run under the wrong table.
		if !first.Rule.Alternates() || phase.Generation&1 == 0 {
			best = better(best, spell(spelledCells(phase), orientations))
		}
	}
	class := fmt.Sprint("p", s.period())
	if s.moves() {
		class = fmt.Sprint("q", s.period())
	} else if s.period() == 1 {
		class = fmt.Sprint("s", spelledCells(first).Occupied())
	}
	s.code = "x" + class + "_" + best
	if best == "" {
		s.code = oversize + class
	}
	return s.code, nil
}

// wholeCode returns the apgcode of a periodic world that is made of the objects.
func (id *Identifier) wholeCode(ctx context.Context, w sim.World, period int64, objects []Object) (code string, err error) {
	var whole *species
	switch {
	case len(objects) == 1:
		whole = objects[0].species
	case len(objects) == 0 || period > mostCodedPhases || w.Board.Occupied().Int64() > mostCodedCells:
	case w.Grid == rule.Grid{} || shipsAmong(objects) == nil:
		whole, err = speciesOf(ctx, id.stepper, w, period)
	}
	if whole == nil {
		return "", err
	}
	code, err = whole.apgcode(ctx)
	if strings.HasPrefix(code, oversize) {
		return "", err
	}
	return code, err
}

// better returns the shorter spelling, or the lesser of two as long. "" is no spelling.
func better(a, b string) string {
	if a == "" || b != "" && (len(b) < len(a) || len(b) == len(a) && b < a) {
		return b
	}
	return a
}

// symmetries returns the orientations under which r acts the same.
func symmetries(r rule.Rule) []board.Orientation {
	kept := []board.Orientation{0}
	if r.Family() == rule.Larger {
		return largerSymmetries(r)
	}
	if !r.UsesBlocks() {
		return kept
	}
	table := r.Table(0)
	for o := board.Orientation(1); o < 8; o++ {
		if isSymmetric(table, o) {
			kept = append(kept, o)
		}
	}
	return kept
}

func isSymmetric(t rule.Table, o board.Orientation) bool {
	for b, image := range blockImages(o) {
		if t.Lives(rule.Block(b)) != t.Lives(image) {
			return false
		}
	}
	return true
}

// blockImages returns what each block becomes when it is turned or mirrored.
func blockImages(o board.Orientation) *[blocks]rule.Block {
	var images [blocks]rule.Block
	for i := range int64(9) {
		to := o.Apply(board.Point{X: i%3 - 1, Y: i/3 - 1}).Sub(o.Apply(board.Point{}))
		images[1<<i] = 1 << (3*(to.Y+1) + to.X + 1)
	}
	for b := 1; b < blocks; b++ {
		lowest, others := b&-b, b&(b-1)
		images[b] = images[lowest] | images[others]
	}
	return &images
}

// spell returns the best spelling of b in any of the orientations.
func spell(b board.Board, orientations []board.Orientation) string {
	r, occupied := b.Bounds()
	if !occupied || b.Occupied().Int64() > mostCodedCells || max(r.Width(), r.Height()) > mostCodedSide {
		return ""
	}
	var cells []cell
	for at, state := range b.Cells() {
		cells = append(cells, cell{at, state})
	}
	best := ""
	for _, o := range orientations {
		best = better(best, spellTurned(cells, o, board.Span(o.Apply(r.Min), o.Apply(r.Max))))
	}
	return best
}

// spellTurned spells each layer of a board.Layer, all from the corner of bounds.
func spellTurned(cells []cell, o board.Orientation, bounds board.Rect) string {
	width, strips := bounds.Width(), (bounds.Height()+stripHeight-1)/stripHeight
	var layers [][]uint8
	for _, c := range cells {
		at, marks := o.Apply(c.at).Sub(bounds.Min), max(1, uint(c.state-1)<<1)
		for len(layers) < bits.Len(marks) {
			layers = append(layers, make([]uint8, width*strips))
		}
		for ; marks != 0; marks &= marks - 1 {
			layers[bits.TrailingZeros(marks)][at.Y/stripHeight*width+at.X] |= 1 << (at.Y % stripHeight)
		}
	}
	spelt := make([]string, len(layers))
	for i, columns := range layers {
		spelt[i] = spellLayer(columns, int(width))
	}
	return strings.Join(spelt, "_")
}

func spellLayer(columns []uint8, width int) string {
	var text []byte
	strip, next := 0, 0
	for i, column := range columns {
		if column == 0 {
			continue
		}
		for ; strip < i/width; strip++ {
			text, next = append(text, 'z'), 0
		}
		text = append(appendGap(text, i%width-next), digits[column])
		next = i%width + 1
	}
	if text == nil {
		return "0"
	}
	return string(text)
}

func appendGap(text []byte, gap int) []byte {
	const shortest, longest = 4, 4 + len(digits) - 1 // that a y can skip
	for ; gap >= shortest; gap -= min(gap, longest) {
		text = append(text, 'y', digits[min(gap, longest)-shortest])
	}
	return append(text, [...]string{"", "0", "w", "x"}[gap]...)
}
