// Package widget holds the editor's general parts: frames and text, forms, pagers
// and questions. It knows nothing of boards. Text is never parsed for tview's tags,
// since much of it comes from files.
package widget

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"vie/editor/internal/theme"
	"vie/editor/internal/words"
)

// An Area is a rectangle of the screen that text is drawn in and cut to. Its
// methods count from its own corner.
type Area struct {
	Screen              tcell.Screen
	X, Y, Width, Height int
}

// Placed is anything that tview has given a place.
type Placed interface {
	GetRect() (x, y, width, height int)
}

// Of returns the area of a primitive.
func Of(screen tcell.Screen, p Placed) Area {
	x, y, width, height := p.GetRect()
	return Area{screen, x, y, width, height}
}

// Part returns a rectangle within a.
func (a Area) Part(x, y, width, height int) Area {
	return Area{a.Screen, a.X + x, a.Y + y, max(0, min(width, a.Width-x)), max(0, min(height, a.Height-y))}
}

// Inset returns a without so many columns and rows on each side.
func (a Area) Inset(columns, rows int) Area {
	return a.Part(columns, rows, a.Width-2*columns, a.Height-2*rows)
}

// Holds reports whether a point of the screen is in a.
func (a Area) Holds(x, y int) bool {
	return x >= a.X && x < a.X+a.Width && y >= a.Y && y < a.Y+a.Height
}

// Set draws a rune that is one column wide.
func (a Area) Set(x, y int, r rune, style tcell.Style) {
	if a.Holds(a.X+x, a.Y+y) {
		a.Screen.SetContent(a.X+x, a.Y+y, r, nil, style)
	}
}

// Fill covers a with one rune.
func (a Area) Fill(r rune, style tcell.Style) {
	for y := range a.Height {
		for x := range a.Width {
			a.Screen.SetContent(a.X+x, a.Y+y, r, nil, style)
		}
	}
}

// Width returns how many columns text takes.
func Width(text string) int { return uniseg.StringWidth(text) }

// Print draws one line, with an ellipsis if it is cut, and returns the next column.
func (a Area) Print(x, y int, text string, style tcell.Style) int {
	if y < 0 || y >= a.Height || x < 0 {
		return x
	}
	text = words.Printable(text)
	for state := -1; text != "" && x < a.Width; {
		var cluster string
		var width int
		cluster, text, width, state = uniseg.FirstGraphemeClusterInString(text, state)
		if x+width > a.Width || x+width == a.Width && text != "" {
			a.Set(x, y, '…', style)
			return a.Width
		}
		if width > 0 {
			a.Screen.Put(a.X+x, a.Y+y, cluster, style)
		}
		x += width
	}
	return x
}

// Right draws one line against the right edge.
func (a Area) Right(y int, text string, style tcell.Style) {
	a.Print(max(0, a.Width-Width(text)), y, text, style)
}

// Centre draws one line in the middle.
func (a Area) Centre(y int, text string, style tcell.Style) {
	a.Print(max(0, (a.Width-Width(text))/2), y, text, style)
}

// Paragraph draws wrapped text, and returns the next row.
func (a Area) Paragraph(y int, text string, style tcell.Style) int {
	lines := Wrap(text, a.Width)
	for i, line := range lines {
		if y == a.Height-1 && i < len(lines)-1 {
			line += " " + lines[i+1]
		}
		a.Print(0, y, line, style)
		y++
	}
	return y
}

// Wrap breaks text into lines at spaces, and within words that are too long.
func Wrap(text string, width int) []string {
	var lines []string
	line := ""
	for _, word := range strings.FieldsFunc(words.Printable(text), func(r rune) bool { return r == ' ' }) {
		if line != "" && Width(line)+1+Width(word) <= width {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		for runes := []rune(word); width > 0 && len(runes) > width; word = string(runes) {
			lines, runes = append(lines, string(runes[:width])), runes[width:]
		}
		line = word
	}
	if line != "" {
		lines = append(lines, line)
	}
	return lines
}

// Frame draws a border with a title, and returns the area inside it.
func (a Area) Frame(t *theme.Theme, title string, focused bool) Area {
	border, heading := t.Border, t.Text.Bold(true)
	if focused {
		border, heading = t.Accent, t.Accent.Bold(true)
	}
	a.Outline(0, 0, a.Width-1, a.Height-1, "╭╮╰╯─│", border)
	if title != "" {
		a.Inset(1, 0).Print(0, 0, " "+title+" ", heading)
	}
	return a.Inset(1, 1)
}

// Outline draws a box through two corners, which may lie outside a. Its strokes
// are the four corners in reading order, then a level and an upright line.
func (a Area) Outline(left, top, right, bottom int, strokes string, style tcell.Style) {
	s := []rune(strokes)
	for x := max(left, 0); x < min(right, a.Width); x++ {
		a.Set(x, top, s[4], style)
		a.Set(x, bottom, s[4], style)
	}
	for y := max(top, 0); y < min(bottom, a.Height); y++ {
		a.Set(left, y, s[5], style)
		a.Set(right, y, s[5], style)
	}
	a.Set(left, top, s[0], style)
	a.Set(right, top, s[1], style)
	a.Set(left, bottom, s[2], style)
	a.Set(right, bottom, s[3], style)
}

// Window clears and frames a box in the middle of a, and returns the area inside
// its margins.
func (a Area) Window(t *theme.Theme, title string, width, height int) Area {
	width, height = min(width+4, a.Width), min(height+2, a.Height)
	box := a.Part((a.Width-width)/2, (a.Height-height)/2, width, height)
	box.Fill(' ', t.Text)
	return box.Frame(t, title, true).Inset(1, 0)
}
