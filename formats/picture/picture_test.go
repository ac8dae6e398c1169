package picture_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"strings"
	"testing"
	"time"

	"vie/formats"
	"vie/formats/picture"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/simtest"
)

func world(rule, cells string) sim.World {
	return sim.World{Rule: simtest.Rule(rule), Board: simtest.Board(cells)}
}

func render(t *testing.T, name string, w sim.World, o picture.Options) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	if err := picture.Write(t.Context(), &out, name, formats.Pattern{World: w}, o); err != nil {
		t.Fatal(err)
	}
	return &out
}

func still(t *testing.T, w sim.World, o picture.Options) image.Image {
	t.Helper()
	m, err := png.Decode(render(t, "a.png", w, o))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func animation(t *testing.T, w sim.World, o picture.Options) *gif.GIF {
	t.Helper()
	g, err := gif.DecodeAll(render(t, "a.GIF", w, o))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func advance(t *testing.T, w sim.World, n int64) sim.World {
	t.Helper()
	w, err := sim.Advance(t.Context(), w, n)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func rect(x0, y0, x1, y1 int64) *board.Rect {
	return &board.Rect{Min: board.Point{X: x0, Y: y0}, Max: board.Point{X: x1, Y: y1}}
}

// A legend holds pictures to one colour for each state, and one state for each colour.
type legend map[color.RGBA]int

const antMark = -1

// check compares the middle of each cell of a region with w. The first cell's
// corner is at the given pixel.
func (l legend) check(t *testing.T, m image.Image, w sim.World, region board.Rect, size int, corner image.Point) {
	t.Helper()
	for i := range region.Width() * region.Height() {
		x, y := i%region.Width(), i/region.Width()
		at := region.Min.Add(board.Point{X: x, Y: y})
		pixel := corner.Add(image.Pt(int(x)*size+(size-1)/2, int(y)*size+(size-1)/2))
		if !pixel.In(m.Bounds()) {
			continue
		}
		state, colour := int(w.Board.Get(at)), color.RGBAModel.Convert(m.At(pixel.X, pixel.Y)).(color.RGBA)
		if len(w.Ants) > 0 && w.Ants[0].At == at {
			state = antMark
		}
		for knownColour, knownState := range l {
			if (knownColour == colour) != (knownState == state) {
				t.Fatalf("generation %d: the cell %v is in state %d with the colour %v, against %v", w.Generation, at, state, colour, l)
			}
		}
		l[colour] = state
	}
}

func TestPNGShowsEachStateInItsOwnColour(t *testing.T) {
	ants := world("ant:LRRL", "O23 3.O")
	ants.Ants = []board.Ant{{At: board.Point{X: 2}, Heading: board.East}}
	for _, w := range []sim.World{world("Life", "O.O .OO"), world("B3S23-Delay3", "O23 4.O"), world("345/2/5", "O23 4.O"), ants} {
		for size, theme := range map[int]string{3: "dark", 6: "light", 15: ""} {
			m := still(t, w, picture.Options{CellSize: size, Theme: theme})
			want := image.Pt(7*size, 6*size)
			if m.Bounds().Max != want {
				t.Fatalf("the picture is %v, want %v", m.Bounds().Max, want)
			}
			legend{}.check(t, m, w, *rect(-2, -2, 4, 3), size, image.Point{})
		}
	}
}

func TestSmallGridIsShownWhole(t *testing.T) {
	w := world("Life", "OO")
	w.Grid = simtest.Grid("torus:9x4")
	m := still(t, w, picture.Options{CellSize: 1})
	if m.Bounds().Max != image.Pt(9, 4) {
		t.Fatalf("the picture is %v", m.Bounds().Max)
	}
	legend{}.check(t, m, w, w.Extent(), 1, image.Point{})
}

func TestHugeBoardIsScaledDown(t *testing.T) {
	w := world("Life", "")
	w.Board = board.Solid(*rect(-board.Limit, -board.Limit, -1, -1), 1).Set(board.Point{X: board.Limit, Y: board.Limit}, 1)
	m := still(t, w, picture.Options{})
	if m.Bounds().Max != image.Pt(2048, 2048) {
		t.Fatalf("the picture is %v", m.Bounds().Max)
	}
	alive := m.At(0, 0)
	if m.At(1023, 1023) != alive || m.At(2047, 2047) != alive || m.At(1024, 1023) == alive {
		t.Error("the square or the far cell is misplaced")
	}
}

func TestEachFrameShowsItsGeneration(t *testing.T) {
	ant := world("Life", "").WithRule(simtest.Rule("ant:RLR"))
	for _, w := range []sim.World{world("Life", ".OO OO. .O."), world("B2S23-Delay2", ".OO OO. .O."), ant} {
		var progress [2]int
		o := picture.Options{
			Region: rect(-6, -5, 7, 8), CellSize: 7, Frames: 9, Step: 3, Delay: 250 * time.Millisecond,
			Progress: func(done, total int) { progress = [2]int{done, total} },
		}
		g, colours := animation(t, w, o), legend{}
		if len(g.Image) != 9 || g.Delay[8] != 25 || g.LoopCount != 0 || progress[0] == 0 || progress[0] != progress[1] {
			t.Fatalf("%d frames, with the delays %v, %d loops and the progress %v", len(g.Image), g.Delay, g.LoopCount, progress)
		}
		for i, frame := range g.Image {
			colours.check(t, frame, advance(t, w, 3*int64(i)), *o.Region, 7, image.Point{})
		}
	}
}

func TestPeriodicPatternLoopsOverItsPeriod(t *testing.T) {
	const pentadecathlon = "..O....O.. OO.OOOO.OO ..O....O.."
	for _, c := range []struct {
		cells  string
		step   int64
		frames int
	}{{"", 0, 1}, {"OO OO", 0, 1}, {"OOO", 0, 2}, {pentadecathlon, 0, 15}, {pentadecathlon, 6, 5}, {"OO O.", 0, 100}} {
		g := animation(t, world("Life", c.cells), picture.Options{CellSize: 1, Step: c.step})
		if len(g.Image) != c.frames {
			t.Errorf("%q by %d has %d frames, want %d", c.cells, c.step, len(g.Image), c.frames)
		}
	}
}

func TestCameraFollowsASpaceship(t *testing.T) {
	for cells, way := range map[string]int{".O. ..O OOO": 1, "OOO O.. .O.": -1} {
		w, region, colours := world("Life", cells), rect(-2, -2, 5, 5), legend{}
		for i, frame := range animation(t, w, picture.Options{Region: region, CellSize: 8}).Image {
			// A quarter of a cell a frame, so that the fifth would be the first.
			colours.check(t, frame, advance(t, w, int64(i)), *region, 8, image.Pt(-2, -2).Mul(way*i))
		}
	}
}

func TestSVGHoldsTheCellsAndItsNameStaysText(t *testing.T) {
	const name = `</title><script>alert("&")</script>`
	p := formats.Pattern{World: world("Life", "OO.O .O.."), Info: sim.Info{Name: name + "\x1b"}}
	var out bytes.Buffer
	if err := picture.Write(t.Context(), &out, "a.svg", p, picture.Options{Region: rect(0, 0, 3, 1)}); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Title string `xml:"title"`
		Paths []struct {
			Outline string `xml:"d,attr"`
		} `xml:"path"`
	}
	err := xml.Unmarshal(out.Bytes(), &svg)
	if err != nil || svg.Title != name {
		t.Fatalf("the title is %q, with the error %v", svg.Title, err)
	}
	var drawn board.Board
	for run := range strings.SplitSeq(strings.TrimSuffix(svg.Paths[0].Outline, "z"), "z") {
		var x, y, length int64
		if _, err := fmt.Sscanf(run, "M%d %dh%dv1", &x, &y, &length); err != nil {
			t.Fatal(err)
		}
		drawn = drawn.Or(board.Solid(*rect(x, y, x+length-1, y), 1))
	}
	if !drawn.Equal(p.World.Board) {
		t.Errorf("it shows\n%s", simtest.Picture(drawn))
	}
}

func TestWriteRefuses(t *testing.T) {
	p := formats.Pattern{World: world("Life", "OOO")}
	for want, o := range map[string]picture.Options{
		"dark or light": {Theme: "sepia"}, "cell size": {CellSize: -1}, "frames": {Frames: 10_001},
		"last generation": {Step: 1 << 62}, "region": {Region: rect(1, 1, 0, 0)},
	} {
		err := picture.Write(t.Context(), io.Discard, "a.gif", p, o)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v", o, err)
		}
	}
	err := picture.Write(t.Context(), io.Discard, "a.jpg", p, picture.Options{})
	if err == nil || picture.Is("a.jpg") || !picture.Is("a.PNG") {
		t.Errorf("a.jpg gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := picture.Options{Frames: 50, Progress: func(int, int) { cancel() }}
	if err := picture.Write(ctx, io.Discard, "a.gif", p, o); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
}
