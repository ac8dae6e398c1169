package viewer

import (
	"iter"
	"math/big"
	"strings"

	"vie/sim/lazy"
)

// A word is one of a script's, with its place in the comments.
type word struct {
	text     string
	line, at int
}

func (w word) end() int { return w.at + len(w.text) }

// A command is a name with its arguments. Only those of the commands that vie knows are
// gathered; any other word comes as a command that has none.
type command struct {
	name    word
	cells   []word // for RLE and PASTE: what comes before the numbers
	numbers []word
	rest    []word // after the numbers: a label's text, or a paste's turn
}

var wordPattern = lazy.Regexp(`\S+`)

// scriptWords returns the words between each [[ and its ]]. A string runs from a word that
// starts with a quote to one that ends with one, and within it a bracket is text.
func scriptWords(comments []string) []word {
	var words []word
	inScript, inString := false, false
	for line, comment := range comments {
		if !inScript && !strings.Contains(comment, "[[") {
			continue
		}
		for i, span := range wordPattern().FindAllStringIndex(comment, -1) {
			w := word{comment[span[0]:span[1]], line, span[0]}
			switch {
			case w.text == "[[" && (!inString || i == 0):
				inScript, inString = true, false
			case !inScript:
				continue
			case inString || w.text[0] == '"':
				inString = !strings.HasSuffix(w.text, `"`)
			case w.text == "]]":
				inScript = false
			}
			words = append(words, w)
		}
	}
	return words
}

// A queue is the words that are yet to be read.
type queue []word

// take removes the words at the front that fit, up to so many.
func (q *queue) take(most int, fits func(string) bool) []word {
	n := 0
	for n < min(most, len(*q)) && fits((*q)[n].text) {
		n++
	}
	taken := (*q)[:n:n]
	*q = (*q)[n:]
	return taken
}

func (q *queue) takeOne() []word { return q.take(1, func(text string) bool { return text != "]]" }) }

// takeString removes the string at the front, if there is one.
func (q *queue) takeString() []word {
	if len(*q) == 0 || (*q)[0].text[0] != '"' {
		return nil
	}
	n := 1
	for n < len(*q) && !strings.HasSuffix((*q)[n-1].text, `"`) && ((*q)[n].text != "[[" || (*q)[n].line == (*q)[n-1].line) {
		n++
	}
	return q.take(n, func(string) bool { return true })
}

// moreRuns is a word that goes on with some runs. Capitals alone are a command.
var moreRuns = lazy.Regexp(`^[0-9A-Xp-y]*[bo.$!][0-9A-Xbop-y.$]*!?(\[\d+\])?$`)

// takeCells removes a name, or runs that may be split over several words.
func (q *queue) takeCells() []word {
	cells := q.takeOne()
	for len(cells) > 0 && !strings.Contains(cells[len(cells)-1].text, "!") {
		more := q.take(1, func(text string) bool { return moreRuns().MatchString(text) && !isNumber(text) })
		if len(more) == 0 {
			break
		}
		cells = append(cells, more...)
	}
	return cells
}

func is(wanted string) func(string) bool { return func(text string) bool { return text == wanted } }

func commands(comments []string) iter.Seq[command] {
	return func(yield func(command) bool) {
		for q := queue(scriptWords(comments)); len(q) > 0; {
			if len(q.takeString()) == 0 && !yield(q.takeCommand()) {
				return
			}
		}
	}
}

func (q *queue) takeCommand() command {
	c := command{name: (*q)[0]}
	*q = (*q)[1:]
	switch c.name.text {
	case "COLOR", "COLOUR", "PASTEMODE": // what follows is no command, though it is spelled like one
		c.rest = q.takeOne()
		return c
	case "PASTET":
		c.cells = q.take(1, is("EVERY"))
	case "RLE":
		c.cells = append(q.takeOne(), q.takeCells()...)
	case "PASTE":
		c.cells = q.takeCells()
	}
	c.numbers = q.take(len(*q), isNumber)
	switch c.name.text {
	case "LABEL":
		c.rest = append(q.take(1, is("FIXED")), q.takeString()...)
	case "RLE", "PASTE":
		c.rest = q.take(1, func(text string) bool { _, known := turns[text]; return known })
	case "PASTET": // the names of recipes, which list more generations
		c.rest = q.take(len(*q), func(text string) bool { return text != strings.ToUpper(text) && text[0] != '"' })
	}
	return c
}

var numberPattern = lazy.Regexp(`^[-+]?(\d{1,20}(\.\d{0,20})?|\.\d{1,20}|\d{1,20}/[1-9]\d{0,19})$`)

func isNumber(text string) bool { return numberPattern().MatchString(text) }

// number returns the value of a word for which isNumber holds.
func (w word) number() *big.Rat {
	above, below, isFraction := strings.Cut(w.text, "/")
	n, _ := new(big.Rat).SetString(above) // alone, a leading 0 does not mean octal
	if isFraction {
		divisor, _ := new(big.Rat).SetString(below)
		n.Quo(n, divisor)
	}
	return n
}

func (w word) float() float64 {
	f, _ := w.number().Float64()
	return f
}

// whole returns the nearest whole number that is within a board's reach.
func (w word) whole() int64 {
	n := w.number()
	n.Add(n, big.NewRat(1, 2))
	floor := new(big.Int).Div(n.Num(), n.Denom())
	if floor.CmpAbs(big.NewInt(reach)) > 0 {
		return int64(floor.Sign()) * reach
	}
	return floor.Int64()
}

func joined(words []word, between string) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, between)
}
