package library

import (
	"context"
	"slices"

	"vie/sim/circuit"
)

// Kit returns what tracks are built of: each built-in entry of still lifes that takes
// a glider and gives just one.
func Kit(ctx context.Context, memory int64) (*circuit.Kit, error) {
	var reflectors []circuit.Reflector
	for _, e := range Builtin().entries {
		c := e.Conduit
		if c.Input != "glider" || !slices.Equal(c.Outputs, []string{"glider"}) || c.Divides > 1 || e.Period > 1 {
			continue
		}
		p, err := e.Load(ctx, nil)
		if err != nil {
			return nil, err
		}
		reflectors = append(reflectors, circuit.Reflector{ID: e.ID, Cells: p.World.Board, RepeatTime: c.RepeatTime})
	}
	return circuit.NewKit(ctx, reflectors, memory)
}
