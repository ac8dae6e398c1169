package stats

import (
	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/sim/board"
	"vie/sim/rule"
)

// legendLines name each kind of square that the board can show now, as many to a row as fit.
// Live cells alone need none.
func (s *Stats) legendLines() []widget.Line {
	lines := []widget.Line{nil}
	seen := map[paint.Ink]bool{}
	add := func(ink paint.Ink, name string) {
		if seen[ink] {
			return
		}
		seen[ink] = true
		swatch := s.swatches.Of(ink)
		if ink == paint.Overlap && !s.frame.Camera.ShowsSquares() {
			swatch.Square = [2]rune{paint.OverlapGlyph, ' '}
		}
		entry := widget.Line{{Text: string(swatch.Square[:]), Style: swatch.SquareStyle}, {Text: " " + name + "  ", Style: s.kit.Theme.Faint}}
		if lines[len(lines)-1].Width()+entry.Width()-2 > s.width {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = widget.Join(lines[len(lines)-1], entry)
	}
	f := &s.frame
	for state := 1; state < f.World.Rule.States() && !hasOwnStates(f.World.Rule); state++ {
		add(paint.InkOf(f.World.Rule, uint8(state)), words.State(f.World.Rule, uint8(state)))
	}
	for _, layer := range f.Overlays.Layers() {
		add(paint.InkOfLook(layer.Look), layer.Legend)
	}
	if f.Piece() != nil {
		add(paint.Piece, "piece")
		add(paint.Overlap, "overlap")
	}
	if f.LookAhead != "" {
		add(paint.LookAhead, "to come")
	}
	if len(seen) == 0 || len(seen) == 1 && seen[paint.Alive] {
		return nil
	}
	return lines
}

// hasOwnStates reports whether a rule's states are worth a line each.
func hasOwnStates(r rule.Rule) bool { return r.HasColours() || r.Family() == rule.Ant }

// stateLines give the colour, name and count of each such state. Of many, they give only
// those on the board. A click on one draws with it.
func (s *Stats) stateLines() []widget.Line {
	const few = 8
	w, t := s.frame.World, s.kit.Theme
	var lines []widget.Line
	for state := 1; state < w.Rule.States() && hasOwnStates(w.Rule); state++ {
		count := s.states.of(w.Board, state)
		if count.IsZero() && w.Rule.States() > few {
			continue
		}
		swatch, style, number := s.swatches.OfState(uint8(state)), t.Faint, words.Fit(words.Count(count), 7)
		if state == int(s.frame.Brush.Paint) {
			style = t.Key()
		}
		click := func() { s.kit.Do(builtin.Paint, argument.Number(state)) }
		name := widget.Shorten(words.Sentence(words.State(w.Rule, uint8(state))), s.width-len(number)-4)
		label := widget.Line{{Text: string(swatch.Square[:]), Style: swatch.SquareStyle, Click: click}, {Text: " " + name, Style: style, Click: click}}
		lines = append(lines, widget.Spread(label, widget.Styled(t.Text, number), s.width))
	}
	return lines
}

// stateCounts remembers how many cells are in each state, since counting visits the whole board.
type stateCounts struct {
	board  board.Hash
	counts []board.Count
}

func (c *stateCounts) of(b board.Board, state int) board.Count {
	if b.Hash() != c.board {
		c.board, c.counts = b.Hash(), b.Histogram()
	}
	if state >= len(c.counts) {
		return board.Count{}
	}
	return c.counts[state]
}
