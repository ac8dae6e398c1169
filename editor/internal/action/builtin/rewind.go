package builtin

import (
	"context"
	"errors"
	"fmt"
	"math"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/words/report"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/find"
	"vie/sim/salvo"
)

// rewindStroke makes rewinds that follow each other one entry of the undo history.
const rewindStroke = math.MaxUint64

// passesTheStart reports whether going back so far leads before generation 0, to where
// the board has no past of its own.
func passesTheStart(s sim.Snapshot, back int64) bool {
	return s.Origin.Generation <= 0 && !s.Travelling && s.World.Generation-s.Origin.Generation < back
}

// stepBackPastTheStart goes back through the board's own past first, as far as it has one.
func stepBackPastTheStart(c *action.Call, back int64) (action.Result, error) {
	pauseIfAllowed(c)
	_, selected := c.Tab.Selection()
	if selected {
		return rewindSelection(c, back)
	}
	now := c.Tab.Snapshot
	beyond := back - (now.World.Generation - now.Origin.Generation)
	if beyond <= 0 { // a run went further on before it paused
		return step(c, -back)
	}
	result, err := rewindBoard(c, now.Origin, beyond)
	if err != nil {
		return offerParent(c, beyond, err)
	}
	return result, nil
}

func rewind(c *action.Call, generations int64) (action.Result, error) {
	if c.Tab.Piece() != nil {
		return stepPhase(c, -generations)
	}
	if err := c.Tab.Peers.MayChange(); err != nil {
		return action.Result{}, err
	}
	pauseIfAllowed(c)
	_, selected := c.Tab.Selection()
	if selected {
		return rewindSelection(c, generations)
	}
	return rewindBoard(c, c.Tab.World(), generations)
}

// A past is a rewound world, and its first contact if it has one.
type past struct {
	world   sim.World
	contact *salvo.Contact
	horizon *salvo.HorizonError // if there may be one later than vie looked
}

func findPast(c *action.Call, w sim.World, generations int64) (past, error) {
	if w.IsEmpty() {
		return past{}, errors.New("there are no cells to rewind")
	}
	return action.Await(c, action.Edit, "Rewinding", action.Studying, func(ctx context.Context, share job.Share) (past, error) {
		earlier, err := salvo.Rewind(ctx, w, generations, share.Memory, share.Count)
		if err != nil {
			return past{}, fmt.Errorf("no rewinding by %s: %w", words.Int(generations), err)
		}
		share.Tell("looking for the first contact")
		contact, err := report.FirstContact(ctx, earlier, share.Memory)
		if err != nil {
			horizon, _ := errors.AsType[*salvo.HorizonError](err)
			return past{world: earlier, horizon: horizon}, ctx.Err()
		}
		return past{world: earlier, contact: &contact}, nil
	})
}

// unseen is what to add to a message, where the search for a contact was cut short.
func (p past) unseen() string {
	if p.horizon == nil {
		return ""
	}
	return "; " + p.horizon.Error()
}

// commitRewind makes an edit that was worked out from the board of the last refresh.
func commitRewind(c *action.Call, seen sim.Snapshot, change func(sim.World) sim.World) error {
	return c.Edit(action.Little, sim.Change{Label: "rewinding", Announce: "rewound the ships", Stroke: rewindStroke}, func(w sim.World) (sim.World, error) {
		if c.Tab.State.Snapshot().Era != seen.Era {
			return w, errors.New("someone changed the board meanwhile, so it was not rewound")
		}
		return change(w), nil
	})
}

func rewindBoard(c *action.Call, from sim.World, generations int64) (action.Result, error) {
	seen, wasInView := c.Tab.Snapshot, isPatternInView(c)
	p, err := findPast(c, from, generations)
	if err != nil {
		return action.Result{}, err
	}
	if err := commitRewind(c, seen, func(sim.World) sim.World { return p.world }); err != nil {
		return action.Result{}, err
	}
	if wasInView {
		showPattern(c)
	}
	text := "Rewound to generation " + words.Int(p.world.Generation)
	if p.contact == nil {
		return action.Result{Text: text + p.unseen()}, nil
	}
	return action.Said("%s; first contact in generation %s, and %s goes just before", text, words.Int(p.contact.Generation), c.KeyFor(Contact))
}

// rewindSelection grows the selection to hold the ships where they were.
func rewindSelection(c *action.Call, generations int64) (action.Result, error) {
	c.Tab.FixSelection()
	area, _ := c.Tab.Selection()
	seen := c.Tab.Snapshot
	p, err := findPast(c, tool.Inside(seen.World, area), generations)
	if err != nil {
		return action.Result{}, err
	}
	bounds, _ := p.world.Bounds()
	grown := area.Union(bounds)
	others := tool.Outside(seen.World, area)
	if !find.Visible(others).And(find.Visible(p.world)).IsEmpty() {
		return action.Result{}, fmt.Errorf("no rewinding by %s: a ship would land on cells outside the selection", words.Int(generations))
	}
	if err := commitRewind(c, seen, func(w sim.World) sim.World { return tool.Overlaid(tool.Outside(w, area), p.world) }); err != nil {
		return action.Result{}, err
	}
	c.SetMode(tool.Selection{Area: grown})
	result := action.Result{Text: "Rewound the selection by " + words.Int(generations) + p.unseen()}
	if p.contact != nil {
		result.Text += fmt.Sprintf("; first contact comes after %s, and %s goes just before", words.Int(p.contact.Generation-p.world.Generation), c.KeyFor(Contact))
	}
	if !tool.Inside(others, grown).IsEmpty() {
		result.Warnings = []string{"the selection has grown around other cells"}
	}
	return result, nil
}

// goToContact advances the piece, else the selection, else the board.
func goToContact(c *action.Call) (action.Result, error) {
	w, piece := c.Tab.World(), c.Tab.Piece()
	area, selected := c.Tab.Selection()
	if piece != nil {
		w = tool.UnderRule(piece.Now, w.Rule)
	}
	contact, err := action.Await(c, action.Edit, "Looking for the first contact", action.Studying, func(ctx context.Context, share job.Share) (salvo.Contact, error) {
		return report.FirstContact(ctx, subjectOf(w, area, selected), share.Memory)
	})
	if err != nil {
		return action.Result{}, err
	}
	wait := contact.Generation - 1 - w.Generation
	switch {
	case piece != nil:
		contact.At = contact.At.Add(c.Tab.Camera.Cursor)
		_, err = stepPhase(c, wait)
	case !selected:
		_, err = c.Run(action.Invoke(Goto).With(Generation{N: contact.Generation - 1}))
	case wait > 0:
		_, err = c.Run(action.Invoke(Advance).With(argument.Number(wait)))
	}
	if err != nil {
		return action.Result{}, err
	}
	return action.Said("Went on by %s; in the next generation there is contact near %s", words.Int(wait), words.Point(contact.At))
}
