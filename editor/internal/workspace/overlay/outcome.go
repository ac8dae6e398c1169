package overlay

import (
	"cmp"
	"context"
	"strings"
	"time"

	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
)

// An outcome is asked for at each move of a piece, so it is not waited for long.
const outcomeTime = 3 * time.Second

// outcomeOf names, in a few words, what would come of placing a piece: "Eater 1", "gun,
// period 60", "dies out" or "the piece survives". It is "" if that is not soon known.
func outcomeOf(ctx context.Context, w sim.World, piece *tool.Piece, at board.Point, shelves *library.Library, memory int64) string {
	ctx, cancel := context.WithTimeout(ctx, outcomeTime)
	defer cancel()
	placed, _, err := piece.Placed(w, at)
	if err != nil {
		return ""
	}
	budget := identify.Budget{Generations: 1 << 17, Time: outcomeTime, Memory: memory}
	r, err := identify.Identify(ctx, placed, budget)
	switch {
	case err != nil || r.Kind == identify.Unknown:
		return ""
	case r.Kind == identify.Dies || r.Kind == identify.Empty:
		return "dies out"
	case r.Kind == identify.Gun:
		return "gun, period " + words.Int(r.Period)
	case r.Kind == identify.Grows:
		return "grows"
	}
	survives, _ := piece.Query(w, memory).SurvivesAt(ctx, at)
	if survives {
		return "the piece survives"
	}
	nameOf := func(apgcode string) string { return shelves.NameOf(w.Rule, apgcode) }
	// What is left may have a name as a whole, as four blinkers are a traffic light.
	const mostNamedCells = 200
	if r.Ending.Kind != identify.Settles && r.Final.Board.Occupied().Int64() <= mostNamedCells {
		whole, _ := identify.Identify(ctx, r.Final, budget)
		r.Apgcode = whole.Apgcode
	}
	return cmp.Or(nameOf(r.Apgcode), remains(r, nameOf))
}

// remains names what a settled board holds: its objects if they are few, or else its sort.
func remains(r identify.Result, nameOf func(apgcode string) string) string {
	const mostSorts = 3
	var names []string
	var objects int64
	for _, tally := range r.Census {
		objects += tally.Count
		name := nameOf(tally.Apgcode)
		if name != "" && tally.Count > 1 {
			name = words.Int(tally.Count) + " × " + name
		}
		if name != "" {
			names = append(names, name)
		}
	}
	if len(names) > 0 && len(names) == len(r.Census) && len(names) <= mostSorts {
		return strings.Join(names, " + ")
	}
	switch r.Ending.Kind {
	case identify.StillLife:
		return "still life, " + words.Cells(r.Final.Board.Occupied())
	case identify.Oscillator, identify.Spaceship:
		return string(r.Ending.Kind) + ", period " + words.Int(r.Period)
	}
	if objects == 0 {
		return "settles"
	}
	return "settles as " + words.Plural(words.Int(objects), "object")
}
