package action

import (
	"context"
	"fmt"

	"vie/editor/internal/overlay"
	"vie/editor/internal/tool"
	"vie/editor/internal/view"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/rule"
)

func findingActions() Section {
	return Section{"What a pattern is", OnBoard, []*Action{
		{Name: Identify, Keys: keys("i"), Help: "Identify the selection or the board", Do: plain(identifySubject)},
		{Name: "close-findings", In: InFindings, Keys: keys("Esc"), Help: "Close what it found", Hint: "close findings", Overtakes: Travel, Do: plain(closeFindings)},
		{Name: NextObject, Keys: keys("}"), Help: "Jump to the next object of the census", Do: counted(visitObject, 1)},
		{Name: LastObject, Keys: keys("{"), Help: "Jump to the one before", Do: counted(visitObject, -1)},
		{Name: Info, Keys: keys("I"), Help: "Read or edit the name, author and comments", Overtakes: Travel, Do: either(openInfo, infoParameter, setInfo)},
		{Name: Comments, Keys: keys(`"`), Help: "Read and search the comments on a full screen", Overtakes: Travel, Do: plain(opens(CommentsDialog))},
	}}
}

func identifySubject(c *Call) (Result, error) {
	const label = "Identifying"
	w, era := c.Tab.World(), c.Tab.Snapshot.Era
	area, selected := c.Tab.Selection()
	c.Tab.FixSelection()
	library, budget := c.Catalogue.Library(), identify.Budget{Memory: c.Memory}
	c.dispatcher.cancelEarlier(label)
	found, err := await(c, Background, label, func(ctx context.Context, report progress) (overlay.Findings, error) {
		if selected {
			w = tool.Inside(w, area)
			w.Grid = rule.Grid{}
		}
		budget.Progress = func(generation int64) { report("generation " + words.Int(generation)) }
		return overlay.Identify(ctx, w, budget, library())
	})
	if err != nil {
		return Result{}, err
	}
	found.OfSelection = selected
	c.Tab.Census = workspace.Census{Findings: found, Open: true, Era: era, Visited: -1}
	c.Panels.Chart.Open = false // the two share a place
	return Result{Text: found.Verdict}, nil
}

func closeFindings(c *Call) (Result, error) {
	c.Tab.Census.Open = false
	return said("Closed the findings")
}

// visitObject jumps to an object of the census, in time as well as in space.
func visitObject(c *Call, by int64) (Result, error) {
	census := &c.Tab.Census
	switch {
	case len(census.Objects) == 0:
		return Result{}, fmt.Errorf("there is no census; %s takes one", c.key(Identify))
	case census.Era != c.Tab.Snapshot.Era:
		return Result{}, fmt.Errorf("the board has changed since the census; %s takes another", c.key(Identify))
	case !census.OfSelection && c.Tab.World().Generation != census.Generation:
		if _, err := c.run(Invoke(Goto).With(Generation{N: census.Generation})); err != nil {
			return Result{}, err
		}
	}
	count := int64(len(census.Objects))
	if census.Visited < 0 && by < 0 {
		census.Visited = 0
	}
	census.Visited = int((int64(census.Visited) + by%count + count) % count)
	object, camera := census.Objects[census.Visited], steer(c)
	camera.MoveCursor(view.Clamp(object.Place.Centre(), c.Tab.World().Extent()))
	camera.Fit(object.Place.Union(board.Span(camera.Cursor, camera.Cursor)), view.Squares)
	return said("Object %d of %d: %s at %s, in generation %s",
		census.Visited+1, count, object.Name, words.Point(camera.Cursor), words.Int(census.Generation))
}
