package solve

import (
	"slices"

	"vie/sim/board"
)

// A literal is a variable or its opposite: twice the variable's number, and one more for the
// opposite. That is also how gini spells them. Variable 0 is always false.
type literal uint32

const (
	never  literal = 0
	always literal = 1
)

func (l literal) not() literal     { return l ^ 1 }
func (l literal) variable() int    { return int(l >> 1) }
func (l literal) isConstant() bool { return l <= always }

// A cell has a literal for each state but the empty one: first for being alive, and then, under a
// birth delay, for each count of generations that it has yet to be nascent.
type cell []literal

// A placed cell is one of generation 0.
type placed struct {
	at   board.Point
	cell cell
}

// A choice is a variable of a cell. Once all have a value, so has every other variable that counts.
type choice struct {
	at      board.Point
	literal literal
}

// A network is a problem as variables, and the gates and clauses that they must satisfy. A clause
// holds if any of its literals is true.
type network struct {
	law       *law
	variables int // with variable 0
	gates     []gate
	clauses   [][]literal

	first   []placed // the box in generation 0
	choices []choice // line by line across the box, with the generations of each cell together
	// shortcuts are clauses that some copy of every answer satisfies, so a search may add them.
	shortcuts [][]literal
}

func (n *network) newVariable() literal {
	n.variables++
	return literal(n.variables-1) << 1
}

// require adds a clause.
func (n *network) require(anyOf ...literal) {
	if slices.Contains(anyOf, always) {
		return
	}
	clause := slices.DeleteFunc(slices.Clone(anyOf), literal.isConstant)
	slices.Sort(clause)
	n.clauses = append(n.clauses, slices.Compact(clause))
}

func (n *network) requireSame(a, b literal) {
	if a != b {
		n.require(a.not(), b)
		n.require(a, b.not())
	}
}

// requireOneState keeps a cell from being in two states at once.
func (n *network) requireOneState(c cell) {
	earlier := c[0] // true if any of the states so far is
	for i, state := range c[1:] {
		n.require(earlier.not(), state.not())
		if i < len(c)-2 {
			either := n.newVariable()
			n.require(earlier.not(), either)
			n.require(state.not(), either)
			earlier = either
		}
	}
}

// differs returns a literal that can be true only where a and b are not the same.
func (n *network) differs(a, b literal) literal {
	switch {
	case a == b:
		return never
	case a.isConstant() || b.isConstant(): // the other, or its opposite
		return a ^ b
	}
	d := n.newVariable()
	n.require(d.not(), a, b)
	n.require(d.not(), a.not(), b.not())
	return d
}

// requireDelayedStep ties a cell to its next generation under a birth delay, where lives is the
// rule's verdict on its block.
func (n *network) requireDelayedStep(now, next cell, lives literal) {
	alive, ripe, conceived := now[0], now[1], next[len(next)-1]
	n.require(ripe.not(), next[0])
	n.require(alive.not(), lives.not(), next[0])
	n.require(next[0].not(), ripe, alive)
	n.require(next[0].not(), ripe, lives)

	n.require(conceived.not(), lives)
	for _, occupied := range now {
		n.require(conceived.not(), occupied.not())
	}
	n.require(append([]literal{lives.not(), conceived}, now...)...)
	for k := 2; k < len(now); k++ {
		n.requireSame(now[k], next[k-1])
	}

	// These two follow from the rest, and let the methods see it sooner.
	n.require(conceived.not(), next[0].not())
	n.require(append([]literal{lives.not(), conceived, next[0]}, now[2:]...)...)
}

// read returns generation 0 under some values of the variables.
func (n *network) read(isTrue func(literal) bool) board.Board {
	var cells board.Builder
	for _, p := range n.first {
		state := 1 + slices.IndexFunc(p.cell, func(l literal) bool { return l == always || l != never && isTrue(l) })
		if state != 0 {
			cells.Set(p.at, uint8(state))
		}
	}
	b, _ := cells.Board() // the box is on the plane
	return b
}

// weights returns how many live cells of generation 0 each variable stands for, which is more
// than one under a symmetry, and how many are alive whatever the values.
func (n *network) weights() (weights []int, known int) {
	weights = make([]int, n.variables)
	for _, p := range n.first {
		if p.cell[0] == always {
			known++
		} else if p.cell[0] != never {
			weights[p.cell[0].variable()]++
		}
	}
	return weights, known
}
