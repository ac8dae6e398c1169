package term

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/term/termtest"
)

// In a script, | is a pause of 150 ms and ‖ one of five seconds.
func (r rig) play(script string) {
	for long := range strings.SplitSeq(script, "‖") {
		for part := range strings.SplitSeq(long, "|") {
			r.far.Send(part)
			time.Sleep(150 * time.Millisecond)
		}
		time.Sleep(5 * time.Second)
	}
}

func TestInput(t *testing.T) {
	const rest = "3o$bo$2bo$3o$bo$2bo$3o$bo$2bo$3o!"
	for _, c := range []struct{ name, script, want string }{
		{"keys", termtest.Keys("aé<enter><tab><s-tab><bs><c-r><c-z><up><s-left><del><f1>"),
			"a é Enter Tab Backtab Backspace Ctrl+R Ctrl+Z Up Shift+Left Delete F1"},
		{"other terminals' keys", "\x1bOA\x1b[[A\x1b[a\x1b[2$k", "Up F1 Shift+Up Shift+Insert k"},
		{"Esc Esc", "\x1b\x1b|k", "Esc Esc k"},
		{"Esc spelled out", termtest.Keys("<esc>q<a-q><a-bs>"), "Esc q Alt+Rune[q] Alt+Backspace"},
		{"Esc then keys", "\x1b|q\x1b|\x7f", "Esc q Esc Backspace"},
		{"Esc and a command at once", "\x1b:cq\r\x1b\x1b:c", "Esc : c q Enter Esc Esc : c"},
		{"Alt", "\x1bq\x1b\x7f\x1bé\x1b\r\x1b\x17\x1b[1;3D\x1b\x1b[B",
			"Alt+Rune[q] Alt+Backspace Alt+Rune[é] Alt+Enter Alt+Ctrl+W Alt+Left Alt+Down"},
		{"Alt with what starts a sequence", "\x1b]|\x1bPa\x1bX\x1bO‖\x1b[‖k",
			"Alt+Rune[]] Alt+Rune[P] a Alt+Rune[X] Alt+Rune[O] Alt+Rune[[] k"},
		{"Esc just before a report", "\x1b\x1b[0n\x1b" + termtest.Press(0, 0) + "\x1b\x1b[1;5R", "Esc Esc mouse(0,0,1) Esc"},
		{"Alt in GNU screen", "\x1b[>83;40900;0c\x1bk\x1b\x1b[A\x1b\x7f", "Alt+Rune[k] Alt+Up Alt+Backspace"},
		{"Shift-Tab on the Linux console", "\x1b\t", "Backtab"},
		{"ESC O", "\x1bOc\x1bO2P\x1bO1;5A\x1bOM\x1bOk\x1bOq\x1bOE\x1bOzk", "Ctrl+Right Shift+F1 Ctrl+Up Enter + 1 k"},
		{"ESC O split", "\x1bO|c\x1bO2|P\x1b|Oq", "Ctrl+Right Shift+F1 Esc 1"},
		{"answers to another program", "\x1b]11;rgb:0/0|/0\a\x1bP>xterm(1)\x1b\\\x1b_Gi=1;OK\x1b\\k", "k"},
		{"Esc then a slow O", "\x1b|O|A", "Esc O A"},
		{"Esc then a typed bracket", "\x1b|[|k", "Esc [ k"},
		{"bracket long after Esc", "\x1b‖[A", "Esc [ A"},
		{"arrow split late", "\x1b[|A\x1b[1|;2|D\x1bO|B", "Up Shift+Left Down"},
		{"arrow split after Esc", "\x1b|[|A", "Esc Up"},
		{"abandoned sequence", "\x1b[1;‖k", "k"},
		{"unknown sequences", "\x1b[?1;2c\x1b[I\x1b[65;30;97;1;0;9999_k", "k"},
		{"receipts", "a\x1b[0nb\x1b[|0|nc\x1b[12;40R", "a b c"},
		{"split rune", "\xe4|\xb8|\x96", "世"},
		{"ISO 8859-1", "\xe9a\xe8", "é a è"},
		{"drag", termtest.Press(1, 2) + termtest.Drag(500, 3) + termtest.Release(4, 3) + termtest.WheelUp(0, 0),
			"mouse(1,2,1) mouse(79,3,1) mouse(4,3,0) mouse(0,0,256)"},
		{"motion with no button", termtest.Move(3, 1), "mouse(3,1,0)"},
		{"old mouse encoding", "\x1b[M q|$\x1b[M#\"$", "mouse(79,3,1) mouse(1,3,0)"},

		{"paste among keys", "a\x1b[200~1\n2\r3\r\n4\r|\n\r\r5\x1b[201~b", `a paste("1\n2\n3\n4\n\n\n5") b`},
		{"empty paste", pasteStart + pasteEnd, `paste("")`},
		{"sequences in a paste", "\x1b[200~a\x1b[0nb\x1b[Ac\x1b\x1b[201~", `paste("ab\x1b[Ac\x1b")`},
		{"lost end marker, then Esc", "\x1b[200~abc‖q|\x1b|k", "stalled(3) stalled(4) cancelled k"},
		{"lost end marker, then Ctrl-C", "\x1b[200~abc‖\x03|k", "stalled(3) cancelled k"},
		{"the rest of a cancelled paste", "\x1b[200~a‖\x1b|k|" + rest + "‖q\x1b[201~k", "stalled(1) cancelled k k"},
		{"link stalls in the end marker", "\x1b[200~a\x1b‖[201~k", `stalled(1) paste("a") k`},
		{"lost end marker, then a paste", "\x1b[200~a\x1b[200~b\x1b[201~", `paste("a") paste("b")`},
		{"link stalls in a paste", "\x1b[200~a‖" + rest + "|q\x1b[201~k", `stalled(1) paste("a` + rest + `q") k`},

		{"unmarked RLE", "x = 3, y = 1\r|3o!\r‖k", `paste("x = 3, y = 1\n3o!\n") k`},
		{"unmarked after a receipt", "\x1b[0n#N Glider\r\x1b[0nbo!\x1b[A", `paste("#N Glider\nbo!") Up`},
		{"unmarked after Esc", "\x1b|[M2] a", `Esc paste("[M2] a")`},
		{"typing like a pattern", "x|=|3|,|y|=|#|N|xx", "x = 3 , y = # N x x"},
		{"pattern opening inside a burst", ":#N a", ": # N   a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			run(t, xterm, 80, 24, func(r rig) {
				r.play(c.script)
				r.wantEvents(c.want)
			})
		})
	}
}

func TestLoneEscNeedsNoFurtherInput(t *testing.T) {
	run(t, xterm, 20, 2, func(r rig) {
		r.far.Send("\x1b")
		time.Sleep(escapeWait)
		got := r.arrived()
		if got != "Esc" {
			t.Errorf("got %q", got)
		}
	})
}

func TestPasteSurvivesALongGapAtAnyByte(t *testing.T) {
	const input = pasteStart + "q\r\nq" + pasteEnd + "k"
	run(t, xterm, 20, 2, func(r rig) {
		for i := range len(input) {
			r.far.Send(input[:i])
			time.Sleep(1500 * time.Millisecond)
			r.far.Send(input[i:])
			want := `paste("q\nq") k`
			if i == 1 {
				want = "Esc " + want
			}
			r.wantEvents(want)
		}
	})
}

func TestUnmarkedPasteMayTrickleIn(t *testing.T) {
	run(t, xterm, 20, 2, func(r rig) {
		text := "x = 3, y = 1\n" + strings.Repeat("o$", 500)
		for _, b := range []byte(text) {
			r.far.Send(string(b))
			time.Sleep(time.Millisecond)
		}
		r.wantEvents(fmt.Sprintf("paste(%q)", text))
	})
}

func TestImpatientKeysDoNotHideThatAPasteHasStalled(t *testing.T) {
	run(t, xterm, 20, 2, func(r rig) {
		r.far.Send(pasteStart + "abc")
		for range 50 {
			time.Sleep(100 * time.Millisecond)
			r.far.Send("q")
		}
		got := r.arrived()
		if !strings.HasPrefix(got, "stalled(") {
			t.Errorf("got %s", got)
		}
	})
}

func TestPasteIsKeptUpToTheLimit(t *testing.T) {
	run(t, xterm, 20, 2, func(r rig) {
		text := strings.Repeat("2bo$3ob\n", testPasteLimit/8)
		r.far.Paste(text)
		paste, ok := r.PollEvent().(*Paste)
		if !ok || paste.Text != text {
			t.Error("a paste at the limit did not arrive whole")
		}
		r.far.Paste(text + "!")
		r.far.Type("k")
		r.wantEvents(`too-large("") k`)
	})
}

func TestNoKeyIsDroppedWhileTheUIIsBusy(t *testing.T) {
	run(t, xterm, 20, 2, func(r rig) {
		// The reads divide this in the middle of sequences.
		const n = readSize / 2
		r.far.Type(strings.Repeat("<up>", n))
		for i := range n {
			if i%1000 == 0 {
				time.Sleep(time.Minute)
			}
			got := describe(r.PollEvent())
			if got != "Up" {
				t.Fatalf("event %d is %s", i, got)
			}
		}
		r.wantEvents("")
	})
}

func decodeAll(parts ...[]byte) (events []string) {
	d := newDecoder(options{maxPaste: 100, startsPaste: startsPaste}, func(e tcell.Event) { events = append(events, describe(e)) }, func(receipt) {})
	now := time.Now()
	for _, part := range parts {
		if len(part) > 0 {
			d.feed(part, now)
		}
	}
	d.finish(now)
	return events
}

func FuzzSplittingInputChangesNothing(f *testing.F) {
	f.Add([]byte("a\x1b[200~b\r\n\x1b[0n\x1b[201~\x1b[<0;1;1M\x1b[M !!\x1b[[A\x1bOA\x1b\x1b[1;2A世"), 9)
	f.Add([]byte("#N a\rx = 1, y = 1\x1b[27;5;9~\x1b[97u"), 2)
	f.Fuzz(func(t *testing.T, input []byte, at int) {
		at = min(max(at, 0), len(input))
		whole, split := decodeAll(input), decodeAll(input[:at], input[at:])
		// A new read may open a pattern, where the middle of one may not.
		if !slices.Equal(whole, split) && !mayOpenPattern(input[at:]) {
			t.Errorf("whole %q, split %q", whole, split)
		}
	})
}

func mayOpenPattern(input []byte) bool {
	for i := range input {
		if startsPaste(input[i:]) == Complete {
			return true
		}
	}
	return false
}
