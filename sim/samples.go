package sim

import (
	"cmp"
	"slices"
	"unsafe"
)

// maxSamples bounds a run's history. The latest are kept as they came, for the
// sparkline, and the others are thinned evenly over the run, for the chart.
const (
	maxSamples    = 2048
	recentSamples = 256
)

func sampleBytes(samples []Sample) int64 { return int64(len(samples)) * int64(unsafe.Sizeof(Sample{})) }

func samplesBefore(samples []Sample, generation int64) []Sample {
	n, _ := slices.BinarySearchFunc(samples, generation, func(s Sample, g int64) int { return cmp.Compare(s.Generation, g) })
	return samples[:n:n]
}

// withSample adds a sample that is later than all the others. It never changes
// those that are there, since snapshots share them.
func withSample(samples []Sample, s Sample) []Sample {
	if len(samples) > 0 && s.Generation <= samples[len(samples)-1].Generation {
		return samples
	}
	if len(samples) < maxSamples {
		return append(samples, s)
	}
	gap := s.Generation/(maxSamples/2) - samples[0].Generation/(maxSamples/2) + 1
	thinned := append(make([]Sample, 0, maxSamples), samples[0])
	for i, old := range samples {
		if i >= len(samples)-recentSamples || old.Generation-thinned[len(thinned)-1].Generation >= gap {
			thinned = append(thinned, old)
		}
	}
	return append(thinned, s)
}
