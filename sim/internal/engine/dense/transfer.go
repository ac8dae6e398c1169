package dense

// transfer moves a slab's own cells from the bitmap, or to it. The 64 bands of a
// sheet's row are 64 rows of the bitmap, so each square of them is transposed.
func (s *slab) transfer(m *bitmap, left int64, toBitmap bool) {
	var square [64]uint64
	for layer, plain := range m.layers {
		for row := range s.down {
			cells := s.layer(row, layer)
			firstBand := ceilDiv(max(0, s.first-row), s.down)
			bands := square[firstBand:max(firstBand, ceilDiv(s.first+s.own-row, s.down))]
			start, pitch := (int(s.top-m.area.Min.Y)+row+firstBand*s.down)*m.stride, s.down*m.stride
			for word := range m.stride {
				x := 64*word - int(left-m.area.Min.X)
				places, columns := s.words[max(0, x):min(s.width, x+64)], square[max(0, -x):]
				square = [64]uint64{}
				if toBitmap {
					for i, place := range places {
						columns[i] = cells[place]
					}
					transpose(&square)
					for i, band := range bands {
						plain[start+word+i*pitch] = band
					}
					continue
				}
				for i := range bands {
					bands[i] = plain[start+word+i*pitch]
				}
				transpose(&square)
				for i, place := range places {
					cells[place] = columns[i]
				}
			}
		}
	}
}

// transpose swaps the off-diagonal blocks, then those within each block, down to bits.
func transpose(m *[64]uint64) {
	for size, low := 32, uint64(0xffffffff); size > 0; size, low = size/2, low^low<<(size/2) {
		for y := 0; y < 64; y = (y + size + 1) &^ size {
			swap := (m[y&63]>>(size&63) ^ m[(y+size)&63]) & low
			m[y&63] ^= swap << (size & 63)
			m[(y+size)&63] ^= swap
		}
	}
}
