package formats

import (
	"bufio"
	"fmt"
	"strconv"

	"vie/sim/board"
)

const rleLineLength = 70

func writeRLE(out *bufio.Writer, p Pattern) ([]string, error) {
	w, cells := p.World, gollyBoard(p.World)
	if !fitsAsRuns(cells) {
		return nil, tooLarge(cells, "RLE")
	}
	var size frame
	r, occupied := cells.Bounds()
	if occupied {
		size = frame{r.Width(), r.Height()}
	}
	if w.Generation != 0 {
		put(out, fmt.Sprintf("#CXRLE Pos=%d,%d Gen=%d\n", r.Min.X, r.Min.Y, w.Generation))
	} else if occupied && r.Min != size.corner(w.Grid) {
		put(out, fmt.Sprintf("#CXRLE Pos=%d,%d\n", r.Min.X, r.Min.Y))
	}
	writeInfo(out, p.Info, "#N ", "#O ", "#C ")
	put(out, fmt.Sprintf("x = %d, y = %d, rule = %s\n", size.width, size.height, gollyRule(w)))
	writeRuns(out, cells, r.Min, gollyStates(w.Rule))
	if needsTable(w.Rule) {
		put(out, "\n")
		writeTable(out, w.Rule)
	}
	return lostAnts(w), nil
}

func writeRuns(out *bufio.Writer, cells board.Board, corner board.Point, states int) {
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
	}
	w.run(1, "!")
	putBytes(out, append(w.line, '\n'))
}

func stateLetters(states int) *[256]string {
	letters := [256]string{"."}
	for i := range 255 {
		if letters[i+1] = string(rune('A' + i%24)); i >= 24 {
			letters[i+1] = string(rune('p'+i/24-1)) + letters[i+1]
		}
	}
	if states == 2 {
		letters[0], letters[1] = "b", "o"
	}
	return &letters
}

// A runWriter fills lines with runs, and never splits one.
type runWriter struct {
	out  *bufio.Writer
	line []byte
}

func (w *runWriter) run(length int64, letter string) {
	start := len(w.line)
	if length > 1 {
		w.line = strconv.AppendInt(w.line, length, 10)
	}
	if w.line = append(w.line, letter...); len(w.line) > rleLineLength {
		putBytes(w.out, w.line[:start])
		put(w.out, "\n")
		w.line = append(w.line[:0], w.line[start:]...)
	}
}
