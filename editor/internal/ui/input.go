package ui

import (
	"errors"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/action/builtin"
	"vie/editor/internal/keymap"
	"vie/editor/internal/term"
	"vie/editor/internal/ui/bars/prompt"
	"vie/editor/internal/ui/widget"
)

// maxHeld bounds the input that waits behind slow work.
const maxHeld = 4096

// input is what has been typed, and not yet acted on.
//
// What a key means depends on what came before it: Enter places a piece only once the
// piece has been read. So while slow work goes on, the keys that depend on it are held as
// they are, and looked up when their turn comes.
type input struct {
	held     []event
	count    keymap.Count
	catching bool // whether catchUp is under way
}

// An event is a key, a paste or a move of the mouse.
type event struct {
	key    string // its name, if it is a key
	handle func()
}

func (e event) cancels() bool { return e.key == "Esc" || e.key == "Ctrl-C" }

// takeKey is tview's input capture.
func (u *UI) takeKey(key *tcell.EventKey) *tcell.EventKey {
	switch {
	case u.stopped:
	case key == u.screen.envelope:
		call := <-u.screen.contents
		call()
		u.catchUp()
	default:
		u.receive(event{widget.KeyName(key), func() { u.handleKey(key) }})
	}
	return nil
}

// press acts as if keys had been typed, or the command of an action that has none.
func (u *UI) press(name string) {
	command, isCommand := strings.CutPrefix(name, ":")
	if isCommand && command != "" {
		u.receive(event{handle: u.kit.Doing(action.Name(command))})
		return
	}
	for _, name := range strings.Fields(name) {
		if key := widget.KeyNamed(name); key != nil {
			u.takeKey(key)
		}
	}
}

func (u *UI) receive(e event) {
	if len(u.input.held) < maxHeld || e.cancels() {
		u.input.held = append(u.input.held, e)
	}
	u.catchUp()
}

// catchUp handles the held input, until some must wait.
func (u *UI) catchUp() {
	if u.input.catching {
		return
	}
	u.input.catching = true
	defer func() { u.input.catching = false }()
	u.update()
	for len(u.input.held) > 0 && !u.stopped && u.takeNext() {
		u.update()
		if len(u.input.held) > 0 {
			u.app.ForceDraw() // a widget, and a click on one, go by where it was last drawn
		}
	}
}

// takeNext handles the first held event, and reports whether it could.
func (u *UI) takeNext() bool {
	next := u.input.held[0]
	if !u.mustWait(next) {
		u.input.held = u.input.held[1:]
		next.handle()
		return true
	}
	// An Esc that came before the work could be seen may be meant for what follows that,
	// so it cancels only work that turns out to be long.
	escape := slices.IndexFunc(u.input.held, event.cancels)
	if escape < 0 || !u.dispatcher.HeldUp() {
		return false
	}
	u.input.held = u.input.held[escape+1:]
	u.dispatcher.Cancel()
	return true
}

func (u *UI) mustWait(e event) bool {
	if u.dialogs.asking() {
		return false
	}
	if u.dispatcher.Blocked() {
		return true
	}
	invocation, bound := u.keys.Find(e.key, u.dispatcher.Contexts()...)
	return bound && u.dialogs.top() == nil && u.dispatcher.WouldWait(invocation.Name)
}

func (u *UI) handleKey(key *tcell.EventKey) {
	name, top := widget.KeyName(key), u.dialogs.top()
	u.layout.status.MarkRead()
	u.dialogs.noteInput()
	_, worksAnywhere := u.keys.Find(name, action.Anywhere)
	switch {
	case u.screen.bare:
		u.screen.bare = name != "Esc" && name != "Enter" && name != "q" // Ctrl-C may be an attempt to copy
	case u.layout.tooSmall(): // nobody can see what a key would do; unsaved work goes to recovery
		u.workspace.Ended = name == "q" || name == "Ctrl-C"
	case top != nil && name == "Ctrl-C":
		top.Close()
	case top != nil && !worksAnywhere:
		top.InputHandler()(key, u.setFocus)
	case top != nil:
		u.dispatchKey(key, action.Anywhere)
	case !u.workspace.Panels.LibraryFocused && u.input.count.Add(name):
	default:
		u.dispatchKey(key, u.dispatcher.Contexts()...)
	}
}

func (u *UI) dispatchKey(key *tcell.EventKey, contexts ...action.Context) {
	name, count := widget.KeyName(key), u.input.count.Take()
	invocation, bound := u.keys.Find(name, contexts...)
	switch {
	case count > 0 && name == "Esc": // the count is the topmost thing
	case bound:
		invocation.Count = count
		u.dispatcher.Dispatch(invocation, nil)
	case u.workspace.Panels.LibraryFocused:
		u.layout.browser.InputHandler()(key, u.setFocus)
	default:
		u.workspace.Status.Say(name + " does nothing here; " + u.keys.KeyFor(builtin.Menu) + " opens the menu")
	}
}

func (u *UI) setFocus(p tview.Primitive) { u.app.SetFocus(p) }

const awaitingPaste = "Waiting for the rest of the paste; Esc gives up"

// takePaste takes the events of a paste.
func (u *UI) takePaste(happened tcell.Event) {
	switch happened := happened.(type) {
	case *term.PasteStalled:
		u.workspace.Status.Warn(awaitingPaste)
	case *term.PasteCancelled:
		u.workspace.Status.Say("Gave up on the paste")
	case *term.Paste:
		if u.workspace.Status.Text == awaitingPaste {
			u.workspace.Status.Say("The rest of the paste has come")
		}
		u.receive(event{handle: func() { u.handlePaste(happened) }})
	}
}

// handlePaste gives text to the field that is being typed in, or else floats it. It never
// runs as keys.
func (u *UI) handlePaste(paste *term.Paste) {
	u.screen.bare = false
	top := u.dialogs.top()
	_, atPrompt := top.(*prompt.Prompt)
	severalLines := strings.Contains(strings.TrimSpace(paste.Text), "\n")
	leavesPrompt := atPrompt && severalLines
	switch {
	case paste.TooLarge:
		u.workspace.Status.Fail(errors.New("the paste is over the size limit; a pattern that large needs a file"))
	case top != nil && !leavesPrompt:
		top.PasteHandler()(paste.Text, u.setFocus)
		u.finishTyping(paste)
	case top == nil && u.workspace.Panels.LibraryFocused && !strings.ContainsAny(paste.Text, "$!\n"):
		u.layout.browser.PasteHandler()(paste.Text, u.setFocus)
		u.finishTyping(paste)
	default:
		if atPrompt {
			top.Close()
		}
		u.dispatcher.Dispatch(action.Invoke(builtin.FloatText).With(argument.Text(paste.Text)), nil)
	}
}

// finishTyping presses the Enter that came with a line, since a slow link can make a name that
// was typed into a field look like a paste.
func (u *UI) finishTyping(paste *term.Paste) {
	if paste.Entered {
		u.handleKey(widget.KeyNamed("Enter"))
	}
}

// takeMouse passes an event of the mouse to a handler, now or in its turn.
func (u *UI) takeMouse(handler widget.MouseHandler, kind tview.MouseAction, mouse *tcell.EventMouse) (bool, tview.Primitive) {
	if u.stopped || u.screen.bare || u.layout.tooSmall() {
		return false, nil
	}
	if kind == tview.MouseLeftDoubleClick { // two quick clicks are two clicks
		kind = tview.MouseLeftClick
	}
	if kind == tview.MouseLeftDown {
		u.dialogs.noteInput()
	}
	onStatusBar := u.layout.status.InRect(mouse.Position()) // where a click may be an Esc
	if !onStatusBar && (len(u.input.held) > 0 || u.mustWait(event{})) {
		u.receive(event{handle: func() { handler(kind, mouse, u.setFocus) }})
		return true, nil
	}
	consumed, capture := handler(kind, mouse, u.setFocus)
	u.catchUp()
	return consumed, capture
}
