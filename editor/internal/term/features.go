package term

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
)

const trueColours = 1 << 24

// features is what one terminal can do beyond plain ECMA-48.
type features struct {
	colours           int            // 0, 8, 16, 256 or trueColours
	unsafeAttrs       tcell.AttrMask // those that may show as something else
	ascii             bool
	enterAlt, exitAlt string
	mouse             bool
	marksPastes       bool // which terminfo does not record
	osc               bool // ignores the commands and modes that it does not know
	maybeXterm        bool
	maybeGNUScreen    bool // tmux often goes by the same name
	mayHavePixels     bool // so that it is worth asking
	keyRecords        bool // a Windows console, which can describe each key in full
}

// entries is a private copy of tcell's database. Looking a name up there can
// write to the entry found, which is a race between two clients.
var entries = copyEntries()

func copyEntries() map[string]terminfo.Terminfo {
	copies := make(map[string]terminfo.Terminfo)
	for _, name := range terminfo.TerminfoNames() {
		entry, err := terminfo.LookupTerminfo(name)
		if err == nil {
			copies[name] = *entry
		}
	}
	return copies
}

// entryFor finds the nearest relative of a name such as screen.xterm-256color.
// An unknown one is most likely a new emulator, and those all imitate xterm.
func entryFor(name string) terminfo.Terminfo {
	for family := name; family != ""; {
		entry, ok := entries[family]
		if ok {
			return entry
		}
		lastPart := max(strings.LastIndexAny(family, "-."), 0)
		family = family[:lastPart]
	}
	switch {
	case name == "dumb", strings.HasPrefix(name, "vt") && !strings.HasPrefix(name, "vte"):
		return entries["vt100"]
	case name == "", name == "unknown":
		return entries["xterm"]
	}
	return entries["xterm-256color"]
}

func featuresOf(p Profile) features {
	entry := entryFor(p.Term)
	mouse := entry.Mouse != "" || entry.XTermLike
	var unsafeAttrs tcell.AttrMask
	if p.GNUScreen {
		unsafeAttrs = tcell.AttrDim // it underlines instead, where the terminal outside cannot dim
	}
	osc := mouse && entry.Name != "linux"
	maybeGNUScreen := p.GNUScreen || strings.HasPrefix(entry.Name, "screen")
	return features{
		unsafeAttrs: unsafeAttrs,
		colours:     coloursOf(p, entry),
		ascii:       p.ASCII,
		enterAlt:    entry.EnterCA,
		exitAlt:     entry.ExitCA,
		mouse:       mouse,
		marksPastes: mouse,
		osc:         osc,

		maybeXterm:     strings.HasPrefix(p.Term, "xterm"),
		maybeGNUScreen: maybeGNUScreen,
		mayHavePixels:  osc && !maybeGNUScreen && !strings.HasPrefix(entry.Name, "tmux"),
		keyRecords:     p.windowsConsole,
	}
}

func coloursOf(p Profile, entry terminfo.Terminfo) int {
	named := func(suffix string) bool { return strings.HasSuffix(p.Term, suffix) }
	switch {
	case p.NoColor, entry.Colors == 0, named("-mono"), named("-m"):
		return 0
	case p.GNUScreen && (p.TrueColor || entry.TrueColor):
		return 256 // it passes COLORTERM on, but garbles 24-bit colour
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
	plainPen      = "\x1b[m"
	clearScreen   = "\x1b[H\x1b[J"
	clearLine     = "\x1b[K"
	hideCursor    = "\x1b[?25l"
	showCursor    = "\x1b[?25h"
	wrapOff       = "\x1b[?7l" // or the last cell would scroll the screen
	wrapOn        = "\x1b[?7h"
	plainArrows   = "\x1b[?1l" // ESC [ A survives being split; ESC O A looks like typing
	plainKeypad   = "\x1b>"    // digits, not ESC O p
	mouseOn       = "\x1b[?1000h\x1b[?1002h\x1b[?1006h"
	mouseOff      = "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l"
	motionOn      = "\x1b[?1003h"
	motionOff     = "\x1b[?1003l" + mouseOn // xterm has one setting for all three modes
	keyRecordsOn  = "\x1b[?9001h"
	keyRecordsOff = "\x1b[?9001l"
	altAsEscOn    = "\x1b[?1036s\x1b[?1036h" // or xterm sends Alt-b as â
	altAsEscOff   = "\x1b[?1036r"            // back to what the person had set
	askIdentity   = "\x1b[>c"
	pasteOn       = "\x1b[?2004h"
	pasteOff      = "\x1b[?2004l"
	beginUpdate   = "\x1b[?2026h"
	endUpdate     = "\x1b[?2026l"
)

func (f features) ifMouse(sequence string) string {
	if f.mouse {
		return sequence
	}
	return ""
}

// startInput and stopInput switch the input modes that last as long as the Screen.
func (f features) startInput() string {
	modes := ""
	if f.marksPastes {
		modes += pasteOn
	}
	if f.keyRecords {
		modes += keyRecordsOn
	}
	if f.maybeXterm {
		modes += altAsEscOn
	}
	if f.maybeGNUScreen {
		modes += askIdentity
	}
	return modes
}

func (f features) stopInput() string {
	modes := ""
	if f.marksPastes {
		modes += pasteOff
	}
	if f.keyRecords {
		modes += keyRecordsOff
	}
	if f.maybeXterm {
		modes += altAsEscOff
	}
	return modes
}

// enterFullScreen and leaveFullScreen switch between frames and a screen that scrolls.
func (f features) enterFullScreen() string {
	return f.enterAlt + hideCursor + wrapOff + plainArrows + plainKeypad + f.ifMouse(mouseOn)
}

// The screen is cleared for terminals that have no alternate one.
func (f features) leaveFullScreen() string {
	return f.ifMouse(mouseOff) + plainPen + clearScreen + f.exitAlt + wrapOn + showCursor
}
