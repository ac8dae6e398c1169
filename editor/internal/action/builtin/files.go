package builtin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/job"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
	"vie/formats"
	"vie/sim"
)

func fileActions() action.Section {
	return action.Section{Title: "Files", In: action.OnBoard, Actions: []*action.Action{
		{Name: Export, Keys: keys("e"), Menu: menu("f e", "export…"), Help: "Export RLE, JSON, another format, the figures or a picture", Hint: "export", HintIn: action.OnBoard | action.WithSelection, Destroys: true, Do: action.Either(action.Opening(action.ExportDialog), exportParameter, exportAsAsked)},
		{Name: QuickSave, Keys: keys("s"), Menu: menu("f s", "save"), Help: "Save everything as JSON; the first time, ask for a name", Hint: "save", Destroys: true, Do: action.Plain(quickSave)},
		{Name: Save, Help: "Save without asking for a name, or under this one from now on", Destroys: true, Do: action.Either(save, argument.File, saveUnder)},
		{Name: saveElsewhere, Aliases: []action.Name{"saveas"}, Menu: menu("f a", "save as…"), Help: "Save as another file, which is the save from now on", Destroys: true, Do: action.Either(saveAskingName, argument.File, saveUnder)},
		{Name: "reload", Keys: keys("r"), Menu: menu("f r", "reload the save"), Help: "Load that save again; u takes it back", Changes: true, Unrepeatable: true, Do: action.Plain(reload)},
		{Name: "write", Aliases: []action.Name{"w"}, Help: "Write a file; its extension picks the format", Destroys: true, Do: action.Either(writeOpenFile, argument.File, write)},
		{Name: "edit", Aliases: []action.Name{"e", "open"}, Menu: menu("f o", "open…"), Help: "Open a file, a library name or an apgcode", Changes: true, Unrepeatable: true, Do: action.Needing(argument.Source, open)},
		{Name: "edit!", Aliases: []action.Name{"e!"}, Help: "Open one, or the open file again, without asking to save", Changes: true, Unrepeatable: true, Do: action.Either(reopen, argument.Source, openUnasked)},
		{Name: Pick, Help: "Open another of the patterns in the open file", Changes: true, Unrepeatable: true, Do: action.Plain(pickFromOpenFile)},
		{Name: ReadAs, Menu: menu("f w", "read it another way…"), Help: "Read the open picture, table or JSON in another way", Changes: true, Unrepeatable: true, Do: action.Plain(readOpenFileAs)},
		{Name: "float", Menu: menu("f f", "float a file…"), Help: "Float a file, a library name or an apgcode as a piece", Do: action.Needing(argument.Source, floatSource)},
		{Name: FloatText, Hidden: true, Help: "Float text that was pasted", Do: action.Needing(argument.AnyText("TEXT"), floatText)},
		{Name: "new", Menu: menu("f n", "new board"), Help: "Start an empty board, with no file", Changes: true, Unrepeatable: true, Do: action.Plain(newBoard)},
		{Name: Recover, Menu: menu("f u", "recover work…"), Help: "List the boards and replaced files that are kept, and bring one back", Changes: true, Unrepeatable: true, Do: action.Either(recoverChosen, keptParameter, recoverNamed)},
		{Name: "discard-recovery", Menu: menu("f U", "delete kept work…"), Help: "Delete one of those for good, or all that is kept of a file", Destroys: true, Do: action.Either(discardChosen, discardParameter, discardNamed)},
		{Name: Quit, Aliases: []action.Name{"q", "exit"}, Keys: keys("q"), Menu: menu("f q", "quit"), Help: "Quit, asking about unsaved work", Hint: "quit", Destroys: true, InMacro: action.PersonOnly, ForAudience: true, Do: action.Plain(quit)},
		{Name: "quit!", Aliases: []action.Name{"q!"}, Help: "Quit without saving", Destroys: true, Overtakes: action.Edit, InMacro: action.PersonOnly, ForAudience: true, Do: action.Plain(quitWithoutSaving)},
		{Name: "wq", Aliases: []action.Name{"x"}, Help: "Write, then quit", Destroys: true, InMacro: action.PersonOnly, Do: action.Either(writeOpenFileAndQuit, argument.File, writeAndQuit)},
	}}
}

// A reader reads a pattern, with options that hold it to its share of memory.
type reader func(context.Context, formats.Options) (store.Opened, error)

// read runs a slow read in the background.
func read(c *action.Call, name string, read reader) (store.Opened, error) {
	return action.Await(c, action.Everything, "Reading "+name, action.Reading, func(ctx context.Context, share job.Share) (store.Opened, error) {
		return read(ctx, formats.Options{Memory: share.Memory})
	})
}

// readSource reads a file, a library name or an apgcode.
func readSource(c *action.Call, source argument.Path) (store.Opened, error) {
	folder, library := c.Workspace.Folder, c.Workspace.Catalogue.Library()
	return readAndPick(c, string(source), func(ctx context.Context, options formats.Options) (store.Opened, error) {
		return folder.WithContext(ctx).Open(string(source), library, options)
	})
}

// OpenedResult says what has just been opened in a tab.
func OpenedResult(tab *workspace.Tab, opened store.Opened) action.Result {
	name := cmp.Or(opened.Info.Name, tab.Files.Current.Name)
	if opened.Template != nil {
		return action.Result{Text: "Opened the template " + name + ", in which each ? is unknown"}
	}
	return action.Result{Text: fmt.Sprintf("Opened %s, %s%s", name, words.Cells(opened.World.Sample().Population), howRead(opened)), Warnings: opened.Warnings}
}

// leaveBoard closes what belongs to the tab's board, before another takes its place.
func leaveBoard(c *action.Call) {
	c.SetMode(nil)
	c.Workspace.Panels.LibraryFocused, c.Tab.Findings.Open = false, false
	c.Refresh()
}

// load puts another board in the tab.
func load(c *action.Call, verb string, opened store.Opened, file *workspace.File) error {
	if c.Workspace.AtStart() && !c.Workspace.Panels.LibraryFocused { // as if vie had been started with it
		c.Workspace.Panels.LibraryHidden = true
	}
	leaveBoard(c)
	return c.Tab.Load(verb, opened, file)
}

// replaceBoard loads another board, after asking about the work on this one.
func replaceBoard(c *action.Call, opened store.Opened) (action.Result, error) {
	if err := askBeforeReplacing(c, "opening another board"); err != nil {
		return action.Result{}, err
	}
	return replaceUnasked(c, opened)
}

// replaceUnasked leaves any work on the board to undo and to :recover.
func replaceUnasked(c *action.Call, opened store.Opened) (action.Result, error) {
	// The speed that suited the last board, such as an ant's, would not suit this one.
	opened.Speed = cmp.Or(opened.Speed, c.Workspace.Config.Speed, sim.DefaultSpeed)
	if err := load(c, "opening", opened, workspace.NewFile(opened)); err != nil {
		return action.Result{}, err
	}
	result := OpenedResult(c.Tab, opened)
	result.Text += offerHistory(c)
	return result, nil
}

// readSourceOrNew takes a file that does not exist for a new one.
func readSourceOrNew(c *action.Call, source argument.Path) (store.Opened, error) {
	opened, err := readSource(c, source)
	if errors.Is(err, fs.ErrNotExist) && c.Workspace.Seat != nil {
		return opened, errNotServed(c, err)
	}
	if found, isTemplate := errors.AsType[store.TemplateError](err); isTemplate {
		return found.Opened(sim.World{Rule: c.Tab.World().Rule})
	}
	if errors.Is(err, fs.ErrNotExist) {
		opened, err = store.NewFile(string(source), c.Workspace.Config.NewBoard), nil
		opened.Warnings = []string{"it is a new file"}
	}
	return opened, err
}

func open(c *action.Call, source argument.Path) (action.Result, error) {
	opened, err := readSourceOrNew(c, source)
	if err != nil {
		return action.Result{}, err
	}
	return replaceBoard(c, opened)
}

func openUnasked(c *action.Call, source argument.Path) (action.Result, error) {
	opened, err := readSourceOrNew(c, source)
	if err != nil {
		return action.Result{}, err
	}
	return replaceUnasked(c, opened)
}

func reopen(c *action.Call) (action.Result, error) {
	path := c.Tab.Files.Current.Path
	if path == "" {
		return action.Result{}, errors.New("this board came from no file; name one, as in :e! gun.rle")
	}
	if c.Workspace.Seat != nil { // or a newer handout of that name would open
		path = "./" + filepath.Clean(path)
	}
	return openUnasked(c, argument.Path(path))
}

func emptyBoard(c *action.Call) store.Opened {
	return store.Opened{Pattern: formats.Pattern{World: c.Workspace.Config.NewBoard}}
}

func newBoard(c *action.Call) (action.Result, error) { return replaceBoard(c, emptyBoard(c)) }

func reload(c *action.Call) (action.Result, error) {
	file, folder := c.Tab.Files.Current, c.Workspace.Folder
	path := file.SavePath
	opened, err := read(c, path, func(ctx context.Context, options formats.Options) (store.Opened, error) {
		return folder.WithContext(ctx).Read(path, options)
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no save %s to reload yet", path)
	}
	if err != nil {
		return action.Result{}, err
	}
	file.NoteReload(opened)
	if err := load(c, "reloading", opened, file); err != nil {
		return action.Result{}, err
	}
	text := fmt.Sprintf("Reloaded %s, %s; %s takes it back", path, words.Cells(opened.World.Sample().Population), c.KeyFor(Undo))
	return action.Result{Text: text, Warnings: opened.Warnings}, nil
}

func quit(c *action.Call) (action.Result, error) {
	if err := askToSave(c, "quitting"); err != nil {
		return action.Result{}, err
	}
	return quitAskingAboutOthers(c)
}

func quitAskingAboutOthers(c *action.Call) (action.Result, error) {
	if err := offerToSaveOthers(c); err != nil {
		return action.Result{}, err
	}
	return quitWithoutSaving(c)
}

func quitWithoutSaving(c *action.Call) (action.Result, error) {
	c.Workspace.Quit()
	return action.Result{}, nil
}
