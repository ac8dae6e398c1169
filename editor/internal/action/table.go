package action

// sections lists the actions in the order of the help. Each section is written in the
// file that holds its code.
func sections() []Section {
	return []Section{
		movingActions(),
		drawingActions(),
		timeActions(),
		ruleActions(),
		findingActions(),
		searchActions(),
		selectingActions(),
		pieceActions(),
		handActions(),
		macroActions(),
		tabActions(),
		overlayActions(),
		libraryActions(),
		chartActions(),
		fileActions(),
		servedActions(),
		editorActions(),
		pointerActions(),
	}
}

// The names that code refers to, so that the compiler checks them.
const (
	Advance      Name = "advance"
	Ant          Name = "ant"
	Axis         Name = "axis"
	Back         Name = "back"
	Cancel       Name = "cancel"
	CentreOn     Name = "centre-on"
	Chart        Name = "chart"
	ChooseEntry  Name = "choose-entry"
	Clear        Name = "clear"
	Comments     Name = "comments"
	Deselect     Name = "deselect"
	Contact      Name = "contact"
	DragTo       Name = "drag-to"
	DrawAt       Name = "draw-at"
	DrawShape    Name = "draw-shape"
	Export       Name = "export"
	Faster       Name = "faster"
	Fill         Name = "fill"
	Fit          Name = "fit"
	FloatText    Name = "float-text"
	Goto         Name = "goto"
	Help         Name = "help"
	HideLibrary  Name = "hide-library"
	HideStats    Name = "hide-stats"
	Identify     Name = "identify"
	Info         Name = "info"
	Jump         Name = "jump"
	LastObject   Name = "last-object"
	LeaveLibrary Name = "leave-library"
	Library      Name = "library"
	Mode         Name = "mode"
	NextObject   Name = "next-object"
	OpenEntry    Name = "open-entry"
	Paint        Name = "paint"
	Palette      Name = "palette"
	Pan          Name = "pan"
	Paste        Name = "paste"
	Pen          Name = "pen"
	Pick         Name = "pick"
	Place        Name = "place"
	PointAt      Name = "point-at"
	Prompt       Name = "prompt"
	Quit         Name = "quit"
	Random       Name = "random"
	RemoveAnt    Name = "remove-ant"
	Reset        Name = "reset"
	Rewind       Name = "rewind"
	Run          Name = "run"
	Save         Name = "save"
	Search       Name = "search"
	SearchFor    Name = "search-library"
	Seek         Name = "seek"
	Select       Name = "select"
	SelectAt     Name = "select-at"
	Shelf        Name = "shelf"
	ShowText     Name = "show-text"
	Slower       Name = "slower"
	Snap         Name = "snap"
	Step         Name = "step"
	Symmetry     Name = "symmetry"
	Take         Name = "take"
	Toggle       Name = "toggle"
	Undo         Name = "undo"
	UseRule      Name = "use-rule"
	ZoomAt       Name = "zoom-at"
	ZoomIn       Name = "zoom-in"
	ZoomOut      Name = "zoom-out"
)
