package widget

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/theme"
	"vie/editor/internal/words"
)

// A Field is an InputField for one line.
type Field struct {
	*tview.InputField
	Traits
	// Complete, if set, returns the texts that begin with a prefix. Tab uses it.
	Complete func(prefix string) []string

	theme *theme.Theme
	// proposed is set while the text is one that the person has not touched.
	// Typing replaces it.
	proposed bool
}

// NewField returns a field that proposes a text.
func NewField(t *theme.Theme, label, text string) *Field {
	f := &Field{InputField: tview.NewInputField().SetLabel(label), theme: t}
	f.SetBackgroundColor(t.Paper())
	f.InputField.SetFormAttributes(0, 0, t.Paper(), theme.Ink(t.Text), t.Paper()) // the only way to its label's background
	f.SetPlaceholderStyle(t.Faint)
	f.Propose(text)
	return f
}

// Propose replaces the text with one that typing will replace in its turn.
func (f *Field) Propose(text string) {
	f.Set(text)
	f.proposed = true
}

// Set replaces the text with one that typing adds to.
func (f *Field) Set(text string) {
	f.SetText(words.Printable(text))
	f.proposed = false
}

// Value returns the text without spaces around it.
func (f *Field) Value() string { return strings.TrimSpace(f.GetText()) }

// SetFormAttributes takes only the label's width from the form, whose styles are colours alone.
func (f *Field) SetFormAttributes(labelWidth int, _, _, _, _ tcell.Color) tview.FormItem {
	f.SetLabelWidth(labelWidth + labelGap)
	f.SetFieldStyle(f.theme.Text.Underline(true))
	f.SetPlaceholderStyle(f.theme.Faint.Underline(true))
	return f
}

// Draw shows which field has the focus.
func (f *Field) Draw(screen tcell.Screen) {
	f.SetLabelStyle(labelStyle(f.theme, f.HasFocus()))
	f.InputField.Draw(screen)
}

// InputHandler adds completion, and the keys for words.
func (f *Field) InputHandler() KeyHandler {
	return func(event *tcell.EventKey, setFocus func(tview.Primitive)) {
		name := KeyName(event)
		switch {
		case name == "Tab" && f.complete():
			return
		case f.proposed && event.Key() == tcell.KeyRune && event.Modifiers()&tcell.ModAlt == 0:
			f.Set("")
		}
		f.proposed = f.proposed && (event.Key() == tcell.KeyTab || event.Key() == tcell.KeyBacktab)
		withWordKeys(f.InputField.InputHandler())(event, setFocus)
	}
}

// complete lengthens what has been typed, and reports whether it could.
func (f *Field) complete() bool {
	if f.Complete == nil || f.proposed || f.GetText() == "" {
		return false
	}
	longer := CommonPrefix(f.Complete(f.GetText()))
	if len(longer) <= len(f.GetText()) {
		return false
	}
	f.Set(longer)
	return true
}

// PasteHandler takes a paste as one line.
func (f *Field) PasteHandler() func(string, func(tview.Primitive)) {
	return func(text string, setFocus func(tview.Primitive)) {
		if f.proposed {
			f.Set("")
		}
		f.InputField.PasteHandler()(words.Printable(strings.Trim(text, "\n")), setFocus)
	}
}

// MouseHandler keeps the text when a click puts the cursor in it.
func (f *Field) MouseHandler() MouseHandler {
	return func(action tview.MouseAction, event *tcell.EventMouse, setFocus func(tview.Primitive)) (bool, tview.Primitive) {
		consumed, capture := f.InputField.MouseHandler()(action, event, setFocus)
		if consumed && action == tview.MouseLeftDown {
			f.proposed = false
		}
		return consumed, capture
	}
}

// CommonPrefix returns the longest text that each of some begins with.
func CommonPrefix(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	prefix := []rune(texts[0])
	for _, text := range texts {
		for !strings.HasPrefix(text, string(prefix)) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return string(prefix)
}

// An Area is a TextArea for several lines.
type Area struct {
	*tview.TextArea
	Traits
	theme *theme.Theme
	rows  int // that it would like
}

func (a *Area) rowsFor(int) (least, most int) { return min(2, a.rows), a.rows }

func (a *Area) setRows(rows int) { a.SetSize(rows, 0) }

// NewArea returns an area of so many rows.
func NewArea(t *theme.Theme, label, text string, rows int) *Area {
	a := &Area{TextArea: tview.NewTextArea().SetLabel(label).SetSize(rows, 0).SetText(text, false), theme: t, rows: rows}
	a.SetTextStyle(t.Text).SetSelectedStyle(t.Chosen()).SetPlaceholderStyle(t.Faint).SetBackgroundColor(t.Paper())
	return a
}

// SetFormAttributes takes only the label's width from the form.
func (a *Area) SetFormAttributes(labelWidth int, _, _, _, _ tcell.Color) tview.FormItem {
	a.SetLabelWidth(labelWidth + labelGap).SetLabelStyle(labelStyle(a.theme, a.HasFocus()))
	return a
}

// InputHandler adds the keys for words.
func (a *Area) InputHandler() KeyHandler { return withWordKeys(a.TextArea.InputHandler()) }
