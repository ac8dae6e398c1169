package journal

import (
	"time"

	"vie/formats"
	"vie/sim"
	"vie/sim/board"
)

// The types here are version 1 of the journal, which every later release must read. The one in
// testdata holds them to that.

// A step is a sim.Entry.
type step struct {
	ID         uint64        `json:"id"`
	Parent     uint64        `json:"parent"`
	Edit       uint64        `json:"edit"`
	Kind       sim.EntryKind `json:"kind"`
	Label      string        `json:"label,omitempty"`
	Who        string        `json:"who,omitempty"`
	Time       time.Time     `json:"time"`
	Source     string        `json:"source,omitempty"`
	Population board.Count   `json:"population"`
	Merged     bool          `json:"merged,omitempty"` // whether it stands for a replacement and for changes after that
	Info       ref           `json:"info,omitempty"`
	Comments   ref           `json:"comments,omitempty"`
	World      world         `json:"world"`
	Origin     world         `json:"origin,omitzero"` // zero if it is the World
	Start      world         `json:"start,omitzero"`  // zero if it is the Origin
}

// isBlank reports whether the step has no cell or ant, and had none before it ran.
func (s step) isBlank() bool {
	return s.World.isEmpty() && s.Origin.isEmpty() && s.Start.isEmpty()
}

type world struct {
	Cells      ref         `json:"cells,omitempty"`
	Level      int         `json:"level,omitempty"` // of the root
	Ants       ref         `json:"ants,omitempty"`
	Setting    ref         `json:"setting"`
	Generation int64       `json:"generation,omitempty"`
	Births     board.Count `json:"births,omitzero"`
	Deaths     board.Count `json:"deaths,omitzero"`
}

func (w world) isEmpty() bool { return w.Cells == 0 && w.Ants == 0 }

// A text is JSON that is an object of its own, so that many steps can share it.
type text interface {
	setting | info | comments | []ant | []sample
}

type setting struct {
	Rule  string `json:"rule"`
	Table string `json:"table,omitempty"`
	Delay int    `json:"delay,omitempty"`
	Grid  string `json:"grid"`
}

type info struct {
	Name   string `json:"name,omitempty"`
	Author string `json:"author,omitempty"`
}

// comments are some lines. All those of a board are the leaves of a tree of nodes, so that to
// change one of thousands writes only a few.
type comments []string

// An ant is its x, its y and its heading.
type ant [3]int64

type sample struct {
	Generation int64       `json:"g"`
	Population board.Count `json:"p"`
	Births     board.Count `json:"b,omitzero"`
	Deaths     board.Count `json:"d,omitzero"`
	Nascent    board.Count `json:"n,omitzero"`
	Dying      board.Count `json:"y,omitzero"`
}

// A File says where a board came from, and where it is saved.
type File struct {
	Name     string         `json:"name"`
	Path     string         `json:"path,omitempty"`
	Format   formats.Format `json:"format,omitempty"`
	Zipped   bool           `json:"zipped,omitempty"`
	Holds    string         `json:"holds,omitempty"` // what a write over Path would lose, a line for each
	SavePath string         `json:"save_path,omitempty"`
	Named    bool           `json:"named,omitempty"` // whether the person chose SavePath for this board
	// SavedEdit is the Edit of the steps that the save, or else the open file, holds; 0 for none.
	SavedEdit uint64 `json:"saved_edit,omitempty"`

	// When each of the two files had last changed as the editor saw it, in nanoseconds since 1970.
	PathSeen     int64 `json:"path_seen,omitempty"`
	SavePathSeen int64 `json:"save_path_seen,omitempty"`
}

type fileNote struct {
	Source string `json:"source"`
	File
}

type mark struct {
	Present Step            `json:"present"`
	Saved   map[uint64]bool `json:"saved,omitempty"` // by Edit, where that has changed since the last mark
	Quit    bool            `json:"quit,omitempty"`
	Speed   sim.Speed       `json:"speed,omitempty"`
	View    *formats.View   `json:"view,omitempty"`
	Chart   ref             `json:"chart,omitempty"` // the samples of the present step
	Serial  uint64          `json:"serial"`
}

// A Step describes one board that a journal holds.
type Step struct {
	ID         uint64      `json:"id"`
	Time       time.Time   `json:"time"`
	Generation int64       `json:"generation,omitempty"`
	Population board.Count `json:"population"`
	Name       string      `json:"name,omitempty"`
	Path       string      `json:"path,omitempty"`      // of the file that it was opened from
	SavePath   string      `json:"save_path,omitempty"` // of the file that it is saved in
	Unsaved    bool        `json:"unsaved,omitempty"`

	// As in a File.
	PathSeen     int64 `json:"path_seen,omitempty"`
	SavePathSeen int64 `json:"save_path_seen,omitempty"`

	// Label is what led to it. For work that was Replaced, it is what took its place.
	Label    string `json:"-"`
	Who      string `json:"-"` // made it, on a served board
	Replaced bool   `json:"-"` // whether it is unsaved work that left the board
}

func describe(s step, f File, unsaved bool) Step {
	if f.SavePathSeen == 0 { // it is only where the board would be saved
		f.SavePath = ""
	}
	return Step{
		ID: s.ID, Time: s.Time, Generation: s.World.Generation, Population: s.Population,
		Name: f.Name, Path: f.Path, SavePath: f.SavePath, Unsaved: unsaved, Label: s.Label, Who: s.Who,
		PathSeen: f.PathSeen, SavePathSeen: f.SavePathSeen,
	}
}
