package widget

import (
	"fmt"
	"image"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/ui/theme"
)

func TestARepeatedDrawingOfAListIsWhatItsTableWouldDraw(t *testing.T) {
	screen := tcell.NewSimulationScreen("UTF-8")
	if err := screen.Init(); err != nil {
		t.Fatal(err)
	}
	defer screen.Fini()
	columns := []Column{{Heading: "Name"}, {Heading: "N", Width: 3, Right: true}}
	repeating, fresh := NewList(&theme.Theme{}, columns...), NewList(&theme.Theme{}, columns...)
	random := rand.New(rand.NewPCG(1, 2))
	count, chosen, height, word, quiet := 20, 0, 6, "a", false
	for step := range 500 {
		switch random.IntN(8) { // or else nothing changes
		case 0:
			count = random.IntN(20)
			chosen = min(chosen, count-1)
		case 1:
			chosen = random.IntN(count+1) - 1
		case 2:
			height = random.IntN(10)
		case 3:
			word = []string{"a", "世界", "[red]"}[random.IntN(3)]
		case 4:
			quiet = !quiet
		}
		draw := func(l *List) []drawnCell {
			screen.Clear()
			l.Quiet = quiet
			l.SetRect(1, 1, 16, height)
			l.Set(count, chosen, func(i int) []string { return []string{word, fmt.Sprint(i)} })
			l.Draw(screen)
			return cellsIn(screen, image.Rect(0, 0, 20, 12))
		}
		fresh.drawn = listDrawing{}
		if !reflect.DeepEqual(draw(repeating), draw(fresh)) {
			t.Fatalf("they differ at step %d: %+v and %+v", step, repeating.shape(), fresh.shape())
		}
	}
}
