package action

import (
	"cmp"
	"fmt"

	"vie/editor/internal/store"
	"vie/editor/internal/workspace"
)

// The actions on tabs that code refers to.
const (
	GoToTab   Name = "tab"
	NextTab   Name = "tabnext"
	NewTab    Name = "tabnew"
	CloseTab  Name = "tabclose"
	OtherSide Name = "other-side"
	Split     Name = "split"
)

func tabActions() Section {
	return Section{"Tabs, and side by side", OnBoard, []*Action{
		{Name: NewTab, Aliases: []Name{"tabedit", "tabe"}, Keys: keys("Ctrl-T"), Help: "Open a tab: empty, or with a file, a library name or an apgcode", Do: either(newEmptyTab, sourceParameter, newTabFrom)},
		{Name: NextTab, Aliases: []Name{"tabn"}, Keys: keys("Ctrl-N"), Help: "Next tab; a floating piece comes along", Do: counted(moveAmongTabs, 1)},
		{Name: "tabprevious", Aliases: []Name{"tabp"}, Keys: keys("Ctrl-P"), Help: "The tab before", Do: counted(moveAmongTabs, -1)},
		{Name: GoToTab, Help: "Go to a tab by its number", Do: needing(positiveParameter, goToTab)},
		{Name: "tabcopy", Help: "Open a copy of this tab", Do: plain(copyTab)},
		{Name: CloseTab, Aliases: []Name{"tabc"}, Keys: keys("Ctrl-W"), Help: "Close the tab, asking about unsaved work", Destroys: true, Do: plain(closeTab)},
		{Name: "recover-all", Help: "Bring back each board that was left unsaved, in a tab", Do: plain(recoverAll)},
		{Name: "compare", Keys: keys("F7"), Help: "Copy this tab, and show the two side by side, linked", Do: plain(compareWithCopy)},
		{Name: Split, Aliases: []Name{"vsplit"}, Keys: keys("F4"), Help: "Show another tab, or a second view, beside this; again, stop", Do: byCount(either(toggleSplit, positiveParameter, splitWith))},
		{Name: "link", Keys: keys("F5"), Help: "Lock the two sides to run and pan together, and mark what differs", Do: plain(toggleLink)},
		{Name: OtherSide, Keys: keys("F6"), Help: "Work in the other side", Do: plain(switchSides)},
	}}
}

// enter takes the person, and the rest of this call, to a tab.
func enter(c *Call, tab *workspace.Tab) {
	c.SwitchTo(tab)
	c.Tab = tab
	c.Panels.LibraryFocused = false
	c.refresh()
}

func openInTab(c *Call, opened store.Opened) error {
	tab, err := c.OpenTab(opened)
	if err == nil {
		enter(c, tab)
	}
	return err
}

func openedInTab(c *Call, opened store.Opened) (Result, error) {
	if err := openInTab(c, opened); err != nil {
		return Result{}, err
	}
	result := OpenedResult(c.Tab, opened)
	result.Text += fmt.Sprint(", in tab ", c.NumberOf(c.Tab))
	return result, nil
}

func newEmptyTab(c *Call) (Result, error) {
	if err := openInTab(c, emptyBoard(c)); err != nil {
		return Result{}, err
	}
	return said("Tab %d is new; %s goes to the next", c.NumberOf(c.Tab), c.key(NextTab))
}

func newTabFrom(c *Call, source Path) (Result, error) {
	if err := c.MayOpenTab(); err != nil {
		return Result{}, err
	}
	opened, err := readSourceOrNew(c, source)
	if err != nil {
		return Result{}, err
	}
	return openedInTab(c, opened)
}

func openEntryInTab(c *Call) (Result, error) {
	opened, _, err := readEntry(c)
	if err != nil {
		return Result{}, err
	}
	return openedInTab(c, opened)
}

// copyTab opens a copy that counts as saved until it is changed, since the first tab
// holds the same.
func copyTab(c *Call) (Result, error) {
	from := c.Tab
	if err := openInTab(c, store.Opened{Pattern: from.Pattern(), Stem: store.Stem(from.Files.Current.SavePath)}); err != nil {
		return Result{}, err
	}
	return said("Tab %d is a copy of %s", c.NumberOf(c.Tab), from.Title())
}

// carrying goes to another tab or side. A floating piece comes along as a copy, so one
// that was lifted also stays where it was.
func carrying(c *Call, travel func()) (Result, error) {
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
	return said("Tab %d: %s", c.NumberOf(c.Tab), c.Tab.Title())
}

func tabNumbered(c *Call, number Number) (*workspace.Tab, error) {
	tabs := c.Tabs()
	if int64(number) > int64(len(tabs)) {
		return nil, fmt.Errorf("there is no tab %d; the last is %d", number, len(tabs))
	}
	return tabs[number-1], nil
}

func goToTab(c *Call, number Number) (Result, error) {
	tab, err := tabNumbered(c, number)
	if err != nil || tab == c.Tab {
		return Result{}, err
	}
	return carrying(c, func() { c.SwitchTo(tab) })
}

// tabAfter returns the number of the tab so many further on. After the last comes the first.
func tabAfter(c *Call, by int64) Number {
	count := int64(len(c.Tabs()))
	return Number((int64(c.NumberOf(c.Tab)-1)+by%count+count)%count + 1)
}

func moveAmongTabs(c *Call, by int64) (Result, error) {
	if len(c.Tabs()) == 1 {
		return Result{}, cmp.Or(c.MayOpenTab(), fmt.Errorf("this is the only tab; %s opens another", c.key(NewTab)))
	}
	return goToTab(c, tabAfter(c, by))
}

func closeTab(c *Call) (Result, error) {
	if len(c.Tabs()) == 1 {
		return Result{}, fmt.Errorf("this is the only tab; %s quits", c.key(Quit))
	}
	title := c.Tab.Title()
	if err := askToSave(c, "closing the tab"); err != nil {
		return Result{}, err
	}
	err := c.CloseTab()
	enter(c, c.Workspace.Tab())
	return Result{Text: "Closed " + title}, err
}

// inItsTab names the tab in a result, if the person has left that while the work went on.
func (c *Call) inItsTab(result Result) Result {
	if c.Tab != c.Workspace.Tab() && result.Text != "" {
		result.Text = c.Tab.Title() + ": " + result.Text
	}
	return result
}

// offerToSaveOthers shows each other tab that has work to lose, and asks about it.
func offerToSaveOthers(c *Call) error {
	first := c.Tab
	for _, tab := range c.Tabs() {
		if tab == first || !tab.Unsaved() && tab.UnplacedCut().IsZero() {
			continue
		}
		enter(c, tab)
		if err := offerToSave(c, "quitting"); err != nil {
			return err
		}
	}
	return nil
}
