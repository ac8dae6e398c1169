package action

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"vie/editor/internal/store"
	"vie/editor/internal/words"
	"vie/formats"
	"vie/sim"
)

func libraryActions() Section {
	return Section{"In the library", InLibrary, []*Action{
		{Name: Take, Keys: keys("Enter"), Help: "Float the entry at the cursor", Hint: "float it", Do: plain(takeEntry)},
		{Name: OpenEntry, Keys: keys("Ctrl-O"), Help: "Open it as the board, with its own rule", Hint: "open it alone", Changes: true, Do: plain(openEntry)},
		{Name: "open-in-tab", Keys: keys("Ctrl-T"), Help: "Open it in a new tab", Hint: "new tab", Needs: withTabs, Do: plain(openEntryInTab)},
		{Name: "next-entry", Keys: keys("Down", "Ctrl-N"), Help: "Next entry", Overtakes: Edit, Do: counted(moveInListing, 1)},
		{Name: "last-entry", Keys: keys("Up", "Ctrl-P"), Help: "The entry before", Overtakes: Edit, Do: counted(moveInListing, -1)},
		{Name: "next-page", Keys: keys("PgDn"), Help: "Ten entries on", Overtakes: Edit, Do: counted(moveInListing, 10)},
		{Name: "last-page", Keys: keys("PgUp"), Help: "Ten entries back", Overtakes: Edit, Do: counted(moveInListing, -10)},
		{Name: "next-category", Keys: keys("Tab"), Help: "Next shelf", Hint: "next shelf", Overtakes: Edit, Do: counted(moveAmongShelves, 1)},
		{Name: "last-category", Keys: keys("Shift-Tab"), Help: "The shelf before", Overtakes: Edit, Do: counted(moveAmongShelves, -1)},
		{Name: LeaveLibrary, Keys: keys("Esc"), Help: "Back to the board", Hint: "back to the board", Overtakes: Travel, Do: plain(leaveLibrary)},

		{Name: SearchFor, In: OnBoard, Hidden: true, Help: "List the entries that match", Overtakes: Edit, Do: needing(textParameter("QUERY"), setQuery)},
		{Name: ChooseEntry, In: OnBoard, Hidden: true, Help: "Choose an entry of the listing", Overtakes: Edit, Do: needing(numberFrom(0), chooseEntry)},
		{Name: Shelf, In: OnBoard, Hidden: true, Help: "List a shelf", Overtakes: Edit, Do: needing(numberFrom(0), openShelf)},
	}}
}

func focusLibrary(c *Call) {
	c.Catalogue.Load()
	if c.Tab.Peers.Seat != nil && !c.Panels.LibraryFocused { // handouts come in the middle of a lesson
		c.Catalogue.Rescan()
	}
	c.Panels.LibraryFocused = true
}

func openLibrary(c *Call) (Result, error) { return searchLibrary(c, "") }

func searchLibrary(c *Call, query Text) (Result, error) {
	focusLibrary(c)
	if c.Catalogue.Query != string(query) {
		c.Catalogue.Search(string(query))
	}
	return said("Type a name, or p30..60 c/4 pop<20 makes:loaf by:gosper in:glider repeat<70")
}

func setQuery(c *Call, query Text) (Result, error) {
	focusLibrary(c)
	c.Catalogue.Search(string(query))
	return Result{}, nil
}

func leaveLibrary(c *Call) (Result, error) {
	c.Panels.LibraryFocused = false
	return said("Back on the board")
}

func chooseEntry(c *Call, index Number) (Result, error) {
	focusLibrary(c)
	c.Catalogue.Choose(int(index))
	return Result{}, nil
}

func moveInListing(c *Call, by int64) (Result, error) {
	return chooseEntry(c, Number(int64(c.Catalogue.Chosen)+by))
}

func openShelf(c *Call, index Number) (Result, error) {
	focusLibrary(c)
	c.Catalogue.OpenShelf(int(index))
	return Result{}, nil
}

func moveAmongShelves(c *Call, by int64) (Result, error) {
	return openShelf(c, Number(int64(c.Catalogue.Shelf)+by))
}

// readEntry reads the chosen entry, and returns its name too.
func readEntry(c *Call) (store.Opened, string, error) {
	entry, chosen := c.Catalogue.Entry()
	if !chosen {
		return store.Opened{}, "", errors.New("no entry matches")
	}
	folder, options := c.Folder, formats.Options{Memory: c.memoryToRead()}
	opened, err := read(c, entry.Name, func(ctx context.Context) (store.Opened, error) {
		return folder.WithContext(ctx).OpenEntry(entry, options)
	})
	return opened, entry.Name, err
}

func takeEntry(c *Call) (Result, error) {
	opened, name, err := readEntry(c)
	if err != nil {
		return Result{}, err
	}
	return floatOpened(c, name, opened)
}

func openEntry(c *Call) (Result, error) {
	opened, _, err := readEntry(c)
	if err != nil {
		return Result{}, err
	}
	return replaceBoard(c, opened)
}

// keepInLibrary saves the selection or the board among the person's own patterns.
func keepInLibrary(c *Call, name Text) (Result, error) {
	if c.PatternsFolder == "" {
		return Result{}, errors.New("a served board has no library of your own; :w NAME.rle keeps a file beside the board")
	}
	parts := strings.FieldsFunc(strings.ToLower(string(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(parts) == 0 {
		return Result{}, errors.New("a name needs a letter or a digit")
	}
	piece, err := takeSubject(c)
	if err != nil {
		return Result{}, err
	}
	if piece.First.Board.Occupied().Int64() == 0 && len(piece.First.Ants) == 0 {
		return Result{}, errors.New("the selection has no cells to keep")
	}
	if err := os.MkdirAll(c.PatternsFolder, 0o777); err != nil {
		return Result{}, err
	}
	kept := formats.Pattern{World: piece.First, Info: sim.Info{Name: string(name), Author: c.Tab.Snapshot.Info.Author}}
	lost, err := writeFile(c, filepath.Join(c.PatternsFolder, strings.Join(parts, "-")+".rle"), encoded(kept, formats.RLE, false))
	if err != nil {
		return Result{}, err
	}
	c.Catalogue.Rescan()
	return Result{Text: "Kept " + string(name) + " in your library, " + words.Cells(piece.First.Board.Occupied()), Warnings: lost}, nil
}
