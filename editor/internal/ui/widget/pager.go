package widget

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/theme"
)

// A Pager is a full-screen Window with a search field over long text. Letters go to the
// field, and the arrows and the wheel scroll.
type Pager struct {
	*Window
	Search *Field
	// Top is the first line in view.
	Top int
	// Found, if set, is shown at the right of the search field.
	Found string

	page    *Text
	labels  *Labels
	compose func(query string, columns int) []Line
	lines   []Line
	query   string // that the lines were composed for
	columns int
}

// NewPager returns a pager. Its lines are composed anew for each query and each width.
func NewPager(t *theme.Theme, title string, compose func(query string, columns int) []Line) *Pager {
	p := &Pager{Window: NewWindow(t, title, tview.FlexRow), Search: NewField(t, "Search ", ""), page: NewText(t), labels: NewLabels(t), compose: compose}
	p.Search.SetPlaceholder("type to search")
	p.AddItem(p.Search, 2, 0, true).AddItem(p.page, 0, 1, false)
	p.SetInputCapture(p.takeKey)
	p.SetMouseCapture(func(action tview.MouseAction, event *tcell.EventMouse) (tview.MouseAction, *tcell.EventMouse) {
		p.Top += 3 * Wheel(action)
		return action, event
	})
	p.page.SetDrawFunc(p.fillPage)
	return p
}

func (p *Pager) takeKey(event *tcell.EventKey) *tcell.EventKey {
	_, _, _, rows := p.page.GetRect()
	name := KeyName(event)
	switch {
	case name == "Up":
		p.Top--
	case name == "Down":
		p.Top++
	case name == "PgUp":
		p.Top -= rows - 1
	case name == "PgDn", name == "Space" && p.Search.GetText() == "":
		p.Top += rows - 1
	case name == "Home":
		p.Top = 0
	case name == "End":
		p.Top = len(p.lines)
	default:
		return event
	}
	return nil
}

// fillPage gives the TextView only the lines in view, so that a text of any length is quick.
func (p *Pager) fillPage(_ tcell.Screen, x, y, width, height int) (int, int, int, int) {
	if p.query != p.Search.Value() {
		p.Top = 0
	}
	if p.query != p.Search.Value() || p.columns != width {
		p.query, p.columns = p.Search.Value(), width
		p.lines = p.compose(p.query, width)
	}
	p.Top = max(0, min(p.Top, len(p.lines)-height))
	p.page.Set(p.lines[p.Top:min(len(p.lines), p.Top+height)]...)
	return x, y, width, height
}

// Draw adds the scrollbar, and what the search found.
func (p *Pager) Draw(screen tcell.Screen) {
	p.Window.Draw(screen)
	x, y, width, height := p.page.GetRect()
	Scrollbar(screen, p.theme, x+width+1, y, height, p.Top, len(p.lines))
	if p.Found != "" {
		p.labels.Draw(screen, p.Box, TopRight, Styled(p.theme.Text, " "+p.Found+" "))
	}
}
