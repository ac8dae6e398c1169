// Package tourstrip says what to do next in the tour. It lies under the panels, where no
// dialog covers it. It knows no other panel.
package tourstrip

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/tour"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
)

// Sizes in columns and rows.
const (
	mostColumns = 100 // a longer line is hard to read
	leastRows   = 3   // of text, so that the board keeps its size from step to step
)

// A Strip is a line with the title, over the words of a step.
type Strip struct {
	*widget.Text
	kit   panel.Kit
	press func(key string)
	step  int
}

// New returns the strip. A click on a key in its words presses that.
func New(kit panel.Kit, press func(key string)) *Strip {
	return &Strip{Text: widget.NewText(kit.Theme), kit: kit, press: press}
}

// Show takes the frame to draw.
func (s *Strip) Show(frame panel.Frame) { s.step = frame.Tour.Step }

// Height returns how many rows a step needs on a screen of some width.
func (s *Strip) Height(step, width int) int { return 1 + len(s.lines(tour.Steps()[step], width)) }

// Draw draws the step.
func (s *Strip) Draw(screen tcell.Screen) {
	_, _, width, height := s.GetRect()
	if height == 0 { // outside the tour, where tview draws it all the same
		return
	}
	s.Set(append([]widget.Line{s.heading(width)}, s.lines(tour.Steps()[s.step], width)...)...)
	s.Text.Draw(screen)
}

func (s *Strip) heading(width int) widget.Line {
	t, steps := s.kit.Theme, tour.Steps()
	link := func(name action.Name, does string) widget.Line {
		return widget.Join(widget.Space(1), widget.Link(t, s.kit.Keys.KeyFor(name), does+" ", s.kit.Doing(name)))
	}
	links := link(builtin.Tour, "leave")
	if s.step < len(steps)-1 {
		links = widget.Join(link(builtin.SkipStep, "skip"), links)
	}
	title := widget.Shorten(fmt.Sprintf(" Tour %d/%d: %s", s.step+1, len(steps), steps[s.step].Chapter), width-links.Width()-2)
	badge := widget.Styled(t.Chosen(), title+" ")
	return widget.Join(badge, widget.Styled(t.Accent, strings.Repeat("─", max(0, width-badge.Width()-links.Width()))), links)
}

// lines sets the words beside the picture, if there is one.
func (s *Strip) lines(step tour.Step, width int) []widget.Line {
	const gap = 2
	columns := width - 2
	if step.Picture != nil {
		columns -= gap + 2*len(step.Picture[0])
	}
	lines, widest := s.flow(step.Say, min(columns, mostColumns)), 0
	for _, line := range lines {
		widest = max(widest, line.Width())
	}
	lines = append(lines, make([]widget.Line, max(0, leastRows-len(lines)))...)
	for i, line := range lines {
		lines[i] = widget.Join(widget.Space(1), line.Padded(widest+gap))
		if i < len(step.Picture) {
			lines[i] = widget.Join(lines[i], s.squares(step.Picture[i]))
		}
	}
	return lines
}

func (s *Strip) squares(row string) widget.Line {
	var line widget.Line
	alive := paint.NewSwatches(s.kit.Theme).Of(paint.Alive)
	for _, mark := range row {
		square := widget.Span{Text: "· ", Style: s.kit.Theme.Border}
		if mark == 'O' {
			square = widget.Span{Text: string(alive.Square[:]), Style: alive.SquareStyle}
		}
		line = append(line, square)
	}
	return line
}

// flow fills lines word by word. Keys are in brackets, since some are punctuation.
func (s *Strip) flow(text string, columns int) []widget.Line {
	t, keyFor := s.kit.Theme, func(name string) string { return s.kit.Keys.KeyFor(action.Name(name)) }
	var lines []widget.Line
	for field := range strings.FieldsSeq(text) {
		var word widget.Line
		for _, part := range tour.Parts(field, keyFor) {
			span := widget.Span{Text: part.Text, Style: t.Text}
			if part.IsKey {
				span = widget.Span{Text: "[" + part.Text + "]", Style: t.Key(), Click: func() { s.press(part.Text) }}
			}
			word = append(word, span)
		}
		if last := len(lines) - 1; last >= 0 && lines[last].Width()+1+word.Width() <= columns {
			lines[last] = widget.Join(lines[last], widget.Space(1), word)
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
