package identify

import (
	"math"

	"vie/sim/board"
)

// Cells further apart than two share no neighbour. The half absorbs rounding.
const touching = 2.5

type vector [2]float64

func vectorOf(p board.Point) vector { return vector{float64(p.X), float64(p.Y)} }

func (v vector) dot(u vector) float64 { return v[0]*u[0] + v[1]*u[1] }

type box struct{ min, max vector }

func boxOf(r board.Rect) box { return box{vectorOf(r.Min), vectorOf(r.Max)} }

func (b box) moved(by vector, n float64) box {
	for axis := range by {
		b.min[axis] += by[axis] * n
		b.max[axis] += by[axis] * n
	}
	return b
}

// reach returns how far b extends in a direction.
func (b box) reach(way vector) float64 {
	return max(b.min[0]*way[0], b.max[0]*way[0]) + max(b.min[1]*way[1], b.max[1]*way[1])
}

func (s *species) velocity() vector {
	return vector{float64(s.drift.X) / float64(s.period()), float64(s.drift.Y) / float64(s.period())}
}

func hullOf(s *species) box {
	hull := box{vector{math.Inf(1), math.Inf(1)}, vector{math.Inf(-1), math.Inf(-1)}}
	for i, phase := range s.phases {
		r, _ := phase.Board.Bounds()
		r = r.Grow(int64(phase.Rule.Reach() - 1)) // so that touching holds at any reach
		b := boxOf(r).moved(s.velocity(), -float64(i))
		for axis := range b.min {
			hull.min[axis], hull.max[axis] = min(hull.min[axis], b.min[axis]), max(hull.max[axis], b.max[axis])
		}
	}
	return hull
}

// A course is a box that moves at a steady velocity, from now on.
type course struct {
	box
	velocity vector
}

// course returns where o is bound from the given generation on. It is measured
// from a nearby origin, since floats are coarse far out on the plane.
func (o Object) course(generation int64, origin board.Point) course {
	age := generation - o.lag - o.phases[0].Generation
	return course{o.hull.moved(vectorOf(o.offset.Sub(origin)), 1).moved(o.velocity(), float64(age)), o.velocity()}
}

// meets reports whether the two boxes ever touch at the same time.
func (c course) meets(other course) bool {
	closing := course{c.box, vector{c.velocity[0] - other.velocity[0], c.velocity[1] - other.velocity[1]}}
	return closing.crosses(course{box: other.box})
}

// crosses reports whether the two boxes ever touch the same place, at whatever
// times. The ground that each covers is convex, so if they do not, then a line
// along one of their edges parts them.
func (c course) crosses(other course) bool {
	v, u := c.velocity, other.velocity
	for _, normal := range [...]vector{{1, 0}, {0, 1}, {v[1], -v[0]}, {u[1], -u[0]}} {
		back := vector{-normal[0], -normal[1]}
		if c.staysBehind(other, normal, back) || c.staysBehind(other, back, normal) {
			return false
		}
	}
	return true
}

func (c course) staysBehind(other course, way, back vector) bool {
	const rounding = 1e-15
	gap := -other.reach(back) - c.reach(way)
	return c.velocity.dot(way) <= rounding && other.velocity.dot(back) <= rounding &&
		gap > touching*(math.Abs(way[0])+math.Abs(way[1]))
}
