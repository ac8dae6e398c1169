package text

import (
	"bytes"
	"regexp"
	"strings"
)

var (
	quoteMarks = regexp.MustCompile(`^[ \t]*(?:(?:>|&gt;) ?)+`)
	lineBreak  = regexp.MustCompile(`(?i)<br ?/?>`)
	markupTag  = regexp.MustCompile(`(?i)</?[a-z][a-z0-9]*(?:\s[^<>]{0,200})?>` +
		`|\[/?(?:code|quote|pre|spoiler|size|font|b|i)(?:[= ][^\[\]]{0,200})?\]` +
		`|\x1b\[[0-9;?]{0,40}[a-z]` + // a terminal's colours
		"|^\\s*(?:```|~~~)[a-z0-9]*\\s*$|`+")
	boxDrawing = strings.NewReplacer("│", "|", "║", "|", "─", "-", "═", "-",
		"┌", "+", "┬", "+", "┐", "+", "├", "+", "┼", "+", "┤", "+", "└", "+", "┴", "+", "┘", "+", "╔", "+", "╗", "+", "╚", "+", "╝", "+")
)

// WithoutMarkup removes the quote marks of mail and the tags of forums, HTML,
// Markdown and terminals, and redraws frames in ASCII. Comments and JSON strings may mention such things, and are left alone.
func WithoutMarkup(text []byte) []byte {
	if !hasMarkup(text) {
		return text
	}
	out := make([]byte, 0, len(text))
	for line := range (Block{Bytes: text}).Lines() {
		out = append(out, bareLine(line.Raw)...)
		out = append(out, '\n')
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		out = out[:len(out)-1]
	}
	return out
}

func hasMarkup(text []byte) bool {
	for _, c := range []byte("<>[`~&") {
		if bytes.IndexByte(text, c) >= 0 {
			return true
		}
	}
	return hasBoxDrawing(text)
}

// hasBoxDrawing looks for the first bytes of U+2500 to U+257F.
func hasBoxDrawing(text []byte) bool {
	return bytes.Contains(text, []byte("\xe2\x94")) || bytes.Contains(text, []byte("\xe2\x95"))
}

func bareLine(line []byte) []byte {
	if !hasMarkup(line) {
		return line
	}
	line = line[len(quoteMarks.Find(line)):]
	text := bytes.TrimSpace(line)
	if IsComment(text) && !StartsWith(text, "#L ") || StartsWith(text, `"`) { // #L starts MCell's data
		return line
	}
	line = lineBreak.ReplaceAll(line, []byte("\n"))
	line = markupTag.ReplaceAll(line, nil)
	line = bytes.ReplaceAll(line, []byte("&nbsp;"), []byte(" "))
	if hasBoxDrawing(line) {
		line = []byte(boxDrawing.Replace(string(line)))
	}
	return bytes.TrimSuffix(line, []byte("\n"))
}
