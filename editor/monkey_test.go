package editor

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/store"
	"vie/editor/internal/term"
	"vie/formats"
	"vie/sim"
)

var (
	monkeyEvents = flag.Int("monkey.events", 1500, "how many events the monkey sends")
	monkeySeed   = flag.Uint64("monkey.seed", 1, "the monkey's seed")
)

// A monkey stands in for the editor's loop, so that it can check the editor between
// events. The jobs and the run go on around it as they really do.
type monkey struct {
	*rand.Rand
	*session
	e    *editor
	sent int
	last []string
}

func TestAMonkeyFindsNoPanicAndEveryStateSaves(t *testing.T) {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = root.Close() }()
	m := &monkey{Rand: rand.New(rand.NewPCG(*monkeySeed, 0))}
	m.session = prepare(t, 80, 24, func(s *setup) { s.Memory, s.Folder = 8<<20, store.Folder{Root: root, MaxBytes: 4 << 20} })
	m.e = newEditor(t.Context(), m.options)
	defer m.e.close()
	defer func() { t.Logf("%d events; the last were %q", m.sent, m.last) }()
	var checked uint64
	for m.sent < *monkeyEvents {
		m.act()
		if revision := m.e.shot.Revision; revision != checked {
			checked = revision
			m.checkSave()
		}
		if m.e.world().Board.Occupied().Int64() > 20_000 && m.IntN(3) == 0 { // keep the saves quick
			m.send("leave all", tcell.NewEventKey(tcell.KeyCtrlC, 0, 0))
			m.e.State.Load(sim.Change{}, sim.Document{World: sim.NewWorld()})
		}
	}
}

func (m *monkey) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m *monkey) act() {
	switch roll := m.IntN(100); {
	case roll < 58:
		a := m.e.keys.all[m.IntN(len(m.e.keys.all))]
		for _, name := range a.keys[:min(1, len(a.keys))] {
			m.key(name)
		}
	case roll < 70:
		m.key(m.pick("Esc", "Esc", "Enter", "Tab", "Down", "Right", "Space", "y", "n", "3", "9", "é"))
	case roll < 77:
		m.command()
	case roll < 82:
		text := m.pick(gliderRLE, "x = 3, y = 1, rule = /2/3\nABA!", "xq4_153", "x=1,y=1,rule=Langtons-Ant\nE!", "OO\n.O", "\x00\xff[red]世界", "99999999999o!", "")
		m.send("paste "+text, &term.Paste{Text: text})
	case roll < 98:
		width, height := m.e.Screen.Size()
		buttons := []tcell.ButtonMask{tcell.Button1, tcell.Button1, tcell.Button2, tcell.Button3, 0, 0, 0, tcell.WheelUp, tcell.WheelDown}
		m.send("mouse", tcell.NewEventMouse(m.IntN(width), m.IntN(height), buttons[m.IntN(len(buttons))], 0))
	default:
		m.Resize(36+m.IntN(130), 10+m.IntN(35))
		select {
		case event := <-m.e.Screen.Events():
			m.send("resize", event)
		case <-time.After(10 * time.Millisecond): // the size is the same, or its event comes next time
		}
	}
}

func (m *monkey) command() {
	line := m.pick(
		"rule B36/S23", "rule /2/3", "rule ant:LLRR", "rule ant:RL", "rule B03/S23", "rule B2-a/S12", "rule Life", "rule Life",
		"grid infinite", "grid infinite", "grid torus:30x20", "grid bounded:1x1", "grid K9*,7", "grid S12", "grid T0,9", "grid T2000000000,5",
		"jump 4611686018427387903,-4611686018427387903", "jump 0,0", "jump 0,0", "goto 2^62", "goto 2^30", "goto 50", "goto -3", "speed max",
		"w a.rle", "w b.json", "w c.csv", "w d.png", "e a.rle", "e b.json", "e acorn", "float pulsar", "new", "fill", "theme light",
	)
	m.key("Esc")
	m.key(":")
	m.send(line, &term.Paste{Text: line})
	m.key("Enter")
}

func (m *monkey) key(name string) {
	event := tcell.NewEventKey(tcell.KeyRune, []rune(strings.Replace(name, "Space", " ", 1))[0], 0)
	for key, known := range tcell.KeyNames {
		for prefix, held := range map[string]tcell.ModMask{"": 0, "Ctrl-": tcell.ModCtrl, "Shift-": tcell.ModShift} {
			if prefix+known == name {
				event = tcell.NewEventKey(key, 0, held)
			}
		}
	}
	m.send(name, event)
}

// send delivers an event, waits for any task that holds the keys, and draws.
func (m *monkey) send(what string, event tcell.Event) {
	e := m.e
	m.sent, m.last = m.sent+1, append(m.last[max(0, len(m.last)-30):], what)
	stuck := time.AfterFunc(2*time.Minute, func() { panic("stuck after " + strings.Join(m.last, " ")) })
	defer stuck.Stop()
	e.receive(event)
	for len(e.jobs.results) > 0 || e.jobs.current != nil && e.jobs.current.holdsKeys {
		e.deliver(<-e.jobs.results)
		if t := e.jobs.current; t != nil && t.shown {
			e.receive(tcell.NewEventKey(tcell.KeyEscape, 0, 0))
		}
	}
	e.quit, e.bare = false, false
	e.refresh()
	e.layout.draw()
}

func (m *monkey) checkSave() {
	want := m.e.work().Pattern
	var file bytes.Buffer
	if _, err := formats.Encode(&file, want, formats.JSON); err != nil {
		m.t.Fatal(err)
	}
	got, _, err := formats.Decode(&file, formats.Options{})
	if err != nil {
		m.t.Fatal(err)
	}
	a, b := got.World, want.World
	if !a.SameCells(b) || a.Rule != b.Rule || a.Grid != b.Grid || a.Sample() != b.Sample() || !got.Info.Equal(want.Info) ||
		got.Speed != want.Speed || got.Fate != want.Fate || !slices.Equal(got.History, want.History) || !reflect.DeepEqual(got.View, want.View) {
		m.t.Fatalf("saved %+v %+v %+v %+v, and read %+v %+v %+v %+v", b.Sample(), want.Fate, want.View, want.Info, a.Sample(), got.Fate, got.View, got.Info)
	}
}
