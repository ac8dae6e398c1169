package term

import "github.com/gdamore/tcell/v2"

const (
	black = 0
	white = 7
	grey  = 8
)

// A palette reduces styles to the colours and attributes that a terminal has.
type palette struct {
	size    int
	dropped tcell.AttrMask
	choices []tcell.Color
	nearest map[colour]colour // a search costs as much as a whole frame
}

func newPalette(size int, dropped tcell.AttrMask) palette {
	p := palette{size: size, dropped: dropped, nearest: make(map[colour]colour)}
	first, end := 0, 16
	if size == 256 {
		// Themes redefine the first 16, so those are a poor match for anything.
		first, end = 16, 256
	}
	for i := first; i < end; i++ {
		p.choices = append(p.choices, tcell.PaletteColor(i))
	}
	return p
}

func (p *palette) reduce(l packedStyle) packedStyle {
	l = packStyle(l.fg(), l.bg(), l.attrs()&^p.dropped)
	switch p.size {
	case 0:
		return packStyle(0, 0, l.attrs())
	case trueColours:
		return l
	}
	fg, bg := p.match(l.fg()), p.match(l.bg())
	if p.size == 8 {
		if fg == indexed(grey) {
			fg = indexed(white) // its dark twin is black, which may be the background
		}
		fg, bg = fg&^8, bg&^8
	}
	if fg != 0 && fg == bg && l.fg() != l.bg() {
		// Text that was meant to be read must not vanish.
		fg = indexed(black)
		if isDark(bg) {
			fg = indexed(white)
		}
	}
	return packStyle(fg, bg, l.attrs())
}

func isDark(c colour) bool {
	red, green, blue := c.tcell().RGB()
	brightness := (3*red + 6*green + blue) / 10
	return brightness < 128
}

func (p *palette) match(c colour) colour {
	if c&colourRGB == 0 && c.index() < max(p.size, 16) {
		return c
	}
	found, ok := p.nearest[c]
	if !ok {
		if len(p.nearest) >= maxCachedColours {
			clear(p.nearest)
		}
		found = colourOf(tcell.FindColor(c.tcell(), p.choices))
		p.nearest[c] = found
	}
	return found
}
