package builtin

import (
	"vie/editor/internal/action"
	"vie/editor/internal/workspace/overlay"
	"vie/editor/internal/workspace/tool"
)

// closeTopmost is what Esc does. Each press takes away one thing: the topmost layer, work
// too brief to show, the run, and then whatever else is on.
func closeTopmost(c *action.Call) (action.Result, error) {
	if closer := c.Dispatcher.Closer(); closer != nil {
		return c.Run(action.Invoke(closer.Name))
	}
	if c.Dispatcher.Cancel() {
		return action.Result{}, nil
	}
	if isMoving(c.Tab.Snapshot) && c.Tab.Peers.MayChange() == nil {
		return pause(c)
	}
	if c.Batch != nil { // a macro or a script leaves the person's tools as they are
		return action.Result{}, nil
	}
	return turnOneThingOff(c)
}

// turnOneThingOff starts with what changes how cells are drawn, and ends with what takes
// the most work to set up again.
func turnOneThingOff(c *action.Call) (action.Result, error) {
	tab, overlays := c.Tab, c.Tab.Overlays.Shown().On
	switch {
	case tab.Brush.Paint != tool.NewBrush().Paint:
		return setPaint(c, 1)
	case tab.Brush.Symmetry.Kind != 0:
		return setSymmetry(c, 0)
	case len(overlays) > 0:
		return action.Said("%s", tab.Overlays.Toggle(overlays[len(overlays)-1], overlay.Start{}))
	case tab.LookAhead.On:
		return setLookAhead(c, 0)
	case tab.Camera.Following:
		return toggleFollow(c)
	case c.Workspace.Beside() != nil:
		return toggleSplit(c)
	case c.Workspace.Macros.Recording != "":
		c.RecordAs()
		return toggleRecording(c)
	case c.Workspace.Tour.On:
		return toggleTour(c)
	}
	return action.Result{}, nil
}
