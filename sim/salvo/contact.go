package salvo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

// ErrNoContact is wrapped by the error for a salvo in which nothing is seen to touch.
var ErrNoContact = errors.New("no ship touches anything")

// A HorizonError says that no ship touches anything up to a generation, beyond which vie did not look.
type HorizonError struct {
	Generation int64
	why        string
}

func (e *HorizonError) Error() string {
	return fmt.Sprintf("%v up to generation %s, %s", ErrNoContact, humanize.Comma(e.Generation), e.why)
}

func (e *HorizonError) Unwrap() error { return ErrNoContact }

// A Contact is the first generation in which a board is no longer its parts side by
// side, and a cell that differs then.
type Contact struct {
	Generation int64
	At         board.Point
}

// FirstContact returns when a ship first touches something.
func (s Salvo) FirstContact(ctx context.Context) (Contact, error) {
	if len(s.Ships) == 0 {
		return Contact{}, ErrNoContact
	}
	stepper := sim.NewStepper(s.memory)
	defer stepper.Close()
	if s.gun != nil || s.world.Grid != (rule.Grid{}) {
		return s.contactByStepping(ctx, stepper)
	}
	return s.contactAtEncounters(ctx, stepper)
}

// An encounter is a time for which two objects are close. They are given by number.
type encounter struct {
	first, last int64
	objects     [2]int
}

// encounters returns those of the ships, which come first among the objects, by time.
func (s Salvo) encounters(ctx context.Context, objects []identify.Object) ([]encounter, error) {
	var all []encounter
	for i, ship := range s.Ships {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for j := i + 1; j < len(objects); j++ {
			first, last, near := ship.Near(objects[j], s.world.Generation)
			if near {
				all = append(all, encounter{first, last, [2]int{i, j}})
			}
		}
	}
	slices.SortFunc(all, func(a, b encounter) int { return cmp.Compare(a.first, b.first) })
	return all, nil
}

// contactAtEncounters steps only the objects that are close to a ship, and only while
// they are. So a ship may start any distance away.
func (s Salvo) contactAtEncounters(ctx context.Context, stepper *sim.Stepper) (Contact, error) {
	objects := slices.Concat(s.Ships, s.Rest)
	coming, err := s.encounters(ctx, objects)
	if err != nil {
		return Contact{}, err
	}
	var current []encounter
	for now := s.world.Generation; len(coming)+len(current) > 0; now++ {
		if len(current) == 0 {
			now = max(now, coming[0].first)
		}
		for len(coming) > 0 && coming[0].first <= now {
			current = append(current, coming[0])
			coming = coming[1:]
		}
		changed, err := s.disturbance(ctx, stepper, involved(objects, current), now)
		if err != nil || !changed.IsEmpty() {
			return Contact{now + 1, firstPlace(changed)}, err
		}
		current = slices.DeleteFunc(current, func(e encounter) bool { return e.last <= now })
	}
	return Contact{}, ErrNoContact
}

func involved(objects []identify.Object, encounters []encounter) []identify.Object {
	var found []identify.Object
	seen := map[int]bool{}
	for _, e := range encounters {
		for _, number := range e.objects {
			if !seen[number] {
				seen[number] = true
				found = append(found, objects[number])
			}
		}
	}
	return found
}

// disturbance marks the cells in which one step of the objects together differs from
// a step of each alone.
func (s Salvo) disturbance(ctx context.Context, stepper *sim.Stepper, objects []identify.Object, generation int64) (board.Board, error) {
	before, err := identify.CellsAt(objects, generation)
	if err != nil {
		return board.Board{}, err
	}
	apart, err := identify.CellsAt(objects, generation+1)
	if err != nil {
		return board.Board{}, err
	}
	together, err := stepper.Advance(ctx, sim.World{Board: before, Rule: s.world.Rule, Generation: generation}, 1)
	return together.Board.Diff(apart), err
}

// contactByStepping is for the ways that do not run straight or have no end: round a torus, or
// through the stream of a gun. It looks at each generation at first, and then leaps ever
// further, and halves the leap that passes a contact.
func (s Salvo) contactByStepping(ctx context.Context, stepper *sim.Stepper) (Contact, error) {
	const oneByOne = 1 << 12
	horizon := s.world.Generation + 1<<24
	if s.world.Grid != (rule.Grid{}) { // where a leap costs as much as its steps
		horizon = s.world.Generation + 1<<17
	}
	ships, err := identify.CellsAt(s.Ships, s.world.Generation)
	if err != nil {
		return Contact{}, err
	}
	restStepper := sim.NewStepper(s.memory)
	defer restStepper.Close()
	whole, rest := s.world, s.world
	rest.Board = rest.Board.Minus(ships)
	for ahead := horizon; whole.Generation < horizon; { // no contact is later than ahead
		leap := int64(1)
		if age := whole.Generation - s.world.Generation; age >= oneByOne {
			leap = max(1, min(age/8, (ahead-whole.Generation)/2))
		}
		next, err1 := stepper.Advance(ctx, whole, leap)
		nextRest, err2 := restStepper.Advance(ctx, rest, leap)
		ships, err3 := identify.CellsAt(s.Ships, next.Generation)
		if err := cmp.Or(err1, err2, err3); err != nil {
			return Contact{}, err
		}
		changed, isTwisted := next.Board.Diff(nextRest.Board.Or(onGrid(ships, next))), isAtATwistedEdge(ships, next)
		switch {
		case changed.IsEmpty() && !isTwisted:
			whole, rest = next, nextRest
		case leap > 1:
			ahead = next.Generation
		case isTwisted:
			return Contact{}, &HorizonError{whole.Generation, "when one comes to an edge where this grid turns or shifts it"}
		default:
			return Contact{next.Generation, firstPlace(changed)}, nil
		}
	}
	return Contact{}, &HorizonError{horizon, "which is as far as vie looks"}
}
