package builtin

import (
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// editAnts changes a copy of the ants, given the index of the last one under the
// cursor, or -1.
func editAnts(c *action.Call, label string, change func(ants []board.Ant, here int) ([]board.Ant, error)) error {
	c.Tab.Camera.ZoomToCells()
	return c.EditAtOnce(sim.Change{Label: label}, func(w sim.World) (sim.World, error) {
		if w.Rule.Family() != rule.Ant {
			return w, fmt.Errorf("ants need an ant rule, such as ant:RL; %s chooses one", c.KeyFor(Mode))
		}
		here := len(w.Ants) - 1
		for here >= 0 && w.Ants[here].At != c.Tab.Camera.Cursor {
			here--
		}
		var err error
		w.Ants, err = change(slices.Clone(w.Ants), here)
		return w, err
	})
}

func placeAnt(c *action.Call) (action.Result, error) {
	var result action.Result
	err := editAnts(c, "ant", func(ants []board.Ant, here int) ([]board.Ant, error) {
		if here < 0 {
			here = len(ants)
			ants = append(ants, board.Ant{At: c.Tab.Camera.Cursor, Heading: board.North})
		} else {
			ants[here].Heading = (ants[here].Heading + 1) % 4
		}
		result.Text = fmt.Sprintf("Ant %d heads %s; %s turns it, and %s removes it",
			here+1, words.Direction(ants[here].Heading.Step()), c.KeyFor(Ant), c.KeyFor(RemoveAnt))
		return ants, nil
	})
	return result, err
}

func removeAnt(c *action.Call) (action.Result, error) {
	var result action.Result
	err := editAnts(c, "removing an ant", func(ants []board.Ant, here int) ([]board.Ant, error) {
		if here < 0 {
			return nil, errors.New("there is no ant under the cursor")
		}
		result.Text = fmt.Sprint("Removed ant ", here+1)
		return slices.Delete(ants, here, here+1), nil
	})
	return result, err
}
