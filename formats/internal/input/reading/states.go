package reading

import (
	"fmt"

	"vie/formats/internal/golly"
	"vie/formats/internal/pattern"
	"vie/formats/internal/text"
	"vie/sim/board"
	"vie/sim/rule"
)

// A Numbering is what the states in a file stand for.
type Numbering uint8

// The numberings.
const (
	GollyStates   Numbering = iota // the rule's own states, with ants as Golly numbers them
	SavedStates                    // the rule's own states, with the ants listed apart
	ForeignStates                  // the states of a rule that the options replace
)

// interpret decides which rule the file's states belong to: its own where that
// has them all, else the target. It returns the rule to run.
func (f *File) interpret(target rule.Rule) (rule.Rule, error) {
	w := &f.Pattern.World
	switch {
	case w.Rule.Family() == rule.Marked && f.Numbering != ForeignStates && !target.HasColours():
		f.dropMarks()
	case f.Numbering != ForeignStates && f.HasRule && f.Fits(w.Rule):
	case f.Fits(target):
		w.Rule, f.AntsListed = target, false
	case f.Numbering == ForeignStates:
		w.Rule, f.AntsListed = target, false
		f.Flatten(target)
	case w.Rule.Family() == rule.Marked && target == w.Rule && f.Fits(superOf(target)):
		w.Rule, target = superOf(target), superOf(target)
		f.Warnf(f.topStateAt, "a cell is in state %d, which History does not have, so the rule is %s", f.topState, target)
	case f.GuessDelay && f.topState == 2 && f.Options.Delay == nil && canDelay(target):
		target, _ = target.WithDelay(1)
		w.Rule = target
		f.Warnf(f.topStateAt, "there are nascent cells but no birth delay, so the delay is set to 1; --birth-delay sets another")
	default:
		return target, f.Errorf(f.topStateAt, "a cell is in state %d, which %s does not have; give a --rule or --birth-delay that does", f.topState, describe(target))
	}
	return target, f.findAnts()
}

func canDelay(r rule.Rule) bool {
	_, err := r.WithDelay(1)
	return err == nil
}

// describe names a rule together with its birth delay.
func describe(r rule.Rule) string {
	if r.Delay() > 0 {
		return fmt.Sprintf("%s with a birth delay of %d", r, r.Delay())
	}
	return r.String()
}

// statesUnder returns how many states the file's cells may have under a rule.
func (f *File) statesUnder(r rule.Rule) int {
	if f.Numbering == SavedStates {
		return r.States()
	}
	return golly.States(r)
}

// Fits reports whether a rule has every state that has been seen.
func (f *File) Fits(r rule.Rule) bool { return int(f.topState) < f.statesUnder(r) }

// superOf returns the Super form of a rule with marks.
func superOf(r rule.Rule) rule.Rule {
	super, _ := rule.Parse(r.WithoutMarks().String() + "Super") // what takes History takes Super
	return super
}

func (f *File) dropMarks() {
	w := &f.Pattern.World
	marked := w.Rule
	*w = w.WithRule(marked.WithoutMarks())
	f.Warnf(f.named.at, "%s is read as %s: its odd states are alive, and its marks are dropped", marked, w.Rule)
	f.Drop("the marks of " + marked.String())
	if f.hasSix {
		f.Warnf(Nowhere, "cells in state 6 would kill their neighbours; without them the pattern may run differently")
	}
}

// Flatten makes the cells alive whose states r lacks.
func (f *File) Flatten(r rule.Rule) {
	w, states := &f.Pattern.World, f.statesUnder(r)
	before := w.Board
	w.Board = before.Recolour(func(state uint8) uint8 {
		if int(state) >= states {
			return 1
		}
		return state
	})
	f.topState = uint8(states - 1)
	changed := text.Counted(w.Board.Diff(before).Occupied(), "cell")
	f.Warnf(f.topStateAt, "read %s as alive, since %s has no state above %d", changed, describe(r), f.topState)
	f.Drop("the states of " + changed)
}

// findAnts lifts the ants out of the cells, in reading order.
func (f *File) findAnts() error {
	w := &f.Pattern.World
	if w.Rule.Family() != rule.Ant {
		w.Ants = nil
		return nil
	}
	colours := uint8(w.Rule.States())
	ground := w.Board.Recolour(func(state uint8) uint8 {
		if state >= colours {
			return (state - colours) / 4
		}
		return state
	})
	ants := w.Board.And(w.Board.Diff(ground))
	if ants.Occupied().Int64() > pattern.MaxListed {
		return f.Errorf(Nowhere, "there are %s, and the most is %d", text.Counted(ants.Occupied(), "ant"), pattern.MaxListed)
	}
	for at, state := range ants.Cells() {
		w.Ants = append(w.Ants, board.Ant{At: at, Heading: board.Heading((state - colours) % 4)})
	}
	w.Board = ground
	if !f.AntsListed {
		*w = w.WithRule(w.Rule) // which puts an ant at 0,0 if there is none
	}
	return nil
}
