package builtin

import (
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/workspace/overlay"
)

// overlayActions has a row for each kind of overlay, which turns it on and off.
func overlayActions() action.Section {
	section := action.Section{Title: "Overlays", In: action.OnBoard}
	for _, kind := range overlay.Kinds {
		toggle := func(c *action.Call) (action.Result, error) {
			return action.Result{Text: c.Tab.Overlays.Toggle(kind, overlay.Start{Snapshot: c.Tab.Snapshot, Camera: c.Tab.Camera})}, nil
		}
		row := &action.Action{Name: action.Name(kind.Name), Keys: kind.Keys, Menu: menu("v "+kind.MenuKey, strings.ReplaceAll(kind.Name, "-", " ")), Help: kind.Help, Overtakes: action.Edit, Do: action.Plain(toggle)}
		if kind.FromHere {
			row.Overtakes = action.Background
		}
		section.Actions = append(section.Actions, row)
	}
	return section
}
