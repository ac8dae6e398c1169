package bitcells

import "vie/sim/rule"

// CellCost returns about how many nanoseconds Row takes for each cell. It is for
// choosing between engines, and is right to within a factor of two or so.
func CellCost(r rule.Rule, set Set) float64 {
	life := map[Set]float64{Go: 0.04, NEON: 0.016, AVX2: 0.008, AVX512: 0.006}[set]
	table := r.Table(0)
	_, totalistic := polynomial(table)
	times := 4.0
	switch {
	case table == rule.Life().Table(0):
		times = 1
	case totalistic:
		times = 2
	}
	return life * (times + float64(Layers(r)-1))
}
