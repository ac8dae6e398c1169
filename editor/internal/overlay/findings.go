package overlay

import (
	"cmp"
	"context"

	"vie/editor/internal/words"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
)

// Findings are what identification found.
type Findings struct {
	Verdict string
	Census  []string // such as "8 Block"; for a lone object, its apgcode
	Objects []Object

	// The objects are where they will be at this generation, if the board is not edited
	// first. Those of a selection are where it would leave them, alone.
	Generation  int64
	OfSelection bool
}

// An Object is one thing in a census.
type Object struct {
	Name  string
	Place board.Rect
}

// Identify finds out what a world is, and names it and its parts from a library.
func Identify(ctx context.Context, w sim.World, budget identify.Budget, names *library.Library) (Findings, error) {
	result, err := identify.Identify(ctx, w, budget)
	if err != nil {
		return Findings{}, err
	}
	found := Findings{
		Verdict:    words.Verdict(result, w.Generation, names.Recognise(ctx, w, result)),
		Generation: result.SettlesAt,
	}
	for _, tally := range result.Census {
		name := cmp.Or(names.NameOf(w.Rule, tally.Apgcode), tally.Apgcode)
		found.Census = append(found.Census, words.Int(tally.Count)+" "+name)
		for _, place := range tally.Places {
			found.Objects = append(found.Objects, Object{name, place})
		}
	}
	if len(found.Objects) < 2 && result.Apgcode != "" {
		found.Census = []string{result.Apgcode}
	}
	return found, nil
}
