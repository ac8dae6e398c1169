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
func Shape(w sim.World) string { return spell(spelledCells(w), w.Rule, turnsOf(w.Rule)) }

// apgcode returns the shortest, then the least, spelling of any phase.
func (s *species) apgcode(ctx context.Context) (string, error) {
	if s.code != "" {
		return s.code, nil
	}
	first := s.phases[0]
	turns, best := turnsOf(first.Rule), ""
	for _, phase := range s.phases {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		// A code is read as generation 0, so an odd phase would run under the wrong table.
		if !first.Rule.Alternates() || phase.Generation&1 == 0 {
			best = better(best, spell(spelledCells(phase), first.Rule, turns))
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

// spell returns the best spelling of some cells under a rule, in any of the turns.
func spell(b board.Board, r rule.Rule, turns []turn) string {
	bounds, occupied := b.Bounds()
	if !occupied || b.Occupied().Int64() > mostCodedCells || max(bounds.Width(), bounds.Height()) > mostCodedSide {
		return ""
	}
	var cells []cell
	for at, state := range b.Cells() {
		cells = append(cells, cell{at.Sub(bounds.Min), state})
	}
	best, turned := "", make([]cell, len(cells))
	for _, t := range turns {
		for i, c := range cells {
			turned[i] = cell{t.apply(c.at), c.state}
		}
		best = better(best, spellLayers(turned, r))
	}
	return best
}

// Layers returns a bit for each layer of an apgcode that has a cell in some state. As on
// Catagolue, a table's layers are the bits of its state. Under Generations the first has the
// live cells, the second the dying, and the others count the generations that each has left.
// A nascent cell, which Catagolue lacks, has the bits of its state less one from the second on.
func Layers(r rule.Rule, state uint8) uint {
	switch {
	case state <= 1 || r.Family() == rule.Tabled:
		return uint(state)
	case r.IsGenerations():
		return 2 | uint(r.States()-1-int(state))<<2
	}
	return uint(state-1) << 1
}

// spellLayers spells each layer, all from one corner.
func spellLayers(cells []cell, r rule.Rule) string {
	bounds := boundsOf(cells)
	width, strips := bounds.Width(), (bounds.Height()+stripHeight-1)/stripHeight
	var layers [][]uint8
	for _, c := range cells {
		at, marks := c.at.Sub(bounds.Min), Layers(r, c.state)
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
