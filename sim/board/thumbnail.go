package board

// A thumbnail is a node as 8×8 dots, a byte to a row, each set if a cell in it is.
// With one in every node, a zoomed-out picture visits a 64th as many of them.
type thumbnail uint64

const thumbnailLevel = 3

func (l *Layer) thumbnail() (t thumbnail) {
	for y := range 8 {
		row := l[4*y] | l[4*y+1] | l[4*y+2] | l[4*y+3]
		row |= row >> 2
		row = (row | row>>1) & 0x11111111
		row = (row | row>>3) & 0x03030303
		t |= thumbnail(row*0x01041040>>24) << (8 * y)
	}
	return t
}

// inQuadrant returns t at half its size, in one corner.
func (t thumbnail) inQuadrant(q int) thumbnail {
	t |= t >> 1
	t = (t | t>>8) & 0x0055005500550055
	t = (t | t>>1) & 0x0033003300330033
	t = (t | t>>2) & 0x000f000f000f000f
	t = (t | t>>8) & 0x00000f0f00000f0f
	return (t | t>>16) & 0x0f0f0f0f << (4*(q&1) + 32*(q>>1))
}
