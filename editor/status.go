package editor

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/widget"
	"vie/editor/internal/words"
)

// maxStatusRows is how far a long message may reach up over the layout.
const maxStatusRows = 5

// The statusBar is the last two rows: the answer to the last action, and the keys
// that work now.
type statusBar struct {
	*tview.Box
	e        *editor
	message  string
	tone     tone
	arriving bool // whether the message is to be the generation that a move in time reaches
	whole    bool // whether a long message is shown in full, as it is until the next key
}

type tone uint8

const (
	plainTone tone = iota
	warningTone
	errorTone
)

func newStatusBar(e *editor) *statusBar { return &statusBar{Box: tview.NewBox(), e: e} }

func (s *statusBar) set(t tone, message string) {
	s.message, s.tone, s.whole, s.arriving = message, t, true, false
}

func (s *statusBar) refresh() {
	if shot := s.e.shot; s.arriving && !shot.Travelling {
		s.say("At generation %s", words.Int(shot.World.Generation))
	}
}

func (s *statusBar) say(format string, values ...any) {
	s.set(plainTone, fmt.Sprintf(format, values...))
}

func (s *statusBar) warn(format string, values ...any) {
	s.set(warningTone, "! "+fmt.Sprintf(format, values...))
}

// fail shows an error, if there is one.
func (s *statusBar) fail(err error) {
	if err != nil {
		s.set(errorTone, "✗ "+words.Sentence(err.Error()))
	}
}

// report says what was done, with any warnings after it.
func (s *statusBar) report(done string, warnings []string) {
	if len(warnings) == 0 {
		s.say("%s", done)
		return
	}
	for _, warning := range warnings {
		done += ". " + words.Sentence(strings.TrimSuffix(warning, "."))
	}
	s.warn("%s", done)
}

func (s *statusBar) shrink() { s.whole = false }

// progress describes the work that the person is waiting for, if there is any.
func (s *statusBar) progress() string {
	if t := s.e.jobs.current; t != nil && t.shown {
		if detail := t.progress.Load(); detail != nil {
			return t.label + ": " + *detail
		}
		return t.label
	}
	if shot := s.e.shot; shot.Travelling {
		return fmt.Sprintf("Going to generation %s: at %s", words.Int(shot.Target), words.Int(shot.Reached))
	}
	return ""
}

func (s *statusBar) Draw(screen tcell.Screen) {
	e, a := s.e, widget.Of(screen, s).Inset(1, 0)
	a.Hints(1, e.theme, s.hints())
	if _, typing := e.dialog.(*prompt); typing {
		return
	}
	style := [...]tcell.Style{e.theme.Text, e.theme.Warning, e.theme.Error}[s.tone]
	switch lines := widget.Wrap(s.message, a.Width); {
	case e.count > 0:
		a.Print(0, 0, fmt.Sprintf("%d times…", e.count), e.theme.Accent)
	case s.progress() != "":
		a.Print(0, 0, s.progress()+"… Esc cancels", e.theme.Accent)
	case len(lines) > 1 && s.whole && e.dialog == nil:
		rows := min(len(lines), maxStatusRows)
		over := widget.Area{Screen: screen, Y: a.Y + 1 - rows, Width: a.Width + 2, Height: rows}
		over.Fill(' ', e.theme.Text)
		over.Inset(1, 0).Paragraph(0, s.message, style)
	default:
		a.Print(0, 0, s.message, style)
	}
}

func (s *statusBar) hints() []widget.Hint {
	if s.e.dialog != nil {
		return s.e.dialog.Hints()
	}
	hints := s.e.keys.hints(s.e.contexts()[0])
	for i, h := range hints {
		if h.Does == "run" && s.e.shot.Running {
			hints[i].Does = "pause"
		}
	}
	return hints
}
