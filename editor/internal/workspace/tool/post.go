package tool

import (
	"cmp"
	"slices"

	"vie/formats"
	"vie/formats/viewer"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A Post is what a piece brings along from the board or the text that it was taken from.
// One that took all the cells has all that was written about them. A part has its labels.
type Post struct {
	Whole bool
	// IsPart marks a stock object, such as a glider. What is built from it is not by its finder.
	IsPart bool
	Grid   rule.Grid // infinite unless it is Whole

	info   sim.Info
	labels []viewer.Label // those in info
	from   rule.Grid
	area   board.Rect  // that the cells were taken from
	move   viewer.Move // from there to the piece
}

// HoldsAll reports whether an area has all the cells and ants of w.
func HoldsAll(w sim.World, area board.Rect) bool {
	bounds, occupied := w.Bounds()
	return occupied && area.Covers(bounds)
}

// OfWhole returns the Post of a new piece that took a whole pattern.
func (p Post) OfWhole(info sim.Info) Post {
	p.Whole, p.Grid, p.info, p.labels = true, p.from, info, viewer.Read(info.Comments).Labels
	return p
}

// Of returns the Post of a new piece that was taken from a board.
func (p Post) Of(w sim.World, info sim.Info) Post {
	if HoldsAll(w, p.area) {
		return p.OfWhole(info)
	}
	p.labels = LabelsWithin(info, p.area)
	p.info = sim.Info{Comments: viewer.WithLabels(nil, p.labels...)}
	return p
}

// LabelsWithin returns the labels in an area.
func LabelsWithin(info sim.Info, area board.Rect) []viewer.Label {
	return slices.DeleteFunc(viewer.Read(info.Comments).Labels, func(l viewer.Label) bool { return !area.Contains(l.At) })
}

// ScriptMoved returns a board's comments once the cells of an area have moved. If those are
// all that it has, the whole script follows them, and otherwise the labels among them do.
func ScriptMoved(comments []string, area board.Rect, all bool, m viewer.Move) []string {
	if all {
		return viewer.Moved(comments, m)
	}
	return viewer.WithLabelsMoved(comments, viewer.Within(area), m)
}

func (p *Piece) moveTo(at board.Point) viewer.Move { return p.Post.move.Then(viewer.Move{By: at}) }

// Info returns what is written about the piece, as it would be with the piece at a cell.
func (p *Piece) Info(at board.Point) sim.Info {
	info := p.Post.info
	info.Comments = viewer.Moved(info.Comments, p.moveTo(at))
	return info
}

// Labels returns the piece's labels, as they lie with the piece at a cell.
func (p *Piece) Labels(at board.Point) []viewer.Label {
	labels, move := slices.Clone(p.Post.labels), p.moveTo(at)
	for i := range labels {
		labels[i].At = move.Apply(labels[i].At)
	}
	return labels
}

// Takes reports whether a label of the board goes when the piece is placed.
func (p *Piece) Takes(label viewer.Label) bool {
	return p.IsLifted() && (p.Post.Whole || p.Post.area.Contains(label.At))
}

// Noted returns what is written about a board once the piece is placed on it. The first
// piece adds all that it has, and a later one its labels. Nothing is written over.
func (p *Piece) Noted(info sim.Info, at board.Point, isFirst bool) sim.Info {
	if p.IsLifted() {
		info.Comments = ScriptMoved(info.Comments, p.Post.area, p.Post.Whole, p.moveTo(at))
		return info
	}
	own := p.Info(at)
	// A board that was cut whole keeps its text, but for the labels that the piece took.
	wasCutHere := slices.Equal(info.Comments, viewer.WithoutLabels(p.Post.info.Comments, viewer.Within(p.Post.area)))
	switch {
	case !isFirst:
		info.Comments = viewer.WithLabels(info.Comments, p.Labels(at)...)
		return info
	case wasCutHere || slices.Equal(info.Comments, p.Post.info.Comments) || slices.Equal(info.Comments, own.Comments):
		info.Comments = own.Comments
	default:
		info.Comments = slices.Concat(info.Comments, own.Comments)
	}
	info.Name, info.Author = cmp.Or(info.Name, own.Name), cmp.Or(info.Author, own.Author)
	return info
}

// Pattern returns the piece as a board of its own, under its own rule. It lies at 0,0, or
// where it lay on its finite grid, if it still fits there.
func (p *Piece) Pattern() (formats.Pattern, error) {
	w := UnderRule(p.Now, p.First.Rule)
	bounds, _ := w.Bounds()
	at := board.Point{}.Sub(bounds.Min)
	onGrid := sim.World{Grid: p.Post.Grid}
	if p.Post.Grid != (rule.Grid{}) && onGrid.Extent().Covers(bounds.Shift(p.Home)) {
		at, w.Grid = p.Home, p.Post.Grid
	}
	w, err := Shifted(w, at)
	w.Births, w.Deaths = board.Count{}, board.Count{}
	return formats.Pattern{World: w, Info: p.Info(at)}, err
}
