package serve

import (
	"os"
	"testing"
	"time"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

// The folder was written by the first release, and is never regenerated.
func TestAFolderOfTheFirstReleaseOpensWhole(t *testing.T) {
	s := newClass(t, func(c *Config) { must(t, os.CopyFS(c.Dir, os.DirFS("testdata/0.1"))) })
	see(t, s.join("bob", ""), "Alive 2 ", " 8,0 ")
	bob, ada := s.join("bob", "lab"), s.join("ada", "lab")
	see(t, bob, "Alive 3 ", "(locked)")
	ada.Type(":unlock<enter>wgg0,5<enter>:float row.rle<enter><enter>")
	see(t, bob, "Alive 6 ")
	s.locker("tess").wantTree("class class/ada class/ada/handed-in class/bob class/bob/board.vie.json class/bob/handed-in class/bob/pair.cells handouts")
}

// So was this one, in a lesson that fell into that release's traps.
func TestALessonOfTheFirstReleaseOpensWhole(t *testing.T) {
	skipIfShort(t)
	s := newClass(t, func(c *Config) { must(t, os.CopyFS(c.Dir, os.DirFS("testdata/0.1-lesson"))) })
	s.locker("tess").wantTree("class class/ada class/ada/answer.rle class/ada/board.vie.json class/ada/handed-in class/ada/own-board.vie.json " +
		"class/ada/own-handed-in class/ada/own-handed-in/early.rle class/bob class/bob/board.vie.json class/bob/handed-in class/bob/pair.cells " +
		"handouts handouts/task.rle")
	ada := s.join("ada", "")
	see(t, ada, "Generation 3 ", "Birth delay 2")
	ada.Type("0")
	see(t, ada, "Alive 48 ")
	ada.Type(":recover<enter>")
	see(t, ada, "before it was replaced", "4 cells")

	bob := s.join("bob", "")
	see(t, bob, "Alive 2 ", " 8,0 ")
	for _, step := range [][3]string{{"shared/mine", "shared: mine", "Alive 5 "}, {"bob", "shared: bob (locked)", "Alive 1 "}, {"lab", "shared: lab (locked)", "Alive 3 "}} {
		bob.Type(":visit " + step[0] + "<enter>")
		see(t, bob, step[1], step[2])
	}
	bob.Type(":tabnew row.rle<enter>")
	see(t, bob, "3 cells, in tab 2")
	bob.Type(":delete-board shared/mine<enter>y")
	see(t, bob, "Deleted the shared board")
}

// The folder was left by the second release, and is never regenerated.
func TestALessonOfTheSecondReleaseOpensWithItsUndo(t *testing.T) {
	skipIfShort(t)
	s := newClass(t, func(c *Config) { must(t, os.CopyFS(c.Dir, os.DirFS("testdata/0.2"))) })
	s.locker("tess").wantTree("class class/ada class/ada/answer.rle class/ada/board.vie.json class/ada/handed-in " +
		"class/ada/handed-in/2026-12-31_13.23.06_mine.vie.json class/bob class/bob/handed-in handouts handouts/task.rle")
	ada := s.join("ada", "")
	see(t, ada, "Alive 5 ", "Birth delay 2", "three")
	ada.Type("u")
	see(t, ada, "Alive 4 ")
	see(t, s.join("bob", "lab"), "shared: lab", "Alive 2 ")
}

func TestOnlyASmallBoardIsWrittenAgainForItsView(t *testing.T) {
	for side, want := range map[int64]bool{30: true, 3000: false} {
		s := newSchool(t)
		served, err := s.server.boards.makeShared("lab", "a key")
		must(t, err)
		open, err := served.join("a key")
		must(t, err)
		soup, err := board.Random(board.Centred(side, side), 0.5, 1)
		must(t, err)
		must(t, open.state.Edit(sim.Change{}, func(w sim.World) (sim.World, error) {
			w.Board = soup
			return w, nil
		}))
		must(t, open.saveEdits())
		before, err := served.root.Stat(served.path(saveFile))
		must(t, err)

		open.view.Store(&formats.View{Cursor: board.Point{X: 7}})
		served.leave()
		after, err := served.root.Stat(served.path(saveFile))
		must(t, err)
		written := !os.SameFile(before, after)
		if written != want {
			t.Errorf("a soup of side %d: written again is %v, want %v", side, written, want)
		}
	}
}

// BenchmarkEditReachesDisk is from an edit of a board of 8192² cells to the end of
// its save. Each edit comes directly after the save of the one before.
func BenchmarkEditReachesDisk(b *testing.B) {
	s := newSchool(b)
	served, err := s.server.boards.makeShared("large", "a key")
	must(b, err)
	open, err := served.join("a key")
	must(b, err)
	defer served.leave()
	soup, err := board.Random(board.Centred(8192, 8192), 0.5, 1)
	must(b, err)
	editAndWait := func() {
		before := served.savedAt()
		must(b, open.state.Edit(sim.Change{}, func(w sim.World) (sim.World, error) {
			w.Board = soup
			w.Generation++
			return w, nil
		}))
		for served.savedAt().Equal(before) {
			time.Sleep(5 * time.Millisecond)
		}
	}
	editAndWait()
	for b.Loop() {
		editAndWait()
	}
}

func TestAnEditIsSavedAtOnceAndARunAtLeisure(t *testing.T) {
	ended := time.Now()
	last := lastSave{revision: 5, era: 2, ended: ended, took: 2 * time.Second}
	for _, c := range []struct {
		what  string
		now   sim.Snapshot
		after time.Duration
		want  bool
	}{
		{"no change", sim.Snapshot{Revision: 5, Era: 2}, time.Hour, false},
		{"an edit", sim.Snapshot{Revision: 6, Era: 3}, 0, true},
		{"an edit during a run", sim.Snapshot{Revision: 9, Era: 3, Running: true}, 0, true},
		{"a pause", sim.Snapshot{Revision: 9, Era: 2}, 0, true},
		{"a run", sim.Snapshot{Revision: 9, Era: 2, Running: true}, 8 * time.Second, false},
		{"a long run", sim.Snapshot{Revision: 9, Era: 2, Running: true}, 9 * time.Second, true},
	} {
		if last.isDue(c.now, ended.Add(c.after)) != c.want {
			t.Errorf("%s, %v after the last save: want %v", c.what, c.after, c.want)
		}
	}
}
