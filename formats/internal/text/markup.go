package text

import (
	"bytes"
	"unicode/utf8"

	"vie/sim/lazy"
)

var (
	quoteMarks = lazy.Regexp(`^[ \t]*(?:(?:>|&gt;) ?)+`)
	lineBreak  = lazy.Regexp(`(?i)<br ?/?>`)
	markupTag  = lazy.Regexp(`(LABEL(?: +[^ "]+){3,4} +".*?"(?: |$))` + // LifeViewer's, whose text is no mark-up
		`|(?i)</?[a-z][a-z0-9]*(?:\s[^<>]{0,200})?>` +
		`|\[/?(?:code|quote|pre|spoiler|size|font|b|i)(?:[= ][^\[\]]{0,200})?\]` +
		`|\x1b\[[0-9;?]{0,40}[a-z]` + // a terminal's colours
		"|^\\s*```[a-z0-9]*\\s*$|`+")
	listingTag = lazy.Regexp(`(?i)^(?:[<\[](/?)(?:code|pre)\b|\s*(` + "```))")
	closingEnd = lazy.Regexp(`(?i)\s*[<\[]/(?:code|pre)[>\]](?:\s*[<\[]/[a-z]+[>\]])*\s*$`)
)

// A Listing is the part of a post that stands between [code] tags, or their like in HTML or
// Markdown. What is outside is the post's prose.
type Listing struct{ Start, End int }

// WithoutMarkup removes the quote marks of mail and the tags of forums, HTML, Markdown and
// terminals, and says where the listings are in what is left. Comments, labels and JSON
// strings may mention such things, and are left alone, and so is a picture that is drawn
// with > or `.
func WithoutMarkup(text []byte) ([]byte, []Listing) {
	if !hasMarkup(text) || isDrawnInMarkup(text) {
		return text, nil
	}
	s := stripper{bare: make([]byte, 0, len(text))}
	for line := range (Block{Bytes: text}).Lines() {
		s.addLine(line.Raw)
		s.bare = append(s.bare, '\n')
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		s.bare = s.bare[:len(s.bare)-1]
	}
	return s.bare, s.listings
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

// A stripper gathers a text without its mark-up.
type stripper struct {
	bare     []byte
	listings []Listing

	inListing bool
	start     int // of the listing that is open
}

func (s *stripper) addLine(line []byte) {
	if !hasMarkup(line) {
		s.bare = append(s.bare, line...)
		return
	}
	line = line[len(quoteMarks().Find(line)):]
	text := bytes.TrimSpace(line)
	if IsComment(text) && !StartsWith(text, "#L ") || StartsWith(text, `"`) { // #L starts MCell's data
		s.addComment(line)
		return
	}
	line = lineBreak().ReplaceAll(line, []byte("\n"))
	line = bytes.ReplaceAll(line, []byte("&nbsp;"), []byte(" "))
	start, from := len(s.bare), 0
	for _, match := range markupTag().FindAllSubmatchIndex(line, -1) {
		if isLabel := match[2] >= 0; !isLabel {
			s.bare = append(s.bare, line[from:match[0]]...)
			s.follow(line[match[0]:match[1]])
			from = match[1]
		}
	}
	s.bare = append(s.bare, line[from:]...)
	s.bare = s.bare[:start+len(bytes.TrimSuffix(s.bare[start:], []byte("\n")))]
}

// addComment takes off only a tag that ends both the line and a listing.
func (s *stripper) addComment(line []byte) {
	tag := closingEnd().Find(line)
	if !s.inListing || tag == nil {
		s.bare = append(s.bare, line...)
		return
	}
	s.bare = append(s.bare, line[:len(line)-len(tag)]...)
	s.follow(bytes.TrimSpace(tag))
}

// follow notes where a tag opens a listing, or closes one.
func (s *stripper) follow(tag []byte) {
	match := listingTag().FindSubmatch(tag)
	if match == nil {
		return
	}
	isClosing, isFence := len(match[1]) > 0, len(match[2]) > 0
	switch {
	case s.inListing && (isClosing || isFence):
		s.inListing, s.listings = false, append(s.listings, Listing{s.start, len(s.bare)})
	case !s.inListing && !isClosing:
		s.inListing, s.start = true, len(s.bare)
	}
}
