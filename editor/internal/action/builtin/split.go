package builtin

import (
	"cmp"
	"errors"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/store"
)

func errNoSplit(c *action.Call) error {
	return fmt.Errorf("there is only one side; %s shows a second", c.KeyFor(Split))
}

func toggleSplit(c *action.Call) (action.Result, error) {
	if c.Workspace.Beside() == nil {
		number := argument.Number(c.Workspace.NumberOf(c.Workspace.Previous()))
		return splitWith(c, cmp.Or(number, tabAfter(c, 1)))
	}
	c.Workspace.Unsplit()
	return action.Said("%s has the whole canvas", c.Tab.Title())
}

func splitWith(c *action.Call, number argument.Number) (action.Result, error) {
	other, err := tabNumbered(c, number)
	if err != nil {
		return action.Result{}, err
	}
	c.Workspace.Split(other)
	if other == c.Tab {
		return action.Said("Two views of %s; %s changes sides", other.Title(), c.KeyFor(OtherSide))
	}
	return action.Said("Beside %s; %s changes sides, and %s links them", other.Title(), c.KeyFor(OtherSide), c.KeyFor("link"))
}

func switchSides(c *action.Call) (action.Result, error) {
	switch c.Workspace.Beside() {
	case nil:
		return action.Result{}, errNoSplit(c)
	case c.Tab:
		c.Tab.FixSelection()
		c.Workspace.SwitchSides()
		return action.Said("In the other view")
	}
	return carrying(c, c.Workspace.SwitchSides)
}

func toggleLink(c *action.Call) (action.Result, error) {
	switch {
	case c.Workspace.Beside() == nil:
		return action.Result{}, errNoSplit(c)
	case c.Workspace.Beside() == c.Tab:
		return action.Result{}, errors.New("both sides show one board; linking is for two tabs")
	case c.Workspace.Linked():
		c.Workspace.Unlink()
		return action.Said("Each side now goes its own way")
	case c.Tab.Peers.Seat != nil || c.Workspace.Beside().Peers.Seat != nil:
		return action.Result{}, fmt.Errorf("others may run a served board, so it cannot be linked; %s compares two copies of it", c.KeyFor("compare"))
	}
	c.Workspace.Link()
	return action.Said("Linked: both run and pan together, and each marks the cells that the other lacks")
}

// compareWithCopy leaves the person in the copy, to change something there. Others may run
// or lock a served board, so for that it compares two copies.
func compareWithCopy(c *action.Call) (action.Result, error) {
	stem := store.Stem(c.Tab.Files.Current.SavePath)
	if c.Tab.Peers.Seat != nil {
		if _, err := copyTab(c); err != nil {
			return action.Result{}, err
		}
	}
	if err := c.Workspace.MayOpenTab(); err != nil {
		return action.Result{}, err
	}
	original := c.Tab
	if _, err := pause(c); err != nil {
		return action.Result{}, err
	}
	if err := openInTab(c, store.Opened{Pattern: original.Pattern(), Stem: stem}); err != nil {
		return action.Result{}, err
	}
	c.Workspace.Split(original)
	c.Workspace.Link()
	c.Refresh()
	bounds, occupied := c.Tab.World().Bounds()
	if occupied {
		c.Tab.Camera.Show(bounds)
	}
	return action.Said("Change this copy (%s raises its birth delay), and %s runs both", c.KeyFor("delay-up"), c.KeyFor(Run))
}
