package tour

import (
	"vie/editor/internal/workspace"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
)

// A scene is what a step looks at.
type scene struct {
	workspace.Frame
	files int // that the board has been read from or written to
}

func alive(w sim.World) int64 { return w.Sample().Population.Int64() }

// holds reports whether the board is just one pattern, in any place and turned any way.
func (s scene) holds(picture ...string) bool {
	wanted := sim.NewWorld()
	for y, row := range picture {
		for x, mark := range row {
			if mark == 'O' {
				wanted.Board = wanted.Board.Set(board.Point{X: int64(x), Y: int64(y)}, 1)
			}
		}
	}
	return alive(s.World) == alive(wanted) && identify.Shape(s.World) == identify.Shape(wanted)
}

func (s scene) showsAll() bool {
	bounds, _ := s.World.Bounds()
	return s.Camera.Visible().Covers(bounds)
}

// isSoup reports whether the view is more crowded than the ash of a soup would leave it.
func (s scene) isSoup() bool {
	view := s.Camera.Visible()
	return alive(s.World)/max(1, view.Width()) > view.Height()/4
}
