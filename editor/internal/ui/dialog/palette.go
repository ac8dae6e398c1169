package dialog

import (
	"fmt"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/sim/rule"
)

// A Palette lists the states that can be drawn, each with its colour and its name.
type Palette struct {
	*widget.Window
	kit      panel.Kit
	rule     rule.Rule
	swatches *paint.Swatches
	list     *widget.Text
	chosen   int
}

// NewPalette returns the palette of a rule, with the state that is being drawn chosen.
func NewPalette(kit panel.Kit, r rule.Rule, chosen uint8) *Palette {
	const width = 50
	p := &Palette{
		Window: widget.NewWindow(kit.Theme, "Draw with", tview.FlexRow), kit: kit, rule: r,
		swatches: paint.NewSwatches(kit.Theme), list: widget.NewText(kit.Theme), chosen: int(chosen),
	}
	p.swatches.Use(r)
	p.AddItem(p.list, 0, 1, true).SetInputCapture(p.takeKey)
	p.SetMouseCapture(func(kind tview.MouseAction, event *tcell.EventMouse) (tview.MouseAction, *tcell.EventMouse) {
		p.move(widget.Wheel(kind))
		return kind, event
	})
	p.list.SetDrawFunc(p.fillList)
	p.Place = func(columns, rows int) (int, int, int, int) {
		return widget.Centred(columns, rows, width, tool.Paints(r)+2)
	}
	return p
}

func (p *Palette) move(by int) { p.chosen = max(0, min(p.chosen+by, tool.Paints(p.rule)-1)) }

func (p *Palette) take(state int) {
	p.Close()
	p.kit.Do(builtin.Paint, argument.Number(state))
}

func (p *Palette) takeKey(event *tcell.EventKey) *tcell.EventKey {
	name := widget.KeyName(event)
	switch name {
	case "Enter", "Space":
		p.take(p.chosen)
	case "Down", "j", "Tab":
		p.move(1)
	case "Up", "k", "Shift-Tab":
		p.move(-1)
	case "PgDn":
		p.move(10)
	case "PgUp":
		p.move(-10)
	case "0", "1", "2", "3", "4", "5", "6", "7", "8", "9":
		p.move(int(name[0]-'0') - p.chosen)
	}
	return nil
}

// fillList shows the states around the chosen one.
func (p *Palette) fillList(screen tcell.Screen, x, y, width, height int) (int, int, int, int) {
	t, count := p.kit.Theme, tool.Paints(p.rule)
	first := max(0, min(p.chosen-height/2, count-height))
	var lines []widget.Line
	for state := first; state < min(count, first+height); state++ {
		swatch, style, click := p.swatches.OfState(uint8(state)), t.Text, func() { p.take(state) }
		if state == p.chosen {
			style = t.Chosen()
		}
		name := fmt.Sprintf(" %3d  %-*s", state, width, words.State(p.rule, uint8(state)))
		lines = append(lines, widget.Line{
			{Text: string(swatch.Square[:]), Style: swatch.SquareStyle, Click: click}, {Text: " "}, {Text: name, Style: style, Click: click},
		})
	}
	p.list.Set(lines...)
	widget.Scrollbar(screen, t, x+width, y, height, first, count)
	return x, y, width, height
}

// Hints returns the palette's keys.
func (p *Palette) Hints() []keymap.Hint {
	return []keymap.Hint{{Key: "Enter", Does: "draw with it"}, {Key: "Down", Does: "next"}, {Key: "Up", Does: "back"}, {Key: "Esc", Does: "cancel"}}
}

// Show has nothing to take from the frame.
func (p *Palette) Show(panel.Frame) {}
