// Package verdict shows what a check of a program's run has found: what the rule gives beside
// what the program gave, generation by generation, with the differences marked.
package verdict

import (
	"fmt"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/homework"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/camera"
	"vie/sim"
	"vie/sim/board"
)

// A Verdict is the dialog.
type Verdict struct {
	*widget.Window
	kit      panel.Kit
	report   homework.Report
	painter  *paint.Painter
	swatches *paint.Swatches
	labels   *widget.Labels

	step     int
	isZoomed bool // whether z has swapped the whole grid and a close view of it
}

// New returns an open dialog, at the first wrong generation or else the last.
func New(kit panel.Kit, report homework.Report) *Verdict {
	t := kit.Theme
	v := &Verdict{
		Window: widget.NewWindow(t, "Check of "+words.Printable(report.Name), tview.FlexRow), kit: kit, report: report,
		painter: paint.NewPainter(t), swatches: paint.NewSwatches(t), labels: widget.NewLabels(t),
		step: len(report.Steps) - 1,
	}
	v.AddItem(widget.NewBox(t), 0, 1, true).SetInputCapture(v.takeKey)
	return v
}

func (v *Verdict) takeKey(event *tcell.EventKey) *tcell.EventKey {
	last := len(v.report.Steps) - 1
	switch widget.KeyName(event) {
	case "Left", "h", ",":
		v.step = max(0, v.step-1)
	case "Right", "l", ".":
		v.step = min(last, v.step+1)
	case "Home", "0":
		v.step = 0
	case "End":
		v.step = last
	case "z", "Z", "f":
		v.isZoomed = !v.isZoomed
	case "Enter", "q":
		v.Close()
	}
	return nil
}

// Hints returns the dialog's keys.
func (v *Verdict) Hints() []keymap.Hint {
	return []keymap.Hint{{Key: "Left", Does: "earlier"}, {Key: "Right", Does: "later"}, {Key: "z", Does: "whole or close"}, {Key: "Esc", Does: "close"}}
}

// Show has nothing to take, since a report never changes.
func (v *Verdict) Show(panel.Frame) {}

// explanation returns the lines under the boards. The status line has the headline.
func (v *Verdict) explanation(width int) []widget.Line {
	t := v.kit.Theme
	if v.report.Fault == nil {
		return widget.Wrap(t.Good, "✓ Every generation is right.", width)
	}
	const margin = 8 // for the cell among its neighbours
	lines := widget.Wrap(t.Text, v.report.Why(), width-margin)
	lines = append(lines, widget.Wrap(t.Warning, v.report.Cause(), width-margin)...)
	around := v.report.Around()
	for i := range max(len(lines), len(around)) {
		if i == len(lines) {
			lines = append(lines, nil)
		}
		var picture widget.Line
		if i < len(around) {
			picture = widget.Styled(t.Accent, " "+around[i])
		}
		lines[i] = widget.Join(picture.Padded(margin), lines[i])
	}
	return lines
}

// Draw draws both boards over the explanation.
func (v *Verdict) Draw(screen tcell.Screen) {
	v.Window.Draw(screen)
	t, a := v.kit.Theme, paint.Inside(screen, v.Flex)
	lines := v.explanation(a.Width)
	const leastHeight = 5
	height := max(leastHeight, a.Height-len(lines))
	text := widget.NewText(t)
	text.Set(lines...)
	text.SetRect(a.X, a.Y+height, a.Width, a.Height-height)
	text.Draw(screen)

	step := v.report.Steps[v.step]
	v.drawSide(a.Part(0, 0, a.Width/2, height), "The rule gives", step.Expected)
	v.drawSide(a.Part(a.Width/2, 0, a.Width/2, height), "The program gave", step.Got)
	state := widget.Styled(t.Good, "✓ right ")
	if !step.Wrong.IsEmpty() {
		state = widget.Styled(t.Error, "✗ wrong ")
	}
	if len(v.report.Notes) > 0 {
		v.labels.Draw(screen, v.Box, widget.BottomRight, widget.Styled(t.Faint, " "+widget.Shorten("read as "+v.report.Notes[0], a.Width-2)+" "))
	}
	v.labels.Draw(screen, v.Box, widget.TopRight, widget.Join(widget.Styled(t.Text, " generation "+words.Int(step.Generation)+" "), state))
}

// portFor shows the whole grid, unless a wrong cell would then be too small to see.
func (v *Verdict) portFor(a paint.Area) camera.Port {
	frame, fault := v.report.Frame, v.report.Fault
	port := camera.Port{Columns: a.Width, Rows: a.Height}
	const tall = 24 // rows, in which a small grid would be lost
	closest := camera.Squares
	if a.Height >= tall {
		closest = camera.Closest
	}
	port.Fit(frame, closest)
	isClose := fault != nil && port.Zoom > camera.HalfBlocks
	if isClose == v.isZoomed {
		return port
	}
	port.Zoom = camera.Squares
	if fault != nil { // as near to the cell as the grid still fills the view
		at, size := fault.First.At, port.Dots()
		near := func(wanted, low, high, middle, span int64) int64 {
			return min(max(wanted, min(low+span/2, middle)), max(high-(span-1)/2, middle))
		}
		port.Centre = board.Point{X: near(at.X, frame.Min.X, frame.Max.X, port.Centre.X, size.X), Y: near(at.Y, frame.Min.Y, frame.Max.Y, port.Centre.Y, size.Y)}
	}
	return port
}

// drawSide marks the cells of one board that the other lacks, and where it lacks the other's.
func (v *Verdict) drawSide(a paint.Area, title string, cells board.Board) {
	t, r, box := v.kit.Theme, v.report, widget.NewBox(v.kit.Theme)
	widget.Frame(box, t, title, false)
	box.SetRect(a.X, a.Y, a.Width, a.Height)
	box.Draw(a.Screen)
	inside := paint.Inside(a.Screen, box)
	if inside.Width < 2 || inside.Height < 1 {
		return
	}
	port := v.portFor(inside)
	if port.ShowsSquares() {
		shown := r.Frame.Intersect(port.Visible())
		for y := shown.Min.Y; y <= shown.Max.Y; y++ {
			for x := shown.Min.X; x <= shown.Max.X; x++ {
				column, row := port.Place(board.Point{X: x, Y: y})
				inside.Set(column+(port.DotWidth()-1)/2, row+(port.WholeRows()-1)/2, '·', t.Border)
			}
		}
	}
	wrong := r.Steps[v.step].Wrong
	only := cells.And(wrong)
	known := func(state uint8) uint8 { return uint8(min(int(state), max(2, r.Rule.States()-1))) }
	v.painter.Begin(port, sim.World{Board: cells.Recolour(known), Rule: r.Rule})
	v.painter.Lay(wrong.Minus(cells), board.Point{}, paint.Over(paint.EmptyMarked))
	v.painter.Lay(only, board.Point{}, paint.Over(paint.Overlap))
	v.painter.Draw(inside)
	if r.Fault != nil {
		at := r.Fault.First.At
		v.painter.DrawMark(inside, paint.Mark{Brackets: "[]", Style: t.Accent, OnLive: t.Accent}, at, cells.Get(at) != 0)
	}
	legend := func(here, there string) widget.Line {
		return widget.Join(v.legend(paint.Overlap, only.Occupied(), here), v.legend(paint.EmptyMarked, wrong.Minus(cells).Occupied(), there))
	}
	line := legend("only here", "only there")
	if line.Width() > inside.Width {
		line = legend("here", "there")
	}
	v.labels.Draw(a.Screen, box, widget.BottomLeft, line)
}

// legend explains one kind of mark, if there are any of it.
func (v *Verdict) legend(ink paint.Ink, count board.Count, what string) widget.Line {
	if count.IsZero() {
		return nil
	}
	swatch := v.swatches.Of(ink)
	return widget.Join(widget.Space(1), widget.Styled(swatch.SquareStyle, string(swatch.Square[:])), widget.Styled(v.kit.Theme.Text, fmt.Sprintf(" %s %s ", words.Count(count), what)))
}
