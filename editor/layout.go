package editor

import (
	"fmt"

	"github.com/rivo/tview"

	"vie/editor/internal/theme"
	"vie/editor/internal/widget"
)

// Sizes in columns and rows.
const (
	minWidth, minHeight = 40, 12
	statsFrom           = 56  // narrower than this, the board needs all the room
	browserFrom         = 130 // from here on the browser is always there
	statsWidth          = 25
	wideStatsWidth      = 32
	browserWidth        = 40
	statusHeight        = 2
)

// The layout places the panels: browser, canvas over chart or findings, and stats,
// with a dialog over them and the status bar below.
type layout struct {
	e             *editor
	root          *tview.Flex
	pages         *tview.Pages
	panes, middle *tview.Flex
	stats         *statsPanel
	shown         widget.Dialog

	tiny    bool
	repaint bool
}

func newLayout(e *editor) *layout {
	l := &layout{e: e, stats: newStatsPanel(e), middle: tview.NewFlex().SetDirection(tview.FlexRow), panes: tview.NewFlex()}
	l.pages = tview.NewPages().AddPage("panes", l.panes, true, true)
	l.root = tview.NewFlex().SetDirection(tview.FlexRow).AddItem(l.pages, 0, 1, false).AddItem(e.status, statusHeight, 0, false)
	return l
}

// arrange decides which panels show, and tells the canvas its size. Keys need that
// before any frame is drawn.
func (l *layout) arrange() {
	e := l.e
	width, height := e.Screen.Size()
	l.tiny = width < minWidth || height < minHeight
	width, height = max(width, minWidth), max(height, minHeight)-statusHeight

	browser, stats := 0, 0
	switch {
	case width >= browserFrom:
		browser, stats = browserWidth, wideStatsWidth
	case e.browser.focused:
		browser = min(width-4, max(browserWidth, width*3/4))
	case width >= statsFrom:
		stats = statsWidth
	}
	chart, findings := 0, 0
	if e.chart.open {
		chart = max(6, min(height*9/20, 16))
	} else if e.findings.open {
		findings = min(e.findings.height(width-browser-stats), height/2)
	}
	add := func(to *tview.Flex, panel tview.Primitive, size int) {
		if panel.SetRect(0, 0, 0, 0); size > 0 {
			to.AddItem(panel, size, 0, false)
		}
	}
	l.middle.Clear().AddItem(e.canvas, 0, 1, false)
	add(l.middle, e.chart, chart)
	add(l.middle, e.findings, findings)
	l.panes.Clear()
	add(l.panes, e.browser, browser)
	l.panes.AddItem(l.middle, 0, 1, false)
	add(l.panes, l.stats, stats)

	// The mouse needs these places between frames; Flex gives them only as it draws.
	e.browser.SetRect(0, 0, browser, height)
	e.canvas.SetRect(browser, 0, width-browser-stats, height-chart-findings)
	e.chart.SetRect(browser, height-chart, width-browser-stats, chart)
	e.canvas.port.Columns, e.canvas.port.Rows = width-browser-stats-2, height-chart-findings-2
}

func (l *layout) draw() {
	e, screen := l.e, l.e.Screen
	screen.Clear()
	screen.Fill(' ', e.theme.Text)
	screen.HideCursor()
	l.arrange()
	width, height := screen.Size()
	if l.tiny {
		message := fmt.Sprintf("The window is too small. vie needs %dx%d. Your board is safe.", minWidth, minHeight)
		widget.Area{Screen: screen, Width: width, Height: height}.Paragraph(0, message, e.theme.Text)
	} else {
		l.showDialog()
		l.pages.SetBackgroundColor(e.theme.Paper())
		l.root.SetRect(0, 0, width, height)
		l.root.Draw(screen)
	}
	if l.repaint {
		l.repaint = false
		screen.Sync()
	} else {
		screen.Show()
	}
}

func (l *layout) showDialog() {
	if l.shown == l.e.dialog {
		return
	}
	if l.shown = l.e.dialog; l.shown == nil {
		l.pages.RemovePage("dialog")
	} else {
		l.pages.AddPage("dialog", l.shown, true, true)
	}
}

func (e *editor) setTheme(name string) error {
	colours, err := theme.Named(name)
	if err == nil {
		*e.theme = colours
		e.status.say("The theme is %s; theme = %q in the config file keeps it", colours.Name, colours.Name)
	}
	return err
}
