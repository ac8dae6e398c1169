package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"vie/editor/internal/recovery"
	"vie/editor/internal/store"
	"vie/editor/internal/view"
	"vie/editor/internal/widget"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim"
)

// A file is where a board came from, and where it is saved.
type file struct {
	name     string         // for the title
	path     string         // the open file, or ""
	format   formats.Format // of the open file
	zipped   bool
	savePath string           // where s writes
	saved    sim.Document     // as it was when last opened or saved
	orphan   *recovery.Orphan // the recovery file that it came from, until it is saved
}

// files follows the board's file through loads and their undoing.
type files struct {
	current  *file
	bySource map[string]*file
	// known holds when each file that this editor opened or wrote had last changed.
	// Any other, or one changed since, is not replaced without asking.
	known map[string]time.Time
}

func newFile(o store.Opened) *file {
	f := &file{path: o.Path, format: o.Format, zipped: o.Gzip, saved: store.Document(o.Pattern, "")}
	if o.Format == "" && o.Path != "" { // a new file
		f.format, f.zipped, _ = formats.FormatOf(o.Path)
	}
	if f.savePath = cmp.Or(o.Stem, "untitled") + ".vie.json"; f.format == formats.JSON && o.Path != "" {
		f.savePath = o.Path
	}
	f.name = filepath.Base(cmp.Or(o.Path, o.Stem, "untitled"))
	return f
}

// owns reports whether a file on the disk is the open one, or the save.
func (f *file) owns(folder store.Folder, other fs.FileInfo) bool {
	return slices.ContainsFunc([]string{f.path, f.savePath}, func(path string) bool {
		info, err := folder.Stat(path)
		return err == nil && os.SameFile(info, other)
	})
}

func (all *files) start(e *editor, o store.Opened) {
	all.current, all.known = newFile(o), map[string]time.Time{}
	all.bySource = map[string]*file{e.shot.Source: all.current}
	all.remember(e.Folder, o.Path)
	e.restoreView(o.View)
}

// follow makes s write where the board now on the screen belongs, so that undoing a
// load never saves one board over another.
func (all *files) follow(source string) {
	if all.bySource[source] == nil { // someone else on a served board opened it
		all.bySource[source] = newFile(store.Opened{Stem: store.Stem(all.current.savePath)})
	}
	all.current = all.bySource[source]
}

func (all *files) remember(folder store.Folder, path string) {
	if info, err := folder.Stat(path); err == nil && path != "" {
		all.known[filepath.Clean(path)] = info.ModTime()
	}
}

func (all *files) title(e *editor) string {
	if e.Seat != nil {
		return e.Seat.Board()
	}
	return all.current.name
}

// unsaved reports whether quitting would lose anything.
func (all *files) unsaved(e *editor) bool {
	now, then := e.shot.World, all.current.saved.World
	switch {
	case e.Seat != nil: // the server keeps it
		return false
	case !e.shot.Info.Equal(all.current.saved.Info):
		return true
	case now.IsEmpty() && then.IsEmpty() && e.shot.Origin.Board.IsEmpty():
		return false
	}
	return !now.SameCells(then) || now.Rule != then.Rule || now.Grid != then.Grid || now.Generation != then.Generation
}

func (e *editor) view() *formats.View {
	c, f := e.canvas, e.fill
	return &formats.View{
		Cursor: c.cursor, Centre: c.port.Centre, Zoom: c.port.Zoom, Overlays: c.overlays.names(),
		Fill: formats.Fill{Density: f.density, Width: f.width, Height: f.height, Seed: f.seed},
	}
}

func (e *editor) restoreView(v *formats.View) {
	c := e.canvas
	if v == nil {
		c.fit(e.world())
		return
	}
	c.cursor, c.port.Centre, c.port.Zoom = v.Cursor, v.Centre, min(v.Zoom, view.MaxZoom)
	c.overlays = overlaysNamed(v.Overlays)
	c.port.Reveal(c.cursor)
	if v.Fill != (formats.Fill{}) {
		e.fill = fill{v.Fill.Density, v.Fill.Width, v.Fill.Height, v.Fill.Seed}
	}
}

func (all *files) reportOpened(e *editor, o store.Opened) {
	name := cmp.Or(o.Info.Name, all.current.name)
	e.status.report(fmt.Sprintf("Opened %s, %s", name, words.Cells(o.World.Sample().Population)), o.Warnings)
}

// load replaces the board, which from now on belongs to f.
func (e *editor) load(verb string, o store.Opened, f *file) error {
	if err := e.mayChange(); err != nil {
		return err
	}
	e.setAside()
	source := fmt.Sprint(e.who(), " ", e.shot.Revision)
	e.files.bySource[source], e.files.current = f, f
	e.files.remember(e.Folder, o.Path)
	e.State.Load(sim.Change{Label: verb + " " + f.name, Who: e.who(), Announce: "opened " + f.name}, store.Document(o.Pattern, source))
	e.shot = e.State.Snapshot()
	e.selection, e.brush.penDown, e.brush.shape, e.findings.open, e.browser.focused = selection{}, false, noShape, false, false
	e.trails.forget()
	e.layout.arrange()
	e.restoreView(o.View)
	e.files.reportOpened(e, o)
	return nil
}

// read runs a slow read, and hands on what it got.
func (e *editor) read(name string, read func() (store.Opened, error), then func(store.Opened) error) error {
	return e.await("Reading "+name, func(context.Context, *task) func() error {
		opened, err := read()
		if err != nil {
			return failed(err)
		}
		return func() error { return then(opened) }
	})
}

// replaceBoard loads another board, after asking about the work on this one.
func (e *editor) replaceBoard(o store.Opened) error {
	return e.afterSaving("opening another board", func(e *editor) error { return e.load("opening", o, newFile(o)) })
}

func (e *editor) open(source string) error {
	folder, shelves, options, blank := e.Folder, e.browser.shelves(), formats.Options{Memory: e.Memory}, e.Config.NewBoard
	return e.read(source, func() (store.Opened, error) {
		opened, err := folder.Open(source, shelves, options)
		if errors.Is(err, fs.ErrNotExist) {
			opened, err = store.NewFile(source, blank), nil
			opened.Warnings = []string{"it is a new file"}
		}
		return opened, err
	}, e.replaceBoard)
}

func (e *editor) newBoard() error {
	return e.replaceBoard(store.Opened{Pattern: formats.Pattern{World: e.Config.NewBoard}})
}

func (e *editor) reload() error {
	f, folder, options := e.files.current, e.Folder, formats.Options{Memory: e.Memory}
	path := f.savePath
	return e.read(path, func() (store.Opened, error) {
		opened, err := folder.Read(path, options)
		if errors.Is(err, fs.ErrNotExist) {
			err = fmt.Errorf("there is no save %s to reload yet", path)
		}
		return opened, err
	}, func(o store.Opened) error {
		f.saved = store.Document(o.Pattern, "")
		err := e.load("reloading", o, f)
		e.status.report(fmt.Sprintf("Reloaded %s, %s; %s takes it back", path, words.Cells(o.World.Sample().Population), e.keys.first("undo")), o.Warnings)
		return err
	})
}

// afterSaving does something at once, or asks first if there is unsaved work.
func (e *editor) afterSaving(doing string, next func(*editor) error) error {
	if !e.files.unsaved(e) {
		return next(e)
	}
	question := fmt.Sprintf("There is unsaved work. Save it as %s before %s?", e.files.current.savePath, doing)
	e.dialog = widget.NewQuestion(e.theme, "Unsaved work", question,
		widget.Answer{Key: 'y', Does: "save", Do: func() { e.status.fail(e.save(next)) }},
		widget.Answer{Key: 'n', Does: "don't save", Do: func() { e.status.fail(next(e)) }})
	return nil
}

func (e *editor) askToQuit() error { return e.afterSaving("quitting", (*editor).leave) }

func (e *editor) leave() error {
	e.quitWithoutSaving()
	return nil
}

func (e *editor) quitWithoutSaving() { e.quit, e.discarded = true, true }
