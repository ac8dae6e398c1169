package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/library"
	"vie/sim/board"
	"vie/sim/circuit"
	"vie/sim/find"
)

// A route is what :connect is asked for.
type route struct {
	to    string       // a glider, as words.ParseGlider reads it; "" for the floating piece
	from  *board.Point // a cell near the glider's way; nil for the cursor
	delay int64        // 0 for the least
}

var routeParameter = argument.Parameter[route]{Usage: "ROUTE", Parse: parseRoute, Complete: argument.CompleteFrom([]string{"delay", "from", "to"})}

func (r route) String() string {
	var spelled argument.Spelling
	if r.from != nil {
		spelled.Add("from " + words.Point(*r.from))
	}
	if r.to != "" {
		spelled.Add("to " + r.to)
	}
	if r.delay > 0 {
		spelled.Add(fmt.Sprint("delay ", r.delay))
	}
	return spelled.String()
}

// parseRoute reads words such as "from 0,0 to ne,400,-300 delay 12000". Each value says what it
// is, so the names may be left out, or be written as the flags of vie connect are.
func parseRoute(text string) (r route, err error) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToLower(text), "=", " ")) {
		switch name := strings.TrimLeft(word, "-"); {
		case name == "from" || name == "to" || name == "delay":
		case words.IsGlider(word):
			r.to = word
			_, err = words.ParseGlider(word)
		case strings.Count(word, ",") == 1:
			r.from = new(board.Point)
			*r.from, err = words.ParsePoint(word)
		default:
			var delay argument.Number
			delay, err = argument.Positive.Parse(word)
			r.delay = int64(delay)
		}
		if err != nil {
			return r, fmt.Errorf("%w; a route is written as: from 0,0 to ne,400,-300 delay 12000", err)
		}
	}
	if r == (route{}) {
		return r, errors.New("give a value, as in: from 0,0 to ne,400,-300 delay 12000")
	}
	return r, nil
}

func connectToPiece(c *action.Call) (action.Result, error) { return connect(c, route{}) }

func connect(c *action.Call, r route) (action.Result, error) {
	pauseIfAllowed(c) // the delay counts from now
	w, piece, cursor := c.Tab.World(), c.Tab.Piece(), c.Tab.Camera.Cursor
	var goal board.Board
	var err error
	switch {
	case r.to != "":
		piece = new(tool.Piece)
		goal, err = words.ParseGlider(r.to)
	case piece != nil:
		goal, err = find.Visible(piece.Now).Shift(cursor)
	default:
		err = errors.New("float a glider or an eater where one should come, or name a glider, as in :connect to ne,400,-300")
	}
	if err != nil {
		return action.Result{}, err
	}
	q := circuit.Route{World: piece.Beneath(w), Near: *cmp.Or(r.from, &cursor), Delay: r.delay}
	return floatTrack(c, piece, q, func(q circuit.Route, ctx context.Context) (*circuit.Track, error) { return q.Connect(ctx, goal) })
}

func closeLoop(c *action.Call, period argument.Number) (action.Result, error) {
	pauseIfAllowed(c)
	q := circuit.Route{World: c.Tab.World(), Near: c.Tab.Camera.Cursor, Delay: int64(period)}
	return floatTrack(c, new(tool.Piece), q, circuit.Route.Loop)
}

// floatTrack puts a track in the place of a piece.
func floatTrack(c *action.Call, piece *tool.Piece, q circuit.Route, lay func(circuit.Route, context.Context) (*circuit.Track, error)) (action.Result, error) {
	track, err := action.Await(c, action.Everything, "Routing the glider", action.Studying, func(ctx context.Context, share job.Share) (_ *circuit.Track, err error) {
		q.Memory = share.Memory
		if q.Kit, err = library.Kit(ctx, share.Memory); err != nil {
			return nil, err
		}
		return lay(q, ctx)
	})
	if err != nil {
		return action.Result{}, err
	}
	if len(track.Parts) == 0 {
		return action.Said("The track has %s", words.Track(track))
	}
	held, corner := piece.Holding("the track", track.Cells, q.World)
	floatAt(c, held.StartingAt(corner), corner)
	text := fmt.Sprintf("A track of %s; %s places it", words.Track(track), c.KeyFor(Place))
	return action.Result{Text: text, Warnings: words.TrackWarnings(track)}, nil
}
