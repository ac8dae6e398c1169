// Package status is the bottom of the screen: the answer to the last action, and the keys
// that work now. It knows no other panel.
package status

import (
	"fmt"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace"
)

// maxMessageRows is how many rows a long message may take.
const maxMessageRows = 5

// A Bar is the message, and the hints under it.
type Bar struct {
	*tview.Flex
	theme *theme.Theme
	press func(key string)
	frame panel.Frame

	message, hints *widget.Text
	read           uint64 // the serial of the message that a key has been pressed since
}

// New returns the bar. A click on a hint presses its key.
func New(kit panel.Kit, press func(key string)) *Bar {
	t := kit.Theme
	b := &Bar{Flex: widget.NewFlex(t, tview.FlexRow), theme: t, press: press, message: widget.NewText(t), hints: widget.NewText(t)}
	b.AddItem(b.message, 0, 1, false).AddItem(b.hints, 1, 0, false).SetBorderPadding(0, 0, 1, 1)
	return b
}

// Show takes the frame to draw.
func (b *Bar) Show(frame panel.Frame) { b.frame = frame }

// MarkRead shrinks a long message to one row.
func (b *Bar) MarkRead() { b.read = b.frame.Status.Serial }

// Height returns how many rows the bar needs on a screen of some width.
func (b *Bar) Height(width int) int { return 1 + max(1, len(b.messageLines(width-2))) }

func (b *Bar) messageLines(width int) []widget.Line {
	t, status := b.theme, b.frame.Status
	style, text := t.Text, status.Text
	switch {
	case b.frame.Count > 0:
		style, text = t.Accent, fmt.Sprintf("%d times…", b.frame.Count)
	case b.frame.Progress != "":
		style, text = t.Accent, b.frame.Progress+"…"
	case status.Tone == workspace.Warning:
		style, text = t.Warning, "! "+text
	case status.Tone == workspace.Failure:
		style, text = t.Error, "✗ "+text
	}
	if status.Serial == b.read {
		return []widget.Line{widget.Styled(style, widget.Shorten(text, width))}
	}
	lines := widget.Wrap(style, widget.Shorten(text, width*maxMessageRows), width)
	return lines[:min(len(lines), maxMessageRows)]
}

// hintLine holds as many hints as fit. The spare ones go first, and then others from the end.
func (b *Bar) hintLine(width int) widget.Line {
	hints := slices.Clone(b.frame.Hints)
	for {
		var line widget.Line
		for i, hint := range hints {
			if i > 0 {
				line = append(line, widget.Space(2)...)
			}
			line = append(line, widget.Link(b.theme, hint.Key, hint.Does, func() { b.press(hint.Key) })...)
		}
		if line.Width() <= width || len(hints) < 2 {
			return line
		}
		dropped := leastNeeded(hints)
		hints = slices.Delete(hints, dropped, dropped+1)
	}
}

// leastNeeded spares the way out, which is Esc or else quitting, and the ways to all other
// keys for as long as it can.
func leastNeeded(hints []keymap.Hint) int {
	if spare := slices.IndexFunc(hints, func(hint keymap.Hint) bool { return hint.Spare }); spare >= 0 {
		return spare
	}
	wayOut := slices.IndexFunc(hints, func(hint keymap.Hint) bool { return hint.Key == "Esc" })
	if wayOut < 0 {
		wayOut = slices.IndexFunc(hints, func(hint keymap.Hint) bool { return hint.Name == builtin.Quit })
	}
	for i, hint := range slices.Backward(hints) {
		if i != wayOut && hint.Name != builtin.Menu && hint.Name != builtin.Help {
			return i
		}
	}
	return len(hints) - 2
}

// Draw draws both rows.
func (b *Bar) Draw(screen tcell.Screen) {
	_, _, width, _ := b.GetInnerRect()
	b.message.Set(b.messageLines(width)...)
	b.hints.Set(b.hintLine(width))
	b.Flex.Draw(screen)
}
