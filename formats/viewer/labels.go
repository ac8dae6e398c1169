package viewer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"vie/sim/board"
	"vie/sim/lazy"
)

// A Label is text that stands at a cell.
type Label struct {
	At   board.Point
	Text string  // with a newline between lines
	Zoom float64 // at which LifeViewer shows it best, in pixels for each cell
	Line int     // of the comments, from 0
}

// quoted returns the words of a label's text.
func (c command) quoted() []word {
	if len(c.rest) > 0 && c.rest[0].text == "FIXED" {
		return c.rest[1:]
	}
	return c.rest
}

func (c command) label() (Label, bool) {
	if c.name.text != "LABEL" || len(c.numbers) != 3 || len(c.quoted()) == 0 {
		return Label{}, false
	}
	text := strings.TrimSuffix(joined(c.quoted(), " ")[1:], `"`)
	return Label{
		At:   board.Point{X: c.numbers[0].whole(), Y: c.numbers[1].whole()},
		Text: strings.TrimSpace(unescaper.Replace(text)), Zoom: zoomOf(c.numbers[2]), Line: c.name.line,
	}, true
}

var (
	escaper   = strings.NewReplacer("\n", `\n`, "#", "##") // #N would be the pattern's name
	unescaper = strings.NewReplacer(`\n`, "\n", "##", "#")
	// LifeViewer ends a string at any quote that ends a word, and takes a brace for a space.
	endingQuote  = lazy.Regexp(`"[ {}]`)
	openingQuote = lazy.Regexp(`(^|[ (\[{]|\\n)"`)
)

// quote spells text so that none of it can be taken for a command.
func quote(text string) string {
	text = strings.Join(strings.Fields(escaper.Replace(text)), " ")
	if endingQuote().MatchString(text) { // then all are made curly, so that they still pair up
		text = strings.ReplaceAll(openingQuote().ReplaceAllString(text, "$1“"), `"`, "”")
	}
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "}") {
		text = "\u00a0" + text
	}
	return `"` + text + `"`
}

// WithLabels returns the comments with a line for each label that they do not have yet.
func WithLabels(comments []string, labels ...Label) []string {
	const farthest, nearest = 16, 64
	if len(labels) == 0 {
		return comments
	}
	there := map[Label]bool{}
	for _, l := range Read(comments).Labels {
		there[Label{At: l.At, Text: l.Text}] = true
	}
	comments = slices.Clip(comments)
	for _, l := range labels {
		zoom := min(l.Zoom, nearest)
		if zoom < 1 {
			zoom = -math.Min(1/zoom, farthest)
		}
		if !there[Label{At: l.At, Text: l.Text}] {
			comments = append(comments, fmt.Sprintf("[[ LABEL %d %d %.3g %s ]]", l.At.X, l.At.Y, zoom, quote(l.Text)))
		}
	}
	return comments
}

// changeLabels makes the same kind of change to each label that is chosen.
func changeLabels(comments []string, chosen func(Label) bool, changesTo func(command) []change) []string {
	var changes []change
	for c := range commands(comments) {
		if label, valid := c.label(); valid && chosen(label) {
			changes = append(changes, changesTo(c)...)
		}
	}
	return changed(comments, changes)
}

// WithoutLabels returns the comments without the chosen labels.
func WithoutLabels(comments []string, chosen func(Label) bool) []string {
	return changeLabels(comments, chosen, func(c command) []change {
		return removal(slices.Concat([]word{c.name}, c.numbers, c.rest))
	})
}

// WithText returns the comments with another text for the chosen labels.
func WithText(comments []string, chosen func(Label) bool, text string) []string {
	return changeLabels(comments, chosen, func(c command) []change {
		old := c.quoted()
		return append([]change{{old[0], quote(text)}}, removal(old[1:])...)
	})
}

// WithLabelsMoved returns the comments with the chosen labels moved.
func WithLabelsMoved(comments []string, chosen func(Label) bool, m Move) []string {
	return changeLabels(comments, chosen, func(c command) []change { return m.changes(c.numbers[:2]) })
}

// Within chooses the labels in an area.
func Within(area board.Rect) func(Label) bool {
	return func(l Label) bool { return area.Contains(l.At) }
}
