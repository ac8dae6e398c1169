package editor

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"vie/editor/internal/config"
	"vie/editor/internal/store"
	"vie/editor/internal/term"
	"vie/editor/internal/term/termtest"
	"vie/editor/internal/workspace"
	"vie/formats"
	"vie/library"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/identify"
	"vie/sim/simtest"
)

const (
	testMemory = 256 << 20
	gliderRLE  = "bo$2bo$3o!"
)

var builtinLibrary = sync.OnceValue(library.Builtin)

// A session is an editor on a fake terminal, in a folder of its own.
type session struct {
	*termtest.Terminal
	t       testing.TB
	options Options
	ended   chan struct{}
	err     error
}

type setup struct {
	Options
	profile term.Profile
}

func withWorld(w sim.World) func(*setup) { return func(s *setup) { s.Opened.World = w } }

func withSource(t testing.TB, source string) func(*setup) {
	return func(s *setup) {
		var err error
		s.Opened, err = s.Folder.Open(source, builtinLibrary, formats.Options{})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func soup(side int64) sim.World {
	w := sim.NewWorld()
	w.Board, _ = board.Random(board.Centred(side, side), 0.5, 1)
	return w
}

// prepare builds all but the editor itself.
func prepare(t testing.TB, width, height int, changes ...func(*setup)) *session {
	s := setup{profile: term.Profile{Term: "xterm-256color"}, Options: Options{Config: config.Default(), Memory: testMemory, Library: builtinLibrary}}
	s.Opened.World = sim.NewWorld()
	for _, change := range changes {
		change(&s)
	}
	terminal := termtest.New(width, height)
	stream := term.NewStream(terminal.Conn(), width, height)
	terminal.OnResize(stream.Resize)
	var err error
	s.Screen, err = term.Open(stream, s.profile, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	// A test's budget is one of generations, so that a slow machine finds the same fates.
	budget := identify.Budget{Time: time.Hour, Generations: 1 << 15}
	_, measuring := t.(*testing.B)
	if measuring {
		budget = identify.Budget{Time: time.Second}
	}
	s.State = workspace.NewStateWithin(budget, s.Opened.Pattern, s.Memory)
	t.Cleanup(s.State.Close)
	t.Cleanup(s.Screen.Fini)
	return &session{Terminal: terminal, t: t, options: s.Options, ended: make(chan struct{})}
}

// open starts an editor in a new working directory.
func open(t testing.TB, width, height int, changes ...func(*setup)) *session {
	t.Chdir(t.TempDir())
	return reopen(t, width, height, changes...)
}

func reopen(t testing.TB, width, height int, changes ...func(*setup)) *session {
	ed := prepare(t, width, height, changes...)
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer close(ed.ended)
		ed.err = Run(ctx, ed.options)
	}()
	t.Cleanup(func() {
		cancel()
		<-ed.ended
		if ed.err != nil {
			t.Error(ed.err)
		}
	})
	if !ed.options.Opened.AwaitsPick() && !ed.options.Opened.AwaitsReading() {
		ed.WantOnScreen("help")
	}
	return ed
}

func (ed *session) world() sim.World { return ed.options.State.Snapshot().World }

// WantOnScreen waits for each text, with any run of spaces standing for one.
func (ed *session) WantOnScreen(texts ...string) {
	ed.t.Helper()
	for _, text := range texts {
		ed.WaitUntil(ed.t, text, func() bool { return strings.Contains(strings.Join(strings.Fields(ed.Text()), " ")+" ", text) })
	}
}

// WantWords is WantOnScreen for text that may be wrapped within a panel.
func (ed *session) WantWords(text string) {
	ed.t.Helper()
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = regexp.QuoteMeta(word)
	}
	// Between two words come blanks, or the end of one row and the start of the next.
	pattern := strings.Join(words, `( +| .*\n.*[ │])`)
	if unicode.IsDigit(rune(text[len(text)-1])) {
		pattern += `\D` // so that "Alive 3" is not found in "Alive 36"
	}
	wanted := regexp.MustCompile(pattern)
	ed.WaitUntil(ed.t, text, func() bool { return wanted.MatchString(ed.Text()) })
}

// Drawing returns the screen's text, with a full block for each solid cell. Those are
// blanks in reverse video, which text alone does not show.
func (ed *session) Drawing() string {
	var drawing strings.Builder
	for y := 0; ed.Cell(0, y).Text != ""; y++ {
		for x := 0; ed.Cell(x, y).Text != ""; x++ {
			cell := ed.Cell(x, y)
			if cell.Text == " " && cell.Reverse {
				drawing.WriteString("█")
			} else {
				drawing.WriteString(cell.Text)
			}
		}
		drawing.WriteString("\n")
	}
	return drawing.String()
}

func (ed *session) WantDrawn(text string) {
	ed.t.Helper()
	ed.WaitUntil(ed.t, text, func() bool { return strings.Contains(ed.Drawing(), text) })
}

// Find waits for a text, and returns where it last starts on the screen.
func (ed *session) Find(text string) (x, y int) {
	ed.t.Helper()
	ed.WaitUntil(ed.t, text, func() bool {
		screen := ed.Text()
		at := strings.LastIndex(screen, text)
		before := screen[:max(0, at)]
		x, y = utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]), strings.Count(before, "\n")
		return at >= 0
	})
	return x, y
}

// Click waits for each text, and clicks on its first character.
func (ed *session) Click(texts ...string) {
	ed.t.Helper()
	for _, text := range texts {
		ed.Send(click(ed.Find(text)))
	}
}

func click(x, y int) string { return termtest.Press(x, y) + termtest.Release(x, y) }

func (ed *session) WantGone(text string) {
	ed.t.Helper()
	ed.WaitUntil(ed.t, "no "+text, func() bool { return !strings.Contains(ed.Text(), text) })
}

// WantBoard waits for the cells of a picture, wherever they are.
func (ed *session) WantBoard(picture string) {
	ed.t.Helper()
	want := simtest.Picture(simtest.Board(picture))
	ed.WaitUntil(ed.t, "the board\n"+want, func() bool { return simtest.Picture(ed.world().Board) == want })
}

func (ed *session) WantWorld(what string, holds func(sim.World) bool) {
	ed.t.Helper()
	ed.WaitUntil(ed.t, what, func() bool { return holds(ed.world()) })
}

func (ed *session) WantCorner(x, y int64) {
	ed.t.Helper()
	ed.WantWorld("the corner", func(w sim.World) bool {
		r, _ := w.Bounds()
		return r.Min == board.Point{X: x, Y: y}
	})
}

func (ed *session) WantEnd() {
	ed.t.Helper()
	ed.WaitUntil(ed.t, "the end", func() bool {
		select {
		case <-ed.ended:
			return true
		default:
			return false
		}
	})
}

// Place pastes a pattern at the cursor.
func (ed *session) Place(text string) {
	ed.Paste(text)
	ed.Type("<enter>")
}

func readPattern(t testing.TB, name string) formats.Pattern {
	t.Helper()
	opened, err := store.Folder{}.Read(name, formats.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return opened.Pattern
}

func writeFile(t testing.TB, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
