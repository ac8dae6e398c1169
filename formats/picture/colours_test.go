package picture_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"vie/formats/picture"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

func coloursIn(m image.Image) map[color.Color]bool {
	found := map[color.Color]bool{}
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			found[color.RGBAModel.Convert(m.At(x, y))] = true
		}
	}
	return found
}

func TestMarksKeepTheirColoursAtAnyScale(t *testing.T) {
	green, red := color.RGBA{0, 255, 0, 255}, color.RGBA{255, 0, 0, 255}
	for _, far := range []int64{3, 10_000, 1 << 40} {
		w := world("LifeHistory", "O2")
		w.Board = w.Board.Set(board.Point{X: far}, 4)
		found := coloursIn(still(t, w, picture.Options{}))
		svg := render(t, "a.svg", w, picture.Options{}).String()
		if !found[green] || !found[red] || !strings.Contains(svg, "#00ff00") || !strings.Contains(svg, "#ff0000") {
			t.Errorf("at %d cells apart there are %v", far, found)
		}
	}
}

func TestATableOf256StatesFitsInAGIF(t *testing.T) {
	text := "n_states:256\nneighborhood:Moore\nsymmetries:none\n@COLORS\n"
	var cells board.Board
	for state := 1; state < 256; state++ {
		text += fmt.Sprintln(state, state, 200, 0)
		cells = cells.Set(board.Point{X: int64(state % 16), Y: int64(state / 16)}, uint8(state))
	}
	r, err := rule.ParseTable("Rainbow", text, 1<<30)
	if err != nil {
		t.Fatal(err)
	}
	found := coloursIn(animation(t, sim.World{Rule: r, Board: cells}, picture.Options{Frames: 1}).Image[0])
	if len(found) != 256 || !found[color.RGBA{254, 200, 0, 255}] {
		t.Errorf("%d colours", len(found))
	}
}
