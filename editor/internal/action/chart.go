package action

import (
	"vie/sim"
	"vie/sim/board"
)

func chartActions() Section {
	return Section{"In the chart", InChart, []*Action{
		{Name: "earlier", Keys: keys("h", "Left"), Help: "Back by 1", Hint: "-1", Changes: true, Overtakes: Travel, Do: counted(scrub, -1)},
		{Name: "later", Keys: keys("l", "Right"), Help: "On by 1", Hint: "+1", Changes: true, Overtakes: Travel, Do: counted(scrub, 1)},
		{Name: "much-earlier", Keys: keys("H", "Shift-Left"), Help: "Back by 10", Hint: "-10", Changes: true, Overtakes: Travel, Do: counted(scrub, -10)},
		{Name: "much-later", Keys: keys("L", "Shift-Right"), Help: "On by 10", Hint: "+10", Changes: true, Overtakes: Travel, Do: counted(scrub, 10)},
		{Name: "earliest", Keys: keys("Home"), Help: "To the start of the run", Changes: true, Overtakes: Travel, Do: plain(seekEarliest)},
		{Name: "latest", Keys: keys("End"), Help: "To the end of the run", Changes: true, Overtakes: Travel, Do: plain(seekLatest)},
		{Name: Seek, Hidden: true, Help: "To a generation of the run", Changes: true, Overtakes: Travel, Do: needing(numberFrom(-board.Limit), seek)},
		{Name: "series", Keys: keys("Tab"), Help: "Show all three lines, or one", Hint: "lines", Overtakes: Edit, Do: plain(nextSeries)},
		{Name: "log-scale", Keys: keys("y"), Help: "Logarithmic or linear scale", Hint: "log scale", Overtakes: Edit, Do: plain(toggleLogScale)},
		{Name: "close-chart", Keys: keys("Esc"), Help: "Close the chart", Hint: "close chart", Overtakes: Travel, Do: plain(toggleChart)},
	}}
}

func toggleChart(c *Call) (Result, error) {
	c.Panels.Chart.Open = !c.Panels.Chart.Open
	if !c.Panels.Chart.Open {
		return said("Closed the chart")
	}
	c.Tab.Findings.Open = false // the two share a place
	return said("The chart is a timeline: move along it, and the board follows")
}

// scrub moves along the timeline, and stops at its start.
func scrub(c *Call, by int64) (Result, error) {
	room := c.Tab.Snapshot.Origin.Generation - c.Tab.World().Generation
	if room < 0 {
		by = max(by, room)
	}
	return step(c, by)
}

func seek(c *Call, generation Number) (Result, error) {
	earliest := c.Tab.Snapshot.Origin.Generation
	result, err := goTo(c, Generation{N: max(int64(generation), earliest)})
	if err == nil && int64(generation) < earliest {
		return said("Time goes back only to the last edit or load; %s goes beyond it", c.key(Undo))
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

func seekEarliest(c *Call) (Result, error) {
	return seek(c, Number(RunSoFar(c.Tab.Snapshot)[0].Generation))
}

func seekLatest(c *Call) (Result, error) {
	samples := RunSoFar(c.Tab.Snapshot)
	return seek(c, Number(samples[len(samples)-1].Generation))
}

func nextSeries(c *Call) (Result, error) {
	const choices = 4 // all the lines, or one of three
	c.Panels.Chart.Only = (c.Panels.Chart.Only + 1) % choices
	return Result{}, nil
}

func toggleLogScale(c *Call) (Result, error) {
	c.Panels.Chart.Log = !c.Panels.Chart.Log
	return said("The logarithmic scale is %s", onOff(c.Panels.Chart.Log))
}
