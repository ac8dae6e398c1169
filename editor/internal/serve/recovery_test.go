package serve

import "testing"

func TestAServedBoardIsNotReplacedUnaskedAndCanBeRecovered(t *testing.T) {
	s := newSchool(t)
	ada := s.join("ada", "")
	ada.Type("wddllwdd:e pulsar<enter>")
	see(t, ada, "Replace the board")
	ada.Type("y")
	see(t, ada, "Alive 48 ")
	ada.Close()

	ada = s.join("ada", "")
	ada.Type(":recover<enter>y")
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
