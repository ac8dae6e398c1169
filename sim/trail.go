package sim

import (
	"cmp"
	"slices"
	"time"
)

// A trail is the checkpoints of the current era. Any generation since the last
// edit is reached by replaying from the one before it.
type trail struct {
	points []checkpoint // by rising generation; the first is the era's origin
	budget int64
	work   time.Duration // spent stepping since the last checkpoint
}

type checkpoint struct {
	world  World
	weight int64
}

const (
	maxCheckpoints = 64
	// checkpointWork is how much stepping earns a checkpoint, and so about how long
	// a step back takes.
	checkpointWork = 20 * time.Millisecond
)

func (t *trail) restart(origin World) { t.points, t.work = []checkpoint{{world: origin}}, 0 }

func (t *trail) search(generation int64) (int, bool) {
	return slices.BinarySearchFunc(t.points, generation, func(c checkpoint, g int64) int { return cmp.Compare(c.world.Generation, g) })
}

// before returns the latest checkpoint that is not after a generation of this era.
func (t *trail) before(generation int64) World {
	i, found := t.search(generation)
	if !found {
		i = max(0, i-1)
	}
	return t.points[i].world
}

// offer considers keeping a world that took so long to reach.
func (t *trail) offer(c checkpoint, took time.Duration) {
	if t.work += took; t.work >= checkpointWork {
		t.work = 0
		t.keep(c)
	}
}

func (t *trail) keep(c checkpoint) {
	if i, found := t.search(c.world.Generation); !found {
		t.points = slices.Insert(t.points, i, c)
	}
	for len(t.points) > 2 && (len(t.points) > maxCheckpoints || t.weight() > t.budget) {
		t.dropOne(c.world.Generation)
	}
}

func (t *trail) weight() (total int64) {
	for _, c := range t.points {
		total += c.weight
	}
	return total
}

// dropOne removes the checkpoint that leaves the smallest gap for its distance from
// the present, so that they lie thick near it and thin far away.
func (t *trail) dropOne(present int64) {
	at := func(i int) float64 { return float64(t.points[min(i, len(t.points)-1)].world.Generation) }
	loss := func(i int) float64 { return (at(i+1) - at(i-1)) / max(at(i)-float64(present), float64(present)-at(i)) }
	victim := 1
	for i := 2; i < len(t.points); i++ {
		if loss(i) < loss(victim) {
			victim = i
		}
	}
	t.points = slices.Delete(t.points, victim, victim+1)
}

func (t *trail) worlds() []World {
	worlds := make([]World, len(t.points))
	for i, c := range t.points {
		worlds[i] = c.world
	}
	return worlds
}
