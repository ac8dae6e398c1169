// Package widget dresses tview's widgets in a theme, and makes them safe for text that
// came from a file. The panels share it. It knows nothing of boards or actions.
package widget

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"
	"github.com/rivo/uniseg"

	"vie/editor/internal/ui/theme"
	"vie/editor/internal/words"
	"vie/sim/lazy"
)

// A Span is text in one style. It is always shown as it is: nothing in it is markup.
type Span struct {
	Text  string
	Style tcell.Style
	Click func() // nil if it cannot be clicked
}

// A Line is some spans.
type Line []Span

// Styled returns a line of one span.
func Styled(style tcell.Style, text string) Line { return Line{{Text: text, Style: style}} }

// Link returns a key and what it does, as a line that can be clicked.
func Link(t *theme.Theme, key, does string, click func()) Line {
	if does == "" {
		return Line{{key, t.Key(), click}}
	}
	return Line{{key, t.Key(), click}, {" " + does, t.Faint, click}}
}

// Space returns a line of so many blanks.
func Space(columns int) Line { return Line{{Text: strings.Repeat(" ", max(0, columns))}} }

// Join puts lines side by side.
func Join(lines ...Line) Line { return slices.Concat(lines...) }

// Width returns how many columns the line takes.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		width += widthOf(span.Text)
	}
	return width
}

// widthOf spares plain ASCII, which nearly all text is, the search of Unicode's tables.
func widthOf(text string) int {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return uniseg.StringWidth(words.Printable(text))
	}
	return len(text)
}

// Padded returns the line with blanks after it, to fill so many columns.
func (l Line) Padded(columns int) Line { return Join(l, Space(columns-l.Width())) }

// Spread puts one line against each edge of so many columns.
func Spread(left, right Line, columns int) Line {
	return Join(left, Space(max(1, columns-left.Width()-right.Width())), right)
}

// Shorten cuts text to so many columns, with an ellipsis if it was longer.
func Shorten(text string, columns int) string {
	if widthOf(text) <= columns {
		return text
	}
	var kept strings.Builder
	for letters := uniseg.NewGraphemes(text); letters.Next() && letters.Width() < columns; {
		kept.WriteString(letters.Str())
		columns -= letters.Width()
	}
	return strings.TrimRight(kept.String(), " ,;·") + "…"
}

// Wrap breaks text into lines of at most so many columns.
func Wrap(style tcell.Style, text string, columns int) []Line {
	if text != "" && widthOf(text) <= columns {
		return []Line{Styled(style, strings.TrimRight(words.Printable(text), " "))}
	}
	var lines []Line
	for _, line := range tview.WordWrap(colonInName().ReplaceAllString(Escape(text), "${1}"+wordJoiner+"${2}"), max(1, columns)) {
		lines = append(lines, Styled(style, strings.TrimRight(withoutGuards.Replace(line), " ")))
	}
	return lines
}

// wordJoiner has no width. It keeps a line from breaking inside a name such as torus:30x30.
const wordJoiner = "\u2060"

var (
	colonInName   = lazy.Regexp(`((?:^|[ (])\w+:)(\w)`)
	withoutGuards = strings.NewReplacer(emptyTag, "", wordJoiner, "")
)

// emptyTag changes no style. After a bracket it keeps that from opening a tag.
const emptyTag = "[::]"

// Escape makes text safe where tview reads tags. tview's own Escape misses hyperlinks.
func Escape(text string) string {
	return strings.ReplaceAll(words.Printable(text), "[", "["+emptyTag)
}

var attributeLetters = []struct {
	attribute tcell.AttrMask
	letter    string
}{{tcell.AttrBold, "b"}, {tcell.AttrDim, "d"}, {tcell.AttrReverse, "r"}, {tcell.AttrUnderline, "u"}}

// Markup spells the line with tview's tags. It leaves out what can be clicked.
func (l Line) Markup() string {
	var text strings.Builder
	for _, span := range l {
		span.writeTo(&text)
	}
	return text.String()
}

func (s Span) writeTo(text *strings.Builder) {
	ink, _, attributes := s.Style.Decompose()
	text.WriteString("[-::-]")
	if ink != tcell.ColorDefault || attributes != 0 {
		text.WriteString("[" + colourName(ink) + "::")
		for _, a := range attributeLetters {
			if attributes&a.attribute != 0 {
				text.WriteString(a.letter)
			}
		}
		text.WriteString("]")
	}
	text.WriteString(Escape(s.Text))
}

// firstColours are the names of the colours that every terminal has, each in its own shades.
var firstColours = [...]string{"black", "maroon", "green", "olive", "navy", "purple", "teal", "silver"}

func colourName(c tcell.Color) string {
	switch {
	case c == tcell.ColorDefault:
		return ""
	case c >= tcell.ColorBlack && c <= tcell.ColorSilver:
		return firstColours[c-tcell.ColorBlack]
	}
	return fmt.Sprintf("#%06x", c.Hex())
}
