package ui

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/term"
	"vie/formats"
	"vie/sim"
)

var (
	monkeyEvents = flag.Int("monkey.events", 1500, "how many events the monkey sends")
	monkeySeed   = flag.Uint64("monkey.seed", 1, "the monkey's seed")
)

// A monkey stands in for tview's loop, so that it can check the editor between events.
// The jobs and the run go on around it as they really do.
type monkey struct {
	*rand.Rand
	*rig
	t       *testing.T
	sent    int
	recent  []string
	patient bool // whether it lets slow work end, and does not press Esc
}

// The small limit has the monkey meet refusals. The larger one has room for the solver.
func TestAMonkeyFindsNoPanicAndEveryStateSaves(t *testing.T) {
	for _, megabytes := range []int64{8, 64} {
		t.Run(fmt.Sprint(megabytes, "MiB"), func(t *testing.T) {
			m := &monkey{Rand: rand.New(rand.NewPCG(*monkeySeed, uint64(megabytes))), rig: newRig(t, 80, 24, megabytes<<20, sim.NewWorld()), t: t}
			defer func() { t.Logf("%d events; the last were %q", m.sent, m.recent) }()
			capMemory(t, 1<<30)
			m.play(*monkeyEvents / 2)
			m.checkJournals()
		})
	}
}

func (m *monkey) play(events int) {
	m.writeScripts()
	m.patient = true
	for _, chore := range buildingChores { // each once, while the board is sure to suit them
		m.doChore(chore)
	}
	m.patient, m.sent = false, 0
	var checked uint64
	for m.sent < events {
		m.act()
		m.checkWorkbench()
		tab := m.workspace.Tab()
		if tab.Snapshot.Revision != checked {
			checked = tab.Snapshot.Revision
			m.checkSave()
		}
		if tab.World().Board.Occupied().Int64() > 20_000 && m.IntN(3) == 0 { // keep the saves quick
			_ = tab.State.Load(sim.Change{}, sim.Document{World: sim.NewWorld()})
		}
	}
}

func (m *monkey) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m *monkey) act() {
	roll := m.IntN(100)
	switch {
	case roll < 7:
		m.useWorkbench()
	case roll < 22:
		m.useMenu()
	case roll < 56:
		all := m.keys.Table().All
		keys := all[m.IntN(len(all))].Keys
		if len(keys) > 0 {
			m.key(keys[0])
		}
	case roll < 70:
		m.key(m.pick("Esc", "Esc", "Esc", "Enter", "Tab", "Shift-Tab", "Down", "Right", "Space", "y", "n", "3", "9", "é", "Alt-Backspace"))
	case roll < 77:
		m.command()
	case roll < 82:
		m.paste(m.pick(monkeyPastes...))
	case roll < 98:
		m.mouse()
	default:
		m.resize()
	}
}

var monkeyPastes = []string{
	"bo$2bo$3o!", "x = 3, y = 1, rule = /2/3\nABA!", "xq4_153", "x=1,y=1,rule=Langtons-Ant\nE!", "OO\n.O",
	"x = 4, y = 1, rule = LifeHistory\nABCF!", "\x00\xff[red]世界", "99999999999o!", "",
	"#N post\nx = 3, y = 1\n3o!\n#C [[ LABEL 1 2 8 \"here\" STOP 5 ]]", "?o?\n??.\n",
}

var monkeyCommands = []string{
	"rule B36/S23", "rule /2/3", "rule ant:LLRR", "rule ant:RL", "rule B03/S23", "rule B2-a/S12", "rule Life", "rule Life",
	"rule LifeHistory", "rule WireWorld", "rule JvN29", "rule R2,C2,S6-9,B7-8", "rule B2/S34H", "delay 2",
	"grid infinite", "grid infinite", "grid torus", "grid bounded:1x1", "grid K9*,7", "grid S12", "grid T0,9", "grid T2000000000,5",
	"jump 4611686018427387903,-4611686018427387903", "jump 0,0", "jump 0,0", "goto 2^62", "goto 2^30", "goto 50", "goto -3", "speed max",
	"w a.rle", "w b.json", "w c.csv", "w d.png", "e a.rle", "e b.json", "e acorn", "float pulsar", "new", "fill", "fill 5%", "theme light",
}

func (m *monkey) command() { m.run(m.pick(monkeyCommands...)) }

func (m *monkey) run(command string) {
	m.key("Esc")
	m.enter(command)
}

func (m *monkey) enter(command string) {
	m.key(":")
	m.paste(command)
	m.key("Enter")
}

func (m *monkey) key(name string) { m.send(name, func() { m.press(name) }) }

func (m *monkey) paste(text string) {
	m.send("paste "+text, func() { m.takePaste(&term.Paste{Text: text}) })
}

// mouse makes a whole gesture, as tview would report it.
func (m *monkey) mouse() {
	width, height := m.screen.Size()
	x, y := m.IntN(width), m.IntN(height)
	var target tview.Primitive
	fire := func(kind tview.MouseAction, buttons tcell.ButtonMask) {
		m.send("mouse", func() {
			if target == nil {
				target = m.layout
			}
			_, target = target.MouseHandler()(kind, tcell.NewEventMouse(x, y, buttons, 0), m.setFocus)
		})
	}
	switch m.IntN(6) {
	case 0:
		fire(tview.MouseScrollUp+tview.MouseAction(m.IntN(2)), tcell.WheelUp)
	case 1:
		fire(tview.MouseMove, tcell.ButtonNone)
	case 2:
		button := []tcell.ButtonMask{tcell.ButtonPrimary, tcell.ButtonSecondary, tcell.ButtonMiddle}[m.IntN(3)]
		fire(tview.MouseLeftDown, button)
		x, y = m.IntN(width), m.IntN(height)
		fire(tview.MouseMove, button)
		fire(tview.MouseLeftUp, tcell.ButtonNone)
	default:
		fire(tview.MouseLeftDown, tcell.ButtonPrimary)
		fire(tview.MouseLeftUp, tcell.ButtonNone)
		fire(tview.MouseLeftClick, tcell.ButtonNone)
	}
}

func (m *monkey) resize() {
	m.terminal.Resize(36+m.IntN(130), 10+m.IntN(35))
	select {
	case <-m.screen.Events():
		m.send("resize", m.screen.Clear)
	case <-time.After(10 * time.Millisecond): // the size is the same, or its event comes next time
	}
}

// send delivers an event, waits for any work that blocks the keys, and draws.
func (m *monkey) send(what string, deliver func()) {
	m.sent++
	m.recent = append(m.recent[max(0, len(m.recent)-30):], what)
	stuck := time.AfterFunc(2*time.Minute, func() {
		debug.SetTraceback("all") // the goroutine that is stuck is not this one
		panic("stuck after " + strings.Join(m.recent, " "))
	})
	defer stuck.Stop()
	deliver()
	m.catchUp()
	results := m.workspace.Jobs.Results()
	// A board that runs flat out always has another result, so only those ready now are taken.
	for range len(results) {
		finish := <-results
		finish()
		m.catchUp()
	}
	for !m.stopped && (m.mustWait(event{}) || len(m.input.held) > 0) {
		select {
		case finish := <-results:
			finish()
		case <-m.workspace.Changes():
		}
		m.catchUp()
		if m.dispatcher.HeldUp() && !m.patient {
			m.press("Esc")
		}
	}
	if m.stopped { // the monkey has quit, so it gets a new screen on the same work
		m.dispatcher.Close()
		m.workspace.Ended = false
		m.UI = New(m.screen.Screen, m.workspace)
	}
	m.screen.bare = false
	m.app.ForceDraw()
}

func (m *monkey) checkSave() {
	want := m.workspace.Tab().Pattern()
	var file bytes.Buffer
	if _, err := formats.Encode(context.Background(), &file, want, formats.JSON, 0); err != nil {
		m.t.Fatal(err)
	}
	got, _, err := formats.Decode(context.Background(), &file, formats.Options{})
	if err != nil {
		m.t.Fatal(err)
	}
	a, b := got.World, want.World
	if !a.SameCells(b) || a.Rule != b.Rule || a.Grid != b.Grid || a.Sample() != b.Sample() || !got.Info.Equal(want.Info) ||
		got.Speed != want.Speed || got.Fate != want.Fate || !slices.Equal(got.History, want.History) || !reflect.DeepEqual(got.View, want.View) {
		m.t.Fatalf("under %v on %v, saved %+v %+v %+v %+v, and read %+v %+v %+v %+v", b.Rule, b.Grid, b.Sample(), want.Fate, want.View, want.Info, a.Sample(), got.Fate, got.View, got.Info)
	}
}
