package larger

import "slices"

// An offset leads from one cell to another.
type offset struct{ dx, dy int }

// A term is a running sum at an offset, times a weight.
type term struct {
	offset
	weight int
}

// A plan counts a neighbourhood: it runs sums along some directions, one after the
// other, and then adds up a few terms.
type plan struct {
	directions []offset
	terms      []term
}

var (
	east, south          = offset{1, 0}, offset{0, 1}
	southEast, southWest = offset{1, 1}, offset{-1, 1}

	// candidates suit, in turn: scattered cells, columns, upright shapes, diamonds,
	// hexagons, triangles, stars, checkerboards, and weights that rise evenly.
	candidates = [][]offset{
		{}, {south}, {east, south}, {southEast, southWest}, {east, south, southEast}, {east, southEast, southWest},
		{east, south, southEast, southWest}, {{2, 0}, {0, 2}}, {{0, 2}}, {east, east, south, south},
	}
)

// overhang is how far beyond the reach, to the north or to either side, a term may lie.
const overhang = 3

func (p plan) cost() int {
	cost := len(p.terms)
	for _, d := range p.directions {
		switch {
		case d.dy > 0:
			cost += 2
		case d == east:
			cost += 4
		default: // it has no vector kernel
			cost += 40
		}
	}
	return cost
}

// bestPlan returns the cheapest plan for the weights within a reach.
func bestPlan(reach int, weight func(dx, dy int) int) plan {
	margin := reach + overhang
	side := 2*margin + 1
	weights := make([]int32, side*side)
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			weights[(dy+margin)*side+dx+margin] = int32(weight(dx, dy))
		}
	}
	var best plan
	for n, directions := range candidates {
		p, edges := plan{directions: directions}, slices.Clone(weights)
		for _, d := range directions {
			// A cell is its running sum less the sum that comes one step before it.
			step := d.dy*side + d.dx
			for i := range edges[step:] {
				edges[i] -= edges[i+step]
			}
		}
		for i, w := range edges {
			if w != 0 && (n == 0 || len(p.terms) <= best.cost()) {
				p.terms = append(p.terms, term{offset{i%side - margin, i/side - margin}, int(w)})
			}
		}
		if n == 0 || p.cost() < best.cost() {
			best = p
		}
	}
	return best
}
