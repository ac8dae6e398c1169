package builtin

import (
	"context"
	"errors"
	"fmt"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

// A post is a pattern as its author put it on a forum: cells, a rule, a name and comments,
// and in those a script for LifeViewer. This file keeps all that together with the cells.

// GoToLabel is what the comments' search does with a label that it found.
const GoToLabel action.Name = "go-to-label"

func postActions() action.Section {
	return action.Section{Title: "Preparing a post", In: action.OnBoard, Actions: []*action.Action{
		{Name: "label", Menu: menu("d t", "label…"), Help: `Put a label at the cursor, or change the one there; \n breaks a line`, Changes: true, Do: action.Either(askForLabel, argument.AnyText("TEXT"), setLabel)},
		{Name: "unlabel", Menu: menu("d T", "remove the label"), Help: "Remove the label at the cursor, or those in the selection", Changes: true, Do: action.Plain(removeLabels)},
		{Name: "next-label", Menu: menu("g t", "next label"), Help: "Jump to the next label", Overtakes: action.Travel, Do: action.Counted(visitLabel, 1)},
		{Name: GoToLabel, Hidden: true, Help: "Look closely at a label", Overtakes: action.Travel, Do: action.Needing(argument.AnyPoint, goToLabel)},
		{Name: "clear-trail", Menu: menu("e h", "clear the trail"), Help: "Clear History's trail from the selection or the board, and keep the marks", Changes: true, Do: action.Plain(clearTrail)},
		{Name: "change-state", Menu: menu("e S", "change a state…"), Help: "Change one state into another, in the selection or the board", Changes: true, Do: action.Needing(stateChangeParameter, changeState)},
		{Name: "set-generation", Menu: menu("r G", "renumber…"), Help: "Call this generation N, and start from it", Changes: true, Unrepeatable: true, Do: action.Needing(argument.NumberFrom(-sim.MaxGeneration), setGeneration)},
	}}
}

// A noting changes what is written about a board.
type noting func(sim.Info) sim.Info

func commenting(change func(comments []string) []string) noting {
	return func(info sim.Info) sim.Info {
		info.Comments = change(info.Comments)
		return info
	}
}

// editNoting makes an edit and then changes the Info to match, as one entry of the history.
func editNoting(c *action.Call, hold action.Hold, need action.Need, change sim.Change, note noting, edit workspace.Edit) error {
	state, info := c.Tab.State, c.Tab.Snapshot.Info
	if len(info.Comments) == 0 && note(info).Equal(info) {
		return c.EditHolding(hold, need, change, edit)
	}
	change.Who = c.Tab.Peers.Me()
	defer state.Together(change)(true)
	if err := c.EditHolding(hold, need, change, edit); err != nil {
		return err
	}
	change.Announce = ""
	state.SetInfo(change, note(state.Snapshot().Info))
	c.Refresh()
	return nil
}

// bringsRule reports whether placing a piece gives the board its rule.
func bringsRule(c *action.Call, piece *tool.Piece) bool {
	w := c.Tab.World()
	return piece.HasRule && w.IsEmpty() && c.Tab.Choice.RuleIsFree(w)
}

// noteAdoption returns the end of a sentence, about the rule that a piece has brought.
func noteAdoption(c *action.Call, before sim.World) string {
	w := c.Tab.World()
	brought := w
	if !c.Tab.Choice.GridIsFree(before) {
		brought.Grid = sim.World{}.Grid
	}
	c.Tab.Choice.Brought(brought)
	switch {
	case w.Grid != before.Grid:
		c.Tab.Camera.FitPattern(w)
		return fmt.Sprintf(", with its rule, %s on %s", words.Rule(w.Rule), w.Grid)
	case w.Rule != before.Rule:
		return ", with its rule, " + words.Rule(w.Rule)
	}
	return ""
}

// stageScript heeds the speed and the camera of a script that has just come to the board.
func stageScript(c *action.Call) {
	tab := c.Tab
	if speed := tab.Script.Speed(); speed > 0 {
		tab.State.SetSpeed(speed)
	}
	camera := tab.Camera
	camera.FitPattern(tab.World())
	tab.Script.Stage(tab.State, &camera)
	if tab.Script.HasCamera() && c.Batch == nil { // a macro goes on from its cursor
		tab.Camera = camera
	}
}

func openPiece(c *action.Call) (action.Result, error) {
	if err := c.Workspace.MayOpenTab(); err != nil {
		return action.Result{}, err
	}
	piece := c.Tab.Piece()
	post, err := action.Await(c, action.Everything, "Opening "+piece.Name, action.Copying(piece.Now.Board, piece.Box), func(context.Context, job.Share) (formats.Pattern, error) {
		return piece.Pattern()
	})
	if err != nil {
		return action.Result{}, err
	}
	if !piece.HasRule {
		post.World = tool.UnderRule(post.World, c.Tab.World().Rule)
	}
	c.SetMode(nil)
	if err := openInTab(c, store.Opened{Pattern: post}); err != nil {
		return action.Result{}, err
	}
	c.Tab.Files.Current.NoteLoss() // no file holds it
	stageScript(c)
	return action.Said("Opened %s in tab %d", piece.Name, c.Workspace.NumberOf(c.Tab))
}

// setGeneration makes the board as it is the start of its own run.
func setGeneration(c *action.Call, generation argument.Number) (action.Result, error) {
	if err := c.Tab.Peers.MayChange(); err != nil {
		return action.Result{}, err
	}
	pauseIfAllowed(c)
	now, to := c.Tab.Snapshot, int64(generation)
	switch {
	case to > sim.MaxGeneration:
		return action.Result{}, sim.ErrGeneration
	case now.World.Rule.Alternates() && (to^now.World.Generation)&1 != 0:
		return action.Result{}, errors.New("this rule treats odd and even generations differently; step once first")
	}
	now.World.Generation, now.World.Births, now.World.Deaths = to, board.Count{}, board.Count{}
	change := sim.Change{Label: "renumbering", Who: c.Tab.Peers.Me(), Announce: "called this generation " + words.Int(to)}
	if err := c.Tab.State.Load(change, sim.Document{World: now.World, Info: now.Info, Source: now.Source}); err != nil {
		return action.Result{}, err
	}
	c.Tab.Overlays.ForgetPast()
	return action.Said("This is now generation %s, and the start; %s takes it back", words.Int(to), c.KeyFor(Undo))
}
