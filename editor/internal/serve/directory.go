package serve

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"vie/editor/internal/serve/roster"
	"vie/editor/internal/workspace/room"
)

// classPrefix starts the address by which a teacher asks for someone's own board.
const classPrefix = "class/"

var sharedName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$`)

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
	address string
	holder  string // the key whose own board it is, or "" for a shared one
}

// resolve takes the SSH command: nothing for the person's own board, the name of a
// shared one, or for a teacher class/NAME.
func (s *session) resolve(address string) (destination, error) {
	name, inClass := strings.CutPrefix(address, classPrefix)
	switch {
	case address == "":
		b, err := s.server.boards.own(s.person.Key)
		return destination{board: b, holder: s.person.Key}, err
	case inClass && s.person.Teacher:
		return s.resolveInClass(name)
	case inClass:
		return destination{}, errors.New("only a teacher can visit another person's own board")
	case !sharedName.MatchString(address):
		return destination{}, errors.New("the command is a board's name: up to 32 letters, digits, - and _; there is no shell here")
	}
	address = strings.ToLower(address)
	b, err := s.server.boards.shared(address)
	return destination{board: b, address: address}, err
}

func (s *session) resolveInClass(name string) (destination, error) {
	for _, own := range s.server.ownBoards() {
		switch {
		case !strings.EqualFold(own.name, name):
		case own.holder.Key == s.person.Key:
			return s.resolve("")
		default:
			return destination{board: own.board, address: classPrefix + own.name, holder: own.holder.Key}, nil
		}
	}
	return destination{}, fmt.Errorf("nobody is called %q; :boards lists the class", name)
}

// Boards lists those that the person may visit: their own, the shared ones, and for
// a teacher everyone else's.
func (s *session) Boards() []room.Listing {
	list := []room.Listing{s.server.boards.at(ownFolderOf(s.person.Key)).listing("")}
	for _, b := range s.server.boards.onDisk(sharedFolder) {
		listing := b.listing(b.name)
		listing.Shared = true
		list = append(list, listing)
	}
	if !s.person.Teacher {
		return list
	}
	for _, own := range s.server.ownBoards() {
		if own.holder.Key != s.person.Key {
			list = append(list, own.board.listing(classPrefix+own.name))
		}
	}
	return list
}
