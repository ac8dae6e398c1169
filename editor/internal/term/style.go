package term

import "github.com/gdamore/tcell/v2"

// A colour is a tcell.Color in 26 bits. Zero is the terminal's own colour.
type colour uint32

const (
	colourBits         = 26
	colourValue colour = 1<<24 - 1
	colourValid colour = 1 << 24
	colourRGB   colour = 1 << 25
	colourMask         = colourValue | colourValid | colourRGB
)

func colourOf(c tcell.Color) colour {
	switch {
	case c&tcell.ColorValid == 0:
		return 0
	case c&tcell.ColorIsRGB != 0:
		return colour(c)&colourValue | colourValid | colourRGB
	}
	return indexed(int(c & 0xff))
}

func indexed(i int) colour { return colourValid | colour(i) }

func (c colour) index() int { return int(c & colourValue) }

func (c colour) tcell() tcell.Color {
	switch {
	case c == 0:
		return tcell.ColorDefault
	case c&colourRGB != 0:
		return tcell.NewHexColor(int32(c & colourValue))
	}
	return tcell.PaletteColor(c.index())
}

// A packedStyle is a tcell.Style in one word instead of nine. It has no room for a
// hyperlink, so text from a file cannot become one.
type packedStyle uint64

const allAttrs = tcell.AttrBold | tcell.AttrBlink | tcell.AttrReverse | tcell.AttrUnderline |
	tcell.AttrDim | tcell.AttrItalic | tcell.AttrStrikeThrough

func packStyle(fg, bg colour, attrs tcell.AttrMask) packedStyle {
	return packedStyle(fg) | packedStyle(bg)<<colourBits | packedStyle(attrs&allAttrs)<<(2*colourBits)
}

func (l packedStyle) fg() colour            { return colour(l) & colourMask }
func (l packedStyle) bg() colour            { return colour(l>>colourBits) & colourMask }
func (l packedStyle) attrs() tcell.AttrMask { return tcell.AttrMask(l >> (2 * colourBits)) }

// with is the style of a cell after style is drawn over it.
func (l packedStyle) with(style *tcell.Style) packedStyle {
	fg, bg, attrs := style.Decompose() //nolint:staticcheck // tcell v2 has no other way to read a style.
	newFg, newBg := colourOf(fg), colourOf(bg)
	if fg == tcell.ColorNone {
		newFg = l.fg()
	}
	if bg == tcell.ColorNone {
		newBg = l.bg()
	}
	return packStyle(newFg, newBg, attrs)
}

func (l packedStyle) unpack() tcell.Style {
	style := tcell.StyleDefault.Foreground(l.fg().tcell()).Background(l.bg().tcell()).Attributes(l.attrs())
	if l.attrs()&tcell.AttrUnderline != 0 {
		style = style.Underline(true)
	}
	return style
}

// onSpace keeps only the part of a style that shows on a space. Dead cells can
// then be drawn between live ones with no change of pen.
func (l packedStyle) onSpace() packedStyle {
	if l.attrs()&(tcell.AttrReverse|tcell.AttrUnderline|tcell.AttrStrikeThrough) != 0 {
		return l
	}
	return packStyle(0, l.bg(), 0)
}
