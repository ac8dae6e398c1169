package term

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
)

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

// character returns the key that sends r, or nil if there is none.
func (t keyTable) character(r rune) *tcell.EventKey {
	switch {
	case !isControl(r):
		return tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone)
	case r < utf8.RuneSelf:
		return t.parse(string(r))
	}
	return nil
}

// sequence returns the key that sends a whole sequence, or nil if there is none.
func (t keyTable) sequence(sequence []byte) *tcell.EventKey {
	final := sequence[len(sequence)-1]
	params := string(sequence[2 : len(sequence)-1])
	switch {
	case bytes.HasPrefix(sequence, []byte(ss3)):
		return t.ss3Key(params, final)
	case !bytes.HasPrefix(sequence, []byte(csi)), bytes.HasPrefix(sequence, []byte(oldMouse)):
		return nil
	case final == '_': // a Windows key record, which can ask for any number of events
		return nil
	case final == '[', final == esc: // the parser would wait for more
		return nil
	case final >= utf8.RuneSelf, strings.ContainsAny(params, "?>="): // noise, or some report
		return nil
	case rxvtModifiers[final] != "" && len(params) == 1:
		return t.parse(csi + params + ";" + rxvtModifiers[final] + "~")
	case final == '$':
		return nil
	}
	return t.parse(string(sequence))
}

// rxvtModifiers gives xterm's number for the modifiers that rxvt shows by the
// last byte of Home, Delete and their neighbours.
var rxvtModifiers = map[byte]string{'$': "2", '^': "5", '@': "6"}

func (t keyTable) ss3Key(params string, final byte) *tcell.EventKey {
	switch {
	case final == 'M', final == 'I', final >= 'j' && final <= 'y':
		// A keypad in application mode adds 64 to the character on the key.
		return t.character(rune(final - 64))
	case final == 'X':
		return t.character('=')
	case final >= 'a' && final <= 'd': // rxvt's Ctrl-arrows
		return t.parse(csi + "1;5" + strings.ToUpper(string(rune(final))))
	case strings.IndexByte("ABCDFHPQRS", final) >= 0:
		modifiers := params[strings.LastIndexByte(params, ';')+1:]
		return t.parse(csi + "1;" + cmp.Or(modifiers, "1") + string(rune(final)))
	}
	return nil
}

func (t keyTable) parse(sequence string) *tcell.EventKey {
	t.parser.ScanUTF8([]byte(sequence))
	var key *tcell.EventKey
	for len(t.found) > 0 {
		key, _ = (<-t.found).(*tcell.EventKey)
	}
	if key != nil && key.Key() > tcell.KeyNumLock { // tcell's private paste markers
		return nil
	}
	return key
}

// withAlt returns the key that is meant by Esc directly before this one.
func withAlt(key *tcell.EventKey) *tcell.EventKey {
	switch {
	case key == nil:
		return nil
	case key.Key() == tcell.KeyTab: // how the Linux console sends Shift-Tab
		return tcell.NewEventKey(tcell.KeyBacktab, 0, tcell.ModNone)
	}
	return tcell.NewEventKey(key.Key(), key.Rune(), key.Modifiers()|tcell.ModAlt)
}
