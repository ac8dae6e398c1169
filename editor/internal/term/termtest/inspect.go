package termtest

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
)

const (
	modeWrap    = 7
	modeButtons = 1000
	modeDrags   = 1002
	modeMotion  = 1003
	modePaste   = 2004

	patience = 20 * time.Second
)

// Text returns the screen as lines, without trailing spaces or blank lines.
func (t *Terminal) Text() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimRight(t.lines(t.emulator.Height(), t.emulator.CellAt), "\n")
}

// Scrollback returns the lines that have scrolled off the main screen.
func (t *Terminal) Scrollback() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.lines(t.emulator.ScrollbackLen(), t.emulator.ScrollbackCellAt)
}

func (t *Terminal) lines(height int, cellAt func(x, y int) *uv.Cell) string {
	var text strings.Builder
	for y := range height {
		var line strings.Builder
		for x := range t.emulator.Width() {
			c := cellAt(x, y)
			if c != nil {
				line.WriteString(c.Content)
			}
		}
		text.WriteString(strings.TrimRight(line.String(), " "))
		text.WriteByte('\n')
	}
	return text.String()
}

// Cell is one place on the screen. A nil colour is the terminal's own.
type Cell struct {
	Text                          string
	Fg, Bg                        color.Color
	Bold, Dim, Reverse, Underline bool
}

// Cell returns what is shown at column x of row y, counting from 0.
func (t *Terminal) Cell(x, y int) Cell {
	t.mu.Lock()
	defer t.mu.Unlock()
	c := t.emulator.CellAt(x, y)
	if c == nil {
		return Cell{}
	}
	return Cell{
		Text: c.Content, Fg: c.Style.Fg, Bg: c.Style.Bg,
		Bold:      c.Style.Attrs&uv.AttrBold != 0,
		Dim:       c.Style.Attrs&uv.AttrFaint != 0,
		Reverse:   c.Style.Attrs&uv.AttrReverse != 0,
		Underline: c.Style.Underline != uv.UnderlineNone,
	}
}

// Cursor returns where the cursor is, and whether it can be seen.
func (t *Terminal) Cursor() (x, y int, visible bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	at := t.emulator.CursorPosition()
	return at.X, at.Y, !t.emulator.CursorHidden()
}

// Bytes returns how many bytes have arrived.
func (t *Terminal) Bytes() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.raw.Len()
}

// Backlog returns how many bytes are written and still queued on the link.
func (t *Terminal) Backlog() int { return t.output.len() }

// Raw returns every byte that has arrived.
func (t *Terminal) Raw() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.raw.String()
}

// Clipboard returns the text last copied by OSC 52.
func (t *Terminal) Clipboard() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.clipboard
}

// Mouse reports whether the program has taken the mouse.
func (t *Terminal) Mouse() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.modes[modeButtons] || t.modes[modeDrags] || t.modes[modeMotion]
}

// Motion reports whether the program hears of the mouse with no button held.
func (t *Terminal) Motion() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.modes[modeMotion]
}

// Restored reports whether the terminal is as a shell expects it: the main
// screen, a cursor, lines that wrap, and no reports of mouse or paste.
func (t *Terminal) Restored() bool {
	if t.Mouse() {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.emulator.IsAltScreen() && !t.emulator.CursorHidden() && t.modes[modeWrap] && !t.modes[modePaste]
}

// WaitFor waits until the screen shows text, or fails the test.
func (t *Terminal) WaitFor(tb testing.TB, text string) {
	tb.Helper()
	t.WaitUntil(tb, fmt.Sprintf("%q", text), func() bool { return strings.Contains(t.Text(), text) })
}

// WaitUntil waits for a condition, or fails the test and prints the screen.
func (t *Terminal) WaitUntil(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatalf("gave up waiting for %s; the screen shows:\n%s", what, t.Text())
		}
	}
}
