package editor

import (
	"slices"

	"github.com/gdamore/tcell/v2"

	"vie/editor/internal/term"
	"vie/editor/internal/widget"
	"vie/sim"
)

// receive takes an event from the terminal.
func (e *editor) receive(event tcell.Event) {
	if _, resized := event.(*tcell.EventResize); resized {
		e.Screen.Clear() // which takes the new size
		e.layout.arrange()
		e.canvas.port.Reveal(e.canvas.cursor)
		return
	}
	if len(e.jobs.queued) < maxQueued || cancels(event) {
		e.jobs.queued = append(e.jobs.queued, event)
	}
	e.catchUp()
}

// deliver takes a job's result, and then the input that waited for it.
func (e *editor) deliver(result func()) {
	e.shot = e.State.Snapshot()
	result()
	e.catchUp()
}

func cancels(event tcell.Event) bool {
	key, isKey := event.(*tcell.EventKey)
	return isKey && (key.Key() == tcell.KeyEscape || key.Key() == tcell.KeyCtrlC)
}

// catchUp handles the queued input, until a task holds the keys.
func (e *editor) catchUp() {
	for len(e.jobs.queued) > 0 && !e.quit {
		if t := e.jobs.current; t != nil && t.holdsKeys {
			// An Esc that came before the task could be seen may be meant for what
			// follows it, so it cancels only a task that turns out to be long.
			at := slices.IndexFunc(e.jobs.queued, cancels)
			if at < 0 || !t.shown {
				return
			}
			e.jobs.queued = e.jobs.queued[at+1:]
			e.cancelTask()
			continue
		}
		event := e.jobs.queued[0]
		e.jobs.queued = e.jobs.queued[1:]
		e.refresh()
		e.handle(event)
	}
}

func (e *editor) handle(event tcell.Event) {
	switch event := event.(type) {
	case *tcell.EventKey:
		e.handleKey(event)
	case *tcell.EventMouse:
		if e.dialog != nil {
			e.dialog.Mouse(event)
		} else if !e.layout.tiny {
			e.status.fail(e.mouse.handle(e, event))
		}
	case *term.Paste:
		e.bare = false
		e.status.fail(e.handlePaste(event))
	}
}

func (e *editor) handleKey(event *tcell.EventKey) {
	name := widget.KeyName(event)
	e.status.shrink()
	switch {
	case e.bare:
		if name == "Esc" || name == "Enter" || name == "q" { // Ctrl-C may be an attempt to copy
			e.bare = false
		}
	case e.layout.tiny: // nobody can see what a key would do; unsaved work goes to recovery
		e.quit = name == "q" || name == "Ctrl-C"
	case e.dialog != nil && name == "Ctrl-C":
		e.dialog = nil
	case e.dialog != nil && e.keys.find(name, anywhere) == nil:
		e.dialog.Key(event)
	case e.dialog != nil:
		e.perform(e.keys.find(name, anywhere), input{})
	default:
		e.dispatch(name, event)
	}
}

func (e *editor) dispatch(name string, event *tcell.EventKey) {
	if digit := int64(event.Rune() - '0'); !e.browser.focused && event.Key() == tcell.KeyRune &&
		digit >= 0 && digit <= 9 && digit+e.count > 0 {
		e.count = min(min(e.count, sim.MaxGeneration/10+1)*10+digit, sim.MaxGeneration)
		return
	}
	count := e.count
	e.count = 0
	for _, where := range e.contexts() {
		if a := e.keys.find(name, where); a != nil {
			e.perform(a, input{count: count})
			return
		}
	}
	if e.browser.focused {
		e.browser.typeKey(event)
	} else {
		e.status.say("%s does nothing here; %s lists the keys", name, e.keys.first("help"))
	}
}

// contexts returns where keys are looked up now, the most particular first.
func (e *editor) contexts() []where {
	if e.browser.focused {
		return []where{inLibrary, anywhere}
	}
	var active []where
	for _, c := range []struct {
		where
		on bool
	}{{withPiece, e.piece != nil}, {withShape, e.brush.shape != noShape}, {inChart, e.chart.open}, {withSelection, e.selection.on}} {
		if c.on {
			active = append(active, c.where)
		}
	}
	return append(active, onBoard, anywhere)
}

// perform runs an action, and says why if it cannot be run.
func (e *editor) perform(a *action, in input) {
	err := a.where.lacking(e)
	if err == nil && a.changes {
		err = e.mayChange()
	}
	switch {
	case err != nil:
	case a.needsArgument() && in.argument == "":
		e.dialog = newPrompt(e, a.name+" ")
	default:
		err = a.run(e, in)
	}
	e.status.fail(err)
}

// escape ends the most recent thing that is in hand, and reports whether there was one.
func (e *editor) escape() bool {
	switch {
	case e.cancelTask():
	case e.shot.Travelling && e.mayChange() == nil:
		e.State.Run(e.who(), false)
		e.status.say("Cancelled; the board stays at generation %s", e.generation())
	case e.brush.penDown:
		e.brush.penDown = false
		e.status.say("Pen up")
	case e.selection.on:
		e.selection = selection{}
		e.status.say("Nothing is selected")
	case e.findings.open:
		e.findings.open = false
	case e.shot.Running && e.mayChange() == nil:
		e.pause()
	default:
		return false
	}
	return true
}

// interrupt is Ctrl-C: it cancels the work in hand, or else asks to quit.
func (e *editor) interrupt() error {
	e.browser.leave()
	if busy := e.jobs.current != nil || e.shot.Travelling && e.mayChange() == nil; busy {
		e.escape()
	} else if e.shot.Running && e.Seat == nil {
		e.pause()
	} else if e.files.unsaved(e) {
		return e.askToQuit()
	} else {
		e.dialog = widget.NewQuestion(e.theme, "Quit", "Quit vie?", widget.Answer{Key: 'y', Does: "quit", Do: func() { e.quit = true }},
			widget.Answer{Key: 'n', Does: "stay", Do: func() {}})
	}
	return nil
}
