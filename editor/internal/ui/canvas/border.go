package canvas

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
)

// This file writes on the border: the tools in use above, and the cursor below.

// title gives way to the tools, down to a third of the border.
func (c *Canvas) title() string {
	const blanks = 2 // around a label
	var marks string
	if c.frame.Locked {
		marks += " (locked)"
	}
	if c.frame.Unsaved {
		marks += " *"
	}
	_, _, width, _ := c.GetRect()
	tools := widget.Styled(c.kit.Theme.Accent, strings.Join(c.tools(), " · "))
	room := max(width/3, width-2-2*blanks-tools.Width())
	return widget.Shorten(c.frame.Title, max(1, room-len(marks))) + marks
}

func (c *Canvas) writeOnBorder(screen tcell.Screen) {
	f, t := &c.frame, c.kit.Theme
	_, _, width, _ := c.GetInnerRect()
	label := func(text string, room int) widget.Line {
		if text == "" {
			return nil
		}
		return widget.Styled(t.Accent, " "+widget.Shorten(text, room-2)+" ")
	}
	titleWidth := label(c.title(), width).Width()
	c.labels.Draw(screen, c.Box, widget.TopRight, label(strings.Join(c.tools(), " · "), width-titleWidth))

	if c.side == otherSide {
		if f.Presenter == "" {
			c.labels.Draw(screen, c.Box, widget.BottomRight, widget.Link(t, " "+c.kit.Keys.KeyFor(builtin.OtherSide), "work here ", nil))
		}
		return
	}
	state := words.State(f.World.Rule, f.World.Board.Get(f.Camera.Cursor))
	if t := f.Template; t != nil && t.Box.Contains(f.Camera.Cursor) {
		state = t.StateAt(f.Camera.Cursor)
	}
	// "dead" is as wide as "alive", so that the border need not be sent again.
	cursor := widget.Styled(t.Text, fmt.Sprintf(" %s %-5s ", words.Point(f.Camera.Cursor), state))
	inHand := label(c.inHand(), width-cursor.Width()-1)
	if inHand == nil {
		inHand = c.zoomControls(width - cursor.Width())
	}
	c.labels.Draw(screen, c.Box, widget.BottomRight, inHand)
	c.labels.Draw(screen, c.Box, widget.BottomLeft, cursor)
}

// inHand describes the piece or the selection, if there is one.
func (c *Canvas) inHand() string {
	f := &c.frame
	switch mode := f.Mode.(type) {
	case tool.Selection:
		return mode.Describe(f.World)
	case *tool.Piece:
		if f.Forecast.Overlap.IsZero() {
			return mode.Describe(f.Camera.Cursor)
		}
		return mode.Describe(f.Camera.Cursor) + ", overlap " + words.Count(f.Forecast.Overlap)
	}
	if f.Template != nil {
		return f.Template.Describe()
	}
	return ""
}

// zoomControls leaves out the keys that have no room.
func (c *Canvas) zoomControls(room int) widget.Line {
	line := widget.Styled(c.kit.Theme.Faint, " "+c.frame.Camera.String()+" ")
	if c.frame.Presenter != "" { // the view is theirs
		return line
	}
	for _, control := range []struct {
		name action.Name
		does string
	}{{builtin.ZoomIn, "in "}, {builtin.ZoomOut, "out "}, {builtin.Fit, "fit "}} {
		link := widget.Link(c.kit.Theme, c.kit.Keys.KeyFor(control.name), control.does, c.kit.Doing(control.name))
		if line.Width()+link.Width() > room {
			break
		}
		line = widget.Join(line, link)
	}
	return line
}

func (c *Canvas) tools() []string {
	f := &c.frame
	var tools []string
	add := func(on bool, name string) {
		if on {
			tools = append(tools, name)
		}
	}
	add(c.side != whole, c.sideRule())
	add(f.Presenting, "presenting")
	add(f.Presenter != "", f.Presenter+" is presenting")
	add(f.Visitor != "", f.Visitor+" is here")
	_, penDown := f.Mode.(tool.Pen)
	add(c.recording && c.side != otherSide, "recording")
	add(f.Linked && c.side == otherSide, "linked")
	add(penDown, "pen down")
	add(f.Brush.Paint == 0, "eraser")
	add(f.Brush.Paint > 1, "drawing "+words.State(f.World.Rule, f.Brush.Paint))
	add(f.Template != nil, "template")
	add(f.Brush.Symmetry.Kind != 0, "symmetry "+f.Brush.Symmetry.Kind.String())
	add(f.LookAhead != "", f.LookAhead)
	for _, picture := range f.Overlays.Pictures {
		add(picture.Caveat != "", picture.Caveat)
	}
	add(f.Camera.Following, "following")
	add(f.Watching != "", "watching "+f.Watching)
	return tools
}
