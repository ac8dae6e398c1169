package term

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/gdamore/tcell/v2"
)

// A console is the Tty of Windows. Left to itself, an older one sends a key's
// character again when the key comes up. So it is asked for key records, which
// tell the two apart, and Read turns those into what xterm would have sent.
type console struct {
	tcell.Tty
	raw           []byte // read, and not yet translated
	translated    []byte
	highSurrogate rune
}

func (c *console) Read(p []byte) (int, error) {
	if len(c.translated) == 0 {
		n, err := c.Tty.Read(p)
		if err != nil {
			return 0, err
		}
		c.raw = append(c.raw, p[:n]...)
		c.translate(n == len(p))
	}
	n := copy(p, c.translated)
	c.translated = c.translated[n:]
	return n, nil
}

// translate leaves an unfinished record for the next read. A lone ESC counts as
// one only if the read was cut short by its buffer.
func (c *console) translate(cutShort bool) {
	for len(c.raw) > 0 {
		n, m := matchCSI(c.raw)
		switch {
		case m == Partial && (cutShort || len(c.raw) > 1):
			return
		case m == Complete && c.raw[n-1] == '_':
			record := parseKeyRecord(string(c.raw[len(csi) : n-1]))
			c.translated = append(c.translated, c.bytesOf(record)...)
		case c.raw[0] != 0: // Shift and its like come as NUL
			c.translated = append(c.translated, c.raw[:n]...)
		}
		c.raw = c.raw[n:]
	}
}

// A keyRecord is Windows' KEY_EVENT_RECORD.
type keyRecord struct {
	virtualKey       int
	character        rune // one unit of UTF-16, or 0
	down             bool
	shift, alt, ctrl bool
	repeat           int
}

func parseKeyRecord(params string) keyRecord {
	var fields [6]int
	for i, field := range strings.SplitN(params, ";", len(fields)) {
		fields[i], _ = strconv.Atoi(field) // one that is left out is 0
	}
	const eitherAlt, eitherCtrl, shift = 0x03, 0x0c, 0x10
	held := fields[4]
	return keyRecord{
		virtualKey: fields[0],
		character:  rune(uint16(fields[2])),
		down:       fields[3] == 1,
		shift:      held&shift != 0,
		alt:        held&eitherAlt != 0,
		ctrl:       held&eitherCtrl != 0,
		repeat:     min(max(fields[5], 1), maxKeyRepeat),
	}
}

// virtualKeys gives xterm's sequence for each key that has no character, with a
// place for the modifiers.
var virtualKeys = map[int]string{
	0x21: "5;%d~", 0x22: "6;%d~", 0x23: "1;%dF", 0x24: "1;%dH", // PgUp, PgDn, End, Home
	0x25: "1;%dD", 0x26: "1;%dA", 0x27: "1;%dC", 0x28: "1;%dB", // the arrows
	0x2d: "2;%d~", 0x2e: "3;%d~", // Insert, Delete
	0x70: "11;%d~", 0x71: "12;%d~", 0x72: "13;%d~", 0x73: "14;%d~", 0x74: "15;%d~", 0x75: "17;%d~", // F1 to F6
	0x76: "18;%d~", 0x77: "19;%d~", 0x78: "20;%d~", 0x79: "21;%d~", 0x7a: "23;%d~", 0x7b: "24;%d~", // F7 to F12
}

func (c *console) bytesOf(key keyRecord) []byte {
	const firstHighSurrogate, firstLowSurrogate = 0xd800, 0xdc00
	var text string
	switch {
	case !key.down:
	case key.character == 0 && virtualKeys[key.virtualKey] != "":
		text = csi + fmt.Sprintf(virtualKeys[key.virtualKey], key.xtermModifiers())
	case key.character == 0:
	case key.character >= firstHighSurrogate && key.character < firstLowSurrogate:
		c.highSurrogate = key.character
	case utf16.IsSurrogate(key.character):
		text = string(utf16.DecodeRune(c.highSurrogate, key.character))
	case key.character == '\t' && key.shift:
		text = csi + "Z"
	case key.alt && !key.ctrl: // both together are AltGr, which only picks the character
		text = string(esc) + string(key.character)
	default:
		text = string(key.character)
	}
	return bytes.Repeat([]byte(text), key.repeat)
}

func (key keyRecord) xtermModifiers() int {
	modifiers := 1
	if key.shift {
		modifiers++
	}
	if key.alt {
		modifiers += 2
	}
	if key.ctrl {
		modifiers += 4
	}
	return modifiers
}
