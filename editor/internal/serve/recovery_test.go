package serve

import (
	"strings"
	"testing"
)

func TestAServedBoardIsNotReplacedUnaskedAndCanBeRecovered(t *testing.T) {
	s := newSchool(t)
	ada := s.join("ada", "")
	ada.Type("wddllwdd:e pulsar<enter>")
	see(t, ada, "Replace the board")
	ada.Type("y")
	see(t, ada, "Alive 48 ")
	ada.Close()

	ada = s.join("ada", "")
	ada.Type(":recover<enter><enter>y")
	see(t, ada, "Recovered 3 cells", "Alive 3 ")
}

func TestAServedBoardThatDiedOutGoesBackToItsDrawing(t *testing.T) {
	s := newSchool(t)
	ada := s.join("ada", "")
	ada.Type(":float diehard<enter><enter>:goto 140<enter>")
	see(t, ada, "At generation 140")
	ada.Close()
	own := s.server.boards.onDisk(ownFolder)[0]
	eventually(t, "the board to be closed", func() bool { return own.open.Load() == nil })

	ada = s.join("ada", "")
	ada.Type("0")
	see(t, ada, "Alive 7 ")
}

func TestAServedBoardKeepsItsUndoBetweenVisits(t *testing.T) {
	s := newSchool(t)
	ada := s.join("ada", "")
	ada.Type("<space>l<space>l<space>")
	see(t, ada, "Alive 3 ")
	for _, want := range []string{"Alive 2 ", "Alive 1 "} {
		ada.Close()
		own := s.server.boards.onDisk(ownFolder)[0]
		eventually(t, "the board to be closed", func() bool { return own.open.Load() == nil })
		ada = s.join("ada", "")
		ada.Type("u")
		see(t, ada, want)
	}
}

func TestNoNumberOfClearsPushesAnotherPersonsWorkOut(t *testing.T) {
	s := newSchool(t)
	ada, bob := s.join("ada", "lab"), s.join("bob", "lab")
	ada.Type("<space>l<space>l<space>c")
	see(t, bob, "cleared")
	bob.Type(strings.Repeat("<space>l<space>c", 11) + ":recover 12<enter>")
	see(t, ada, "Alive 3 ")
}
