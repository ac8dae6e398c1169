package hrot

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// maxWeightedRange bounds the neighbourhoods whose cells have weights of their own.
const maxWeightedRange = 50

func abs(n int) int { return max(n, -n) }

// shapes says, for each neighbourhood's letter, whether an offset within range r is in it.
var shapes = map[byte]func(x, y, r int) bool{
	'M': func(_, _, _ int) bool { return true },
	'N': func(x, y, r int) bool { return abs(x)+abs(y) <= r },
	'C': func(x, y, r int) bool { return x*x+y*y <= r*r+r },
	'2': func(x, y, r int) bool { return x*x+y*y <= r*r },
	'+': func(x, y, _ int) bool { return x == 0 || y == 0 },
	'X': func(x, y, _ int) bool { return abs(x) == abs(y) },
	'*': func(x, y, _ int) bool { return x == 0 || y == 0 || abs(x) == abs(y) },
	'#': func(x, y, _ int) bool { return abs(x) == 1 || abs(y) == 1 },
	'B': func(x, y, _ int) bool { return (x+y)&1 != 0 },
	'D': func(x, y, _ int) bool { return (x+y)&1 == 0 },
	'H': func(x, y, r int) bool { return abs(x-y) <= r },
	'A': func(x, y, _ int) bool { return x == 0 || y == 0 || x == y },
	'3': func(x, y, _ int) bool { return x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0 },
	// Triangles lie two to a cell's width, and a cell has more neighbours at its base.
	'L': func(x, y, r int) bool { return abs(y) <= r && abs(x) <= 2*r-max(y, -y-1) },
}

// shape sets the neighbourhood from what follows the N.
func (r *Rule) shape(text string) error {
	letter, detail, size := text[0], text[1:], r.Reach
	r.StateWeights[1] = 1
	switch {
	case strings.IndexByte("G@W", letter) >= 0 && size > maxWeightedRange:
		return fmt.Errorf("the range of neighbourhood N%c is at most %d", letter, maxWeightedRange)
	case letter == '@':
		return r.mask(r.cutGrid(detail))
	case letter == 'W':
		return r.weights(r.cutGrid(detail))
	case detail != "" || letter != 'G' && shapes[letter] == nil:
		return fmt.Errorf("there is no neighbourhood N%.20s; after N comes one of M N C 2 + X * # B D H A 3 L G @ W", text)
	case letter == 'G':
		r.Weight = func(dx, dy int) int { return (size + 1 - abs(dx)) * (size + 1 - abs(dy)) }
		return nil
	case letter == 'L' && 2*size > maxReach:
		return fmt.Errorf("the range of neighbourhood NL is at most %d", maxReach/2)
	case letter == 'L':
		r.Reach, r.Triangular = 2*size, true
	}
	r.Hexagonal = strings.IndexByte("HA3", letter) >= 0
	r.include(shapes[letter], size)
	return nil
}

// include gives a weight of 1 to the centre and the cells of a shape.
func (r *Rule) include(inside func(x, y, r int) bool, size int) {
	r.Weight = func(dx, dy int) int {
		if dx == 0 && dy == 0 || inside(dx, dy, size) {
			return 1
		}
		return 0
	}
}

// cutGrid takes the H or L that may end a list of digits.
func (r *Rule) cutGrid(text string) string {
	text, r.Hexagonal = strings.CutSuffix(text, "H")
	if !r.Hexagonal {
		text, r.Triangular = strings.CutSuffix(text, "L")
	}
	return text
}

// hexadecimal reads numbers of so many digits each.
func hexadecimal(text string, digits int) ([]int, error) {
	var numbers []int
	for ; text != ""; text = text[digits:] {
		n, err := strconv.ParseUint(text[:digits], 16, 8)
		if err != nil {
			return nil, fmt.Errorf("%q in the neighbourhood is not hexadecimal", text[:digits])
		}
		numbers = append(numbers, int(n))
	}
	return numbers, nil
}

// index numbers the cells within reach in reading order.
func (r *Rule) index(dx, dy int) int { return (dy+r.Reach)*(2*r.Reach+1) + dx + r.Reach }

// mask reads a bit for each cell but the centre.
func (r *Rule) mask(text string) error {
	centre := r.index(0, 0)
	if len(text) != centre/2 {
		return fmt.Errorf("at range %d, N@ takes %d hexadecimal digits, not %d", r.Reach, centre/2, len(text))
	}
	digits, err := hexadecimal(text, 1)
	r.include(func(x, y, _ int) bool {
		i := r.index(x, y)
		if i > centre {
			i--
		}
		return digits[i/4]>>(3-i%4)&1 != 0
	}, r.Reach)
	return err
}

// weights reads one or two digits for each cell, whose top bit is the sign, and then
// perhaps a digit for each state.
func (r *Rule) weights(text string) error {
	ofCells, ofStates, weighsStates := strings.Cut(text, ",")
	cells := r.index(r.Reach, r.Reach) + 1
	if len(ofCells) != cells && len(ofCells) != 2*cells {
		return fmt.Errorf("at range %d, NW takes %d or %d hexadecimal digits, not %d", r.Reach, cells, 2*cells, len(ofCells))
	}
	if weighsStates && len(ofStates) != r.States {
		return fmt.Errorf("there are %d states, and weights for %d", r.States, len(ofStates))
	}
	weights, cellsErr := hexadecimal(ofCells, len(ofCells)/cells)
	sign := 1 << (4*len(ofCells)/cells - 1)
	for i, weight := range weights {
		if weight >= sign {
			weights[i] = sign - weight
		}
	}
	r.Weight = func(dx, dy int) int { return weights[r.index(dx, dy)] }
	stateWeights, statesErr := hexadecimal(ofStates, 1)
	for state, weight := range stateWeights {
		r.StateWeights[state] = uint8(weight)
	}
	return errors.Join(cellsErr, statesErr)
}
