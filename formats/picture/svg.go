package picture

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"html"
	"image/color"
	"io"
	"strings"
	"unicode"

	"vie/formats"
)

// writeSVG draws in units of one dot, with one path for each colour. The text can be a
// hundred megabytes, so it is never held.
func writeSVG(ctx context.Context, w io.Writer, p formats.Pattern, l layout, colours *palette) error {
	out := bufio.NewWriter(w) // which keeps its first error for Flush
	printf := func(format string, values ...any) { _, _ = fmt.Fprintf(out, format, values...) }
	printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" stroke="none">`+"\n",
		l.width*l.dot, l.height*l.dot, l.width, l.height)
	if p.Info.Name != "" {
		printf("<title>%s</title>\n", asText(p.Info.Name))
	}
	printf(`<rect width="%d" height="%d" fill="%s"/>`+"\n", l.width, l.height, hex(colours.colours[background]))
	dots := make([]uint8, l.width*l.height)
	l.visible(p.World, offset{}).Raster(dots, l.width, l.dotOf(l.region.Min), l.scale)
	for _, colour := range coloursIn(dots, colours) {
		printf(`<path fill="%s" shape-rendering="crispEdges" d="`, hex(colours.colours[colour]))
		for y := range l.height {
			_, err := out.Write(appendOutline(out.AvailableBuffer(), dots[y*l.width:][:l.width], y, colour, l, colours))
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
		}
		printf(`"/>` + "\n")
	}
	if l.isDetailed() {
		printf(`<path stroke="%s" stroke-width="0.06" d="%s"/>`+"\n", hex(colours.colours[gridLine]), gridLines(l))
	}
	for _, ant := range p.World.Ants {
		at := l.dotOf(ant.At).Sub(l.dotOf(l.region.Min))
		if l.region.Contains(ant.At) {
			printf(`<polygon fill="%s" points="0,-.45 .45,.45 -.45,.45" transform="translate(%d.5 %d.5) rotate(%d) scale(%d)"/>`+"\n",
				hex(colours.colours[antBody]), at.X, at.Y, 90*int(ant.Heading&3), max(1, smallestDetailed/l.dot))
		}
	}
	printf("</svg>\n")
	return out.Flush()
}

// coloursIn returns the colours that some dots have, but for the background.
func coloursIn(dots []uint8, colours *palette) (used []uint8) {
	var isUsed [256]bool
	for _, state := range dots {
		isUsed[colours.ofState[state]] = true
	}
	for colour := range colours.colours {
		if isUsed[colour] && colour != background {
			used = append(used, uint8(colour))
		}
	}
	return used
}

// appendOutline adds to a path the dots of one colour in row y.
func appendOutline(path, row []uint8, y int, colour uint8, l layout, colours *palette) []byte {
	var end int
	for x := 0; x < len(row); x = end {
		end = x + 1
		switch {
		case colours.ofState[row[x]] != colour:
		case row[x] > 1 && colours.nascent && l.isDetailed():
			path = fmt.Appendf(path, "M%d.2 %d.2h.6v.6h-.6z", x, y)
		default:
			for end < len(row) && row[end] == row[x] {
				end++
			}
			path = fmt.Appendf(path, "M%d %dh%dv1h%dz", x, y, end-x, x-end)
		}
	}
	return path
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
