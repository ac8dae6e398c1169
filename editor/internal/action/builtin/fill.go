package builtin

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace/tool"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

// FillSettings change the settings of the random fill. What is nil stays as it is.
type FillSettings struct {
	Density *float64
	Size    *board.Point // 0,0 for the grid or the view
	Seed    *string      // a number, or newSeed
}

const automaticSize, newSeed = "auto", "new"

func (s FillSettings) String() string {
	var spelled argument.Spelling
	if s.Density != nil {
		spelled.Add(fmt.Sprint(*s.Density))
	}
	if s.Size != nil && s.Size.X == 0 {
		spelled.Add("size=" + automaticSize)
	} else if s.Size != nil {
		spelled.Add(fmt.Sprintf("size=%dx%d", s.Size.X, s.Size.Y))
	}
	if s.Seed != nil {
		spelled.Add("seed=" + *s.Seed)
	}
	return spelled.String()
}

// SetDensity reads a density such as 0.3 or 30%.
func (s *FillSettings) SetDensity(text string) error {
	density, err := words.ParseDensity(text)
	s.Density = &density
	return err
}

// SetSize reads WxH, or else nothing or "auto".
func (s *FillSettings) SetSize(text string) (err error) {
	s.Size = &board.Point{}
	if text != "" && text != automaticSize {
		s.Size.X, s.Size.Y, err = words.ParseSize(text)
	}
	return err
}

// SetSeed reads a seed. Nothing, or "new", asks for a new one each time.
func (s *FillSettings) SetSeed(text string) error {
	text = cmp.Or(text, newSeed)
	if _, err := strconv.ParseUint(text, 10, 64); err != nil && text != newSeed {
		return fmt.Errorf("%q is not a seed, which is a whole number or %q", text, newSeed)
	}
	s.Seed = &text
	return nil
}

func (s FillSettings) appliedTo(fill formats.Fill) formats.Fill {
	if s.Density != nil {
		fill.Density = *s.Density
	}
	if s.Size != nil {
		fill.Width, fill.Height = s.Size.X, s.Size.Y
	}
	if s.Seed != nil {
		seed, err := strconv.ParseUint(*s.Seed, 10, 64)
		fill.Seed, fill.SeedIsZero = seed, err == nil && seed == 0
	}
	return fill
}

var fillParameter = argument.Parameter[FillSettings]{Usage: "30% WxH seed=N", Parse: func(text string) (FillSettings, error) {
	var s FillSettings
	named := argument.Setters{"density": s.SetDensity, "size": s.SetSize, "seed": s.SetSeed}
	err := named.Parse(text, func(word string) error {
		if strings.ContainsAny(word, "xX×") {
			return s.SetSize(word)
		}
		return s.SetDensity(word)
	})
	return s, err
}}

func fillWith(c *action.Call, settings FillSettings) (action.Result, error) {
	c.Tab.Fill = settings.appliedTo(c.Tab.Fill)
	return randomFill(c)
}

// randomFill keeps the zoom, so that nascent cells can still be seen. Only a size that
// the person has set is brought into view.
func randomFill(c *action.Call) (action.Result, error) {
	fill, camera := c.Tab.Fill, &c.Tab.Camera
	area, selected := c.Tab.Selection()
	if !selected {
		shown, _ := camera.Widened() // which under hexagons takes in the corners of the view
		area = tool.FillArea(fill, c.Tab.World(), camera.Cursor, shown.Visible())
	}
	wanted := tool.Soup{Area: area, Density: fill.Density, Seed: fill.Seed}
	if !fill.HasSeed() {
		wanted.Seed = tool.NewSeed()
	}
	if err := wanted.Check(c.Workspace.Memory); err != nil {
		return action.Result{}, fmt.Errorf("%w; zoom in, or select an area", err)
	}
	c.Tab.FixSelection()
	symmetry, extent := c.Tab.Brush.Symmetry, c.Tab.World().Extent()
	need := action.Making(area.Area().Int64() * 2 / 3).Times(symmetry.Copies()) // the builder's tiles, and then the board
	soup, err := action.Await(c, action.Everything, "Filling", need, func(ctx context.Context, _ job.Share) (board.Board, error) {
		soup, err := wanted.Cells()
		if err == nil {
			soup, err = symmetry.Soup(ctx, soup, area)
		}
		return soup.Crop(extent), err
	})
	if err != nil {
		return action.Result{}, err
	}
	if !selected && fill.Width > 0 {
		camera.Show(area)
	}
	if err := laySoup(c, soup, area); err != nil {
		return action.Result{}, err
	}
	return action.Said("Filled %s at %.4g%% with seed %d; %s sets the density", words.Size(area), 100*fill.Density, wanted.Seed, c.KeyFor(Fill))
}

// laySoup puts a soup in place of what an area holds. If nothing of the old board is
// left, it is a new board, and a run that was going on goes on with that.
func laySoup(c *action.Call, soup board.Board, area board.Rect) error {
	change, w := sim.Change{Label: "random fill", Announce: "filled " + words.Size(area) + " at random"}, c.Tab.World()
	bounds, occupied := w.Board.Bounds()
	if occupied && !area.Covers(bounds) {
		covered := c.Tab.Brush.Symmetry.Images(board.Solid(area, 1))
		return c.Edit(action.Copying(soup, board.Plane()), change, func(w sim.World) (sim.World, error) {
			w.Board = w.Board.Minus(covered).Or(soup)
			return w, nil
		})
	}
	running := c.Tab.Snapshot.Running
	err := c.Tab.StartAgain(change, soup, w.Ants)
	if err == nil && running {
		c.Tab.State.Run(c.Tab.Peers.Me(), true)
	}
	return err
}
