package formats

import (
	"bytes"
	"regexp"

	"vie/sim/board"
)

// maxHeader is how far into a line a header is looked for.
const maxHeader = 4096

var (
	headerStart  = regexp.MustCompile(`(?i)^"?(?:[xy]\s*[=:]\s*-?\d*[\s,;]*(?:[xy]|rule)\s*[=:]|rule\s*=|[xy]\s*=\s*\d+[\s,;]*$)`)
	hiddenHeader = regexp.MustCompile(`(?i)\bx\s*=\s*\d+[\s,;]*y\s*=\s*\d+`)
	headerKey    = regexp.MustCompile(`(?i)^[\s,;"]*(?:([a-z]+)\s*=|(x|y|rule)\s*:)[ \t]*`)
	// A rule may hold commas and spaces. It ends at the next key, at a remark, or
	// at runs that have lost the line end before them.
	ruleEnd       = regexp.MustCompile(`(?i)[\s,;]+[a-z]+\s*=|\s#|\s\S*[$!]|\s(?:\d*[bo]){2,}\d*(?:\s|$)`)
	extendedField = regexp.MustCompile(`(?i)\b(pos|gen)\s*=\s*([-+]?\w*(?:\s*,\s*[-+]?\d+)*)`)
)

func head(line []byte) []byte { return line[:min(len(line), maxHeader)] }

func isRLEHeader(line []byte) bool {
	return bytes.IndexByte([]byte(`xXyYrR"`), line[0]) >= 0 && headerStart.Match(head(line))
}

// hidesRLEHeader finds a header that has been joined to the text before it. A
// comment may speak of x and y, so there the runs must follow as well.
func hidesRLEHeader(line []byte) bool {
	if bytes.IndexByte(line, '=') < 0 || isComment(line) && (line[len(line)-1] != '!' || bytes.IndexByte(line, '$') < 0) {
		return false
	}
	return hiddenHeader.Match(head(line))
}

// An rleHeader is all that comes before the runs.
type rleHeader struct {
	size     *frame
	position *board.Point
	rule     line
}

// readRLEHeader reads up to the first run, whose offset it returns. Before start
// it heeds the comments alone.
func (d *decoder) readRLEHeader(start int) (h rleHeader, runsAt int, err error) {
	for l := range filledLines(d.text[:start], 0) {
		if err := d.rleComment(l, &h); err != nil {
			return h, 0, err
		}
	}
	for at := skipSpace(d.text, start); ; at = skipSpace(d.text, at) {
		if at < len(d.text) && d.text[at] == '#' {
			l := lineAt(d.text, at)
			if err := d.rleComment(l, &h); err != nil {
				return h, 0, err
			}
			at = l.end()
		} else if next := h.field(d.text, at); next > at {
			at = next
		} else {
			return h, at, nil
		}
	}
}

// field takes one key with its value, and returns the offset after them.
func (h *rleHeader) field(text []byte, at int) int {
	rest := lineAt(text[:min(len(text), at+maxHeader)], at).raw
	m := headerKey.FindSubmatch(rest)
	if m == nil {
		return at + len(rest) - len(bytes.TrimLeft(rest, `,;"`))
	}
	key, value := string(bytes.ToLower(m[1]))+string(bytes.ToLower(m[2])), rest[len(m[0]):]
	at += len(m[0])
	if key == "x" || key == "y" {
		return at + h.side(key, value)
	}
	if end := ruleEnd.FindIndex(value); end != nil {
		value = value[:end[0]]
	}
	if name := bytes.Trim(value, " \t,;\"'"); (key == "rule" || key == "rules") && len(name) > 0 {
		h.rule = line{at: at, text: name}
	}
	return at + len(value)
}

// side takes the width or height, and returns the length of its text.
func (h *rleHeader) side(key string, value []byte) int {
	if h.size == nil {
		h.size = &frame{}
	}
	n, rest, _ := cutInteger(value)
	if key == "x" {
		h.size.width = n
	} else {
		h.size.height = n
	}
	return len(value) - len(rest)
}

func (d *decoder) rleComment(l line, h *rleHeader) error {
	switch {
	case l.text[0] == '!':
		d.labelled(l.text[1:])
	case l.text[0] != '#', startsWith(l.text, "#Life 1.0"):
	case startsWith(l.text, "#CXRLE"):
		return d.extendedLine(l, h)
	default:
		// A capital R gives a rule in Life 1.05, but a position in XLife.
		tag, rest := splitTag(l.text)
		if tag != 'R' || len(rest) == 0 || l.text[1] == 'R' && !bytes.Contains(rest, []byte("/")) {
			d.tagged(l.text)
		} else if h.rule.text == nil {
			h.rule = line{at: l.at, text: rest}
		}
	}
	return nil
}

func (d *decoder) extendedLine(l line, h *rleHeader) error {
	for _, m := range extendedField.FindAllSubmatch(head(l.text), -1) {
		if startsWith(m[1], "gen") {
			if err := d.setGeneration(m[2], l.at); err != nil {
				return err
			}
			continue
		}
		p, found := parsePoint(m[2])
		if !found || !board.Plane().Contains(p) {
			return d.errorf(l.at, "position %q: it must be two whole numbers within ±2^62", excerpt(m[2]))
		}
		h.position = &p
	}
	return nil
}
