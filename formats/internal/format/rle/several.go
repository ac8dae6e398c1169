package rle

import (
	"bytes"

	"vie/formats/internal/format/runs"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// Starts returns where each pattern of a text starts, given the line that shows the
// first. A pattern takes the comments just above it, and the prose below it.
func Starts(head text.Block, first int) []int {
	starts := []int{head.At}
	inRuns, ended, inTable := false, false, false
	comments := -1                                       // where the comments just above the line start
	for line := range head.Before(first).FilledLines() { // a list may have a header only further down
		if HoldsWhole(line.Text) {
			first = line.At
			break
		}
	}
	previousEnd := first
	var script viewerScript
	for line := range head.From(first).FilledLines() {
		followsBlank := bytes.Count(head.From(previousEnd).Before(line.At).Bytes, []byte("\n")) > 1
		previousEnd = line.End()
		inScript := script.holds(line.Text)
		if isOwnComment(line.Text) {
			if comments < 0 || followsBlank && !bytes.HasPrefix(head.From(comments).Bytes, []byte("#N ")) {
				comments = line.At
			}
			continue
		}
		hasHeader := IsHeader(line.Text) || ended && HidesHeader(line.Text)
		if (inRuns || ended) && hasHeader || ended && !inTable && !inScript && startsBareRuns(line.Text) {
			if len(starts) == reading.MaxChoices {
				break
			}
			starts = append(starts, line.At)
			if comments >= 0 {
				starts[len(starts)-1] = comments
			}
			inRuns, ended, inTable = false, false, false
		}
		comments = -1
		inTable = inTable || ended && text.StartsWith(line.Text, "@RULE")
		if !text.IsComment(line.Text) || line.Text[0] == '!' {
			inRuns = inRuns || !hasHeader && runs.Resembles(line.Text)
			ended = ended || hasEndMark(line.Text, inRuns)
		}
	}
	return starts
}

// isOwnComment reports whether a line is a comment that belongs to the pattern below
// it. LifeViewer's scripts come after their pattern.
func isOwnComment(line []byte) bool {
	return line[0] == '#' && !bytes.Contains(line, []byte("[["))
}

// A viewerScript follows the lines of a text in and out of LifeViewer's scripts, whose runs
// are no pattern of their own.
type viewerScript struct{ open bool }

// holds takes the next line, and reports whether any of it is in a script.
func (s *viewerScript) holds(line []byte) bool {
	if !s.open && bytes.IndexByte(line, '[') < 0 { // as in nearly every line of a large file
		return false
	}
	opens, closes := bytes.LastIndex(line, []byte("[[")), bytes.LastIndex(line, []byte("]]"))
	holds := opens >= 0 || s.open && !IsHeader(line)
	s.open = holds && closes <= opens
	return holds
}

// hasEndMark tells the end of the runs from an exclamation before them.
func hasEndMark(line []byte, inRuns bool) bool {
	if bytes.IndexByte(line, '!') < 0 { // searching forwards is much the quicker
		return false
	}
	mark := bytes.LastIndexByte(line, '!')
	whole, _ := findWhole(line)
	return inRuns || whole >= 0 || mark == len(line)-1 || bytes.IndexByte(line[:mark], '$') >= 0
}

// startsBareRuns reports whether a line after an end mark has runs with no header.
func startsBareRuns(line []byte) bool {
	whole, _ := findWhole(line)
	hasRows := bytes.IndexByte(line, '$') >= 0
	return HoldsRuns(line) && (whole >= 0 || hasRows && (line[len(line)-1] == '!' || runs.Resembles(line)))
}

// sharedTables returns the rule tables of a text with several patterns, any of which
// may use them.
func sharedTables(whole text.Block) (tables reading.Embedded) {
	inTable := false
	for line := range whole.Lines() {
		switch {
		case len(line.Text) == 0:
		case line.Text[0] == '@':
			inTable = reading.OpensTable(line.Text) || !tables.IsEmpty()
		case IsHeader(line.Text):
			inTable = false
		}
		if inTable {
			tables.Add(line.Raw, line.At)
		}
	}
	return tables
}
