package rle

import (
	"bytes"

	"vie/formats/internal/golly"
	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim/board"
	"vie/sim/lazy"
)

var (
	headerStart  = lazy.Regexp(`(?i)^"?(?:[xy]\s*[=:]\s*-?\d*[\s,;]*(?:[xy]|rule)\s*[=:]|rule\s*=|[xy]\s*=\s*\d+[\s,;]*$)`)
	hiddenHeader = lazy.Regexp(`(?i)\bx\s*=\s*\d+[\s,;]*y\s*=\s*\d+`)
	headerKey    = lazy.Regexp(`(?i)^[\s,;"]*(?:([a-z]+)\s*=|(x|y|rule)\s*:)[ \t]*`)
	// A rule may hold commas and spaces. It ends at the next key, at a remark, or
	// at runs that have lost the line end before them.
	ruleEnd       = lazy.Regexp(`(?i)[\s,;]+[a-z]+\s*=|\s#|\s\S*[$!]|\s(?:\d*[bo]){2,}\d*(?:\s|$)`)
	extendedField = lazy.Regexp(`(?i)\b(pos|gen)\s*=\s*([-+]?\w*(?:\s*,\s*[-+]?\d+)*)`)
)

// IsHeader reports whether a line starts with a header, such as "x = 3, y = 3".
func IsHeader(line []byte) bool {
	return bytes.IndexByte([]byte(`xXyYrR"`), line[0]) >= 0 && headerStart().Match(text.Start(line))
}

// HidesHeader finds a header that has been joined to the text before it.
func HidesHeader(line []byte) bool {
	if text.IsComment(line) || bytes.IndexByte(line, '=') < 0 {
		return false
	}
	header := hiddenHeader().FindIndex(text.Start(line))
	isInBrackets := header != nil && header[1] < len(line) && bytes.IndexByte([]byte(")]}"), line[header[1]]) >= 0 // Point(x=1, y=2)
	return header != nil && !isInBrackets
}

// A header is all that comes before the runs.
type header struct {
	file                *reading.File
	size                *golly.Size
	hasWidth, hasHeight bool // the height counts once it follows the width
	position            *board.Point
	rule                text.Line
}

// read reads up to the first run, whose offset it returns. Before start it heeds
// the comments alone.
func (h *header) read(start int) (runsAt int, err error) {
	head := h.file.Text.Head
	for line := range head.Before(start).FilledLines() {
		if err := h.comment(line); err != nil {
			return 0, err
		}
	}
	for at := start; ; {
		rest := head.From(at).Bytes
		spaces := text.SkipSpace(rest, 0)
		at += spaces
		if spaces < len(rest) && rest[spaces] == '#' {
			line := head.LineAt(at)
			if err := h.comment(line); err != nil {
				return 0, err
			}
			at = line.End()
			continue
		}
		if h.hasHeight && text.StartsWith(head.From(at).Bytes, "x") && IsHeader(head.LineAt(at).Text) && h.rule.Text == nil {
			return 0, h.file.Errorf(at, "this is a second header of RLE with no cells before it; write a list of cells as 1,2 or (1, 2)")
		}
		next := h.field(at)
		if next == at {
			return at, nil
		}
		at = next
	}
}

// field takes one key with its value, and returns the offset after them.
func (h *header) field(at int) int {
	rest := h.file.Text.Head.Before(at + text.MaxStart).LineAt(at).Raw
	match := headerKey().FindSubmatch(rest)
	if match == nil {
		return at + len(rest) - len(bytes.TrimLeft(rest, `,;"`))
	}
	key := string(bytes.ToLower(match[1])) + string(bytes.ToLower(match[2]))
	value := rest[len(match[0]):]
	at += len(match[0])
	if key == "x" || key == "y" {
		return at + h.side(key, value)
	}
	end := ruleEnd().FindIndex(value)
	if end != nil {
		value = value[:end[0]]
	}
	name := bytes.Trim(value, " \t,;\"'")
	if (key == "rule" || key == "rules") && len(name) > 0 {
		h.rule = text.Line{At: at, Text: name}
	}
	return at + len(value)
}

// side takes the width or height, and returns the length of its text.
func (h *header) side(key string, value []byte) int {
	if h.size == nil {
		h.size = &golly.Size{}
	}
	n, rest, _ := text.CutInteger(value)
	if key == "x" {
		h.size.Width, h.hasWidth = n, true
	} else {
		h.size.Height, h.hasHeight = n, h.hasWidth
	}
	return len(value) - len(rest)
}

func (h *header) comment(line text.Line) error {
	switch {
	case line.Text[0] == '!':
		h.file.LabelledComment(line.Text[1:])
	case line.Text[0] != '#':
		h.file.Drop(reading.Prose)
	case text.StartsWith(line.Text, "#Life 1.0"):
	case text.StartsWith(line.Text, "#CXRLE"):
		return h.extendedLine(line)
	default:
		// A capital R gives a rule in Life 1.05, but a position in XLife.
		tag, rest := text.SplitTag(line.Text)
		isRule := tag == 'R' && len(rest) > 0 && (line.Text[1] == 'r' || bytes.Contains(rest, []byte("/")))
		if !isRule {
			h.file.TaggedComment(line.Text)
		} else if h.rule.Text == nil {
			h.rule = text.Line{At: line.At, Text: rest}
		}
	}
	return nil
}

func (h *header) extendedLine(line text.Line) error {
	for _, match := range extendedField().FindAllSubmatch(text.Start(line.Text), -1) {
		key, value := match[1], match[2]
		if text.StartsWith(key, "gen") {
			if err := h.file.SetGeneration(value, line.At); err != nil {
				return err
			}
			continue
		}
		p, found := text.ParsePoint(value)
		if !found || !board.Plane().Contains(p) {
			return h.file.Errorf(line.At, "position %q: it must be two whole numbers within ±2^62", text.Excerpt(value))
		}
		h.position = &p
	}
	return nil
}
