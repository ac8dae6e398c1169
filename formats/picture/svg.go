package picture

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"io"
	"strings"
	"unicode"

	"vie/formats"
	"vie/sim"
)

// writeSVG draws in units of one dot, with one path for each colour.
func writeSVG(w io.Writer, p formats.Pattern, l layout, colours *palette) error {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" stroke="none">`+"\n",
		l.width*l.dot, l.height*l.dot, l.width, l.height)
	if p.Info.Name != "" {
		fmt.Fprintf(&out, "<title>%s</title>\n", asText(p.Info.Name))
	}
	fmt.Fprintf(&out, `<rect width="%d" height="%d" fill="%s"/>`+"\n", l.width, l.height, hex(colours.colours[background]))
	for index, outline := range outlines(p.World, l, colours) {
		if len(outline) > 0 {
			fmt.Fprintf(&out, `<path fill="%s" shape-rendering="crispEdges" d="%s"/>`+"\n", hex(colours.colours[index]), outline)
		}
	}
	if l.isDetailed() {
		fmt.Fprintf(&out, `<path stroke="%s" stroke-width="0.06" d="%s"/>`+"\n", hex(colours.colours[gridLine]), gridLines(l))
	}
	for _, ant := range p.World.Ants {
		at := l.dotOf(ant.At).Sub(l.dotOf(l.region.Min))
		if l.region.Contains(ant.At) {
			fmt.Fprintf(&out, `<polygon fill="%s" points="0,-.45 .45,.45 -.45,.45" transform="translate(%d.5 %d.5) rotate(%d) scale(%d)"/>`+"\n",
				hex(colours.colours[antBody]), at.X, at.Y, 90*int(ant.Heading&3), max(1, smallestDetailed/l.dot))
		}
	}
	out.WriteString("</svg>\n")
	_, err := out.WriteTo(w)
	return err
}

// outlines returns the path of each colour of the palette.
func outlines(w sim.World, l layout, colours *palette) [][]byte {
	paths, dots := make([][]byte, len(colours.colours)), make([]uint8, l.width*l.height)
	l.visible(w, offset{}).Raster(dots, l.width, l.dotOf(l.region.Min), l.scale)
	for y := range l.height {
		row := dots[y*l.width:][:l.width]
		var end int
		for x := 0; x < len(row); x = end {
			colour := colours.ofState[row[x]]
			end = x + 1
			if row[x] > 1 && colours.nascent && l.isDetailed() {
				paths[colour] = fmt.Appendf(paths[colour], "M%d.2 %d.2h.6v.6h-.6z", x, y)
				continue
			}
			for end < len(row) && row[end] == row[x] {
				end++
			}
			if colour != background {
				paths[colour] = fmt.Appendf(paths[colour], "M%d %dh%dv1h%dz", x, y, end-x, x-end)
			}
		}
	}
	return paths
}

func gridLines(l layout) (path []byte) {
	for x := range l.width + 1 {
		path = fmt.Appendf(path, "M%d 0v%d", x, l.height)
	}
	for y := range l.height + 1 {
		path = fmt.Appendf(path, "M0 %dh%d", y, l.width)
	}
	return path
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

// asText escapes a name, and drops the characters that XML cannot hold.
func asText(name string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xfffe || r == 0xffff {
			return -1
		}
		return r
	}, name))
}
