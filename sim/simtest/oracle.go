package simtest

import (
	"strings"

	"vie/sim/board"
	"vie/sim/internal/ruledef/marks"
	"vie/sim/rule"
)

// An Oracle is a world as a plain map of cells: slow, and easy to believe.
type Oracle struct {
	Cells          map[board.Point]uint8
	Ants           []board.Ant
	Rule           rule.Rule
	Grid           rule.Grid
	Generation     int64
	Births, Deaths uint64
	// Table, if set, is what Rule was compiled from, and is read line by line instead.
	Table *Table
}

// Cells returns the occupied cells of a board.
func Cells(b board.Board) map[board.Point]uint8 {
	cells := map[board.Point]uint8{}
	for p, state := range b.Cells() {
		cells[p] = state
	}
	return cells
}

func (o *Oracle) wrap(p board.Point) (board.Point, bool) {
	x, y, ok := o.Grid.Wrap(p.X, p.Y)
	return board.Point{X: x, Y: y}, ok
}

// Step goes on by one generation.
func (o *Oracle) Step() {
	if o.Rule.Family() == rule.Ant {
		o.moveAnts()
	} else {
		o.stepCells()
	}
	o.Generation++
}

// A neighbourhood gives the state of the cell at an offset from some cell.
type neighbourhood func(dx, dy int) uint8

// nearby yields the cells within the rule's reach of p.
func (o *Oracle) nearby(p board.Point, yield func(board.Point)) {
	reach := int64(o.Rule.Reach())
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			q, ok := o.wrap(p.Add(board.Point{X: dx, Y: dy}))
			if ok {
				yield(q)
			}
		}
	}
}

func (o *Oracle) stepCells() {
	candidates := map[board.Point]bool{}
	for p := range o.Cells {
		o.nearby(p, func(q board.Point) { candidates[q] = true })
	}
	var alive [256]bool
	for state := range o.Rule.States() {
		alive[state] = o.Rule.State(uint8(state)).Alive
	}
	follow, next := o.transition(), map[board.Point]uint8{}
	o.Births, o.Deaths = 0, 0
	for p := range candidates {
		was := o.Cells[p]
		is := follow(p, func(dx, dy int) uint8 {
			q, ok := o.wrap(p.Add(board.Point{X: int64(dx), Y: int64(dy)}))
			if ok {
				return o.Cells[q]
			}
			return 0
		})
		if is != 0 {
			next[p] = is
		}
		if alive[is] && !alive[was] {
			o.Births++
		} else if alive[was] && !alive[is] {
			o.Deaths++
		}
	}
	o.Cells = next
}

// A transition gives the next state of the cell at a place.
type transition func(board.Point, neighbourhood) uint8

func (o *Oracle) transition() transition {
	switch {
	case o.Rule.Family() == rule.Larger:
		return o.byCount()
	case o.Table != nil:
		return func(_ board.Point, at neighbourhood) uint8 { return o.Table.next(at) }
	case o.Rule.Family() == rule.Tabled:
		return func(_ board.Point, at neighbourhood) uint8 {
			var cells [9]uint8
			for i := range cells {
				cells[i] = at(i%3-1, i/3-1)
			}
			return o.Rule.DecisionTree().Next(cells)
		}
	}
	return o.byBlock()
}

func (o *Oracle) byBlock() transition {
	table, marked := o.Rule.Table(o.Generation), o.Rule.Family() == rule.Marked
	return func(_ board.Point, at neighbourhood) uint8 {
		var block rule.Block
		var around marks.Kinds
		for i := range 9 {
			state, bit := at(i%3-1, i/3-1), rule.Block(1)<<(8-i)
			if state == 1 || marked && state%2 == 1 {
				block |= bit
			}
			if marked && o.Rule.Neighbours(bit) == 1 {
				around |= 1 << state
			}
		}
		if marked {
			return marks.Next(at(0, 0), table.Lives(block), around)
		}
		return o.Rule.Next(at(0, 0), table.Lives(block))
	}
}

func (o *Oracle) byCount() transition {
	h := o.Rule.Larger()
	births, survivals := h.Conditions(o.Generation)
	width, height := o.Grid.Size()
	return func(p board.Point, at neighbourhood) uint8 {
		up, count := 1, 0
		if h.Triangular && (p.X+width/2+p.Y+height/2)%2 != 0 {
			up = -1
		}
		for dy := -h.Reach; dy <= h.Reach; dy++ {
			for dx := -h.Reach; dx <= h.Reach; dx++ {
				state := at(dx, dy)
				if state > 1 && o.Rule.Delay() > 0 {
					state = 0
				}
				count += h.Weight(dx, up*dy) * int(h.StateWeights[state])
			}
		}
		if at(0, 0) == 0 {
			return o.Rule.Next(0, births.Has(count))
		}
		return o.Rule.Next(at(0, 0), survivals.Has(count))
	}
}

func (o *Oracle) moveAnts() {
	var left []board.Ant
	for _, a := range o.Ants {
		colour := o.Cells[a.At]
		a.Heading = (a.Heading + board.Heading(strings.IndexByte("NRUL", o.Rule.Turns()[colour]))) % 4
		o.Cells[a.At] = (colour + 1) % uint8(o.Rule.States())
		if o.Cells[a.At] == 0 {
			delete(o.Cells, a.At)
		}
		to, ok := o.wrap(a.At.Add(a.Heading.Step()))
		if ok {
			left = append(left, board.Ant{At: to, Heading: a.Heading})
		}
	}
	o.Ants = left
}
