package identify_test

import (
	"strings"
	"testing"

	"vie/sim/board"
	"vie/sim/identify"
)

// The names say what a soup must be like, so it is held to its name alone.
func TestASoupHasTheSymmetryThatItsNameSays(t *testing.T) {
	for _, name := range identify.Symmetries() {
		s := identify.Soups{Width: 16, Height: 16, Density: 0.5, Symmetry: name}
		soup, err := s.Soup(1)
		if err != nil {
			t.Fatal(err)
		}
		bounds, _ := soup.Bounds()
		unchangedBy := func(o board.Orientation) bool {
			image, _ := soup.Orient(o, bounds, bounds.Min)
			return image.Equal(soup)
		}
		images := 0
		for o := range board.Orientation(8) {
			if unchangedBy(o) {
				images++
			}
		}
		upright := unchangedBy(board.MirrorX) || unchangedBy(board.MirrorY)
		diagonal := unchangedBy(board.Transpose)
		if images != int(name[1]-'0') || upright != (strings.Contains(name, "+") || name[1] == '8') || diagonal != (strings.Contains(name, "x") || name[1] == '8') {
			t.Errorf("%s has %d images; upright mirror %v, diagonal %v", name, images, upright, diagonal)
		}

		atCentre := (2 - bounds.Width()%2) * (2 - bounds.Height()%2)
		if strings.HasPrefix(name, "D2_+") {
			atCentre = 2 - bounds.Height()%2
		}
		if name != "C1" && name != "D2_x" && atCentre != int64(name[len(name)-1]-'0') {
			t.Errorf("%s is %dx%d", name, bounds.Width(), bounds.Height())
		}
	}
}

func TestImagesThatOverlapDoNotRaiseTheDensity(t *testing.T) {
	for _, name := range []string{"D2_x", "D4_x4", "D8_1"} {
		soup, _ := identify.Soups{Width: 200, Height: 200, Density: 0.3, Symmetry: name}.Soup(1)
		bounds, _ := soup.Bounds()
		density := soup.Alive().Float() / bounds.Area().Float()
		if density < 0.29 || density > 0.31 {
			t.Errorf("%s has a density of %.3f", name, density)
		}
	}
}
