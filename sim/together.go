package sim

// Together makes all that c.Who changes from now on one entry of the undo history, with
// the label of c. The function that it returns ends that: the entry stays if keep is true,
// and is otherwise taken back and forgotten. Within one such entry, another does nothing.
//
// A change by someone else splits the entry in two, and only the later part is taken back.
func (s *State) Together(c Change) (end func(keep bool)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	h := &s.history
	_, within := h.groups[c.Who]
	if within {
		return func(bool) {}
	}
	if h.groups == nil {
		h.groups = map[string]Change{}
	}
	h.groupStrokes++
	c.Stroke = h.groupStrokes
	h.groups[c.Who] = c
	return func(keep bool) {
		s.update(func() {
			delete(h.groups, c.Who)
			if !keep {
				s.takeBack(c)
			}
		})
	}
}

// takeBack forgets the last entry, if c made it. A step or an edit that is still on its way
// does not land afterwards.
func (s *State) takeBack(c Change) {
	h := &s.history
	s.run.pause()
	if h.now == 0 || h.current().change != c {
		s.revision++
		return
	}
	h.move(-1)
	for len(h.moments) > h.now+1 {
		h.drop(len(h.moments) - 1)
	}
	now := h.current()
	now.samples = now.samples[:len(now.samples):len(now.samples)] // the entry may have written beyond them
	s.newEra()
}

// grouped returns the change that c is recorded as.
func (h *history) grouped(c Change) Change {
	group, within := h.groups[c.Who]
	if within {
		return group
	}
	return c
}
