package widget

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/theme"
	"vie/editor/internal/words"
)

// maxPastedText keeps a pattern that is pasted into a field by mistake from filling it.
const maxPastedText = 16 << 10

// An Input is text being typed, on one line or on several.
type Input struct {
	area      *tview.TextArea
	multiline bool
}

// NewInput returns an Input with the cursor after one line, or before several.
func NewInput(text string, multiline bool) *Input {
	in := &Input{tview.NewTextArea().SetWrap(multiline), multiline}
	in.SetText(text)
	return in
}

// Text returns what has been typed.
func (in *Input) Text() string { return in.area.GetText() }

// SetText replaces the text.
func (in *Input) SetText(text string) { in.area.SetText(text, !in.multiline) }

// Key edits the text.
func (in *Input) Key(event *tcell.EventKey) {
	switch key := event.Key(); {
	case key == tcell.KeyTab, key == tcell.KeyEnter && !in.multiline:
	case key == tcell.KeyCtrlU && !in.multiline:
		in.SetText("")
	default:
		in.area.InputHandler()(event, func(tview.Primitive) {})
	}
}

// Paste inserts text.
func (in *Input) Paste(text string) {
	lines := strings.Split(strings.ToValidUTF8(strings.TrimSpace(text[:min(len(text), maxPastedText)]), ""), "\n")
	for i, line := range lines {
		lines[i] = words.Printable(line)
	}
	separator := " "
	if in.multiline {
		separator = "\n"
	}
	in.area.PasteHandler()(strings.Join(lines, separator), func(tview.Primitive) {})
}

// Draw draws the text, and the terminal's cursor if it has the focus.
func (in *Input) Draw(a Area, t *theme.Theme, style tcell.Style, focused bool) {
	if in.area.Blur(); focused {
		in.area.Focus(func(tview.Primitive) {})
	}
	in.area.SetTextStyle(style).SetSelectedStyle(style.Reverse(true)).SetBackgroundColor(t.Paper())
	in.area.SetRect(a.X, a.Y, a.Width, a.Height)
	if !in.multiline {
		// tview scrolls only as it edits, which it may have done before it had a size.
		_, _, _, column := in.area.GetCursor()
		_, offset := in.area.GetOffset()
		in.area.SetOffset(0, max(0, min(offset, column, Width(in.Text())-a.Width+1), column-a.Width+1))
	}
	in.area.Draw(a.Screen)
}

// CommonPrefix returns what all the texts begin with.
func CommonPrefix(texts []string) string {
	prefix := []rune(texts[0])
	for _, text := range texts {
		for !strings.HasPrefix(text, string(prefix)) && len(prefix) > 0 {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return string(prefix)
}
