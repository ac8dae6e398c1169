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
	ed.WantOnScreen("Work When Size", "1. cells that were cut", "3 cells, 3x1", "2. mine, before it was replaced", "5 cells, 4x2")
	ed.Type("<down><enter>")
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
