package editor

import (
	"strings"

	"vie/editor/internal/widget"
)

const (
	helpIntroduction = "A live cell with 2 or 3 live neighbours lives on, and a dead one with exactly 3 is born. " +
		"Move with the arrows, draw some cells, and run them. Every action also works by its name, after a colon."
	mouseHelp = "Drag to draw, or to erase from a live cell. Drag with the right button, Ctrl or Shift to select, " +
		"and with the middle button or Alt to pan. The wheel zooms. Drag to carry a piece, and click on its corner to place it."
)

func (e *editor) openHelp() {
	lines, first := []widget.Line{{Text: helpIntroduction}}, section{title: "To begin with"}
	for _, name := range strings.Fields("toggle run step faster undo library mode zoom-out fit save quit") {
		first.actions = append(first.actions, e.keys.named(name))
	}
	for _, s := range append([]section{first}, e.keys.sections...) {
		lines = append(lines, widget.Line{}, widget.Line{Heading: true, Text: s.title})
		for _, a := range s.actions {
			short := strings.Join(a.keys[:min(2, len(a.keys))], " ")
			if short == "" && len(a.aliases) > 0 {
				short = ":" + a.aliases[0]
			}
			lines = append(lines, widget.Line{Key: short, Text: a.help, Note: a.usage()})
		}
	}
	lines = append(lines, widget.Line{}, widget.Line{Heading: true, Text: "The mouse"}, widget.Line{Text: mouseHelp})
	e.dialog = widget.NewPager(e.theme, "Help", lines)
}
