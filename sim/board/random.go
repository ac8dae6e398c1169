package board

import (
	"fmt"
	"math"
)

// maxRandomArea keeps a random fill to a few seconds and a few hundred megabytes.
const maxRandomArea = 1 << 30

// Random returns a board on which each cell of r is alive with the given
// probability. A seed gives the same cells for the same size, wherever r lies,
// on every machine and in every release.
func Random(r Rect, density float64, seed uint64) (Board, error) {
	switch {
	case !(density >= 0 && density <= 1):
		return Board{}, fmt.Errorf("density %v: it must be from 0 to 1", density)
	case r.IsEmpty():
		return Board{}, nil
	case max(r.Width(), LeafSize) > maxRandomArea/max(r.Height(), LeafSize):
		return Board{}, fmt.Errorf("%dx%d is too large to fill at random; the most is 32768x32768", r.Width(), r.Height())
	}
	threshold := uint64(math.Ldexp(density, 53))
	stream := splitMix(seed)
	var b Builder
	for y := r.Min.Y; y <= r.Max.Y; y++ {
		for x := r.Min.X; x <= r.Max.X; x += 64 {
			var marks uint64
			for i := range min(64, r.Max.X-x+1) {
				marks |= (stream.next()>>11 - threshold) >> 63 << i
			}
			b.Row(Point{x, y}, marks, 1)
		}
	}
	return b.Board()
}

// splitMix is the SplitMix64 generator. It is spelled out because its output is
// a promise, which must not hang on a library's version.
type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
