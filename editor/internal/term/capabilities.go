package term

import (
	"errors"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
)

// Init has nothing left to do after Open.
func (*Screen) Init() error { return nil }

// Colors returns how many colours the terminal shows.
func (s *Screen) Colors() int { return s.features.colours }

// HasMouse reports whether the terminal can report the mouse.
func (s *Screen) HasMouse() bool { return s.features.mouse }

// HasKey reports true, as there is no way to know.
func (*Screen) HasKey(tcell.Key) bool { return true }

// CharacterSet names the encoding of the output.
func (s *Screen) CharacterSet() string {
	if s.features.ascii {
		return "US-ASCII"
	}
	return "UTF-8"
}

// CanDisplay reports whether r is shown as itself or, if allowed, a lookalike.
func (s *Screen) CanDisplay(r rune, orLookalike bool) bool {
	return !isControl(r) && (!s.features.ascii || r < utf8.RuneSelf || orLookalike && toASCII(r) != '?')
}

// Beep rings the terminal's bell.
func (s *Screen) Beep() error {
	s.mailbox.post(func(o *requests, _ *view) { o.bell = true })
	return nil
}

// Tty withholds the Tty, since a second writer would upset the painter.
func (*Screen) Tty() (tcell.Tty, bool) { return nil, false }

// Suspend is unsupported; see Background.
func (*Screen) Suspend() error { return errors.ErrUnsupported }

// Resume is unsupported; see Background.
func (*Screen) Resume() error { return errors.ErrUnsupported }

// The rest of tcell.Screen has no effect. Mouse and paste are always on (see
// ReportMotion), and the window, its title and its cursor's shape are left
// to their owner.

func (*Screen) EnableMouse(...tcell.MouseFlags)                  {}
func (*Screen) DisableMouse()                                    {}
func (*Screen) EnablePaste()                                     {}
func (*Screen) DisablePaste()                                    {}
func (*Screen) EnableFocus()                                     {}
func (*Screen) DisableFocus()                                    {}
func (*Screen) GetClipboard()                                    {}
func (*Screen) SetTitle(string)                                  {}
func (*Screen) SetCursorStyle(tcell.CursorStyle, ...tcell.Color) {}
func (*Screen) SetSize(int, int)                                 {}
func (*Screen) Resize(int, int, int, int)                        {}
func (*Screen) LockRegion(int, int, int, int, bool)              {}
func (*Screen) RegisterRuneFallback(rune, string)                {}
func (*Screen) UnregisterRuneFallback(rune)                      {}
