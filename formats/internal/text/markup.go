package text

import (
	"bytes"
	"regexp"
	"unicode/utf8"
)

var (
	quoteMarks = regexp.MustCompile(`^[ \t]*(?:(?:>|&gt;) ?)+`)
	lineBreak  = regexp.MustCompile(`(?i)<br ?/?>`)
	markupTag  = regexp.MustCompile(`(?i)</?[a-z][a-z0-9]*(?:\s[^<>]{0,200})?>` +
		`|\[/?(?:code|quote|pre|spoiler|size|font|b|i)(?:[= ][^\[\]]{0,200})?\]` +
		`|\x1b\[[0-9;?]{0,40}[a-z]` + // a terminal's colours
		"|^\\s*```[a-z0-9]*\\s*$|`+")
)

// WithoutMarkup removes the quote marks of mail and the tags of forums, HTML, Markdown and
// terminals. Comments and JSON strings may mention such things, and are left alone, and so
// is a picture that is drawn with > or `.
func WithoutMarkup(text []byte) []byte {
	if !hasMarkup(text) || isDrawnInMarkup(text) {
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
	for _, c := range []byte("<>[`~&\x1b") {
		if bytes.IndexByte(text, c) >= 0 {
			return true
		}
	}
	return false
}

// isDrawnInMarkup looks for a row of two marks, such as .>>, that no mark-up could be.
func isDrawnInMarkup(text []byte) bool {
	for line := range (Block{Bytes: text}).FilledLines() {
		for _, mark := range ">`" {
			rest := bytes.TrimLeft(line.Text, " "+string(mark))
			other, _ := utf8.DecodeRune(rest)
			isQuoted := mark == '`' && line.Text[0] == '`' // as code is in Markdown
			if !isQuoted && other != '<' && bytes.ContainsRune(rest, mark) && len(bytes.Trim(rest, " "+string(other)+string(mark))) == 0 {
				return true
			}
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
	if IsComment(text) && !StartsWith(text, "#L ") || StartsWith(text, `"`) { // #L starts MCell's data
		return line
	}
	line = lineBreak.ReplaceAll(line, []byte("\n"))
	line = markupTag.ReplaceAll(line, nil)
	line = bytes.ReplaceAll(line, []byte("&nbsp;"), []byte(" "))
	return bytes.TrimSuffix(line, []byte("\n"))
}
