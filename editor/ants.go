package editor

import (
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
)

// editAnts changes a copy of the ants, given the place of the last one under the
// cursor, or -1.
func (e *editor) editAnts(label string, change func(ants []board.Ant, here int) ([]board.Ant, error)) error {
	e.canvas.zoomToCells()
	return e.edit(sim.Change{Label: label}, func(w sim.World) (_ sim.World, err error) {
		if !w.Rule.IsAnt() {
			return w, fmt.Errorf("ants need an ant rule, such as ant:RL; %s chooses one", e.keys.first("mode"))
		}
		here := len(w.Ants) - 1
		for here >= 0 && w.Ants[here].At != e.canvas.cursor {
			here--
		}
		w.Ants, err = change(slices.Clone(w.Ants), here)
		return w, err
	})
}

func (e *editor) placeAnt() error {
	return e.editAnts("ant", func(ants []board.Ant, here int) ([]board.Ant, error) {
		if here < 0 {
			ants, here = append(ants, board.Ant{At: e.canvas.cursor, Heading: board.North}), len(ants)
		} else {
			ants[here].Heading = (ants[here].Heading + 1) % 4
		}
		e.status.say("Ant %d heads %s; %s turns it, and %s removes it", here+1,
			words.Direction(ants[here].Heading.Step()), e.keys.first("ant"), e.keys.first("remove-ant"))
		return ants, nil
	})
}

func (e *editor) removeAnt() error {
	return e.editAnts("removing an ant", func(ants []board.Ant, here int) ([]board.Ant, error) {
		if here < 0 {
			return nil, errors.New("there is no ant under the cursor")
		}
		e.status.say("Removed ant %d", here+1)
		return slices.Delete(ants, here, here+1), nil
	})
}
