// Package dialog holds the small dialogs: questions, lists to choose from, the settings of
// the random fill, and what is written about a board. It knows no other panel.
package dialog

import (
	"fmt"
	"unicode"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/ui/widget"
)

// A Question is a tview.Modal that waits for the key or the button of an answer.
type Question struct {
	*tview.Modal
	theme    *theme.Theme
	answers  []action.Answer
	answered func(index int)

	columns, rows int // of the layout
	// No button is lit, and Enter does nothing, until the person moves to one. So a key
	// that is pressed twice decides nothing.
	moved  bool
	closed bool
}

// NewQuestion returns an open question. It calls answered once, with -1 if it is closed.
func NewQuestion(kit panel.Kit, question action.Question, answered func(index int)) *Question {
	t := kit.Theme
	q := &Question{Modal: tview.NewModal(), theme: t, answers: question.Answers, answered: answered}
	var labels []string
	for _, hint := range q.Hints() {
		labels = append(labels, widget.Escape(fmt.Sprintf("[ %s ]", hint.Does)))
	}
	q.SetText(widget.Escape(question.Text)).SetTextColor(theme.Ink(t.Text)).SetBackgroundColor(t.Paper()).AddButtons(labels)
	q.SetButtonStyle(t.Accent).SetButtonActivatedStyle(t.Accent).SetDoneFunc(func(index int, _ string) { q.answer(index) })
	q.Box.SetBackgroundColor(t.Paper())
	widget.Frame(q.Box, t, question.Title, true)
	q.SetInputCapture(q.takeKey)
	return q
}

func (q *Question) answer(index int) {
	if q.closed {
		return
	}
	if index >= len(q.answers) {
		index = -1
	}
	q.closed = true
	q.answered(index)
}

func (q *Question) takeKey(event *tcell.EventKey) *tcell.EventKey {
	for i, answer := range q.answers {
		if widget.KeyName(event) == string(event.Rune()) && unicode.ToLower(event.Rune()) == answer.Key {
			q.answer(i)
			return nil
		}
	}
	switch event.Key() {
	case tcell.KeyTab, tcell.KeyBacktab, tcell.KeyLeft, tcell.KeyRight, tcell.KeyUp, tcell.KeyDown:
		if !q.moved {
			q.moved = true
			q.SetButtonActivatedStyle(q.theme.Chosen())
			return nil
		}
	case tcell.KeyEnter:
		if !q.moved {
			return nil
		}
	default:
	}
	return event
}

// Hints returns the answers.
func (q *Question) Hints() []keymap.Hint {
	var hints []keymap.Hint
	for _, answer := range q.answers {
		hints = append(hints, keymap.Hint{Key: string(answer.Key), Does: answer.Does})
	}
	return append(hints, keymap.Hint{Key: "Esc", Does: "Cancel"})
}

// Close backs out of the question.
func (q *Question) Close() { q.answer(-1) }

// Closed reports whether the question has ended.
func (q *Question) Closed() bool { return q.closed }

// Show has nothing to take from the frame.
func (q *Question) Show(panel.Frame) {}

// SetRect takes the size of the whole layout. The Modal places itself.
func (q *Question) SetRect(_, _, columns, rows int) { q.columns, q.rows = columns, rows }

// Draw dims the layout, and draws the question over it.
func (q *Question) Draw(screen tcell.Screen) {
	widget.Dim(screen, q.theme, q.columns, q.rows)
	q.Modal.Draw(screen)
}

// MouseHandler keeps every event from the layout beneath.
func (q *Question) MouseHandler() widget.MouseHandler {
	return func(kind tview.MouseAction, event *tcell.EventMouse, setFocus func(tview.Primitive)) (bool, tview.Primitive) {
		q.Modal.MouseHandler()(kind, event, setFocus)
		return true, nil
	}
}
