package viewer

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"vie/sim/board"
)

// A change puts text in the place of a word.
type change struct {
	old word
	new string
}

func removal(words []word) []change {
	changes := make([]change, len(words))
	for i, w := range words {
		changes[i].old = w
	}
	return changes
}

// changed makes some changes, and drops each line that they leave with nothing to say.
func changed(comments []string, changes []change) []string {
	if len(changes) == 0 {
		return comments
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Or(a.old.line-b.old.line, a.old.at-b.old.at) })
	var result []string
	for line, comment := range comments {
		var text strings.Builder
		from := 0
		for ; len(changes) > 0 && changes[0].old.line == line; changes = changes[1:] {
			c := changes[0]
			before := comment[from:c.old.at]
			if c.new == "" {
				before = strings.TrimRight(before, " \t")
			}
			text.WriteString(before + c.new)
			from = c.old.end()
		}
		text.WriteString(comment[from:])
		left := strings.Join(strings.Fields(text.String()), "")
		if from == 0 || left != "" && left != "[[]]" {
			result = append(result, text.String())
		}
	}
	return result
}

// A Move turns the plane, and then shifts it. The zero Move leaves it as it is.
type Move struct {
	Turn board.Orientation
	By   board.Point
}

// Turning returns the Move that turns a box, and puts its new top-left corner at a cell.
func Turning(o board.Orientation, box board.Rect, corner board.Point) Move {
	return Move{o, corner.Sub(board.Span(o.Apply(box.Min), o.Apply(box.Max)).Min)}
}

// pivot returns the Move that turns about the middle of cell 0,0, as a script does. A board
// turns about that cell's corner.
func pivot(o board.Orientation) Move { return Move{o, board.Point{}.Sub(o.Apply(board.Point{}))} }

// Apply returns where a cell goes.
func (m Move) Apply(p board.Point) board.Point { return m.Turn.Apply(p).Add(m.By) }

// Then returns the Move that does m, and then next.
func (m Move) Then(next Move) Move {
	probe := board.Point{X: 1, Y: 2} // which no two orientations take to one place
	var both Move
	for both.Turn.Apply(probe) != next.Turn.Apply(m.Turn.Apply(probe)) {
		both.Turn++
	}
	both.By = next.Apply(m.Apply(board.Point{})).Sub(both.Turn.Apply(board.Point{}))
	return both
}

// changes moves the points whose X and Y are listed in turn. They need not be whole.
func (m Move) changes(numbers []word) []change {
	var changes []change
	for pair := range slices.Chunk(numbers[:len(numbers)&^1], 2) {
		x, y := pair[0], pair[1]
		if m.Turn&board.Transpose != 0 {
			x, y = y, x
		}
		changes = append(changes,
			change{pair[0], movedNumber(x, m.Turn&board.MirrorX != 0, m.By.X)},
			change{pair[1], movedNumber(y, m.Turn&board.MirrorY != 0, m.By.Y)})
	}
	return changes
}

// movedNumber keeps as many decimals as the word had.
func movedNumber(w word, mirrored bool, by int64) string {
	n := w.number()
	if mirrored {
		n.Sub(big.NewRat(-1, 1), n)
	}
	n.Add(n, big.NewRat(by, 1))
	if strings.Contains(w.text, "/") {
		return n.RatString()
	}
	_, decimals, _ := strings.Cut(w.text, ".")
	return n.FloatString(len(decimals))
}

// Moved returns the comments with every place in their script moved: those of labels,
// arrows, polygons and pastes, and the way that any of them drifts. The camera counts from
// the middle of the pattern, and stays.
func Moved(comments []string, m Move) []string {
	if m == (Move{}) {
		return comments
	}
	var changes []change
	for c := range commands(comments) {
		switch c.name.text {
		case "LABEL", "ARROW", "POLYLINE", "POLYFILL": // their last number is a zoom, which has no partner
			changes = append(changes, m.changes(c.numbers)...)
		case "LABELTRACK", "ARROWTRACK", "POLYTRACK", "PASTEDELTA", "TRACK", "TRACKLOOP":
			changes = append(changes, pivot(m.Turn).changes(c.numbers[max(0, len(c.numbers)-2):])...)
		case "PASTE":
			changes = append(changes, m.pasteChanges(c)...)
		}
	}
	return changed(comments, changes)
}

// pasteChanges gives a paste its new place and turn. It may have had neither.
func (m Move) pasteChanges(c command) []change {
	if len(c.cells) == 0 {
		return nil
	}
	last, at := c.cells[len(c.cells)-1], m.Apply(board.Point{})
	changes := []change{{last, fmt.Sprint(last.text, " ", at.X, " ", at.Y)}}
	if len(c.numbers) >= 2 {
		changes = m.changes(c.numbers[len(c.numbers)-2:])
	}
	if m.Turn == 0 {
		return changes
	}
	if turn := (Move{Turn: turns[joined(c.rest, "")]}).Then(m).Turn; turn != 0 {
		changes[len(changes)-1].new += " " + turnName(turn)
	}
	return append(changes, removal(c.rest)...)
}

func turnName(o board.Orientation) string {
	for name, turn := range turns {
		if turn == o {
			return name
		}
	}
	return ""
}

// FromCorner returns comments as a file holds them, given the top-left cell that it has.
func FromCorner(comments []string, corner board.Point) []string {
	return Moved(comments, Move{By: board.Point{}.Sub(corner)})
}
