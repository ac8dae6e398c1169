package sim

// A cycleFinder notices that a long run has come round, by Brent's method: it
// compares each world that it is shown with one that it renews ever more rarely.
type cycleFinder struct {
	calls        int
	marked       World
	shown, renew int
}

// callsPerCheck keeps the cost of exporting the board small beside the stepping.
const callsPerCheck = 64

// due reports whether to check after a call of the engine that did so many
// generations out of those left. Near the end a cycle would save too little.
func (c *cycleFinder) due(done, left int64) bool {
	c.calls++
	return c.calls%callsPerCheck == 0 && left/done > 16*callsPerCheck
}

// period returns a multiple of the period of w, or 0 if none has shown yet.
func (c *cycleFinder) period(w World) int64 {
	span := w.Generation - c.marked.Generation
	samePhase := span%2 == 0 || !w.Rule.Alternates()
	if c.renew > 0 && samePhase && w.SameCells(c.marked) {
		return span
	}
	c.shown++
	if c.shown >= c.renew {
		c.marked, c.shown, c.renew = w, 0, 2*c.renew+1
	}
	return 0
}
