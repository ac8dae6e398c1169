package ui

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/ui/bars/status"
	"vie/editor/internal/ui/bars/tabbar"
	"vie/editor/internal/ui/bars/tourstrip"
	"vie/editor/internal/ui/browser"
	"vie/editor/internal/ui/canvas"
	"vie/editor/internal/ui/drawer/chart"
	"vie/editor/internal/ui/drawer/findings"
	"vie/editor/internal/ui/panel"
	"vie/editor/internal/ui/stats"
	"vie/editor/internal/ui/widget"
	"vie/editor/internal/workspace"
)

// Sizes in columns and rows.
const (
	minWidth, minHeight = 40, 12
	statsFrom           = 56  // narrower than this, the board needs all the room
	wideFrom            = 130 // from here on the library stays beside the board
	statsWidth          = 25
	wideStatsWidth      = 32
	browserWidth        = 46
	statusHeight        = 2
	tabBarHeight        = 1
	border              = 2
)

// The layout is the root of the screen:
//
//	tab bar
//	browser | canvas            | stats
//	        | chart or findings |
//	tour
//	status
//
// Dialogs lie over all but the last two.
type layout struct {
	*tview.Flex
	ui                  *UI
	page, panes, middle *tview.Flex

	tabBar   *tabbar.Bar
	boards   *boards
	canvas   *canvas.Canvas // the only one, or the left
	stats    *stats.Stats
	browser  *browser.Browser
	chart    *chart.Chart
	findings *findings.Findings
	tour     *tourstrip.Strip
	status   *status.Bar
}

func newLayout(u *UI) *layout {
	kit := u.kit
	l := &layout{
		Flex: tview.NewFlex().SetDirection(tview.FlexRow), ui: u,
		page: tview.NewFlex().SetDirection(tview.FlexRow), tabBar: tabbar.New(kit),
		panes: tview.NewFlex(), middle: tview.NewFlex().SetDirection(tview.FlexRow),
		canvas: canvas.New(kit), stats: stats.New(kit), browser: browser.New(kit),
		chart: chart.New(kit), findings: findings.New(kit), tour: tourstrip.New(kit, u.pressOrType), status: status.New(kit, u.press),
	}
	l.boards = newBoards(kit, l.canvas)
	pages := u.dialogs.pages.AddPage("panes", l.page, true, true).SendToBack("panes")
	pages.SetBackgroundColor(kit.Theme.Paper())
	l.AddItem(pages, 0, 1, true).AddItem(l.tour, 0, 0, false).AddItem(l.status, statusHeight, 0, false)
	return l
}

// sizes are the widths of the side panels, and the heights of those over and under the
// canvas. One that does not show has 0.
type sizes struct{ tabBar, browser, stats, chart, findings int }

func (l *layout) screenSize() (width, height int) {
	width, height = l.ui.screen.Size()
	width = max(width, minWidth)
	return width, max(height, minHeight) - statusHeight - l.tourHeight(width)
}

// tourHeight leaves the board at least as many rows as the tour takes.
func (l *layout) tourHeight(width int) int {
	progress := l.ui.workspace.Tour
	if !progress.On {
		return 0
	}
	_, height := l.ui.screen.Size()
	return min(l.tour.Height(progress.Step, width), (max(height, minHeight)-statusHeight)/2)
}

func (l *layout) tooSmall() bool {
	width, height := l.ui.screen.Size()
	return width < minWidth || height < minHeight
}

func (l *layout) measure(panels workspace.Panels, found workspace.Findings) sizes {
	width, height := l.screenSize()
	var s sizes
	if len(l.ui.workspace.Tabs()) > 1 {
		s.tabBar = tabBarHeight
	}
	split := l.ui.workspace.ShowsSplit() // two boards need the room
	if width >= wideFrom && (!panels.LibraryHidden && !split || panels.LibraryFocused) {
		s.browser = browserWidth
	}
	switch {
	case panels.StatsHidden:
	case width >= wideFrom:
		s.stats = wideStatsWidth
	case width >= statsFrom && !split:
		s.stats = statsWidth
	}
	if panels.Chart.Open {
		s.chart = min(max(6, height/2), 18, height-border-1)
	} else if found.Open {
		s.findings = min(l.findings.Height(found, width-s.browser-s.stats), height/2)
	}
	return s
}

// viewSize returns the characters that show the board. A long message, or the library on a
// narrow screen, covers some for a while, and does not change that.
func (l *layout) viewSize() (columns, rows int) {
	width, height := l.screenSize()
	s := l.measure(l.ui.workspace.Shown())
	width, height = width-s.browser-s.stats, height-s.tabBar-s.chart-s.findings
	if l.ui.workspace.ShowsSplit() {
		width, height = width/2, height-captionHeight
	}
	return width - border, max(1, height-border)
}

// arrange gives the frame to each panel that shows, and puts it in its place.
func (l *layout) arrange(frame panel.Frame) {
	s := l.measure(frame.Panels, frame.Findings)
	add := func(to *tview.Flex, p panel.Panel, size int) {
		if size > 0 {
			p.Show(frame)
			to.AddItem(p, size, 0, false)
		}
	}
	width, _ := l.screenSize()
	add(l.page.Clear(), l.tabBar, s.tabBar)
	l.page.AddItem(l.panes.Clear(), 0, 1, false)
	l.tour.Show(frame)
	l.ResizeItem(l.tour, l.tourHeight(width), 0)
	l.status.Show(frame)
	l.ResizeItem(l.status, l.status.Height(width), 0)
	for _, dialog := range l.ui.dialogs.open {
		dialog.Show(frame)
	}
	if frame.Panels.LibraryFocused && s.browser == 0 {
		add(l.panes, l.browser, width)
		return
	}
	l.boards.arrange(frame, width-s.browser-s.stats)
	l.middle.Clear().AddItem(l.boards, 0, 1, false)
	add(l.middle, l.chart, s.chart)
	add(l.middle, l.findings, s.findings)
	add(l.panes, l.browser, s.browser)
	l.panes.AddItem(l.middle, 0, 1, false)
	add(l.panes, l.stats, s.stats)
}

// Draw draws one frame.
func (l *layout) Draw(screen tcell.Screen) {
	screen.HideCursor()
	width, height := screen.Size()
	if l.tooSmall() {
		message := fmt.Sprintf("The window is too small. vie needs %dx%d. Your board is safe.", minWidth, minHeight)
		text := widget.NewText(l.ui.kit.Theme)
		text.Set(widget.Wrap(l.ui.kit.Theme.Text, message, width)...)
		text.SetRect(0, 0, width, height)
		text.Draw(screen)
		return
	}
	w := l.ui.workspace
	if l.measure(w.Panels, w.Tab().Findings).browser > 0 {
		w.Catalogue.Load()
	}
	l.arrange(l.ui.frame())
	l.SetRect(0, 0, width, height)
	l.Flex.Draw(screen)
}

// MouseHandler passes the mouse's events down the layout, in turn with the keys.
func (l *layout) MouseHandler() widget.MouseHandler {
	return func(kind tview.MouseAction, event *tcell.EventMouse, _ func(tview.Primitive)) (bool, tview.Primitive) {
		return l.ui.takeMouse(l.Flex.MouseHandler(), kind, event)
	}
}

// arrowNames are the keys that the tour writes as arrows.
var arrowNames = map[string]string{"←": "Left", "→": "Right", "↑": "Up", "↓": "Down"}

// pressOrType acts as if a key had been pressed, or a word typed, that the tour names.
func (u *UI) pressOrType(text string) {
	text = cmp.Or(arrowNames[text], text)
	if widget.KeyNamed(text) == nil && !strings.ContainsAny(text, ": ") {
		text = strings.Join(strings.Split(text, ""), " ")
	}
	u.press(text)
}
