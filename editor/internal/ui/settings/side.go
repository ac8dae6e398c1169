package settings

import (
	"context"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/panel/preview"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

const (
	// A board with more cells than this is too slow to play, so a soup stands in for it.
	maxPlayedCells = 20_000
	soupWidth      = 20
	soupHeight     = 14
	maxSoupScale   = 8 // for a rule that reaches further
	filmLength     = 60
)

// The side of the modal spells the rule out, and plays it.
type side struct {
	*tview.Flex
	kit      panel.Kit
	spelling *widget.Text
	caption  *widget.Text
	player   *preview.Player[choice]

	rule    rule.Rule
	playing string // what the preview shows
}

type choice struct {
	rule rule.Rule
	grid rule.Grid
}

func newSide(kit panel.Kit) *side {
	s := &side{
		Flex: widget.NewFlex(kit.Theme, tview.FlexRow), kit: kit,
		spelling: widget.NewText(kit.Theme), caption: widget.NewText(kit.Theme), player: preview.NewPlayer[choice](kit),
	}
	widget.Frame(s.player.Box, kit.Theme, "Preview", false)
	s.SetBorderPadding(0, 0, 1, 0)
	s.AddItem(s.spelling, 0, 0, false).AddItem(s.player, 0, 1, false).AddItem(s.caption, 1, 0, false)
	return s
}

// play shows the board under a rule and a grid, or a soup if the board is empty or large.
func (s *side) play(w sim.World, r rule.Rule, g rule.Grid) {
	useSoup := w.Board.IsEmpty() && r.Family() != rule.Ant || w.Board.Occupied().Int64() > maxPlayedCells
	s.rule, s.playing = r, "Your board"
	if useSoup {
		s.playing = "A soup"
	}
	memory := s.kit.Memory
	s.player.Play(choice{r, g}, true, func(ctx context.Context) preview.Film {
		soupBox := board.Centred(soupWidth*int64(min(r.Reach(), maxSoupScale)), soupHeight*int64(min(r.Reach(), maxSoupScale)))
		if useSoup {
			w = sim.NewWorld()
			w.Board, _ = board.Random(soupBox, 0.45, 1) // which fails only if it is huge
		}
		w.Generation = 0
		w, _ = w.WithRule(r).WithGrid(g)
		film := preview.Record(ctx, memory, w, filmLength)
		if useSoup { // close enough to show nascent cells, even if some spread out of view
			return film.Framed(soupBox.Intersect(w.Extent()))
		}
		return film
	})
}

func (s *side) Draw(screen tcell.Screen) {
	const spellingRows = 4
	_, _, width, _ := s.GetInnerRect()
	if width < 8 || s.playing == "" {
		return
	}
	lines := widget.Wrap(s.kit.Theme.Text, words.Sentence(words.SpellRule(s.rule)), width)
	s.spelling.Set(lines...)
	s.ResizeItem(s.spelling, max(spellingRows, len(lines)), 0)
	caption := s.playing
	w, showing := s.player.Now()
	switch {
	case showing && w.IsEmpty():
		caption = "It has died out"
	case showing:
		caption += ", step " + words.Int(w.Generation)
	}
	s.caption.Set(widget.Styled(s.kit.Theme.Faint, caption))
	s.Flex.Draw(screen)
}
