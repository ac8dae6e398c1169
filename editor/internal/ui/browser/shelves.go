package browser

import (
	"cmp"
	"path"

	"vie/editor/internal/words"
	"vie/editor/internal/workspace"
)

// A shelfRow is a shelf, or the heading of a fold.
type shelfRow struct {
	name     string
	count    int  // of entries
	opens    int  // the shelf that a click lists
	unfolded bool // whether it is the heading of the open shelf
}

// shelfRowsOf unfolds only the fold of the open shelf. It also returns the row of that
// shelf, or -1 during a search.
func shelfRowsOf(listing workspace.Listing) (rows []shelfRow, open int) {
	open, heading := -1, 0
	for i, shelf := range listing.Shelves {
		row, unfolded := shelfRow{name: shelfName(shelf), count: shelf.Count, opens: i}, shelf.Fold == listing.Shelves[listing.Shelf].Fold
		if shelf.Fold != workspace.Unfolded {
			if i == 0 || shelf.Fold != listing.Shelves[i-1].Fold {
				heading, rows = len(rows), append(rows, headingOf(shelf.Fold, i, unfolded))
			}
			rows[heading].count += shelf.Count
			row.name = "  " + row.name
		}
		if i == listing.Shelf && listing.Query == "" {
			open = len(rows)
		}
		if unfolded || shelf.Fold == workspace.Unfolded {
			rows = append(rows, row)
		}
	}
	return rows, open
}

// headingOf returns a row that opens the fold's first shelf or, to fold it again, the very first.
func headingOf(fold workspace.Fold, first int, unfolded bool) shelfRow {
	if unfolded {
		return shelfRow{name: "▾ " + fold.String(), unfolded: true}
	}
	return shelfRow{name: "▸ " + fold.String(), opens: first}
}

// properNames are the shelves that have more than one capital.
var properNames = map[string]string{"wireworld": "WireWorld", "larger than life": "Larger than Life"}

// shelfName gives a folder's shelf the last part of its path.
func shelfName(shelf workspace.Shelf) string {
	return cmp.Or(properNames[shelf.Name], words.Sentence(path.Base(shelf.Name)))
}
