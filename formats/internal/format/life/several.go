package life

import (
	"bytes"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/lazy"
)

var include = lazy.Regexp(`^#I\s+(?:\S*:\S+|\S+\.(?:l|lif|life)\b|\S+\s+-?\d+\s+-?\d+|\S+$)`)

// IsInclude reports whether a line is Xlife's command to place another pattern.
func IsInclude(line []byte) bool {
	return bytes.HasPrefix(line, []byte("#I")) && include().Match(text.Start(line))
}

// RefuseInclude fails for the include at start. Without what it names, the pattern
// would be another.
func RefuseInclude(f *reading.File, start int) error {
	line := f.Text.Head.LineAt(start).Text
	return f.Errorf(start, "%q is an Xlife include, and vie does not read those; save the pattern whole from Xlife", text.Excerpt(line))
}

// Starts returns where each pattern of a text starts. Each has a #Life line of its own,
// or is one of Xlife's named blocks, from #B to #E, or the cells that follow those.
func Starts(head text.Block, _ int) []int {
	starts := []int{head.At}
	hasBlocks := bytes.Contains(head.Bytes, []byte("\n#E"))
	hasCells, next := false, -1 // next is where a pattern starts if cells follow
	for line := range head.FilledLines() {
		if line.Text[0] != '#' {
			_, isPair := text.ParsePoint(line.Text)
			isCells := isPair || isRow(line.Text)
			if isCells && hasCells && next >= 0 && len(starts) < reading.MaxChoices {
				starts = append(starts, next)
			}
			if isCells {
				hasCells, next = true, -1
			}
			continue
		}
		tag, _ := text.SplitTag(line.Text)
		switch {
		case next >= 0:
		case text.StartsWith(line.Text, "#Life 1.0"), hasBlocks && tag == 'B':
			next = line.At
		case hasBlocks && tag == 'E':
			next = line.End()
		}
	}
	return starts
}
