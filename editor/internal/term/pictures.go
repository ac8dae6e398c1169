package term

import (
	"image"
	"image/color"
	"math/bits"
	"slices"

	"vie/editor/internal/term/pixels"
)

// This file is the encoder's work on pictures. It compares them a character at a time, as it
// does text, so a small change costs few bytes, and a large one can be sent in parts.

// covered is the rune of a character that a picture shows in. It is sent as a space.
const covered rune = -1

// firstKittyID is clear of the one that pixels.AskKitty uses.
const firstKittyID = 100

// A print stands for the pixels of one character. It is 0 if all are transparent.
type print uint64

// takePrints notes the pixels that each character is to show.
func (e *encoder) takePrints() {
	var colours [maxPictures][256]print
	for i, p := range e.want.pictures {
		for index, c := range p.Pixels.Palette[1:] {
			r, g, b, _ := c.RGBA()
			colours[i][index+1] = print(1<<48 | uint64(r)<<32 | uint64(g)<<16 | uint64(b))
		}
	}
	clear(e.wantPrints)
	for i, c := range e.want.cells {
		if c.r != covered {
			continue
		}
		picture, colour := e.want.pictures[c.picture-1].Pixels, &colours[c.picture-1]
		part := e.pixelsOf(i%e.want.size.X, i%e.want.size.X+1, i/e.want.size.X)
		var sum print
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for _, index := range picture.Pix[picture.PixOffset(part.Min.X, y):][:part.Dx()] {
				sum = (print(bits.RotateLeft64(uint64(sum), 23)) ^ colour[index]) * 0x9e3779b97f4a7c15
			}
		}
		e.wantPrints[i] = sum
	}
}

// pixelsOf returns where some columns of a row are, in pixels.
func (e *encoder) pixelsOf(from, to, y int) image.Rectangle {
	cell := e.want.display.cell
	return image.Rect(from*cell.X, y*cell.Y, to*cell.X, (y+1)*cell.Y)
}

// stripWidth returns how many columns of a row are sent as one picture at most.
func (e *encoder) stripWidth() int {
	cell := e.want.display.cell
	if cell.X == 0 || len(e.want.pictures) == 0 && !e.usedKitty {
		return e.want.size.X
	}
	return max(1, min(stripPixels/(cell.X*cell.Y), pixels.MaxSixelWidth/cell.X))
}

// paintPixels brings a strip's pixels up to date, once its text is.
func (e *encoder) paintPixels(from, to, y int) {
	first := y * e.want.size.X
	want, shown := e.wantPrints[first:][:to], e.shownPrints[first:][:to]
	if slices.Equal(want[from:], shown[from:]) {
		return
	}
	before := len(e.out)
	if e.want.display.graphics == GraphicsKitty {
		e.paintKitty(from, to, y)
	} else {
		e.paintSixels(from, to, y)
	}
	copy(shown[from:], want[from:])
	e.pixelBytes, e.stripBytes = e.pixelBytes+len(e.out)-before, max(e.stripBytes, len(e.out)-before)
}

// paintKitty replaces the strip's one picture, which is transparent wherever text shows.
func (e *encoder) paintKitty(from, to, y int) {
	id, want := firstKittyID+y*e.want.size.X+from, e.wantPrints[y*e.want.size.X:]
	for from < to && want[from] == 0 {
		from++
	}
	for from < to && want[to-1] == 0 {
		to--
	}
	if from == to {
		e.out = e.kitty.AppendErase(e.out, id)
		return
	}
	e.jumpTo(from, y)
	e.out = e.kitty.Append(e.out, id, e.gather(from, to, y), to-from)
	e.usedKitty = true
}

// paintSixels draws each run of characters whose pixels differ. Their spaces have just been
// sent again, which is what erases sixel.
func (e *encoder) paintSixels(from, to, y int) {
	want, shown := e.wantPrints[y*e.want.size.X:], e.shownPrints[y*e.want.size.X:]
	row := e.want.row(y)
	for x := from; x < to; x++ {
		if want[x] == shown[x] {
			continue
		}
		end := x + 1
		// Blank characters on the way cost less than another picture.
		for next := end; next < to && row[next].r == covered && shown[next] == 0; next++ {
			if want[next] != 0 {
				end = next + 1
			}
		}
		picture := e.gather(x, end, y)
		for _, sixel := range pixels.Sixels(picture, picture.Rect) {
			e.jumpTo(x, y)
			e.out, e.at = append(e.out, sixel...), nowhere
		}
		x = end - 1
	}
}

// gather returns the pixels that some characters are to show.
func (e *encoder) gather(from, to, y int) *image.Paletted {
	strip := image.NewPaletted(e.pixelsOf(from, to, y), color.Palette{color.RGBA{}})
	var renumbered [maxPictures][256]uint8
	for x, c := range e.want.row(y)[:to] {
		if x < from || c.r != covered {
			continue
		}
		picture, part, number := e.want.pictures[c.picture-1].Pixels, e.pixelsOf(x, x+1, y), &renumbered[c.picture-1]
		for row := part.Min.Y; row < part.Max.Y; row++ {
			target := strip.Pix[strip.PixOffset(part.Min.X, row):]
			for i, index := range picture.Pix[picture.PixOffset(part.Min.X, row):][:part.Dx()] {
				if index != 0 && number[index] == 0 {
					number[index] = addColour(strip, picture.Palette[index])
				}
				target[i] = number[index]
			}
		}
	}
	return strip
}

// addColour returns the index of a new colour or, if there is no room, of the nearest.
func addColour(picture *image.Paletted, c color.Color) uint8 {
	if len(picture.Palette) == 256 {
		return uint8(picture.Palette.Index(c))
	}
	picture.Palette = append(picture.Palette, c)
	return uint8(len(picture.Palette) - 1)
}

// appendErasePictures removes what clearing the screen would leave.
func (e *encoder) appendErasePictures(out []byte) []byte {
	if !e.usedKitty {
		return out
	}
	e.usedKitty = false
	return append(out, pixels.KittyEraseAll...)
}
