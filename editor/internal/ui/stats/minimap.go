package stats

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace/camera"
	"vie/sim"
	"vie/sim/board"
)

// The minimap shows the whole pattern, with an outline around what the canvas shows. A
// click takes the cursor there.
type minimap struct {
	*tview.Box
	kit     panel.Kit
	painter *paint.Painter

	world   sim.World
	visible board.Rect
	port    camera.Port
}

func newMinimap(kit panel.Kit) *minimap {
	m := &minimap{Box: widget.NewBox(kit.Theme), kit: kit, painter: paint.NewPainter(kit.Theme)}
	widget.Frame(m.Box, kit.Theme, "Map", false)
	m.SetMouseCapture(func(kind tview.MouseAction, event *tcell.EventMouse) (tview.MouseAction, *tcell.EventMouse) {
		if kind != tview.MouseLeftClick || !m.InInnerRect(event.Position()) {
			return kind, nil
		}
		x, y := event.Position()
		left, top, _, _ := m.GetInnerRect()
		kit.Do(builtin.CentreOn, argument.Point(m.port.CellAt(x-left, y-top)))
		return tview.MouseConsumed, nil
	})
	return m
}

func (m *minimap) Draw(screen tcell.Screen) {
	m.DrawForSubclass(screen, m)
	area := paint.Inside(screen, m)
	if area.Width < 2 || area.Height < 2 {
		return
	}
	whole := m.visible.Intersect(m.world.Extent())
	bounds, occupied := m.world.Bounds()
	if occupied {
		whole = whole.Union(bounds)
	}
	m.port = camera.Port{Columns: area.Width, Rows: area.Height}
	m.port.Fit(whole, camera.Braille)
	left, top, right, bottom := m.port.Characters(m.visible)
	area.Outline(left, top, right, bottom, "┌┐└┘─│", m.kit.Theme.Accent)
	m.painter.Begin(m.port, m.world)
	m.painter.Draw(area)
}
