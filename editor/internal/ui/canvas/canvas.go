// Package canvas is the cell editor: the board, all that is drawn over it, and what the
// mouse does there. It knows no other panel.
package canvas

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/overlay"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
)

// A Canvas shows one tab's board.
type Canvas struct {
	*tview.Box
	kit   panel.Kit
	frame workspace.TabFrame

	port           camera.Port // what is drawn: the camera's, or wider if its rows are slanted
	libraryFocused bool
	painter        *paint.Painter
	pixels         *paint.Pixels
	linkedRuns     bool // whether the side that leads a link is running
	counter        neighbourCounter
	labels         *widget.Labels
	welcome        *welcome
	captions       captions
	gesture        gesture
	side           side
	recording      bool
	swatches       *paint.Swatches
}

// New returns a Canvas.
func New(kit panel.Kit) *Canvas {
	return &Canvas{
		Box: widget.NewBox(kit.Theme), kit: kit, swatches: paint.NewSwatches(kit.Theme),
		painter: paint.NewPainter(kit.Theme), pixels: paint.NewPixels(kit.Theme), labels: widget.NewLabels(kit.Theme), welcome: newWelcome(kit),
	}
}

// Show takes the frame to draw.
func (c *Canvas) Show(frame panel.Frame) {
	c.frame, c.libraryFocused = frame.TabFrame, frame.Panels.LibraryFocused
	c.side, c.recording = whole, frame.Recording
	c.welcome.offered, c.welcome.touring = frame.Offers, frame.Tour.On
	c.linkedRuns = frame.Linked && frame.Running
	if frame.Beside != nil {
		c.side = ownSide
	}
}

// Draw draws from the back to the front.
func (c *Canvas) Draw(screen tcell.Screen) {
	f, t := &c.frame, c.kit.Theme
	widget.Frame(c.Box, t, c.title(), c.side == ownSide && !c.libraryFocused)
	c.DrawForSubclass(screen, c)
	inside := paint.Inside(screen, c)
	area := inside.Slanted(f.Camera.Port)
	c.port, _ = f.Camera.Widened()

	c.drawLattice(area)
	c.drawGridLines(area)
	c.drawEdge(area)
	c.drawTemplateBox(area)
	c.painter.Begin(c.port, f.Beneath())
	c.layOver(c.painter)
	c.painter.Draw(area)
	if f.Overlays.Has(overlay.Neighbours) && f.Camera.ShowsSquares() && f.World.Rule.UsesBlocks() {
		c.counter.draw(area, t, c.port, f.World)
	}
	c.drawSelection(area)
	c.drawCursors(func(mark paint.Mark, cell board.Point, occupied bool) { c.painter.DrawMark(area, mark, cell, occupied) })
	c.coverWithPixels(area)
	c.drawWelcome(inside)
	c.drawAnts(area)
	c.drawCaptions(area, inside)
	c.drawNameTags(area, inside)
	c.writeOnBorder(screen)
}

// layOver lays the overlays, and what is in hand, over the board that a painter began with.
func (c *Canvas) layOver(painter *paint.Painter) {
	f, w, inPlace := &c.frame, c.frame.Beneath(), board.Point{}
	painter.Lay(f.Forecast.Future, inPlace, paint.Under(paint.LookAhead))
	layers := f.Overlays.Layers()
	for _, layer := range layers {
		if layer.Look != overlay.Contrast {
			painter.LayOverlay(layer)
		}
	}
	c.paintTemplate(painter)
	selection, selected := f.Selection()
	if selected {
		painter.Select(selection.Area)
	}
	c.paintFindings(painter)
	for _, layer := range layers {
		if layer.Look == overlay.Contrast {
			painter.LayOverlay(layer)
		}
	}
	painter.Lay(f.Differing, inPlace, paint.Over(paint.Contrast))

	switch mode := f.Mode.(type) {
	case tool.Shape:
		marks, _ := mode.Marks(f.Camera.Cursor) // one that is too long says so when it is drawn
		painter.Lay(f.Brush.Symmetry.Images(marks).Crop(w.Extent()), inPlace, paint.Over(paint.Piece))
	case *tool.Piece:
		for _, part := range mode.Outline(w, f.Camera.Cursor) {
			painter.LayPiece(sim.World{Board: part.Cells, Rule: mode.Now.Rule}, part.Offset)
		}
	}
}
