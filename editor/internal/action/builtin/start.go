package builtin

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/tour"
	"vie/formats"
	"vie/sim"
)

// The actions of the start screen.
const (
	Tour     action.Name = "tour"
	SkipStep action.Name = "skip-step"
	Recent   action.Name = "recent"
)

func startActions() action.Section {
	return action.Section{Title: "Starting out", In: action.OnBoard, Actions: []*action.Action{
		{Name: Tour, Menu: menu("h t", "the tour"), Help: "Take the tour, or its step N; again, leave it", InMacro: action.PersonOnly, Do: action.Either(toggleTour, argument.Positive, tourFrom)},
		{Name: SkipStep, Menu: menu("h n", "skip its step"), Help: "Go on to the tour's next step", Overtakes: action.Edit, InMacro: action.PersonOnly, Do: action.Plain(skipStep)},
		{Name: Recent, Menu: menu("f p", "previous files…"), Help: "Open a recent file", Changes: true, Unrepeatable: true, InMacro: action.PersonOnly, Do: action.Plain(openRecent)},
	}}
}

// toggleTour goes on from where the tour was left.
func toggleTour(c *action.Call) (action.Result, error) {
	progress := &c.Workspace.Tour
	switch {
	case !progress.On:
		return tourFrom(c, argument.Number(progress.Step+1))
	case progress.Step == len(tour.Steps())-1:
		progress.On, progress.Step = false, 0
		return action.Said("The tour is over")
	}
	progress.On = false
	return action.Said("Left the tour at step %d; %s goes on with it", progress.Step+1, c.KeyFor(Tour))
}

func tourFrom(c *action.Call, step argument.Number) (action.Result, error) {
	if steps := len(tour.Steps()); int64(step) > int64(steps) {
		return action.Result{}, fmt.Errorf("the tour has %d steps", steps)
	}
	progress := &c.Workspace.Tour
	if step == 1 || progress.Tab != c.Tab {
		if err := makeRoomForTour(c); err != nil {
			return action.Result{}, err
		}
	}
	progress.On, progress.Step, progress.Tab = true, int(step)-1, c.Tab
	c.Workspace.Status.Say("")
	return action.Result{}, nil
}

// makeRoomForTour finds an empty board under Life. The tour clears and saves its board, so
// that must not be one with the person's own work or file.
func makeRoomForTour(c *action.Call) error {
	life, w := sim.NewWorld(), c.Tab.World()
	if !w.IsEmpty() || w.Generation != 0 || c.Tab.Files.Current.Path != "" {
		if c.Tab.Peers.Seat != nil {
			return fmt.Errorf("the tour needs an empty board; %s clears this one", c.KeyFor(Clear))
		}
		return openInTab(c, store.Opened{Pattern: formats.Pattern{World: life}})
	}
	if w.Rule == life.Rule && w.Grid == life.Grid {
		return c.Tab.Peers.MayChange()
	}
	_, err := changeMode(c, life.Rule, life.Grid, false)
	return err
}

func skipStep(c *action.Call) (action.Result, error) {
	progress := &c.Workspace.Tour
	if !progress.On {
		return action.Result{}, fmt.Errorf("the tour is not on; %s starts it", c.KeyFor(Tour))
	}
	progress.Step = min(progress.Step+1, len(tour.Steps())-1)
	return action.Result{}, nil
}

func openRecent(c *action.Call) (action.Result, error) {
	list, folder, memory := c.Workspace.RecentFiles(), c.Workspace.Folder, c.Workspace.Memory/8
	files, err := action.Await(c, action.Everything, "Listing the files", action.Little, func(context.Context, job.Share) ([]store.RecentFile, error) {
		return list(), nil
	})
	if err != nil {
		return action.Result{}, err
	}
	if len(files) == 0 {
		return action.Result{}, errors.New("no file has been opened or saved yet")
	}
	var rows []action.Row
	for _, file := range files {
		rows = append(rows, action.Row{
			Columns: []string{filepath.Base(file.Path), folderOf(file.Path), file.Changed.Format(whenFormat)},
			LoadPreview: func(ctx context.Context) (sim.World, error) {
				opened, err := folder.WithContext(ctx).Read(file.Path, formats.Options{Memory: memory})
				return opened.World, err
			},
		})
	}
	index, err := c.Choose(action.List{Title: "Recent files", Does: "open it", Headings: []string{"File", "Folder", "Changed"}, Rows: rows})
	if err != nil {
		return action.Result{}, err
	}
	return open(c, argument.Path(files[index].Path))
}

func folderOf(path string) string {
	if !filepath.IsAbs(path) {
		return "this one"
	}
	return filepath.Base(filepath.Dir(path))
}
