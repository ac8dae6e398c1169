package editor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/room"
	"vie/editor/internal/widget"
	"vie/editor/internal/words"
)

// company is what an editor knows of the others on its board, and of the run.
type company struct {
	others   []room.Person
	watching string // whose view this one follows
	locked   bool
	trouble  error
	heard    uint64 // the last notice
}

func (e *editor) who() string {
	if e.Seat == nil {
		return ""
	}
	return e.Seat.Name()
}

func (e *editor) mayChange() error {
	if e.Seat == nil {
		return nil
	}
	return e.Seat.MayChange()
}

func (c *company) refresh(e *editor) {
	c.hear(e)
	if e.Seat == nil {
		return
	}
	c.others = e.Seat.Others()
	if trouble := e.Seat.Trouble(); !errors.Is(trouble, c.trouble) {
		if c.trouble = trouble; trouble != nil {
			e.status.fail(fmt.Errorf("the server cannot save this board: %w", trouble))
		}
	}
	if locked := e.Seat.Locked(); locked != c.locked {
		if c.locked = locked; e.mayChange() != nil {
			e.brush.penDown = false
			e.status.say("The board is locked: you can look around, and :watch follows its owner")
		} else if !locked {
			e.status.say("The board is unlocked: everyone can edit")
		}
	}
	port, cursor := &e.canvas.port, &e.canvas.cursor
	if i := slices.IndexFunc(c.others, func(p room.Person) bool { return p.Name == c.watching }); i >= 0 {
		port.Centre, port.Zoom, *cursor = c.others[i].Centre, c.others[i].Zoom, c.others[i].Cursor
		port.Reveal(*cursor) // this window may be the smaller
		return               // two people who watch each other would otherwise chase for ever
	}
	c.watching = ""
	e.Seat.Look(room.Gaze{Cursor: *cursor, Centre: port.Centre, Zoom: port.Zoom})
}

func (c *company) hear(e *editor) {
	n := e.shot.Notice
	switch {
	case n.Serial == c.heard:
	case n.Failed:
		e.status.fail(errors.New(n.Text))
	case n.Who != "" && n.Who != e.who():
		e.status.say("%s %s", n.Who, n.Text)
	case n.FromRun:
		e.status.say("%s", n.Text)
	}
	c.heard = n.Serial
}

// draw shows each other cursor, with a name over it.
func (c *company) draw(canvas *canvas, a widget.Area) {
	style := canvas.e.theme.Other
	for _, p := range c.others {
		canvas.drawMark(a, p.Cursor, "()", style.Bold(true))
		column, row := canvas.port.Place(p.Cursor)
		if row == 0 {
			row = 2
		}
		if a.Holds(a.X+column, a.Y+row-1) {
			a.Print(column, row-1, p.Name, style)
		}
	}
}

var errAlone = errors.New("that is for a board of vie serve")

func (e *editor) lock(on bool) error {
	if e.Seat == nil {
		return errAlone
	}
	if err := e.Seat.Lock(on); err != nil {
		return err
	}
	e.company.locked = on
	if on {
		e.status.say("Locked: the others only watch, until :unlock")
	} else {
		e.status.say("Unlocked: everyone can edit")
	}
	return nil
}

func (e *editor) watch(name string) error {
	if e.Seat == nil {
		return errAlone
	}
	for _, p := range e.company.others {
		if p.Name == name || name == "" && p.Owner {
			e.company.watching, e.canvas.following = p.Name, false
			e.status.say("Watching %s, until you move", p.Name)
			return nil
		}
	}
	return fmt.Errorf("%s is not here", words.Printable(cmp.Or(name, "the board's owner")))
}
