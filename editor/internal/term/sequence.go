package term

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
)

const (
	esc        = '\x1b'
	csi        = "\x1b["
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
	oldMouse   = "\x1b[M" // three raw bytes follow
	linuxFKey  = "\x1b[[" // one letter follows
)

// A match says how input compares with some shape.
type match int

const (
	mismatch match = iota
	partial        // more input will tell
	complete
)

// matchCSI measures the control sequence at the start of input. On a mismatch,
// n is the length of the part that looked like one.
func matchCSI(input []byte) (n int, m match) {
	if m := matchPrefix(input, csi); m != complete {
		return 1, m
	}
	for n = len(csi); n < len(input); n++ {
		switch b := input[n]; {
		case b < ' ' || b > '~' || n >= maxSequence:
			return n, mismatch
		case b >= '@', b == '$': // rxvt ends its shifted keys with $
			return n + 1, complete
		}
	}
	return n, partial
}

// matchKeySequence is matchCSI with the two forms that break the standard.
func matchKeySequence(input []byte) (n int, m match) {
	switch {
	case matchPrefix(input, oldMouse) == complete:
		n = len(oldMouse) + 3
	case matchPrefix(input, linuxFKey) == complete:
		n = len(linuxFKey) + 1
	default:
		return matchCSI(input)
	}
	if len(input) < n {
		return len(input), partial
	}
	return n, complete
}

func matchPrefix(input []byte, prefix string) match {
	n := min(len(input), len(prefix))
	switch {
	case string(input[:n]) != prefix[:n]:
		return mismatch
	case n < len(prefix):
		return partial
	}
	return complete
}

func receiptOf(sequence []byte) receipt {
	switch string(sequence) {
	case "\x1b[0n", "\x1b[?0n", "\x1b[3n": // ready, the same from some emulators, out of order
		return statusReceipt
	}
	if bytes.HasSuffix(sequence, []byte("R")) && bytes.ContainsRune(sequence, ';') {
		return positionReceipt
	}
	return noReceipt
}

// mouseOf decodes a report in either encoding. It returns nil for anything
// else, and for motion with no button held.
func mouseOf(sequence []byte) *tcell.EventMouse {
	if raw, ok := bytes.CutPrefix(sequence, []byte(oldMouse)); ok {
		return mouseEvent(int(raw[0])-' ', int(raw[1])-' ', int(raw[2])-' ', false)
	}
	final := sequence[len(sequence)-1]
	params, ok := strings.CutPrefix(string(sequence[:len(sequence)-1]), csi+"<")
	fields := strings.Split(params, ";")
	if !ok || len(fields) != 3 || final != 'M' && final != 'm' {
		return nil
	}
	var numbers [3]int
	for i, field := range fields {
		n, err := strconv.ParseInt(field, 10, 32)
		if err != nil {
			return nil
		}
		numbers[i] = int(n)
	}
	return mouseEvent(numbers[0], numbers[1], numbers[2], final == 'm')
}

func mouseEvent(code, column, row int, released bool) *tcell.EventMouse {
	const shift, alt, ctrl, motion, wheel, extra = 4, 8, 16, 32, 64, 128
	buttons := [...]tcell.ButtonMask{tcell.ButtonPrimary, tcell.ButtonMiddle, tcell.ButtonSecondary, tcell.ButtonNone}
	if code&wheel != 0 {
		buttons = [...]tcell.ButtonMask{tcell.WheelUp, tcell.WheelDown, tcell.WheelLeft, tcell.WheelRight}
	}
	button := buttons[code&3]
	if code&extra != 0 || code&motion != 0 && button == tcell.ButtonNone {
		return nil
	}
	if released {
		button = tcell.ButtonNone
	}
	var mods tcell.ModMask
	if code&shift != 0 {
		mods |= tcell.ModShift
	}
	if code&alt != 0 {
		mods |= tcell.ModAlt
	}
	if code&ctrl != 0 {
		mods |= tcell.ModCtrl
	}
	return tcell.NewEventMouse(max(column, 1)-1, max(row, 1)-1, button, mods)
}

// A keyTable looks keys up in tcell's parser. Given only whole sequences, that
// keeps no state between them and starts no timer.
type keyTable struct {
	parser tcell.InputProcessor
	found  chan tcell.Event
}

func newKeyTable() keyTable {
	found := make(chan tcell.Event, maxSequence)
	return keyTable{tcell.NewInputProcessor(found), found}
}

// lookUp returns nil if the sequence is not a key.
func (t keyTable) lookUp(sequence []byte) *tcell.EventKey {
	switch final := sequence[len(sequence)-1]; {
	case final == '_': // a Windows key record, which can ask for any number of events
		return nil
	case final == '[', final == '$', final == esc: // the parser would wait for more
		return nil
	case final >= utf8.RuneSelf, bytes.ContainsAny(sequence, "?>="): // noise, or some report
		return nil
	}
	t.parser.ScanUTF8(sequence)
	var key *tcell.EventKey
	for len(t.found) > 0 {
		key, _ = (<-t.found).(*tcell.EventKey)
	}
	if key != nil && key.Key() > tcell.KeyNumLock { // tcell's private paste markers
		return nil
	}
	return key
}
