package widget

import (
	"fmt"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/theme"
)

// A Line of a Pager is a heading, or text with a key before it and a note after.
type Line struct {
	Heading         bool
	Key, Text, Note string
}

// A Pager shows lines that scroll.
type Pager struct {
	Base
	theme     *theme.Theme
	title     string
	lines     []Line
	top, page int
}

// NewPager returns an open Pager.
func NewPager(t *theme.Theme, title string, lines []Line) *Pager {
	return &Pager{Base: NewBase(), theme: t, title: title, lines: lines, page: 10}
}

// Hints returns the pager's keys.
func (p *Pager) Hints() []Hint {
	return []Hint{{"↑↓", "scroll"}, {"Space", "next page"}, {"Esc", "close"}}
}

// Key scrolls or closes.
func (p *Pager) Key(event *tcell.EventKey) {
	switch KeyName(event) {
	case "Up", "k":
		p.top--
	case "Down", "j":
		p.top++
	case "PgUp", "b":
		p.top -= p.page
	case "PgDn", "Space":
		p.top += p.page
	case "Home", "g":
		p.top = 0
	case "End", "G":
		p.top = 1 << 20
	case "Esc", "Enter", "q", "?":
		p.Close()
	}
	p.top = max(0, p.top)
}

// Mouse scrolls by the wheel.
func (p *Pager) Mouse(event *tcell.EventMouse) { p.top = max(0, p.top+3*Wheel(event)) }

// Draw draws the lines in view.
func (p *Pager) Draw(screen tcell.Screen) {
	const keyWidth, noteWidth = 15, 17
	all := Of(screen, p)
	width := min(100, all.Width-4)
	textWidth := max(10, width-keyWidth-noteWidth)
	var rows []Line
	for _, line := range p.lines {
		if line.Key == "" && line.Note == "" {
			for _, text := range Wrap(line.Text, width) {
				rows = append(rows, Line{Heading: line.Heading, Text: text})
			}
		} else {
			for _, text := range Wrap(line.Text, textWidth) {
				rows, line = append(rows, Line{Key: line.Key + " ", Text: text, Note: line.Note}), Line{}
			}
			continue
		}
		if line.Text == "" {
			rows = append(rows, line)
		}
	}
	in := all.Window(p.theme, p.title, width, len(rows))
	p.page, p.top = in.Height, max(0, min(p.top, len(rows)-in.Height))
	for y, row := range rows[p.top:min(len(rows), p.top+in.Height)] {
		switch {
		case row.Heading:
			in.Print(0, y, row.Text, p.theme.Text.Bold(true).Underline(true))
		case row.Key == "":
			in.Print(0, y, row.Text, p.theme.Text)
		default:
			in.Part(0, 0, keyWidth, in.Height).Print(0, y, row.Key, p.theme.Accent)
			in.Print(keyWidth, y, row.Text, p.theme.Text)
			in.Right(y, row.Note, p.theme.Faint)
		}
	}
	if len(rows) > in.Height {
		edge := Area{screen, in.X, in.Y + in.Height, in.Width, 1}
		edge.Right(0, fmt.Sprintf(" %d of %d lines ", p.top+in.Height, len(rows)), p.theme.Faint)
	}
}
