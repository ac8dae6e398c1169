package builtin

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"vie/editor/internal/action"
	"vie/editor/internal/action/argument"
	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

func libraryActions() action.Section {
	return action.Section{Title: "In the library", In: action.InLibrary, Actions: []*action.Action{
		{Name: Take, Keys: keys("Enter"), Help: "Float the entry at the cursor", Hint: "take it", Do: action.Plain(takeEntry)},
		{Name: OpenEntry, Keys: keys("Ctrl-O"), Help: "Open it as the board, with its own rule", Hint: "open it alone", Changes: true, Unrepeatable: true, Do: action.Plain(openEntry)},
		{Name: "open-in-tab", Keys: keys("Ctrl-T"), Help: "Open it in a new tab", Do: action.Plain(openEntryInTab)},
		{Name: "next-entry", Keys: keys("Down", "Ctrl-N"), Help: "Next entry", Overtakes: action.Edit, Do: action.Counted(moveInListing, 1)},
		{Name: "last-entry", Keys: keys("Up", "Ctrl-P"), Help: "The entry before", Overtakes: action.Edit, Do: action.Counted(moveInListing, -1)},
		{Name: "next-page", Keys: keys("PgDn"), Help: "Ten entries on", Overtakes: action.Edit, Do: action.Counted(moveInListing, 10)},
		{Name: "last-page", Keys: keys("PgUp"), Help: "Ten entries back", Overtakes: action.Edit, Do: action.Counted(moveInListing, -10)},
		{Name: "next-category", Keys: keys("Tab"), Help: "Next shelf", Hint: "next shelf", Overtakes: action.Edit, Do: action.Counted(moveAmongShelves, 1)},
		{Name: "last-category", Keys: keys("Shift-Tab"), Help: "The shelf before", Overtakes: action.Edit, Do: action.Counted(moveAmongShelves, -1)},
		{Name: LeaveLibrary, Keys: keys("Esc"), Help: "Back to the board", Hint: "close", Overtakes: action.Travel, Do: action.Plain(leaveLibrary)},

		{Name: SearchFor, In: action.OnBoard, Hidden: true, Help: "List the entries that match", Overtakes: action.Edit, InMacro: action.Unrecorded, Do: action.Needing(argument.AnyText("QUERY"), setQuery)},
		{Name: ChooseEntry, In: action.OnBoard, Hidden: true, Help: "Choose an entry of the listing", Overtakes: action.Edit, InMacro: action.Unrecorded, Do: action.Needing(argument.NumberFrom(0), chooseEntry)},
		{Name: Shelf, In: action.OnBoard, Hidden: true, Help: "List a shelf", Overtakes: action.Edit, InMacro: action.Unrecorded, Do: action.Needing(argument.NumberFrom(0), openShelf)},
	}}
}

func focusLibrary(c *action.Call) {
	c.Workspace.Catalogue.Load()
	c.Workspace.Catalogue.CatchUp()
	if c.Workspace.Seat != nil && !c.Workspace.Panels.LibraryFocused { // handouts come in the middle of a lesson
		c.Workspace.Catalogue.Rescan()
	}
	c.Workspace.Panels.LibraryFocused = true
}

func openLibrary(c *action.Call) (action.Result, error) { return searchLibrary(c, "") }

func searchLibrary(c *action.Call, query argument.Text) (action.Result, error) {
	focusLibrary(c)
	if c.Workspace.Catalogue.Query != string(query) {
		c.Workspace.Catalogue.Search(string(query))
	}
	return action.Said("Pick one with the arrows, or type a word such as gun")
}

func setQuery(c *action.Call, query argument.Text) (action.Result, error) {
	focusLibrary(c)
	c.Workspace.Catalogue.Search(string(query))
	return action.Result{}, nil
}

func leaveLibrary(c *action.Call) (action.Result, error) {
	c.Workspace.Panels.LibraryFocused = false
	return action.Said("Back on the board")
}

func chooseEntry(c *action.Call, index argument.Number) (action.Result, error) {
	focusLibrary(c)
	c.Workspace.Catalogue.Choose(int(index))
	return action.Result{}, nil
}

func moveInListing(c *action.Call, by int64) (action.Result, error) {
	return chooseEntry(c, argument.Number(int64(c.Workspace.Catalogue.Chosen)+by))
}

func openShelf(c *action.Call, index argument.Number) (action.Result, error) {
	focusLibrary(c)
	c.Workspace.Catalogue.OpenShelf(int(index))
	return action.Result{}, nil
}

func moveAmongShelves(c *action.Call, by int64) (action.Result, error) {
	return openShelf(c, argument.Number(int64(c.Workspace.Catalogue.Shelf)+by))
}

// readEntry reads the chosen entry, and returns its name too. A macro holds another action
// in its place, which takes the entry by its name: the listing may be another next time.
func readEntry(c *action.Call, inMacro action.Name) (store.Opened, string, error) {
	entry, chosen := c.Workspace.Catalogue.Entry()
	if !chosen {
		return store.Opened{}, "", errors.New("no entry matches")
	}
	c.RecordAs(action.Invoke(inMacro).With(argument.Path(entry.ID)))
	folder := c.Workspace.Folder
	opened, err := read(c, entry.Name, func(ctx context.Context, options formats.Options) (store.Opened, error) {
		return folder.WithContext(ctx).OpenEntry(entry, options)
	})
	return opened, entry.Name, err
}

func takeEntry(c *action.Call) (action.Result, error) {
	opened, name, err := readEntry(c, "float")
	if err != nil {
		return action.Result{}, err
	}
	return floatOpened(c, name, opened)
}

func openEntry(c *action.Call) (action.Result, error) {
	opened, _, err := readEntry(c, "edit")
	if err != nil {
		return action.Result{}, err
	}
	return replaceBoard(c, opened)
}

// keepInLibrary saves the selection or the board among the person's own patterns.
func keepInLibrary(c *action.Call, name argument.Text) (action.Result, error) {
	if c.Workspace.PatternsFolder == "" {
		return action.Result{}, errors.New("a served board has no library of your own; :w NAME.rle keeps a file beside the board")
	}
	parts := strings.FieldsFunc(strings.ToLower(string(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(parts) == 0 {
		return action.Result{}, errors.New("a name needs a letter or a digit")
	}
	piece, err := takeSubject(c)
	if err != nil {
		return action.Result{}, err
	}
	if piece.First.Board.Occupied().Int64() == 0 && len(piece.First.Ants) == 0 {
		return action.Result{}, errors.New("the selection has no cells to keep")
	}
	if err := os.MkdirAll(c.Workspace.PatternsFolder, 0o777); err != nil {
		return action.Result{}, err
	}
	kept := formats.Pattern{World: piece.First, Info: sim.Info{Name: string(name), Author: c.Tab.Snapshot.Info.Author, Comments: piece.Info(board.Point{}).Comments}}
	lost, err := writeFile(c, filepath.Join(c.Workspace.PatternsFolder, strings.Join(parts, "-")+".rle"), encoded(kept, formats.RLE, false))
	if err != nil {
		return action.Result{}, err
	}
	c.Workspace.Catalogue.Rescan()
	return action.Result{Text: "Kept " + string(name) + " in your library, " + words.Cells(piece.First.Board.Occupied()), Warnings: lost}, nil
}
