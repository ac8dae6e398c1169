package overlay

import (
	"fmt"
	"slices"

	"vie/editor/internal/words"
	"vie/editor/internal/words/report"
	"vie/editor/internal/workspace/tool"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/find"
	"vie/sim/search"
)

// Findings are what an identification or a search found: the text of a panel, marks
// for the board, and places to visit.
type Findings struct {
	Title   string
	Lead    string // in plain words, if the Verdict is not
	Verdict string
	List    []string // short things, such as "8 Block"
	Facts   []report.Fact

	Noun   string // what each of the Places is, such as "hit"
	Places []Place
	Groups []Group // of the Places, for the outcomes of a ship

	Marks         board.Board // of the Places
	Rotor, Stator board.Board

	// Unless they are Timeless, the Places and the Marks hold only in this generation.
	Generation int64
	Timeless   bool
}

// A Place is one thing to visit.
type Place struct {
	Name   string
	Cursor board.Point
	Bounds board.Rect
	Piece  *tool.Piece // for a hit, what floats at the Cursor
}

func placeAround(name string, bounds board.Rect) Place {
	return Place{Name: name, Cursor: bounds.Centre(), Bounds: bounds}
}

// MarksIn returns the marks to show in a generation.
func (f Findings) MarksIn(generation int64) board.Board {
	if f.Timeless || generation == f.Generation {
		return f.Marks
	}
	return board.Board{}
}

// Identified returns the findings of an identification.
func Identified(r report.Report) Findings {
	f := Findings{
		Title: "Identified", Lead: r.Plainly(), Verdict: r.Verdict(), Facts: r.Facts(), Noun: "object",
		Rotor: r.Rotor, Generation: r.SettlesAt,
	}
	if r.HasRotor() {
		f.Stator = r.Stator
	}
	for _, tally := range r.Census {
		name := r.NameOf(tally.Apgcode)
		f.List = append(f.List, words.Int(tally.Count)+" "+name)
		for _, bounds := range tally.Places {
			f.Places = append(f.Places, placeAround(name, bounds))
		}
	}
	if len(f.Places) < 2 && r.Apgcode != "" {
		f.List, f.Facts = nil, append(f.Facts, report.Fact{Label: "Apgcode", Text: r.Apgcode})
	}
	const mostSignals = 2 // with more, the board would have no room
	if len(r.In)+len(r.Out) <= mostSignals {
		f.Facts = append(f.Facts, r.SignalFacts()...)
	} else {
		f.Facts = append(f.Facts, report.Fact{Label: "Signals", Text: r.SignalCounts() + "; :signals lists them"})
	}
	return f
}

// Signals returns the findings of the ships that go in and out of w, with their lanes drawn.
func Signals(r report.Report, w sim.World) Findings {
	f := Findings{Title: "Signals", Verdict: "Signals: " + r.SignalCounts(), Noun: "signal", Timeless: true}
	f.Facts = slices.Concat(r.ContactFacts(), r.SignalFacts())
	var lanes board.Builder
	const lengthIn, lengthOut = 40, 120 // in periods of the ship
	for _, in := range r.In {
		start := in.Start(w.Generation, w)
		f.Places = append(f.Places, placeAround(r.Signal(in)+", coming in", board.Span(start, start)))
		drawLane(&lanes, start, board.Point{}.Sub(in.Ship.Drift()), lengthIn)
	}
	for _, out := range r.Out {
		start := out.Start(r.SettlesAt, r.Ending.World)
		f.Places = append(f.Places, placeAround(r.Signal(out)+", going out", board.Span(start, start)))
		drawLane(&lanes, start, out.Ship.Drift(), lengthOut)
	}
	f.Marks, _ = lanes.Board() // a lane that passes the limits is not drawn
	return f
}

// drawLane marks every other period of a ship's way.
func drawLane(lanes *board.Builder, at, drift board.Point, periods int) {
	for range periods / 2 {
		lanes.Set(at, 1)
		at = at.Add(drift).Add(drift)
	}
}

// Matches returns the findings of a search for a pattern on w.
func Matches(name string, matches []find.Match, w sim.World) Findings {
	f := Findings{Title: "Found", Verdict: words.Matches(len(matches)) + " of " + name, Noun: "match", Generation: w.Generation}
	var marks board.Builder
	for _, m := range matches {
		f.Places = append(f.Places, placeAround(name+words.Pose(m.Phase, m.Orientation), m.Bounds))
		for run := range m.Cells.Runs() {
			marks.Run(board.Run{Start: run.Start.Add(m.Bounds.Min), Length: run.Length, State: 1})
		}
	}
	f.Marks, _ = marks.Board() // they are cells of w, so within the limits
	return f
}

// mostHits are marked and can be visited. They are listed anew several times a second.
const mostHits = 10_000

// Hits returns the findings of a search with a piece, so far.
func Hits(q search.Query, piece *tool.Piece, r search.Result) Findings {
	f := Findings{Title: "Search", Verdict: r.String(), Noun: "hit", Generation: q.World.Generation}
	f.Facts = []report.Fact{
		{Label: "Goal", Text: q.Goal.String()},
		{Label: "Range", Text: fmt.Sprintf("%s from %s", words.Size(q.Area), words.Point(q.Area.Min))},
	}
	var marks board.Builder
	for _, hit := range search.InOrder(r.Hits[:min(len(r.Hits), mostHits)]) {
		bounds, _ := hit.Piece.Now.Bounds()
		name := piece.Name + words.Pose(hit.Piece.Phase, hit.Piece.Orientation)
		if r.OfShip && !hit.FromAfar {
			name += ", which cannot fly in,"
		}
		f.Places = append(f.Places, Place{name, hit.At, bounds.Shift(hit.At), piece.Posed(hit.Piece, q.World)})
		marks.Set(hit.At, 1)
	}
	f.Marks, _ = marks.Board() // they are cells of the range, so within the limits
	return f
}
