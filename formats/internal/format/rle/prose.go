package rle

import (
	"bytes"
	"slices"

	"vie/formats/internal/format/runs"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
)

// ReadInProse reads a pattern whose header hides in the line at start.
func ReadInProse(f *reading.File, start int) error {
	line := f.Text.Head.LineAt(start)
	return Read(f, start+hiddenHeader().FindIndex(text.Start(line.Raw))[0])
}

// findWhole returns the start and the end of a word that is all of a pattern's runs, or -1.
func findWhole(line []byte) (start, end int) {
	for end = 0; ; {
		mark := bytes.IndexByte(line[end:], '!')
		if mark < 0 {
			return -1, -1
		}
		start = end + 1 + bytes.LastIndexAny(line[end:end+mark], " \t\"'(=:,;|")
		end += mark + 1
		word := line[start:end]
		isWord := !bytes.ContainsAny(word, "$0123456789") && len(bytes.Trim(word, "bo!")) > 0 // such as WOW!
		if runs.Resembles(word) && !isWord && bytes.ContainsAny(word, "oxyzABO") {
			return start, end
		}
	}
}

// IsWhole reports whether a line is one word, and all of a pattern's runs.
func IsWhole(line []byte) bool {
	start, end := findWhole(line)
	return start == 0 && end == len(line)
}

// HoldsWhole reports whether a line has all of a pattern's runs in it, as those of a list have.
func HoldsWhole(line []byte) bool {
	start, _ := findWhole(line)
	return start >= 0 && HoldsRuns(line)
}

// HoldsRuns reports whether a line has in it what can only be runs.
func HoldsRuns(line []byte) bool { return findRuns(line) >= 0 }

func hasCellLetter(data []byte) bool { return bytes.ContainsAny(data, "boABO") }

// isLabel reports whether what stands before some runs is no part of them, though it may be
// spelled so: a column of its own, or a number such as "9. ".
func isLabel(before []byte) bool {
	return bytes.ContainsAny(before, "\t") || text.IsDigit(before[0]) && len(bytes.Trim(before, "0123456789. ")) == 0
}

// findRuns returns the index of what can only be runs in a line, or -1.
func findRuns(line []byte) int {
	if text.IsComment(line) {
		return -1
	}
	if start, end := findWhole(line); start > 0 && bytes.ContainsAny(line[start:end], "$0123456789") && isLabel(line[:start]) {
		return start
	}
	if runs.Resembles(line) {
		hasCounts := bytes.ContainsAny(line, "$23456789")
		closed := line[len(line)-1] == '!' && !bytes.ContainsAny(line, "BCDEFGHIJKLMNPQRSTUVW ")
		if start, _ := findWhole(line); start == 0 && !bytes.ContainsAny(line[:bytes.IndexByte(line, '!')], "ABO") {
			return 0
		}
		if hasCellLetter(line) && (closed || hasCounts && bytes.ContainsAny(line, "$!bo")) {
			return 0
		}
		return -1
	}
	// A word without a count may be one of English, such as boo!
	if start, end := findWhole(line); start >= 0 && bytes.ContainsAny(line[start:end], "$0123456789") {
		return start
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
	line := head.LineAt(start)
	first := start + findRuns(line.Text)
	if first == start {
		first = firstLineOfRuns(head, start)
	}
	var rule text.Line
	proseEnd := first
	if from, to := findWhole(line.Text); start+from == first {
		rule = reading.RuleBeside(slices.Concat(line.Text[:from], []byte(" "), line.Text[to:]), start)
		if rule.Text != nil {
			f.Note = "RLE with the rule on its line, " + string(rule.Text)
		}
		if label := bytes.Trim(line.Text[:from], " \t,;\"'"); len(label) > 0 && (rule.Text != nil || len(f.Choices) > 1) {
			f.Comment(label)
			proseEnd = start
		}
	}
	var prose []text.Line
	for line := range head.Before(proseEnd).FilledLines() {
		if spelled, isRule := reading.RuleHeading(line); isRule && rule.Text == nil && !text.IsComment(line.Text) {
			rule = spelled
		} else if !text.IsComment(line.Text) {
			prose = append(prose, line)
		}
	}
	f.SkipAll(prose)
	return read(f, first, rule)
}

// firstLineOfRuns goes back from the line that gave the runs away, since those
// just before it may be runs too.
func firstLineOfRuns(head text.Block, start int) int {
	for {
		before := bytes.TrimRight(head.Before(start).Bytes, " \t\n")
		line := head.WholeLineAt(head.At + len(before))
		if len(before) == 0 || !runs.Resembles(line.Text) || bytes.IndexByte(line.Text, '!') >= 0 {
			return start
		}
		start = line.At
	}
}
