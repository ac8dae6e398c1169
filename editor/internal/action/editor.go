package action

import (
	"errors"
	"slices"

	"vie/editor/internal/config"
	"vie/editor/internal/workspace"
)

func editorActions() Section {
	const everywhere = OnBoard | WithSelection | WithPiece | WithShape | InChart
	return Section{"The editor", OnBoard, []*Action{
		{Name: Cancel, Keys: keys("Esc"), Help: "Close the topmost thing, or else pause", Overtakes: Travel, Do: plain(closeTopmost)},
		{Name: "cancel-work", In: WhileBusy, Keys: keys("Esc"), Help: "Cancel the work in progress", Hint: "cancel", Overtakes: Everything, Do: plain(cancelWork)},
		{Name: Prompt, Keys: keys(":"), Help: "Find any action by name", Overtakes: Edit, Do: plain(opens(PromptDialog))},
		{Name: HideLibrary, Keys: keys("F2"), Help: "Hide or show the library beside the board", Overtakes: Edit, Do: plain(toggleLibraryPanel)},
		{Name: HideStats, Keys: keys("F3"), Help: "Hide or show the figures", Overtakes: Edit, Do: plain(toggleStatsPanel)},
		{Name: "theme", Help: "Colours: terminal, dark or light", Overtakes: Edit, Do: needing(oneOf("NAME", config.Themes()), setTheme)},
		{Name: "interrupt", In: Anywhere, Keys: keys("Ctrl-C"), Help: "Cancel the work in progress, or ask to quit", Destroys: true, Overtakes: Edit, Do: plain(interrupt)},
		{Name: "suspend", In: Anywhere, Keys: keys("Ctrl-Z"), Help: "Suspend; fg comes back", Destroys: true, Overtakes: Everything, Do: plain(suspend)},
		{Name: "redraw", In: Anywhere, Keys: keys("Ctrl-L"), Help: "Repaint the screen", Overtakes: Everything, Do: plain(repaint)},
		{Name: Help, Keys: keys("?", "F1"), Help: "The help, which can be searched", Hint: "help", HintIn: everywhere, Overtakes: Edit, Do: either(opens(HelpDialog), textParameter("WORDS"), searchHelp)},
	}}
}

func cancelWork(c *Call) (Result, error) {
	c.dispatcher.Cancel()
	return Result{}, nil
}

func searchHelp(c *Call, query Text) (Result, error) {
	return Result{}, c.host.Open(HelpDialog, string(query))
}

func toggleLibraryPanel(c *Call) (Result, error) {
	c.Panels.LibraryHidden = !c.Panels.LibraryHidden
	if c.Panels.LibraryHidden {
		return said("The library is hidden until %s opens it", c.key(Library))
	}
	return said("The library stays beside the board on a wide screen")
}

func toggleStatsPanel(c *Call) (Result, error) {
	c.Panels.StatsHidden = !c.Panels.StatsHidden
	if c.Panels.StatsHidden {
		return said("The figures are hidden; %s shows them", c.key(HideStats))
	}
	return said("The figures are shown")
}

func setTheme(c *Call, name Text) (Result, error) {
	c.Panels.Theme = string(name)
	return said("The theme is %s; theme = %q in the config file keeps it", name, name)
}

// interrupt cancels the work in progress, else pauses, else asks to quit.
func interrupt(c *Call) (Result, error) {
	c.Panels.LibraryFocused = false
	switch {
	case c.dispatcher.Cancel():
		return Result{}, nil
	case c.Tab.Snapshot.Running && c.Tab.Peers.Seat == nil:
		return pause(c)
	case !slices.ContainsFunc(c.Tabs(), (*workspace.Tab).Unsaved):
		if err := c.confirm("Quit", "Quit vie?", "Quit", "Stay"); err != nil {
			return Result{}, err
		}
	}
	return quit(c)
}

// suspend keeps the work first, since a stopped process writes nothing.
func suspend(c *Call) (Result, error) {
	flush := c.RecoveryFlusher()
	kept := flush()
	return Result{}, errors.Join(c.host.Suspend(), kept)
}

func repaint(c *Call) (Result, error) {
	c.host.Repaint()
	return Result{}, nil
}
