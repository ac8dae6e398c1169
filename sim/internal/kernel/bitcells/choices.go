package bitcells

// The polynomial of a B/S rule has two terms for each product of the bits of the count:
// one with the centre and one without. Together they are one of four things: 0, 1, the
// centre or its opposite. So a vector kernel keeps those four in memory, and reads the right
// one for each product, which halves its gates. The products of a count of 0 and of 9 need no
// choice, since the centre is known there.
//
// These are the places in that memory, in vectors.
const (
	choiceOne     = 1 // 0 is before it, and the kernel writes the centre and its opposite after it
	choiceOfEmpty = 4
	choiceOfFull  = 5
	choiceOffsets = 6 // for the counts from 1 to 8, a word each: where the choice is, in bytes
)

// choices lays out that memory for the terms that polynomial returns.
func choices(terms uint32, lanes int) []uint64 {
	words := Words(choiceOffsets*lanes + 8)
	term := func(n int) uint64 { return uint64(terms >> n & 1) }
	for lane := range lanes {
		words[choiceOne*lanes+lane] = ^uint64(0)
		words[choiceOfEmpty*lanes+lane] = -term(0)
		words[choiceOfFull*lanes+lane] = -(term(18) ^ term(19))
	}
	for count := 1; count <= 8; count++ {
		words[choiceOffsets*lanes+count-1] = (term(2*count) + 2*term(2*count+1)) * 8 * uint64(lanes)
	}
	return words
}
