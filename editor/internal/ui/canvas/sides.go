package canvas

import (
	"fmt"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/paint"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/sim/rule"
)

// A side says which part of a split a canvas is.
type side uint8

const (
	whole side = iota
	ownSide
	otherSide
)

// ShowBeside takes a frame, to draw the side of its split that the person is not in.
func (c *Canvas) ShowBeside(frame panel.Frame) {
	c.Show(frame)
	c.frame, c.side, c.gesture = frame.Beside.TabFrame, otherSide, gesture{}
}

// takeMouseBeside has a click bring the person to this side, and do nothing more.
func (c *Canvas) takeMouseBeside(kind tview.MouseAction, event *tcell.EventMouse) bool {
	clicked := kind == tview.MouseLeftClick && c.InRect(event.Position())
	if clicked {
		c.kit.Do(builtin.OtherSide, nil)
	}
	return clicked
}

// sideRule says what tells one side of a split from the other.
func (c *Canvas) sideRule() string {
	r := c.frame.World.Rule
	if r.Delay() == 0 && !c.frame.Linked || r.Family() == rule.Ant || r.HasColours() {
		return r.String()
	}
	return fmt.Sprint(r, " delay ", r.Delay())
}

// Caption returns the figures that go under a side of a split, since the panel of figures
// can show only one side. It has a sample of the mark for cells that the other side lacks.
func (c *Canvas) Caption(width int) widget.Line {
	f, t := &c.frame, c.kit.Theme
	digits := max(4, (width-20)/3)
	text := fmt.Sprintf(" gen %s, %s alive", words.Fit(words.Int(f.World.Generation), digits+2), words.Fit(words.Count(f.World.Sample().Population), digits))
	line := widget.Styled(t.Text, text)
	if !f.Linked {
		return line
	}
	swatch := c.swatches.Of(paint.Contrast)
	sample := string(swatch.Square[:])
	if !f.Camera.ShowsSquares() { // a dot has only the colour
		sample = "▀"
	}
	count := " " + words.Fit(words.Count(f.Differing.Occupied()), digits) + " "
	var only widget.Line
	for _, meaning := range []string{"only here ", "extra ", ""} { // the longest that fits
		only = widget.Styled(t.Text, count+meaning)
		if line.Width()+len(" <>")+only.Width() <= width {
			break
		}
	}
	return widget.Spread(line, widget.Join(widget.Styled(swatch.SquareStyle, sample), only), width)
}
