package term

import "github.com/gdamore/tcell/v2"

func openDevice(tty tcell.Tty, p Profile, o options) (*Screen, error) {
	if p.Term == "" {
		// The console sets no TERM, and has had true colour since Windows 10.
		p.Term, p.TrueColor = "xterm-256color", true
	}
	p.windowsConsole = true
	return open(&console{Tty: tty}, p, o)
}
