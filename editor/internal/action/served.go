package action

import (
	"cmp"
	"fmt"
	"slices"

	"vie/editor/internal/workspace/room"
)

// The names of these actions that other code refers to.
const (
	Boards  Name = "boards"
	Present Name = "present"
	Watch   Name = "watch"
)

func servedActions() Section {
	return Section{"On a served board", OnBoard, []*Action{
		{Name: Boards, Help: "List the boards, and who is on each, to visit one", Needs: OnServer, Destroys: true, Do: plain(chooseBoard)},
		{Name: "visit", Help: "Go to a shared board, to class/NAME, or with no name to your own", Needs: OnServer, Destroys: true, Do: either(visitOwn, textParameter("BOARD"), visit)},
		{Name: Present, Help: "Bring everyone to your view; again, let them go", Needs: OnServer, Destroys: true, Overtakes: Edit, Do: plain(togglePresenting)},
		{Name: "lock", Help: "Lock your board, so that others only watch; again, unlock", Needs: OnServer, Destroys: true, Overtakes: Edit, Do: plain(toggleLock)},
		{Name: "unlock", Help: "Unlock it", Needs: OnServer, Destroys: true, Overtakes: Edit, Do: plain(unlock)},
		{Name: Watch, Help: "Follow the teacher's or owner's view, or another's, until you move", Needs: OnServer, Overtakes: Edit, Do: either(watchLeader, textParameter("NAME"), watch)},
	}}
}

// forAudience are the actions that work during someone else's presentation. The rest would
// act on a view that is not showing.
var forAudience = []Name{Help, Prompt, Quit, "quit!", "interrupt", "cancel-work", "redraw", "theme", HideLibrary, HideStats, Boards, "visit", Present}

func (d *Dispatcher) refusalToAudience(a *Action) error {
	seat := d.workspace.Tab().Peers.Seat
	if seat == nil || slices.Contains(forAudience, a.Name) {
		return nil
	}
	return seat.MayAct()
}

func togglePresenting(c *Call) (Result, error) {
	seat := c.Tab.Peers.Seat
	if seat.Presenting() {
		seat.StopPresenting()
		return said("Stopped presenting: everyone has their own view again")
	}
	return Result{Text: "Presenting: everyone here sees what you see, until :present again"}, seat.Present()
}

func toggleLock(c *Call) (Result, error) {
	if c.Tab.Peers.Seat.Locked() {
		return unlock(c)
	}
	return Result{Text: "Locked: the others only watch, until :unlock"}, c.Tab.Peers.Lock(true)
}

func unlock(c *Call) (Result, error) {
	return Result{Text: "Unlocked: everyone can edit"}, c.Tab.Peers.Lock(false)
}

// watchLeader follows a teacher, or else the board's owner.
func watchLeader(c *Call) (Result, error) {
	others := c.Tab.Peers.Others
	leader := slices.IndexFunc(others, func(p room.Person) bool { return p.Teacher })
	if leader < 0 {
		leader = slices.IndexFunc(others, func(p room.Person) bool { return p.Owner })
	}
	if leader < 0 {
		return watch(c, "")
	}
	return watch(c, Text(others[leader].Name))
}

func watch(c *Call, name Text) (Result, error) {
	if !slices.ContainsFunc(c.Tab.Peers.Others, func(p room.Person) bool { return p.Name == string(name) }) {
		return Result{}, fmt.Errorf("%s is not here", cmp.Or(name, "the board's owner"))
	}
	c.Tab.Peers.Watching = string(name)
	c.Tab.Camera.SetFollowing(false)
	return said("Watching %s, until you move", name)
}

// confirmUndo asks before taking back a change that someone else made, unless that has
// been agreed to for the same person already. It returns whose changes are agreed to now.
func confirmUndo(c *Call, agreed string) (string, error) {
	for {
		before := c.Tab.State.Snapshot()
		change := before.LastChange
		if change.Who == "" || change.Who == c.Tab.Peers.Me() || change.Who == agreed {
			return agreed, nil
		}
		question := fmt.Sprintf("The last change is %s's %s. Undo it?", change.Who, change.Label)
		if err := c.confirm("Undo", question, "Undo it", "Leave it"); err != nil {
			return agreed, err
		}
		if err := c.Tab.Peers.MayChange(); err != nil {
			return agreed, err
		}
		if c.Tab.State.Snapshot().Era == before.Era { // or else the answer was to an old question
			return change.Who, nil
		}
	}
}
