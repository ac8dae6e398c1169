package widget

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/theme"
)

// A control is a form item that is drawn as lines of text, the first after its label.
type control struct {
	*Scroller
	Traits
	theme      *theme.Theme
	label      string
	labelWidth int
}

func newControl(t *theme.Theme, label string) control {
	c := control{Scroller: NewScroller(t), theme: t, label: label}
	c.SetSize(1, 0)
	return c
}

// GetLabel returns the label.
func (c *control) GetLabel() string { return c.label }

// SetFormAttributes takes only the label's width from the form.
func (c *control) SetFormAttributes(labelWidth int, _, _, _, _ tcell.Color) tview.FormItem {
	c.indent(labelWidth)
	return c
}

// indent leaves room for the form's longest label.
func (c *control) indent(labelWidth int) {
	if c.label != "" {
		c.labelWidth = labelWidth + labelGap
	}
}

func (c *control) setRows(rows int) { c.SetSize(rows, 0) }

// NoLabel lines an item up with those that have a label. With "" it starts at the edge.
const NoLabel = " "

func (c *control) draw(screen tcell.Screen, lines ...Line) {
	label := Styled(labelStyle(c.theme, c.HasFocus()), c.label)
	for i, line := range lines {
		lines[i] = Join(label.Padded(c.labelWidth), line)
		label = nil
	}
	c.Set(lines...)
	c.ScrollToBeginning()
	c.Draw(screen)
}

// A Choice shows its options side by side, in one row or in several. The arrows, a first
// letter or a click picks one.
type Choice struct {
	control
	// Notes, if set, has a few words to show after each option. It needs one in each row.
	Notes []string

	options    []string
	mostPerRow int
	perRow     int // as many as there is room for
	chosen     int // -1 for none
	top        int // the first row in view
	shown      int // what was chosen at the last drawing
}

// NewChoice returns a choice with so many options in each row.
func NewChoice(t *theme.Theme, label string, options []string, perRow int, chosen string) *Choice {
	c := &Choice{control: newControl(t, label), options: options, mostPerRow: perRow, perRow: perRow}
	c.SetSize(c.rows(), 0)
	c.Choose(chosen)
	c.SetInputCapture(c.takeKey)
	c.SetMouseCapture(c.takeWheel)
	return c
}

func (c *Choice) rows() int { return (len(c.options) + c.perRow - 1) / c.perRow }

// rowsFor puts fewer options in a row if they are too wide. A long choice can scroll.
func (c *Choice) rowsFor(columns int) (least, most int) {
	const leastScrolling = 3
	for c.perRow = c.mostPerRow; c.perRow > 1; c.perRow-- {
		width := c.labelWidth - optionGap
		for _, column := range c.columnWidths() {
			width += column
		}
		if width <= columns {
			break
		}
	}
	c.perRow = (len(c.options) + c.rows() - 1) / c.rows() // so that the last row is not left with one
	return min(leastScrolling, c.rows()), c.rows()
}

func (c *Choice) takeWheel(action tview.MouseAction, event *tcell.EventMouse) (tview.MouseAction, *tcell.EventMouse) {
	if Wheel(action) == 0 || !c.InRect(event.Position()) {
		return action, event
	}
	c.top += Wheel(action)
	return tview.MouseConsumed, nil
}

// Choose picks an option, or none if there is no such option.
func (c *Choice) Choose(option string) { c.chosen = slices.Index(c.options, option) }

// Value returns the chosen option, or "".
func (c *Choice) Value() string {
	if c.chosen < 0 {
		return ""
	}
	return c.options[c.chosen]
}

// usesArrow reports whether Up or Down leads to another option, and not out of the choice.
func (c *Choice) usesArrow(rows int) bool {
	to := max(0, c.chosen) + rows*c.perRow
	return to >= 0 && to < len(c.options)
}

func (c *Choice) takeKey(event *tcell.EventKey) *tcell.EventKey {
	count := len(c.options)
	name := KeyName(event)
	switch name {
	case "Tab", "Shift-Tab":
		return event
	case "Left":
		c.chosen = (max(0, c.chosen) + count - 1) % count
	case "Right", "Space":
		c.chosen = (c.chosen + 1) % count
	case "Up":
		c.chosen = max(0, c.chosen) - c.perRow
	case "Down":
		c.chosen = max(0, c.chosen) + c.perRow
	default:
		c.chooseByLetter(name)
	}
	return nil
}

func (c *Choice) chooseByLetter(letter string) {
	for step := 1; step <= len(c.options); step++ {
		next := (c.chosen + step) % len(c.options)
		if strings.EqualFold(c.options[next][:1], letter) {
			c.chosen = next
			return
		}
	}
}

// optionGap is the blanks after an option.
const optionGap = 2

// columnWidths gives each column the width of its longest option, with its mark and its gap.
func (c *Choice) columnWidths() []int {
	widths := make([]int, c.perRow)
	for i, option := range c.options {
		widths[i%c.perRow] = max(widths[i%c.perRow], widthOf("○ "+option)+optionGap)
	}
	return widths
}

// Draw marks the chosen option.
func (c *Choice) Draw(screen tcell.Screen) {
	x, y, width, _ := c.GetRect()
	widths := c.columnWidths()
	lines := make([]Line, c.rows())
	for i, option := range c.options {
		span := Span{"○ " + option, c.theme.Text, func() { c.chosen = i }}
		if i == c.chosen {
			span.Text, span.Style = "● "+option, c.theme.Key().Reverse(c.HasFocus())
		}
		lines[i/c.perRow] = Join(lines[i/c.perRow], Line{span}.Padded(widths[i%c.perRow]))
		if c.Notes != nil {
			lines[i] = append(lines[i], Span{c.Notes[i], c.theme.Faint, span.Click})
		}
	}
	height := c.GetFieldHeight()
	if c.chosen != c.shown {
		row := max(0, c.chosen) / c.perRow
		c.top, c.shown = max(row-height+1, min(c.top, row)), c.chosen
	}
	c.top = max(0, min(c.top, c.rows()-height))
	c.draw(screen, lines[c.top:c.top+height]...)
	Scrollbar(screen, c.theme, x+width-1, y, height, c.top, c.rows())
}

// A Stepper is a whole number from 0 up, between a minus and a plus. Its digits can be
// typed too.
type Stepper struct {
	control
	Number int
	most   int
	typing bool // whether the last key was a digit, which the next one adds to
}

// NewStepper returns a stepper that goes up to some number.
func NewStepper(t *theme.Theme, label string, number, most int) *Stepper {
	s := &Stepper{control: newControl(t, label), Number: number, most: most}
	s.SetInputCapture(s.takeKey)
	return s
}

// Value returns the number as text.
func (s *Stepper) Value() string { return strconv.Itoa(s.Number) }

func (s *Stepper) add(n int) { s.Number = max(0, min(s.Number+n, s.most)) }

func (s *Stepper) takeKey(event *tcell.EventKey) *tcell.EventKey {
	name := KeyName(event)
	digit, notDigit := strconv.Atoi(name)
	switch {
	case notDigit == nil && s.typing && s.Number*10+digit <= s.most:
		s.Number = s.Number*10 + digit
	case notDigit == nil:
		s.Number = digit
	case name == "Left" || name == "-":
		s.add(-1)
	case name == "Right" || name == "+" || name == "=":
		s.add(1)
	case name == "Backspace":
		s.Number /= 10
	}
	s.typing = notDigit == nil
	if name == "Tab" || name == "Shift-Tab" {
		return event
	}
	return nil
}

// Draw draws the number and its two buttons.
func (s *Stepper) Draw(screen tcell.Screen) {
	s.draw(screen, Line{
		{"[ - ]", s.theme.Key(), func() { s.add(-1) }},
		{Text: " "},
		{Text: " " + s.Value() + " ", Style: s.theme.Text.Bold(true).Reverse(s.HasFocus())},
		{Text: " "},
		{"[ + ]", s.theme.Key(), func() { s.add(1) }},
	})
}
