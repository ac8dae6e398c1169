// Package builtin is the table of actions: each file has a section of rows, and the code
// for them. Package action runs them. Nothing here knows of screens, or of keys but the
// names that each action has by default.
package builtin

import "vie/editor/internal/action"

// NewTable returns every action, in the order of the help. Each section is written in the
// file that holds its code.
func NewTable() *action.Table {
	table := action.TableOf(
		movingActions(),
		drawingActions(),
		timeActions(),
		ruleActions(),
		findingActions(),
		searchActions(),
		solvingActions(),
		selectingActions(),
		pieceActions(),
		postActions(),
		handActions(),
		macroActions(),
		tabActions(),
		overlayActions(),
		libraryActions(),
		chartActions(),
		fileActions(),
		servedActions(),
		startActions(),
		editorActions(),
		pointerActions(),
	)
	table.Popular = []action.Name{Save, "save-as", "open", "new", Export, Library, Mode, Goto, Help, Quit}
	return table
}

// The names that code refers to, so that the compiler checks them.
const (
	Advance      action.Name = "advance"
	Ant          action.Name = "ant"
	Axis         action.Name = "axis"
	Back         action.Name = "back"
	Cancel       action.Name = "cancel"
	CentreOn     action.Name = "centre-on"
	Chart        action.Name = "chart"
	ChooseEntry  action.Name = "choose-entry"
	Clear        action.Name = "clear"
	Comments     action.Name = "comments"
	ReadFindings action.Name = "findings"
	Deselect     action.Name = "deselect"
	Contact      action.Name = "contact"
	DragTo       action.Name = "drag-to"
	DrawAt       action.Name = "draw-at"
	DrawShape    action.Name = "draw-shape"
	Export       action.Name = "export"
	Faster       action.Name = "faster"
	Fill         action.Name = "fill"
	Fit          action.Name = "fit"
	FloatText    action.Name = "float-text"
	Goto         action.Name = "goto"
	Help         action.Name = "help"
	HideLibrary  action.Name = "hide-library"
	HideStats    action.Name = "hide-stats"
	Identify     action.Name = "identify"
	Info         action.Name = "info"
	Jump         action.Name = "jump"
	LastObject   action.Name = "last-object"
	LeaveLibrary action.Name = "leave-library"
	Library      action.Name = "library"
	Menu         action.Name = "menu"
	Mode         action.Name = "mode"
	NextObject   action.Name = "next-object"
	OpenEntry    action.Name = "open-entry"
	Paint        action.Name = "paint"
	Palette      action.Name = "palette"
	Pan          action.Name = "pan"
	Paste        action.Name = "paste"
	Pen          action.Name = "pen"
	Pick         action.Name = "pick"
	ReadAs       action.Name = "read-as"
	Place        action.Name = "place"
	PointAt      action.Name = "point-at"
	Prompt       action.Name = "prompt"
	Quit         action.Name = "quit"
	Random       action.Name = "random"
	RemoveAnt    action.Name = "remove-ant"
	Reset        action.Name = "reset"
	Rewind       action.Name = "rewind"
	Run          action.Name = "run"
	Save         action.Name = "save"
	QuickSave    action.Name = "quick-save"
	Recover      action.Name = "recover"
	Search       action.Name = "search"
	SearchFor    action.Name = "search-library"
	Seek         action.Name = "seek"
	Select       action.Name = "select"
	SelectAt     action.Name = "select-at"
	Shelf        action.Name = "shelf"
	ShowText     action.Name = "show-text"
	Slower       action.Name = "slower"
	Snap         action.Name = "snap"
	Step         action.Name = "step"
	Symmetry     action.Name = "symmetry"
	Take         action.Name = "take"
	Toggle       action.Name = "toggle"
	Undo         action.Name = "undo"
	UseRule      action.Name = "use-rule"
	ZoomAt       action.Name = "zoom-at"
	ZoomIn       action.Name = "zoom-in"
	ZoomOut      action.Name = "zoom-out"
)

// keys makes the table easier to read.
func keys(names ...string) []string { return names }

// menu gives a row its place in the menu: the key of a group of keymap's, and one of its own.
func menu(keys, label string) action.MenuPlace { return action.MenuPlace{Keys: keys, Label: label} }

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
