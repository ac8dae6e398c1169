package adaptive

import (
	"vie/sim/board"
	"vie/sim/internal/engine/dense"
	"vie/sim/internal/engine/hashlife"
	"vie/sim/internal/engine/stitch"
	"vie/sim/internal/kernel/bitcells"
	"vie/sim/rule"
)

// Costs are in nanoseconds, as timed on a Zen 4. Only their ratios matter, and a
// wrong choice near the point where the engines are level loses little.
const (
	nodeCost     = 500 // HashLife's look-ups for one new node
	leafCost     = 120 // and for one new leaf
	exchangeCost = 500 // of importing or exporting a node or a leaf
	seamCost     = 2   // of a cell beside an edge that twists or folds
	transferCost = 0.4 // of moving one bit into or out of the dense engine
	buildCost    = 5e5 // of making an engine
	// A grid whose generation costs less than this is not worth a second engine at first.
	negligibleCost = 500

	// For each generation of a leaf the kernel steps the 52 rows of 64 cells that can
	// reach it, and has to shift them.
	cellsPerLeafGeneration = 52 * 64 * 1.4
	// The kernel leaves out rows that repeat. Of a leaf that a survey finds to be
	// changing, it steps about this share.
	activeShare = 0.5
)

// costs prices the work of both engines, for one rule and grid.
type costs struct {
	rule    rule.Rule
	grid    rule.Grid
	workers int
	cell    float64 // of one generation of one cell, in the dense engine
	margin  int64   // the generations between two stitches, or 0 if there are none
}

func costsOf(r rule.Rule, g rule.Grid, set bitcells.Set, workers int) costs {
	c := costs{rule: r, grid: g, workers: workers, cell: bitcells.CellCost(r, set)}
	if stitch.IsNeeded(g) {
		c.margin = stitch.Margin(r, g)
	}
	return c
}

// denseGeneration is the cost of one generation in the dense engine.
func (c costs) denseGeneration(extent board.Rect) float64 {
	width, height := float64(extent.Width()), float64(extent.Height())
	// The border and the calls for each row cost about as much as these extra cells.
	cost := (width + 160) * (height + 128) * c.cell
	if dense.HasSeams(c.grid) {
		return cost + 2*(width+height)*seamCost
	}
	return cost / (0.4 + 0.6*float64(dense.Slabs(c.rule, extent, c.workers)))
}

// denseTransfer is the cost of giving the dense engine a board, or of taking one.
func (c costs) denseTransfer(extent board.Rect) float64 {
	return extent.Grow(32).Area().Float() * float64(bitcells.Layers(c.rule)) * transferCost
}

// hashedWork is the cost of what HashLife did in so many calls.
func (c costs) hashedWork(w hashlife.Work, calls float64) float64 {
	cost := float64(w.Nodes*nodeCost+w.Leaves*leafCost+w.Exchanged*exchangeCost) +
		float64(w.LeafGenerations)*cellsPerLeafGeneration*c.cell
	if c.margin > 0 {
		cost += calls * stitch.Cost
	}
	return cost
}

// activeLeaf is HashLife's cost for each generation of a leaf that keeps changing. Half
// as much again goes on the squares that overlap it.
func (c costs) activeLeaf() float64 {
	const lookUps = (leafCost + nodeCost/3) / bitcells.MaxLeafGenerations
	cost := 1.5 * (lookUps + activeShare*cellsPerLeafGeneration*c.cell)
	if c.margin > 0 {
		cost += 3 * exchangeCost / float64(c.margin)
	}
	return cost
}

// hashedGeneration predicts HashLife's cost for a generation with so many active leaves.
func (c costs) hashedGeneration(leaves int64) float64 {
	cost := float64(leaves) * c.activeLeaf()
	if c.margin > 0 {
		cost += stitch.Cost / float64(c.margin)
	}
	return cost
}

// countLeaves counts the leaves of the expanded tree, but stops once there are enough.
func countLeaves(n *board.Node, enough int64) int64 {
	if n == nil || enough <= 0 {
		return 0
	}
	if n.Level() == board.LeafLevel {
		return 1
	}
	var count int64
	for _, kid := range n.Children() {
		count += countLeaves(kid, enough-count)
	}
	return count
}
