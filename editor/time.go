package editor

import (
	"errors"
	"fmt"
	"strings"

	"vie/editor/internal/words"
	"vie/sim"
)

func (e *editor) generation() string { return words.Int(e.State.Snapshot().World.Generation) }

func (e *editor) pause() {
	e.State.Run(e.who(), false)
	e.status.say("Paused at generation %s", e.generation())
}

func (e *editor) toggleRun() {
	if e.shot.Running || e.shot.Travelling {
		e.pause()
		return
	}
	e.State.Run(e.who(), true)
	e.status.say("Running, %s; %s and %s change the speed", words.Speed(e.shot.Speed), e.keys.first("faster"), e.keys.first("slower"))
}

func (e *editor) setSpeed(speed sim.Speed) {
	e.State.SetSpeed(speed)
	e.status.say("Speed: %s", words.Speed(speed))
}

func (e *editor) typeSpeed(text string) error {
	speed, err := words.ParseSpeed(text)
	if err == nil {
		e.setSpeed(speed)
	}
	return err
}

func (e *editor) step(by int64) error { return e.travelled(e.State.Step(e.who(), by)) }

func (e *editor) goTo(text string) error {
	n, err := words.ParseInt(text)
	switch {
	case err != nil:
		return err
	case strings.ContainsAny(text[:1], "+-"):
		return e.step(n)
	}
	return e.travelled(e.State.GoTo(e.who(), n))
}

// travelled answers a move in time, with a generation that the stats panel may
// have no room for.
func (e *editor) travelled(err error) error {
	switch {
	case errors.Is(err, sim.ErrGeneration):
		return err
	case err != nil:
		return fmt.Errorf("%w; %s goes beyond it", err, e.keys.first("undo"))
	}
	e.status.say("")
	e.status.arriving = true
	return nil
}

func (e *editor) reset() {
	e.State.Reset(e.who())
	e.status.say("Back at the start, generation %s", e.generation())
}

// undo goes back so many entries, or on if the number is negative.
func (e *editor) undo(entries int64) error {
	move, verb := e.State.Undo, "undo"
	if entries < 0 {
		move, verb, entries = e.State.Redo, "redo", -entries
	}
	done, label := int64(0), ""
	for ; done < entries; done++ {
		next, moved := move(e.who())
		if !moved {
			break
		}
		label = next
	}
	switch past := words.Sentence(verb[:2]) + "did"; done {
	case 0:
		return fmt.Errorf("there is nothing to %s", verb)
	case 1:
		e.status.say("%s %s", past, label)
	default:
		e.status.say("%s %d changes", past, done)
	}
	return nil
}

func (e *editor) togglePauseOnSettle() {
	e.State.SetPauseOnSettle(!e.shot.PauseOnSettle)
	e.status.say("Pausing when the board settles is %s", onOff(!e.shot.PauseOnSettle))
}
