package cli

import (
	"fmt"
	"io"

	"vie/editor/internal/words"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

func figureRows(w sim.World) []string {
	s := w.Sample()
	rows := []string{"Generation\t" + words.Int(w.Generation), "Rule\t" + words.Rule(w.Rule), "Grid\t" + w.Grid.String(), "Alive\t" + words.Count(s.Population)}
	dead, inBounds := w.Dead()
	if inBounds {
		rows = append(rows, "Dead\t"+words.Count(dead)+" inside the bounds")
	} else {
		rows = append(rows, "Dead\t"+words.Count(dead))
	}
	if w.Rule.Delay() > 0 {
		rows = append(rows, "Nascent\t"+words.Count(s.Nascent))
	} else if w.Rule.IsGenerations() {
		rows = append(rows, "Dying\t"+words.Count(s.Dying))
	}
	rows = append(rows, stateRows(w)...)
	if w.Rule.Family() != rule.Ant {
		rows = append(rows, "Births\t"+words.Count(s.Births), "Deaths\t"+words.Count(s.Deaths))
	}
	r, occupied := w.Board.Bounds()
	if occupied {
		rows = append(rows, "Bounds\t"+words.Size(r)+" from "+words.Point(r.Min))
	}
	for _, ant := range w.Ants {
		rows = append(rows, "Ant\t"+words.Point(ant.At)+" heading "+ant.Heading.String())
	}
	return rows
}

// stateRows counts each state that is present, under a rule whose states have names.
func stateRows(w sim.World) (rows []string) {
	if !w.Rule.HasColours() {
		return nil
	}
	for state, count := range w.Board.Histogram() {
		if count.IsZero() {
			continue
		}
		row, name := fmt.Sprintf("State %d\t%s", state, words.Count(count)), w.Rule.State(uint8(state)).Name
		if name != fmt.Sprint("state ", state) {
			row += " (" + name + ")"
		}
		rows = append(rows, row)
	}
	return rows
}

const (
	maxPrinted = 1 << 26
	// A finite grid with more cells than this is drawn only as far as its pattern goes.
	maxPrintedGrid = 1 << 20
)

// drawBoard draws a small finite grid whole, and else the bounds.
func drawBoard(out io.Writer, w sim.World) error {
	area, occupied := w.Bounds()
	if w.Extent().Area().Int64() <= maxPrintedGrid {
		area = w.Extent()
	} else if !occupied {
		return nil
	}
	if area.Area().Int64() > maxPrinted {
		return fmt.Errorf("%s cells are too many to print; vie render draws a picture, and -o writes a file", words.Size(area))
	}
	states := make([]uint8, area.Width())
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		w.Board.Raster(states, len(states), board.Point{X: area.Min.X, Y: y}, 0)
		row := make([]rune, len(states))
		for x, state := range states {
			row[x] = glyph(w, state)
		}
		for _, ant := range w.Ants {
			if ant.At.Y == y {
				row[ant.At.X-area.Min.X] = []rune("↑→↓←")[ant.Heading]
			}
		}
		if _, err := io.WriteString(out, string(row)+"\n"); err != nil {
			return err
		}
	}
	return nil
}

func glyph(w sim.World, state uint8) rune {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	switch {
	case state <= 1:
		return []rune(".█")[state]
	case (w.Rule.Family() == rule.Ant || w.Rule.HasColours()) && int(state) < len(digits):
		return rune(digits[state])
	}
	return '▒'
}
