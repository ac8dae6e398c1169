package dialog

import (
	"fmt"
	"regexp"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
)

// A Reader shows long text on the whole screen, and finds words in it.
type Reader struct {
	*widget.Pager
	// Edit, if set, is what Ctrl-E does after closing the reader.
	Edit func()

	theme   *theme.Theme
	text    []string
	wrapped []widget.Line
	columns int   // that it was wrapped to
	found   []int // the lines that hold the query
	current int   // one of found
}

// NewReader returns a reader of some lines.
func NewReader(kit panel.Kit, title string, text []string) *Reader {
	r := &Reader{theme: kit.Theme, text: text}
	r.Pager = widget.NewPager(kit.Theme, title, r.compose)
	return r
}

func (r *Reader) wrap(columns int) {
	r.columns, r.wrapped = columns, nil
	for _, line := range r.text {
		if len(line) <= columns { // most do, and wrapping is slow
			r.wrapped = append(r.wrapped, widget.Styled(r.theme.Text, words.Printable(line)))
		} else {
			r.wrapped = append(r.wrapped, widget.Wrap(r.theme.Text, line, columns)...)
		}
	}
}

func (r *Reader) compose(query string, columns int) []widget.Line {
	if columns != r.columns {
		r.wrap(columns)
	}
	r.found, r.Found = nil, ""
	if query == "" {
		return r.wrapped
	}
	wanted := regexp.MustCompile("(?i)" + regexp.QuoteMeta(words.Printable(query)))
	lines := make([]widget.Line, len(r.wrapped))
	for i, line := range r.wrapped {
		lines[i] = r.highlight(line[0].Text, wanted)
		if len(lines[i]) > 1 {
			r.found = append(r.found, i)
		}
	}
	r.visit(0)
	return lines
}

func (r *Reader) highlight(text string, wanted *regexp.Regexp) widget.Line {
	var line widget.Line
	from := 0
	for _, match := range wanted.FindAllStringIndex(text, -1) {
		line = widget.Join(line, widget.Styled(r.theme.Text, text[from:match[0]]), widget.Styled(r.theme.Chosen(), text[match[0]:match[1]]))
		from = match[1]
	}
	return widget.Join(line, widget.Styled(r.theme.Text, text[from:]))
}

// visit scrolls to one of the lines that were found. After the last comes the first.
func (r *Reader) visit(index int) {
	const linesAbove = 2
	if len(r.found) == 0 {
		r.Found = "not found"
		return
	}
	r.current = (index + len(r.found)) % len(r.found)
	r.Top = r.found[r.current] - linesAbove
	r.Found = fmt.Sprintf("%d of %d", r.current+1, len(r.found))
}

// InputHandler adds the keys that move among what was found.
func (r *Reader) InputHandler() widget.KeyHandler {
	return func(event *tcell.EventKey, setFocus func(tview.Primitive)) {
		name := widget.KeyName(event)
		switch {
		case (name == "Enter" || name == "Tab") && len(r.found) > 0:
			r.visit(r.current + 1)
		case name == "Shift-Tab" && len(r.found) > 0:
			r.visit(r.current - 1)
		case name == "Ctrl-E" && r.Edit != nil:
			r.Close()
			r.Edit()
		default:
			r.Pager.InputHandler()(event, setFocus)
		}
	}
}

// Hints returns the reader's keys.
func (r *Reader) Hints() []keymap.Hint {
	hints := []keymap.Hint{{Key: "PgDn", Does: "on"}, {Key: "PgUp", Does: "back"}, {Key: "Enter", Does: "next match"}}
	if r.Edit != nil {
		hints = append(hints, keymap.Hint{Key: "Ctrl-E", Does: "edit"})
	}
	return append(hints, keymap.Hint{Key: "Esc", Does: "close"})
}

// Show has nothing to take from the frame.
func (r *Reader) Show(panel.Frame) {}
