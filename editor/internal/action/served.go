package action

import (
	"cmp"
	"fmt"
)

func servedActions() Section {
	return Section{"On a served board", OnBoard, []*Action{
		{Name: "lock", Help: "Lock your board, so that others only watch; again, unlock", Needs: OnServer, Destroys: true, Overtakes: Edit, Do: plain(toggleLock)},
		{Name: "unlock", Help: "Unlock it", Needs: OnServer, Destroys: true, Overtakes: Edit, Do: plain(unlock)},
		{Name: "watch", Help: "Follow the owner's view, or another's, until you move", Needs: OnServer, Overtakes: Edit, Do: either(watchOwner, textParameter("NAME"), watch)},
	}}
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

func watchOwner(c *Call) (Result, error) { return watch(c, "") }

func watch(c *Call, name Text) (Result, error) {
	for _, person := range c.Tab.Peers.Others {
		if person.Name == string(name) || name == "" && person.Owner {
			c.Tab.Peers.Watching = person.Name
			c.Tab.Camera.SetFollowing(false)
			return said("Watching %s, until you move", person.Name)
		}
	}
	return Result{}, fmt.Errorf("%s is not here", cmp.Or(name, "the board's owner"))
}
