package overlay

import (
	"errors"

	"vie/editor/internal/job"
	"vie/sim"
)

// The overlays that show the run so far.
var (
	Envelope = &Kind{
		Name: "envelope", MenuKey: "e", Help: "Every cell that has lived",
		on: says("Envelope on: every cell that has lived"), off: "Envelope off", follow: fromPast(pictureEnvelope),
	}
	Age = &Kind{
		Name: "age", MenuKey: "a", Help: "How long each cell has lived",
		on: says("Cell age on: 1, 2 or more, 4 or more, and 16 or more generations"), off: "Cell age off", follow: fromPast(pictureAges),
	}
)

func pictureEnvelope(p past) Picture {
	picture := Picture{Layers: []Layer{{p.Envelope, Shade, "has lived"}}}
	if p.Gaps {
		picture.Caveat = "envelope has gaps"
	}
	return picture
}

func pictureAges(p past) Picture {
	return Picture{Layers: []Layer{
		{p.Living, Newborn, "new"}, {p.Aged[0], Young, "young"}, {p.Aged[1], Grown, "grown"}, {p.Aged[2], Old, "old"},
	}}
}

var errNoRoomForPast = errors.New("the envelope and the ages are off: the memory limit has no room for them")

// A pastFollower draws from the replay, which all such overlays of a tab share.
type pastFollower struct {
	replay *replay
	draw   func(past) Picture
}

func fromPast(draw func(past) Picture) func(Start) follower {
	return func(s Start) follower {
		s.replay.users++
		return pastFollower{s.replay, draw}
	}
}

func (f pastFollower) refresh(jobs *job.Runner, snapshot sim.Snapshot) error {
	if f.replay.refresh(jobs, snapshot) != nil {
		return errNoRoomForPast
	}
	return nil
}

func (f pastFollower) picture() Picture { return f.draw(f.replay.progress.past) }

func (f pastFollower) close() {
	f.replay.users--
	if f.replay.users == 0 {
		f.replay.forget()
	}
}
