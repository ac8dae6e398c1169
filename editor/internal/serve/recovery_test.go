package serve

import (
	"os"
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

// The folder was written by the first release, and is never regenerated.
func TestWhatTheFirstReleaseKeptBesideAServedBoardComesBack(t *testing.T) {
	s := newSchool(t, func(c *Config) { must(t, os.CopyFS(c.Dir, os.DirFS("testdata/0.1-recovery"))) })
	ada := s.join("ada", "lab")
	see(t, ada, "Alive 6 ")
	ada.Type("0")
	see(t, ada, "Alive 5 ")
	ada.Type(":recover old-ye5cqz<enter>")
	see(t, ada, "the cut cells")
	ada.Type("<esc>:recover<enter>")
	see(t, ada, "cells that were cut", "48 cells", "before it was replaced")
	ada.Type("<esc>:recover old-kgelbv<enter>y")
	see(t, ada, "Recovered 5 cells")
}

func TestWhatAnUploadOrARenamingReplacesComesBack(t *testing.T) {
	s := newClass(t)
	files := s.locker("ada")
	must(t, files.put("a.rle", "3o!"))
	must(t, files.put("a.rle", "2o!"))
	must(t, files.put("b.rle", "o!"))
	must(t, files.PosixRename("b.rle", "a.rle"))
	ada := s.join("ada", "")
	ada.Type(":recover<enter>")
	see(t, ada, "1. a.rle, an older version", "2 cells")
	ada.Type("<down><enter>")
	see(t, ada, "Recovered 3 cells")
}
