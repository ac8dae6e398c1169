package builtin

import (
	"errors"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/config"
	"vie/editor/internal/workspace"
)

func editorActions() action.Section {
	const everywhere = action.OnBoard | action.WithSelection | action.WithPiece | action.WithShape | action.InChart | action.InTemplate | action.WithAnswer
	return action.Section{Title: "The editor", In: action.OnBoard, Actions: []*action.Action{
		{Name: Cancel, Keys: keys("Esc"), Help: "Close the topmost thing, else pause, else turn a tool or an overlay off", Overtakes: action.Travel, Do: action.Plain(closeTopmost)},
		{Name: "cancel-work", In: action.WhileBusy, Keys: keys("Esc"), Help: "Cancel the work in progress", Hint: "cancel", Overtakes: action.Everything, InMacro: action.Unrecorded, ForAudience: true, Do: action.Plain(cancelWork)},
		{Name: Menu, Keys: keys("w", "F10"), Help: "The menu, which names all the other keys", Hint: "menu", HintIn: everywhere, Overtakes: action.Edit, InMacro: action.Unrecorded, ForAudience: true, Do: action.ByCount(action.Either(action.Opening(action.MenuDialog), argument.Positive, openMenuCounted))},
		{Name: Prompt, Keys: keys(":"), Menu: menu("h a", "any action by name"), Help: "Find any action by name", Overtakes: action.Edit, ForAudience: true, Do: action.Plain(action.Opening(action.PromptDialog))},
		{Name: HideLibrary, Keys: keys("F2"), Menu: menu("v b", "library panel"), Help: "Hide or show the library beside the board", Overtakes: action.Edit, ForAudience: true, Do: action.Plain(toggleLibraryPanel)},
		{Name: HideStats, Keys: keys("F3"), Menu: menu("v s", "stats panel"), Help: "Hide or show the figures", Overtakes: action.Edit, ForAudience: true, Do: action.Plain(toggleStatsPanel)},
		{Name: "theme", Menu: menu("v T", "theme…"), Help: "Colours: terminal, dark or light", Overtakes: action.Edit, ForAudience: true, Do: action.Needing(argument.OneOf("NAME", config.Themes()), setTheme)},
		{Name: "ascii", Menu: menu("v A", "ASCII or Unicode"), Help: "Draw with ASCII alone, if the screen is garbled; again, with Unicode", Overtakes: action.Edit, InMacro: action.Unrecorded, ForAudience: true, Do: action.Plain(toggleASCII)},
		{Name: "graphics", Menu: menu("v p", "pixels…"), Help: "Draw the far zooms in pixels: auto, kitty, sixel or off", Overtakes: action.Edit, ForAudience: true, Do: action.Needing(argument.OneOf("KIND", config.GraphicsKinds()), setGraphics)},
		{Name: "interrupt", In: action.Anywhere, Keys: keys("Ctrl-C"), Help: "Cancel the work in progress, or ask to quit", Destroys: true, Overtakes: action.Edit, InMacro: action.PersonOnly, ForAudience: true, Do: action.Plain(interrupt)},
		{Name: "suspend", In: action.Anywhere, Keys: keys("Ctrl-Z"), Help: "Suspend; fg comes back", Destroys: true, Overtakes: action.Everything, InMacro: action.PersonOnly, Do: action.Plain(suspend)},
		{Name: "redraw", In: action.Anywhere, Keys: keys("Ctrl-L"), Help: "Repaint the screen", Overtakes: action.Everything, InMacro: action.Unrecorded, ForAudience: true, Do: action.Plain(repaint)},
		{Name: Help, Keys: keys("?", "F1"), Menu: menu("h k", "all the keys"), Help: "The help, which can be searched", Hint: "help", HintIn: everywhere, Overtakes: action.Edit, ForAudience: true, Role: action.OpensHelp, Do: action.Either(action.Opening(action.HelpDialog), argument.AnyText("WORDS"), searchHelp)},
	}}
}

func openMenuCounted(c *action.Call, count argument.Number) (action.Result, error) {
	return action.Result{}, c.Host.Open(action.MenuDialog, count.String())
}

func cancelWork(c *action.Call) (action.Result, error) {
	c.Dispatcher.Cancel()
	return action.Result{}, nil
}

func searchHelp(c *action.Call, query argument.Text) (action.Result, error) {
	return action.Result{}, c.Host.Open(action.HelpDialog, string(query))
}

func toggleLibraryPanel(c *action.Call) (action.Result, error) {
	c.Workspace.Panels.LibraryHidden = !c.Workspace.Panels.LibraryHidden
	if c.Workspace.Panels.LibraryHidden {
		return action.Said("The library is hidden until %s opens it", c.KeyFor(Library))
	}
	return action.Said("The library stays beside the board on a wide screen")
}

func toggleStatsPanel(c *action.Call) (action.Result, error) {
	c.Workspace.Panels.StatsHidden = !c.Workspace.Panels.StatsHidden
	if c.Workspace.Panels.StatsHidden {
		return action.Said("The figures are hidden; %s shows them", c.KeyFor(HideStats))
	}
	return action.Said("The figures are shown")
}

func setGraphics(c *action.Call, kind argument.Text) (action.Result, error) {
	c.Workspace.Panels.Graphics = string(kind)
	return action.Said("Graphics: %s; graphics = %q in the config file keeps it", kind, kind)
}

func setTheme(c *action.Call, name argument.Text) (action.Result, error) {
	c.Workspace.Panels.Theme = string(name)
	return action.Said("The theme is %s; theme = %q in the config file keeps it", name, name)
}

func toggleASCII(c *action.Call) (action.Result, error) {
	c.Workspace.Panels.ASCII = !c.Workspace.Panels.ASCII
	if c.Workspace.Panels.ASCII {
		return action.Said("Drawing with ASCII alone")
	}
	return action.Said("Drawing with Unicode; if that is garbled, :ascii goes back")
}

// interrupt cancels the work in progress, else pauses, else asks to quit.
func interrupt(c *action.Call) (action.Result, error) {
	c.Workspace.Panels.LibraryFocused = false
	switch {
	case c.Dispatcher.Cancel():
		return action.Result{}, nil
	case c.Tab.Snapshot.Running && c.Tab.Peers.Seat == nil:
		return pause(c)
	case !slices.ContainsFunc(c.Workspace.Tabs(), (*workspace.Tab).Unsaved):
		if err := c.Confirm("Quit", "Quit vie?", "Quit", "Stay"); err != nil {
			return action.Result{}, err
		}
	}
	return quit(c)
}

// suspend keeps the work first, since a stopped process writes nothing.
func suspend(c *action.Call) (action.Result, error) {
	flush := c.Workspace.RecoveryFlusher()
	kept := flush()
	return action.Result{}, errors.Join(c.Host.Suspend(), kept)
}

func repaint(c *action.Call) (action.Result, error) {
	c.Host.Repaint()
	return action.Result{}, nil
}
