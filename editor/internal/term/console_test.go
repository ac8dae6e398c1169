package term

import (
	"io"
	"strings"
	"testing"
)

type recordedInput struct {
	io.Reader
	io.WriteCloser
}

func TestWindowsKeysActOnce(t *testing.T) {
	for _, c := range []struct{ name, records, want string }{
		{"down and up", "\x1b[81;16;113;1;0;1_\x1b[81;16;113;0;0;1_", "q"},
		{"with Shift", "\x1b[16;42;0;1;16;1_\x1b[65;30;65;1;16;1_\x1b[65;30;65;0;16;1_\x1b[16;42;0;0;0;1_", "A"},
		{"held", "\x1b[76;38;108;1;0;3_", "l l l"},
		{"no character", "\x1b[37;75;0;1;264;1_\x1b[114;61;0;1;0;1_", "Ctrl+Left F3"},
		{"Shift-Tab, Ctrl-R", "\x1b[9;15;9;1;16;1_\x1b[82;19;18;1;8;1_", "Backtab Ctrl+R"},
		{"Alt, AltGr", "\x1b[8;14;8;1;2;1_\x1b[81;16;64;1;9;1_", "Alt+Backspace @"},
		{"two units of UTF-16", "\x1b[0;0;55357;1;0;1_\x1b[0;0;56832;1;0;1_", "😀"},
		{"a receipt as records", "\x1b[0;0;27;1;0;1_\x1b[0;0;91;1;0;1_\x1b[0;0;48;1;0;1_\x1b[0;0;110;1;0;1_", ""},
		{"a paste", pasteStart + "\x1b[79;24;111;1;0;1_\x1b[79;24;111;0;0;1_" + pasteEnd, `paste("o")`},
		{"a console that sends no records", "a\x00\x1b[A", "a Up"},
	} {
		for _, bufferSize := range []int{1, 7, readSize} {
			tty := &console{Tty: NewStream(recordedInput{Reader: strings.NewReader(c.records)}, 80, 24)}
			var input strings.Builder
			if _, err := io.CopyBuffer(&input, tty, make([]byte, bufferSize)); err != nil {
				t.Fatal(err)
			}
			got := strings.Join(decodeAll([]byte(input.String())), " ")
			if got != c.want {
				t.Errorf("%s, read %d bytes at a time: got %q, want %q", c.name, bufferSize, got, c.want)
			}
		}
	}
}

func TestInputModesAreSetAndPutBack(t *testing.T) {
	run(t, Profile{Term: "xterm", windowsConsole: true}, 10, 2, func(r rig) {
		r.Fini()
		for on, off := range map[string]string{keyRecordsOn: keyRecordsOff, altAsEscOn: altAsEscOff} {
			_, afterStart, started := strings.Cut(r.far.Raw(), on)
			if !started || !strings.Contains(afterStart, off) {
				t.Errorf("sent %q, without %q and then %q", r.far.Raw(), on, off)
			}
		}
	})
}
