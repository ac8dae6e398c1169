package check

import (
	"fmt"
	"slices"

	"vie/sim/board"
	"vie/sim/rule"
)

// A Cause is a kind of mistake.
type Cause string

// The causes.
const (
	InPlace        Cause = "in-place"
	CountsItself   Cause = "counts-itself"
	OtherRule      Cause = "other-rule"
	SwappedAxes    Cause = "swapped-axes"
	Edges          Cause = "edges"
	NascentCounted Cause = "nascent-counted"
	OtherDelay     Cause = "other-delay"
	Skipped        Cause = "skipped"
	Unknown        Cause = "unknown"
)

// A Mistake gives every picture of a run, unless its Cause is Unknown.
type Mistake struct {
	Cause Cause
	How   string    // which form of it, as a clause; may be ""
	Rule  rule.Rule // the one that the program runs, for OtherRule and OtherDelay
}

// maxSkip is the most generations that are looked for between two pictures.
const maxSkip = 50

// A suspect returns its mistake, and whether that gives every picture of a trial.
type suspect func(trial) (Mistake, bool)

// diagnose returns the first mistake that explains the run, and the trial in which it does.
// Those that can be bent to fit the most runs come last.
func (j *judge) diagnose(trials []trial) (trial, Mistake) {
	suspects := []suspect{j.nascentCounted, j.otherDelay, j.inPlace, j.countsItself, j.wrongEdges, j.swappedAxes}
	if !trials[0].last().Got.IsEmpty() { // a long enough wait, or some rule, empties nearly any board
		suspects = append(suspects, j.skipped, j.otherRule)
	}
	for _, explains := range suspects {
		for _, t := range trials {
			if mistake, does := explains(t); does {
				return t, mistake
			}
		}
	}
	return trials[0], Mistake{Cause: Unknown}
}

// givesWith reports whether a right program gives a trial's pictures after one change.
func (j *judge) givesWith(t trial, change func(*program)) bool {
	p, exists := rightProgram(j.run.Rule, t.grid, t.film.frame)
	change(&p)
	return exists && j.gives(p, t.film)
}

func (j *judge) nascentCounted(t trial) (Mistake, bool) {
	return Mistake{Cause: NascentCounted}, j.run.Rule.Delay() > 0 && j.givesWith(t, func(p *program) { p.countsNascent = true })
}

// otherDelay leaves out a delay so long that the run would show no birth.
func (j *judge) otherDelay(t trial) (Mistake, bool) {
	f := t.film
	for delay := range int(min(rule.MaxDelay+1, f.generations[len(f.boards)-1]-f.generations[0])) {
		r, err := j.run.Rule.WithDelay(delay)
		if err == nil && r != j.run.Rule && j.agrees(f, r, t.grid, f.gap) {
			return Mistake{Cause: OtherDelay, Rule: r}, true
		}
	}
	return Mistake{}, false
}

// agrees reports whether a rule gives a film, with so many generations before each picture.
func (j *judge) agrees(f *film, r rule.Rule, grid rule.Grid, gap func(index int) int64) bool {
	w := f.start(r, grid)
	for i := range f.boards {
		if i > 0 {
			w = j.advance(w, gap(i))
		}
		if j.stopped() || !f.compare(i, w).Wrong.IsEmpty() {
			return false
		}
	}
	return true
}

func (j *judge) inPlace(t trial) (Mistake, bool) {
	if j.givesWith(t, func(p *program) { p.order = byRows }) {
		return Mistake{Cause: InPlace, How: "row by row"}, true
	}
	return Mistake{Cause: InPlace, How: "column by column"}, j.givesWith(t, func(p *program) { p.order = byColumns })
}

// hood returns the neighbourhood of the rule that was set.
func (j *judge) hood() neighbourhood {
	for _, hood := range []neighbourhood{vonNeumann, hexagonal} {
		if j.run.Rule.Neighbours(moore.cells&^hood.cells) == 0 {
			return hood
		}
	}
	return moore
}

func (j *judge) countsItself(t trial) (Mistake, bool) {
	table, hood := j.run.Rule.Table(0), j.hood()
	return Mistake{Cause: CountsItself}, j.givesWith(t, func(p *program) {
		p.lives = func(b rule.Block, _ board.Point, _ int) bool {
			if b&centre == 0 {
				return table.Lives(b)
			}
			oneMore, exists := hood.blockWith(hood.count(b) + 1)
			return exists && table.Lives(oneMore|centre)
		}
	})
}

func (j *judge) wrongEdges(t trial) (Mistake, bool) {
	hasEdges := t.film.isWindow || t.grid != rule.Grid{}
	for _, e := range usualEdges() {
		if hasEdges && j.givesWith(t, func(p *program) { p.edges, p.margin = e, 0 }) {
			return Mistake{Cause: Edges, How: e.String()}, true
		}
	}
	return Mistake{Cause: Edges, How: "the pattern goes on beyond them, as on the plane"}, t.film.isWindow && j.agrees(t.film, j.run.Rule, rule.Grid{}, t.film.gap)
}

func (j *judge) swappedAxes(t trial) (Mistake, bool) {
	frame := t.film.frame
	switch {
	case j.isRightMirrored(func(index int) bool { return index%2 == 1 }):
		return Mistake{Cause: SwappedAxes, How: "each step mirrors the board about its diagonal"}, true
	case j.isRightMirrored(func(index int) bool { return index > 0 }):
		return Mistake{Cause: SwappedAxes, How: "every picture after the first is mirrored about its diagonal"}, true
	}
	return Mistake{Cause: SwappedAxes, How: "the cell at x,y is given the neighbours of the one at y,x"},
		frame.Width() == frame.Height() && j.givesWith(t, func(p *program) { p.countsSwapped = true })
}

// isRightMirrored reports whether the run is right once x and y are swapped in some pictures.
func (j *judge) isRightMirrored(mirrors func(index int) bool) bool {
	pictures := slices.Clone(j.run.Pictures)
	for i, p := range pictures {
		if !mirrors(i) {
			continue
		}
		area, _ := p.Cells.Bounds()
		if p.Frame != nil {
			area = *p.Frame
		}
		mirrored := board.Span(board.Point{X: area.Min.Y, Y: area.Min.X}, board.Point{X: area.Max.Y, Y: area.Max.X})
		if p.Frame != nil {
			pictures[i].Frame = &mirrored
		}
		pictures[i].Cells, _ = p.Cells.Orient(board.Transpose, area, mirrored.Min) // both axes have one range
	}
	other := &judge{ctx: j.ctx, run: j.run, stepper: j.stepper} // whose pictures may not fit the grid
	trials := other.tryAll(pictures)
	return other.err == nil && trials[0].isRight()
}

func (j *judge) skipped(t trial) (Mistake, bool) {
	f := t.film
	w := j.advance(f.start(j.run.Rule, t.grid), f.gap(1))
	for stride := int64(2); stride <= maxSkip && f.gap(1) <= maxGap && !j.stopped(); stride++ {
		w = j.advance(w, f.gap(1))
		if f.compare(1, w).Wrong.IsEmpty() && j.agrees(f, j.run.Rule, t.grid, func(index int) int64 { return stride * f.gap(index) }) {
			return Mistake{Cause: Skipped, How: fmt.Sprintf("it takes %d steps for each one that it shows", stride)}, true
		}
	}
	w = f.start(j.run.Rule, t.grid)
	for i := 1; i < len(f.boards); i++ {
		w = j.advance(w, f.gap(i))
		for skips := 0; !f.compare(i, w).Wrong.IsEmpty(); skips++ {
			if skips == maxSkip || j.stopped() {
				return Mistake{}, false
			}
			w = j.advance(w, 1)
		}
	}
	return Mistake{Cause: Skipped, How: "each picture is right, but some between them are missing"}, len(t.steps) > 1
}

func (j *judge) otherRule(t trial) (Mistake, bool) {
	p, exists := rightProgram(j.run.Rule, t.grid, t.film.frame)
	for _, hood := range []neighbourhood{j.hood(), moore, vonNeumann} {
		if !exists {
			break
		}
		if r, found := j.learnRule(p, t.film, hood); found {
			return Mistake{Cause: OtherRule, Rule: r}, true
		}
	}
	return Mistake{}, false
}
