package editor

import (
	"context"
	"strings"
	"testing"

	"vie/editor/internal/store"
	"vie/editor/internal/store/recovery"
	"vie/sim/simtest"
)

func TestQuittingAsksOnlyAboutUnsavedWork(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("<space>q")
	ed.WantOnScreen("There is unsaved work")
	ed.Type("<esc>q<enter>")
	ed.WantEnd()
	got := simtest.Picture(readPattern(t, "untitled.vie.json").World.Board)
	if got != "O" {
		t.Errorf("saved %q", got)
	}
	ed = reopen(t, 80, 24, withSource(t, "untitled.vie.json"))
	ed.Type("l<space>uq")
	ed.WantEnd()
}

func TestSavingAsksBeforeItReplacesAStrangersFile(t *testing.T) {
	ed := open(t, 80, 24)
	writeFile(t, "untitled.vie.json", "precious")
	ed.Type("<space>:save<enter>")
	ed.WantOnScreen("already exists")
	ed.Type("nr")
	ed.WantOnScreen("✗ untitled.vie.json", "Alive 1 ")
	got := readFile(t, "untitled.vie.json")
	if got != "precious" {
		t.Fatalf("the file holds %q", got)
	}
	ed.Type(":save<enter>yl<space>s")
	ed.WantOnScreen("Saved untitled.vie.json, 2 cells")
}

func TestWhereEachWriteGoes(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "in/ship.rle", "#N Ship\n"+gliderRLE)
	ed := reopen(t, 80, 24, withSource(t, "in/ship.rle"))
	ed.Type(":w out.cells<enter>s<enter>")
	ed.WantOnScreen("Saved in/ship.vie.json")
	ed.Type("wfi<tab>Ada<tab>one<enter>two<c-s>:w<enter>")
	ed.WantOnScreen("Saved in/ship.rle")
	info := readPattern(t, "in/ship.rle").Info
	if info.Name != "Ship" || info.Author != "Ada" || strings.Join(info.Comments, "|") != "one|two" {
		t.Errorf("the file says %+v", info)
	}
	ed.Type(":w other.json<enter><home><space>s")
	ed.WantOnScreen("Saved other.json, 6 cells")
	ed.Type("vle<c-u>part.rle<enter>")
	ed.WantOnScreen("Exported part.rle, 2 cells")
	ed.Type("<esc>b:w lossy.cells<enter>")
	ed.WantOnScreen("! Exported lossy.cells", "delay")
	ed.Type("e<down>s<enter>")
	ed.WantOnScreen("Exported other.svg")
	ed.Type(":w missing/x.rle<enter>")
	ed.WantOnScreen("Not written: missing/x.rle: its folder does not exist")
	ed.Type(":e in/ship.r<tab>")
	ed.WantOnScreen(":e in/ship.rle")
}

func TestAnExportNeverSilentlyTakesTheBoardsPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "ship.rle", gliderRLE)
	ed := reopen(t, 80, 24, withSource(t, "ship.rle"))
	ed.Type("vje<enter>")
	ed.WantOnScreen("Exported ship-selection.rle")
	ed.Type("e<c-u>./ship.rle<enter>")
	ed.WantOnScreen("is this board's own file")
	ed.Type("y:wq figures.csv<enter>")
	ed.WantOnScreen("Exported figures.csv", "There is unsaved work")
}

func TestUndoingALoadNeverSavesOneBoardOverAnother(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("<space>:w a.json<enter>:new<enter>wddlwdd:w b.json<enter>")
	ed.WantOnScreen("Saved b.json, 2 cells")
	ed.Type("uus")
	ed.WantOnScreen("Saved a.json, 1 cell")
}

func TestABadFileLeavesTheBoardAlone(t *testing.T) {
	ed := open(t, 80, 24)
	writeFile(t, "bad.rle", "#C fine\nx = 1, y = 1, rule = B9/S23\no!")
	ed.Type("<space>:e bad.rle<enter>")
	ed.WantOnScreen("bad.rle:2:", "Alive 1 ")
	ed.Type(":e gospr<enter>")
	ed.WantOnScreen("did you mean gosper-glider-gun?")
}

func keptIn(folder string) func(*setup) {
	return func(s *setup) {
		s.Recovery = store.Recovery{Folder: folder}
		s.Folder.Recovery = s.Recovery
	}
}

func TestWorkSurvivesAClosedTerminalAndOnlyOrphansAreOffered(t *testing.T) {
	folder := t.TempDir()
	living, dying := open(t, 80, 24, keptIn(folder)), reopen(t, 80, 24, keptIn(folder))
	living.Type("<space>")
	living.WaitUntil(t, "a journal", func() bool { return len(recovery.List(true, store.Recovery{Folder: folder})) == 2 })
	dying.Type(":w mine.json<enter>wddllwdd")
	dying.WantOnScreen("Alive 3 ")
	dying.Close()
	dying.WantEnd()
	orphans := recovery.Interrupted(store.Recovery{Folder: folder})
	if len(orphans) != 1 {
		t.Fatalf("%d orphans", len(orphans))
	}

	next := reopen(t, 80, 24, keptIn(folder))
	next.WantOnScreen(":recover")
	next.Type(":recover<enter><enter>")
	next.WantBoard("OOO")
	next.Type("qy")
	next.WantEnd()
	living.Type(":q!<enter>")
	living.WantEnd()
	orphans = recovery.Interrupted(store.Recovery{Folder: folder})
	if len(orphans) != 0 || simtest.Picture(readPattern(t, "mine.json").World.Board) != "OOO" {
		t.Errorf("left %v", orphans)
	}
}

func TestAPanicKeepsTheWork(t *testing.T) {
	folder := t.TempDir()
	ed := prepare(t, 80, 24, keptIn(folder))
	ed.options.Library = nil // so that opening the library panics
	ed.Type("<space>o")
	err := Run(context.Background(), ed.options)
	if err == nil || !strings.Contains(err.Error(), "internal error") {
		t.Errorf("Run returned %v", err)
	}
	orphans := recovery.Interrupted(store.Recovery{Folder: folder})
	if len(orphans) != 1 || orphans[0].Population.Int64() != 1 {
		t.Errorf("kept %v", orphans)
	}
}

func TestAnUnwritableRecoveryFolderIsReported(t *testing.T) {
	ed := open(t, 80, 24, keptIn("blocked/state"))
	writeFile(t, "blocked", "a file, not a folder")
	ed.Type("<space>")
	ed.WantOnScreen("The history of this board cannot be kept", "Alive 1 ")
	ed.Type(":q!<enter>")
	ed.WantEnd()
}
