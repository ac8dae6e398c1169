package formats

import (
	"bytes"
	"regexp"
)

// maxMarkupBytes is the size of the largest paste. A larger text is a program's
// output, and is not searched for mark-up.
const maxMarkupBytes = 16 << 20

var (
	quoteMarks = regexp.MustCompile(`^[ \t]*(?:(?:>|&gt;) ?)+`)
	lineBreak  = regexp.MustCompile(`(?i)<br ?/?>`)
	markupTag  = regexp.MustCompile(`(?i)</?[a-z][a-z0-9]*(?:\s[^<>]{0,200})?>` +
		`|\[/?(?:code|quote|pre|spoiler|size|font|b|i)(?:[= ][^\[\]]{0,200})?\]` +
		"|^\\s*(?:```|~~~)[a-z0-9]*\\s*$|`+")
)

// withoutMarkup removes the quote marks of mail and the tags of forums, HTML and
// Markdown. Comments and JSON strings may mention such things, and are left alone.
func withoutMarkup(text []byte) []byte {
	if len(text) > maxMarkupBytes || !hasMarkup(text) {
		return text
	}
	for l := range filledLines(text, 0) {
		if opensJSON(l.text) {
			return text
		}
		break
	}
	out := make([]byte, 0, len(text))
	for l := range lines(text, 0) {
		out = append(append(out, bareLine(l.raw)...), '\n')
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
	return false
}

func bareLine(line []byte) []byte {
	if !hasMarkup(line) {
		return line
	}
	line = line[len(quoteMarks.Find(line)):]
	text := bytes.TrimSpace(line)
	if isComment(text) && !startsWith(text, "#L ") || startsWith(text, `"`) { // #L starts MCell's data
		return line
	}
	line = markupTag.ReplaceAll(lineBreak.ReplaceAll(line, []byte("\n")), nil)
	return bytes.TrimSuffix(bytes.ReplaceAll(line, []byte("&nbsp;"), []byte(" ")), []byte("\n"))
}
