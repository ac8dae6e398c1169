// Package dialog holds the small dialogs: questions, lists to choose from, the settings of
// the random fill, and what is written about a board. It knows no other panel.
package dialog

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/ui/widget"
)

// questionWidth is that of a question's text, unless its buttons need more.
const questionWidth = 52

// A Question waits for the key or the button of an answer. One button is always lit, and
// Enter presses it: at first, that of the default.
type Question struct {
	*widget.Window
	theme    *theme.Theme
	question action.Question
	text     *widget.Text

	lit    int // an index of the answers, or their number for Cancel
	answer int // -1 until one is given
}

// NewQuestion returns an open question. It calls answered once, with -1 if it is closed.
func NewQuestion(kit panel.Kit, question action.Question, answered func(index int)) *Question {
	t := kit.Theme
	q := &Question{Window: widget.NewWindow(t, question.Title, tview.FlexRow), theme: t, question: question, text: widget.NewText(t), answer: -1}
	q.lit = slices.IndexFunc(question.Answers, func(a action.Answer) bool { return a.Key == question.Default })
	if q.lit < 0 {
		q.lit = len(question.Answers)
	}
	q.Place, q.OnClose = q.place, func() { answered(q.answer) }
	q.AddItem(q.text, 0, 1, true).SetInputCapture(q.takeKey)
	return q
}

// buttons returns the answers, and then the way out.
func (q *Question) buttons() []keymap.Hint {
	if len(q.question.Answers) == 0 {
		return []keymap.Hint{{Key: "Esc", Does: "OK"}}
	}
	var buttons []keymap.Hint
	for _, answer := range q.question.Answers {
		buttons = append(buttons, keymap.Hint{Key: string(answer.Key), Does: answer.Does})
	}
	return append(buttons, keymap.Hint{Key: "Esc", Does: "Cancel"})
}

func (q *Question) press(button int) {
	if button < len(q.question.Answers) {
		q.answer = button
	}
	q.Close()
}

func (q *Question) takeKey(event *tcell.EventKey) *tcell.EventKey {
	name, buttons := widget.KeyName(event), q.buttons()
	keyed := slices.IndexFunc(buttons, func(button keymap.Hint) bool { return strings.EqualFold(button.Key, name) })
	switch {
	case keyed >= 0:
		q.press(keyed)
	case name == "Enter":
		q.press(q.lit)
	case name == "Tab", name == "Right", name == "Down":
		q.lit = (q.lit + 1) % len(buttons)
	case name == "Shift-Tab", name == "Left", name == "Up":
		q.lit = (q.lit + len(buttons) - 1) % len(buttons)
	}
	return nil
}

// place sets the text, and cuts it short before it would push the buttons out.
func (q *Question) place(columns, rows int) (x, y, width, height int) {
	const frameColumns, frameRows = 4, 2
	buttons := q.buttonLines(columns - frameColumns)
	width = min(max(questionWidth, buttons[0].Width()), columns-frameColumns)
	var lines []widget.Line
	for paragraph := range strings.SplitSeq(q.question.Text, "\n") {
		lines = append(lines, widget.Wrap(q.theme.Text, paragraph, width)...)
	}
	lines = append(lines[:max(0, min(len(lines), rows-frameRows-1-len(buttons)))], nil)
	for _, line := range buttons {
		lines = append(lines, widget.Join(widget.Space(width-line.Width()), line))
	}
	q.text.Set(lines...)
	return widget.Centred(columns, rows, width+frameColumns, len(lines)+frameRows)
}

func (q *Question) buttonLines(width int) []widget.Line {
	var lines []widget.Line
	for i, hint := range q.buttons() {
		button := widget.Line{{Text: "[ " + hint.Does + " ]", Style: q.theme.Accent, Click: func() { q.press(i) }}}
		if i == q.lit {
			button[0].Style = q.theme.Chosen()
		}
		if last := len(lines) - 1; last >= 0 && lines[last].Width()+1+button.Width() <= width {
			lines[last] = widget.Join(lines[last], widget.Space(1), button)
		} else {
			lines = append(lines, button)
		}
	}
	return lines
}

// Hints returns what Enter does, and the key of each answer.
func (q *Question) Hints() []keymap.Hint {
	buttons := q.buttons()
	return append([]keymap.Hint{{Key: "Enter", Does: buttons[q.lit].Does}}, buttons...)
}

// Show has nothing to take from the frame.
func (q *Question) Show(panel.Frame) {}
