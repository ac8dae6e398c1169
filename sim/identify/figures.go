package identify

import "vie/sim"

// periodOfFigures returns the least period of the figures, or 0 if the samples do not hold
// two whole periods. It uses the failure function of Knuth, Morris and Pratt.
func periodOfFigures(samples []sim.Sample) int64 {
	alike := func(i, j int) bool {
		a, b := samples[i], samples[j]
		a.Generation = b.Generation
		return a == b
	}
	border := make([]int, len(samples))
	length := 0
	for i := 1; i < len(samples); i++ {
		for length > 0 && !alike(i, length) {
			length = border[length-1]
		}
		if alike(i, length) {
			length++
		}
		border[i] = length
	}
	if 2*length < len(samples) {
		return 0
	}
	return int64(len(samples) - length)
}
