package widget

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/theme"
	"vie/editor/internal/words"
)

// A Field is one row of a Form: a choice if it has Choices, and else text.
type Field struct {
	Label    string
	Choices  []string
	Rows     int                   // more than 1 for text of several lines
	Help     string                // shown while the field has the focus
	Empty    string                // shown in place of no text
	Hidden   bool                  // the form passes over it
	Complete func(string) []string // what Tab completes the text to
	Changed  func()                // called when the person has changed it

	input *Input
	fresh bool // whether typing replaces the text
	area  Area
}

// NewField returns a field that holds a value.
func NewField(f Field, value string) *Field {
	f.input = NewInput(value, f.Rows > 1)
	return &f
}

// Value returns the field's text or choice.
func (f *Field) Value() string { return strings.TrimSpace(f.input.Text()) }

// Set replaces the value.
func (f *Field) Set(value string) { f.input.SetText(value) }

func (f *Field) choose(by int) {
	at := slices.Index(f.Choices, f.Value())
	f.Set(f.Choices[(max(at, -max(by, 0))+by+len(f.Choices))%len(f.Choices)])
}

// chooseByLetter moves to the next choice that starts with the letter.
func (f *Field) chooseByLetter(letter rune) {
	at := slices.Index(f.Choices, f.Value())
	for i := range f.Choices {
		if choice := f.Choices[(at+1+i)%len(f.Choices)]; strings.HasPrefix(strings.ToLower(choice), strings.ToLower(string(letter))) {
			f.Set(choice)
			return
		}
	}
}

// A Form is a dialog of fields that is checked as it is typed in. It changes
// nothing until Enter.
type Form struct {
	Base
	theme  *theme.Theme
	title  string
	fields []*Field
	focus  int

	// Check returns a warning about the values, or why they cannot be used.
	Check func() (warning string, err error)
	// Submit uses values that have passed Check. An error keeps the form open.
	Submit func() error

	warning string
	err     error
}

// NewForm returns an open Form.
func NewForm(t *theme.Theme, title string, fields ...*Field) *Form {
	fields[0].fresh = true
	return &Form{Base: NewBase(), theme: t, title: title, fields: fields}
}

// Hints returns the keys for the field that has the focus.
func (f *Form) Hints() []Hint {
	switch field := f.fields[f.focus]; {
	case field.Rows > 1:
		return []Hint{{"Tab", "next field"}, {"Enter", "new line"}, {"Ctrl-S", "apply"}, {"Esc", "cancel"}}
	case field.Choices != nil:
		return []Hint{{"←→", "choose"}, {"↑↓ Tab", "field"}, {"Enter", "apply"}, {"Esc", "cancel"}}
	case field.Complete != nil:
		return []Hint{{"Tab", "complete"}, {"↑↓", "field"}, {"Enter", "apply"}, {"Esc", "cancel"}}
	}
	return []Hint{{"type", "to replace"}, {"↑↓ Tab", "field"}, {"Enter", "apply"}, {"Esc", "cancel"}}
}

func (f *Form) move(by int) {
	for f.focus = (f.focus + by + len(f.fields)) % len(f.fields); f.fields[f.focus].Hidden; {
		f.focus = (f.focus + by + len(f.fields)) % len(f.fields)
	}
	f.fields[f.focus].fresh = f.fields[f.focus].Rows <= 1
}

// Key moves, edits, submits or cancels.
func (f *Form) Key(event *tcell.EventKey) {
	field, name := f.fields[f.focus], KeyName(event)
	switch {
	case name == "Esc":
		f.Close()
	case name == "Ctrl-S", name == "Enter" && field.Rows <= 1:
		f.submit()
	case name == "Tab" && f.complete(field):
	case name == "Tab", name == "Down" && field.Rows <= 1:
		f.move(1)
	case name == "Shift-Tab", name == "Up" && field.Rows <= 1:
		f.move(-1)
	case field.Choices == nil:
		f.edit(field, event.Key() == tcell.KeyRune, func() { field.input.Key(event) })
	case name == "Left":
		f.edit(field, false, func() { field.choose(-1) })
	case name == "Right", name == "Space":
		f.edit(field, false, func() { field.choose(1) })
	case event.Key() == tcell.KeyRune:
		f.edit(field, false, func() { field.chooseByLetter(event.Rune()) })
	}
}

func (f *Form) complete(field *Field) bool {
	if field.Complete == nil {
		return false
	}
	matches := field.Complete(field.Value())
	if len(matches) == 0 || CommonPrefix(matches) == field.Value() {
		return false
	}
	f.edit(field, false, func() { field.Set(CommonPrefix(matches)) })
	return true
}

func (f *Form) edit(field *Field, replaces bool, change func()) {
	if replaces && field.fresh {
		field.Set("")
	}
	field.fresh = false
	if change(); field.Changed != nil {
		field.Changed()
	}
	f.check()
}

func (f *Form) check() {
	if f.warning, f.err = "", nil; f.Check != nil {
		f.warning, f.err = f.Check()
	}
}

func (f *Form) submit() {
	if f.check(); f.err == nil {
		f.err = f.Submit()
	}
	if f.err == nil {
		f.Close()
	}
}

// Paste types text into the field that has the focus.
func (f *Form) Paste(text string) {
	if field := f.fields[f.focus]; field.Choices == nil {
		f.edit(field, true, func() { field.input.Paste(text) })
	}
}

// Mouse gives a field the focus, and turns a choice.
func (f *Form) Mouse(event *tcell.EventMouse) {
	x, y := event.Position()
	for i, field := range f.fields {
		if event.Buttons() != tcell.ButtonPrimary || field.Hidden || !field.area.Holds(x, y) {
			continue
		}
		if f.focus = i; field.Choices != nil {
			f.edit(field, false, func() { field.choose(max(-1, min(1, 2*(x-field.area.X)-3))) })
		}
	}
}

// Draw draws the fields, and under them the verdict or the help.
func (f *Form) Draw(screen tcell.Screen) {
	const labelWidth, noteRows = 14, 3
	rows := 0
	for _, field := range f.fields {
		if !field.Hidden {
			rows += max(1, field.Rows)
		}
	}
	in := Of(screen, f).Window(f.theme, f.title, 58, rows+1+noteRows)
	y := 0
	for i, field := range f.fields {
		if field.Hidden {
			continue
		}
		if i == f.focus {
			in.Print(0, y, "› "+field.Label, f.theme.Accent.Bold(true))
		} else {
			in.Print(2, y, field.Label, f.theme.Text)
		}
		field.area = in.Part(labelWidth+2, y, in.Width, max(1, field.Rows))
		field.draw(f.theme, i == f.focus)
		y += max(1, field.Rows)
	}
	switch {
	case f.err != nil:
		in.Paragraph(y+1, "✗ "+words.Sentence(f.err.Error()), f.theme.Error)
	case f.warning != "":
		in.Paragraph(y+1, "! "+f.warning, f.theme.Warning)
	default:
		in.Paragraph(y+1, f.fields[f.focus].Help, f.theme.Faint)
	}
}

func (f *Field) draw(t *theme.Theme, focused bool) {
	switch {
	case f.area.Width == 0 || f.area.Height == 0:
	case f.Choices != nil:
		f.area.Print(0, 0, "‹ "+f.Value()+" ›", t.Text.Reverse(focused))
	default:
		f.input.Draw(f.area, t, t.Text.Reverse(focused && f.fresh), focused)
		if f.input.Text() == "" {
			f.area.Print(0, 0, f.Empty, t.Faint)
		}
	}
}
