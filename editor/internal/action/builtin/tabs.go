package builtin

import (
	"errors"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/store"
	"vie/editor/internal/workspace"
)

// The actions on tabs that code refers to.
const (
	GoToTab   action.Name = "tab"
	NextTab   action.Name = "tabnext"
	NewTab    action.Name = "tabnew"
	CloseTab  action.Name = "tabclose"
	OtherSide action.Name = "other-side"
	Split     action.Name = "split"
)

func tabActions() action.Section {
	return action.Section{Title: "Tabs, and side by side", In: action.OnBoard, Actions: []*action.Action{
		{Name: NewTab, Aliases: []action.Name{"tabedit", "tabe"}, Keys: keys("Ctrl-T"), Menu: menu("t t", "new tab"), Help: "Open a tab: empty, or with a file, a library name or an apgcode", Do: action.Either(newEmptyTab, argument.Source, newTabFrom)},
		{Name: NextTab, Aliases: []action.Name{"tabn"}, Keys: keys("Ctrl-N"), Menu: menu("t n", "next tab"), Help: "Next tab; a floating piece comes along", Do: action.Counted(moveAmongTabs, 1)},
		{Name: "tabprevious", Aliases: []action.Name{"tabp"}, Keys: keys("Ctrl-P"), Menu: menu("t p", "previous tab"), Help: "The tab before", Do: action.Counted(moveAmongTabs, -1)},
		{Name: GoToTab, Help: "Go to a tab by its number", Do: action.Needing(argument.Positive, goToTab)},
		{Name: "tabcopy", Menu: menu("t y", "copy this tab"), Help: "Open a copy of this tab", Do: action.Plain(copyTab)},
		{Name: CloseTab, Aliases: []action.Name{"tabc"}, Keys: keys("Ctrl-W"), Menu: menu("t w", "close the tab"), Help: "Close the tab, asking about unsaved work", Destroys: true, Do: action.Plain(closeTab)},
		{Name: "recover-all", Help: "Bring back each board that was left unsaved, in a tab", Do: action.Plain(recoverAll)},
		{Name: "compare", Keys: keys("F7"), Menu: menu("t c", "compare with a copy"), Help: "Copy this tab, and show the two side by side, linked", Do: action.Plain(compareWithCopy)},
		{Name: Split, Aliases: []action.Name{"vsplit"}, Keys: keys("F4"), Menu: menu("t s", "side by side"), Help: "Show another tab, or a second view, beside this; again, stop", Do: action.ByCount(action.Either(toggleSplit, argument.Positive, splitWith))},
		{Name: "link", Keys: keys("F5"), Menu: menu("t l", "link the sides"), Help: "Lock the two sides to run and pan together, and mark what differs", Do: action.Plain(toggleLink)},
		{Name: OtherSide, Keys: keys("F6"), Menu: menu("t o", "other side"), Help: "Work in the other side", Do: action.Plain(switchSides)},
	}}
}

// enter takes the person, and the rest of this call, to a tab.
func enter(c *action.Call, tab *workspace.Tab) {
	c.Workspace.SwitchTo(tab)
	c.Tab = tab
	c.Workspace.Panels.LibraryFocused = false
	c.Refresh()
}

func openInTab(c *action.Call, opened store.Opened) error {
	tab, err := c.Workspace.OpenTab(opened)
	if err == nil {
		enter(c, tab)
	}
	return err
}

func openedInTab(c *action.Call, opened store.Opened) (action.Result, error) {
	if err := openInTab(c, opened); err != nil {
		return action.Result{}, err
	}
	result := OpenedResult(c.Tab, opened)
	result.Text += fmt.Sprint(", in tab ", c.Workspace.NumberOf(c.Tab))
	result.Text += offerHistory(c)
	return result, nil
}

func newEmptyTab(c *action.Call) (action.Result, error) {
	if err := openInTab(c, emptyBoard(c)); err != nil {
		return action.Result{}, err
	}
	return action.Said("Tab %d is new; %s goes to the next", c.Workspace.NumberOf(c.Tab), c.KeyFor(NextTab))
}

func newTabFrom(c *action.Call, source argument.Path) (action.Result, error) {
	if err := c.Workspace.MayOpenTab(); err != nil {
		return action.Result{}, err
	}
	opened, err := readSourceOrNew(c, source)
	if err != nil {
		return action.Result{}, err
	}
	return openedInTab(c, opened)
}

func openEntryInTab(c *action.Call) (action.Result, error) {
	opened, _, err := readEntry(c, NewTab)
	if err != nil {
		return action.Result{}, err
	}
	return openedInTab(c, opened)
}

// copyTab opens a copy that counts as saved until it is changed, since the first tab
// holds the same.
func copyTab(c *action.Call) (action.Result, error) {
	from := c.Tab
	if err := openInTab(c, store.Opened{Pattern: from.Pattern(), Stem: store.Stem(from.Files.Current.SavePath)}); err != nil {
		return action.Result{}, err
	}
	return action.Said("Tab %d is a copy of %s", c.Workspace.NumberOf(c.Tab), from.Title())
}

// carrying goes to another tab or side. A floating piece comes along as a copy, so one
// that was lifted also stays where it was.
func carrying(c *action.Call, travel func()) (action.Result, error) {
	piece := c.Tab.Piece()
	if piece != nil {
		c.SetMode(nil)
	}
	c.Tab.FixSelection()
	travel()
	enter(c, c.Workspace.Tab())
	if piece != nil {
		return float(c, piece.Copy(), nil)
	}
	return action.Said("Tab %d: %s", c.Workspace.NumberOf(c.Tab), c.Tab.Title())
}

func tabNumbered(c *action.Call, number argument.Number) (*workspace.Tab, error) {
	tabs := c.Workspace.Tabs()
	if int64(number) > int64(len(tabs)) {
		return nil, fmt.Errorf("there is no tab %d; the last is %d", number, len(tabs))
	}
	return tabs[number-1], nil
}

func goToTab(c *action.Call, number argument.Number) (action.Result, error) {
	tab, err := tabNumbered(c, number)
	if err != nil || tab == c.Tab {
		return action.Result{}, err
	}
	return carrying(c, func() { c.Workspace.SwitchTo(tab) })
}

// tabAfter returns the number of the tab so many further on. After the last comes the first.
func tabAfter(c *action.Call, by int64) argument.Number {
	count := int64(len(c.Workspace.Tabs()))
	return argument.Number((int64(c.Workspace.NumberOf(c.Tab)-1)+by%count+count)%count + 1)
}

func moveAmongTabs(c *action.Call, by int64) (action.Result, error) {
	if len(c.Workspace.Tabs()) == 1 {
		return action.Result{}, fmt.Errorf("this is the only tab; %s opens another", c.KeyFor(NewTab))
	}
	return goToTab(c, tabAfter(c, by))
}

func closeTab(c *action.Call) (action.Result, error) {
	if len(c.Workspace.Tabs()) == 1 {
		return action.Result{}, fmt.Errorf("this is the only tab; %s quits", c.KeyFor(Quit))
	}
	if c.Tab.Peers.Seat != nil {
		return action.Result{}, errors.New("the served board's tab stays open; :boards goes to another")
	}
	title := c.Tab.Title()
	if err := askToSave(c, "closing the tab"); err != nil {
		return action.Result{}, err
	}
	c.Workspace.CloseTab()
	enter(c, c.Workspace.Tab())
	return action.Result{Text: "Closed " + title}, nil
}

// offerToSaveOthers shows each other tab that has work to lose, and asks about it.
func offerToSaveOthers(c *action.Call) error {
	first := c.Tab
	for _, tab := range c.Workspace.Tabs() {
		if tab == first || !tab.Unsaved() {
			continue
		}
		enter(c, tab)
		if err := askToSave(c, "quitting"); err != nil {
			return err
		}
	}
	return nil
}
