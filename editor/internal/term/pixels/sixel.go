package pixels

import (
	"bytes"
	"fmt"
	"image"
	"strconv"

	"github.com/charmbracelet/x/ansi"
)

const (
	// MaxSixelWidth is the most that xterm draws of one picture.
	MaxSixelWidth = 1000
	// sixelColours is as many as a VT340 has for one picture.
	sixelColours = 16
	bandHeight   = 6
	transparent  = 1 // for the pixels that no colour is given to
)

// Sixels returns the pictures that together draw a part of one, each from the same place.
// There is just one, unless it has many colours.
//
// The encoder of package ansi would choose colours of its own, and has no transparency.
func Sixels(picture *image.Paletted, part image.Rectangle) []string {
	small := compact(picture, part)
	var sixels []string
	for first := 1; first < len(small.Palette); first += sixelColours {
		data := fmt.Appendf(nil, `"1;1;%d;%d`, part.Dx(), part.Dy())
		colours := small.Palette[first:min(first+sixelColours, len(small.Palette))]
		for register, c := range colours {
			r, g, b, _ := c.RGBA()
			data = fmt.Appendf(data, "#%d;2;%d;%d;%d", register, percent(r), percent(g), percent(b))
		}
		for top := 0; top < part.Dy(); top += bandHeight {
			data = append(appendBand(data, small, top, first, len(colours)), '-')
		}
		sixels = append(sixels, ansi.SixelGraphics(0, transparent, 0, bytes.TrimRight(data, "-")))
	}
	return sixels
}

func percent(level uint32) uint32 { return (level*100 + 0x7fff) / 0xffff }

// appendBand writes six rows, once over for each of some colours. A byte holds a column.
func appendBand(data []byte, picture *image.Paletted, top, first, colours int) []byte {
	width := picture.Rect.Dx()
	columns := make([]byte, width*colours)
	for y := top; y < min(top+bandHeight, picture.Rect.Dy()); y++ {
		for x, index := range picture.Pix[y*picture.Stride:][:width] {
			if register := int(index) - first; register >= 0 && register < colours {
				columns[register*width+x] |= 1 << (y - top)
			}
		}
	}
	for register := range colours {
		if line := bytes.TrimRight(columns[register*width:][:width], "\x00"); len(line) > 0 {
			data = strconv.AppendInt(append(data, '#'), int64(register), 10)
			data = append(appendRuns(data, line), '$')
		}
	}
	return bytes.TrimSuffix(data, []byte("$"))
}

func appendRuns(data, columns []byte) []byte {
	for len(columns) > 0 {
		run := 1
		for run < len(columns) && columns[run] == columns[0] {
			run++
		}
		if run > 3 {
			data = strconv.AppendInt(append(data, '!'), int64(run), 10)
		} else {
			run = 1
		}
		data, columns = append(data, '?'+columns[0]), columns[run:]
	}
	return data
}
