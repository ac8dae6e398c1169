package editor

import (
	"os"
	"testing"
	"time"
)

func TestRecoverListsTheWorkWithItsTimeAndSize(t *testing.T) {
	ed := open(t, 80, 24, keptIn(t.TempDir()))
	ed.Type("wddllwdd:w mine.json<enter>jwddlwddraxu")
	ed.Type(":recover<enter>")
	ed.WantOnScreen("Work When Size", "1. mine.json, before reloading", "5 cells")
	ed.Type("<enter>")
	ed.WantBoard(`
		OOO.
		..OO`)
}

func TestAFileThatChangesBehindTheQuestionIsNotOverwritten(t *testing.T) {
	ed := open(t, 80, 24)
	ed.Type("<space>:w mine.json<enter>l<space>:e mine.json<enter>")
	ed.WantOnScreen("Unsaved work")
	writeFile(t, "mine.json", "someone else's")
	if err := os.Chtimes("mine.json", time.Time{}, time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	ed.Type("ns")
	ed.WantOnScreen("mine.json has changed")
	got := readFile(t, "mine.json")
	if got != "someone else's" {
		t.Errorf("the file holds %q", got)
	}
}

func TestTheFirstSaveAsksForANameAndSoDoesTheFirstAfterStartingAgain(t *testing.T) {
	ed := open(t, 80, 24)
	writeFile(t, "untitled.vie.json", "yesterday's")
	ed.Type("<space>s")
	ed.WantOnScreen("Save as", "untitled-2.vie.json")
	ed.Type("<enter>l<space>s")
	ed.WantOnScreen("Saved untitled-2.vie.json, 2 cells")
	ed.Type("c<space>s")
	ed.WantOnScreen("Save as", "untitled-3.vie.json")
	ed.Type("<esc>uul<space>s") // undo has come back to the board that has a name
	ed.WantOnScreen("Saved untitled-2.vie.json, 3 cells")
	ed.Type("c<space>sv1.2.rle<enter>")
	ed.WantOnScreen("A save ends in .json")
	ed.Type("<bs><bs><bs><bs><enter>")
	ed.WantOnScreen("Saved v1.2.vie.json, 1 cell")
	ed.Type("wfauntitled<enter>")
	ed.WantOnScreen("untitled.vie.json already exists")
	ed.Type("athird<enter>")
	ed.WantOnScreen("Saved third.vie.json")
	ed.Type("crl<space>s")
	ed.WantOnScreen("Saved third.vie.json, 2 cells")
	if got := readFile(t, "untitled.vie.json"); got != "yesterday's" {
		t.Errorf("the file holds %q", got)
	}
}

func TestQuittingOffersAFreeNameAndAnyOther(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, day := range []struct{ keys, file string }{{"y", "untitled.vie.json"}, {"y", "untitled-2.vie.json"}, {"amine<enter>", "mine.vie.json"}} {
		ed := reopen(t, 80, 24)
		ed.Type("<space>q" + day.keys)
		ed.WantEnd()
		if readPattern(t, day.file).World.IsEmpty() {
			t.Errorf("%s is empty", day.file)
		}
	}
}

func TestAFileThatCannotBeKeptIsReplacedOnlyIfThePersonSaysSo(t *testing.T) {
	ed := open(t, 80, 24, func(s *setup) { s.Folder.Recovery.Folder = "blocked/state" })
	writeFile(t, "blocked", "a file, not a folder")
	ed.Type("<space>s<enter>l<space>s")
	ed.WantWords("no copy of it can be kept")
	ed.Type("y")
	ed.WantOnScreen("Saved untitled.vie.json, 2 cells")
}
