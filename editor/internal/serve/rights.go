package serve

import (
	"encoding/json"
	"fmt"
	"io"

	"vie/editor/internal/workspace/room"
)

// rights are who owns a board, and whether it is locked.
type rights struct {
	Owner     string `json:"owner"` // a key's fingerprint
	Locked    bool   `json:"locked"`
	ByTeacher bool   `json:"locked_by_teacher,omitempty"`
}

func (r rights) lock() room.Lock {
	switch {
	case !r.Locked:
		return room.Unlocked
	case r.ByTeacher:
		return room.LockedByTeacher
	}
	return room.LockedByOwner
}

func (b *servedBoard) readRights() (rights, error) {
	text, err := b.root.ReadFile(b.path(rightsFile))
	if err != nil {
		return rights{}, err
	}
	var r rights
	if err := json.Unmarshal(text, &r); err != nil {
		return rights{}, fmt.Errorf("%s: %w", rightsFile, err)
	}
	// On a server with no teachers, nobody else could lift a teacher's lock.
	r.ByTeacher = r.ByTeacher && b.config.Teachers != ""
	return r, nil
}

func (b *servedBoard) writeRights(owner string, lock room.Lock) error {
	r := rights{Owner: owner, Locked: lock != room.Unlocked, ByTeacher: lock == room.LockedByTeacher}
	return b.disk().Write(b.path(rightsFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(r) })
}
