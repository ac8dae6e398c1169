package builtin

import (
	"context"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

func pieceActions() action.Section {
	return action.Section{Title: "With a floating piece", In: action.WithPiece, Actions: []*action.Action{
		{Name: Place, Keys: keys("Enter"), Help: "Place the piece", Hint: "place", Changes: true, Do: action.Plain(place)},
		{Name: "stamp", Keys: keys("Space"), Help: "Stamp a copy, and carry on", Hint: "stamp", Changes: true, Do: action.Plain(stamp)},
		{Name: "drop", Keys: keys("Esc"), Help: "Drop it; P brings it back", Hint: "drop", Overtakes: action.Travel, Do: action.Plain(drop)},
		{Name: "phase", Keys: keys("."), Help: "Step its phase", Hint: "phase", Overtakes: action.Travel, Do: action.Counted(stepPhase, 1)},
		{Name: "phase-back", Keys: keys(","), Help: "Step its phase back", Overtakes: action.Travel, Do: action.Counted(stepPhase, -1)},
		{Name: "slide", Keys: keys("S"), Menu: menu("g s", "slide a ship on"), Help: "Slide a ship on along its lane, by a period", Overtakes: action.Travel, Do: action.Counted(slide, 1)},
		{Name: "slide-back", Keys: keys("W"), Menu: menu("g w", "slide a ship back"), Help: "Slide it back", Overtakes: action.Travel, Do: action.Counted(slide, -1)},
		{Name: "look-ahead", Keys: keys("a"), Help: "Show the board N generations after placing it; 300a sets N", Hint: "look ahead", Overtakes: action.Travel, Do: action.ByCount(action.Either(toggleLookAhead, argument.NumberFrom(0), setLookAhead))},
		{Name: "blend", Keys: keys("Tab"), Help: "Place by OR, XOR or copy", Overtakes: action.Travel, Do: action.Plain(nextBlend)},
		{Name: UseRule, Keys: keys("U"), Help: "Give the board the piece's rule", Changes: true, Do: action.Plain(usePieceRule)},
		{Name: "open-piece", Keys: keys("Ctrl-T"), Menu: menu("t f", "open the piece"), Help: "Open it in a new tab, with its own rule, name and comments", Do: action.Plain(openPiece)},
	}}
}

// float makes a piece the one in hand.
func float(c *action.Call, piece *tool.Piece, warnings []string) (action.Result, error) {
	cursor := c.Tab.Camera.Cursor
	c.SetMode(piece.StartingAt(cursor))
	c.Workspace.Panels.LibraryFocused = false
	c.Refresh()
	c.Tab.Camera.Show(piece.Box.Shift(cursor).Intersect(c.Tab.World().Extent()))
	own, boardRule := piece.First.Rule, c.Tab.World().Rule
	text := fmt.Sprintf("Floating %s, %s", piece.Name, piece.Contents())
	switch {
	case !piece.HasRule || tool.Lacks(boardRule, own) == "":
	case bringsRule(c, piece):
		text += ", which brings its rule, " + words.Rule(own)
	case own.Family() == rule.Marked && boardRule.Family() != rule.Marked:
		warnings = append(warnings, fmt.Sprintf("this board cannot hold its marks; %s switches the board to %s", c.KeyFor(UseRule), own))
	default:
		warnings = append(warnings, fmt.Sprintf("it is meant for %s; %s switches the board to that", tool.Lacks(boardRule, own), c.KeyFor(UseRule)))
	}
	return action.Result{Text: text, Warnings: warnings}, nil
}

// lift pauses, and floats the selection where it is.
func lift(c *action.Call) (action.Result, error) {
	if isMoving(c.Tab.Snapshot) {
		c.Tab.Peers.Announce("paused the run, to move a selection")
	}
	c.Tab.State.Run(c.Tab.Peers.Me(), false)
	c.Refresh()
	area, _ := c.Tab.Selection()
	w := c.Tab.World()
	piece, err := action.Await(c, action.Everything, "Lifting the selection", action.Copying(w.Board, area), func(context.Context, job.Share) (*tool.Piece, error) {
		return tool.Lift(w, area)
	})
	if err != nil {
		return action.Result{}, err
	}
	piece.Post = piece.Post.Of(w, c.Tab.Snapshot.Info)
	c.Tab.Camera.Cursor = area.Min
	return float(c, piece, nil)
}

func drop(c *action.Call) (action.Result, error) {
	piece := c.Tab.Piece()
	c.SetMode(nil)
	if piece.IsLifted() {
		return action.Said("Put the selection back")
	}
	return action.Said("Dropped %s; %s brings it back", piece.Name, c.KeyFor(Paste))
}

func stamp(c *action.Call) (action.Result, error) {
	piece, landing, at := c.Tab.Piece(), c.Tab.Landing(), c.Tab.Camera.Cursor
	adopts := bringsRule(c, piece)
	if !adopts && len(piece.Now.Ants) > 0 && c.Tab.World().Rule.Family() != rule.Ant {
		return action.Result{}, fmt.Errorf("an ant needs an ant's rule; %s switches the board to %s", c.KeyFor(UseRule), piece.First.Rule)
	}
	change := sim.Change{Label: "placing " + piece.Name, Announce: "placed " + piece.Name}
	if piece.IsLifted() {
		change.Label, change.Announce = "move", "moved a selection"
	}
	var lost, changed board.Count
	c.Tab.Mode = piece.Copy() // or its own move would seem to have changed the board under it
	need := action.Copying(piece.Now.Board, board.Plane()).Times(c.Tab.Brush.Symmetry.Copies())
	if adopts && piece.Post.Grid != (rule.Grid{}) && c.Tab.Choice.GridIsFree(c.Tab.World()) {
		at = piece.Home // the edges are part of the pattern
	}
	isFirst := c.Tab.World().IsEmpty() && piece.Post.Whole && !piece.Post.IsPart && (adopts || !piece.HasRule || piece.First.Rule == c.Tab.World().Rule)
	choice, before := c.Tab.Choice, c.Tab.World()
	note := func(info sim.Info) sim.Info { return piece.Noted(info, at, isFirst) }
	err := editNoting(c, action.Edit, need, change, note, func(w sim.World) (placed sim.World, err error) {
		if adopts && w.IsEmpty() {
			w = choice.Adopt(w, piece)
		}
		_, changed = piece.Now.Convert(w.Rule)
		placed, lost, err = landing.Placed(w, at)
		return placed, err
	})
	if err != nil {
		c.Tab.Mode = piece
		return action.Result{}, err
	}
	result := action.Result{Text: fmt.Sprintf("Placed %s at %s", piece.Name, words.Point(at))}
	if adopts {
		result.Text += noteAdoption(c, before)
	}
	if isFirst {
		stageScript(c)
	}
	if !lost.IsZero() {
		result.Warnings = []string{words.Cells(lost) + " did not fit on the grid"}
	}
	if !changed.IsZero() {
		result.Warnings = append(result.Warnings, fmt.Sprintf("%s had a mark or a state that %s lacks", words.Cells(changed), c.Tab.World().Rule))
	}
	return result, nil
}

func place(c *action.Call) (action.Result, error) {
	result, err := stamp(c)
	if err == nil {
		c.SetMode(nil)
	}
	return result, err
}

func nextBlend(c *action.Call) (action.Result, error) {
	piece := c.Tab.Piece().WithNextBlend()
	c.Tab.Mode = piece
	return action.Said("%s: %s", piece.Blend, piece.Blend.Meaning())
}

func usePieceRule(c *action.Call) (action.Result, error) {
	piece := c.Tab.Piece()
	return changeMode(c, piece.First.Rule, c.Tab.World().Grid, len(piece.Now.Ants) == 0)
}

// changePiece replaces the piece in hand with what some slow work makes of it.
func changePiece(c *action.Call, label string, need action.Need, change action.Work[*tool.Piece]) (*tool.Piece, error) {
	piece, err := action.Await(c, action.Edit, label, need, change)
	if err == nil {
		c.Tab.Mode = piece
	}
	return piece, err
}

func orientPiece(c *action.Call, o board.Orientation, pastTense string) (action.Result, error) {
	old := c.Tab.Piece()
	piece, err := changePiece(c, "Turning the piece", action.Copying(old.Now.Board, board.Plane()), func(context.Context, job.Share) (*tool.Piece, error) {
		return old.Oriented(o)
	})
	if err != nil {
		return action.Result{}, err
	}
	return action.Said("%s %s", pastTense, piece.Name)
}

func stepPhase(c *action.Call, by int64) (action.Result, error) {
	old, r := c.Tab.Piece(), c.Tab.World().Rule
	piece, err := changePiece(c, "Stepping the piece", action.Running(old.Now.Board), func(ctx context.Context, share job.Share) (*tool.Piece, error) {
		stepper := sim.NewStepper(share.Memory)
		defer stepper.Close()
		return old.AtPhase(ctx, stepper, r, max(-board.Limit, min(old.Phase+by, board.Limit)))
	})
	if err != nil {
		return action.Result{}, err
	}
	return action.Said("Phase %d of %s, %s", piece.Phase, piece.Name, piece.Contents())
}

func toggleLookAhead(c *action.Call) (action.Result, error) {
	if c.Tab.LookAhead.On {
		return setLookAhead(c, 0)
	}
	return setLookAhead(c, argument.Number(c.Tab.LookAhead.Generations))
}

func setLookAhead(c *action.Call, generations argument.Number) (action.Result, error) {
	c.Tab.LookAhead.On = generations > 0
	if generations == 0 {
		return action.Said("The look-ahead is off")
	}
	c.Tab.LookAhead.Generations = int64(generations)
	return action.Said("Rings mark the new cells, %s generations after placing it", words.Int(int64(generations)))
}
