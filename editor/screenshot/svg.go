package main

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	"vie/editor/internal/term/termtest"
	"vie/editor/internal/ui/paint"
)

// The size of a character, in pixels.
const wide, high = 8, 16

// drawing draws blocks, lines and braille as shapes, so that they meet in any font.
func drawing(terminal *termtest.Terminal, columns, rows int, light bool) string {
	ink, paper := "#e6e8ec", "#14161b"
	if light {
		ink, paper = "#1c1e24", "#fbfaf7"
	}
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -8 %[1]d %[2]d" width="%[1]d" height="%[2]d" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13">`+
		"\n"+`<rect x="-8" y="-8" width="%[1]d" height="%[2]d" rx="6" fill="%[3]s"/>`+"\n", columns*wide+16, rows*high+16, paper)
	for y := range rows {
		for x := range columns {
			cell := terminal.Cell(x, y)
			front, back := hex(cell.Fg, ink), hex(cell.Bg, paper)
			if cell.Reverse {
				front, back = back, front
			}
			if back != paper {
				svg.WriteString(box(x*wide, y*high, wide, high, back, 1))
			}
			svg.WriteString(character(cell, x*wide, y*high, front))
		}
		svg.WriteString("\n")
	}
	return svg.String() + "</svg>\n"
}

func hex(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

func box(x, y, width, height int, fill string, opacity float64) string {
	return fmt.Sprintf(`<path d="M%d %dh%dv%dh-%[3]dz" fill="%[5]s"%s/>`, x, y, width, height, fill, fading(opacity))
}

func fading(opacity float64) string {
	if opacity == 1 {
		return ""
	}
	return fmt.Sprintf(` opacity="%v"`, opacity)
}

func character(cell termtest.Cell, x, y int, fill string) string {
	r, opacity := []rune(cell.Text + " ")[0], 1.0
	if cell.Dim {
		opacity = 0.55
	}
	stroke := map[rune]string{
		'─': "m0 8h8", '│': "m4 0v16", '╭': "m8 8q-4 0-4 4v4", '╮': "m0 8q4 0 4 4v4", '╰': "m8 8q-4 0-4-4v-4", '╯': "m0 8q4 0 4-4v-4",
	}[r]
	switch {
	case r == ' ':
		return ""
	case stroke != "":
		return fmt.Sprintf(`<path d="M%d %d%s" fill="none" stroke="%s"%s/>`, x, y, stroke, fill, fading(opacity))
	case r == '▀':
		return box(x, y, wide, high/2, fill, opacity)
	case r >= '▁' && r <= '█':
		height := int(r-'▀') * high / 8
		return box(x, y+high-height, wide, height, fill, opacity)
	case r >= '░' && r <= '▓':
		return box(x, y, wide, high, fill, float64(r-'░'+1)/4)
	case r >= '⠀' && r <= '⣿':
		dots := ""
		for i := range 8 {
			if uint8(r)&paint.DotAt(i%2, i/2) != 0 {
				dots += box(x+i%2*4, y+i/2*4, 3, 3, fill, opacity)
			}
		}
		return dots
	}
	weight := map[bool]string{true: ` font-weight="bold"`}[cell.Bold]
	return fmt.Sprintf(`<text x="%d" y="%d" fill="%s"%s%s>%s</text>`, x, y+12, fill, weight, fading(opacity), html.EscapeString(cell.Text))
}
