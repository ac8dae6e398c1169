package serve

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"vie/editor/internal/serve/roster"
	"vie/editor/internal/workspace/room"
	"vie/sim/lazy"
)

const (
	// classPrefix starts the address of someone else's own board.
	classPrefix = className + "/"
	// sharedPrefix may start that of a shared one.
	sharedPrefix = "shared/"
	// ownName is what a person calls their own.
	ownName = "mine"
)

var sharedName = lazy.Regexp(`^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$`)

// An ownBoard is the board of one key.
type ownBoard struct {
	board  *servedBoard
	name   string
	holder roster.Person // the zero Person once the key has been removed
}

// ownBoards returns a board for each key, and then those whose keys are gone. One
// whose key has no name is called after its folder.
func (s *Server) ownBoards() []ownBoard {
	var list []ownBoard
	listed := map[*servedBoard]bool{}
	taken := map[string]bool{}
	people := s.roster.People()
	for _, p := range people {
		taken[strings.ToLower(p.Name)] = true
	}
	add := func(b *servedBoard, holder roster.Person) {
		name := holder.Name
		if name == "" {
			name = fmt.Sprintf("key-%.8s", b.name)
			for taken[name] {
				name += "_"
			}
		}
		list = append(list, ownBoard{board: b, name: name, holder: holder})
		listed[b] = true
	}
	for _, p := range people {
		add(s.boards.at(ownFolderOf(p.Key)), p)
	}
	for _, b := range s.boards.onDisk(ownFolder) {
		if !listed[b] {
			add(b, roster.Person{})
		}
	}
	return list
}

// A destination is a board as one person comes to it.
type destination struct {
	board   *servedBoard
	address string // by which they would ask for it; "" for their own
	holder  string // the key whose own board it is, if that is known
}

func (d destination) isShared() bool { return path.Dir(d.board.folder) == sharedFolder }

// isAnothers reports whether it is somebody else's own board.
func (d destination) isAnothers() bool { return strings.HasPrefix(d.address, classPrefix) }

func (d destination) title() string {
	if d.isShared() {
		return "shared: " + d.board.name
	}
	return cmp.Or(d.address, ownName)
}

// sharedAt spells out the address of a board that is called as everybody's own one is.
func sharedAt(b *servedBoard) destination {
	if b.name == ownName {
		return destination{board: b, address: sharedPrefix + b.name}
	}
	return destination{board: b, address: b.name}
}

func (s *session) own() (destination, error) {
	b, err := s.server.boards.make(ownFolderOf(s.person.Key))
	return destination{board: b, holder: s.person.Key}, err
}

// resolve takes what a person asks for: nothing or "mine" for their own board, the name of a
// shared one, or a person's name with or without class/. It makes no shared board.
func (s *session) resolve(address string) (destination, error) {
	if address == "" || strings.EqualFold(address, ownName) {
		return s.own()
	}
	name, inClass := strings.CutPrefix(address, classPrefix)
	if !inClass {
		name = strings.ToLower(strings.TrimPrefix(address, sharedPrefix))
		if b := s.server.boards.shared(name); b != nil {
			return sharedAt(b), nil
		}
	}
	owners := s.server.ownBoards()
	i := slices.IndexFunc(owners, func(own ownBoard) bool { return strings.EqualFold(own.name, name) })
	switch {
	case i >= 0 && owners[i].holder.Key == s.person.Key:
		return s.own()
	case i >= 0 && s.person.Teacher:
		b, err := s.server.boards.make(owners[i].board.folder)
		return destination{board: b, address: classPrefix + owners[i].name, holder: owners[i].holder.Key}, err
	case inClass && s.person.Teacher:
		return destination{}, fmt.Errorf("nobody is called %q; :boards lists the class", name)
	case inClass, i >= 0:
		return destination{}, errors.New("only a teacher can visit another person's own board")
	case !sharedName().MatchString(name) || name == ownName:
		return destination{}, errors.New("that is not a board's name: up to 32 letters, digits, - and _; there is no shell here")
	}
	missing := room.NoBoard{Name: name}
	for _, b := range s.server.boards.onDisk(sharedFolder) {
		missing.Others = append(missing.Others, b.name)
	}
	return destination{}, missing
}

var errNotShared = errors.New("only a shared board can be deleted; :new empties one's own")

// mayDelete fails unless this person may delete a board.
func (s *session) mayDelete(d destination) error {
	if !d.isShared() {
		return errNotShared
	}
	r, _ := d.board.readRights() // with none, only a teacher may
	switch {
	case s.person.Teacher:
	case r.Owner != s.person.Key:
		return fmt.Errorf("only the person who made %s, or a teacher, can delete it", d.board.name)
	case r.lock() == room.LockedByTeacher:
		return fmt.Errorf("a teacher has locked %s, so only a teacher can delete it", d.board.name)
	}
	return nil
}

// Delete takes a shared board away, once everyone has left it.
func (s *session) Delete(address string) error {
	d, err := s.resolve(address)
	if err != nil {
		return err
	}
	if err := s.mayDelete(d); err != nil {
		return err
	}
	s.log.Info("deleted a board", "board", d.board.folder)
	d.board.deletedBy.Store(new(s.label()))
	s.server.hall.endCallIf(func(c *call) bool { return c.board == d.board })
	return s.server.boards.putAwayIfDeleted(d.board)
}

// Boards lists those that the person may visit: their own, the shared ones, and for
// a teacher everyone else's.
func (s *session) Boards() []room.Listing {
	describe := func(d destination) room.Listing {
		listing := d.board.listing(d.address)
		listing.Undeletable = s.mayDelete(d)
		return listing
	}
	list := []room.Listing{describe(destination{board: s.server.boards.at(ownFolderOf(s.person.Key))})}
	for _, b := range s.server.boards.onDisk(sharedFolder) {
		list = append(list, describe(sharedAt(b)))
	}
	if !s.person.Teacher {
		return list
	}
	elsewhere := s.server.hall.elsewhere()
	for _, own := range s.server.ownBoards() {
		if own.holder.Key == s.person.Key {
			continue
		}
		listing := describe(destination{board: own.board, address: classPrefix + own.name})
		if own.holder.Key != "" && !own.holder.Teacher {
			listing.Student, listing.Elsewhere, listing.HandedIn = own.name, elsewhere[own.holder.Key], own.board.handedInAt()
		}
		list = append(list, listing)
	}
	return list
}
