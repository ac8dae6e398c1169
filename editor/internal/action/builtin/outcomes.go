package builtin

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/overlay"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
	"vie/sim/search"
)

// listOutcomes shows the list that is kept, unless the board has changed or another piece is in hand.
func listOutcomes(c *action.Call) (action.Result, error) {
	found, floating := c.Tab.Findings, c.Tab.Piece()
	isExample := func(p overlay.Place) bool { return p.Piece.First.Board.Equal(floating.First.Board) }
	_, selected := c.Tab.Selection()
	if found.Groups != nil && !selected && (floating == nil || slices.ContainsFunc(found.Places, isExample)) {
		if found.Edit == c.Tab.Snapshot.Edit {
			c.Tab.Findings.Open = true
			return chooseOutcome(c)
		}
		if floating == nil {
			return action.Result{}, fmt.Errorf("the list is for the board as it was; %s goes back to that, or float a ship for a new list", c.KeyFor(Undo))
		}
	}
	piece := pieceInHand(c)
	if piece == nil {
		return action.Result{}, errors.New("outcomes need a ship; float one first, as with :float glider")
	}
	return survey(c, piece, nil)
}

// survey lets the ship touch the board first within a range, or else the selection, or anywhere.
func survey(c *action.Call, piece *tool.Piece, within *board.Rect) (action.Result, error) {
	const label = "Trying collisions"
	pauseIfAllowed(c)
	q := piece.Query(c.Tab.World(), 0)
	area, selected := c.Tab.Selection()
	c.Tab.FixSelection()
	if q.Area = board.Plane(); within != nil {
		q.Area = *within
	} else if selected {
		q.Area = area
	}
	names := c.Workspace.Catalogue.Names()
	found, err := action.Await(c, action.Edit, label, action.Studying, func(ctx context.Context, share job.Share) (overlay.Findings, error) {
		q.Memory, q.Progress = share.Memory, func(r search.Result) { share.Count(r.Tried, r.Total) }
		s, err := q.Outcomes(ctx)
		return overlay.Outcomes(s, piece, q.World, names(ctx)), err
	})
	if err != nil {
		return action.Result{}, err
	}
	present(c, found)
	return chooseOutcome(c)
}

// chooseOutcome floats the ship of the first collision that gives the outcome which is picked.
func chooseOutcome(c *action.Call) (action.Result, error) {
	found := c.Tab.Findings
	summary := action.Result{Text: found.Verdict + "; " + c.KeyFor(NextObject) + " floats each"}
	if len(found.Groups) == 0 || c.Batch != nil {
		return action.Result{Text: found.Verdict}, nil
	}
	list := action.List{Title: words.Sentence(found.Verdict), Does: "float its ship", Headings: []string{"What is left", "Ways"}}
	for i, g := range found.Groups {
		if g.First <= found.Visited {
			list.Start = i
		}
		list.Rows = append(list.Rows, action.Row{Columns: []string{g.Name, words.Int(g.Count)}, Preview: &g.Preview})
	}
	chosen, err := c.Choose(list)
	if errors.Is(err, action.ErrCancelled) {
		return summary, nil
	}
	if err != nil {
		return action.Result{}, err
	}
	if c.Tab.Findings.Serial != found.Serial || found.Edit != c.Tab.Snapshot.Edit {
		return action.Result{}, errors.New("the board has changed since the outcomes were found")
	}
	return visitNumber(c, found.Groups[chosen].First)
}
