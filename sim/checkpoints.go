package sim

import (
	"cmp"
	"slices"
	"time"
)

// The checkpoints are worlds kept from the current era. Any generation since the last
// edit is reached by replaying from the one before it.
type checkpoints struct {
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

func (cs *checkpoints) restart(origin World) { cs.points, cs.work = []checkpoint{{world: origin}}, 0 }

func (cs *checkpoints) search(generation int64) (int, bool) {
	return slices.BinarySearchFunc(cs.points, generation, func(c checkpoint, g int64) int { return cmp.Compare(c.world.Generation, g) })
}

// before returns the latest checkpoint that is not after a generation of this era.
func (cs *checkpoints) before(generation int64) World {
	i, found := cs.search(generation)
	if !found {
		i = max(0, i-1)
	}
	return cs.points[i].world
}

// offer considers keeping a world that took so long to reach.
func (cs *checkpoints) offer(c checkpoint, took time.Duration) {
	cs.work += took
	if cs.work >= checkpointWork {
		cs.work = 0
		cs.keep(c)
	}
}

func (cs *checkpoints) keep(c checkpoint) {
	i, found := cs.search(c.world.Generation)
	if !found {
		cs.points = slices.Insert(cs.points, i, c)
	}
	for len(cs.points) > 2 && (len(cs.points) > maxCheckpoints || cs.weight() > cs.budget) {
		cs.dropOne(c.world.Generation)
	}
}

func (cs *checkpoints) weight() (total int64) {
	for _, c := range cs.points {
		total += c.weight
	}
	return total
}

// dropOne removes the checkpoint that leaves the smallest gap for its distance from
// the present, so that they lie thick near it and thin far away.
func (cs *checkpoints) dropOne(present int64) {
	at := func(i int) float64 { return float64(cs.points[min(i, len(cs.points)-1)].world.Generation) }
	loss := func(i int) float64 { return (at(i+1) - at(i-1)) / max(at(i)-float64(present), float64(present)-at(i)) }
	victim := 1
	for i := 2; i < len(cs.points); i++ {
		if loss(i) < loss(victim) {
			victim = i
		}
	}
	cs.points = slices.Delete(cs.points, victim, victim+1)
}

func (cs *checkpoints) worlds() []World {
	worlds := make([]World, len(cs.points))
	for i, c := range cs.points {
		worlds[i] = c.world
	}
	return worlds
}
