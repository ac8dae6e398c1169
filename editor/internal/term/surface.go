package term

import (
	"image"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
)

// A surface is the frame being drawn, with the drawing half of tcell.Screen.
// It belongs to the UI goroutine.
type surface struct {
	frame     frame
	markIndex map[string]uint16
	base      tcell.Style
}

func newSurface(size image.Point) surface {
	s := surface{frame: frame{cursor: nowhere, marks: []string{""}}, markIndex: map[string]uint16{"": 0}}
	s.frame.reset(size)
	return s
}

// Size returns the size of the frame, which changes only in Clear.
func (s *surface) Size() (width, height int) { return s.frame.size.X, s.frame.size.Y }

// SetRune is the fastest way to draw a rune known to be one column wide.
func (s *surface) SetRune(x, y int, r rune, style tcell.Style) {
	c := s.frame.at(x, y)
	if c != nil {
		*c = cell{style: c.style.with(&style), r: r, width: 1}
	}
}

// SetContent draws a rune of any width, with its combining characters.
func (s *surface) SetContent(x, y int, r rune, combining []rune, style tcell.Style) {
	marks := ""
	if len(combining) > 0 {
		marks = string(combining)
	}
	s.put(x, y, r, marks, &style)
}

// SetCell is the older form of SetContent.
func (s *surface) SetCell(x, y int, style tcell.Style, runes ...rune) {
	if len(runes) == 0 {
		s.SetRune(x, y, ' ', style)
		return
	}
	s.SetContent(x, y, runes[0], runes[1:], style)
}

// Put draws the first grapheme of text. It returns the rest, and the number of
// columns taken, which are counted even outside the frame.
func (s *surface) Put(x, y int, text string, style tcell.Style) (rest string, width int) {
	if text == "" {
		return "", 0
	}
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		s.SetRune(x, y, rune(text[0]), style)
		return text[1:], 1
	}
	grapheme, rest, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	r, n := utf8.DecodeRuneInString(grapheme)
	return rest, s.put(x, y, r, grapheme[n:], &style)
}

// PutStr draws one line of text in the default style, clipped to the frame.
func (s *surface) PutStr(x, y int, text string) { s.PutStrStyled(x, y, text, tcell.StyleDefault) }

// PutStrStyled draws one line of text, clipped to the frame.
func (s *surface) PutStrStyled(x, y int, text string, style tcell.Style) {
	var width int
	for ; text != "" && x < s.frame.size.X; x += width {
		text, width = s.Put(x, y, text, style)
	}
}

func (s *surface) put(x, y int, r rune, marks string, style *tcell.Style) (width int) {
	index := s.intern(marks)
	width = widthOf(r, s.frame.marks[index])
	switch {
	case width == 0:
		r, index, width = ' ', 0, 1
	case width > 2:
		r, index, width = '?', 0, 1
	}
	c := s.frame.at(x, y)
	if c != nil {
		*c = cell{style: c.style.with(style), r: r, marks: index, width: uint8(width)}
		right := s.frame.at(x+1, y)
		if width == 2 && right != nil {
			*right = cell{style: c.style}
		}
	}
	return width
}

// intern returns the index of a run of combining characters, or of the empty
// run if this one is unsafe or there is no more room.
func (s *surface) intern(marks string) uint16 {
	if marks == "" {
		return 0
	}
	index, ok := s.markIndex[marks]
	if ok {
		return index
	}
	if len(marks) > maxMarkBytes || len(s.frame.marks) >= maxMarkSets ||
		!utf8.ValidString(marks) || strings.ContainsFunc(marks, isControl) {
		return 0
	}
	kept, index := strings.Clone(marks), uint16(len(s.frame.marks))
	s.frame.marks, s.markIndex[kept] = append(s.frame.marks, kept), index
	return index
}

// Fill covers the frame with a rune that is one column wide.
func (s *surface) Fill(r rune, style tcell.Style) {
	for i := range s.frame.cells {
		c := &s.frame.cells[i]
		*c = cell{style: c.style.with(&style), r: r, width: 1}
	}
}

// GetContent returns what was drawn at x, y.
func (s *surface) GetContent(x, y int) (r rune, combining []rune, style tcell.Style, width int) {
	c := s.frame.at(x, y)
	switch {
	case c == nil:
		return 0, nil, tcell.StyleDefault, 0
	case c.width == 0:
		return ' ', nil, c.style.unpack(), 1
	case c.marks != 0:
		combining = []rune(s.frame.marks[c.marks])
	}
	return c.r, combining, c.style.unpack(), int(c.width)
}

// printable lets Get answer for ASCII without allocating.
const printable = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"

// Get is GetContent with the grapheme as a string.
func (s *surface) Get(x, y int) (text string, style tcell.Style, width int) {
	r, combining, style, width := s.GetContent(x, y)
	switch {
	case width == 0:
		return "", style, 0
	case combining != nil:
		return string(r) + string(combining), style, width
	case r >= ' ' && r <= '~':
		return printable[r-' ':][:1], style, width
	}
	return string(r), style, width
}

// SetStyle sets the style in which cells of the default style are shown.
func (s *surface) SetStyle(style tcell.Style) { s.base = style }

// ShowCursor puts the terminal's cursor at x, y. Outside the frame it is hidden.
func (s *surface) ShowCursor(x, y int) { s.frame.cursor = image.Pt(x, y) }

// HideCursor hides the terminal's cursor.
func (s *surface) HideCursor() { s.frame.cursor = nowhere }
