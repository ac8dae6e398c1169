package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/words/report"
	"vie/editor/internal/workspace"
	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/overlay"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/identify"
	"vie/sim/rule"
)

func findingActions() action.Section {
	return action.Section{Title: "What a pattern is", In: action.OnBoard, Actions: []*action.Action{
		{Name: Identify, Keys: keys("i"), Menu: menu("a i", "identify"), Help: "Identify the selection or the board", Role: action.OpensFindings, Do: action.Plain(identifySubject)},
		{Name: "signals", Menu: menu("a s", "signals"), Help: "List the ships that come in and go out, and draw their lanes", Do: action.Plain(listSignals)},
		{Name: "find", Menu: menu("a f", "find copies"), Help: "Mark each copy of a pattern, or else of the piece or the clipboard", Do: action.Either(findClipboard, patternParameter, findSource)},
		{Name: "close-findings", In: action.InFindings, Keys: keys("Esc"), Help: "Close what it found", Hint: "close findings", Overtakes: action.Travel, Do: action.Plain(closeFindings)},
		{Name: ReadFindings, Menu: menu("a a", "read all found"), Help: "Read it all on a full screen", Needs: action.InFindings, ForAudience: true, Overtakes: action.Travel, Do: action.Plain(action.Opening(action.FindingsDialog))},
		{Name: NextObject, Keys: keys(")", "}"), Menu: menu("a n", "next found"), Help: "Jump to the next object, match, hit or signal that was found", Do: action.Counted(visitPlace, 1)},
		{Name: LastObject, Keys: keys("(", "{"), Menu: menu("a N", "previous found"), Help: "Jump to the one before", Do: action.Counted(visitPlace, -1)},
		{Name: "check", Menu: menu("a k", "check a program…"), Help: "Check the generations that a program has written to some files", InMacro: action.Unrecorded, Do: action.Needing(argument.File, checkRun)},
		{Name: Info, Menu: menu("f i", "name and author…"), Help: "Read or edit the name, author and comments", Overtakes: action.Travel, Do: action.Either(openInfo, infoParameter, setInfo)},
		{Name: Comments, Menu: menu("f c", "read the comments"), Help: "Read and search the comments on a full screen", Overtakes: action.Travel, Do: action.Plain(action.Opening(action.CommentsDialog))},
	}}
}

var patternParameter = argument.AnyPath("PATTERN", argument.CompleteSource)

// present opens the panel with the findings of the board as it is.
func present(c *action.Call, found overlay.Findings) action.Result {
	wasInView := isPatternInView(c)
	c.Tab.Findings = workspace.Findings{Findings: found, Open: true, Edit: c.Tab.Snapshot.Edit, Visited: -1, Serial: c.Tab.Findings.Serial + 1}
	c.Workspace.Panels.Chart.Open = false // the two share a place
	if wasInView {                        // the panel takes some of the view
		showPattern(c)
	}
	return action.Result{Text: found.Verdict}
}

func isPatternInView(c *action.Call) bool {
	bounds, occupied := c.Tab.World().Bounds()
	return occupied && c.Tab.Camera.Visible().Covers(bounds)
}

// showPattern brings the pattern and the cursor into view, zooming out only if it must.
func showPattern(c *action.Call) {
	c.Refresh()
	bounds, _ := c.Tab.World().Bounds()
	cam := &c.Tab.Camera
	cam.Show(bounds.Union(board.Span(cam.Cursor, cam.Cursor)))
}

// subjectOf returns the selected cells alone on the plane, or else all of w.
func subjectOf(w sim.World, area board.Rect, selected bool) sim.World {
	if selected {
		w = tool.Inside(w, area)
		w.Grid = rule.Grid{}
	}
	return w
}

// study identifies the selection or the board, and presents what is made of the report.
func study(c *action.Call, findingsOf func(report.Report, sim.World) overlay.Findings) (action.Result, error) {
	const label = "Identifying"
	w := c.Tab.World()
	area, selected := c.Tab.Selection()
	c.Tab.FixSelection()
	names := c.Workspace.Catalogue.Names()
	c.Dispatcher.CancelEarlier(label)
	found, err := action.Await(c, action.Background, label, action.Studying, func(ctx context.Context, share job.Share) (overlay.Findings, error) {
		subject := subjectOf(w, area, selected)
		budget := identify.Budget{Memory: share.Memory, Progress: func(generation int64) { share.Tell("generation " + words.Int(generation)) }}
		r, err := report.Of(ctx, subject, names(ctx), budget)
		if err != nil {
			return overlay.Findings{}, err
		}
		return findingsOf(r, subject), nil
	})
	if err != nil {
		return action.Result{}, err
	}
	// The board will not come to what the selection would leave alone.
	found.Timeless = found.Timeless || selected
	return present(c, found), nil
}

func identifySubject(c *action.Call) (action.Result, error) {
	return study(c, func(r report.Report, _ sim.World) overlay.Findings { return overlay.Identified(r) })
}

func listSignals(c *action.Call) (action.Result, error) {
	_, selected := c.Tab.Selection()
	if c.Tab.World().Grid != (rule.Grid{}) && !selected {
		return action.Result{}, fmt.Errorf("nothing flies away on a grid with edges; %s selects a part, to see it alone on the plane", c.KeyFor(Select))
	}
	return study(c, overlay.Signals)
}

// pieceInHand returns the floating piece, or else that of the clipboard, or nil.
func pieceInHand(c *action.Call) *tool.Piece {
	if c.Tab.Piece() != nil {
		return c.Tab.Piece()
	}
	return c.Workspace.Clipboard.Piece
}

// findClipboard asks for a pattern if there is none at hand.
func findClipboard(c *action.Call) (action.Result, error) {
	piece := pieceInHand(c)
	if piece == nil {
		if err := c.Host.Open(action.PromptDialog, "find "); err != nil {
			return action.Result{}, errors.New("the clipboard is empty, so :find needs a PATTERN")
		}
		return action.Result{}, nil
	}
	return findPattern(c, piece.Name, piece.Now)
}

func findSource(c *action.Call, source argument.Path) (action.Result, error) {
	opened, err := readSource(c, source)
	if err != nil {
		return action.Result{}, err
	}
	return findPattern(c, cmp.Or(opened.Info.Name, string(source)), opened.World)
}

// findPattern looks at the whole board even for a selection, since a cell just outside
// that may be beside a copy.
func findPattern(c *action.Call, name string, pattern sim.World) (action.Result, error) {
	const label = "Finding"
	w := c.Tab.World()
	area, selected := c.Tab.Selection()
	c.Tab.FixSelection()
	c.Dispatcher.CancelEarlier(label)
	found, err := action.Await(c, action.Background, label, action.Studying, func(ctx context.Context, share job.Share) (overlay.Findings, error) {
		if selected {
			w = tool.Inside(w, area.Grow(1))
		}
		matches, err := find.All(ctx, w, pattern.WithRule(w.Rule).Board, share.Memory, share.Count)
		if selected {
			matches = slices.DeleteFunc(matches, func(m find.Match) bool { return !area.Covers(m.Bounds) })
		}
		return overlay.Matches(name, matches, w), err
	})
	if err != nil {
		return action.Result{}, err
	}
	if selected {
		found.Verdict += " in the selection"
	}
	return present(c, found), nil
}

func closeFindings(c *action.Call) (action.Result, error) {
	c.Tab.Findings.Open = false
	return action.Said("Closed the findings")
}

// visitPlace jumps to something that was found, in time as well as in space.
func visitPlace(c *action.Call, by int64) (action.Result, error) {
	found := &c.Tab.Findings
	switch {
	case found.Noun == "":
		return action.Result{}, fmt.Errorf("nothing has been found yet; %s takes a census, and :find and :search look for more", c.KeyFor(Identify))
	case len(found.Places) == 0:
		return action.Result{}, fmt.Errorf("there is no %s to visit", found.Noun)
	case found.Edit != c.Tab.Snapshot.Edit:
		return action.Result{}, fmt.Errorf("the board has changed since each %s was found; undo that, or look again", found.Noun)
	}
	count := int64(len(found.Places))
	from := int64(found.Visited)
	if from < 0 && by < 0 {
		from = 0
	}
	return visitNumber(c, int((from+by%count+count)%count))
}

func visitNumber(c *action.Call, index int) (action.Result, error) {
	found := &c.Tab.Findings
	found.Visited = index
	place, generation := found.Places[index], found.Generation
	text := fmt.Sprintf("%s %d of %d: %s", words.Sentence(found.Noun), index+1, len(found.Places), place.Name)
	if !found.Timeless && c.Tab.World().Generation != generation {
		if _, err := c.Run(action.Invoke(Goto).With(Generation{N: generation})); err != nil {
			return action.Result{}, err
		}
	}
	goToPlace(c, place)
	text += " at " + words.Point(c.Tab.Camera.Cursor)
	switch {
	case place.Piece != nil:
		text += "; " + c.KeyFor(Place) + " places it"
	case !found.Timeless:
		text += ", in generation " + words.Int(generation)
	}
	return action.Result{Text: text}, nil
}

// goToPlace closes in on an object, but keeps in view what a hit is to meet.
func goToPlace(c *action.Call, place overlay.Place) {
	cam := steer(c)
	cam.MoveCursor(camera.Clamp(place.Cursor, c.Tab.World().Extent()))
	bounds := place.Bounds.Union(board.Span(cam.Cursor, cam.Cursor))
	if place.Piece == nil {
		cam.Fit(bounds, camera.Squares)
		return
	}
	c.SetMode(place.Piece)
	cam.Show(bounds)
}
