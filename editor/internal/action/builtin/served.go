package builtin

import (
	"cmp"
	"fmt"
	"slices"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/workspace/room"
)

// The names of these actions that other code refers to.
const (
	Boards   action.Name = "boards"
	Dismiss  action.Name = "dismiss"
	HandIn   action.Name = "hand-in"
	Handouts action.Name = "handouts"
	Visit    action.Name = "visit"
	Wall     action.Name = "wall"
	Present  action.Name = "present"
	Watch    action.Name = "watch"
)

func servedActions() action.Section {
	return action.Section{Title: "On a served board", In: action.OnBoard, Actions: []*action.Action{
		{Name: Boards, Menu: menu("c b", "boards…"), Help: "List the boards, and who is on each, to visit one", Needs: action.OnServer, Destroys: true, ForAudience: true, Do: action.Plain(chooseBoard)},
		{Name: Visit, Menu: menu("c v", "visit a board"), Help: "Go to a shared board, to class/NAME, or with no name to your own", Needs: action.OnServer, Destroys: true, ForAudience: true, Do: action.Either(visitOwn, argument.AnyText("BOARD"), visit)},
		{Name: "delete-board", Menu: menu("c x", "delete a board"), Help: "Delete this shared board, or another that you made", Needs: action.OnServer, Destroys: true, InMacro: action.PersonOnly, Do: action.Either(deleteThisBoard, argument.AnyText("BOARD"), deleteBoard)},
		{Name: Handouts, Menu: menu("c o", "handouts…"), Help: "Open the library at the teacher's handouts", Needs: action.OnServer, InMacro: action.Unrecorded, Do: action.Plain(openHandouts)},
		{Name: HandIn, Menu: menu("c h", "hand in"), Help: "Give the teacher a dated copy of this board, or of one of your files", Needs: action.OnServer, Destroys: true, InMacro: action.PersonOnly, Do: action.Either(handInBoard, argument.File, handInFile)},
		{Name: Wall, Menu: menu("c a", "the wall…"), Help: "For a teacher: all the students' boards, live", Needs: action.OnServer, InMacro: action.PersonOnly, ForAudience: true, Do: action.Plain(openWall)},
		{Name: "call", Menu: menu("c c", "call everyone"), Help: "For a teacher: bring every student to this board", Needs: action.OnServer, Destroys: true, InMacro: action.PersonOnly, ForAudience: true, Do: action.Plain(callClass)},
		{Name: Dismiss, Menu: menu("c d", "dismiss them"), Help: "Let them go back to where they were", Needs: action.OnServer, Destroys: true, InMacro: action.PersonOnly, ForAudience: true, Do: action.Plain(dismissClass)},
		{Name: Present, Menu: menu("c p", "present"), Help: "Bring everyone to your view; again, let them go", Needs: action.OnServer, Destroys: true, Overtakes: action.Edit, ForAudience: true, Do: action.Plain(togglePresenting)},
		{Name: "lock", Menu: menu("c l", "lock"), Help: "Lock your board, so that others only watch; again, unlock", Needs: action.OnServer, Destroys: true, Overtakes: action.Edit, Do: action.Plain(toggleLock)},
		{Name: "unlock", Help: "Unlock it", Needs: action.OnServer, Destroys: true, Overtakes: action.Edit, Do: action.Plain(unlock)},
		{Name: Watch, Menu: menu("c w", "watch"), Help: "Follow the teacher's or owner's view, or another's, until you move", Needs: action.OnServer, Overtakes: action.Edit, Do: action.Either(watchLeader, argument.AnyText("NAME"), watch)},
	}}
}

func togglePresenting(c *action.Call) (action.Result, error) {
	seat := c.Workspace.Seat
	if seat.Presenting() {
		seat.StopPresenting()
		return action.Said("Stopped presenting: everyone has their own view again")
	}
	return action.Result{Text: "Presenting: everyone here sees what you see, until :present again"}, seat.Present()
}

func toggleLock(c *action.Call) (action.Result, error) {
	if c.Workspace.Seat.Locked() {
		return unlock(c)
	}
	return action.Result{Text: "Locked: the others only watch, until :unlock"}, c.Workspace.First().Peers.Lock(true)
}

func unlock(c *action.Call) (action.Result, error) {
	return action.Result{Text: "Unlocked: everyone can edit"}, c.Workspace.First().Peers.Lock(false)
}

// watchLeader follows a teacher, or else the board's owner.
func watchLeader(c *action.Call) (action.Result, error) {
	others := c.Workspace.First().Peers.Others
	leader := slices.IndexFunc(others, func(p room.Person) bool { return p.Teacher })
	if leader < 0 {
		leader = slices.IndexFunc(others, func(p room.Person) bool { return p.Owner })
	}
	if leader < 0 {
		return watch(c, "")
	}
	return watch(c, argument.Text(others[leader].Name))
}

func watch(c *action.Call, name argument.Text) (action.Result, error) {
	if !slices.ContainsFunc(c.Workspace.First().Peers.Others, func(p room.Person) bool { return p.Name == string(name) }) {
		return action.Result{}, fmt.Errorf("%s is not here", cmp.Or(name, "the board's owner"))
	}
	enter(c, c.Workspace.First())
	c.Tab.Peers.Watching = string(name)
	c.Tab.Camera.SetFollowing(false)
	return action.Said("Watching %s, until you move", name)
}

// confirmUndo asks before taking back a change that someone else made, unless that has
// been agreed to for the same person already. It returns whose changes are agreed to now.
func confirmUndo(c *action.Call, agreed string) (string, error) {
	for {
		before := c.Tab.State.Snapshot()
		change := before.LastChange
		if change.Who == "" || change.Who == c.Tab.Peers.Me() || change.Who == agreed {
			return agreed, nil
		}
		question := fmt.Sprintf("The last change is %s's %s. Undo it?", change.Who, change.Label)
		if err := c.Confirm("Undo", question, "Undo it", "Leave it"); err != nil {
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
