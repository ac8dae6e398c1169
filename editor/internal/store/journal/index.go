package journal

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"vie/sim"
)

var errEmpty = errors.New("the journal holds no board")

// An index is all of a journal but its objects.
type index struct {
	steps   []step // by rising ID; never empty
	files   map[string]File
	saved   map[uint64]bool // by Edit
	last    mark            // of the last write; a step after it has only set Present.ID
	whole   int64           // the bytes before any torn tail
	present step
}

// readIndex checks the objects too, if it is to be thorough.
func readIndex(s *source, thorough bool) (*index, error) {
	x := &index{files: map[string]File{}, saved: map[uint64]bool{}, whole: int64(len(firstLine))}
	steps := map[uint64]step{}
	for {
		kind, payload, next, err := s.frame(x.whole, thorough)
		if err == nil {
			err = x.add(steps, kind, payload)
		}
		if errors.Is(err, errDamaged) { // or it ends here
			break
		}
		if err != nil {
			return nil, err
		}
		x.whole = next
	}
	if len(steps) == 0 {
		return nil, errEmpty
	}
	x.steps = slices.SortedFunc(maps.Values(steps), func(a, b step) int { return cmp.Compare(a.ID, b.ID) })
	x.present = x.steps[max(0, x.find(x.last.Present.ID))]
	return x, nil
}

func (x *index) add(steps map[uint64]step, kind byte, payload []byte) error {
	var s step
	var note fileNote
	var m mark
	switch {
	case kind == objectsFrame:
	case kind == stepFrame && json.Unmarshal(payload, &s) == nil:
		steps[s.ID] = s
		x.last.Present.ID, x.last.Quit, x.last.Chart = s.ID, false, 0
		x.last.Serial = max(x.last.Serial, s.ID, s.Edit)
	case kind == fileFrame && json.Unmarshal(payload, &note) == nil:
		x.files[note.Source] = note.File
	case kind == markFrame && json.Unmarshal(payload, &m) == nil:
		maps.Copy(x.saved, m.Saved)
		m.Serial = max(m.Serial, x.last.Serial)
		x.last = m
	default:
		return errDamaged
	}
	return nil
}

// find returns the place of the step with an ID, or else of the last before it, or else -1.
func (x *index) find(id uint64) int {
	i, found := slices.BinarySearchFunc(x.steps, id, func(s step, id uint64) int { return cmp.Compare(s.ID, id) })
	if !found {
		i--
	}
	return i
}

// parentOf returns the step that undo leads to, which is an earlier one if the parent is gone.
func (x *index) parentOf(s step) (step, bool) {
	i := x.find(min(s.Parent, s.ID-1))
	if i < 0 || s.ID == 0 {
		return step{}, false
	}
	return x.steps[i], true
}

// undoLine returns the steps that undo goes through from the present one.
func (x *index) undoLine() (line []step) {
	for s, more := x.parentOf(x.present); more; s, more = x.parentOf(s) {
		line = append(line, s)
	}
	return line
}

// redoLine is undoLine for redo, which takes the latest branch.
func (x *index) redoLine() (line []step) {
	latest := map[uint64]step{}
	for _, s := range x.steps {
		if s.Parent < s.ID {
			latest[s.Parent] = s
		}
	}
	for s, more := latest[x.present.ID]; more; s, more = latest[s.ID] {
		line = append(line, s)
	}
	return line
}

// beginnings gives each step the ID of the one with which its board began: a load, a clear or
// the like.
func (x *index) beginnings() map[uint64]uint64 {
	began := map[uint64]uint64{}
	for _, s := range x.steps {
		began[s.ID] = s.ID
		if parent, has := x.parentOf(s); has && s.Kind != sim.Replaced {
			began[s.ID] = began[parent.ID]
		}
	}
	return began
}

func (x *index) isUnsaved(s step) bool { return !x.saved[s.Edit] }

// replacedWork returns, by its ID, each board of unsaved work that another has taken the place
// of, with the label of that other. It leaves out a board that undo has brought back since, and
// one that was only made again, as one random fill follows another.
func (x *index) replacedWork() map[uint64]string {
	began, replaced := x.beginnings(), map[uint64]string{}
	for _, s := range x.steps {
		work, has := x.parentOf(s)
		if s.Kind != sim.Replaced || !has || work.ID != s.Parent || work.isBlank() || !x.isUnsaved(work) {
			continue
		}
		first := x.steps[x.find(began[work.ID])]
		isBack := began[work.ID] == began[x.present.ID]
		isMadeAgain := first.Edit == work.Edit && first.Label == s.Label && !first.Merged
		if !isBack && !isMadeAgain {
			replaced[work.ID] = s.Label
		}
	}
	return replaced
}

// ending returns the step that the work ends on. That is the present one, unless it has only
// wiped out unsaved work.
func (x *index) ending() step {
	if work, has := x.parentOf(x.present); has && x.present.World.isEmpty() {
		if _, wasReplaced := x.replacedWork()[work.ID]; wasReplaced && x.present.Kind == sim.Replaced {
			return work
		}
	}
	return x.present
}

// isInterrupted reports whether it ends on unsaved work, and not because the person quit.
func (x *index) isInterrupted() bool { return x.isUnsaved(x.ending()) && !x.last.Quit }

// step returns the step with an ID.
func (x *index) step(id uint64) (step, error) {
	i := x.find(id)
	if i < 0 || x.steps[i].ID != id {
		return step{}, errors.New("that step is no longer kept")
	}
	return x.steps[i], nil
}

func (x *index) describe(s step) Step { return describe(s, x.files[s.Source], x.isUnsaved(s)) }
