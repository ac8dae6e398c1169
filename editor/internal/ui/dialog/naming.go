package dialog

import (
	"errors"

	"vie/editor/internal/action"
	"vie/editor/internal/store"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
)

// NewNaming returns a form that asks for the name of a file in a folder. It calls named once,
// with "" if it is closed.
func NewNaming(kit panel.Kit, naming action.Naming, folder store.Folder, named func(string)) panel.Dialog {
	name := widget.NewField(kit.Theme, "Name", naming.Proposed)
	name.Help, name.Complete = "Enter takes this name, and typing replaces it.", folder.Complete
	f := widget.NewForm(kit.Theme, naming.Title, 56, 2, name)
	f.Check = func() (string, error) {
		if name.Value() == "" {
			return "", errors.New("the file needs a name")
		}
		return "", naming.Check(name.Value())
	}
	given := ""
	f.AddButton(naming.Does, func() {
		given = name.Value()
		f.Close()
	})
	f.AddButton("Cancel", f.Close)
	f.OnClose = func() { named(given) }
	return &form{f}
}
