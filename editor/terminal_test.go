package editor

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"

	"vie/editor/internal/config"
	"vie/editor/internal/term"
	"vie/sim/simtest"
)

// onOwnClock runs an editor in a bubble, where sleeping takes no real time and
// returns only once every goroutine is idle.
func onOwnClock(t *testing.T, story func(*testing.T, *session), changes ...func(*setup)) {
	onOwnClockAt(t, 200, 50, story, changes...)
}

func onOwnClockAt(t *testing.T, width, height int, story func(*testing.T, *session), changes ...func(*setup)) {
	synctest.Test(t, func(t *testing.T) {
		ed := prepare(t, width, height, changes...)
		ctx, cancel := context.WithCancel(t.Context())
		go func() { defer close(ed.ended); ed.err = Run(ctx, ed.options) }()
		defer func() { cancel(); <-ed.ended }()
		time.Sleep(time.Second)
		story(t, ed)
	})
}

func TestBytesOnARandomBoard(t *testing.T) {
	for _, theme := range []string{"terminal", "dark", "light"} {
		for _, side := range []int64{46, 90, 180} { // squares, half blocks and dots
			onOwnClock(t, func(t *testing.T, ed *session) {
				cost := func(keys string) int {
					before := ed.Bytes()
					ed.Type(keys)
					time.Sleep(time.Minute)
					return ed.Bytes() - before
				}
				idle := cost("")
				if idle != 0 {
					t.Errorf("%d bytes when idle", idle)
				}
				most := 0
				for _, key := range strings.Fields("l <space> j <space> <space> h k H <space>") {
					bytes := cost(key)
					most = max(most, bytes)
					if bytes == 0 || bytes > 150 {
						t.Errorf("%s took %d bytes on a soup of %d", key, bytes, side)
					}
				}
				t.Logf("%s theme, soup of %d: at most %d bytes", theme, side, most)
			}, withWorld(soup(side)), func(s *setup) { s.Config.Theme, s.profile.TrueColor = theme, true })
		}
	}
}

func TestAnyResizeIsSurvivedAndATinyWindowTakesNoEdits(t *testing.T) {
	onOwnClock(t, func(t *testing.T, ed *session) {
		for _, size := range [][2]int{{1, 1}, {300, 3}, {3, 100}, {30, 5}} {
			ed.Resize(size[0], size[1])
			time.Sleep(time.Second)
			ed.Type("cR")
			time.Sleep(time.Second)
		}
		ed.WantOnScreen("too small")
		for _, size := range [][2]int{{40, 12}, {131, 13}, {80, 24}} {
			ed.Resize(size[0], size[1])
			time.Sleep(time.Second)
			ed.WantOnScreen("? help")
		}
		ed.WantWorld("the same board", soup(8).SameCells)
	}, withWorld(soup(8)))
}

func TestAnASCIITerminalGetsOnlyASCII(t *testing.T) {
	ed := open(t, 80, 24, withWorld(soup(16).WithRule(simtest.Rule("B3/S23-Delay2"))), func(s *setup) { s.profile = term.Profile{Term: "vt100", ASCII: true} })
	for _, step := range [][2]string{{".", "++"}, {"Z", "half blocks"}, {"Zwvc", "population"}, {"<esc>o", "Search"}, {"<esc>m", "Conway"}, {"<esc>?", "To begin with"}} {
		ed.Type(step[0])
		ed.WantOnScreen(step[1])
	}
	at := strings.IndexFunc(ed.Raw(), func(r rune) bool { return r > unicode.MaxASCII })
	if at >= 0 {
		t.Errorf("sent %q", ed.Raw()[at:at+4])
	}
}

func TestTheCursorShowsOnLiveAndDeadCellsWithoutColour(t *testing.T) {
	ed := open(t, 80, 24, func(s *setup) { s.profile.NoColor = true })
	for _, alive := range []bool{false, true, false} {
		ed.WaitUntil(t, "the cursor", func() bool { c := ed.Cell(27, 11); return c.Text == "[" && c.Reverse == alive })
		ed.Type("<space>")
	}
}

func TestKeysCanBeBound(t *testing.T) {
	ed := open(t, 80, 24, func(s *setup) {
		s.Config.Bindings = []config.Binding{{Action: "toggle", Keys: []string{"x", "Enter"}}, {Action: "tgogle", Where: "config.toml:7"}}
	})
	ed.WantOnScreen(`config.toml:7: there is no action "tgogle"`, "x draw")
	ed.Type("xl<space>l<enter>")
	ed.WantBoard("O.O")
}

// BenchmarkKeyOnASlowLink is from a key to its effect on the screen, at 200×50 and
// 1 Mbit/s, while a random board runs flat out.
func BenchmarkKeyOnASlowLink(b *testing.B) {
	w := soup(180).WithRule(simtest.Rule("B34/S34"))
	w.Grid = simtest.Grid("torus:240x180")
	ed := open(b, 200, 50, withWorld(w))
	ed.Throttle(125_000)
	ed.Type(":speed max<enter>p")
	ed.WantOnScreen("Running")
	timeKeys(b, ed)
}

func BenchmarkKeyDuringAnEndlessStep(b *testing.B) {
	ed := open(b, 200, 50, withWorld(soup(64).WithRule(simtest.Rule("B34/S34"))))
	ed.Type("g2^50<enter>")
	ed.WantOnScreen("Going to")
	timeKeys(b, ed)
}

func timeKeys(b *testing.B, ed *session) { timeMoves(b, ed, " 1,0 ") }

// timeMoves goes back and forth between cell 0,0 and the next place to the right.
func timeMoves(b *testing.B, ed *session, right string) {
	ed.Type("l") // which waits for the keys that set the scene, and for their repainting
	ed.WaitFor(b, right)
	ed.Type("h")
	ed.WaitFor(b, " 0,0 ")
	var worst time.Duration
	for i := 0; b.Loop(); i++ {
		began := time.Now()
		ed.Type("lh"[i%2 : i%2+1])
		ed.WaitFor(b, []string{right, " 0,0 "}[i%2])
		worst = max(worst, time.Since(began))
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
}

func BenchmarkSelectTurnAndPasteTheGalaxy(b *testing.B) {
	ed := open(b, 200, 50, withSource(b, simtest.Golly(b, "Patterns/HashLife/metapixel-galaxy.mc.gz")))
	for b.Loop() {
		ed.Type("ayP><enter>")
		ed.WaitFor(b, "Placed")
		ed.Type("u")
		ed.WaitFor(b, "Undid")
	}
}
