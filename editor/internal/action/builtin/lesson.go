package builtin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/formats"
)

// These are what a teacher and a class do with each other, beyond sharing a board.

func openWall(c *action.Call) (action.Result, error) {
	if !c.Workspace.Seat.IsTeacher() {
		return action.Result{}, errors.New("only a teacher sees the wall; :boards lists what you can visit")
	}
	return action.Result{}, c.Host.Open(action.WallDialog, "")
}

func callClass(c *action.Call) (action.Result, error) {
	students, err := c.Workspace.Seat.Call()
	if err != nil {
		return action.Result{}, err
	}
	c.Workspace.Seat.Announce("has called everyone here")
	return action.Said("Called the class here, %d so far; :dismiss lets them go back", students)
}

func dismissClass(c *action.Call) (action.Result, error) {
	return action.Result{Text: "Everyone goes back to where they were"}, c.Workspace.Seat.Dismiss()
}

// handouts names some of them, or is "" if there are none.
func handouts(c *action.Call) string {
	var names []string
	for _, name := range c.Workspace.Folder.Complete(store.HandoutsName + "/") {
		names = append(names, path.Base(name))
	}
	return someOf(names, 6)
}

func openHandouts(c *action.Call) (action.Result, error) {
	names := handouts(c)
	if names == "" {
		return action.Result{}, errors.New("nothing has been handed out")
	}
	focusLibrary(c)
	c.Workspace.Catalogue.OpenShelf(0)
	return action.Said("The handouts are %s; :e opens one by its name", names)
}

// errNotServed is for a name that opens nothing on a server. There it is a slip, since a new
// file would take the place of a board that others may be on.
func errNotServed(c *action.Call, err error) error {
	names := handouts(c)
	if names == "" {
		return fmt.Errorf("%w; :new starts an empty board", err)
	}
	return fmt.Errorf("%w; the handouts are %s", err, names)
}

func handInBoard(c *action.Call) (action.Result, error) {
	name := path.Base(store.Stem(c.Tab.Files.Current.SavePath)) + ".vie.json"
	return handIn(c, name, encodedWithin(c.Workspace.Memory, c.Tab.Pattern(), formats.JSON, false))
}

func handInFile(c *action.Call, name argument.Path) (action.Result, error) {
	folder := c.Workspace.Folder
	return handIn(c, string(name), func(_ context.Context, _ job.Share, w io.Writer) ([]string, error) {
		return nil, folder.CopyTo(w, string(name))
	})
}

func handIn(c *action.Call, name string, content content) (action.Result, error) {
	seat := c.Workspace.Seat
	kept, err := action.Perform(c, "Handing in", action.Little, func(ctx context.Context, share job.Share) (string, error) {
		return seat.HandIn(ctx, name, func(w io.Writer) error {
			_, err := content(ctx, share, w)
			return err
		})
	})
	if err != nil {
		return action.Result{}, fmt.Errorf("not handed in: %w", err)
	}
	return action.Said("Handed in, as %s", kept)
}
