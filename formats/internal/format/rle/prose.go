package rle

import (
	"bytes"

	"vie/formats/internal/format/runs"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// ReadInProse reads a pattern whose header hides in the line at start.
func ReadInProse(f *reading.File, start int) error {
	line := f.Text.Head.LineAt(start)
	return Read(f, start+hiddenHeader.FindIndex(text.Start(line.Raw))[0])
}

// HoldsRuns reports whether a line has in it what can only be runs.
func HoldsRuns(line []byte) bool { return findRuns(line) >= 0 }

func hasCellLetter(data []byte) bool { return bytes.ContainsAny(data, "boABO") }

// findRuns returns the index of what can only be runs in a line, or -1.
func findRuns(line []byte) int {
	if text.IsComment(line) {
		return -1
	}
	if runs.Resembles(line) {
		hasCounts := bytes.ContainsAny(line, "$23456789")
		closed := line[len(line)-1] == '!' && !bytes.ContainsAny(line, "BCDEFGHIJKLMNPQRSTUVW ")
		if hasCellLetter(line) && (closed || hasCounts && bytes.ContainsAny(line, "$!bo")) {
			return 0
		}
		return -1
	}
	dollar := bytes.IndexByte(line, '$')
	if dollar < 0 {
		return -1
	}
	start := 1 + bytes.LastIndexAny(line[:dollar], " \t\"'(=:")
	word := line[start:]
	if runs.Resembles(word) && hasCellLetter(word) {
		return start
	}
	return -1
}

// ReadBare reads runs that have no header, and that show in the line at start.
func ReadBare(f *reading.File, start int) error {
	head := f.Text.Head
	first := start + findRuns(head.LineAt(start).Text)
	if first == start {
		first = firstLineOfRuns(head, start)
	}
	for line := range head.Before(first).FilledLines() {
		if !text.IsComment(line.Text) {
			f.Skip(line)
			break
		}
	}
	return Read(f, first)
}

// firstLineOfRuns goes back from the line that gave the runs away, since those
// just before it may be runs too.
func firstLineOfRuns(head text.Block, start int) int {
	for {
		before := bytes.TrimRight(head.Before(start).Bytes, " \t\n")
		line := head.LineAt(head.At + bytes.LastIndexByte(before, '\n') + 1)
		if len(before) == 0 || !runs.Resembles(line.Text) || bytes.IndexByte(line.Text, '!') >= 0 {
			return start
		}
		start = line.At
	}
}
