package term

import (
	"bytes"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"
)

// Paste is the event for text pasted into the terminal.
type Paste struct {
	tcell.EventTime
	// Text is the bytes as pasted, control characters included, except that CR
	// and CRLF have become LF.
	Text string
	// TooLarge means that the paste passed the limit. Text is then empty.
	TooLarge bool
}

// A pasting is a paste that is still arriving.
type pasting struct {
	bracketed bool
	patience  time.Duration
	deadline  time.Time
	limit     int
	text      strings.Builder
	afterCR   bool
	tooLarge  bool
}

func newPasting(bracketed bool, limit int, now time.Time) *pasting {
	patience := burstWait
	if bracketed {
		patience = pasteWait
	}
	return &pasting{bracketed: bracketed, patience: patience, deadline: now.Add(patience), limit: limit}
}

func (p *pasting) add(text []byte, now time.Time) {
	left := max(p.deadline.Sub(now), 0) + time.Duration(len(text))*pasteByteTime
	p.deadline = now.Add(min(left, p.patience))
	for len(text) > 0 && !p.tooLarge {
		if p.afterCR && text[0] == '\n' {
			text = text[1:]
		}
		var line []byte
		line, text, p.afterCR = bytes.Cut(text, []byte{'\r'})
		p.text.Write(line)
		if p.afterCR {
			p.text.WriteByte('\n')
		}
		if p.text.Len() > p.limit {
			p.tooLarge = true
			p.text.Reset()
		}
	}
}

func (p *pasting) event(now time.Time) *Paste {
	paste := &Paste{Text: p.text.String(), TooLarge: p.tooLarge}
	paste.SetEventTime(now)
	return paste
}

// patternOpenings are first bytes of pattern files. Where a terminal does not
// mark pastes, they tell one from typing, whose every letter is a command.
var patternOpenings = [...]string{
	"#N ", "#C ", "#c ", "#O ", "#D ", "#R ", "#P ", "#CXRLE", "#Life", "[M2]", "!Name",
}

// matchPattern reports whether input opens like a pattern file.
func matchPattern(input []byte) match {
	best := matchRLEHeader(input)
	for _, opening := range patternOpenings {
		best = max(best, matchPrefix(input, opening))
	}
	return best
}

// matchRLEHeader looks for "x = 3, y =", with any spacing and any width.
func matchRLEHeader(input []byte) match {
	if input[0] != 'x' {
		return mismatch
	}
	rest := input[:min(len(input), maxSequence)]
	for _, want := range []byte("x=,y=") {
		skipped := " "
		if want == ',' {
			skipped = " 0123456789"
		}
		rest = bytes.TrimLeft(rest, skipped)
		switch {
		case len(rest) == 0 && len(input) < maxSequence:
			return partial
		case len(rest) == 0 || rest[0] != want:
			return mismatch
		}
		rest = rest[1:]
	}
	return complete
}
