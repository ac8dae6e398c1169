package widget

import (
	"unicode"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/theme"
)

// An Answer is one way out of a Question.
type Answer struct {
	Key  rune
	Does string
	Do   func()
}

// A Question waits for one letter, or Esc. Enter is no answer, so that a key pressed
// twice decides nothing.
type Question struct {
	Base
	theme       *theme.Theme
	title, text string
	answers     []Answer
}

// NewQuestion returns an open Question.
func NewQuestion(t *theme.Theme, title, text string, answers ...Answer) *Question {
	return &Question{NewBase(), t, title, text, answers}
}

// Hints returns the answers.
func (q *Question) Hints() []Hint {
	var hints []Hint
	for _, a := range q.answers {
		hints = append(hints, Hint{string(a.Key), a.Does})
	}
	return append(hints, Hint{"Esc", "cancel"})
}

// Key takes an answer.
func (q *Question) Key(event *tcell.EventKey) {
	if event.Key() == tcell.KeyEscape {
		q.Close()
	}
	for _, a := range q.answers {
		if event.Key() == tcell.KeyRune && unicode.ToLower(event.Rune()) == a.Key {
			q.Close()
			a.Do()
		}
	}
}

// Draw draws the question.
func (q *Question) Draw(screen tcell.Screen) {
	all := Of(screen, q)
	width := min(58, all.Width-4)
	in := all.Window(q.theme, q.title, width, len(Wrap(q.text, width))+2)
	in.Paragraph(0, q.text, q.theme.Text)
	in.Hints(in.Height-1, q.theme, q.Hints())
}

// Hints draws as many hints as fit on one row. The last always shows.
func (a Area) Hints(y int, t *theme.Theme, hints []Hint) {
	width := func(h Hint) int { return Width(h.Key) + 1 + Width(h.Does) + 2 }
	x := 0
	for i, h := range hints {
		if last := len(hints) - 1; i == last || x+width(h)+width(hints[last])-2 <= a.Width {
			x = a.Print(a.Print(x, y, h.Key, t.Accent.Bold(true))+1, y, h.Does, t.Faint) + 2
		}
	}
}
