package apgcode

import (
	"bytes"
	"cmp"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/lazy"
)

// Catagolue has a page for each object under each rule: /object/xq4_153/b3s23.
var address = lazy.Regexp(`(?i)(?:https?://)?(?:www\.)?catagolue\.(?:hatsya\.com|appspot\.com)/(?:object/(\w+)(?:/([\w-]+))?)?`)

func findAddress(line []byte) []int {
	if len(line) > maxLength || !bytes.Contains(line, []byte("/")) {
		return nil
	}
	return address().FindSubmatchIndex(line)
}

// IsAddress reports whether a line starts with the address of a page on Catagolue.
func IsAddress(line []byte) bool {
	match := findAddress(line)
	return match != nil && match[0] == 0
}

// HoldsAddress reports whether a line that is no comment has such an address in it.
func HoldsAddress(line []byte) bool { return !text.IsComment(line) && findAddress(line) != nil }

// ReadAddress reads the object and the rule that the address in the line at start names.
// It does not go to that address.
func ReadAddress(f *reading.File, start int) error {
	line := f.Text.Head.LineAt(start).Text
	match := findAddress(line)
	if match[2] < 0 {
		return f.Errorf(start, "this Catagolue address names no object; one that does has /object/ in it")
	}
	code := line[match[2]:match[3]]
	if !IsCode(code) {
		return f.Errorf(start, "Catagolue's code %q does not spell out its cells, as those that start with xs, xp and xq do; copy the RLE from its page", text.Excerpt(code))
	}
	if match[4] >= 0 {
		if err := f.SetRule(text.Line{At: start, Text: line[match[4]:match[5]]}); err != nil {
			return err
		}
	}
	return readCode(f, code)
}

// StartsOf returns a function that finds where each pattern of a text starts, given
// which lines hold one.
func StartsOf(holdsPattern func(line []byte) bool) func(head text.Block, first int) []int {
	return func(head text.Block, _ int) []int {
		starts, next := []int(nil), head.At
		for line := range head.FilledLines() {
			if holdsPattern(line.Text) && len(starts) < reading.MaxChoices {
				starts, next = append(starts, cmp.Or(next, line.At)), 0
			} else if next == 0 && text.IsComment(line.Text) && len(starts) > 0 {
				next = line.At
			}
		}
		if len(starts) > 0 {
			starts[0] = head.At
		}
		return starts
	}
}
