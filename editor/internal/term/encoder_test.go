package term

import (
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/term/termtest"
)

func TestUnchangedFrameAndIdleScreenSendNothing(t *testing.T) {
	run(t, xterm, 200, 50, func(r rig) {
		draw := func() { drawSoup(r.Screen, 1); r.ShowCursor(3, 3) }
		r.frame(draw)
		before := r.far.Bytes()
		r.frame(draw)
		r.frame(draw)
		time.Sleep(time.Hour)
		sent := r.far.Raw()[before:]
		if sent != "" {
			t.Errorf("sent %q", sent)
		}
	})
}

func TestTheNeighboursOfAHalfBlockAreDrawnAgainWhenItChanges(t *testing.T) {
	for _, half := range []string{"▄", "▐"} {
		run(t, xterm, 20, 1, func(r rig) {
			r.frame(func() { r.PutStr(0, 0, "abcdefg"+half+"hijklm") })
			sent := r.frame(func() { r.PutStr(0, 0, "abcdefg hijklm") })
			if !strings.Contains(sent, "g h") || strings.ContainsAny(sent, "fi") {
				t.Errorf("after %s, sent %q", half, sent)
			}
		})
	}
}

func TestToggleFitsIn150Bytes(t *testing.T) {
	run(t, Profile{Term: "xterm-256color", TrueColor: true}, 200, 50, func(r rig) {
		accent := tcell.StyleDefault.Foreground(tcell.NewHexColor(0xffaf5f)).Bold(true)
		draw := func(cell, population, mark, status string) func() {
			return func() {
				drawSoup(r.Screen, 1)
				r.PutStrStyled(100, 25, cell, accent.Reverse(true))
				r.PutStr(190, 3, population)
				r.PutStrStyled(20, 0, mark, accent)
				r.PutStr(0, 49, status)
			}
		}
		r.frame(draw("  ", "2,499", " ", "Cell 0,0 dead "))
		sent := r.frame(draw("██", "2,500", "*", "Cell 0,0 alive"))
		t.Logf("%d bytes", len(sent))
		if len(sent) > 150 || !strings.Contains(r.far.Text(), "Cell 0,0 alive") {
			t.Errorf("sent %d bytes: %q", len(sent), sent)
		}
	})
}

func TestAnySeriesOfChangesLeavesWhatARepaintWould(t *testing.T) {
	const w, h = 24, 4
	glyphs := []string{" ", " ", " ", "a", "█", "世", "界", "ab", "          "}
	plain := tcell.StyleDefault
	styles := []tcell.Style{
		plain, plain, live, live.Bold(true), plain.Reverse(true), plain.Dim(true).Underline(true),
		live.Background(tcell.ColorNavy), plain.Background(tcell.NewHexColor(0x203040)),
	}
	run(t, xterm, w, h, func(r rig) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 300 {
			if random.IntN(8) == 0 {
				r.Clear()
			}
			for range random.IntN(20) {
				r.PutStrStyled(random.IntN(w+2)-1, random.IntN(h), glyphs[random.IntN(len(glyphs))], styles[random.IntN(len(styles))])
			}
			r.ShowCursor(random.IntN(2*w), random.IntN(h))
			r.Show()
			time.Sleep(time.Second)
			changed := visible(r.far, w, h)
			r.Sync()
			time.Sleep(time.Second)
			for i, want := range visible(r.far, w, h) {
				if changed[i] != want {
					t.Fatalf("cell %d,%d is %+v, and %+v after a repaint", i%w, i/w, changed[i], want)
				}
			}
		}
	})
}

func visible(far *termtest.Terminal, w, h int) []termtest.Cell {
	cells := make([]termtest.Cell, w*h)
	for i := range cells {
		c := far.Cell(i%w, i/w)
		if c.Text == " " && !c.Reverse && !c.Underline {
			c = termtest.Cell{Text: " ", Bg: c.Bg}
		}
		cells[i] = c
	}
	return cells
}

func TestLastCellDoesNotScrollTheScreen(t *testing.T) {
	run(t, xterm, 3, 2, func(r rig) {
		r.frame(func() { r.PutStr(0, 0, "abcX"); r.PutStr(-1, 1, "Xdef"); r.SetRune(0, 2, 'X', live) })
		r.wantScreen("abc\ndef")
	})
}

func TestWideRuneCutInHalfBecomesASpace(t *testing.T) {
	run(t, xterm, 7, 1, func(r rig) {
		r.say("世界世界")
		r.wantScreen("世界世")
		r.frame(func() { r.PutStr(0, 0, "世界世"); r.PutStr(1, 0, "ab") })
		r.wantScreen(" ab 世")
	})
}

func TestCombiningMarksStayWithTheirLetter(t *testing.T) {
	run(t, xterm, 10, 1, func(r rig) {
		sent := r.say("e\u0301x")
		if !strings.Contains(sent, "e\u0301\x1b[1;2Hx") {
			t.Errorf("sent %q", sent)
		}
		text, _, width := r.Get(0, 0)
		if text != "e\u0301" || width != 1 {
			t.Errorf("Get = %q, %d", text, width)
		}
	})
}

func TestControlCharactersNeverReachTheTerminal(t *testing.T) {
	run(t, xterm, 40, 2, func(r rig) {
		r.say("")
		sent := r.frame(func() {
			r.PutStr(0, 0, "a\x1b]0;t\ab\u009bc\u202ed\r\ne")
			r.SetRune(0, 1, '\a', live)
			r.SetContent(1, 1, 'f', []rune("\x1b]0;t\a"), live.Url("http://example.invalid"))
		})
		if strings.ContainsAny(sent, "\a\r\n\u009b\u202e") || strings.Contains(sent, "\x1b]") {
			t.Errorf("sent %q", sent)
		}
		r.wantScreen("a ]0;t b c d  e\n f")
	})
}

func TestASCIIProfileSendsNoHighByte(t *testing.T) {
	run(t, Profile{Term: "xterm", ASCII: true}, 30, 2, func(r rig) {
		r.say("╭─┐║←↑→↓█▀▄▒⣿·…×ée\u0301世|")
		r.wantScreen(`+-+|<^>v#"_::..xee? |`)
		r.ShowBare("café ☃")
		r.far.WaitFor(t, "cafe ?")
		if strings.ContainsFunc(r.far.Raw(), func(c rune) bool { return c > 127 }) {
			t.Errorf("sent %q", r.far.Raw())
		}
	})
}

func TestColoursAreReducedToWhatTheTerminalHas(t *testing.T) {
	for _, c := range []struct {
		profile Profile
		want    color.Color
	}{
		{Profile{Term: "xterm", TrueColor: true}, color.RGBA{R: 0xfe, G: 1, B: 2, A: 0xff}},
		{xterm, ansi.IndexedColor(196)},
		{Profile{Term: "xterm"}, ansi.Red},
		{Profile{Term: "vt100"}, nil},
		{Profile{Term: "xterm-256color", NoColor: true}, nil},
	} {
		run(t, c.profile, 4, 1, func(r rig) {
			r.frame(func() { r.SetRune(0, 0, 'a', live.Foreground(tcell.NewHexColor(0xfe0102)).Bold(true)) })
			got := r.far.Cell(0, 0)
			if got != (termtest.Cell{Text: "a", Fg: c.want, Bold: true}) {
				t.Errorf("%+v shows %#v", c.profile, got)
			}
			if r.Profile().NoColor != (c.want == nil) {
				t.Errorf("%+v resolves to %+v", c.profile, r.Profile())
			}
		})
	}
}

func TestGNUScreenIsSentNoDimText(t *testing.T) {
	for _, inScreen := range []bool{false, true} {
		run(t, Profile{Term: "screen", GNUScreen: inScreen}, 4, 1, func(r rig) {
			r.frame(func() { r.SetRune(0, 0, 'a', tcell.StyleDefault.Dim(true).Reverse(true)) })
			got := r.far.Cell(0, 0)
			if got != (termtest.Cell{Text: "a", Dim: !inScreen, Reverse: true}) {
				t.Errorf("with GNUScreen %v it shows %#v", inScreen, got)
			}
		})
	}
}

func TestTextStaysReadableInEightColours(t *testing.T) {
	run(t, Profile{Term: "xterm"}, 4, 1, func(r rig) {
		r.frame(func() { r.SetRune(0, 0, 'a', live.Foreground(tcell.ColorBlue).Background(tcell.ColorNavy)) })
		c := r.far.Cell(0, 0)
		if c.Fg == c.Bg {
			t.Errorf("shown as %+v", c)
		}
	})
}

func TestStylesReadBackAndInherit(t *testing.T) {
	run(t, xterm, 4, 1, func(r rig) {
		style := live.Background(tcell.NewHexColor(0x102030)).Underline(true)
		r.Fill('.', style)
		r.SetRune(1, 0, 'a', style.Background(tcell.ColorNone))
		got, _, gotStyle, _ := r.GetContent(1, 0)
		if got != 'a' || gotStyle != style {
			t.Errorf("GetContent = %q, %+v", got, gotStyle)
		}
		r.SetStyle(tcell.StyleDefault.Background(tcell.ColorMaroon))
		r.say("")
		bg := r.far.Cell(3, 0).Bg
		if bg != ansi.Red {
			t.Errorf("a plain cell has background %v", bg)
		}
	})
}

func TestCursorFollowsTheFrame(t *testing.T) {
	run(t, xterm, 200, 50, func(r rig) {
		for seed := range uint64(2) {
			r.frame(func() { drawSoup(r.Screen, seed); r.ShowCursor(5, 7) })
			x, y, visible := r.far.Cursor()
			if x != 5 || y != 7 || !visible {
				t.Errorf("cursor at %d,%d, visible %v", x, y, visible)
			}
		}
		r.frame(r.HideCursor)
		_, _, visible := r.far.Cursor()
		if visible {
			t.Error("the cursor is still visible")
		}
	})
}

func TestTviewPrimitivesDrawOnIt(t *testing.T) {
	run(t, xterm, 9, 3, func(r rig) {
		view := tview.NewTextView().SetText("a世界b")
		view.SetBorder(true).SetRect(0, 0, 9, 3)
		r.frame(func() { view.Draw(r.Screen) })
		r.wantScreen("┌───────┐\n│a世界b │\n└───────┘")
	})
}

func TestDrawingDoesNotAllocate(t *testing.T) {
	s := newSurface(nowhere.Mul(-40))
	n := testing.AllocsPerRun(10, func() {
		s.Fill(' ', live)
		s.SetRune(0, 0, '█', live)
		s.SetContent(1, 0, '世', nil, live)
		s.PutStr(0, 1, "Gen 1 · 世界 → é")
		s.GetContent(1, 0)
		s.Get(0, 1)
	})
	if n != 0 {
		t.Errorf("%v allocations", n)
	}
}
