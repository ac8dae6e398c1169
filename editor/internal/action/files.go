package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/formats"
	"vie/sim"
)

func fileActions() Section {
	return Section{"Files", OnBoard, []*Action{
		{Name: Export, Keys: keys("e"), Help: "Export RLE, JSON, another format, the figures or a picture", Hint: "export", HintIn: OnBoard | WithSelection, Destroys: true, Do: either(opens(ExportDialog), exportParameter, exportAsAsked)},
		{Name: Save, Keys: keys("s"), Help: "Save everything as JSON", Hint: "save", Destroys: true, Do: either(save, fileParameter, saveUnder)},
		{Name: "reload", Keys: keys("r"), Help: "Load that save again; u takes it back", Changes: true, Do: plain(reload)},
		{Name: "write", Aliases: []Name{"w"}, Help: "Write a file; its extension picks the format", Destroys: true, Do: either(writeOpenFile, fileParameter, write)},
		{Name: "edit", Aliases: []Name{"e", "open"}, Help: "Open a file, a library name or an apgcode", Changes: true, Do: needing(sourceParameter, open)},
		{Name: "edit!", Aliases: []Name{"e!"}, Help: "Open one, or the open file again, without asking to save", Changes: true, Do: either(reopen, sourceParameter, openUnasked)},
		{Name: Pick, Help: "Open another of the patterns in the open file", Changes: true, Do: plain(pickFromOpenFile)},
		{Name: "float", Help: "Float a file, a library name or an apgcode as a piece", Do: needing(sourceParameter, floatSource)},
		{Name: FloatText, Hidden: true, Help: "Float text that was pasted", Do: needing(textParameter("TEXT"), floatText)},
		{Name: "new", Help: "Start an empty board, with no file", Changes: true, Do: plain(newBoard)},
		{Name: "recover", Help: "List unsaved, replaced and cut work, and bring one back", Changes: true, Do: either(recoverChosen, numberFrom(1), recoverNumbered)},
		{Name: "discard-recovery", Help: "Delete one of those", Destroys: true, Do: plain(discardRecovery)},
		{Name: Quit, Aliases: []Name{"q", "exit"}, Keys: keys("q"), Help: "Quit, asking about unsaved work", Hint: "quit", Destroys: true, Do: plain(quit)},
		{Name: "quit!", Aliases: []Name{"q!"}, Help: "Quit without saving", Destroys: true, Overtakes: Edit, Do: plain(quitWithoutSaving)},
		{Name: "wq", Aliases: []Name{"x"}, Help: "Write, then quit", Destroys: true, Do: either(writeOpenFileAndQuit, fileParameter, writeAndQuit)},
	}}
}

// read runs a slow read in the background.
func read(c *Call, name string, read func(context.Context) (store.Opened, error)) (store.Opened, error) {
	tab, budget := c.Tab, c.Budget()
	return await(c, Everything, "Reading "+name, func(ctx context.Context, tell progress) (store.Opened, error) {
		if err := waitForAsides(ctx, tab, tell); err != nil {
			return store.Opened{}, err
		}
		var reserving sync.WaitGroup
		defer reserving.Wait()
		reading, stop := context.WithCancel(ctx)
		defer stop()
		reserving.Go(func() { reserveWhileReading(reading, budget) })
		return read(ctx)
	})
}

// readSource reads a file, a library name or an apgcode.
func readSource(c *Call, source Path) (store.Opened, error) {
	folder, library, options := c.Folder, c.Catalogue.Library(), formats.Options{Memory: c.memoryToRead()}
	return readAndPick(c, string(source), func(ctx context.Context) (store.Opened, error) {
		return folder.WithContext(ctx).Open(string(source), library, options)
	})
}

// OpenedResult says what has just been opened in a tab.
func OpenedResult(tab *workspace.Tab, opened store.Opened) Result {
	name := cmp.Or(opened.Info.Name, tab.Files.Current.Name)
	return Result{Text: fmt.Sprintf("Opened %s, %s", name, words.Cells(opened.World.Sample().Population)), Warnings: opened.Warnings}
}

// load puts another board in the tab, and closes what belonged to the old one.
func load(c *Call, verb string, opened store.Opened, file *workspace.File) error {
	c.SetMode(nil)
	c.Panels.LibraryFocused, c.Tab.Findings.Open = false, false
	c.refresh()
	return c.Tab.Load(verb, opened, file)
}

// replaceBoard loads another board, after asking about the work on this one.
func replaceBoard(c *Call, opened store.Opened) (Result, error) {
	if err := askBeforeReplacing(c, "opening another board"); err != nil {
		return Result{}, err
	}
	return replaceUnasked(c, opened)
}

// replaceUnasked leaves any work on the board to undo and to :recover.
func replaceUnasked(c *Call, opened store.Opened) (Result, error) {
	// The speed that suited the last board, such as an ant's, would not suit this one.
	opened.Speed = cmp.Or(opened.Speed, c.Config.Speed, sim.DefaultSpeed)
	if err := load(c, "opening", opened, workspace.NewFile(opened)); err != nil {
		return Result{}, err
	}
	return OpenedResult(c.Tab, opened), nil
}

// readSourceOrNew takes a file that does not exist for a new one.
func readSourceOrNew(c *Call, source Path) (store.Opened, error) {
	opened, err := readSource(c, source)
	if errors.Is(err, fs.ErrNotExist) {
		opened, err = store.NewFile(string(source), c.Config.NewBoard), nil
		opened.Warnings = []string{"it is a new file"}
	}
	return opened, err
}

func open(c *Call, source Path) (Result, error) {
	opened, err := readSourceOrNew(c, source)
	if err != nil {
		return Result{}, err
	}
	return replaceBoard(c, opened)
}

func openUnasked(c *Call, source Path) (Result, error) {
	opened, err := readSourceOrNew(c, source)
	if err != nil {
		return Result{}, err
	}
	return replaceUnasked(c, opened)
}

func reopen(c *Call) (Result, error) {
	path := c.Tab.Files.Current.Path
	if path == "" {
		return Result{}, errors.New("this board came from no file; name one, as in :e! gun.rle")
	}
	return openUnasked(c, Path(path))
}

func emptyBoard(c *Call) store.Opened {
	return store.Opened{Pattern: formats.Pattern{World: c.Config.NewBoard}}
}

func newBoard(c *Call) (Result, error) { return replaceBoard(c, emptyBoard(c)) }

func reload(c *Call) (Result, error) {
	file, folder, options := c.Tab.Files.Current, c.Folder, formats.Options{Memory: c.memoryToRead()}
	path := file.SavePath
	opened, err := read(c, path, func(ctx context.Context) (store.Opened, error) { return folder.WithContext(ctx).Read(path, options) })
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no save %s to reload yet", path)
	}
	if err != nil {
		return Result{}, err
	}
	file.NoteReload(opened)
	if err := load(c, "reloading", opened, file); err != nil {
		return Result{}, err
	}
	text := fmt.Sprintf("Reloaded %s, %s; %s takes it back", path, words.Cells(opened.World.Sample().Population), c.key(Undo))
	return Result{Text: text, Warnings: opened.Warnings}, nil
}

func quit(c *Call) (Result, error) {
	if err := offerToSave(c, "quitting"); err != nil {
		return Result{}, err
	}
	return quitAskingAboutOthers(c)
}

func quitAskingAboutOthers(c *Call) (Result, error) {
	if err := offerToSaveOthers(c); err != nil {
		return Result{}, err
	}
	return quitWithoutSaving(c)
}

func quitWithoutSaving(c *Call) (Result, error) {
	c.Quit()
	return Result{}, nil
}
