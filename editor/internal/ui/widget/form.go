package widget

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/words"
)

// labelGap is how many more blanks than tview's one follow the longest label.
const labelGap = 1

func labelStyle(t *theme.Theme, focused bool) tcell.Style {
	if focused {
		return t.Key()
	}
	return t.Faint
}

// Traits are what a Form knows of each of its items, beyond what tview does.
type Traits struct {
	Help    string // shown while the item has the focus
	Hidden  bool
	Changed func() // if set, it is called after the person has changed the value
}

func (t *Traits) traits() *Traits { return t }

// An Item is a Field, an Area, a Choice, a Stepper or a Display.
type Item interface {
	tview.FormItem
	Value() string
	traits() *Traits
}

// Value returns the text.
func (a *Area) Value() string { return a.GetText() }

// A Form is a Window around a tview.Form, with a note under its items and buttons under
// that. Enter presses the first button.
type Form struct {
	*Window
	// Check, if set, is called after each change. The note shows what it returns, and
	// after an error the first button does nothing.
	Check func() (warning string, err error)

	form    *tview.Form
	width   int // 0 if its owner places it
	items   []Item
	values  []string // of the items, as of the last event
	note    *Display
	submit  func()
	verb    string // of the first button
	failure error  // of the last submission, until the next change
}

// NewForm returns a form of some width, whose note has so many rows. Give it buttons next.
func NewForm(t *theme.Theme, title string, width, noteRows int, items ...Item) *Form {
	f := &Form{Window: NewWindow(t, title, tview.FlexColumn), form: tview.NewForm(), width: width, items: items, note: NewDisplay(t, "", noteRows+1)}
	f.form.SetItemPadding(0).SetButtonsAlign(tview.AlignRight).SetButtonStyle(t.Accent).SetButtonActivatedStyle(t.Chosen())
	f.form.SetFieldTextColor(theme.Ink(t.Text)).SetBackgroundColor(t.Paper()).SetBorderPadding(0, 0, 0, 0)
	f.AddItem(f.form, 0, 1, true)
	f.Place = func(columns, rows int) (int, int, int, int) { return Centred(columns, rows, width, f.Height()) }
	f.values = f.currentValues()
	f.arrange()
	return f
}

// AddButton adds a button. The first is what Enter does, and it waits for Check.
func (f *Form) AddButton(label string, pressed func()) {
	if f.submit == nil {
		submit := pressed
		f.verb = strings.ToLower(label)
		f.submit = func() {
			_, err := f.check()
			if err == nil {
				submit()
			}
		}
		pressed = f.submit
	}
	f.form.AddButton(Escape("[ "+label+" ]"), pressed)
}

// CloseUnlessFailed is for what a button dispatches. After an error the form stays open
// with what was typed, and shows the error.
func (f *Form) CloseUnlessFailed(err error) {
	f.failure = err
	if err == nil {
		f.Close()
	}
}

// Hints returns the keys of the form.
func (f *Form) Hints() []keymap.Hint {
	enter := keymap.Hint{Key: "Enter", Does: f.verb}
	_, multiline := f.focused().(*Area)
	if multiline {
		enter.Key = "Ctrl-S"
	}
	return []keymap.Hint{enter, {Key: "Tab", Does: "next"}, {Key: "Shift-Tab", Does: "back"}, {Key: "Esc", Does: "cancel"}}
}

func (f *Form) focused() Item {
	for _, item := range f.items {
		if item.HasFocus() {
			return item
		}
	}
	return nil
}

func (f *Form) check() (string, error) {
	if f.Check == nil {
		return "", nil
	}
	return f.Check()
}

func (f *Form) currentValues() []string {
	var values []string
	for _, item := range f.items {
		values = append(values, item.Value())
	}
	return values
}

func (f *Form) shown() []Item {
	return slices.DeleteFunc(slices.Clone(f.items), func(item Item) bool { return item.traits().Hidden })
}

// arrange gives tview the items that are not hidden.
func (f *Form) arrange() {
	f.form.Clear(false)
	for _, item := range f.shown() {
		f.form.AddFormItem(item)
	}
	f.form.AddFormItem(f.note)
}

// afterEvent tells the item that has changed, if one has, which may change others.
func (f *Form) afterEvent(setFocus func(tview.Primitive)) {
	values := f.currentValues()
	if f.Closed() || slices.Equal(values, f.values) {
		return
	}
	for i, item := range f.items {
		changed := item.traits().Changed
		if changed != nil && values[i] != f.values[i] {
			changed()
		}
	}
	f.values, f.failure = f.currentValues(), nil
	f.arrange()
	focusedItem, _ := f.form.GetFocusedItemIndex()
	f.form.SetFocus(max(0, focusedItem)).Focus(setFocus)
}

// InputHandler makes Enter apply, and the arrows move among the items.
func (f *Form) InputHandler() KeyHandler {
	return func(event *tcell.EventKey, setFocus func(tview.Primitive)) {
		item := f.focused()
		_, multiline := item.(*Area)
		name := KeyName(event)
		switch {
		case name == "Ctrl-S", name == "Enter" && item != nil && !multiline:
			f.submit()
			return
		case name == "Down" && !usesArrow(item, 1), name == "Right" && item == nil:
			event = KeyNamed("Tab")
		case name == "Up" && !usesArrow(item, -1), name == "Left" && item == nil:
			event = KeyNamed("Shift-Tab")
		}
		f.Window.InputHandler()(event, setFocus)
		f.afterEvent(setFocus)
	}
}

func usesArrow(item Item, rows int) bool {
	switch item := item.(type) {
	case *Area:
		return true
	case *Choice:
		return item.usesArrow(rows)
	}
	return false
}

// PasteHandler pastes into the item that has the focus.
func (f *Form) PasteHandler() func(string, func(tview.Primitive)) {
	return func(text string, setFocus func(tview.Primitive)) {
		f.Window.PasteHandler()(text, setFocus)
		f.afterEvent(setFocus)
	}
}

// MouseHandler passes clicks to the items and the buttons.
func (f *Form) MouseHandler() MouseHandler {
	return func(action tview.MouseAction, event *tcell.EventMouse, setFocus func(tview.Primitive)) (bool, tview.Primitive) {
		consumed, capture := f.Window.MouseHandler()(action, event, setFocus)
		f.afterEvent(setFocus)
		return consumed, capture
	}
}

// Draw shows in the note an error, else a warning, else the help of the focused item.
func (f *Form) Draw(screen tcell.Screen) {
	warning, err := f.check()
	style, text := f.theme.Faint, ""
	item := f.focused()
	switch {
	case err != nil:
		style, text = f.theme.Error, "✗ "+words.Sentence(err.Error())
	case f.failure != nil:
		style, text = f.theme.Error, "✗ "+words.Sentence(f.failure.Error())
	case warning != "":
		style, text = f.theme.Warning, "! "+warning
	case item != nil:
		text = item.traits().Help
	}
	f.form.SetDrawFunc(func(_ tcell.Screen, x, y, width, height int) (int, int, int, int) {
		f.note.Lines = Wrap(style, text, width)
		if f.note.GetFieldHeight() == f.note.rows {
			f.note.Lines = append([]Line{nil}, f.note.Lines...)
		}
		return x, y, width, height
	})
	f.fit()
	f.Window.Draw(screen)
}
