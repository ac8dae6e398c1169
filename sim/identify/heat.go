package identify

import (
	"context"

	"vie/sim"
)

// Heat is averaged over no more generations than this.
const longestHeat = 1 << 16

// heat returns the births and deaths of a periodic board, per generation. It adds up
// the objects if they are known, since their common period may be immense.
func (id *Identifier) heat(ctx context.Context, e Ending) (float64, error) {
	if len(e.Objects) == 0 {
		return id.heatOver(ctx, e.World, min(e.Period, longestHeat))
	}
	var total float64
	known := map[*species]float64{}
	for _, o := range e.Objects {
		_, seen := known[o.species]
		if !seen {
			heat, err := id.heatOver(ctx, o.phases[0], o.period())
			if err != nil {
				return 0, err
			}
			known[o.species] = heat
		}
		total += known[o.species]
	}
	return total, nil
}

func (id *Identifier) heatOver(ctx context.Context, w sim.World, generations int64) (float64, error) {
	_, samples, err := id.trace(ctx, w, generations)
	if err != nil {
		return 0, err
	}
	var changes float64
	for _, sample := range samples {
		changes += sample.Births.Float() + sample.Deaths.Float()
	}
	return changes / float64(len(samples)), nil
}
