package term

import (
	"bytes"
	"strings"
	"time"
	"unicode"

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
	// Entered means that Enter ended a line which the terminal did not mark as a paste.
	// In a field, that may have been typed.
	Entered bool
}

// PasteStalled is the event for a paste whose end has not come for some seconds.
// It may come several times, until a Paste or a PasteCancelled follows. Until
// then all input counts as part of the paste, except for Esc and Ctrl-C.
type PasteStalled struct {
	tcell.EventTime
	Received int // bytes so far
}

// PasteCancelled is the event for Esc or Ctrl-C during a stalled paste.
type PasteCancelled struct{ tcell.EventTime }

// An openPaste is a paste that is still arriving.
type openPaste struct {
	marked     bool // by the terminal, at its start and its end
	unwanted   bool // it is the rest of a cancelled paste
	oneLine    bool // any control character ends it
	entered    bool // that was Enter
	hasStalled bool
	received   int
	patience   time.Duration
	deadline   time.Time // zero while stalled
	limit      int
	text       strings.Builder
	afterCR    bool
	tooLarge   bool
}

func newOpenPaste(marked bool, limit int, now time.Time) *openPaste {
	patience := burstWait
	if marked {
		patience = pasteWait
	}
	return &openPaste{marked: marked, patience: patience, deadline: now.Add(patience), limit: limit}
}

func (p *openPaste) add(text []byte, now time.Time) {
	p.received += len(text)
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

func (p *openPaste) event(now time.Time) *Paste {
	paste := &Paste{Text: p.text.String(), TooLarge: p.tooLarge, Entered: p.entered}
	paste.SetEventTime(now)
	return paste
}

// pasted deals with the start of input while a paste is open.
func (d *decoder) pasted(input []byte) (used int, wait time.Duration) {
	text, _, _ := bytes.Cut(input, []byte{esc})
	if end := bytes.IndexFunc(text, unicode.IsControl); end >= 0 && d.paste.oneLine {
		d.paste.add(text[:end], d.now)
		rest := bytes.TrimLeft(text[end:], "\r\n")
		d.paste.entered = len(rest) < len(text[end:])
		d.endPaste()
		return len(text) - len(rest), 0
	}
	if len(text) > 0 {
		d.paste.add(text, d.now)
		return len(text), 0
	}
	n, m := matchCSI(input)
	if m == Partial {
		return 0, pasteWait
	}
	sequence := input[:n]
	switch {
	case receiptOf(sequence) != noReceipt:
		// Terminals answer even in the middle of a paste.
		d.receive(receiptOf(sequence))
	case !d.paste.marked, string(sequence) == pasteStart, string(sequence) == pasteEnd:
		d.endPaste()
		return 0, 0
	default:
		d.paste.add(sequence, d.now)
	}
	return n, 0
}

func (d *decoder) endPaste() {
	if !d.paste.unwanted {
		d.emit(d.paste.event(d.now))
	}
	d.paste = nil
}

func (d *decoder) stallPaste() {
	d.paste.hasStalled = true
	d.paste.deadline = time.Time{}
	stalled := &PasteStalled{Received: d.paste.received}
	stalled.SetEventTime(d.now)
	d.emit(stalled)
}

// cancelsPaste reports whether one read is a person's Esc or Ctrl-C. The link
// delivers the rest of a paste in larger pieces than that.
func (d *decoder) cancelsPaste(input []byte) bool {
	if d.paste == nil || !d.paste.hasStalled {
		return false
	}
	const ctrlC, longEsc = "\x03", "\x1b[27u"
	key := string(input)
	return key == string(esc) || key == ctrlC || key == longEsc
}

func (d *decoder) cancelPaste() {
	d.paste, d.pending = nil, nil
	d.deadline = time.Time{}
	d.cancelledAt = d.now
	cancelled := &PasteCancelled{}
	cancelled.SetEventTime(d.now)
	d.emit(cancelled)
}

// isRestOfCancelledPaste reports whether input is text that must not run as keys.
func (d *decoder) isRestOfCancelledPaste(input []byte) bool {
	if d.now.Sub(d.cancelledAt) > cancelledPasteWait {
		return false
	}
	text, _, _ := bytes.Cut(input, []byte{esc})
	return len(text) >= untypeable || bytes.HasPrefix(input[len(text):], []byte(pasteEnd))
}
