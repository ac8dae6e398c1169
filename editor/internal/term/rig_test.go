package term

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/term/termtest"
)

const (
	testPasteLimit = 2 << 20
	megabit        = 125_000 // bytes a second
)

var xterm = Profile{Term: "xterm-256color"}

func startsPaste(input []byte) Match {
	return max(MatchPrefix(input, "x = "), MatchPrefix(input, "#N "), MatchPrefix(input, "[M2]"))
}

// A rig is a Screen and the terminal that it is shown on.
type rig struct {
	*Screen
	t   *testing.T
	far *termtest.Terminal
}

// run tells a story on a fake clock, so that pauses are exact and cost nothing.
// The test also fails if any goroutine outlives the Screen.
func run(t *testing.T, p Profile, w, h int, story func(r rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		far := termtest.New(w, h)
		defer far.Close()
		r := attach(t, far, p, w, h)
		defer r.Fini()
		synctest.Wait()
		story(r)
	})
}

func attach(t *testing.T, far *termtest.Terminal, p Profile, w, h int) rig {
	t.Helper()
	stream := NewStream(far.Conn(), w, h)
	far.OnResize(stream.Resize)
	s, err := Open(stream, p, testPasteLimit, UnmarkedPastes(startsPaste))
	if err != nil {
		t.Fatal(err)
	}
	return rig{s, t, far}
}

// frame draws and shows one frame, and returns the bytes that it cost.
func (r rig) frame(draw func()) string {
	before := r.far.Bytes()
	<-r.Ready()
	r.Clear()
	draw()
	r.Show()
	time.Sleep(time.Second)
	return r.far.Raw()[before:]
}

func (r rig) say(text string) string { return r.frame(func() { r.PutStr(0, 0, text) }) }

func (r rig) wantScreen(want string) {
	r.t.Helper()
	got := r.far.Text()
	if got != want {
		r.t.Errorf("the screen shows\n%s\nwant\n%s", got, want)
	}
}

// wantEvents lets every timeout pass, and compares all that arrived.
func (r rig) wantEvents(want string) {
	r.t.Helper()
	time.Sleep(time.Minute)
	got := r.arrived()
	if got != want {
		r.t.Errorf("events:\n got %.200s\nwant %.200s", got, want)
	}
}

func (r rig) arrived() string {
	var names []string
	for synctest.Wait(); r.HasPendingEvent(); synctest.Wait() {
		names = append(names, describe(r.PollEvent()))
	}
	return strings.Join(names, " ")
}

func describe(event tcell.Event) string {
	switch e := event.(type) {
	case *tcell.EventKey:
		if e.Key() == tcell.KeyRune && e.Modifiers() == 0 {
			return string(e.Rune())
		}
		return e.Name()
	case *tcell.EventMouse:
		x, y := e.Position()
		return fmt.Sprintf("mouse(%d,%d,%d)", x, y, e.Buttons())
	case *tcell.EventResize:
		w, h := e.Size()
		return fmt.Sprintf("resize(%d,%d)", w, h)
	case *PasteStalled:
		return fmt.Sprintf("stalled(%d)", e.Received)
	case *PasteCancelled:
		return "cancelled"
	case *Paste:
		if e.TooLarge {
			return fmt.Sprintf("too-large(%q)", e.Text)
		}
		return fmt.Sprintf("paste(%q)", e.Text)
	}
	return fmt.Sprintf("%T", event)
}

var live = tcell.StyleDefault.Foreground(tcell.ColorGreen)

// drawSoup fills the screen with random cells, two columns each.
func drawSoup(s *Screen, seed uint64) {
	random := rand.NewPCG(seed, 0)
	w, h := s.Size()
	for y := range h {
		for x := 0; x < w; x += 2 {
			if random.Uint64()&1 == 0 {
				s.SetRune(x, y, '█', live)
				s.SetRune(x+1, y, '█', live)
			}
		}
	}
}

// drawBraille is the dearest picture in one colour: three bytes in every cell.
func drawBraille(s *Screen, seed uint64) {
	random := rand.NewPCG(seed, 0)
	w, h := s.Size()
	for y := range h {
		for x := range w {
			s.SetRune(x, y, '⠀'+rune(random.Uint64()&0xff), live)
		}
	}
}
