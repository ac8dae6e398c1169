package term

import (
	"time"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
)

// A decoder turns input, split at any byte, into events and receipts. It reads
// no clock: its owner calls expire when the deadline passes.
//
// The byte ESC is the Esc key, the start of every sequence, and the way that Alt
// is sent. With a key directly behind it, it is Alt, unless that key is a colon:
// a slow link joins Esc to the command after it, whose letters must not act as keys.
// Alone, it is delivered as Esc after escapeWait, but remembered: if the rest of a
// sequence follows, that is still decoded whole.
type decoder struct {
	options
	emit     func(tcell.Event)
	receive  func(receipt)
	overhear func(sequence []byte) // is given each that may answer a survey
	keys     keyTable

	pending  []byte
	deadline time.Time // zero if only input can change anything
	now      time.Time

	escapedAt time.Time // when a lone Esc was delivered, if nothing came since
	resumed   bool      // pending starts with that Esc
	typing    bool      // this read has already yielded a character

	paste       *openPaste
	cancelledAt time.Time // when a paste was cancelled, if its end has not come since
}

func newDecoder(o options, emit func(tcell.Event), receive func(receipt)) *decoder {
	return &decoder{options: o, emit: emit, receive: receive, overhear: func([]byte) {}, keys: newKeyTable()}
}

func (d *decoder) feed(input []byte, now time.Time) {
	d.now = now
	if d.cancelsPaste(input) {
		d.cancelPaste()
		d.escapedAt = now // in case it was the start of the end marker after all
		return
	}
	if now.Sub(d.escapedAt) < sequenceWait && d.continuesEscape(input) {
		d.pending, d.resumed = []byte{esc}, true
	}
	d.escapedAt, d.typing = time.Time{}, false
	d.pending = append(d.pending, input...)
	d.decode(false)
}

// continuesEscape reports whether input may be a sequence that has lost its ESC.
func (d *decoder) continuesEscape(input []byte) bool {
	if input[0] == 'O' {
		return len(input) > 1 // a typed O comes alone
	}
	return input[0] == '[' && d.startsPaste(input) < Complete
}

// expire stops waiting for the rest of whatever is unfinished.
func (d *decoder) expire(now time.Time) {
	d.now = now
	switch {
	case d.paste == nil:
		d.decode(true)
	case d.paste.marked:
		d.stallPaste()
		d.deadline = time.Time{}
	default:
		d.endPaste()
		d.decode(false)
	}
}

// finish delivers what is left at the end of the input.
func (d *decoder) finish(now time.Time) {
	for !d.deadline.IsZero() {
		d.expire(now)
	}
}

// decode uses as much of pending as it can. Each function that it calls deals
// with the start of the input, and returns how many bytes it used, or else how
// long to wait for more. Once that wait is overdue, it must use what there is.
func (d *decoder) decode(overdue bool) {
	d.deadline = time.Time{}
	for len(d.pending) > 0 {
		var used int
		var wait time.Duration
		switch {
		case d.paste != nil:
			used, wait = d.pasted(d.pending)
		case d.pending[0] == esc:
			used, wait = d.escape(d.pending, overdue)
		default:
			used, wait = d.plain(d.pending, overdue)
		}
		if wait > 0 {
			d.deadline = d.now.Add(wait)
			break
		}
		d.pending, d.resumed = d.pending[used:], false
	}
	if d.paste != nil {
		d.deadline = d.paste.deadline
	}
}

func (d *decoder) plain(input []byte, overdue bool) (used int, wait time.Duration) {
	if d.isRestOfCancelledPaste(input) {
		d.paste = newOpenPaste(false, d.maxPaste, d.now)
		d.paste.unwanted = true
		return 0, 0
	}
	if !d.typing {
		m := d.startsPaste(input)
		if m >= Complete {
			d.paste = newOpenPaste(false, d.maxPaste, d.now)
			d.paste.oneLine = m == OneLine
			return 0, 0
		}
		if m == Partial && !overdue {
			return 0, escapeWait
		}
	}
	if !utf8.FullRune(input) && !overdue {
		return 0, burstWait
	}
	d.typing = true
	r, n := firstCharacter(input)
	d.emitKey(d.keys.character(r))
	return n, 0
}

func firstCharacter(input []byte) (r rune, size int) {
	r, size = utf8.DecodeRune(input)
	if r == utf8.RuneError && size == 1 {
		r = rune(input[0]) // most likely ISO 8859-1
	}
	return r, size
}

func (d *decoder) escape(input []byte, overdue bool) (used int, wait time.Duration) {
	if len(input) == 1 {
		if !overdue {
			return 0, escapeWait
		}
		d.escapedAt = d.now
		return d.escapeKey()
	}
	if input[1] == esc {
		return d.doubleEscape(input, overdue)
	}
	n, m := matchSequence(input)
	switch {
	case m == Complete:
		return d.sequence(input[:n])
	case m == Partial && !overdue:
		return 0, sequenceWait
	case n > len(csi): // a sequence that broke off
		return n, 0
	case d.resumed, input[1] == ':':
		return d.escapeKey()
	}
	return d.altKey(input, overdue)
}

func (d *decoder) escapeKey() (used int, wait time.Duration) {
	if !d.resumed {
		d.emit(tcell.NewEventKey(tcell.KeyEsc, 0, tcell.ModNone))
	}
	return 1, 0
}

func (d *decoder) altKey(input []byte, overdue bool) (used int, wait time.Duration) {
	key := input[1:]
	mayStartControlString := len(key) == 1 && (key[0] == ']' || key[0] == 'P' || key[0] == '_')
	if !overdue && (mayStartControlString || !utf8.FullRune(key)) {
		return 0, escapeWait
	}
	r, n := firstCharacter(key)
	d.emitKey(withAlt(d.keys.character(r)))
	return 1 + n, 0
}

// doubleEscape tells Alt with a key that sends a sequence, as rxvt has it, from
// the Esc key followed by anything else, such as a receipt.
func (d *decoder) doubleEscape(input []byte, overdue bool) (used int, wait time.Duration) {
	n, m := matchSequence(input[1:])
	if m == Partial && !overdue {
		return 0, escapeWait
	}
	if m != Complete {
		return d.escapeKey()
	}
	sequence := input[1 : 1+n]
	key := d.keys.sequence(sequence)
	if key == nil || receiptOf(sequence) != noReceipt {
		return d.escapeKey()
	}
	d.emitKey(withAlt(key))
	return 1 + n, 0
}

// sequence acts on a whole sequence. One that is not known does nothing.
func (d *decoder) sequence(sequence []byte) (used int, wait time.Duration) {
	answer := receiptOf(sequence)
	mouse := mouseOf(sequence)
	key := d.keys.sequence(sequence)
	if answer != statusReceipt && mouse == nil && key == nil {
		d.overhear(sequence)
	}
	switch {
	case answer != noReceipt:
		d.receive(answer)
	case string(sequence) == pasteStart:
		d.paste = newOpenPaste(true, d.maxPaste, d.now)
	case string(sequence) == pasteEnd:
		d.cancelledAt = time.Time{}
	case mouse != nil:
		d.emit(mouse)
	case key != nil:
		d.emit(key)
	case d.resumed && len(sequence) == len(csi)+1 && sequence[1] == '[':
		return d.escapeKey() // the bracket was typed after all
	}
	return len(sequence), 0
}

func (d *decoder) emitKey(key *tcell.EventKey) {
	if key != nil {
		d.emit(key)
	}
}
