package tool

import (
	"fmt"
	"math/rand/v2"

	"vie/editor/internal/words"
	"vie/sim/board"
	"vie/sim/identify"
)

// A Soup is random cells, as the commands and the editor both ask for them.
type Soup struct {
	Area     board.Rect
	Density  float64
	Seed     uint64
	Symmetry string // one of Catagolue's, which is about the centre of the plane; or ""
}

// NewSeed returns a seed for a soup that was given none. It is short, to be typed again.
func NewSeed() uint64 { return 1 + rand.Uint64N(999_999) }

// Check fails if the soup would not fit in so many bytes.
func (s Soup) Check(memory int64) error {
	cells := s.Area.Area().Float()
	if s.Symmetry != "" { // the area is that of the random part, which is at least a quarter
		cells *= 4
	}
	if cells/2 > float64(memory) {
		return fmt.Errorf("a soup of %s: %w", words.Size(s.Area), board.ErrTooLarge)
	}
	return nil
}

// Cells makes the soup.
func (s Soup) Cells() (board.Board, error) {
	if s.Symmetry == "" {
		return board.Random(s.Area, s.Density, s.Seed)
	}
	return identify.Soups{Width: s.Area.Width(), Height: s.Area.Height(), Density: s.Density, Symmetry: s.Symmetry}.Soup(s.Seed)
}
