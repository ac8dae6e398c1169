package action

import (
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/overlay"
)

func overlayActions() Section {
	return Section{"Overlays", OnBoard, []*Action{
		{Name: "neighbours", Keys: keys("N"), Help: "Neighbour counts; + will be born, - will die", Overtakes: Edit,
			Do: toggleOverlay(overlay.Neighbours, "Neighbour counts", ": + will be born, - will die")},
		{Name: "envelope", Keys: keys("E"), Help: "Every cell that has lived", Overtakes: Edit,
			Do: toggleOverlay(overlay.Envelope, "Envelope", ": every cell that has lived")},
		{Name: "age", Keys: keys("@"), Help: "How long each cell has lived", Overtakes: Edit,
			Do: toggleOverlay(overlay.Age, "Cell age", ": 1, 2 or more, 4 or more, and 16 or more generations")},
		{Name: "grid-lines", Keys: keys("#"), Help: "A line through every tenth cell", Overtakes: Edit,
			Do: toggleOverlay(overlay.GridLines, "Grid lines", "")},
		{Name: "twin", Keys: keys("T"), Help: "Flip this cell in a hidden twin, and show where they differ", Do: plain(toggleTwin)},
	}}
}

func toggleOverlay(which overlay.Set, name, meaning string) Body {
	return plain(func(c *Call) (Result, error) {
		c.Tab.Overlays ^= which
		switch {
		case !c.Tab.Overlays.Has(which):
			return said("%s off", name)
		case which == overlay.Neighbours && c.Tab.Camera.Zoom != camera.Squares:
			return said("%s on; they show at the closest zoom", name)
		}
		return said("%s on%s", name, meaning)
	})
}

func toggleTwin(c *Call) (Result, error) {
	if c.Tab.Twin.On() {
		c.Tab.Twin.End()
		return said("The twin is gone")
	}
	at := c.Tab.Camera.Cursor
	c.Tab.Twin.Start(c.Tab.Snapshot, at)
	return said("A hidden twin has %s flipped; run, and <> marks where they differ", words.Point(at))
}
