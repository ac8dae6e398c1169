package workspace

import (
	"errors"
	"fmt"
	"slices"

	"vie/editor/internal/workspace/camera"
	"vie/editor/internal/workspace/room"
	"vie/sim"
)

// Peers is what a tab knows of the others on a served board. On any other board there
// are none, and this person may change everything.
type Peers struct {
	Seat      *room.Seat // nil unless the board is served
	Others    []room.Person
	Watching  string // whose view this one follows
	Presenter string // who else is presenting
	Visitor   string // the teacher who is on this person's own board

	status  *Status
	slide   slide // the presenter's
	locked  bool
	trouble error
	heard   uint64 // the serial of the last notice
}

// Me returns this person's name, or "" if the board is not served.
func (p *Peers) Me() string {
	if p.Seat == nil {
		return ""
	}
	return p.Seat.Name()
}

// MayChange fails if this person can only watch.
func (p *Peers) MayChange() error {
	if p.Seat == nil {
		return nil
	}
	return p.Seat.MayChange()
}

// Lock locks or unlocks a served board.
func (p *Peers) Lock(on bool) error {
	if err := p.Seat.Lock(on); err != nil {
		return err
	}
	p.locked = on
	return nil
}

// Announce tells the others, if there are any, what this person has done. An edit is
// announced by its sim.Change instead.
func (p *Peers) Announce(text string) {
	if p.Seat != nil {
		p.Seat.Announce(text)
	}
}

func (p *Peers) changes() <-chan struct{} {
	if p.Seat == nil {
		return nil
	}
	return p.Seat.Changes()
}

func (p *Peers) refresh(notice sim.Notice, camera *camera.Camera) {
	p.hear(notice)
	if p.Seat == nil {
		return
	}
	p.Others = p.Seat.Others()
	text, isNew := p.Seat.Hear()
	if isNew {
		p.status.Say(text)
	}
	p.reportVisitor()
	p.reportTrouble()
	p.reportLock()
	p.shareView(camera)
}

// hear shows what the run, or someone else, has just done.
func (p *Peers) hear(notice sim.Notice) {
	switch {
	case notice.Serial == p.heard:
	case notice.Failed:
		p.status.Fail(errors.New(notice.Text))
	case notice.Who != "" && notice.Who != p.Me():
		p.status.Say(notice.Who + " " + notice.Text)
	case notice.FromRun:
		p.status.Say(notice.Text)
	}
	p.heard = notice.Serial
}

func (p *Peers) reportVisitor() {
	visitor := ""
	for _, person := range p.Others {
		if person.Teacher && !person.Owner && p.Seat.IsOwnBoard() {
			visitor = person.Name
		}
	}
	switch visitor {
	case p.Visitor:
	case "":
		p.status.Say(p.Visitor + " has left your board")
	default:
		p.status.Warn(visitor + ", a teacher, is on your board")
	}
	p.Visitor = visitor
}

func (p *Peers) reportTrouble() {
	trouble := p.Seat.Trouble()
	if trouble != nil && !errors.Is(trouble, p.trouble) {
		p.status.Fail(fmt.Errorf("the server cannot save this board: %w", trouble))
	}
	p.trouble = trouble
}

func (p *Peers) reportLock() {
	locked := p.Seat.Locked()
	switch {
	case locked == p.locked:
	case locked && p.MayChange() != nil:
		p.status.Say("The board is locked: you can look around, and :watch follows whoever leads")
	case !locked:
		p.status.Say("The board is unlocked: everyone can edit")
	}
	p.locked = locked
}

// shareView takes the view of the person who is being watched, or else tells the others
// of this one. It never does both, or two who watch each other would chase for ever.
func (p *Peers) shareView(camera *camera.Camera) {
	watched := slices.IndexFunc(p.Others, func(person room.Person) bool { return person.Name == p.Watching })
	if watched < 0 {
		p.Watching = ""
		p.Seat.Look(room.Gaze{Cursor: camera.Cursor, Centre: camera.Centre, Zoom: camera.Zoom})
		return
	}
	gaze := p.Others[watched].Gaze
	camera.Cursor, camera.Centre, camera.Zoom = gaze.Cursor, gaze.Centre, gaze.Zoom
	camera.Reveal(gaze.Cursor) // this window may be the smaller
}
