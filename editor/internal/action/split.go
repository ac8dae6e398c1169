package action

import (
	"cmp"
	"errors"
	"fmt"
)

func errNoSplit(c *Call) error {
	return fmt.Errorf("there is only one side; %s shows a second", c.key(Split))
}

func toggleSplit(c *Call) (Result, error) {
	if c.Beside() == nil {
		number := Number(c.NumberOf(c.Previous()))
		return splitWith(c, cmp.Or(number, tabAfter(c, 1)))
	}
	c.Unsplit()
	return said("%s has the whole canvas", c.Tab.Title())
}

func splitWith(c *Call, number Number) (Result, error) {
	other, err := tabNumbered(c, number)
	if err != nil {
		return Result{}, err
	}
	c.Split(other)
	if other == c.Tab {
		return said("Two views of %s; %s changes sides", other.Title(), c.key(OtherSide))
	}
	return said("Beside %s; %s changes sides, and %s links them", other.Title(), c.key(OtherSide), c.key("link"))
}

func switchSides(c *Call) (Result, error) {
	switch c.Beside() {
	case nil:
		return Result{}, errNoSplit(c)
	case c.Tab:
		c.Tab.FixSelection()
		c.SwitchSides()
		return said("In the other view")
	}
	return carrying(c, c.SwitchSides)
}

func toggleLink(c *Call) (Result, error) {
	switch {
	case c.Beside() == nil:
		return Result{}, errNoSplit(c)
	case c.Beside() == c.Tab:
		return Result{}, errors.New("both sides show one board; linking is for two tabs")
	case c.Linked():
		c.Unlink()
		return said("Each side now goes its own way")
	}
	c.Link()
	return said("Linked: both run and pan together, and each marks the cells that the other lacks")
}

// compareWithCopy leaves the person in the copy, to change something there.
func compareWithCopy(c *Call) (Result, error) {
	if err := c.MayOpenTab(); err != nil {
		return Result{}, err
	}
	original := c.Tab
	if _, err := pause(c); err != nil {
		return Result{}, err
	}
	if _, err := copyTab(c); err != nil {
		return Result{}, err
	}
	c.Split(original)
	c.Link()
	c.refresh()
	bounds, occupied := c.Tab.World().Bounds()
	if occupied {
		c.Tab.Camera.Show(bounds)
	}
	return said("Change this copy (%s raises its birth delay), and %s runs both", c.key("delay-up"), c.key(Run))
}
