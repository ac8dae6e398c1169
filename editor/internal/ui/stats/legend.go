package stats

import (
	"vie/editor/internal/overlay"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
)

// legendLines name each kind of square that the board can show now, as many to a row as fit.
func (s *Stats) legendLines() []widget.Line {
	lines := []widget.Line{nil, nil}
	seen := map[paint.Ink]bool{}
	add := func(ink paint.Ink, name string) {
		if seen[ink] {
			return
		}
		seen[ink] = true
		swatch := s.swatches[ink]
		entry := widget.Line{{Text: string(swatch.Square[:]), Style: swatch.SquareStyle}, {Text: " " + name + "  ", Style: s.kit.Theme.Faint}}
		if lines[len(lines)-1].Width()+entry.Width()-2 > s.width {
			lines = append(lines, nil)
		}
		lines[len(lines)-1] = widget.Join(lines[len(lines)-1], entry)
	}
	f := &s.frame
	for state := 1; state < f.World.Rule.States(); state++ {
		add(paint.InkOf(f.World.Rule, uint8(state)), words.State(f.World.Rule, uint8(state)))
	}
	if f.Overlays.Has(overlay.Envelope) {
		add(paint.Envelope, "has lived")
	}
	if f.Overlays.Has(overlay.Age) {
		add(paint.Newborn, "new")
		add(paint.Young, "young")
		add(paint.Grown, "grown")
		add(paint.Old, "old")
	}
	if f.Piece() != nil {
		add(paint.Piece, "piece")
		add(paint.Overlap, "overlap")
	}
	if f.LookAhead != "" {
		add(paint.LookAhead, "to come")
	}
	if f.HasTwin {
		add(paint.Twin, "twin differs")
	}
	return lines
}
