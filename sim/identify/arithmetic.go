package identify

import (
	"math"

	"vie/sim/board"
)

func abs(n int64) int64 { return max(n, -n) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// lcm returns 0 if the answer is too large, or either argument is 0.
func lcm(a, b int64) int64 {
	if a == 0 || b == 0 {
		return 0
	}
	a /= gcd(a, b)
	if a > math.MaxInt64/b {
		return 0
	}
	return a * b
}

// divide rounds downward, so that the remainder is never negative.
func divide(n, by int64) (quotient, remainder int64) {
	remainder = (n%by + by) % by
	return (n - remainder) / by, remainder
}

func times(p board.Point, n int64) board.Point { return board.Point{X: p.X * n, Y: p.Y * n} }
