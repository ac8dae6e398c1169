package overlay

import (
	"errors"
	"slices"

	"vie/editor/internal/job"
	"vie/sim"
)

// A Set is the overlays that are on in one tab.
type Set struct {
	budget *sim.Budget
	replay *replay
	on     map[*Kind]follower // nil for one that needs none
}

// NewSet returns a Set with none on. It must be closed.
func NewSet(budget *sim.Budget) *Set {
	return &Set{budget: budget, replay: newReplay(budget), on: map[*Kind]follower{}}
}

// Close turns them all off, once no job is running.
func (s *Set) Close() {
	for kind := range s.on {
		s.turnOff(kind)
	}
	s.replay.forget()
}

// Has reports whether an overlay is on.
func (s *Set) Has(kind *Kind) bool {
	_, on := s.on[kind]
	return on
}

// Toggle turns an overlay on or off, and returns what to tell the person.
func (s *Set) Toggle(kind *Kind, start Start) string {
	if s.Has(kind) {
		s.turnOff(kind)
		return kind.off
	}
	start.budget, start.replay = s.budget, s.replay
	s.on[kind] = nil
	if kind.follow != nil {
		s.on[kind] = kind.follow(start)
	}
	return kind.on(start)
}

func (s *Set) turnOff(kind *Kind) {
	if f := s.on[kind]; f != nil {
		f.close()
	}
	delete(s.on, kind)
}

// Refresh brings each overlay up to date. It returns why any have had to end.
func (s *Set) Refresh(jobs *job.Runner, snapshot sim.Snapshot) error {
	var ended []error
	for _, kind := range Kinds {
		if s.on[kind] == nil {
			continue
		}
		if err := s.on[kind].refresh(jobs, snapshot); err != nil {
			s.turnOff(kind)
			if !errors.Is(errors.Join(ended...), err) {
				ended = append(ended, err)
			}
		}
	}
	return errors.Join(ended...)
}

// ForgetPast drops what has been gathered from the run so far.
func (s *Set) ForgetPast() { s.replay.forget() }

// Names spells, for a save, the overlays that are on.
func (s *Set) Names() []string {
	var names []string
	for _, kind := range Kinds {
		if s.Has(kind) && !kind.FromHere {
			names = append(names, kind.Name)
		}
	}
	return names
}

// Restore turns on just what Names wrote. It ignores a name that it does not know.
func (s *Set) Restore(names []string) {
	for _, kind := range Kinds {
		if !kind.FromHere && s.Has(kind) != slices.Contains(names, kind.Name) {
			s.Toggle(kind, Start{})
		}
	}
}

// Shown is a Set as it is at one moment, for drawing.
type Shown struct {
	On       []*Kind
	Pictures []Picture
}

// Shown returns what the overlays show now.
func (s *Set) Shown() Shown {
	var shown Shown
	for _, kind := range Kinds {
		if s.Has(kind) {
			shown.On = append(shown.On, kind)
		}
		if s.on[kind] != nil {
			shown.Pictures = append(shown.Pictures, s.on[kind].picture())
		}
	}
	return shown
}

// Has reports whether an overlay is on.
func (s Shown) Has(kind *Kind) bool { return slices.Contains(s.On, kind) }

// Layers returns those of every picture.
func (s Shown) Layers() []Layer {
	var layers []Layer
	for _, p := range s.Pictures {
		layers = append(layers, p.Layers...)
	}
	return layers
}
