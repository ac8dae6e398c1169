package rle

import (
	"fmt"
	"math/bits"
	"strconv"

	"vie/formats/internal/format/ruletable"
	"vie/formats/internal/golly"
	"vie/formats/internal/output"
	"vie/formats/internal/pattern"
	"vie/formats/viewer"
	"vie/sim/board"
)

const lineLength = 70

// Write writes a pattern, with its rule's table if Golly lacks that.
func Write(out *output.Output, p pattern.Pattern) (lost []string, err error) {
	w, cells := p.World, golly.Board(p.World)
	if output.SumOverNodes(cells, bytesOfRuns) > output.MaxBytes {
		return nil, output.TooLarge(cells, "RLE")
	}
	if err := out.CheckOpensCellByCell(cells, board.Point{}, "RLE"); err != nil {
		return nil, err
	}
	var size golly.Size
	r, occupied := cells.Bounds()
	if occupied {
		size = golly.Size{Width: r.Width(), Height: r.Height()}
	}
	if w.Generation != 0 {
		out.Put(fmt.Sprintf("#CXRLE Pos=%d,%d Gen=%d\n", r.Min.X, r.Min.Y, w.Generation))
	} else if occupied && r.Min != size.Corner(w.Grid) {
		out.Put(fmt.Sprintf("#CXRLE Pos=%d,%d\n", r.Min.X, r.Min.Y))
	}
	p.Info.Comments = viewer.FromCorner(p.Info.Comments, r.Min)
	out.PutInfo(p.Info, "#N ", "#O ", "#C ")
	out.Put(fmt.Sprintf("x = %d, y = %d, rule = %s\n", size.Width, size.Height, golly.Rule(w)))
	writeRuns(out, cells, r.Min, golly.States(w.Rule))
	if ruletable.IsNeeded(w.Rule) {
		out.Put("\n")
		ruletable.Put(out, w.Rule)
	}
	return append(golly.Lost(w), golly.Beyond32Bits(w, "RLE")...), nil
}

// bytesOfRuns estimates what one node adds to a file.
func bytesOfRuns(n *board.Node) float64 {
	// A leaf costs time and memory even where one run passes through it.
	const leafBytes, runBytes = 32, 1.5
	if n.Level() > board.LeafLevel {
		return 0
	}
	layers, runStarts := n.Layers(), 0
	for y := range board.LeafSize {
		var differsFromLeft uint32
		for i := range layers {
			differsFromLeft |= layers[i][y] ^ layers[i][y]<<1
		}
		runStarts += bits.OnesCount32(differsFromLeft)
	}
	return leafBytes + runBytes*float64(runStarts)
}

func writeRuns(out *output.Output, cells board.Board, corner board.Point, states int) {
	letters := stateLetters(states)
	w := runWriter{out: out}
	next := corner
	for run := range cells.Runs() {
		if run.Start.Y > next.Y {
			w.run(run.Start.Y-next.Y, "$")
			next.X = corner.X
		}
		if run.Start.X > next.X {
			w.run(run.Start.X-next.X, letters[0])
		}
		w.run(run.Length, letters[run.State])
		next = run.Start.Add(board.Point{X: run.Length})
		if w.stopped {
			return
		}
	}
	w.run(1, "!")
	out.PutBytes(append(w.line, '\n'))
}

func stateLetters(states int) *[256]string {
	letters := [256]string{"."}
	for i := range 255 {
		letter := string(rune('A' + i%24))
		if i >= 24 {
			letter = string(rune('p'+i/24-1)) + letter
		}
		letters[i+1] = letter
	}
	if states == 2 {
		letters[0], letters[1] = "b", "o"
	}
	return &letters
}

// A runWriter fills lines with runs, and never splits one.
type runWriter struct {
	out     *output.Output
	line    []byte
	stopped bool
}

func (w *runWriter) run(length int64, letter string) {
	start := len(w.line)
	if length > 1 {
		w.line = strconv.AppendInt(w.line, length, 10)
	}
	w.line = append(w.line, letter...)
	if len(w.line) > lineLength {
		w.out.PutBytes(w.line[:start])
		w.out.Put("\n")
		w.line = append(w.line[:0], w.line[start:]...)
		w.stopped = w.out.Stopped()
	}
}
