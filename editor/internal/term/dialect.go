package term

import (
	"strings"

	"github.com/gdamore/tcell/v2/terminfo"
)

const trueColours = 1 << 24

// A dialect is what one terminal can do beyond plain ECMA-48.
type dialect struct {
	colours           int // 0, 8, 16, 256 or trueColours
	ascii             bool
	enterAlt, exitAlt string
	mouse             bool // and bracketed paste, which terminfo does not record
	osc               bool // ignores the commands and modes that it does not know
	gnuScreen         bool // or tmux, which may go by the same name
}

// entries is a private copy of tcell's database. Looking a name up there can
// write to the entry found, which is a race between two clients.
var entries = copyEntries()

func copyEntries() map[string]terminfo.Terminfo {
	copies := make(map[string]terminfo.Terminfo)
	for _, name := range terminfo.TerminfoNames() {
		if entry, err := terminfo.LookupTerminfo(name); err == nil {
			copies[name] = *entry
		}
	}
	return copies
}

// entryFor finds the nearest relative of a name such as screen.xterm-256color.
// A stranger is most likely a new emulator, and those all imitate xterm.
func entryFor(name string) terminfo.Terminfo {
	for family := name; family != ""; family = family[:max(strings.LastIndexAny(family, "-."), 0)] {
		if entry, ok := entries[family]; ok {
			return entry
		}
	}
	switch {
	case name == "dumb", strings.HasPrefix(name, "vt") && !strings.HasPrefix(name, "vte"):
		return entries["vt100"]
	case name == "", name == "unknown":
		return entries["xterm"]
	}
	return entries["xterm-256color"]
}

func dialectOf(p Profile) dialect {
	entry := entryFor(p.Term)
	mouse := entry.Mouse != "" || entry.XTermLike
	return dialect{
		colours:   coloursOf(p, entry),
		ascii:     p.ASCII,
		enterAlt:  entry.EnterCA,
		exitAlt:   entry.ExitCA,
		mouse:     mouse,
		osc:       mouse && entry.Name != "linux",
		gnuScreen: strings.HasPrefix(entry.Name, "screen"),
	}
}

func coloursOf(p Profile, entry terminfo.Terminfo) int {
	named := func(suffix string) bool { return strings.HasSuffix(p.Term, suffix) }
	switch {
	case p.NoColor, entry.Colors == 0, named("-mono"), named("-m"):
		return 0
	case p.TrueColor, entry.TrueColor, named("-direct"), named("-truecolor"):
		return trueColours
	case entry.Colors >= 256, named("-256color"):
		return 256
	case entry.Colors >= 16, named("-16color"):
		return 16
	}
	return 8
}

const (
	plainPen    = "\x1b[m"
	clearScreen = "\x1b[H\x1b[J"
	clearLine   = "\x1b[K"
	hideCursor  = "\x1b[?25l"
	showCursor  = "\x1b[?25h"
	wrapOff     = "\x1b[?7l" // or the last cell would scroll the screen
	wrapOn      = "\x1b[?7h"
	plainArrows = "\x1b[?1l" // ESC [ A survives being split; ESC O A looks like typing
	mouseOn     = "\x1b[?1000h\x1b[?1002h\x1b[?1006h"
	mouseOff    = "\x1b[?1006l\x1b[?1002l\x1b[?1000l"
	pasteOn     = "\x1b[?2004h"
	pasteOff    = "\x1b[?2004l"
	beginUpdate = "\x1b[?2026h"
	endUpdate   = "\x1b[?2026l"
)

func (d dialect) ifMouse(sequence string) string {
	if d.mouse {
		return sequence
	}
	return ""
}

// enterCanvas and leaveCanvas switch between frames and a screen that scrolls.
func (d dialect) enterCanvas() string {
	return d.enterAlt + hideCursor + wrapOff + plainArrows + d.ifMouse(mouseOn)
}

// The screen is cleared for terminals that have no alternate one.
func (d dialect) leaveCanvas() string {
	return d.ifMouse(mouseOff) + plainPen + clearScreen + d.exitAlt + wrapOn + showCursor
}
