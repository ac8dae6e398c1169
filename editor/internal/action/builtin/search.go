package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/overlay"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
	"vie/sim/search"
)

func searchActions() action.Section {
	return action.Section{Title: "Searching and rewinding", In: action.OnBoard, Actions: []*action.Action{
		{Name: Search, Keys: keys("/"), Menu: menu("a t", "try everywhere…"), Help: "Try the piece in every place and phase, for a goal", Hint: "search", HintIn: action.WithPiece, Do: action.Either(openSearch, searchParameter, searchWithPiece)},
		{Name: Outcomes, Menu: menu("a o", "what a ship makes…"), Help: "List all that the piece, a ship, can make of the board", Do: action.Plain(listOutcomes)},
		{Name: Snap, Menu: menu("a l", "join to an output"), Help: "Set the floating part on a free signal of the board", Needs: action.WithPiece, Do: action.Plain(joinPiece)},
		{Name: "connect", Menu: menu("a g", "route a glider here"), Help: "Float a track that brings a glider to where one floats", Do: action.Either(connectToPiece, routeParameter, connect)},
		{Name: "loop", Menu: menu("a p", "loop a glider…"), Help: "Float a track that brings a glider round, with a period", Do: action.Needing(argument.Positive, closeLoop)},
		{Name: Rewind, Menu: menu("a r", "rewind the ships"), Help: "Move the ships of the piece, selection or board back in time", MayChange: true, Do: action.Counted(rewind, 1)},
		{Name: Contact, Menu: menu("a c", "go to first contact"), Help: "Go on to just before a ship first touches something", MayChange: true, Do: action.Plain(goToContact)},
	}}
}

// Outcomes is the name of the action, and of the goal of a search, that lists what a ship can make.
const Outcomes = "outcomes"

// searchReach is how far from the cursor a search goes, unless it is given a range.
const searchReach = 10

// SearchRange returns the selection, or else the cells around the cursor.
func SearchRange(mode tool.Mode, cursor board.Point) board.Rect {
	selection, selected := mode.(tool.Selection)
	if selected {
		return selection.Area
	}
	return board.Span(cursor, cursor).Grow(searchReach).Intersect(board.Plane())
}

func errNoPieceToSearch(c *action.Call) error {
	return fmt.Errorf("a search needs a piece; paste one, or take one from the library with %s", c.KeyFor(Library))
}

func openSearch(c *action.Call) (action.Result, error) {
	if pieceInHand(c) == nil {
		return action.Result{}, errNoPieceToSearch(c)
	}
	return action.Result{}, c.Host.Open(action.SearchDialog, c.Tab.LastSearch)
}

// pauseIfAllowed leaves a locked board running.
func pauseIfAllowed(c *action.Call) {
	if c.Tab.Peers.MayChange() == nil {
		c.Tab.State.Run(c.Tab.Peers.Me(), false)
		c.Refresh()
	}
}

// searchWithPiece pauses, since a hit holds only for one generation of the board.
func searchWithPiece(c *action.Call, settings SearchSettings) (action.Result, error) {
	piece := pieceInHand(c)
	if piece == nil {
		return action.Result{}, errNoPieceToSearch(c)
	}
	if settings.Goal == Outcomes {
		c.Tab.LastSearch = settings.String()
		return survey(c, piece, settings.Area)
	}
	pauseIfAllowed(c)
	c.Tab.FixSelection()
	q := piece.Query(c.Tab.World(), 0)
	q.Area, q.Phases, q.Orientations = SearchRange(c.Tab.Mode, c.Tab.Camera.Cursor), settings.Phases, settings.Orientations
	if settings.Area != nil {
		q.Area = *settings.Area
	}
	c.Tab.LastSearch = settings.String()
	q.Goal = search.Goal{Aim: settings.Goal, Period: settings.Period}
	if settings.Goal == search.Makes {
		opened, err := readSource(c, settings.Object)
		if err != nil {
			return action.Result{}, err
		}
		q.Goal.Object, q.Goal.Name = opened.World, cmp.Or(opened.Info.Name, string(settings.Object))
	}
	return runSearch(c, q, piece)
}

// runSearch shows the hits as they come, and keeps them if it is stopped. It stops by
// itself once the board is edited, or other findings take the panel.
func runSearch(c *action.Call, q search.Query, piece *tool.Piece) (action.Result, error) {
	const label = "Searching"
	c.Dispatcher.CancelEarlier(label)
	present(c, overlay.Hits(q, piece, search.Result{}))
	c.Refresh() // so that the panel lies beneath the work, and Esc stops that first
	c.Tab.Camera.Show(q.Area.Intersect(q.World.Extent()).Union(board.Span(c.Tab.Camera.Cursor, c.Tab.Camera.Cursor)))
	live := &liveSearch{tab: c.Tab, query: q, piece: piece, serial: c.Tab.Findings.Serial}
	live.latest.Store(&search.Result{})
	var tick func()
	tick = func() {
		switch {
		case live.ended:
		case live.show():
			c.Workspace.Jobs.After(action.Noticeable, tick)
		default:
			c.Dispatcher.CancelEarlier(label)
		}
	}
	c.Workspace.Jobs.After(action.Noticeable, tick)

	final, err := action.Await(c, action.Background, label, action.Studying, func(ctx context.Context, share job.Share) (search.Result, error) {
		q := q
		q.Memory = share.Memory
		q.Progress = func(r search.Result) {
			live.latest.Store(&r)
			share.Count(r.Tried, r.Total)
		}
		return q.Run(ctx)
	})
	live.ended = true
	if err == nil {
		live.latest.Store(&final)
	}
	shown := live.show()
	if err != nil {
		if shown && !errors.Is(err, action.ErrCancelled) {
			c.Tab.Findings.Open = false
		}
		return action.Result{}, err
	}
	result := *live.latest.Load()
	if len(result.Hits) == 0 || !shown {
		return action.Result{Text: result.String()}, nil
	}
	return action.Said("%s; %s moves the piece to each", result, c.KeyFor(NextObject))
}

// A liveSearch carries results from the goroutines of a search to the panel.
type liveSearch struct {
	tab    *workspace.Tab
	query  search.Query
	piece  *tool.Piece
	serial uint64 // of the findings that are its own
	latest atomic.Pointer[search.Result]
	ended  bool
}

// show updates the findings, and reports whether they are still this search's, and
// still of the board as it is.
func (s *liveSearch) show() bool {
	found := &s.tab.Findings
	if found.Serial != s.serial || found.Edit != s.tab.Snapshot.Edit {
		return false
	}
	found.Findings = overlay.Hits(s.query, s.piece, *s.latest.Load())
	return true
}
