package builtin

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"vie/editor/internal/action"
	"vie/editor/internal/store"
	"vie/editor/internal/store/recovery"
	"vie/editor/internal/workspace"
	"vie/formats"
	"vie/sim"
)

// The tests here take their actions from the table, so a new row is covered without being named.

// Each action is given those of these words that it can read as its argument.
var someArguments = []string{
	"", "1", "3", "2,1", "1 2,2", "glider", "pulsar", "a.rle", "b.vie.json", "s.star", "torus:4x4", "B36/S23", "LifeHistory",
	"WireWorld", "30% 6x6", "x", "name=Ada", "3o!", "dark",
}

// situations lead from a drawing to each context in which an action may be at home.
var situations = [][]string{
	nil, {"select-all"}, {"jump 40,40", "select"}, {"float glider"}, {"select-all", "move"}, {"select-all", "copy"},
	{"goto 3"}, {"tabcopy", "toggle"}, {"compare"}, {"library"}, {"chart"}, {"identify"}, {"line"}, {"pen"},
}

// linesFor returns the commands that give an action each of some arguments that it takes.
func linesFor(table *action.Table, a *action.Action, arguments []string) (lines []string) {
	for _, argument := range arguments {
		line := strings.TrimSpace(string(a.Name) + " " + argument)
		if _, err := table.Parse(line); err == nil {
			lines = append(lines, line)
		}
	}
	return lines
}

// attempt runs a command that may fail. Work that takes long is cancelled, and a run is paused.
func (d *desk) attempt(line, answers string) (worked bool) {
	patience, cancel := context.WithTimeout(d.t.Context(), 200*time.Millisecond)
	defer cancel()
	d.Answers = answers
	err := d.Do(patience, line)
	d.waitUntil(func() bool { return d.Ended || !d.Cancel() && d.Idle() })
	for _, tab := range d.Tabs() {
		tab.State.Run("", false)
	}
	return err == nil
}

// A witness remembers every board that was committed in a tab with unsaved work.
type witness struct {
	*desk
	story  []string
	boards map[*workspace.Tab]map[uint64]string // by the ID of the entry, which a run or a stroke goes on with
	lines  map[*workspace.Tab]string            // the whole undo history
}

func describeEntry(d sim.Document) string {
	w := d.World
	text := fmt.Sprintln(w.Board.Hash(), w.Ants, w.Rule, w.Rule.Delay(), w.Grid, w.Generation, d.Info)
	if d.Start != nil {
		text += fmt.Sprintln("from", d.Start.Board.Hash())
	}
	return text
}

func describeLine(entries []sim.Entry) (line string) {
	for _, e := range entries {
		line += e.Label + describeEntry(e.Document())
	}
	return line
}

func newWitness(t *testing.T) *witness {
	w := &witness{desk: newDesk(t, roomy), boards: map[*workspace.Tab]map[uint64]string{}, lines: map[*workspace.Tab]string{}}
	w.write("s.star", "put(pattern([(9, 9)]))\ndo('clear')")
	for _, line := range []string{"float glider", "place", "jump 9,5", "toggle"} {
		w.play(line, "")
	}
	return w
}

func (w *witness) play(line, answers string) (worked bool) {
	if w.Ended {
		return false
	}
	if strings.HasPrefix(line, "discard-recovery") { // the one action that is meant to lose something
		answers = "n"
	}
	w.story = append(w.story, line+" ("+answers+")")
	worked = w.attempt(line, answers)
	for _, tab := range w.Tabs() {
		if w.boards[tab] == nil && !tab.Unsaved() {
			continue
		}
		if w.boards[tab] == nil {
			w.boards[tab] = map[uint64]string{}
		}
		entries := tab.State.Entries()
		w.lines[tab] = describeLine(entries)
		for _, e := range entries {
			w.boards[tab][e.ID] = describeEntry(e.Document())
		}
	}
	return worked
}

// end ends the editor in one of three ways, and returns the recovery folder that it leaves.
func (w *witness) end(way int) store.Recovery {
	w.story = append(w.story, []string{"then quitting", "then a hang-up", "then a kill"}[way])
	left := deskRecovery
	switch way {
	case 0:
		w.Quit()
	case 2: // the files stay as they are after a sync, but for a write that was under way
		left.Folder = "killed"
		w.must(w.RecoveryFlusher()())
		journals, _ := filepath.Glob(filepath.Join(stateFolder, "*.journal"))
		w.must(os.Mkdir(left.Folder, 0o700))
		for _, path := range journals {
			content, err := os.ReadFile(path)
			w.must(err)
			w.write(filepath.Join(left.Folder, filepath.Base(path)), string(content)+"s\x90\x00\x00\x00{\"id\":")
		}
	}
	w.hangUp()
	return left
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// wantAllBack looks for each board as vie recover --all does, and for each history as :recover does.
func (w *witness) wantAllBack(left store.Recovery) {
	kept, lines := map[string]bool{}, []string{}
	for _, entry := range recovery.List(true, left) {
		if entry.Kind == recovery.ReplacedFile {
			continue
		}
		opened, err := entry.Read(w.t.Context(), store.Folder{}, formats.Options{})
		w.must(err)
		kept[describeEntry(store.Document(opened.Pattern, ""))] = true
		if entry.Kind == recovery.Board {
			history, err := entry.Journal.History(w.t.Context(), roomy)
			w.must(err)
			lines = append(lines, describeLine(history.Entries))
		}
	}
	for tab, boards := range w.boards {
		for id, board := range boards {
			if !kept[board] {
				w.t.Fatalf("entry %d of %s is lost after %q", id, tab.Title(), w.story)
			}
		}
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, w.lines[tab]) }) {
			w.t.Fatalf("the history of %s is lost after %q", tab.Title(), w.story)
		}
	}
}

func TestNoActionLosesABoard(t *testing.T) {
	table, random := NewTable(), rand.New(rand.NewPCG(26, 0))
	answers := func() string { return []string{"yyy", "nnn", "nyy", ""}[random.IntN(4)] }
	actionsInAnEditor, sequences := 1, 24
	if testing.Short() {
		actionsInAnEditor, sequences = 10, 3
	}

	worked := 0
	for actions := range slices.Chunk(table.All, actionsInAnEditor) {
		w := newWitness(t)
		for _, a := range actions {
			lines := linesFor(table, a, someArguments)
			random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
			if w.playSomewhere(a, lines[:min(len(lines), 4)], answers) {
				worked++
			}
		}
		w.wantAllBack(w.end(random.IntN(3)))
	}
	if worked < len(table.All)/2 { // the others need a screen or a server
		t.Errorf("only %d of %d actions could be run", worked, len(table.All))
	}

	for range sequences {
		w := newWitness(t)
		for range 40 {
			a := table.All[random.IntN(len(table.All))]
			if lines := linesFor(table, a, someArguments); len(lines) > 0 {
				w.playSomewhere(a, []string{lines[random.IntN(len(lines))]}, answers)
			}
		}
		w.wantAllBack(w.end(random.IntN(3)))
	}
}

// playSomewhere plays commands in the first situation that their action is not refused in.
func (w *witness) playSomewhere(a *action.Action, lines []string, answers func() string) (worked bool) {
	for _, situation := range situations {
		if w.Refusal(a) == nil {
			break
		}
		w.play("cancel", "")
		for _, line := range situation {
			w.play(line, "")
		}
	}
	for _, line := range lines {
		worked = w.play(line, answers()) || worked
	}
	return worked
}

// Every action is aimed at files that hold something precious, by a person who says yes to all.
func TestNoActionLosesAFile(t *testing.T) {
	names := []string{"", "mine", "a.rle", "a.star", "a.vie.json", "a.cells.gz", "a.csv", "a.svg", "link.rle"}
	if testing.Short() {
		names = names[:4]
	}
	files := []string{"untitled.vie.json", "mine.vie.json", "mine.rle", "own/mine.rle", "a.rle", "a.vie.json", "a.cells.gz", "a.csv", "a.svg", "a.star"}
	d := newDesk(t, roomy)
	d.must(os.Mkdir("own", 0o777))
	_ = os.Symlink("a.rle", "link.rle") // where the system allows
	precious, writers := map[string]string{}, map[action.Name]bool{}
	table := NewTable()
	for _, a := range table.All {
		for _, line := range linesFor(table, a, names) {
			if d.Ended || len(d.Tabs()) > 1 || d.PatternsFolder == "" || d.world().IsEmpty() {
				d.hangUp()
				d = nextDesk(t, roomy)
				d.PatternsFolder, d.ScriptsFolder = "own", "own"
				d.do("record m", "toggle", "record")
			}
			for _, file := range files {
				if precious[file] == "" {
					precious[file] = fmt.Sprintf("#C %s, before :%s\no!\n", file, line)
					d.write(file, precious[file])
				}
			}
			d.SetMode(d.Tab(), nil)
			d.attempt("select-all", "")
			if a.Name != "discard-recovery" {
				d.attempt(line, "yyy")
			}
			for file, content := range precious {
				if now, _ := os.ReadFile(file); string(now) != content {
					d.wantVersion(file, content)
					writers[a.Name], precious[file] = true, ""
				}
			}
		}
	}
	for _, name := range []action.Name{Save, Export, "write", "wq", "save-as", "keep", "write-macro"} {
		if !writers[name] {
			t.Errorf("the walk never made :%s write", name)
		}
	}
}

func (d *desk) wantVersion(file, content string) {
	d.t.Helper()
	for _, v := range deskRecovery.Versions() {
		if kept, _ := os.ReadFile(v.Copy); string(kept) == content && filepath.Base(v.Of) == filepath.Base(file) {
			return
		}
	}
	d.t.Fatalf("%q is lost", content)
}
