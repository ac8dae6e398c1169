package dialog

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/theme"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/words"
	"vie/formats/viewer"
	"vie/sim/board"
)

// A Reader shows long text on the whole screen, and finds words in it.
type Reader struct {
	*widget.Pager
	// Edit, if set, is what Ctrl-E does after closing the reader.
	Edit func()
	// Labels are those that the text holds. Enter on one that was found calls GoTo.
	Labels []viewer.Label
	GoTo   func(board.Point)

	theme   *theme.Theme
	text    []string
	wrapped []widget.Line
	sources []int // for each wrapped line, the line of the text that it is part of
	columns int   // that it was wrapped to
	wanted  *regexp.Regexp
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
	r.columns, r.wrapped, r.sources = columns, nil, nil
	for i, line := range r.text {
		if len(line) <= columns { // most do, and wrapping is slow
			r.wrapped = append(r.wrapped, widget.Styled(r.theme.Text, words.Printable(line)))
		} else {
			r.wrapped = append(r.wrapped, widget.Wrap(r.theme.Text, line, columns)...)
		}
		for len(r.sources) < len(r.wrapped) {
			r.sources = append(r.sources, i)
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
	r.wanted = regexp.MustCompile("(?i)" + regexp.QuoteMeta(words.Printable(query)))
	lines := make([]widget.Line, len(r.wrapped))
	var elsewhere []int // than in labels, which come first
	for i, line := range r.wrapped {
		lines[i] = r.highlight(line[0].Text, r.wanted)
		switch {
		case len(lines[i]) == 1:
		case r.labelOn(i) != nil:
			r.found = append(r.found, i)
		default:
			elsewhere = append(elsewhere, i)
		}
	}
	r.found = append(r.found, elsewhere...)
	r.visit(0)
	return lines
}

// labelOn returns the label of a wrapped line that holds the query, or nil.
func (r *Reader) labelOn(line int) *viewer.Label {
	i, _ := slices.BinarySearchFunc(r.Labels, r.sources[line], func(l viewer.Label, line int) int { return l.Line - line })
	for ; i < len(r.Labels) && r.Labels[i].Line == r.sources[line]; i++ {
		if r.wanted.MatchString(r.Labels[i].Text) {
			return &r.Labels[i]
		}
	}
	return nil
}

// foundLabel returns the label that the search is at, or nil.
func (r *Reader) foundLabel() *viewer.Label {
	if len(r.found) == 0 {
		return nil
	}
	return r.labelOn(r.found[r.current])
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
		case name == "Enter" && r.foundLabel() != nil:
			r.Close()
			r.GoTo(r.foundLabel().At)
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
	if r.foundLabel() != nil {
		hints = append(hints[:2], keymap.Hint{Key: "Enter", Does: "go to the label"}, keymap.Hint{Key: "Tab", Does: "next match"})
	}
	if r.Edit != nil {
		hints = append(hints, keymap.Hint{Key: "Ctrl-E", Does: "edit"})
	}
	return append(hints, keymap.Hint{Key: "Esc", Does: "close"})
}

// Show has nothing to take from the frame.
func (r *Reader) Show(panel.Frame) {}
