package workspace

import (
	"context"
	"slices"
	"sync"

	"vie/editor/internal/job"
	"vie/library"
)

// A Listing is what the library's browser shows.
type Listing struct {
	Query   string
	Shelves []Shelf
	Shelf   int             // the one that is listed while there is no Query
	Entries []library.Entry // on that shelf, or else all that match
	Chosen  int

	BadFilter error // what is wrong with the Query, if anything
	Indexing  bool  // whether some of the person's files are still to be read
}

// Entry returns the chosen entry, and whether there is one.
func (l Listing) Entry() (library.Entry, bool) {
	if len(l.Entries) == 0 {
		return library.Entry{}, false
	}
	return l.Entries[l.Chosen], true
}

// The Catalogue is the library, and the part of it that the person is looking at.
type Catalogue struct {
	Listing

	builtin   func() *library.Library
	folders   []string
	indexFile string
	memory    int64            // for reading the person's files
	library   *library.Library // nil until it is first needed
	listed    *library.Library // what the Listing was made from
	indexing  bool
	scan      *scan // the latest, which may have ended
	jobs      *job.Runner
	status    *Status
}

// Load lists the built-in entries at once, and looks for the person's own after. Only
// the first call does anything.
func (c *Catalogue) Load() {
	if c.library == nil {
		c.library = c.builtin()
		c.CatchUp()
		c.Rescan()
	}
}

// CatchUp lists what has been learnt of the person's files, and keeps the chosen entry.
// Until it is called the listing stands still, and so an idle screen does too.
func (c *Catalogue) CatchUp() {
	c.Indexing = c.indexing
	if c.listed == c.library {
		return
	}
	previous, _ := c.Entry()
	shelves := foldShelves(c.library, c.builtin())
	if c.Shelf > 0 { // whoever is on the first stays on the first, which may now be the handouts
		c.Shelf = max(0, slices.IndexFunc(shelves, func(s Shelf) bool { return s.Name == c.Shelves[c.Shelf].Name }))
	}
	c.listed, c.Shelves = c.library, shelves
	c.Search(c.Query)
	c.Chosen = max(0, slices.IndexFunc(c.Entries, func(entry library.Entry) bool { return entry.ID == previous.ID }))
}

// Search lists the entries that match a query on any shelf or, with none, the open shelf.
func (c *Catalogue) Search(query string) {
	c.Query, c.Chosen = query, 0
	c.BadFilter = library.CheckQuery(query)
	if query == "" {
		c.Entries = c.library.SearchShelf(c.Shelves[c.Shelf].Name, "")
	} else {
		c.Entries = c.library.Search(query)
	}
}

// OpenShelf lists a shelf. After the last comes the first, and before the first the last.
func (c *Catalogue) OpenShelf(index int) {
	c.Shelf = (index%len(c.Shelves) + len(c.Shelves)) % len(c.Shelves)
	c.Search("")
}

// Choose picks an entry of the listing, or the nearest that there is.
func (c *Catalogue) Choose(index int) { c.Chosen = max(0, min(index, len(c.Entries)-1)) }

// Library returns a function that gives the whole library. Any goroutine may call that,
// and it may be slow.
func (c *Catalogue) Library() func() *library.Library {
	loaded := c.library
	if loaded != nil {
		return func() *library.Library { return loaded }
	}
	builtin, folders := c.builtin, c.folders
	return sync.OnceValue(func() *library.Library {
		all, _ := builtin().With(context.Background(), folders...)
		return all
	})
}

// IDs returns the name by which each entry opens.
func (c *Catalogue) IDs() []string {
	c.Load()
	var ids []string
	for _, entry := range c.library.Search("") {
		ids = append(ids, entry.ID)
	}
	return ids
}
