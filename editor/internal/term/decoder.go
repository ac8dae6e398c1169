package term

import (
	"bytes"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
)

// A decoder turns input, split at any byte, into events and receipts. It reads
// no clock: its owner calls expire when the deadline passes.
//
// The Esc key is also the first byte of every sequence, and it must act at
// once. So a lone Esc is delivered after escapeWait, but remembered: if the
// rest of a sequence follows, that is still decoded whole, and its letters
// never act as keys.
type decoder struct {
	emit     func(tcell.Event)
	receive  func(receipt)
	keys     keyTable
	maxPaste int

	pending  []byte
	deadline time.Time // zero if only input can change anything
	now      time.Time

	escapedAt time.Time // when a lone Esc was delivered, if nothing came since
	resumed   bool      // pending starts with that Esc
	typing    bool      // this read has already yielded a character

	paste    *pasting
	pasteCut bool // a paste was given up on, and its rest may yet come
}

func newDecoder(maxPaste int, emit func(tcell.Event), receive func(receipt)) *decoder {
	return &decoder{emit: emit, receive: receive, keys: newKeyTable(), maxPaste: maxPaste}
}

func (d *decoder) feed(input []byte, now time.Time) {
	if !d.escapedAt.IsZero() && now.Sub(d.escapedAt) < sequenceWait && continuesEscape(input) {
		d.pending, d.resumed = []byte{esc}, true
	}
	d.now, d.escapedAt, d.typing = now, time.Time{}, false
	d.pending = append(d.pending, input...)
	d.decode(false)
}

func continuesEscape(input []byte) bool {
	if input[0] == 'O' {
		return len(input) > 1 && input[1] >= 'A' && input[1] <= 'D'
	}
	return input[0] == '[' && matchPattern(input) != complete
}

// expire stops waiting for the rest of whatever is unfinished.
func (d *decoder) expire(now time.Time) {
	d.now = now
	if d.paste != nil {
		d.pasteCut = d.paste.bracketed
		d.endPaste()
		d.decode(false)
		return
	}
	d.decode(true)
}

// finish delivers what is left at the end of the input.
func (d *decoder) finish(now time.Time) {
	for !d.deadline.IsZero() {
		d.expire(now)
	}
}

func (d *decoder) decode(overdue bool) {
	d.deadline = time.Time{}
	for len(d.pending) > 0 {
		var n int
		var wait time.Duration
		switch {
		case d.paste != nil:
			n, wait = d.pasted(d.pending)
		case d.pending[0] == esc:
			n, wait = d.escape(d.pending, overdue)
		default:
			n, wait = d.plain(d.pending, overdue)
		}
		if wait > 0 {
			d.deadline = d.now.Add(wait)
			break
		}
		d.pending, d.resumed = d.pending[n:], false
	}
	if d.paste != nil {
		d.deadline = d.paste.deadline
	}
}

// plain, escape and pasted each deal with the start of input. They return how
// many bytes they used, or else how long to wait for more.
func (d *decoder) plain(input []byte, overdue bool) (int, time.Duration) {
	if d.pasteCut {
		d.pasteCut = false
		text, _, _ := bytes.Cut(input, []byte{esc})
		if len(text) >= untypeable || bytes.HasPrefix(input[len(text):], []byte(pasteEnd)) {
			d.paste = newPasting(true, d.maxPaste, d.now)
			return 0, 0
		}
	}
	if !d.typing {
		switch m := matchPattern(input); {
		case m == complete:
			d.paste = newPasting(false, d.maxPaste, d.now)
			return 0, 0
		case m == partial && !overdue:
			return 0, escapeWait
		}
	}
	if !utf8.FullRune(input) && !overdue {
		return 0, burstWait
	}
	d.typing = true
	r, n := utf8.DecodeRune(input)
	if r == utf8.RuneError && n == 1 {
		r = rune(input[0]) // most likely ISO 8859-1
	}
	switch {
	case !isControl(r):
		d.emit(tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone))
	case r < utf8.RuneSelf:
		d.emitKey(input[:1])
	}
	return n, 0
}

func (d *decoder) escape(input []byte, overdue bool) (int, time.Duration) {
	const ss3Finals = "ABCDFHPQRS"
	switch {
	case len(input) == 1 && !overdue:
		return 0, escapeWait
	case len(input) == 1:
		d.escapedAt = d.now
	case input[1] == '[':
		return d.sequence(input, overdue)
	case input[1] == 'O' && len(input) == 2 && !overdue:
		return 0, burstWait
	case input[1] == 'O' && len(input) > 2 && strings.IndexByte(ss3Finals, input[2]) >= 0:
		d.emitKey(input[:3])
		return 3, 0
	}
	return d.escapeKey()
}

func (d *decoder) escapeKey() (int, time.Duration) {
	if !d.resumed {
		d.emit(tcell.NewEventKey(tcell.KeyEsc, 0, tcell.ModNone))
	}
	return 1, 0
}

func (d *decoder) sequence(input []byte, overdue bool) (int, time.Duration) {
	n, m := matchKeySequence(input)
	switch {
	case m == partial && !overdue:
		return 0, sequenceWait
	case m != complete && n == len(csi):
		return d.escapeKey()
	case m != complete:
		return n, 0
	}
	sequence := input[:n]
	if r := receiptOf(sequence); r != noReceipt {
		d.receive(r)
	} else if string(sequence) == pasteStart {
		d.paste, d.pasteCut = newPasting(true, d.maxPaste, d.now), false
	} else if string(sequence) == pasteEnd {
		d.pasteCut = false
	} else if mouse := mouseOf(sequence); mouse != nil {
		d.emit(mouse)
	} else if !bytes.HasPrefix(sequence, []byte(oldMouse)) && !d.emitKey(sequence) && d.resumed && n == len(csi)+1 {
		return d.escapeKey() // it was typed after all
	}
	return n, 0
}

func (d *decoder) emitKey(sequence []byte) bool {
	key := d.keys.lookUp(sequence)
	if key != nil {
		d.emit(key)
	}
	return key != nil
}

func (d *decoder) pasted(input []byte) (int, time.Duration) {
	if text, _, _ := bytes.Cut(input, []byte{esc}); len(text) > 0 {
		d.paste.add(text, d.now)
		return len(text), 0
	}
	n, m := matchCSI(input)
	if m == partial {
		return 0, pasteWait
	}
	switch sequence := input[:n]; {
	case receiptOf(sequence) != noReceipt:
		// Terminals answer even in the middle of a paste.
		d.receive(receiptOf(sequence))
	case !d.paste.bracketed, string(sequence) == pasteStart, string(sequence) == pasteEnd:
		d.endPaste()
		return 0, 0
	default:
		d.paste.add(sequence, d.now)
	}
	return n, 0
}

func (d *decoder) endPaste() {
	d.emit(d.paste.event(d.now))
	d.paste = nil
}
