package term

import (
	"bytes"
	"strconv"
)

const (
	esc               = '\x1b'
	csi               = "\x1b["
	ss3               = "\x1bO"
	gnuScreenIdentity = "\x1b[>83;" // how its answer to askIdentity starts: 83 is S
	tmuxIdentity      = "\x1b[>84;" // and 84 is T
	pasteStart        = "\x1b[200~"
	pasteEnd          = "\x1b[201~"
	oldMouse          = "\x1b[M" // three raw bytes follow
	linuxFKey         = "\x1b[[" // one letter follows
)

// A Match says how the start of some input compares with what is looked for.
type Match int

// The matches, from worst to best.
const (
	Mismatch Match = iota
	Partial        // more input will tell
	Complete
	// OneLine is Complete, for a paste that ends with its line, as a path does.
	OneLine
)

// matchCSI measures the control sequence at the start of input. On a mismatch,
// n is the length of the part that looked like one.
func matchCSI(input []byte) (n int, m Match) {
	m = MatchPrefix(input, csi)
	if m != Complete {
		return 1, m
	}
	for n = len(csi); n < len(input); n++ {
		b := input[n]
		switch {
		case b < ' ' || b > '~' || n >= maxSequence:
			return n, Mismatch
		case b >= '@', b == '$': // rxvt ends its shifted keys with $
			return n + 1, Complete
		}
	}
	return n, Partial
}

// matchSS3 measures a key such as ESC O A, or ESC O 2 P with its modifiers.
func matchSS3(input []byte) (n int, m Match) {
	for n = len(ss3); n < len(input); n++ {
		b := input[n]
		switch {
		case b < ' ' || b > '~' || n >= maxSequence:
			return n, Mismatch
		case b != ';' && (b < '0' || b > '9'):
			return n + 1, Complete
		}
	}
	return n, Partial
}

// startsControlString reports whether input starts as a terminal's answer to
// another program's question does, such as for a colour or a version.
func startsControlString(input []byte) bool {
	if len(input) < 3 {
		return false
	}
	first := input[2]
	switch input[1] {
	case ']':
		return first >= '0' && first <= '9'
	case 'P':
		return first >= '!' && first <= '?'
	case '_':
		return first == 'G'
	}
	return false
}

// matchControlString measures such an answer, which BEL or ESC \ ends.
func matchControlString(input []byte) (n int, m Match) {
	for n = 2; n < len(input); n++ {
		switch {
		case input[n-1] == esc && input[n] != '\\':
			return n - 1, Mismatch
		case input[n-1] == esc, input[n] == '\a':
			return n + 1, Complete
		case n >= maxControlString:
			return n, Mismatch
		}
	}
	return n, Partial
}

// matchSequence measures a sequence of any kind, including the two that break
// the standard. For Esc before an ordinary key, n is 1.
func matchSequence(input []byte) (n int, m Match) {
	switch {
	case MatchPrefix(input, ss3) == Complete:
		return matchSS3(input)
	case startsControlString(input):
		return matchControlString(input)
	case MatchPrefix(input, oldMouse) == Complete:
		n = len(oldMouse) + 3
	case MatchPrefix(input, linuxFKey) == Complete:
		n = len(linuxFKey) + 1
	default:
		return matchCSI(input)
	}
	if len(input) < n {
		return len(input), Partial
	}
	return n, Complete
}

// MatchPrefix reports whether input starts with prefix.
func MatchPrefix(input []byte, prefix string) Match {
	n := min(len(input), len(prefix))
	switch {
	case string(input[:n]) != prefix[:n]:
		return Mismatch
	case n < len(prefix):
		return Partial
	}
	return Complete
}

// firstScreenToHoldEsc is GNU screen 4.7.0. From there on, while the mouse is reported,
// screen keeps the Esc key to itself until another key follows.
const firstScreenToHoldEsc = 40700

// gnuScreenVersion returns 0 for anything but GNU screen's answer to askIdentity.
func gnuScreenVersion(sequence []byte) int {
	rest, isScreen := bytes.CutPrefix(sequence, []byte(gnuScreenIdentity))
	if !isScreen {
		return 0
	}
	digits, _, _ := bytes.Cut(rest, []byte(";"))
	version, _ := strconv.Atoi(string(digits))
	return version
}

func receiptOf(sequence []byte) receipt {
	switch string(sequence) {
	case "\x1b[0n", "\x1b[?0n", "\x1b[3n": // ready, the same from some emulators, out of order
		return statusReceipt
	}
	if bytes.HasPrefix(sequence, []byte(tmuxIdentity)) {
		return tmuxReceipt
	}
	if gnuScreenVersion(sequence) >= firstScreenToHoldEsc {
		return holdsEscReceipt
	}
	isCSI := bytes.HasPrefix(sequence, []byte(csi)) && !bytes.HasPrefix(sequence, []byte(oldMouse))
	if isCSI && bytes.HasSuffix(sequence, []byte("R")) && bytes.ContainsRune(sequence, ';') {
		return positionReceipt
	}
	return noReceipt
}
