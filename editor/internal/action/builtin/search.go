package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"vie/editor/internal/action"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/overlay"
	"vie/editor/internal/workspace/tool"
	"vie/sim/board"
	"vie/sim/search"
)

func searchActions() action.Section {
	return action.Section{Title: "Searching and rewinding", In: action.OnBoard, Actions: []*action.Action{
		{Name: Search, Keys: keys("/"), Menu: menu("a t", "try everywhere…"), Help: "Try the piece in every place and phase, for a goal", Hint: "search", HintIn: action.WithPiece, Do: action.Either(openSearch, searchParameter, searchWithPiece)},
		{Name: Snap, Menu: menu("a l", "snap to a lane"), Help: "Set a floating reflector on a lane, or a conduit on an output", Needs: action.WithPiece, Do: action.Plain(snapPiece)},
		{Name: Rewind, Menu: menu("a r", "rewind the ships"), Help: "Move the ships of the piece, selection or board back in time", MayChange: true, Do: action.Counted(rewind, 1)},
		{Name: Contact, Menu: menu("a c", "go to first contact"), Help: "Go on to just before a ship first touches something", MayChange: true, Do: action.Plain(goToContact)},
	}}
}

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
	pauseIfAllowed(c)
	c.Tab.FixSelection()
	q := piece.Query(c.Tab.World(), 0)
	q.Area, q.Phases, q.Orientations = SearchRange(c.Tab.Mode, c.Tab.Camera.Cursor), settings.Phases, settings.Orientations
	if settings.Area != nil {
		q.Area = *settings.Area
	}
	era := c.Tab.Snapshot.Era
	c.Tab.LastSearch = settings.String()
	q.Goal = search.Goal{Aim: settings.Goal, Period: settings.Period}
	if settings.Goal == search.Makes {
		opened, err := readSource(c, settings.Object)
		if err != nil {
			return action.Result{}, err
		}
		q.Goal.Object, q.Goal.Name = opened.World, cmp.Or(opened.Info.Name, string(settings.Object))
	}
	return runSearch(c, q, piece, era)
}

// runSearch shows the hits as they come, and keeps them if it is stopped. It stops by
// itself once the board is edited, or other findings take the panel.
func runSearch(c *action.Call, q search.Query, piece *tool.Piece, era uint64) (action.Result, error) {
	const label = "Searching"
	c.Dispatcher.CancelEarlier(label)
	present(c, overlay.Hits(q, piece, search.Result{}), era)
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

	_, err := action.Await(c, action.Background, label, action.Studying, func(ctx context.Context, share job.Share) (search.Result, error) {
		q := q
		q.Memory = share.Memory
		q.Progress = func(r search.Result) {
			live.latest.Store(&r)
			share.Count(int64(r.Tried), int64(r.Total))
		}
		return q.Run(ctx)
	})
	live.ended = true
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
	if found.Serial != s.serial || found.Era != s.tab.Snapshot.Era {
		return false
	}
	found.Findings = overlay.Hits(s.query, s.piece, *s.latest.Load())
	return true
}

func snapPiece(c *action.Call) (action.Result, error) {
	pauseIfAllowed(c) // or the piece would be out of phase at once
	w, piece, at := c.Tab.World(), c.Tab.Piece(), c.Tab.Camera.Cursor
	q, fits := piece.Query(w, 0), false
	joined, err := action.Await(c, action.Everything, "Snapping "+piece.Name, action.Studying, func(ctx context.Context, share job.Share) (joined search.Joined, err error) {
		joined, fits, err = search.Join(ctx, q.World, q.Piece, at, share.Memory)
		return joined, err
	})
	if err != nil {
		return action.Result{}, err
	}
	if fits {
		return showJoined(c, joined), nil
	}
	library := c.Workspace.Catalogue.Library()
	var shipName string
	snapped, err := action.Await(c, action.Everything, "Snapping "+piece.Name, action.Studying, func(ctx context.Context, share job.Share) (search.Snapped, error) {
		s, err := search.Snap(ctx, q.World, q.Piece, at, share.Memory)
		shipName = cmp.Or(library().NameOf(w.Rule, s.Signal.Apgcode), s.Signal.Apgcode)
		return s, err
	})
	if err != nil {
		return action.Result{}, err
	}
	showSnapped(c, piece.Posed(snapped.Piece, w), snapped.At)
	result := action.Result{Text: fmt.Sprintf("Snapped to the %s going %s in lane %d", shipName, words.Direction(snapped.Signal.Ship.Drift()), snapped.Signal.Lane)}
	if snapped.Works {
		result.Text += fmt.Sprintf("; %s again mirrors it", c.KeyFor(Snap))
	} else {
		result.Warnings = []string{"it does not survive there: the ships may come too fast, or something is in the way"}
	}
	return result, nil
}

func showSnapped(c *action.Call, piece *tool.Piece, at board.Point) {
	c.Tab.Mode = piece
	cam := steer(c)
	cam.MoveCursor(camera.Clamp(at, c.Tab.World().Extent()))
	cam.Show(piece.Box.Shift(cam.Cursor))
}

func showJoined(c *action.Call, joined search.Joined) action.Result {
	piece := c.Tab.Piece().Posed(joined.Piece, c.Tab.World())
	piece.Blend = tool.BlendXor
	showSnapped(c, piece, joined.At)
	result := action.Result{Text: "Joined to the output"}
	switch {
	case joined.Collides:
		result.Warnings = []string{"it lies on other cells there"}
	case joined.Delay > 0:
		result.Text += "; a Herschel is through in generation " + words.Int(c.Tab.World().Generation+joined.Delay)
	case joined.HasGhost:
		result.Warnings = []string{"no Herschel gets through it"}
	}
	return result
}
