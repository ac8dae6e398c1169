package dense

import (
	"vie/sim/board"
	"vie/sim/rule"
)

// A seam copies one cell to a place just outside the grid. Twisted, shifted and
// folded edges are joined cell by cell in this way.
type seam struct{ from, to spot }

type spot struct {
	row, word int32
	bit       uint8
}

// planSeams lists the copies for a sheet that holds the whole grid.
func (s *sheet) planSeams(g rule.Grid, corner board.Point) {
	addSeam := func(x, y int) {
		fromX, fromY, _ := g.Wrap(corner.X+int64(x), corner.Y+int64(y))
		row, bit := s.place(int(fromY - corner.Y))
		from := spot{int32(row + 1), int32(s.words[fromX-corner.X]), uint8(bit)}
		for _, down := range copies(y, s.down, 64) {
			for _, across := range copies(x, s.across, s.set.Lanes()) {
				word := across.index*s.set.Lanes() + across.band
				s.seams = append(s.seams, seam{from, spot{int32(down.index), int32(word), uint8(down.band)}})
			}
		}
	}
	for x := -1; x <= s.width; x++ {
		addSeam(x, -1)
		addSeam(x, s.height)
	}
	for y := range s.height {
		addSeam(-1, y)
		addSeam(s.width, y)
	}
}

type bandPlace struct{ index, band int }

// copies returns every place that stands for coordinate v, the border included,
// among bands of the given size.
func copies(v, size, bands int) []bandPlace {
	var places []bandPlace
	for band := max(0, v/size-1); band <= min(bands-1, v/size+1); band++ {
		index := v - band*size + 1
		if index >= 0 && index <= size+1 {
			places = append(places, bandPlace{index, band})
		}
	}
	return places
}

func (s *sheet) copySeams() {
	for _, c := range s.seams {
		cell, to := s.rows[c.from.row][c.from.word]>>(c.from.bit&63)&1, &s.rows[c.to.row][c.to.word]
		*to = *to&^(1<<(c.to.bit&63)) | cell<<(c.to.bit&63)
	}
}
