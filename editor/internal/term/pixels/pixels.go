// Package pixels spells small pictures in the two languages that terminals have for them:
// kitty's graphics protocol, and sixel. Each is drawn at the terminal's cursor. The package
// knows nothing of screens or links.
//
// In every picture, colour 0 is transparent.
package pixels

import (
	"image"
	"image/color"
)

// compact returns a part of a picture, with only the colours that it uses.
func compact(picture *image.Paletted, part image.Rectangle) *image.Paletted {
	small := image.NewPaletted(image.Rectangle{Max: part.Size()}, color.Palette{color.RGBA{}})
	var renumbered [256]uint8
	for y := range part.Dy() {
		row := small.Pix[y*small.Stride:]
		for x, index := range picture.Pix[picture.PixOffset(part.Min.X, part.Min.Y+y):][:part.Dx()] {
			if index != 0 && renumbered[index] == 0 {
				renumbered[index] = uint8(len(small.Palette))
				small.Palette = append(small.Palette, picture.Palette[index])
			}
			row[x] = renumbered[index]
		}
	}
	return small
}
