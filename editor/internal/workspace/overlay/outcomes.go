package overlay

import (
	"vie/editor/internal/words"
	"vie/editor/internal/words/report"
	"vie/editor/internal/workspace/tool"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/search"
)

// A Group is the Places that give one outcome.
type Group struct {
	Name    string
	Count   int64 // of its collisions, of which the first few are Places
	First   int   // among the Places
	Preview sim.World
}

// Outcomes returns the findings of all that a piece, a ship, can make of w.
func Outcomes(s search.Survey, piece *tool.Piece, w sim.World, shelves *library.Library) Findings {
	f := Findings{Title: "Outcomes", Verdict: s.String(), Noun: "example", Generation: w.Generation}
	const mostNamed = 4 // the list has them all
	for i, o := range s.Outcomes {
		name := report.Remains(report.Named(shelves, w.Rule, o.Census))
		f.Groups = append(f.Groups, Group{name, o.Count, len(f.Places), o.Left})
		if i < mostNamed && len(o.Census) <= 2 {
			f.List = append(f.List, name)
		}
		for _, e := range o.Examples {
			bounds, _ := e.Piece.Now.Bounds()
			const inView = 32 // what the ship is to meet is shown with it, if that is so near
			bounds, _ = w.Board.Or(board.Solid(bounds.Shift(e.At), 1)).Crop(bounds.Shift(e.At).Grow(inView)).Bounds()
			f.Places = append(f.Places, Place{name + ", from " + piece.Name, e.At, bounds, piece.Posed(e.Piece, w)})
		}
	}
	if more := len(s.Outcomes) - len(f.List); more > 0 && len(f.List) > 0 {
		f.List = append(f.List, "and "+words.Int(int64(more))+" more")
	}
	f.Facts = []report.Fact{{Label: "List", Text: ":outcomes"}}
	if !s.Window.Whole {
		f.Facts = append(f.Facts, report.Fact{Label: "Timing", Text: report.Window(s.Window)})
	}
	return f
}
