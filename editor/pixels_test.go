package editor

import (
	"context"
	"image"
	"image/color"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"vie/editor/internal/term/termtest"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

// At 80×24 the canvas has 53×20 characters. These are 8×16 pixels, so at 1:4 a cell is a pixel.
var (
	character    = image.Pt(8, 16)
	canvasPixels = image.Rect(8, 16, 54*8, 21*16)
	cellZero     = canvasPixels.Min.Add(canvasPixels.Size().Div(2))
)

// inPixels tells a story at 1:4 on a terminal of each kind, on a clock of its own.
func inPixels(t *testing.T, w sim.World, rate int, story func(*testing.T, *session)) {
	for _, kind := range []string{"kitty", "sixel"} {
		t.Run(kind, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ed := prepare(t, 80, 24, withWorld(w), func(s *setup) { s.Opened.View = &formats.View{Zoom: 4} })
				ed.ShowGraphics(kind, character)
				ed.Throttle(rate)
				defer ed.start()()
				ed.after("")
				story(t, ed)
			})
		})
	}
}

// start runs an editor that has been prepared, until the function that it returns is called.
func (ed *session) start() (stop func()) {
	ctx, cancel := context.WithCancel(ed.t.Context())
	go func() { defer close(ed.ended); ed.err = Run(ctx, ed.options) }()
	return func() { cancel(); <-ed.ended }
}

// after types some keys, lets all that follows happen, and returns the bytes that it took.
func (ed *session) after(keys string) int {
	before := ed.Bytes()
	ed.Type(keys)
	time.Sleep(20 * time.Second)
	return ed.Bytes() - before
}

// wantBoardInPixels compares each pixel with its cell, but for those of the cursor's ring.
// Cells of one state must have one colour, which no other state has. It returns those.
func (ed *session) wantBoardInPixels(cursor image.Point) map[uint8]color.RGBA {
	ed.t.Helper()
	picture, b := ed.Pixels(), ed.world().Board
	ring := image.Rect(-5, -5, 6, 6).Add(cellZero).Add(cursor)
	colours, states := map[uint8]color.RGBA{0: {}}, map[color.RGBA]uint8{{}: 0}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			at, got, state := image.Pt(x, y), picture.RGBAAt(x, y), uint8(0)
			if at.In(ring) && !at.In(ring.Inset(2)) {
				if got.A == 0 {
					ed.t.Fatalf("the cursor's ring lacks %v", at)
				}
				continue
			}
			if at.In(canvasPixels) {
				state = b.Get(board.Point{X: int64(x - cellZero.X), Y: int64(y - cellZero.Y)})
			}
			if _, seen := colours[state]; !seen {
				if _, taken := states[got]; !taken {
					colours[state], states[got] = got, state
				}
			}
			if want, known := colours[state]; !known || got != want {
				ed.t.Fatalf("pixel %v, of state %d, is %v", at, state, got)
			}
		}
	}
	return colours
}

func (ed *session) litPixels(within image.Rectangle) (lit int) {
	picture := ed.Pixels()
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			lit += int(picture.RGBAAt(x, y).A & 1)
		}
	}
	return lit
}

var wholeScreen = image.Rect(0, 0, 1300, 700)

func TestPicturesShowTheBoardAndCostLittleToKeep(t *testing.T) {
	inPixels(t, soup(300), 0, func(t *testing.T, ed *session) {
		whole := ed.Bytes()
		if ink := ed.wantBoardInPixels(image.Point{})[1]; ink != termtest.Ink {
			t.Errorf("live cells are %v, and not the colour of text", ink)
		}
		idle, move := ed.after(""), ed.after("l")
		t.Logf("a move takes %d bytes, and the first screen %d", move, whole)
		if idle != 0 || move > whole/5 {
			t.Errorf("idle takes %d bytes, and a move %d of %d", idle, move, whole)
		}
		ed.after(".")
		ed.wantBoardInPixels(image.Pt(4, 0))
	})
}

func TestAFastLinkRunsInPixels(t *testing.T) {
	inPixels(t, soup(64), 0, func(t *testing.T, ed *session) {
		ed.Type("p")
		time.Sleep(1050 * time.Millisecond)
		if ed.world().Generation < 10 {
			t.Fatal("it is not running")
		}
		ed.wantBoardInPixels(image.Point{})
	})
}

func TestEachStateHasItsColourInPixels(t *testing.T) {
	w := sim.World{Rule: simtest.Rule("JvN29")}
	for state := range uint8(20) { // more than one sixel picture has
		w.Board = w.Board.Set(board.Point{X: int64(state) + 10, Y: 2}, state+9)
	}
	inPixels(t, w, 0, func(t *testing.T, ed *session) {
		picture, colours := ed.Pixels(), map[color.RGBA]bool{}
		for x := range 20 {
			colours[picture.RGBAAt(cellZero.X+10+x, cellZero.Y+2)] = true
		}
		if len(colours) < 17 || colours[color.RGBA{}] {
			t.Errorf("20 states have the colours %v", colours)
		}
	})
	history, _ := soup(100).Rule.WithHistory()
	inPixels(t, soup(100).WithRule(history), 0, func(t *testing.T, ed *session) {
		ed.after("9.")
		if colours := ed.wantBoardInPixels(image.Point{}); len(colours) != 3 {
			t.Errorf("empty cells, live ones and the trail are %v", colours)
		}
	})
}

func TestTheSelectionAndThePieceShowInPixels(t *testing.T) {
	w := sim.NewWorld()
	w.Board = board.Solid(board.Span(board.Point{X: 20, Y: 20}, board.Point{X: 29, Y: 29}), 1)
	inPixels(t, w, 0, func(t *testing.T, ed *session) {
		at := func(x, y int) color.RGBA { return ed.Pixels().RGBAAt(cellZero.X+x, cellZero.Y+y) }
		ed.after("a")
		if at(25, 25) == termtest.Ink || at(25, 25).A == 0 || at(30, 25).A == 0 {
			t.Errorf("a selected cell is %v, and the rim %v", at(25, 25), at(30, 25))
		}
		ed.after("yP")
		if at(8, 8) == termtest.Ink || at(8, 8).A == 0 || at(25, 25) != termtest.Ink || at(30, 25).A != 0 {
			t.Errorf("the piece is %v, the board %v, and the old rim %v", at(8, 8), at(25, 25), at(30, 25))
		}
	})
}

func TestNoPictureOutstaysItsPlace(t *testing.T) {
	inPixels(t, soup(400), 0, func(t *testing.T, ed *session) {
		ed.after("wdo")
		x, y := ed.Find("Density")
		if lit := ed.litPixels(image.Rect(x*8, y*16, (x+20)*8, (y+1)*16)); lit > 0 {
			t.Errorf("%d pixels show through the dialog", lit)
		}
		ed.after("<esc>")
		for _, trip := range [][2]string{{"wft", "<esc>"}, {"?", "<esc>"}, {"zzz", "ZZZ"}, {":graphics off<enter>", ":graphics auto<enter>"}} {
			ed.after(trip[0])
			if lit := ed.litPixels(wholeScreen); lit > 0 {
				t.Errorf("%d pixels are left after %s", lit, trip[0])
			}
			ed.after(trip[1])
		}
		ed.Resize(120, 40)
		ed.after("")
		ed.Resize(80, 24)
		ed.after(":centre-on 0,0<enter>:jump 0,0<enter>")
		ed.wantBoardInPixels(image.Point{})
		ed.after(":q!<enter>")
		ed.options.Screen.Fini()
		if lit := ed.litPixels(wholeScreen); lit > 0 {
			t.Errorf("%d pixels are left after quitting", lit)
		}
	})
}

func TestASlowLinkRunsInCharactersAndPausesInPixels(t *testing.T) {
	const rate = 32_000
	w := soup(300).WithRule(simtest.Rule("B34/S34"))
	w.Grid = simtest.Grid("torus:512x512")
	inPixels(t, w, rate, func(t *testing.T, ed *session) {
		answer := func(when string) {
			for i := range 10 {
				time.Sleep(37 * time.Millisecond)
				began := time.Now()
				ed.Type("lh"[i%2 : i%2+1])
				for !strings.Contains(ed.Text(), []string{" 4,0 ", " 0,0 "}[i%2]) {
					time.Sleep(10 * time.Millisecond)
				}
				if took := time.Since(began); took > 150*time.Millisecond {
					t.Errorf("%s, a key took %v", when, took)
				}
			}
		}
		ed.Type("p")
		time.Sleep(2 * time.Second)
		if lit := ed.litPixels(wholeScreen); lit > 0 || !strings.Contains(ed.Text(), "⣿") {
			t.Errorf("%d pixels show while it runs, on\n%s", lit, ed.Text())
		}
		answer("while it runs")
		ed.Type("p")
		answer("while the picture comes")
		ed.after("")
		ed.wantBoardInPixels(image.Point{})
	})
}

func TestATerminalThatDoesNotAnswerGetsNoPictures(t *testing.T) {
	onOwnClock(t, func(t *testing.T, ed *session) {
		if raw := ed.Raw(); strings.Contains(raw, "\x1b_") || strings.Contains(raw, "\x1bP") || !strings.Contains(raw, "⣿") {
			t.Error("it was sent more than characters")
		}
		ed.after(":graphics sixel<enter>")
		if !strings.Contains(ed.Raw(), "\x1bP0;1q") {
			t.Error("the setting does not overrule that")
		}
	}, withWorld(soup(200)))
}

// BenchmarkKeyAt256Kilobits is from a key to its effect on the screen, at 160×45, while a soup
// runs flat out, and while its picture is on the way.
func BenchmarkKeyAt256Kilobits(b *testing.B) {
	for _, c := range []struct{ name, graphics, keys string }{
		{"running", "", ":speed max<enter>p"}, {"running-kitty", "kitty", ":speed max<enter>p"},
		{"picture-kitty", "kitty", "."}, {"picture-sixel", "sixel", "."},
	} {
		b.Run(c.name, func(b *testing.B) {
			w := soup(1024).WithRule(simtest.Rule("B34/S34"))
			w.Grid = simtest.Grid("torus:1024x1024")
			ed := prepare(b, 160, 45, withWorld(w), func(s *setup) { s.Opened.View = &formats.View{Zoom: 4} })
			if c.graphics != "" {
				ed.ShowGraphics(c.graphics, character)
			}
			ed.Throttle(32_000)
			defer ed.start()()
			ed.WantOnScreen("help")
			ed.Type(c.keys)
			ed.WaitUntil(b, "a new generation", func() bool { return !strings.Contains(ed.Text(), "Run the board") })
			timeMoves(b, ed, " 4,0 ")
		})
	}
}
