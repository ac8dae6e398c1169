package save

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"vie/formats/internal/input/reading"
	"vie/formats/internal/text"
	"vie/sim"
	"vie/sim/board"
	"vie/sim/rule"
)

// A savedOrigin is the board as it was before it ran.
type savedOrigin struct {
	savedBoard
	mode modeKeys // if it names no rule, it has the rule and the grid of the save
}

type modeKeys struct {
	ruleKeys
	tableKeys
}

// readOrigin gives the origin the memory that the board has left.
func (r *reader) readOrigin(at int) error {
	next, err := r.peek()
	if err != nil || next != '{' { // the key was anyone's to use before it had a meaning
		return r.boardMember(&r.board, "origin", at)
	}
	left := r.board.memory
	for _, part := range []board.Board{r.board.living, r.board.others, r.board.tree} {
		left -= part.Weight(board.Board{})
	}
	r.origin = &savedOrigin{savedBoard: savedBoard{keyAt: map[string]int{}, memory: max(left, 1)}}
	return r.eachKey(func(key string, at int) error {
		switch strings.ToLower(key) {
		case "rule", "rule_table", "grid", "birth_delay":
			return decodeKey(r, key, at, &r.origin.mode)
		}
		return r.boardMember(&r.origin.savedBoard, key, at)
	})
}

// appliedTo returns w with the rule and the grid that the keys name, if they do.
func (k modeKeys) appliedTo(w sim.World, memory int64) (sim.World, error) {
	var ruleErr, gridErr error
	switch {
	case k.Rule == "":
		return w, nil
	case k.Table != "":
		w.Rule, ruleErr = rule.ParseTable(k.Rule, k.Table, memory)
	default:
		w.Rule, ruleErr = rule.Parse(k.Rule)
	}
	if ruleErr == nil && k.BirthDelay != 0 {
		w.Rule, ruleErr = w.Rule.WithDelay(k.BirthDelay)
	}
	w.Grid, gridErr = rule.ParseGrid(k.Grid)
	return w, cmp.Or(ruleErr, gridErr)
}

// restoreOrigin only warns of an origin that is wrong: it is no reason to lose the board.
func (r *reader) restoreOrigin() {
	if r.origin == nil {
		return
	}
	f, present := r.file, r.file.Pattern.World
	origin, err := r.origin.mode.appliedTo(present, f.Options.Memory)
	if err == nil {
		origin, err = r.origin.world(origin)
	}
	onGrid, _ := origin.WithGrid(origin.Grid)
	switch {
	case errors.Is(err, board.ErrTooLarge):
		err = fmt.Errorf("the two need more than the memory limit of %s; --memory raises it", text.ByteSize(f.Options.Memory))
	case err != nil:
	case origin.Generation > present.Generation:
		err = errors.New("its generation is later than the board's")
	case int(r.origin.topState) >= origin.Rule.States(), len(origin.Ants) > 0 && origin.Rule.Family() != rule.Ant, !onGrid.SameCells(origin), f.Numbering != reading.SavedStates:
		err = errors.New("it does not suit the rule and the grid")
	default:
		f.Pattern.Origin = &origin
		return
	}
	f.Warnf(reading.Nowhere, "the board opens without its origin, as it was before it ran: %v", err)
	f.DropOrigin()
}
