package term

import (
	"strconv"

	"github.com/gdamore/tcell/v2"
)

var attrCodes = [...]struct {
	attr tcell.AttrMask
	code byte
}{
	{tcell.AttrBold, '1'}, {tcell.AttrDim, '2'}, {tcell.AttrItalic, '3'}, {tcell.AttrUnderline, '4'},
	{tcell.AttrBlink, '5'}, {tcell.AttrReverse, '7'}, {tcell.AttrStrikeThrough, '9'},
}

// appendPen appends the one SGR sequence that turns a style into a different one.
func appendPen(out []byte, from, to packedStyle) []byte {
	if to == 0 {
		return append(out, plainPen...)
	}
	out = append(out, "\x1b["...)
	if from.attrs()&^to.attrs() != 0 {
		// Old terminals cannot turn off a single attribute.
		out = append(out, "0;"...)
		from = 0
	}
	added := to.attrs() &^ from.attrs()
	if added != 0 {
		for _, a := range attrCodes {
			if added&a.attr != 0 {
				out = append(out, a.code, ';')
			}
		}
	}
	if to.fg() != from.fg() {
		out = appendColour(out, 30, to.fg())
	}
	if to.bg() != from.bg() {
		out = appendColour(out, 40, to.bg())
	}
	out[len(out)-1] = 'm'
	return out
}

// appendColour takes base 30 for the foreground and 40 for the background.
func appendColour(out []byte, base int, c colour) []byte {
	i := c.index()
	switch {
	case c == 0:
		return appendParams(out, base+9)
	case c&colourRGB != 0:
		return appendParams(out, base+8, 2, i>>16, i>>8&0xff, i&0xff)
	case i < 8:
		return appendParams(out, base+i)
	case i < 16:
		return appendParams(out, base+60+i-8)
	default:
		return appendParams(out, base+8, 5, i)
	}
}

// appendParams ends each number with a semicolon. The caller overwrites the
// last one with the sequence's final byte.
func appendParams(out []byte, params ...int) []byte {
	for _, p := range params {
		out = append(strconv.AppendInt(out, int64(p), 10), ';')
	}
	return out
}
