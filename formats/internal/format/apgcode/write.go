package apgcode

import (
	"errors"
	"fmt"

	"vie/formats/internal/output"
	"vie/formats/internal/pattern"
	"vie/sim/identify"
	"vie/sim/rule"
)

// Write writes the code of a board that repeats. It is the same for every place, phase and
// orientation, so those are not among what is lost.
func Write(out *output.Output, p pattern.Pattern) (lost []string, err error) {
	w := p.World
	const enough = 1 << 16 // generations, for any period that has a code
	found, err := identify.Identify(out.Context(), w, identify.Budget{Memory: out.Memory, Generations: enough})
	switch {
	case err != nil:
		return nil, err
	case found.Kind == identify.Empty && w.Rule.Family() != rule.Ant:
		found.Apgcode = "xs0_0"
	case found.Kind != identify.StillLife && found.Kind != identify.Oscillator && found.Kind != identify.Spaceship:
		return nil, errors.New("only a still life, an oscillator or a spaceship has an apgcode, and this is not seen to be one; RLE holds any pattern")
	case found.Apgcode == "":
		return nil, fmt.Errorf("this %s is too large to have an apgcode; RLE holds it", found.Kind)
	}
	out.Put(found.Apgcode, "\n")
	if w.Rule != rule.Life() {
		lost = append(lost, "an apgcode cannot hold the rule "+w.Rule.GollyName())
	}
	if w.Grid.Topology() != rule.Infinite {
		lost = append(lost, "an apgcode cannot hold the grid "+w.Grid.String())
	}
	return lost, nil
}
