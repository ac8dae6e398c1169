package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/workspace/room"
)

func chooseBoard(c *action.Call) (action.Result, error) {
	seat := c.Tab.Peers.Seat
	boards, err := action.Await(c, action.Everything, "Listing the boards", action.Little, func(context.Context, job.Share) ([]room.Listing, error) {
		return seat.Boards(), nil
	})
	if err != nil {
		return action.Result{}, err
	}
	list := action.List{Title: "Boards", Does: "go there", Headings: []string{"Board", "On it", "Changed"}}
	for _, listing := range boards {
		list.Rows = append(list.Rows, action.Row{Columns: boardColumns(listing), LoadPreview: listing.Preview})
	}
	chosen, err := c.Choose(list)
	if err != nil {
		return action.Result{}, err
	}
	return visit(c, argument.Text(boards[chosen].Address))
}

func boardColumns(listing room.Listing) []string {
	const mostNamed = 2
	name := cmp.Or(listing.Address, "your own")
	if listing.Locked {
		name += " (locked)"
	}
	people := strings.Join(listing.People, ", ")
	if len(listing.People) > mostNamed+1 {
		people = fmt.Sprintf("%s +%d", strings.Join(listing.People[:mostNamed], ", "), len(listing.People)-mostNamed)
	}
	changed := humanize.Time(listing.Changed)
	if listing.Running {
		changed = "running"
	} else if listing.Changed.IsZero() {
		changed = "never"
	}
	return []string{name, people, changed}
}

func visitOwn(c *action.Call) (action.Result, error) { return visit(c, "") }

// visit does not return to the person if it succeeds: the server starts the editor anew.
func visit(c *action.Call, address argument.Text) (action.Result, error) {
	seat := c.Tab.Peers.Seat
	if strings.EqualFold(string(address), seat.Address()) {
		return action.Result{}, errors.New("you are on that board now")
	}
	return action.Await(c, action.Everything, "Opening the board", action.Little, func(ctx context.Context, _ job.Share) (action.Result, error) {
		return action.Result{}, seat.Visit(ctx, string(address))
	})
}
