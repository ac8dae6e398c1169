package term

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/term/termtest"
)

func TestSizeChangesOnlyAtClear(t *testing.T) {
	run(t, xterm, 10, 3, func(r rig) {
		r.say("abcdefgh")
		r.far.Resize(4, 1)
		r.wantEvents("resize(4,1)")
		w, h := r.Size()
		if w != 10 || h != 3 {
			t.Errorf("%dx%d before Clear", w, h)
		}
		r.say("abcdefgh")
		r.wantScreen("abcd")
	})
}

func TestWindowShrunkAndRestoredIsRepainted(t *testing.T) {
	run(t, xterm, 10, 3, func(r rig) {
		r.say("abcdefgh")
		r.far.Resize(2, 1)
		r.far.Resize(10, 3)
		r.say("abcdefgh")
		r.say("abcdefgh")
		r.wantScreen("abcdefgh")
	})
}

func TestAbsurdWindowSizesAreTamed(t *testing.T) {
	for _, c := range [][4]int{{0, 0, 80, 24}, {-1, 5, 80, 24}, {1 << 30, 2, maxWidth, 2}} {
		synctest.Test(t, func(t *testing.T) {
			far := termtest.New(1, 1)
			defer far.Close()
			r := attach(t, far, xterm, c[0], c[1])
			defer r.Fini()
			w, h := r.Size()
			if w != c[2] || h != c[3] {
				t.Errorf("%dx%d became %dx%d", c[0], c[1], w, h)
			}
		})
	}
}

func TestFiniRestoresEveryKindOfTerminal(t *testing.T) {
	for _, name := range []string{"xterm", "screen", "tmux-256color", "linux", "vt100", "wezterm", "dumb", ""} {
		run(t, Profile{Term: name}, 10, 2, func(r rig) {
			r.say("hello")
			r.wantScreen("hello")
			if r.far.Restored() || r.far.Mouse() != r.HasMouse() {
				t.Errorf("TERM=%s was not taken over", name)
			}
			r.Fini()
			r.Fini()
			r.Show()
			r.wantScreen("")
			_, open := <-r.Events()
			if open || !r.far.Restored() {
				t.Errorf("TERM=%s was left with %q", name, r.far.Raw())
			}
		})
	}
}

func TestFiniWaitsForReceiptsBehindThousandsOfKeys(t *testing.T) {
	run(t, xterm, 200, 50, func(r rig) {
		r.far.Throttle(megabit)
		r.far.Send(strings.Repeat("k", 5000))
		r.animate(10 * time.Millisecond)
		r.Fini()
		if r.far.Backlog() != 0 || !r.far.Restored() {
			t.Error("Fini returned before the terminal had caught up")
		}
	})
}

func TestFiniGivesUpOnAStalledLink(t *testing.T) {
	run(t, xterm, 10, 2, func(r rig) {
		r.far.Stall()
		r.say("stuck")
		r.Fini()
		_, err := r.far.Conn().Write([]byte{0})
		if err == nil {
			t.Error("the link is still open")
		}
	})
}

func TestEventsEndAfterTheLastKeyWhenTheTerminalIsGone(t *testing.T) {
	run(t, xterm, 10, 2, func(r rig) {
		r.far.Type("a<esc>")
		r.far.Close()
		var got []string
		for event := range r.Events() {
			got = append(got, describe(event))
		}
		if fmt.Sprint(got) != "[a Esc]" {
			t.Errorf("got %v", got)
		}
	})
}

func TestPostedEventsArrive(t *testing.T) {
	run(t, xterm, 10, 2, func(r rig) {
		if err := r.PostEvent(tcell.NewEventInterrupt(nil)); err != nil {
			t.Fatal(err)
		}
		r.wantEvents("*tcell.EventInterrupt")
	})
}

func TestStreamCannotGoToTheBackground(t *testing.T) {
	run(t, xterm, 10, 2, func(r rig) {
		if r.Background() == nil {
			t.Error("no error")
		}
		r.say("alive")
		r.wantScreen("alive")
	})
}

func TestMotionIsReportedOnlyWhileAskedFor(t *testing.T) {
	run(t, xterm, 10, 2, func(r rig) {
		wantMotion := func(when string, want bool) {
			time.Sleep(time.Second)
			if r.far.Motion() != want {
				t.Errorf("%s, motion is %v", when, !want)
			}
		}
		wantMotion("at first", false)
		r.ReportMotion(true)
		wantMotion("once asked for", true)
		r.ShowBare("text")
		wantMotion("on the bare screen", false)
		r.say("board")
		wantMotion("back from the bare screen", true)
		r.ReportMotion(false)
		wantMotion("once switched off", false)
		if !r.far.Mouse() {
			t.Error("clicks are no longer reported")
		}
		r.ReportMotion(true)
		wantMotion("once asked for again", true)
		r.Fini()
		wantMotion("at the end", false)
	})
}

func TestAGNUScreenThatWouldHoldEscBackReportsNoMouse(t *testing.T) {
	for identity, wantMouse := range map[string]bool{"83;40900": false, "83;50001": false, "83;40003": true, "84;0": true} {
		run(t, Profile{Term: "screen"}, 10, 2, func(r rig) {
			r.far.Send("\x1b[>" + identity + ";0c")
			time.Sleep(time.Second)
			atOnce := r.far.Mouse()
			r.ShowBare("text")
			time.Sleep(time.Second)
			r.ReportMotion(true)
			r.say("board")
			time.Sleep(time.Second)
			if atOnce != wantMouse || r.far.Mouse() != wantMouse {
				t.Errorf("%s: the mouse was %v, and then %v", identity, atOnce, r.far.Mouse())
			}
			r.Fini()
			if !r.far.Restored() {
				t.Errorf("%s: the terminal is still in the editor's modes", identity)
			}
		})
	}
}

func TestBareTextCanBeSelectedUntilTheNextFrame(t *testing.T) {
	run(t, xterm, 10, 3, func(r rig) {
		r.say("board")
		r.ShowBare("one\ntwo\n\x1b[2J\nfour\nfive")
		r.far.Type("k")
		r.wantEvents("k")
		r.wantScreen("[2J\nfour\nfive")
		if !strings.HasSuffix(r.far.Scrollback(), "one\ntwo\n") || r.far.Mouse() {
			t.Errorf("mouse %v, scrollback %q", r.far.Mouse(), r.far.Scrollback())
		}
		r.say("board")
		r.wantScreen("board")
		if !r.far.Mouse() {
			t.Error("the mouse did not come back")
		}
		r.ShowBare("last")
		r.far.WaitFor(t, "last")
		r.Fini()
		if !r.far.Restored() {
			t.Error("not restored")
		}
	})
}

func TestClientsShareNothingAndIgnoreTheServersEnvironment(t *testing.T) {
	for _, setting := range []string{"NO_COLOR=1", "LC_ALL=de_DE.ISO-8859-1", "COLORTERM=truecolor", "LINES=1", "COLUMNS=1"} {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	IgnoreEnvironment()
	synctest.Test(t, func(t *testing.T) {
		var clients sync.WaitGroup
		for range 4 {
			clients.Go(func() {
				far := termtest.New(10, 2)
				defer far.Close()
				r := attach(t, far, xterm, 10, 2)
				defer r.Fini()
				r.say("█é█")
				r.wantScreen("█é█")
				if r.Colors() != 256 {
					t.Errorf("%d colours", r.Colors())
				}
			})
		}
		clients.Wait()
	})
}
