package workspace

import "vie/formats/tables"

// Tables returns where a rule's table is looked for: the board's own first, then beside
// its file, then wherever the Folder keeps them.
func (w *Workspace) Tables() *tables.Finder {
	finder := w.Folder.TablesBeside(w.Tab().Files.Current.Path, w.Memory)
	finder.Known = w.Tab().World().Rule
	return finder
}
