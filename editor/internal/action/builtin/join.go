package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/tool"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/circuit"
	"vie/sim/rule"
)

// joinPiece sets the floating part on the nearest free output. Where it has just been set, it
// takes the other orientation that fits.
func joinPiece(c *action.Call) (action.Result, error) {
	pauseIfAllowed(c) // or the piece would be out of phase at once
	piece, at := c.Tab.Piece(), c.Tab.Camera.Cursor
	w, shelves := piece.Beneath(c.Tab.World()), c.Workspace.Catalogue.Library()
	j, way := tool.Joining{Near: piece.Box.Centre().Add(at)}, 0
	if before, isThere := piece.Joining(at); isThere {
		j, way = *before, before.Way+1
	} else if before != nil {
		j.Part = before.Part
	}
	nameOf := func(kind string) string { return cmp.Or(shelves().NameOf(w.Rule, kind), kind) }
	result, err := action.Await(c, action.Everything, "Joining "+piece.Name, action.Studying, func(ctx context.Context, share job.Share) (action.Result, error) {
		built, err := circuit.Follow(ctx, w, share.Memory)
		if err == nil && j.Part == nil {
			j.Part, err = circuit.PartOf(ctx, drawnFor(piece.First, w.Rule), share.Memory)
		}
		if err == nil {
			j.Joint, err = built.Join(ctx, j.Part, j.Near, way, share.Memory)
		}
		if missing, is := errors.AsType[*circuit.NoOutputError](err); is {
			err = errors.New(missing.Naming(nameOf(missing.Kind)))
		}
		return describeJoint(j.Joint, nameOf), err
	})
	if err != nil {
		return action.Result{}, err
	}
	joined, corner := piece.Joined(j, w)
	floatAt(c, joined, corner)
	if j.Ways > 1 && j.Fault == nil {
		result.Text += fmt.Sprintf("; %s again mirrors it", c.KeyFor(Snap))
	}
	return result, nil
}

// drawnFor converts a part to a board's rule, but keeps any marks, which show its signals.
func drawnFor(part sim.World, r rule.Rule) sim.World {
	if part.Rule.WithoutMarks() == r.WithoutMarks() {
		return part
	}
	return tool.UnderRule(part, r)
}

// withGhostsAsMarks returns a library's conduit as a board of History or Super shows it.
func withGhostsAsMarks(name string, part sim.World, r rule.Rule) sim.World {
	if r.Family() != rule.Marked || part.Rule != r.WithoutMarks() {
		return part
	}
	e, err := library.Builtin().Find(name)
	if err != nil || e.Conduit.Input == "" || part.Board.Occupied().Int64() != e.Population {
		return part
	}
	return circuit.WithMarks(part, r)
}

func floatAt(c *action.Call, piece *tool.Piece, corner board.Point) {
	c.SetMode(piece)
	cam := steer(c)
	cam.MoveCursor(camera.Clamp(corner, c.Tab.World().Extent()))
	cam.Show(piece.Box.Shift(cam.Cursor))
}

func describeJoint(j circuit.Joint, nameOf func(kind string) string) action.Result {
	joined := "Joined to the " + nameOf(j.On.Kind)
	switch {
	case j.Fault != nil:
		return action.Result{Text: joined, Warnings: []string{"it does not fit: " + j.Fault.Error()}}
	case j.IsGun:
		return action.Result{Text: "It closes the loop: a gun of period " + words.Int(j.Loop)}
	case j.Loop > 0:
		return action.Result{Text: "It closes the loop, with period " + words.Int(j.Loop)}
	case len(j.Outputs) == 0:
		return action.Result{Text: joined + ", which it eats"}
	}
	// The main output is a reaction if there is one, and else the last ship to leave.
	main := j.Outputs[len(j.Outputs)-1]
	if i := slices.IndexFunc(j.Outputs, func(s circuit.Signal) bool { return !s.IsShip() }); i >= 0 {
		main = j.Outputs[i]
	}
	text := fmt.Sprintf("Joined: %s leaves %s", nameOf(main.Kind), whereItLeaves(main))
	if j.On.Idle {
		text += ", if a signal came now"
	}
	if len(j.Outputs) > 1 {
		text += fmt.Sprintf(" (+%s)", words.Plural(fmt.Sprint(len(j.Outputs)-1), "ship"))
	}
	return action.Result{Text: text}
}

func whereItLeaves(s circuit.Signal) string {
	text := words.Direction(s.Heading)
	if s.IsShip() {
		lane, _ := s.LaneAndTiming()
		text += fmt.Sprint(", lane ", lane)
	} else {
		text += " from " + words.Point(s.Place())
	}
	if s.Colour() != "" {
		text += ", " + s.Colour()
	}
	text += ", in generation " + words.Int(s.Time)
	if s.Every > 0 {
		text += ", every " + words.Int(s.Every)
	}
	return text
}
