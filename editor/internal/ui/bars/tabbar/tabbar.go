// Package tabbar is the row of tabs above the panels. It knows no other panel.
package tabbar

import (
	"fmt"
	"slices"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace"
)

// A title is cut to share the row with the others, but never below the least.
const leastTitle, mostTitle = 8, 28

// A Bar lists the tabs. A click on one goes there.
type Bar struct {
	*widget.Text
	kit  panel.Kit
	tabs []workspace.TabLabel
}

// New returns a Bar.
func New(kit panel.Kit) *Bar { return &Bar{Text: widget.NewText(kit.Theme), kit: kit} }

// Show takes the frame to draw.
func (b *Bar) Show(frame panel.Frame) { b.tabs = frame.Tabs }

// Draw shows as many tabs as fit, always with the present one, and then its keys.
func (b *Bar) Draw(screen tcell.Screen) {
	const aroundTitle = 7 // its number, its marks and the spaces
	_, _, width, _ := b.GetInnerRect()
	room := max(leastTitle, min(width/len(b.tabs)-aroundTitle, mostTitle))
	labels := make([]widget.Line, len(b.tabs))
	for i := range b.tabs {
		labels[i] = b.label(i, room)
	}
	line := b.fitted(labels, width)
	keys := widget.Join(b.link(builtin.NextTab, "next  "), b.link(builtin.CloseTab, "close "))
	if line.Width()+keys.Width() < width {
		line = widget.Spread(line, keys, width)
	}
	b.Set(line)
	b.Text.Draw(screen)
}

func (b *Bar) link(name action.Name, does string) widget.Line {
	return widget.Link(b.kit.Theme, b.kit.Keys.KeyFor(name), does, b.kit.Doing(name))
}

func (b *Bar) label(index, room int) widget.Line {
	tab, style := b.tabs[index], b.kit.Theme.Faint
	text := fmt.Sprint(" ", index+1, " ", widget.Shorten(tab.Title, room))
	if tab.Unsaved {
		text += " *"
	}
	if tab.Running {
		text += " →"
	}
	if tab.Current {
		style = b.kit.Theme.Chosen()
	}
	return widget.Line{{Text: text + " ", Style: style, Click: func() { b.kit.Do(builtin.GoToTab, argument.Number(index+1)) }}}
}

// fitted drops labels from the end that is further from the present tab, and counts them.
func (b *Bar) fitted(labels []widget.Line, width int) widget.Line {
	current := slices.IndexFunc(b.tabs, func(tab workspace.TabLabel) bool { return tab.Current })
	hidden := func(count int) widget.Line {
		if count == 0 {
			return nil
		}
		return widget.Styled(b.kit.Theme.Accent, fmt.Sprintf(" +%d ", count))
	}
	for first, end := 0, len(labels); ; {
		line := widget.Join(hidden(first), widget.Join(labels[first:end]...), hidden(len(labels)-end))
		switch {
		case line.Width() <= width || end-first == 1:
			return line
		case current-first >= end-current:
			first++
		default:
			end--
		}
	}
}
