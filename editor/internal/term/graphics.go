package term

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/term/pixels"
	"vie/sim/lazy"
)

// Graphics is a way to draw in pixels. The zero value is none, as is GraphicsOff.
type Graphics string

// The ways, as people name them.
const (
	GraphicsAuto  Graphics = "auto" // whichever the terminal says that it has
	GraphicsKitty Graphics = "kitty"
	GraphicsSixel Graphics = "sixel"
	GraphicsOff   Graphics = "off"
)

const (
	askPixelSizes = "\x1b[16t\x1b[14t" // of a character, and of the window
	askInk        = "\x1b]10;?\x1b\\"
	askAttributes = "\x1b[c" // which every terminal answers, so it goes last
)

// A display is how pictures are drawn on a terminal. The zero display draws none.
type display struct {
	graphics Graphics    // kitty or sixel
	cell     image.Point // a character's size in pixels
	ink      color.RGBA  // the colour of plain text
}

// A survey asks a terminal about its pixels. The painter sends the questions, and the
// decoder brings the answers.
type survey struct {
	mu                sync.Mutex
	asked, askedKitty bool
	answers
}

type answers struct {
	complete     bool // but for kitty
	kitty, sixel bool
	multiplexer  bool // which may claim what the terminal around it lacks
	// The size of a character as the terminal gives it, and as it follows from the window's.
	cell, roughCell image.Point
	ink             color.RGBA
}

// questions returns those that are due. The one for kitty waits for the other answers, since
// tmux would take it for a title.
func (s *survey) questions(wanted Graphics) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case wanted == "" || wanted == GraphicsOff:
	case !s.asked:
		s.asked = true
		return askPixelSizes + askInk + askIdentity + askAttributes
	case wanted == GraphicsAuto && s.complete && !s.multiplexer && !s.askedKitty:
		s.askedKitty = true
		return pixels.AskKitty
	}
	return ""
}

// questionsAfterResize finds out whether the font has changed.
func (s *survey) questionsAfterResize() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cmp.Or(s.cell, s.roughCell) == (image.Point{}) {
		return ""
	}
	return askPixelSizes
}

var (
	sizeAnswer = lazy.Regexp(`^\x1b\[([46]);(\d{1,5});(\d{1,5})t$`)
	inkAnswer  = lazy.Regexp(`^\x1b\]10;(rgba?:[0-9a-fA-F/]+)`)
)

// take notes a sequence if it is an answer, and reports whether that was news.
func (s *survey) take(sequence string, characters image.Point) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := s.answers
	attributes, hasAttributes := strings.CutPrefix(sequence, csi+"?")
	size, ink := sizeAnswer().FindStringSubmatch(sequence), inkAnswer().FindStringSubmatch(sequence)
	switch {
	case !s.asked:
	case strings.HasPrefix(sequence, pixels.KittyAnswer):
		s.kitty = true
	case strings.HasPrefix(sequence, tmuxIdentity), strings.HasPrefix(sequence, gnuScreenIdentity):
		s.multiplexer = true
	case hasAttributes && strings.HasSuffix(attributes, "c"): // the first is its model, and 4 means sixel
		s.complete = true
		s.sixel = slices.Contains(strings.Split(strings.TrimSuffix(attributes, "c"), ";")[1:], "4")
	case size != nil:
		height, _ := strconv.Atoi(size[2])
		width, _ := strconv.Atoi(size[3])
		if size[1] == "6" {
			s.cell = image.Pt(width, height)
		} else {
			s.roughCell = image.Pt(width/characters.X, height/characters.Y)
		}
	case ink != nil:
		if c := ansi.XParseColor(ink[1]); c != nil {
			s.ink = color.RGBAModel.Convert(c).(color.RGBA) //nolint:forcetypeassert // as the model promises
		}
	}
	return s.answers != before
}

// display decides how to draw on a window of so many characters, given its size in pixels
// as the device has it.
func (s *survey) display(wanted Graphics, characters, devicePixels image.Point) display {
	s.mu.Lock()
	defer s.mu.Unlock()
	d := display{
		graphics: wanted,
		cell:     cmp.Or(s.cell, s.roughCell, image.Pt(devicePixels.X/characters.X, devicePixels.Y/characters.Y)),
		ink:      cmp.Or(s.ink, color.RGBA{0x90, 0x90, 0x90, 0xff}), // which shows on black and on white
	}
	switch {
	case wanted == GraphicsKitty, wanted == GraphicsSixel:
		d.cell = cmp.Or(d.cell, image.Pt(10, 20)) // that of a VT340
	case wanted != GraphicsAuto || s.multiplexer:
		return display{}
	case s.kitty:
		d.graphics = GraphicsKitty
	case s.sixel:
		d.graphics = GraphicsSixel
	default:
		return display{}
	}
	if !d.cell.In(image.Rect(4, 8, maxCellSide+1, maxCellSide+1)) || d.cell.X*d.cell.Y*characters.X*characters.Y > maxPixels {
		return display{}
	}
	return d
}

// SetGraphics chooses how pictures are drawn, from the next Clear on. The first choice that
// is not off has the terminal asked what it can do.
func (s *Screen) SetGraphics(wanted Graphics) {
	if wanted == GraphicsAuto && (!s.features.mayHavePixels || s.features.colours == 0) {
		wanted = GraphicsOff
	}
	s.frame.graphics = wanted
}

// overhear has the program draw again when the terminal has told something new.
func (s *Screen) overhear(sequence []byte) {
	if size := s.link.size(); s.survey.take(string(sequence), size) {
		s.deliver(tcell.NewEventResize(size.X, size.Y))
	}
}

// Pixels returns the size of a character in pixels, and the colour of plain text. It reports
// false if a picture would not be shown: the terminal has none, or this one is moving and
// the link has proved too slow for that.
func (s *Screen) Pixels(moving bool) (cell image.Point, ink color.RGBA, shown bool) {
	d := s.frame.display
	s.frame.moving = s.frame.moving || moving
	return d.cell, d.ink, d.graphics != "" && (!moving || !s.tooSlow.Load())
}

// A Picture is pixels that show in place of some characters. Its colour 0 is transparent.
type Picture struct {
	Pixels *image.Paletted // whose Rect is its place on the screen; it must not change
	Paper  tcell.Style     // what is behind it
	Moving bool            // whether it is one of many, so that the characters had better stay if the link is slow
}

// Cover lays a picture over the characters that it wholly covers. Whatever is drawn on one
// of those later shows in its place, so dialogs need know nothing of pictures.
func (s *surface) Cover(p Picture) {
	f, size := &s.frame, s.frame.display.cell
	if f.display.graphics == "" || len(f.pictures) == maxPictures {
		return
	}
	f.pictures = append(f.pictures, p)
	r := p.Pixels.Rect
	// Sixel on the last row would scroll the screen.
	for y := (r.Min.Y + size.Y - 1) / size.Y; y < min(r.Max.Y/size.Y, f.size.Y-1); y++ {
		for x := (r.Min.X + size.X - 1) / size.X; x < r.Max.X/size.X; x++ {
			if c := f.at(x, y); c != nil {
				c.picture = uint8(len(f.pictures))
			}
		}
	}
}

// Favour names the row where the person is looking. On a slow link it is sent first.
func (s *surface) Favour(y int) { s.frame.favoured = y }
