package termtest

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"regexp"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/ansi/sixel"
)

// Ink is the colour of a Terminal's plain text.
var Ink = color.RGBA{0xcc, 0xcc, 0xcc, 0xff}

// graphics is what a Terminal keeps of pictures. As in the real terminals, sixel is erased
// by whatever is written over it, and kitty's pictures only by a command.
type graphics struct {
	kind string
	cell image.Point

	sixels *image.RGBA
	kitty  map[string]*image.RGBA // by their ids
	keys   map[string]string      // of the kitty picture that is on its way
	data   []byte
}

// sixelMark stands in each character that sixel has been drawn on, until text replaces it.
const sixelMark = "\u00a0"

// ShowGraphics makes the terminal one that has "kitty" or "sixel", and says so if it is asked.
// It must be called before the program asks.
func (t *Terminal) ShowGraphics(kind string, cell image.Point) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.graphics = &graphics{kind: kind, cell: cell, kitty: map[string]*image.RGBA{}, sixels: image.NewRGBA(image.Rect(0, 0, 1300, 700))}
	reply := func(text string) bool {
		if !t.mute {
			t.Send(text)
		}
		return true
	}
	t.emulator.RegisterCsiHandler('c', func(ansi.Params) bool {
		return reply(map[string]string{"kitty": "\x1b[?62;c", "sixel": "\x1b[?63;1;4;6c"}[kind])
	})
	t.emulator.RegisterCsiHandler('t', func(params ansi.Params) bool {
		question, _, _ := params.Param(0, 0)
		return question == 16 && reply(fmt.Sprintf("\x1b[6;%d;%dt", t.graphics.cell.Y, t.graphics.cell.X))
	})
	t.emulator.RegisterOscHandler(10, func([]byte) bool { return reply("\x1b]10;rgb:cccc/cccc/cccc\x1b\\") })
	if kind == "sixel" {
		t.emulator.RegisterDcsHandler('q', t.drawSixel)
		return
	}
	t.emulator.RegisterApcHandler(func(command []byte) bool {
		if bytes.Contains(command, []byte("a=q")) {
			return reply("\x1b_Gi=31;OK\x1b\\")
		}
		t.takeKitty(string(command[1:]))
		return true
	})
}

// atCursor returns a picture moved to the terminal's cursor.
func (t *Terminal) atCursor(picture image.Image, err error) *image.RGBA {
	if err != nil {
		panic(err)
	}
	at, cell := t.emulator.CursorPosition(), t.graphics.cell
	placed := image.NewRGBA(picture.Bounds().Add(image.Pt(at.X*cell.X, at.Y*cell.Y)))
	draw.Draw(placed, placed.Rect, picture, image.Point{}, draw.Src)
	return placed
}

func (t *Terminal) takeKitty(command string) {
	g := t.graphics
	options, payload, _ := strings.Cut(command, ";")
	if g.keys == nil {
		g.keys = map[string]string{}
	}
	for option := range strings.SplitSeq(options, ",") {
		key, value, _ := strings.Cut(option, "=")
		g.keys[key] = value
	}
	g.data = append(g.data, payload...)
	switch {
	case g.keys["m"] == "1":
		return
	case g.keys["a"] == "T":
		g.kitty[g.keys["i"]] = t.atCursor(png.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(g.data))))
	case g.keys["d"] == "A":
		clear(g.kitty)
	case g.keys["d"] == "I":
		delete(g.kitty, g.keys["i"])
	}
	g.keys, g.data = nil, nil
}

var sixelRepeat = regexp.MustCompile(`!\d+.`)

func (t *Terminal) drawSixel(_ ansi.Params, data []byte) bool {
	// The decoder drops what follows a repeat.
	data = sixelRepeat.ReplaceAllFunc(data, func(repeat []byte) []byte {
		count, _ := strconv.Atoi(string(repeat[1 : len(repeat)-1]))
		return bytes.Repeat(repeat[len(repeat)-1:], count)
	})
	g, picture := t.graphics, t.atCursor(new(sixel.Decoder).Decode(bytes.NewReader(data)))
	y := picture.Rect.Min.Y / g.cell.Y
	for x := picture.Rect.Min.X / g.cell.X; x*g.cell.X < picture.Rect.Max.X; x++ {
		if cell := *t.emulator.CellAt(x, y); cell.Content != sixelMark {
			draw.Draw(g.sixels, g.pixelsOf(x, y), image.Transparent, image.Point{}, draw.Src)
			cell.Content = sixelMark
			t.emulator.SetCell(x, y, &cell)
		}
	}
	draw.Draw(g.sixels, picture.Rect, picture, picture.Rect.Min, draw.Over)
	return true
}

func (g *graphics) pixelsOf(x, y int) image.Rectangle {
	return image.Rectangle{Max: g.cell}.Add(image.Pt(x*g.cell.X, y*g.cell.Y))
}

// Pixels returns the pictures on the screen, which is transparent elsewhere.
func (t *Terminal) Pixels() *image.RGBA {
	t.mu.Lock()
	defer t.mu.Unlock()
	g, width, height := t.graphics, t.emulator.Width(), t.emulator.Height()
	screen := image.NewRGBA(image.Rect(0, 0, width*g.cell.X, height*g.cell.Y))
	for _, picture := range g.kitty {
		draw.Draw(screen, picture.Rect, picture, picture.Rect.Min, draw.Over)
	}
	for y := range height {
		for x := range width {
			if cell := t.emulator.CellAt(x, y); cell != nil && cell.Content == sixelMark {
				draw.Draw(screen, g.pixelsOf(x, y), g.sixels, g.pixelsOf(x, y).Min, draw.Src)
			}
		}
	}
	return screen
}
