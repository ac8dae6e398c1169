package builtin

import (
	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/sim"
	"vie/sim/board"
)

func chartActions() action.Section {
	return action.Section{Title: "In the chart", In: action.InChart, Actions: []*action.Action{
		{Name: "earlier", Keys: keys("h", "Left"), Help: "Back by 1", Hint: "-1", Changes: true, Overtakes: action.Travel, Do: action.Counted(scrub, -1)},
		{Name: "later", Keys: keys("l", "Right"), Help: "On by 1", Hint: "+1", Changes: true, Overtakes: action.Travel, Do: action.Counted(scrub, 1)},
		{Name: "much-earlier", Keys: keys("H", "Shift-Left"), Help: "Back by 10", Hint: "-10", Changes: true, Overtakes: action.Travel, Do: action.Counted(scrub, -10)},
		{Name: "much-later", Keys: keys("L", "Shift-Right"), Help: "On by 10", Hint: "+10", Changes: true, Overtakes: action.Travel, Do: action.Counted(scrub, 10)},
		{Name: "earliest", Keys: keys("Home"), Help: "To the start of the run", Changes: true, Overtakes: action.Travel, Do: action.Plain(seekEarliest)},
		{Name: "latest", Keys: keys("End"), Help: "To the end of the run", Changes: true, Overtakes: action.Travel, Do: action.Plain(seekLatest)},
		{Name: Seek, Hidden: true, Help: "To a generation of the run", Changes: true, Overtakes: action.Travel, Do: action.Needing(argument.NumberFrom(-board.Limit), seek)},
		{Name: "series", Keys: keys("Tab"), Help: "Show all three strips, or one", Hint: "strips", Overtakes: action.Edit, Do: action.Plain(nextSeries)},
		{Name: "log-scale", Keys: keys("y"), Help: "Logarithmic or linear scale", Hint: "log scale", Overtakes: action.Edit, Do: action.Plain(toggleLogScale)},
		{Name: "close-chart", Keys: keys("Esc"), Help: "Close the chart", Hint: "close chart", Overtakes: action.Travel, Do: action.Plain(toggleChart)},
	}}
}

func toggleChart(c *action.Call) (action.Result, error) {
	c.Workspace.Panels.Chart.Open = !c.Workspace.Panels.Chart.Open
	if !c.Workspace.Panels.Chart.Open {
		return action.Said("Closed the chart")
	}
	c.Tab.Findings.Open = false // the two share a place
	return action.Said("Move along the chart, and the board follows")
}

// scrub moves along the timeline, and stops at its start.
func scrub(c *action.Call, by int64) (action.Result, error) {
	room := c.Tab.Snapshot.Origin.Generation - c.Tab.World().Generation
	if room < 0 {
		by = max(by, room)
	}
	return step(c, by)
}

func seek(c *action.Call, generation argument.Number) (action.Result, error) {
	earliest := c.Tab.Snapshot.Origin.Generation
	result, err := goTo(c, Generation{N: max(int64(generation), earliest)})
	if err == nil && int64(generation) < earliest {
		return action.Said("Time goes back only to the last edit or load; %s goes beyond it", c.KeyFor(Undo))
	}
	return result, err
}

// RunSoFar returns the figures that the chart plots, up to the present generation at least.
func RunSoFar(s sim.Snapshot) []sim.Sample {
	samples, now := s.History, s.World.Sample()
	if len(samples) == 0 || samples[len(samples)-1].Generation < now.Generation {
		return append(samples[:len(samples):len(samples)], now)
	}
	return samples
}

func seekEarliest(c *action.Call) (action.Result, error) {
	return seek(c, argument.Number(RunSoFar(c.Tab.Snapshot)[0].Generation))
}

func seekLatest(c *action.Call) (action.Result, error) {
	samples := RunSoFar(c.Tab.Snapshot)
	return seek(c, argument.Number(samples[len(samples)-1].Generation))
}

func nextSeries(c *action.Call) (action.Result, error) {
	const choices = 4 // all the lines, or one of three
	c.Workspace.Panels.Chart.Only = (c.Workspace.Panels.Chart.Only + 1) % choices
	return action.Result{}, nil
}

func toggleLogScale(c *action.Call) (action.Result, error) {
	c.Workspace.Panels.Chart.Log = !c.Workspace.Panels.Chart.Log
	return action.Said("The logarithmic scale is %s", onOff(c.Workspace.Panels.Chart.Log))
}
