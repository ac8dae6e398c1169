package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/workspace/room"
)

func listBoards(c *action.Call) ([]room.Listing, error) {
	seat := c.Workspace.Seat
	return action.Await(c, action.Everything, "Listing the boards", action.Little, func(context.Context, job.Share) ([]room.Listing, error) {
		return seat.Boards(), nil
	})
}

func chooseBoard(c *action.Call) (action.Result, error) {
	boards, err := listBoards(c)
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
	name := cmp.Or(listing.Address, "your own")
	if listing.Locked {
		name += " (locked)"
	}
	changed := humanize.Time(listing.Changed)
	if listing.Running {
		changed = "running"
	} else if listing.Changed.IsZero() {
		changed = "never"
	}
	return []string{name, someOf(listing.People, 2), changed}
}

// someOf lists about so many names, and counts the rest.
func someOf(names []string, most int) string {
	if len(names) <= most+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s +%d", strings.Join(names[:most], ", "), len(names)-most)
}

func visitOwn(c *action.Call) (action.Result, error) { return visit(c, "") }

// visit does not return to the person if it succeeds: the server starts the editor anew.
func visit(c *action.Call, address argument.Text) (action.Result, error) {
	seat := c.Workspace.Seat
	goBy := func(way func(context.Context, string) error) (action.Result, error) {
		return action.Await(c, action.Everything, "Opening the board", action.Little, func(ctx context.Context, _ job.Share) (action.Result, error) {
			return action.Result{}, way(ctx, string(address))
		})
	}
	result, err := goBy(seat.Visit)
	missing, couldBe := errors.AsType[room.NoBoard](err)
	if !couldBe {
		return result, err
	}
	text := fmt.Sprintf("There is no board called %s. Make one? It will be shared: everyone here can see it and change it.", missing.Name)
	if len(missing.Others) > 0 {
		text += " The others are: " + someOf(missing.Others, 12)
	}
	if err := c.Confirm("A new shared board", text, "Make it", "Don't"); err != nil {
		c.Workspace.Status.Say("No board was made; :boards lists those that there are")
		return action.Result{}, err
	}
	return goBy(seat.Make)
}

func deleteThisBoard(c *action.Call) (action.Result, error) {
	return deleteBoard(c, argument.Text(c.Workspace.Seat.Address))
}

func deleteBoard(c *action.Call, address argument.Text) (action.Result, error) {
	boards, err := listBoards(c)
	if err != nil {
		return action.Result{}, err
	}
	i := slices.IndexFunc(boards, func(l room.Listing) bool { return strings.EqualFold(l.Address, string(address)) })
	if i < 0 {
		return action.Result{}, fmt.Errorf("there is no shared board %s; :boards lists them", address)
	}
	doomed, seat := boards[i], c.Workspace.Seat
	if doomed.Undeletable != nil {
		return action.Result{}, doomed.Undeletable
	}
	text := "Delete the shared board " + doomed.Address + ", for everyone?"
	if len(doomed.People) > 0 {
		text += " On it now: " + someOf(doomed.People, 6)
	}
	if err := c.Confirm("Delete a board", text, "Delete it", "Keep it"); err != nil {
		return action.Result{}, err
	}
	return action.Perform(c, "Deleting the board", action.Little, func(context.Context, job.Share) (action.Result, error) {
		return action.Result{Text: "Deleted the shared board " + doomed.Address}, seat.Delete(doomed.Address)
	})
}
