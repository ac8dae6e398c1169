package editor

import "vie/sim/board"

// actionTable drives the keys, the hint bar, the help, the prompt and docs/keys.md.
func actionTable() []section {
	return []section{
		{"Moving", onBoard, movingActions()},
		{"Drawing", onBoard, drawingActions()},
		{"Time", onBoard, timeActions()},
		{"Rules, library and findings", onBoard, settingActions()},
		{"Selecting and reshaping", onBoard, selectingActions()},
		{"With a floating piece", withPiece, pieceActions()},
		{"Overlays", onBoard, overlayActions()},
		{"In the library", inLibrary, libraryActions()},
		{"In the chart", inChart, chartActions()},
		{"Files", onBoard, fileActions()},
		{"On a served board", onBoard, servedActions()},
		{"The editor", onBoard, editorActions()},
	}
}

type runner = func(*editor, input) error

// plain adapts a method that takes no input.
func plain(do func(*editor) error) runner { return func(e *editor, _ input) error { return do(e) } }

// text adapts a method that takes the rest of the command.
func text(do func(*editor, string) error) runner {
	return func(e *editor, in input) error { return do(e, in.argument) }
}

// always adapts a function that cannot fail.
func always(do func(*editor)) runner { return func(e *editor, _ input) error { do(e); return nil } }

// counted adapts a method that takes the count, times a factor.
func counted(do func(*editor, int64) error, factor int64) runner {
	return func(e *editor, in input) error {
		return do(e, min(in.times(), board.Limit/max(factor, -factor))*factor)
	}
}

func keys(names ...string) []string { return names }

func movingActions() []*action {
	across, down := (*editor).moveAcross, (*editor).moveDown
	return []*action{
		{name: "left", keys: keys("h", "Left"), help: "Move left; a count repeats it, as in 12h", run: counted(across, -1)},
		{name: "down", keys: keys("j", "Down"), help: "Move down", run: counted(down, 1)},
		{name: "up", keys: keys("k", "Up"), help: "Move up", run: counted(down, -1)},
		{name: "right", keys: keys("l", "Right"), help: "Move right", run: counted(across, 1)},
		{name: "far-left", keys: keys("H", "Shift-Left"), help: "Move left by 8", run: counted(across, -8)},
		{name: "far-down", keys: keys("J", "Shift-Down"), help: "Move down by 8", run: counted(down, 8)},
		{name: "far-up", keys: keys("K", "Shift-Up"), help: "Move up by 8", run: counted(down, -8)},
		{name: "far-right", keys: keys("L", "Shift-Right"), help: "Move right by 8", run: counted(across, 8)},
		{name: "pan-left", keys: keys("Ctrl-Left"), help: "Pan left by half a screen", run: pan(-1, 0)},
		{name: "pan-down", keys: keys("Ctrl-Down", "PgDn"), help: "Pan down", run: pan(0, 1)},
		{name: "pan-up", keys: keys("Ctrl-Up", "PgUp"), help: "Pan up", run: pan(0, -1)},
		{name: "pan-right", keys: keys("Ctrl-Right"), help: "Pan right", run: pan(1, 0)},
		{name: "jump", takes: "X,Y", keys: keys("G"), help: "Jump to a coordinate", run: text((*editor).jump)},
		{name: "origin", keys: keys("Home"), help: "Jump to 0,0", run: func(e *editor, _ input) error { return e.jump("0,0") }},
		{name: "zoom-in", keys: keys("z"), help: "Zoom in", run: counted((*editor).zoom, -1)},
		{name: "zoom-out", keys: keys("Z"), help: "Zoom out", run: counted((*editor).zoom, 1)},
		{name: "fit", keys: keys("f"), help: "Zoom to fit the pattern", run: always((*editor).fit)},
		{name: "follow", keys: keys("F"), help: "Keep the pattern or the ant in frame", run: always((*editor).toggleFollow)},
	}
}

func drawingActions() []*action {
	return []*action{
		{name: "toggle", keys: keys("Space"), help: "Toggle the cell", hint: "toggle", hintIn: onBoard, changes: true, run: plain((*editor).toggleCell)},
		{name: "pen", keys: keys("d"), help: "Pen down or up: moving draws", changes: true, run: plain((*editor).togglePen)},
		{name: "paint", keys: keys("Tab"), help: "Choose what to draw: a state, a colour or the eraser", run: always((*editor).nextPaint)},
		{name: "line", keys: keys(`\`), help: "Start a line, or draw it", changes: true, run: shapeKey(line)},
		{name: "rectangle", keys: keys("]"), help: "Start a rectangle, or draw it", changes: true, run: shapeKey(rectangle)},
		{name: "filled", keys: keys("|"), help: "Start a filled rectangle, or draw it", changes: true, run: shapeKey(filled)},
		{name: "draw-shape", where: withShape, keys: keys("Enter", "Space"), help: "Draw the line or rectangle", hint: "draw", hintIn: withShape, changes: true, run: plain((*editor).drawShape)},
		{name: "drop-shape", where: withShape, keys: keys("Esc"), help: "Give up the line or rectangle", hint: "give up", hintIn: withShape, run: always((*editor).dropShape)},
		{name: "symmetry", takes: "[KIND]", keys: keys("w"), help: "Symmetry about the cursor: x, y, both, rotate2, rotate4 or none", run: text((*editor).setSymmetry)},
		{name: "axis", keys: keys("W"), help: "Move the axis to the cursor; again, between cells", run: plain((*editor).moveAxis)},
		{name: "random", keys: keys("R"), help: "Fill the selection, the grid or a square at random", changes: true, run: plain((*editor).randomFill)},
		{name: "fill", help: "Set the density, size and seed, and fill", changes: true, run: always((*editor).openFill)},
		{name: "ant", keys: keys("*"), help: "Place an ant, or turn the one here", changes: true, run: plain((*editor).placeAnt)},
		{name: "remove-ant", keys: keys("^"), help: "Remove the ant here", changes: true, run: plain((*editor).removeAnt)},
	}
}

func timeActions() []*action {
	return []*action{
		{name: "run", keys: keys("p"), help: "Run or pause", hint: "run", hintIn: onBoard | inChart, changes: true, run: always((*editor).toggleRun)},
		{name: "step", keys: keys("."), help: "One generation on; 100. goes a hundred", hint: "step", hintIn: onBoard, changes: true, run: counted((*editor).step, 1)},
		{name: "back", keys: keys(","), help: "One generation back", changes: true, run: counted((*editor).step, -1)},
		{name: "faster", keys: keys("+", "="), help: "Faster", changes: true, run: always(func(e *editor) { e.setSpeed(e.shot.Speed.Faster()) })},
		{name: "slower", keys: keys("-"), help: "Slower", changes: true, run: always(func(e *editor) { e.setSpeed(e.shot.Speed.Slower()) })},
		{name: "speed", takes: "N", help: "Generations a second, or max", changes: true, run: text((*editor).typeSpeed)},
		{name: "goto", aliases: []string{"gen"}, takes: "N", keys: keys("g"), help: "Go to a generation: 500, 2^40, +10, -10", changes: true, run: text((*editor).goTo)},
		{name: "reset", keys: keys("0"), help: "Back to the start", changes: true, run: always((*editor).reset)},
		{name: "undo", keys: keys("u"), help: "Undo an edit, a run or a change of rule", hint: "undo", hintIn: onBoard, changes: true, run: counted((*editor).undo, 1)},
		{name: "redo", keys: keys("Ctrl-R"), help: "Redo", changes: true, run: counted((*editor).undo, -1)},
		{name: "chart", keys: keys("t"), help: "Chart of the run, and timeline", run: always((*editor).toggleChart)},
		{name: "pause-on-settle", help: "Pause when the board settles", changes: true, run: always((*editor).togglePauseOnSettle)},
	}
}

func settingActions() []*action {
	return []*action{
		{name: "library", takes: "[QUERY]", keys: keys("o"), help: "Browse the library", hint: "library", hintIn: onBoard, run: text((*editor).openLibrary)},
		{name: "mode", keys: keys("m"), help: "Choose the grid, rule and birth delay", hint: "mode", hintIn: onBoard, changes: true, run: always((*editor).openSettings)},
		{name: "rule", takes: "RULE", help: "Set the rule: B36/S23, HighLife, ant:RL", changes: true, run: text((*editor).typeRule)},
		{name: "grid", takes: "GRID", help: "Set the grid: infinite, torus:64x48, K40*,20", changes: true, run: text((*editor).typeGrid)},
		{name: "delay-up", keys: keys("b"), help: "Birth delay up", changes: true, run: counted((*editor).changeDelay, 1)},
		{name: "delay-down", keys: keys("n"), help: "Birth delay down", changes: true, run: counted((*editor).changeDelay, -1)},
		{name: "identify", keys: keys("i"), help: "Identify the selection or the board", run: plain((*editor).identify)},
		{name: "next-object", keys: keys("}"), help: "Jump to the next object of the census", run: counted((*editor).visitObject, 1)},
		{name: "last-object", keys: keys("{"), help: "Jump to the one before", run: counted((*editor).visitObject, -1)},
		{name: "info", keys: keys("I"), help: "Read or edit the name, author and comments", run: always((*editor).openInfo)},
	}
}

func selectingActions() []*action {
	return []*action{
		{name: "select", keys: keys("v"), help: "Start a selection; again, fix its corner", run: always((*editor).toggleSelection)},
		{name: "select-all", keys: keys("a"), help: "Select the whole pattern", run: plain((*editor).selectAll)},
		{name: "copy", keys: keys("y"), help: "Copy the selection or the board", hint: "copy", hintIn: withSelection, run: plain((*editor).copySelection)},
		{name: "cut", keys: keys("x"), help: "Cut the selection", hint: "cut", hintIn: withSelection, changes: true, run: selected((*editor).cut)},
		{name: "paste", keys: keys("P"), help: "Float what was last copied or dropped", run: plain((*editor).pasteClipboard)},
		{name: "move", keys: keys("M"), help: "Lift the selection, to carry it", hint: "move", hintIn: withSelection, changes: true, run: selected((*editor).lift)},
		{name: "clear", keys: keys("c", "Delete", "Backspace"), help: "Clear the selection or the board", hint: "clear", hintIn: withSelection, changes: true, run: plain((*editor).clearInside)},
		{name: "clear-outside", keys: keys("O"), help: "Clear all but the selection", changes: true, run: selected((*editor).clearOutside)},
		{name: "shrink", keys: keys("S"), help: "Shrink the selection to its cells", run: selected((*editor).shrinkSelection)},
		{name: "invert", keys: keys("~"), help: "Invert the selection", changes: true, run: selected((*editor).invert)},
		{name: "advance", keys: keys(";"), help: "Advance the selection alone", changes: true, run: counted((*editor).advanceSelection, 1)},
		{name: "turn", aliases: []string{"rotate"}, keys: keys(">"), help: "Rotate the piece, selection or board clockwise", hint: "turn", hintIn: withSelection | withPiece, run: orient(board.Clockwise, "turn")},
		{name: "turn-back", keys: keys("<"), help: "Rotate it anticlockwise", run: orient(board.Anticlockwise, "turn")},
		{name: "mirror-x", aliases: []string{"flip"}, keys: keys("X"), help: "Flip it left to right", hint: "flip", hintIn: withPiece, run: orient(board.MirrorX, "mirror")},
		{name: "mirror-y", keys: keys("Y"), help: "Flip it top to bottom", run: orient(board.MirrorY, "mirror")},
		{name: "show-text", keys: keys("V"), help: "Show it as RLE on a bare screen, to copy by hand", run: plain((*editor).showText)},
		{name: "keep", takes: "NAME", help: "Add the selection or the board to your library", run: text((*editor).keepInLibrary)},
	}
}

func pieceActions() []*action {
	return []*action{
		{name: "place", keys: keys("Enter"), help: "Place the piece", hint: "place", hintIn: withPiece, changes: true, run: plain((*editor).place)},
		{name: "stamp", keys: keys("Space"), help: "Stamp a copy, and carry on", hint: "stamp", hintIn: withPiece, changes: true, run: plain((*editor).stamp)},
		{name: "drop", keys: keys("Esc"), help: "Drop it; P brings it back", hint: "drop", hintIn: withPiece, run: always((*editor).drop)},
		{name: "phase", keys: keys("."), help: "Step its phase", hint: "phase", hintIn: withPiece, run: counted((*editor).stepPhase, 1)},
		{name: "phase-back", keys: keys(","), help: "Step its phase back", run: counted((*editor).stepPhase, -1)},
		{name: "look-ahead", takes: "[N]", keys: keys("a"), help: "Show the board N generations after placing it; 300a sets N", hint: "look ahead", hintIn: withPiece, run: (*editor).toggleLookAhead},
		{name: "blend", keys: keys("Tab"), help: "Place by OR, XOR or copy", run: always((*editor).nextBlend)},
		{name: "use-rule", keys: keys("U"), help: "Give the board the piece's rule", changes: true, run: plain((*editor).usePieceRule)},
	}
}

func overlayActions() []*action {
	return []*action{
		{name: "neighbours", keys: keys("N"), help: "Neighbour counts; + will be born, - will die", run: overlayKey(neighbourCounts)},
		{name: "envelope", keys: keys("E"), help: "Every cell that has lived", run: overlayKey(envelope)},
		{name: "age", keys: keys("@"), help: "How long each cell has lived", run: overlayKey(cellAge)},
		{name: "grid-lines", keys: keys("#"), help: "Grid lines", run: overlayKey(gridLines)},
		{name: "twin", keys: keys("T"), help: "Flip this cell in a hidden twin, and show where they differ", run: always((*editor).toggleTwin)},
	}
}

func libraryActions() []*action {
	move := func(by int) runner { return always(func(e *editor) { e.browser.move(by) }) }
	shelf := func(by int) runner { return always(func(e *editor) { e.browser.moveShelf(by) }) }
	return []*action{
		{name: "take", keys: keys("Enter"), help: "Float the entry at the cursor", hint: "float it", hintIn: inLibrary, run: plain((*editor).takeEntry)},
		{name: "open-entry", keys: keys("Ctrl-O"), help: "Open it as the board, with its own rule", hint: "open with its rule", hintIn: inLibrary, changes: true, run: plain((*editor).openEntry)},
		{name: "next-entry", keys: keys("Down", "Ctrl-N"), help: "Next entry", run: move(1)},
		{name: "last-entry", keys: keys("Up", "Ctrl-P"), help: "The entry before", run: move(-1)},
		{name: "next-page", keys: keys("PgDn"), help: "Ten entries on", run: move(10)},
		{name: "last-page", keys: keys("PgUp"), help: "Ten entries back", run: move(-10)},
		{name: "next-category", keys: keys("Tab"), help: "Next category", hint: "next category", hintIn: inLibrary, run: shelf(1)},
		{name: "last-category", keys: keys("Shift-Tab"), help: "The category before", run: shelf(-1)},
		{name: "leave-library", keys: keys("Esc"), help: "Back to the board", hint: "back", hintIn: inLibrary, run: always(func(e *editor) { e.browser.leave() })},
	}
}

func chartActions() []*action {
	return []*action{
		{name: "earlier", keys: keys("h", "Left"), help: "Back by 1", hint: "-1", hintIn: inChart, changes: true, run: counted((*editor).scrub, -1)},
		{name: "later", keys: keys("l", "Right"), help: "On by 1", hint: "+1", hintIn: inChart, changes: true, run: counted((*editor).scrub, 1)},
		{name: "much-earlier", keys: keys("H", "Shift-Left"), help: "Back by 10", hint: "-10", hintIn: inChart, changes: true, run: counted((*editor).scrub, -10)},
		{name: "much-later", keys: keys("L", "Shift-Right"), help: "On by 10", hint: "+10", hintIn: inChart, changes: true, run: counted((*editor).scrub, 10)},
		{name: "earliest", keys: keys("Home"), help: "To the start of the run", changes: true, run: plain(func(e *editor) error { return e.chart.seek(0) })},
		{name: "latest", keys: keys("End"), help: "To the end of the run", changes: true, run: plain(func(e *editor) error { return e.chart.seek(1) })},
		{name: "series", keys: keys("Tab"), help: "Show all three lines, or one", hint: "lines", hintIn: inChart, run: always(func(e *editor) { e.chart.nextSeries() })},
		{name: "log-scale", keys: keys("y"), help: "Logarithmic or linear scale", hint: "log scale", hintIn: inChart, run: always(func(e *editor) { e.chart.log = !e.chart.log })},
		{name: "close-chart", keys: keys("Esc"), help: "Close the chart", hint: "close", hintIn: inChart, run: always((*editor).toggleChart)},
	}
}

func fileActions() []*action {
	return []*action{
		{name: "save", takes: "[FILE]", keys: keys("s"), help: "Save everything as JSON", hint: "save", hintIn: onBoard, run: text((*editor).saveTo)},
		{name: "reload", keys: keys("r"), help: "Load that save again; u takes it back", changes: true, run: plain((*editor).reload)},
		{name: "export", keys: keys("e"), help: "Export a pattern file, the figures or a picture", run: always((*editor).openExport)},
		{name: "write", aliases: []string{"w"}, takes: "[FILE]", help: "Write a file; its extension picks the format", run: text(func(e *editor, name string) error { return e.write(name, nil) })},
		{name: "edit", aliases: []string{"e", "open"}, takes: "SOURCE", help: "Open a file, a library name or an apgcode", changes: true, run: text((*editor).open)},
		{name: "float", takes: "SOURCE", help: "Float one of those as a piece", run: text((*editor).floatSource)},
		{name: "new", help: "Start an empty board", changes: true, run: plain((*editor).newBoard)},
		{name: "recover", help: "Bring back work that was left unsaved", changes: true, run: plain((*editor).recoverWork)},
		{name: "discard-recovery", help: "Delete that work", run: plain((*editor).discardRecovery)},
		{name: "quit", aliases: []string{"q"}, keys: keys("q"), help: "Quit, asking about unsaved work", hint: "quit", hintIn: onBoard, run: plain((*editor).askToQuit)},
		{name: "quit!", aliases: []string{"q!"}, help: "Quit without saving", run: always((*editor).quitWithoutSaving)},
		{name: "wq", aliases: []string{"x"}, takes: "[FILE]", help: "Write, then quit", run: text(func(e *editor, name string) error { return e.write(name, (*editor).leave) })},
	}
}

func servedActions() []*action {
	return []*action{
		{name: "lock", help: "Lock your board, so that others only watch; again, unlock", run: plain(func(e *editor) error { return e.lock(e.Seat != nil && !e.Seat.Locked()) })},
		{name: "unlock", help: "Unlock it", run: plain(func(e *editor) error { return e.lock(false) })},
		{name: "watch", takes: "[NAME]", help: "Follow the owner's view, or another's, until you move", run: text((*editor).watch)},
	}
}

func editorActions() []*action {
	const everywhere = onBoard | withSelection | withPiece | withShape | inChart
	return []*action{
		{name: "cancel", keys: keys("Esc"), help: "Cancel the work in hand, the pen, the selection or the run", hint: "deselect", hintIn: withSelection, run: always(func(e *editor) { e.escape() })},
		{name: "prompt", keys: keys(":"), help: "Find any action by name", run: always(func(e *editor) { e.dialog = newPrompt(e, "") })},
		{name: "theme", takes: "NAME", help: "Colours: terminal, dark or light", run: text((*editor).setTheme)},
		{name: "interrupt", where: anywhere, keys: keys("Ctrl-C"), help: "Cancel the work in hand, or ask to quit", run: plain((*editor).interrupt)},
		{name: "suspend", where: anywhere, keys: keys("Ctrl-Z"), help: "Suspend; fg comes back", run: plain((*editor).suspend)},
		{name: "redraw", where: anywhere, keys: keys("Ctrl-L"), help: "Repaint the screen", run: always(func(e *editor) { e.layout.repaint = true })},
		{name: "help", keys: keys("?", "F1"), help: "This help", hint: "help", hintIn: everywhere, run: always((*editor).openHelp)},
	}
}
