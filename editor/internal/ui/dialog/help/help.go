// Package help is the dialog that lists every action with its keys. It can be searched,
// and a click on a line does that action. It knows no other panel.
package help

import (
	"slices"
	"strings"

	"vie/editor/internal/action"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/widget"
)

const introduction = "A cell's neighbours are the eight around it. A live cell with 2 or 3 live neighbours lives on, " +
	"and a dead one with exactly 3 is born. Each action below also works by its name after a colon, or by a click on it here."

// mouse says what the mouse does.
const mouse = "Click or drag to draw, or to erase from a live cell. When zoomed out, a click zooms in and a drag pans. " +
	"Drag with the right button to select, and with the middle button to pan. The wheel zooms. " +
	"A piece follows the pointer, and a click places it. Hints, buttons and the rows of lists can all be clicked."

// firstActions are listed ahead of the rest.
var firstActions = []action.Name{
	builtin.Toggle, builtin.Run, builtin.Step, builtin.Undo, builtin.Library, builtin.Mode, builtin.Export, builtin.QuickSave, builtin.Menu, builtin.Tour, builtin.Quit,
}

// Sizes in columns.
const (
	keysWidth      = 17
	commandWidth   = 19
	leastHelpWidth = 30 // with less, the commands give way
	leastColumn    = 76
	columnGap      = 3
)

// Help is the dialog.
type Help struct {
	*widget.Pager
	kit panel.Kit
}

// New returns the help, narrowed to a query if there is one.
func New(kit panel.Kit, query string) *Help {
	h := &Help{kit: kit}
	h.Pager = widget.NewPager(kit.Theme, "Help", h.compose)
	h.Search.Set(query)
	return h
}

// compose lays the sections out in as many columns as fit, each going to the shortest.
func (h *Help) compose(query string, width int) []widget.Line {
	t, table := h.kit.Theme, h.kit.Keys.Table()
	count := max(1, (width+columnGap)/(leastColumn+columnGap))
	columnWidth := (width+columnGap)/count - columnGap
	var top []widget.Line
	sections := table.Sections
	if query == "" {
		top = append(widget.Wrap(t.Text, introduction, width), nil)
		first := action.Section{Title: "To begin with"}
		for _, name := range firstActions {
			first.Actions = append(first.Actions, table.Named(name))
		}
		sections = append([]action.Section{first}, sections...)
	}
	sections = withPhrase(sections, query)
	columns := make([][]widget.Line, count)
	for _, section := range sections {
		shortest := 0
		for i := range columns {
			if len(columns[i]) < len(columns[shortest]) {
				shortest = i
			}
		}
		columns[shortest] = append(columns[shortest], h.sectionLines(section, query, columnWidth)...)
	}
	lines := append(top, sideBySide(columns, columnWidth+columnGap)...)
	if action.HasWords("the mouse "+mouse, query) {
		lines = append(lines, widget.Styled(t.Text.Bold(true), "The mouse"))
		lines = append(lines, widget.Wrap(t.Text, mouse, width)...)
	}
	if len(lines) == 0 {
		return widget.Wrap(t.Faint, "Nothing in the help has those words.", width)
	}
	return lines
}

// withPhrase keeps the actions that have the words of a query together, if any do. Apart,
// the words of "save as" are in a dozen others.
func withPhrase(sections []action.Section, query string) []action.Section {
	phrase := strings.Fields(strings.ToLower(query))
	if len(phrase) < 2 {
		return sections
	}
	var kept []action.Section
	for _, section := range sections {
		section.Actions = slices.DeleteFunc(slices.Clone(section.Actions), func(a *action.Action) bool {
			return a.Hidden || !strings.Contains(strings.ToLower(a.Help), strings.Join(phrase, " "))
		})
		if len(section.Actions) > 0 {
			kept = append(kept, section)
		}
	}
	if kept == nil {
		return sections
	}
	return kept
}

func sideBySide(columns [][]widget.Line, width int) []widget.Line {
	var lines []widget.Line
	for i, column := range columns {
		for row, line := range column {
			if row == len(lines) {
				lines = append(lines, nil)
			}
			lines[row] = widget.Join(lines[row].Padded(i*width), line)
		}
	}
	return lines
}

// sectionLines returns a heading over the actions that match, or nothing if none does.
func (h *Help) sectionLines(section action.Section, query string, width int) []widget.Line {
	var lines []widget.Line
	for _, a := range section.Actions {
		keys := h.kit.Keys.Keys(a.Name)
		if inMenu := h.kit.Keys.MenuKeys(a.Name); inMenu != "" && keys == nil {
			keys = []string{inMenu}
		}
		if !a.Hidden && action.HasWords(strings.Join(append(keys, section.Title, a.Usage(), a.Help), " "), query) {
			lines = append(lines, h.actionLines(a, keys, width)...)
		}
	}
	if len(lines) == 0 {
		return nil
	}
	heading := []widget.Line{widget.Styled(h.kit.Theme.Text.Bold(true), section.Title)}
	return append(append(heading, lines...), nil)
}

func (h *Help) actionLines(a *action.Action, keys []string, width int) []widget.Line {
	t := h.kit.Theme
	for len(keys) > 1 && len(strings.Join(keys, " or ")) >= keysWidth {
		keys = keys[:len(keys)-1]
	}
	command := a.Usage()
	if len(command) > commandWidth {
		command = ":" + string(a.Name) + " …"
	}
	helpWidth := width - keysWidth - commandWidth - 1
	if helpWidth < leastHelpWidth {
		helpWidth, command = width-keysWidth, ""
	}
	lines := widget.Wrap(t.Text, a.Help, helpWidth)
	left, right := widget.Styled(t.Key(), strings.Join(keys, " or ")), widget.Styled(t.Faint, command)
	for i, line := range lines {
		lines[i] = widget.Join(left.Padded(keysWidth), line.Padded(helpWidth+1), right)
		left, right = nil, nil
		for j := range lines[i] {
			lines[i][j].Click = func() {
				h.Close()
				h.kit.Do(a.Name, nil)
			}
		}
	}
	return lines
}

// Hints returns the help's keys.
func (h *Help) Hints() []keymap.Hint {
	return []keymap.Hint{{Key: "PgDn", Does: "on"}, {Key: "PgUp", Does: "back"}, {Key: "Esc", Does: "close the help"}}
}

// Show has nothing to take from the frame.
func (h *Help) Show(panel.Frame) {}
