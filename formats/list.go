package formats

import (
	"vie/formats/internal/format/apgcode"
	"vie/formats/internal/format/literal"
	"vie/formats/internal/format/rle"
	"vie/formats/internal/text"
)

// mixedListStarts returns where each pattern starts in a list that has RLE on some lines and
// apgcodes on others, which neither format can part alone. It is nil for any other text: in
// a post, a code in the prose is only the name of something.
func mixedListStarts(head text.Block) []int {
	const leastPatterns, mostHeadings = 3, 3
	var runs, codes, others int
	for line := range head.FilledLines() {
		switch {
		case text.IsComment(line.Text):
		case literal.OpensJSON(line.Text):
			return nil
		case rle.HoldsWhole(line.Text):
			runs++
		case rle.IsHeader(line.Text) || rle.HoldsRuns(line.Text): // RLE of several lines
			return nil
		case apgcode.HoldsCode(line.Text):
			codes++
		default:
			if others++; others > max(mostHeadings, runs+codes) {
				return nil
			}
		}
	}
	if runs == 0 || codes == 0 || runs+codes < max(leastPatterns, others+1) {
		return nil
	}
	return apgcode.StartsOf(func(line []byte) bool { return rle.HoldsWhole(line) || apgcode.HoldsCode(line) })(head, head.At)
}
